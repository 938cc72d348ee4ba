/* A slider for each of an object's numeric parameters. */
#pragma once

#include "app/model/object.h"
#include "views/slides/painter.h"

enum { MOST_SLIDERS = 8, SLIDER_BAR = 54 };

struct slider {
    const struct param_spec *spec;
    double value, low, high;
    bool is_logarithmic;
    struct rect track;
};

struct sliders {
    struct slider each[MOST_SLIDERS];
    size_t count;
};

/* `object` may be NULL. A slider keeps its range for as long as the value stays in it. */
void sliders_follow(struct sliders *sliders, const struct object *object);

void sliders_draw(struct sliders *sliders, struct painter *painter, struct rect bar);

/* NULL if there is none at that place. */
const struct slider *sliders_find(const struct sliders *sliders, double x, double y);

/* How far along its track the slider is, from 0 to 1. */
double slider_fraction(const struct slider *slider);
/* Its name and its value, as in "m = 64". */
struct shown slider_label(const struct slider *slider);

/* The command that puts the slider that far along; NULL if it is there already. The caller frees it. */
char *slider_command(const struct slider *slider, double fraction);
/* The same for its next value, up or down. */
char *slider_step_command(const struct slider *slider, bool upwards);
