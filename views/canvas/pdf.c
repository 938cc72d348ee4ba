#include "views/canvas/pdf.h"

#include <zlib.h>

/* The numbers of the objects. Each page then takes three: itself, its contents and its image. */
enum { CATALOGUE = 1, PAGE_TREE, OUTLINE, INFORMATION, FIRST_PAGE, OBJECTS_PER_PAGE = 3 };

struct bookmark {
    char *title; /* as a PDF string */
    unsigned page;
};

struct pdf {
    GString *out;
    int width, height;
    unsigned pages;
    GArray *offsets; /* of each object in the file, by its number */
    GArray *bookmarks;
};

/* Text is written in UTF-16, as hexadecimal digits, so no character of it needs an escape. */
static char *pdf_string(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree gunichar2 *units = g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
    GString *string = g_string_new("<FEFF");

    for (const gunichar2 *unit = units; *unit != 0; unit++)
        g_string_append_printf(string, "%04X", *unit);
    return g_string_free(g_string_append_c(string, '>'), FALSE);
}

/* An object is a dictionary, and a stream too if that has any bytes. */
G_GNUC_PRINTF(4, 5)
static void put_object(struct pdf *pdf, unsigned number, struct key stream, const char *format, ...)
{
    va_list arguments;

    g_array_set_size(pdf->offsets, MAX(pdf->offsets->len, number + 1));
    g_array_index(pdf->offsets, size_t, number) = pdf->out->len;
    g_string_append_printf(pdf->out, "%u 0 obj\n<<", number);
    va_start(arguments, format);
    g_string_append_vprintf(pdf->out, format, arguments);
    va_end(arguments);
    if (stream.length == 0) {
        g_string_append(pdf->out, ">>\nendobj\n");
        return;
    }
    g_string_append_printf(pdf->out, "/Length %zu>>\nstream\n", stream.length);
    g_string_append_len(pdf->out, stream.bytes, (gssize)stream.length);
    g_string_append(pdf->out, "\nendstream\nendobj\n");
}

struct pdf *pdf_begin(int width, int height, const char *title)
{
    struct pdf *pdf = g_new(struct pdf, 1);
    g_autofree char *string = pdf_string(title != NULL ? title : "");

    *pdf = (struct pdf){g_string_new("%PDF-1.4\n%\xff\xff\xff\xff\n"), width, height,
                        .offsets = g_array_new(FALSE, TRUE, sizeof(size_t)),
                        .bookmarks = g_array_new(FALSE, FALSE, sizeof(struct bookmark))};
    put_object(pdf, CATALOGUE, (struct key){0}, "/Type/Catalog/Pages %d 0 R/Outlines %d 0 R", PAGE_TREE,
               OUTLINE);
    put_object(pdf, INFORMATION, (struct key){0}, "/Title%s", string);
    return pdf;
}

static void put_image(struct pdf *pdf, unsigned number, struct image image)
{
    uLong length = 3 * image.columns * image.rows, packed_length = compressBound(length);
    g_autofree unsigned char *bytes = g_malloc(length), *packed = g_malloc(packed_length);

    for (size_t i = 0; i < length; i++)
        bytes[i] = (unsigned char)(image.pixels[i / 3] >> (16 - i % 3 * 8));
    compress(packed, &packed_length, bytes, length);
    put_object(pdf, number, (struct key){(const char *)packed, packed_length},
               "/Subtype/Image/Width %zu/Height %zu/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/FlateDecode",
               image.columns, image.rows);
}

void pdf_add_page(struct pdf *pdf, struct image image, const char *bookmark)
{
    unsigned page = FIRST_PAGE + OBJECTS_PER_PAGE * pdf->pages++;

    put_object(
        pdf, page, (struct key){0},
        "/Type/Page/Parent %d 0 R/MediaBox[0 0 %d %d]/Contents %u 0 R/Resources<</XObject<</I %u 0 R>>>>",
        PAGE_TREE, pdf->width, pdf->height, page + 1, page + 2);
    put_object(pdf, page + 1, key_of(shown_format("%d 0 0 %d 0 0 cm /I Do", pdf->width, pdf->height).text),
               " ");
    put_image(pdf, page + 2, image);
    if (bookmark != NULL)
        g_array_append_vals(pdf->bookmarks, &(struct bookmark){pdf_string(bookmark), page}, 1);
}

static void put_outline(struct pdf *pdf)
{
    unsigned first = pdf->offsets->len, last = first + pdf->bookmarks->len - 1;

    for (unsigned number = first; number <= last; number++) {
        struct bookmark bookmark = g_array_index(pdf->bookmarks, struct bookmark, number - first);

        put_object(pdf, number, (struct key){0}, "/Title%s/Parent %d 0 R/Dest[%u 0 R/Fit]%s%s", bookmark.title,
                   OUTLINE, bookmark.page, number > first ? shown_format("/Prev %u 0 R", number - 1).text : "",
                   number < last ? shown_format("/Next %u 0 R", number + 1).text : "");
        g_free(bookmark.title);
    }
    put_object(pdf, OUTLINE, (struct key){0}, "/Type/Outlines/Count %u%s", pdf->bookmarks->len,
               first <= last ? shown_format("/First %u 0 R/Last %u 0 R", first, last).text : "");
}

GBytes *pdf_end(struct pdf *pdf)
{
    g_autoptr(GString) kids = g_string_new(NULL);
    GString *out = pdf->out;

    for (unsigned i = 0; i < pdf->pages; i++)
        g_string_append_printf(kids, "%u 0 R ", FIRST_PAGE + OBJECTS_PER_PAGE * i);
    put_object(pdf, PAGE_TREE, (struct key){0}, "/Type/Pages/Kids[%s]/Count %u", kids->str, pdf->pages);
    put_outline(pdf);

    size_t table = out->len;

    g_string_append_printf(out, "xref\n0 %u\n0000000000 65535 f \n", pdf->offsets->len);
    for (guint i = 1; i < pdf->offsets->len; i++)
        g_string_append_printf(out, "%010zu 00000 n \n", g_array_index(pdf->offsets, size_t, i));
    g_string_append_printf(out, "trailer\n<</Size %u/Root %d 0 R/Info %d 0 R>>\nstartxref\n%zu\n%%%%EOF\n",
                           pdf->offsets->len, CATALOGUE, INFORMATION, table);
    g_array_unref(pdf->offsets);
    g_array_unref(pdf->bookmarks);
    g_free(pdf);
    return g_string_free_to_bytes(out);
}
