/* In a build without graphics, this file replaces the rest of the folder, and the back end's sheet. */
#include "views/figures/figure.h"

GBytes *figure_render(G_GNUC_UNUSED const struct report *report, G_GNUC_UNUSED struct figure figure,
                      struct figure_outcome *outcome)
{
    *outcome = (struct figure_outcome){_("this hashscope was built without graphics")};
    return NULL;
}

GBytes *figure_animate(G_GNUC_UNUSED const GPtrArray *reports, struct figure figure,
                       struct figure_outcome *outcome)
{
    return figure_render(NULL, figure, outcome);
}

GBytes *figure_render_lecture(G_GNUC_UNUSED const GPtrArray *slides, G_GNUC_UNUSED const GPtrArray *banners,
                              struct figure figure, struct figure_outcome *outcome)
{
    return figure_render(NULL, figure, outcome);
}

const char *image_load(G_GNUC_UNUSED struct report *owner, G_GNUC_UNUSED const char *path, struct image *image)
{
    *image = (struct image){0};
    return NULL;
}
