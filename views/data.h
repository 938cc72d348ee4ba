/* The numbers behind a picture. */
#pragma once

#include "views/report/widgets.h"

/* A table, headed by a row of names, that lives as long as `owner`: the picture's list of records if it has
 * one; otherwise its most important grid, plot or table; otherwise its fields. */
const struct table *picture_data(const struct report *picture, struct report *owner);
