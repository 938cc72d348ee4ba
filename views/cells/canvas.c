#include "views/cells/canvas.h"

#include <wchar.h>

static const struct cell BLANK = {.text = " "};

struct canvas *canvas_new(int width, int height, struct look look)
{
    struct canvas *canvas = g_new(struct canvas, 1);
    size_t count = (size_t)MAX(width, 0) * (size_t)MAX(height, 0);

    *canvas = (struct canvas){MAX(width, 0), MAX(height, 0), look, g_new(struct cell, count)};
    for (size_t i = 0; i < count; i++)
        canvas->cells[i] = BLANK;
    return canvas;
}

void canvas_free(struct canvas *canvas)
{
    if (canvas != NULL)
        g_free(canvas->cells);
    g_free(canvas);
}

struct cell *canvas_at(const struct canvas *canvas, int x, int y)
{
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
        return NULL;
    return &canvas->cells[(size_t)y * (size_t)canvas->width + (size_t)x];
}

/* By wcwidth, because curses and the terminal go by it too. Negative for what cannot be drawn. */
static int character_width(const char *text)
{
    gunichar character = g_utf8_get_char_validated(text, -1);

    return g_unichar_validate(character) ? wcwidth((wchar_t)character) : -1;
}

size_t glyph_measure(const char *text, int *width)
{
    const char *end = g_utf8_find_next_char(text, NULL);

    *width = MAX(character_width(text), 1);
    while (*end != '\0' && character_width(end) == 0)
        end = g_utf8_next_char(end);
    return (size_t)(end - text);
}

int text_width(const char *text)
{
    int total = 0;

    for (int width = 0; *text != '\0'; total += width)
        text += glyph_measure(text, &width);
    return total;
}

/* Our own symbols, which some CJK terminals draw double width, and what --ascii draws instead. */
static char ascii_for(gunichar character)
{
    static const wchar_t SYMBOLS[] = L"─│┌┐└┘├┤┬┴┼■·░▒▓█▏▎▍▌▋▊▉▁▂▃▄▅▆▇→←↑↓…●◆╎⠒×²≈±";
    static const char STAND_INS[] = "-|+++++++++#.:o%#   ####__.-==#><^v~o@|-x2~~";
    const wchar_t *found = character < 128 ? NULL : wcschr(SYMBOLS, (wchar_t)character);

    G_STATIC_ASSERT(G_N_ELEMENTS(SYMBOLS) == G_N_ELEMENTS(STAND_INS));
    if (found != NULL)
        return STAND_INS[found - SYMBOLS];
    if (character >> 8 == 0x28) /* braille: by the height of its dots */
        return (character & 0x36) != 0 ? '-' : (character & 0xc0) != 0 ? '_' : '\'';
    return '\0';
}

/* Blanks the cell, and the other half of a wide character that it was part of. */
static void erase(struct canvas *canvas, int x, int y)
{
    struct cell *cell = canvas_at(canvas, x, y), *next = canvas_at(canvas, x + 1, y);

    if (cell->text[0] == '\0')
        cell[-1] = BLANK;
    if (next != NULL && next->text[0] == '\0')
        *next = BLANK;
    *cell = BLANK;
}

static void put_glyph(struct canvas *canvas, int x, int y, enum role role, struct key glyph, int width)
{
    struct cell *cell = canvas_at(canvas, x, y);

    if (cell == NULL || x + width > canvas->width)
        return;
    for (int i = 0; i < width; i++)
        erase(canvas, x + i, y);
    *cell = (struct cell){.role = role};
    if (character_width(glyph.bytes) <= 0)
        cell->text[0] = '?';
    else if (canvas->look.ascii && ascii_for(g_utf8_get_char(glyph.bytes)) != '\0')
        cell->text[0] = ascii_for(g_utf8_get_char(glyph.bytes));
    else /* of a pile of combining marks too long to keep, only the base is drawn */
        memcpy(cell->text, glyph.bytes,
               glyph.length < sizeof cell->text ? glyph.length : (size_t)g_utf8_skip[(guchar)glyph.bytes[0]]);
    if (width == 2)
        cell[1] = (struct cell){.role = role};
}

int canvas_write(struct canvas *canvas, int x, int y, int room, enum role role, const char *text)
{
    bool is_cut = text_width(text) > room;
    int used = 0;

    while (*text != '\0') {
        int width = 0;
        size_t length = glyph_measure(text, &width);

        if (used + width > room - is_cut)
            break;
        put_glyph(canvas, x + used, y, role, (struct key){text, length}, width);
        used += width;
        text += length;
    }
    if (is_cut && room > 0)
        put_glyph(canvas, x + used++, y, role, key_of("…"), 1);
    return used;
}

