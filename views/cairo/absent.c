/* In a build without graphics, this stands in for the rest of the folder. */
#include "views/cairo/figure.h"

GBytes *figure_render(G_GNUC_UNUSED const struct report *report, G_GNUC_UNUSED struct figure figure,
                      const char **failure)
{
    *failure = "this hashscope was built without graphics";
    return NULL;
}
