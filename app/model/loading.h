/* Adds the cells that `dump format=raw` wrote to an object. */
#pragma once

#include "app/model/object.h"
#include "app/model/run.h"

/* The object has CAN_LOAD. Unless it has CAN_COMBINE too, it must be empty. */
bool apply_cells(struct object *object, const struct operation *operation, struct run *run,
                 struct error *error);
