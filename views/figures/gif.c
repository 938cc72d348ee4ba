#include "views/figures/gif.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

/* Colours are counted in bins of five bits for each of red, green and blue. */
enum { COLOURS = 256, BINS = 1 << 15 };

struct gif {
    GifFileType *file;
    GByteArray *bytes;
    int width, height, error;
    uint32_t *earlier; /* the pixels of the frame before, or NULL */
};

struct area {
    int left, top, right, bottom; /* all four are inside it */
};

struct bin {
    uint32_t count, colour;
    uint32_t lead; /* of `colour` over the bin's other colours */
    int entry;     /* in the palette */
};

static int append(GifFileType *file, const GifByteType *data, int length)
{
    g_byte_array_append(file->UserData, data, (guint)length);
    return length;
}

static void check(struct gif *gif, int result)
{
    if (result == GIF_ERROR && gif->error == 0)
        gif->error = gif->file->Error;
}

struct gif *gif_begin(int width, int height)
{
    static const char LOOP_NAME[] = "NETSCAPE2.0", FOR_EVER[] = {1, 0, 0};
    struct gif *gif = g_new0(struct gif, 1);

    *gif = (struct gif){.bytes = g_byte_array_new(), .width = width, .height = height};
    gif->file = EGifOpen(gif->bytes, append, &gif->error);
    if (gif->file == NULL)
        return gif;
    EGifSetGifVersion(gif->file, true);
    check(gif, EGifPutScreenDesc(gif->file, width, height, 8, 0, NULL));
    check(gif, EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE));
    check(gif, EGifPutExtensionBlock(gif->file, sizeof LOOP_NAME - 1, LOOP_NAME));
    check(gif, EGifPutExtensionBlock(gif->file, sizeof FOR_EVER, FOR_EVER));
    check(gif, EGifPutExtensionTrailer(gif->file));
    return gif;
}

/* A frame needs at least one pixel, even if nothing has changed. */
static struct area changed_area(const struct gif *gif, const uint32_t *pixels)
{
    struct area area = {gif->width, gif->height, 0, 0};

    for (int y = 0; y < gif->height; y++) {
        for (int x = 0; x < gif->width; x++) {
            size_t i = (size_t)y * (size_t)gif->width + (size_t)x;

            if (gif->earlier == NULL || gif->earlier[i] != pixels[i])
                area = (struct area){MIN(area.left, x), MIN(area.top, y), MAX(area.right, x), y};
        }
    }
    return area.left <= area.right ? area : (struct area){0};
}

static size_t bin_of(uint32_t colour)
{
    return (colour >> 9 & 0x7c00) | (colour >> 6 & 0x3e0) | (colour >> 3 & 0x1f);
}

/* A bin keeps the colour that most of its pixels have, so that flat areas come out exact in every frame. */
static void count_colour(struct bin *bin, uint32_t colour)
{
    bin->count++;
    if (bin->lead == 0)
        bin->colour = colour;
    bin->lead = bin->colour == colour ? bin->lead + 1 : bin->lead - 1;
}

static int by_falling_count(const void *left, const void *right)
{
    const struct bin *a = *(struct bin *const *)left, *b = *(struct bin *const *)right;

    if (a->count != b->count)
        return a->count < b->count ? 1 : -1;
    return (a > b) - (a < b);
}

static GifColorType channels_of(uint32_t colour)
{
    return (GifColorType){(GifByteType)(colour >> 16), (GifByteType)(colour >> 8), (GifByteType)colour};
}

static int nearest_entry(const GifColorType *palette, GifColorType colour)
{
    int nearest = 0, least = G_MAXINT;

    for (int i = 0; i < COLOURS; i++) {
        int red = palette[i].Red - colour.Red, green = palette[i].Green - colour.Green,
            blue = palette[i].Blue - colour.Blue;
        int distance = red * red + green * green + blue * blue;

        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* A slide has a few flat colours and the shades along their edges, so the commonest colours make a good
 * palette. */
static void choose_palette(struct bin *bins, GifColorType *palette)
{
    g_autofree struct bin **used = g_new(struct bin *, BINS);
    size_t count = 0;

    for (size_t i = 0; i < BINS; i++)
        if (bins[i].count > 0)
            used[count++] = &bins[i];
    qsort((void *)used, count, sizeof(struct bin *), by_falling_count);
    for (size_t i = 0; i < count; i++) {
        if (i < COLOURS)
            palette[i] = channels_of(used[i]->colour);
        used[i]->entry = i < COLOURS ? (int)i : nearest_entry(palette, channels_of(used[i]->colour));
    }
}

static void put_image(struct gif *gif, const uint32_t *pixels, struct area area)
{
    int width = area.right + 1 - area.left;
    g_autofree struct bin *bins = g_new0(struct bin, BINS);
    g_autofree GifPixelType *line = g_new(GifPixelType, (size_t)width);
    GifColorType palette[COLOURS] = {{0}};

    for (int y = area.top; y <= area.bottom; y++) {
        const uint32_t *row = pixels + (size_t)y * (size_t)gif->width + area.left;

        for (int x = 0; x < width; x++)
            count_colour(&bins[bin_of(row[x])], row[x]);
    }
    choose_palette(bins, palette);
    check(gif, EGifPutImageDesc(gif->file, area.left, area.top, width, area.bottom + 1 - area.top, false,
                                &(ColorMapObject){COLOURS, 8, false, palette}));
    for (int y = area.top; y <= area.bottom && gif->error == 0; y++) {
        const uint32_t *row = pixels + (size_t)y * (size_t)gif->width + area.left;

        for (int x = 0; x < width; x++)
            line[x] = (GifPixelType)bins[bin_of(row[x])].entry;
        check(gif, EGifPutLine(gif->file, line, width));
    }
}

void gif_add_frame(struct gif *gif, const uint32_t *pixels, int milliseconds)
{
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, milliseconds / 10, NO_TRANSPARENT_COLOR};
    GifByteType extension[4];

    if (gif->error != 0)
        return;
    check(gif, EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension),
                                extension));
    put_image(gif, pixels, changed_area(gif, pixels));
    g_free(gif->earlier);
    gif->earlier = g_memdup2(pixels, (size_t)gif->width * (size_t)gif->height * sizeof *pixels);
}

GBytes *gif_end(struct gif *gif, const char **failure)
{
    int error = gif->error, ignored = 0;

    if (gif->file != NULL)
        EGifCloseFile(gif->file, &ignored);

    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(gif->bytes);

    g_free(gif->earlier);
    g_free(gif);
    *failure = GifErrorString(error);
    return error == 0 ? g_steal_pointer(&bytes) : NULL;
}
