/* Figures and a lecture's images, on a canvas that is off the screen. */
#include "views/figures/sheet.h"

#include "views/canvas/backend.h"
#include "views/canvas/host.h"
#include "views/canvas/pdf.h"
#include "views/canvas/svg.h"

#include <math.h>

/* A PDF's images are at least this wide, so that they stay sharp on a projector. */
enum { PDF_PIXELS = 1920 };

struct sheet {
    struct figure figure;
    double density; /* the canvas's pixels for each of the figure's */
    struct image image;
    uint32_t *pixels;
    GString *svg;
    struct pdf *pdf;
    const char *bookmark; /* of the page that is being drawn */
};

static bool begin_canvas(const struct sheet *sheet)
{
    return host_begin(false, (int)sheet->image.columns, (int)sheet->image.rows);
}

struct sheet *sheet_open(struct figure figure, const char **failure)
{
    double density = figure.format == FIGURE_PDF ? CLAMP((double)PDF_PIXELS / figure.width, 1, 2) : 1;
    g_autofree struct sheet *sheet = g_new(struct sheet, 1);

    *sheet = (struct sheet){
        figure, density, {NULL, (size_t)round(density * figure.width), (size_t)round(density * figure.height)}};
    if (figure.format == FIGURE_SVG) {
        sheet->svg = g_string_new(NULL);
        return g_steal_pointer(&sheet);
    }
    if (begin_canvas(sheet))
        sheet->image.pixels = sheet->pixels = g_try_new(uint32_t, sheet->image.columns * sheet->image.rows);
    if (sheet->pixels == NULL) {
        *failure = _("this browser cannot make an image so large");
        return NULL;
    }
    if (figure.format == FIGURE_PDF)
        sheet->pdf = pdf_begin(figure.width, figure.height, figure.subject);
    return g_steal_pointer(&sheet);
}

struct render_target sheet_begin_page(struct sheet *sheet, double scale, const char *bookmark)
{
    if (sheet->svg != NULL)
        return render_target_open_svg(sheet->svg, sheet->figure.width, sheet->figure.height, scale);
    sheet->bookmark = bookmark;
    begin_canvas(sheet);
    return render_target_open_canvas(scale * sheet->density);
}

bool sheet_end_page(struct sheet *sheet, struct render_target target)
{
    if (sheet->svg != NULL) {
        render_target_close_svg(target);
        return true;
    }
    render_target_close_canvas(target);
    host_read_pixels(sheet->pixels);
    if (sheet->pdf != NULL)
        pdf_add_page(sheet->pdf, sheet->image, sheet->bookmark);
    return true;
}

const uint32_t *sheet_pixels(struct sheet *sheet)
{
    return sheet->pixels;
}

static GBytes *take_bytes(struct sheet *sheet)
{
    if (sheet->svg != NULL)
        return g_string_free_to_bytes(sheet->svg);
    if (sheet->pdf != NULL)
        return pdf_end(sheet->pdf);
    if (sheet->figure.format == FIGURE_GIF)
        return g_bytes_new(NULL, 0);

    char *png = host_encode_png(sheet->pixels, sheet->image.columns, sheet->image.rows);
    gsize length = 0;

    g_base64_decode_inplace(png, &length);
    return g_bytes_new_take(png, length);
}

GBytes *sheet_close(struct sheet *sheet, G_GNUC_UNUSED const char **failure)
{
    GBytes *bytes = take_bytes(sheet);

    g_free(sheet->pixels);
    g_free(sheet);
    return bytes;
}

const char *image_load(struct report *owner, const char *path, struct image *image)
{
    int size[2] = {WIDEST_IMAGE, TALLEST_IMAGE};

    if (!host_load_image(path, size))
        return _("it is damaged, or is not an image");

    uint32_t *pixels = report_allocate(owner, (size_t)size[0] * (size_t)size[1], sizeof *pixels);

    host_read_pixels(pixels);
    *image = (struct image){pixels, (size_t)size[0], (size_t)size[1], true};
    return NULL;
}
