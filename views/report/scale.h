/* Axes: where a number falls, and which numbers get a tick. */
#pragma once

#include "views/report/widgets.h"

enum { MAX_TICKS = 24 };

/* From 0 at the low end to 1 at the high end, and outside that for a number off the axis. */
double axis_fraction(struct axis axis, double number);
double axis_number(struct axis axis, double fraction);

/* At most `most` round numbers on the axis, ascending. Returns how many. */
size_t axis_ticks(struct axis axis, size_t most, double ticks[MAX_TICKS]);

/* The least of 1, 2, 5, 10, 20, 50 ... (or 0.5, 0.2 ...) that is `number` or more. */
double round_up_nicely(double number);

/* The shades of a grid of real numbers. */
struct axis heat_scale(const struct grid *grid);

/* In a map whose dots each stand for `merged` of the grid's values: the mean of a dot's cells, NaN beyond the
 * last; the shades; and "1 dot = 64 bits". */
double dot_value(const struct grid *grid, size_t merged, size_t dot);
struct axis density_scale(const struct grid *grid, size_t merged);
struct shown dot_caption(const struct grid *grid, size_t merged);
