#include "app/frontends/shared/sliders.h"

#include "views/report/scale.h"

#include <math.h>

enum { SMALL_COUNT = 1024, USUAL_SEEDS = 20, SPREAD = 16, WIDEST = 380, GAP = 30 };

/* A parameter may go up to 2^62, so its slider covers only the range around its present value. */
static struct slider around(const struct param *param)
{
    const struct param_spec *spec = param->spec;
    double value = param->real, least = (double)MAX(spec->least, 1),
           most = spec->most != 0 ? (double)spec->most : 0x1p53;

    if (spec->type == PARAM_FRACTION)
        return (struct slider){spec, value, fmin(value, 1e-6), fmax(value, 0.5), true};
    if (spec->type == PARAM_SEED)
        return (struct slider){spec, value, value <= USUAL_SEEDS ? 0 : value,
                               fmax(USUAL_SEEDS, value + USUAL_SEEDS * (value > USUAL_SEEDS))};
    if (most <= SMALL_COUNT)
        return (struct slider){spec, value, least, fmin(fmax(2 * value, SPREAD), most)};
    return (struct slider){spec, value, fmax(floor(value / SPREAD), least), fmin(value * SPREAD, most), true};
}

void sliders_follow(struct sliders *sliders, const struct object *object)
{
    static const char *const PLANNED[] = {"n", "p"};
    struct sliders earlier = *sliders;
    g_autoptr(GPtrArray) params = object != NULL ? object_knobs(object) : g_ptr_array_new();

    for (size_t i = 0; object != NULL && i < G_N_ELEMENTS(PLANNED); i++) {
        const struct param *param = params_find_if_declared(object_params(object), PLANNED[i]);

        if (param != NULL)
            g_ptr_array_add(params, (void *)param);
    }
    sliders->count = MIN(params->len, MOST_SLIDERS);
    for (size_t i = 0; i < sliders->count; i++) {
        struct slider *slider = &sliders->each[i];

        *slider = around(params->pdata[i]);
        for (const struct slider *old = earlier.each; old < earlier.each + earlier.count; old++)
            if (old->spec == slider->spec && slider->value >= old->low && slider->value <= old->high)
                *slider = (struct slider){old->spec, slider->value,       old->low,
                                          old->high, old->is_logarithmic, old->track};
    }
}

static struct axis axis_of(const struct slider *slider)
{
    return (struct axis){.low = slider->low, .high = slider->high, .logarithmic = slider->is_logarithmic};
}

double slider_fraction(const struct slider *slider)
{
    return CLAMP(axis_fraction(axis_of(slider), slider->value), 0, 1);
}

struct shown slider_label(const struct slider *slider)
{
    return shown_format(
        "%s = %s", slider->spec->name,
        SHOW_AS(slider->spec->type == PARAM_FRACTION ? VALUE_RATE : VALUE_COUNT, slider->value));
}

void sliders_draw(struct sliders *sliders, struct painter *painter, struct rect bar)
{
    double pitch = fmin((bar.width + GAP) / (double)sliders->count, WIDEST);

    for (size_t i = 0; i < sliders->count; i++) {
        struct slider *slider = &sliders->each[i];
        struct rect track = {bar.x + (double)i * pitch, bar.y + 30, pitch - GAP, 6}, filled = track;
        slider->track = track;
        filled.width *= slider_fraction(slider);
        paint_with_role(painter, ROLE_STRONG);
        paint_label(painter, FACE_BOLD, (struct rect){track.x, bar.y - 4, track.width, LINE}, 0,
                    slider_label(slider).text);
        paint_rounded(painter, track, 3, painter->theme->edge, 1);
        paint_rounded(painter, filled, 3, painter->theme->inks[ROLE_SET], 1);
        paint_disc(painter, filled.x + filled.width, track.y + 3, 9);
    }
}

const struct slider *sliders_find(const struct sliders *sliders, double x, double y)
{
    for (const struct slider *slider = sliders->each; slider < sliders->each + sliders->count; slider++)
        if (rect_holds((struct rect){slider->track.x - 12, slider->track.y - 16, slider->track.width + 24, 38},
                       x, y))
            return slider;
    return NULL;
}

/* Sizes land on 8, 10, 12, 14, 16, 20 ... and rates on 1, 2, 5, so that a drag gives few and tidy values. */
static double value_at(const struct slider *slider, double fraction)
{
    const struct param_spec *spec = slider->spec;
    double value = axis_number(axis_of(slider), CLAMP(fraction, 0, 1));
    double unit =
        fmax(slider->is_logarithmic ? exp2(floor(log2(value)) - 2) : 1, (double)MAX(spec->multiple, 1));

    value = CLAMP(spec->type == PARAM_FRACTION ? round_up_nicely(value / 1.5) : round(value / unit) * unit,
                  slider->low, slider->high);
    if (spec->multiple > 0)
        value = ceil(value / (double)spec->multiple) * (double)spec->multiple;
    return value;
}

char *slider_command(const struct slider *slider, double fraction)
{
    const struct param_spec *spec = slider->spec;
    double value = value_at(slider, fraction);

    if (fabs(value - slider->value) <= 1e-12 * value)
        return NULL;
    return g_strdup_printf(spec->type == PARAM_FRACTION ? "set %s=%g" : "set %s=%.0f", spec->name, value);
}

char *slider_step_command(const struct slider *slider, bool upwards)
{
    enum { STEPS = 2048 };
    int direction = upwards ? 1 : -1;

    for (int i = 1; i <= STEPS; i++) {
        double fraction = slider_fraction(slider) + (double)(direction * i) / STEPS;

        if (direction * (value_at(slider, fraction) - slider->value) > 1e-12 * slider->value)
            return slider_command(slider, fraction);
    }
    return NULL;
}
