/* Reading a lecture's images. */
#include "views/figures/sheet.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

enum { WHITE = 0xffffff };

/* What is transparent becomes white, as on a web page. */
const char *image_load(struct report *owner, const char *path, struct image *image)
{
    g_autoptr(GError) cause = NULL;
    int width = 0, height = 0;

    gdk_pixbuf_get_file_info(path, &width, &height);

    g_autoptr(GdkPixbuf) stored =
        width > WIDEST_IMAGE || height > TALLEST_IMAGE
            ? gdk_pixbuf_new_from_file_at_size(path, WIDEST_IMAGE, TALLEST_IMAGE, &cause)
            : gdk_pixbuf_new_from_file(path, &cause);
    g_autoptr(GdkPixbuf) upright = stored != NULL ? gdk_pixbuf_apply_embedded_orientation(stored) : NULL;

    if (upright == NULL)
        return _("it is damaged, or is not an image");
    width = gdk_pixbuf_get_width(upright);
    height = gdk_pixbuf_get_height(upright);

    g_autoptr(GdkPixbuf) flat =
        gdk_pixbuf_composite_color_simple(upright, width, height, GDK_INTERP_NEAREST, 255, 8, WHITE, WHITE);
    uint32_t *pixels = report_allocate(owner, (size_t)width * (size_t)height, sizeof *pixels);

    for (int y = 0; flat != NULL && y < height; y++) {
        const guchar *pixel = gdk_pixbuf_read_pixels(flat) + (size_t)y * (size_t)gdk_pixbuf_get_rowstride(flat);

        for (int x = 0; x < width; x++, pixel += gdk_pixbuf_get_n_channels(flat))
            pixels[(size_t)y * (size_t)width + (size_t)x] =
                (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
    }
    *image = (struct image){pixels, (size_t)width, (size_t)height, true};
    return NULL;
}