int canvas_put(struct canvas *canvas, int x, int y, enum role role, const char *text)
{
    return canvas_write(canvas, x, y, G_MAXINT, role, text);
}

void canvas_put_right(struct canvas *canvas, int right, int y, enum role role, const char *text)
{
    canvas_put(canvas, right - text_width(text), y, role, text);
}

void canvas_fill(struct canvas *canvas, struct box box, enum role role, const char *glyph)
{
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            put_glyph(canvas, x, y, role, key_of(glyph), 1);
}

void canvas_invert(struct canvas *canvas, int x, int y, int width)
{
    for (int i = 0; i < width; i++)
        if (canvas_at(canvas, x + i, y) != NULL)
            canvas_at(canvas, x + i, y)->inverse = true;
}

static bool is_blank(const struct cell *cell)
{
    return cell->text[0] == ' ' && cell->heat_paper == 0 && !cell->inverse;
}

bool canvas_is_blank(const struct canvas *canvas, struct box box)
{
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (canvas_at(canvas, x, y) == NULL || !is_blank(canvas_at(canvas, x, y)))
                return false;
    return true;
}

void canvas_copy_rows(struct canvas *canvas, int y, const struct canvas *from, int first_row, int height)
{
    for (int row = 0; row < height; row++)
        if (canvas_at(canvas, 0, y + row) != NULL && canvas_at(from, 0, first_row + row) != NULL)
            memcpy(canvas_at(canvas, 0, y + row), canvas_at(from, 0, first_row + row),
                   (size_t)MIN(canvas->width, from->width) * sizeof(struct cell));
}

struct paint cell_paint(const struct cell *cell, struct look look)
{
    /* Dark, then light. Each has a contrast of 4.5 or more, and they stay apart under colour blindness. */
    static const int INKS[2][ROLE_COUNT] = {{-1, -1, 245, 75, 214, 166}, {-1, -1, 243, 26, 130, 88}};
    static const int BASIC_INKS[2][ROLE_COUNT] = {{-1, -1, -1, 6, 3, 1}, {-1, -1, -1, 4, 5, 1}};
    static const int HEAT[2][HEAT_LEVELS] = {{236, 24, 25, 26, 32, 33, 39, 75, 81, 117, 153, 195},
                                             {255, 195, 153, 117, 111, 75, 69, 33, 26, 25, 19, 17}};
    struct paint paint = {-1, -1, cell->role == ROLE_STRONG || cell->role >= ROLE_CURRENT, cell->inverse};

    if (look.palette != PALETTE_NONE)
        paint.ink = (look.palette == PALETTE_256 ? INKS : BASIC_INKS)[look.light][cell->role];
    if (look.palette == PALETTE_256 && cell->heat_paper != 0) {
        bool paper_is_dark = (cell->heat_paper <= HEAT_LEVELS / 2) != look.light;

        paint.paper = HEAT[look.light][cell->heat_paper - 1];
        paint.ink = paper_is_dark ? 231 : 16;
    }
    if (look.palette == PALETTE_256 && cell->heat_ink != 0)
        paint.ink = HEAT[look.light][cell->heat_ink - 1];
    return paint;
}

static void append_paint(GString *out, struct paint paint)
{
    g_string_append_printf(out, "\033[0%s%s", paint.bold ? ";1" : "", paint.inverse ? ";7" : "");
    if (paint.ink >= 0)
        g_string_append_printf(out, paint.ink < 8 ? ";3%d" : ";38;5;%d", paint.ink);
    if (paint.paper >= 0)
        g_string_append_printf(out, ";48;5;%d", paint.paper);
    g_string_append_c(out, 'm');
}

static void change_paint(GString *out, struct paint *current, const struct cell *cell, struct look look)
{
    struct paint paint = cell_paint(cell, look);

    if (look.palette != PALETTE_NONE && (paint.ink != current->ink || paint.paper != current->paper ||
                                         paint.bold != current->bold || paint.inverse != current->inverse))
        append_paint(out, paint);
    *current = paint;
}

void canvas_append_lines(const struct canvas *canvas, GString *out)
{
    struct paint paint = cell_paint(&BLANK, canvas->look);

    for (int y = 0; y < canvas->height; y++) {
        int end = canvas->width;

        while (end > 0 && is_blank(canvas_at(canvas, end - 1, y)))
            end--;
        for (int x = 0; x < end; x++) {
            const struct cell *cell = canvas_at(canvas, x, y);

            if (cell->text[0] != '\0')
                change_paint(out, &paint, cell, canvas->look);
            g_string_append(out, cell->text);
        }
        change_paint(out, &paint, &BLANK, canvas->look);
        g_string_append_c(out, '\n');
    }
}
