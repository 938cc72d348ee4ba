/* Adds the cells that `dump format=raw` wrote to an object. */
#pragma once

#include "app/model/object.h"
#include "app/model/run.h"

/* The object has CAN_LOAD. Unless it has CAN_COMBINE too, it must be empty. */
bool apply_cells(struct object *object, const struct operation *operation, struct run *run,
                 struct error *error);

/* After any change to an object that has loaded cells, this estimates its n from the cells again: a new key may
 * be one of those behind them. It does nothing to any other object. */
void estimate_loaded_keys(struct object *object);
