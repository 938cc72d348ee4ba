#include "views/figures/sheet.h"

#include "core/base/cancel.h"
#include "views/cairo/backend.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

struct sheet {
    enum figure_format format;
    cairo_surface_t *surface;
    struct typesetter *typesetter;
    GByteArray *bytes;
    cairo_status_t status;
    unsigned pages;
};

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned length)
{
    if (should_stop())
        return CAIRO_STATUS_WRITE_ERROR;
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

/* An SVG or PDF surface writes its file to `bytes`. */
static cairo_surface_t *create_surface(struct figure figure, GByteArray *bytes)
{
    cairo_surface_t *surface = NULL;

    if (figure.format == FIGURE_PDF) {
        surface = cairo_pdf_surface_create_for_stream(append, bytes, figure.width, figure.height);
        if (figure.subject != NULL)
            cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, figure.subject);
    } else if (figure.format == FIGURE_SVG) {
        surface = cairo_svg_surface_create_for_stream(append, bytes, figure.width, figure.height);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    } else {
        surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, figure.width, figure.height);
    }
    return surface;
}

struct sheet *sheet_open(struct figure figure, const char **failure)
{
    if (!fonts_are_installed()) {
        *failure = _("no font is installed, and it needs one such as fonts-inter");
        return NULL;
    }

    struct sheet *sheet = g_new(struct sheet, 1);

    *sheet = (struct sheet){figure.format, .typesetter = typesetter_new(), .bytes = g_byte_array_new()};
    sheet->surface = create_surface(figure, sheet->bytes);
    return sheet;
}

static void check(struct sheet *sheet, cairo_status_t status)
{
    if (sheet->status == CAIRO_STATUS_SUCCESS)
        sheet->status = status;
}

struct render_target sheet_begin_page(struct sheet *sheet, double scale, const char *bookmark)
{
    sheet->pages++;
    if (bookmark != NULL)
        cairo_pdf_surface_add_outline(sheet->surface, CAIRO_PDF_OUTLINE_ROOT, bookmark,
                                      shown_format("page=%u", sheet->pages).text, 0);
    return render_target_open_cairo(sheet->surface, sheet->typesetter, scale);
}

bool sheet_end_page(struct sheet *sheet, struct render_target target)
{
    check(sheet, render_target_close_cairo(target));
    if (sheet->format == FIGURE_PDF)
        cairo_surface_show_page(sheet->surface);
    return sheet->status == CAIRO_STATUS_SUCCESS;
}

const uint32_t *sheet_pixels(struct sheet *sheet)
{
    cairo_surface_flush(sheet->surface);
    return (const uint32_t *)(void *)cairo_image_surface_get_data(sheet->surface);
}

GBytes *sheet_close(struct sheet *sheet, const char **failure)
{
    if (sheet->status == CAIRO_STATUS_SUCCESS && sheet->format == FIGURE_PNG)
        check(sheet, cairo_surface_write_to_png_stream(sheet->surface, append, sheet->bytes));
    cairo_surface_finish(sheet->surface);
    check(sheet, cairo_surface_status(sheet->surface));
    cairo_surface_destroy(sheet->surface);
    typesetter_free(sheet->typesetter);

    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(sheet->bytes);
    cairo_status_t status = sheet->status;

    g_free(sheet);
    *failure = cairo_status_to_string(status);
    return status == CAIRO_STATUS_SUCCESS ? g_steal_pointer(&bytes) : NULL;
}
