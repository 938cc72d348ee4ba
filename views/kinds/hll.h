/* HyperLogLog: a hash cut into register and rank, the registers, and the estimate against the truth. */
#pragma once

#include "core/hll.h"
#include "views/kinds/scene.h"

void view_hll(struct report *report, const struct hll *sketch, const struct scene *scene);
void plan_hll(struct report *report, unsigned precision);
