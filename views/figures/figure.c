#include "views/figures/figure.h"

#include "core/base/cancel.h"
#include "views/figures/gif.h"

#include <math.h>

/* A browser slows down frames that are shorter than 20 ms. A pause must be long enough to read a sentence. */
enum { FRAME_MILLISECONDS = 40, MOTION_FRAMES = 12, PAUSE_MILLISECONDS = 2600, LAST_PAUSE_MILLISECONDS = 5000 };

static struct slide slide_for(const struct report *report, struct figure figure)
{
    return (struct slide){report, .progress = 1, .subject = figure.subject, .layout = figure.layout,
                          .light = figure.light};
}

static bool draw_page(struct sheet *sheet, struct slide *slide, struct figure figure, double scale,
                      const char *bookmark)
{
    struct render_target target = sheet_begin_page(sheet, scale, bookmark);

    slide_draw(slide, target, figure.width / scale, figure.height / scale);
    return sheet_end_page(sheet, target);
}

GBytes *figure_animate(const GPtrArray *reports, struct figure figure, struct figure_outcome *outcome)
{
    *outcome = (struct figure_outcome){0};

    struct sheet *sheet = sheet_open(figure, &outcome->failure);

    if (sheet == NULL)
        return NULL;

    struct gif *gif = gif_begin(figure.width, figure.height);
    bool ok = true;

    for (guint i = 0; i < reports->len; i++) {
        int pause = i + 1 == reports->len ? LAST_PAUSE_MILLISECONDS : PAUSE_MILLISECONDS;

        for (int frame = i > 0 ? 1 : MOTION_FRAMES; frame <= MOTION_FRAMES && ok && !should_stop(); frame++) {
            struct slide slide = slide_for(reports->pdata[i], figure);

            slide.earlier = i > 0 ? reports->pdata[i - 1] : NULL;
            slide.progress = (double)frame / MOTION_FRAMES;
            ok = draw_page(sheet, &slide, figure, slide_scale(figure.width, figure.height, figure.zoom), NULL);
            if (ok)
                gif_add_frame(gif, sheet_pixels(sheet), frame < MOTION_FRAMES ? FRAME_MILLISECONDS : pause);
        }
    }

    const char *gif_failure = NULL;
    g_autoptr(GBytes) nothing = sheet_close(sheet, &outcome->failure), bytes = gif_end(gif, &gif_failure);

    if (nothing == NULL)
        return NULL;
    outcome->failure = gif_failure;
    return g_steal_pointer(&bytes);
}

/* Drawing a long report on a sheet of one pixel finds its length. */
static double whole_height(const struct report *report, struct figure figure, double scale)
{
    const char *failure = NULL;
    struct sheet *sheet = sheet_open((struct figure){FIGURE_GIF, 1, 1}, &failure);
    struct slide slide = slide_for(report, figure);

    if (sheet == NULL)
        return figure.height;
    draw_page(sheet, &slide, figure, scale, NULL);
    g_bytes_unref(sheet_close(sheet, &failure));
    return figure.height + ceil(slide.overflow * scale);
}

GBytes *figure_render(const struct report *report, struct figure figure, struct figure_outcome *outcome)
{
    struct slide slide = slide_for(report, figure);
    double scale = slide_scale(figure.width, figure.height, figure.zoom);
    double height = report->scrolls ? whole_height(report, figure, scale) : figure.height;

    *outcome = (struct figure_outcome){.is_cut = height > TALLEST_FIGURE};
    figure.height = (int)fmin(height, TALLEST_FIGURE);
    figure.subject = NULL; /* it is the slide's headline, and not the file's title */

    struct sheet *sheet = sheet_open(figure, &outcome->failure);

    if (sheet == NULL)
        return NULL;
    draw_page(sheet, &slide, figure, scale, NULL);
    return sheet_close(sheet, &outcome->failure);
}

GBytes *figure_render_lecture(const GPtrArray *slides, const GPtrArray *banners, struct figure figure,
                              struct figure_outcome *outcome)
{
    *outcome = (struct figure_outcome){0};

    g_autoptr(Report) scratch = report_new();
    struct sheet *sheet = sheet_open(figure, &outcome->failure);
    bool ok = sheet != NULL;

    for (guint i = 0, number = 0; i < slides->len && ok && !should_stop(); i++) {
        struct slide slide = {slides->pdata[i], .progress = 1, .banner = banners->pdata[i],
                              .layout = figure.layout, .light = figure.light};
        const struct page *page = slide.report->page;

        ok = draw_page(sheet, &slide, figure, 1,
                       page->number != number ? page_spell_title(scratch, page, false) : NULL);
        number = page->number;
    }
    return sheet != NULL ? sheet_close(sheet, &outcome->failure) : NULL;
}
