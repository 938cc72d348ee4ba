/* The grid widget: cells that can be counted, a map of their density when they cannot, or a matrix of shades.
 */
#include "views/cairo/artists.h"
#include "views/report/scale.h"

#include <math.h>

enum {
    HEADING = 20,
    LEAST_CELL = 7,
    USUAL_CELL = 30,
    LARGEST_CELL = 54,
    STRIP_CELL = 17,
    LEAST_DOT = 2,
    LEGEND_GAP = 6,
    LEAST_MARK = 17
};

static double labels_width(struct painter *painter, const struct grid *grid)
{
    double widest = grid->row_labels == NULL
                        ? label_width(painter, FACE_SMALL, SHOW_INDEX(grid->first + grid->count - 1))
                        : 0;

    for (size_t row = 0; grid->row_labels != NULL && row < grid_rows(grid, grid->columns); row++)
        widest = fmax(widest, label_width(painter, FACE_SMALL, grid->row_labels[row]));
    return widest + 10;
}

/* Arrows come in from the left, so the row labels then stand on the right. */
static bool is_aimed_at(const struct painter *painter, const struct grid *grid)
{
    return grid->is_structure && painter->structure->grid == NULL && painter->arrows->len > 0;
}

/* What is left of `rect` for the cells themselves. */
static struct rect room_within(struct painter *painter, const struct grid *grid, struct rect rect,
                               const struct axis *scale, const char *caption)
{
    double labels = labels_width(painter, grid),
           legend = paint_grid_legend(painter, grid, scale, caption, rect, true);
    double heading = grid->is_strip || (scale != NULL && grid->style != GRID_HEAT) ? 0 : HEADING;

    return (struct rect){rect.x + (is_aimed_at(painter, grid) ? 0 : labels), rect.y + heading,
                         rect.width - labels, rect.height - heading - legend - (legend > 0) * LEGEND_GAP};
}

/* The largest cells that fit, in the middle of the room: a little wider than tall, or up to `tallest` times as
 * tall. Rows start at round numbers. */
static struct cell_map fit_cells(const struct grid *grid, struct rect room, double largest, double tallest)
{
    struct cell_map map = {grid, .merged = 1};
    double best = -INFINITY;

    for (size_t columns = 256; columns >= 8; columns /= 2) {
        size_t across = grid->columns != 0 ? grid->columns : MIN(columns, grid->value_count),
               rows = grid_rows(grid, across);
        double pitch = fmin(fmin(room.width / (double)across, room.height / (double)rows), largest);

        if (pitch > best * 1.05 || best < 0) {
            best = pitch;
            map.columns = across;
            map.rows = rows;
        }
    }

    double width =
        fmin(best * (grid->is_strip ? 1 : 1.3), room.width / (double)map.columns) * (double)map.columns;

    double height = fmin(fmin(best * tallest, largest) * (double)map.rows, room.height);

    map.area =
        (struct rect){room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height};
    return map;
}

/* Dots as near to square as round rows allow, filling the room. */
static struct cell_map fit_dots(const struct grid *grid, struct rect room)
{
    struct cell_map map = {grid, room, .columns = 1, .merged = 1};

    while ((double)grid->value_count / (double)map.merged >
           fmax(room.width * room.height / (LEAST_DOT * LEAST_DOT), 1))
        map.merged *= 2;
    while (room.width / (double)map.columns >
               2 * room.height / (double)grid_rows(grid, map.columns * map.merged) &&
           map.columns < grid->value_count)
        map.columns *= 2;
    map.rows = grid_rows(grid, map.columns * map.merged);
    return map;
}

static void draw_row_labels(struct painter *painter, const struct cell_map *map)
{
    const struct grid *grid = map->grid;
    double pitch = map->area.height / (double)map->rows, width = labels_width(painter, grid);
    size_t stride = 1;

    while ((double)stride * pitch < (grid->row_labels != NULL ? 13.5 : pitch < 14 ? 30 : 14))
        stride *= 2;
    paint_with_role(painter, ROLE_QUIET);
    for (size_t row = 0; row < map->rows; row += stride)
        paint_label(
            painter, FACE_SMALL,
            (struct rect){is_aimed_at(painter, grid) ? map->area.x + map->area.width + 8 : map->area.x - width,
                          map->area.y + (double)row * pitch, width - 8, fmax(pitch, 12)},
            !is_aimed_at(painter, grid),
            grid->row_labels != NULL
                ? grid->row_labels[row]
                : SHOW_INDEX(grid->first + row * map->columns * map->merged * grid->per_value));
}

static void draw_column_labels(struct painter *painter, const struct cell_map *map)
{
    const struct grid *grid = map->grid;
    double pitch = map->area.width / (double)map->columns, free_from = -INFINITY;
    size_t stride = grid->column_labels != NULL || pitch >= 21 ? 1 : pitch >= 10 ? 4 : 8;

    paint_with_role(painter, ROLE_QUIET);
    for (size_t column = 0; column < map->columns; column++) {
        size_t number = grid->descending ? map->columns - 1 - column : column;
        struct shown label = value_show(grid->column_labels != NULL ? value_text(grid->column_labels[column])
                                                                    : value_index(number));
        double width = label_width(painter, FACE_SMALL, label.text),
               x = map->area.x + ((double)column + 0.5) * pitch - width / 2;

        if (number % stride == 0 && width > 0 && x >= free_from) {
            paint_label(painter, FACE_SMALL,
                        (struct rect){x, map->area.y - HEADING, fmax(width, 8), HEADING - 2}, 0, label.text);
            free_from = x + width + 3;
        }
    }
}

/* On whole pixels, which are sharp and fill fast. */
static void trace_snapped(cairo_t *cairo, struct rect rect, double gap)
{
    double left = rect.x, top = rect.y, right = rect.x + rect.width, bottom = rect.y + rect.height, unused = 0;

    cairo_user_to_device(cairo, &left, &top);
    cairo_user_to_device(cairo, &right, &bottom);
    cairo_user_to_device_distance(cairo, &gap, &unused);
    gap = gap > 0 ? fmax(round(gap), 1) : 0;
    left = round(left), top = round(top), right = round(right) - gap, bottom = round(bottom) - gap;
    cairo_device_to_user(cairo, &left, &top);
    cairo_device_to_user(cairo, &right, &bottom);
    cairo_rectangle(cairo, left, top, right - left, bottom - top);
}

static struct rect inset(struct rect cell)
{
    double gap = fmin(cell.width, cell.height) / 22;

    return (struct rect){cell.x + gap, cell.y + gap, cell.width - 2 * gap, cell.height - 2 * gap};
}

/* 0 for a clear cell, 1 for one in use, 2 for one that is stuck; -1 for no cell. */
static int state_of(const struct grid *grid, size_t i)
{
    return isnan(grid->values[i])
               ? -1
               : (grid->values[i] != 0) + (grid->saturated > 0 && grid->values[i] >= grid->saturated);
}

/* All of one state's digits go out in one call: a layout for each would be eight times slower. */
static void draw_digits(struct painter *painter, const struct cell_map *map, int state)
{
    cairo_t *cairo = painter->cairo;
    cairo_scaled_font_t *font = body_font(painter);
    g_autoptr(GArray) glyphs = g_array_new(FALSE, FALSE, sizeof(cairo_glyph_t));
    struct rect cell = cell_map_rect(map, 0);
    cairo_glyph_t *digits = NULL;
    int count = 0;
    double most = 1, advances[10];

    for (size_t i = 0; i < map->grid->value_count; i++)
        most = MAX(map->grid->values[i], most);

    double size = fmin(fmin(cell.height * (cell.height < 20 ? 0.78 : 0.56), 24),
                       1.35 * cell.width / (floor(log10(most)) + 1));

    if (size < 5.4 || cairo_scaled_font_text_to_glyphs(font, 0, 0, "0123456789", 10, &digits, &count, NULL,
                                                       NULL, NULL) != CAIRO_STATUS_SUCCESS)
        return;
    cairo_set_scaled_font(cairo, font);
    cairo_set_font_size(cairo, size);
    for (int digit = 0; digit < 10; digit++) {
        cairo_text_extents_t extents;

        cairo_glyph_extents(cairo, &digits[digit], 1, &extents);
        advances[digit] = extents.x_advance;
    }
    for (size_t i = 0; i < map->grid->value_count; i++) {
        double width = 0;

        if (state_of(map->grid, i) != state)
            continue;
        cell = cell_map_rect(map, i);
        for (uint64_t rest = (uint64_t)map->grid->values[i]; rest > 0 || width == 0; rest /= 10)
            width += advances[rest % 10];
        for (uint64_t rest = (uint64_t)map->grid->values[i], first = 1; rest > 0 || first;
             rest /= 10, first = 0) {
            cell.x -= advances[rest % 10];
            g_array_append_vals(glyphs,
                                &(cairo_glyph_t){digits[rest % 10].index, cell.x + (cell.width + width) / 2,
                                                 cell.y + cell.height / 2 + 0.35 * size},
                                1);
        }
    }
    cairo_show_glyphs(cairo, (cairo_glyph_t *)(void *)glyphs->data, (int)glyphs->len);
    cairo_glyph_free(digits);
}

static void draw_cells(struct painter *painter, const struct cell_map *map)
{
    const struct theme *theme = painter->theme;
    const struct colour fills[] = {theme->empty, theme->inks[ROLE_SET], theme->inks[ROLE_WRONG]};
    bool is_large = cell_map_rect(map, 0).height >= 16 && map->grid->value_count <= 600;

    for (int state = 0; state < 3; state++) {
        paint_with(painter, fills[state], 1);
        for (size_t i = 0; i < map->grid->value_count; i++) {
            struct rect cell = cell_map_rect(map, i);

            if (state_of(map->grid, i) == state && is_large)
                paint_rounded(painter, inset(cell), cell.height / 6, fills[state], 1);
            else if (state_of(map->grid, i) == state)
                trace_snapped(painter->cairo, cell, fmin(cell.width, cell.height) / 12);
        }
        cairo_fill(painter->cairo);
        paint_with(painter, state == 0 ? theme->inks[ROLE_QUIET] : theme->card, state == 0 ? 0.75 : 1);
        if (map->grid->style == GRID_DIGITS || map->grid->is_structure)
            draw_digits(painter, map, state);
    }
}

static void draw_shades(struct painter *painter, const struct cell_map *map, struct axis scale)
{
    cairo_t *cairo = painter->cairo;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)map->columns, (int)map->rows);
    uint32_t *pixels = (uint32_t *)(void *)cairo_image_surface_get_data(image);

    for (size_t dot = 0; pixels != NULL && dot < map->columns * map->rows; dot++) {
        struct colour shade = heat_colour(painter->theme, scale, dot_value(map->grid, map->merged, dot));

        pixels[dot] = (uint32_t)(shade.red * 255) << 16 | (uint32_t)(shade.green * 255) << 8 |
                      (uint32_t)(shade.blue * 255);
    }
    cairo_surface_mark_dirty(image);
    cairo_save(cairo);
    trace_snapped(cairo, map->area, 0);
    cairo_translate(cairo, map->area.x, map->area.y);
    cairo_scale(cairo, map->area.width / (double)map->columns, map->area.height / (double)map->rows);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_fill(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(image);
}

static void draw_matrix(struct painter *painter, const struct cell_map *map, struct axis scale)
{
    const struct grid *grid = map->grid;
    struct rect cell = cell_map_rect(map, 0);
    bool has_figures = cell.height >= 16 && cell.width >= 44;

    for (size_t i = 0; i < grid->value_count && has_figures; i++)
        has_figures = label_width(painter, FACE_SMALL, grid_figure(grid, i).text) + 6 <= cell.width;
    for (size_t i = 0; i < grid->value_count; i++) {
        struct colour shade = heat_colour(painter->theme, scale, grid->values[i]);
        bool is_bright = 0.3 * shade.red + 0.6 * shade.green + 0.1 * shade.blue > 0.5;

        paint_with(painter, shade, 1);
        trace_snapped(painter->cairo, cell_map_rect(map, i), fmin(cell.width, cell.height) >= 9 ? 0.7 : 0);
        cairo_fill(painter->cairo);
        paint_with(painter, theme_of(is_bright)->inks[ROLE_STRONG], 1);
        if (has_figures)
            paint_label(painter, FACE_SMALL, cell_map_rect(map, i), 0.5, grid_figure(grid, i).text);
    }
}

static void draw_marks(struct painter *painter, const struct cell_map *map)
{
    const struct grid *grid = map->grid;

    for (guint i = 0; i < grid->marks->len; i++) {
        const struct mark *mark = &g_array_index(grid->marks, struct mark, i);
        struct rect cell = cell_map_rect(map, (mark->cell - grid->first) / grid->per_value / map->merged);
        double arrival = grid->is_structure ? arrow_progress(painter, mark->cell) : 1;

        if (grid->style == GRID_HEAT) {
            paint_outline(painter, cell, 2, painter->theme->inks[mark->role], 1);
            paint_outline(painter, (struct rect){cell.x + 1, cell.y + 1, cell.width - 2, cell.height - 2}, 2,
                          painter->theme->inks[mark->role], 1);
        } else if (arrival < 1 && mark->label[0] == '+') { /* still clear, until its probe lands */
            paint_rounded(painter, inset(cell), cell.height / 6, painter->theme->empty, 1);
        } else if (arrival == 1) {
            bool is_tiny = fmin(cell.width, cell.height) < 12;
            double wider = is_tiny ? fmax(LEAST_MARK - cell.width, 0) : 0,
                   taller = is_tiny ? fmax(LEAST_MARK - cell.height, 0) : 0;

            paint_mark(painter,
                       inset((struct rect){cell.x - wider / 2, cell.y - taller / 2, cell.width + wider,
                                           cell.height + taller}),
                       mark->role, mark->label);
        }
    }
}

static struct cell_map fit_matrix(const struct grid *grid, struct rect room)
{
    struct cell_map map = {grid, room, grid->columns, grid_rows(grid, grid->columns), 1};

    map.area.height = fmin(room.height, 90.0 * (double)map.rows);
    map.area.y += (room.height - map.area.height) / 2;
    return map;
}

static void draw(struct painter *painter, const void *body, struct rect rect)
{
    const struct grid *grid = body;
    struct cell_map map = fit_cells(grid, room_within(painter, grid, rect, NULL, NULL),
                                    grid->is_strip ? STRIP_CELL : LARGEST_CELL, 1.8);
    bool is_map = grid->columns == 0 &&
                  (grid->per_value > 1 ||
                   fmin(cell_map_rect(&map, 0).width, cell_map_rect(&map, 0).height) < LEAST_CELL),
         has_shades = is_map || grid->style == GRID_HEAT;
    struct axis scale = is_map       ? (struct axis){.type = grid->heat_type, .high = 1e-7}
                        : has_shades ? heat_scale(grid)
                                     : (struct axis){0};
    g_autofree char *caption =
        is_map ? g_strdup_printf("1 dot = %s", COUNTED(4 * grid->per_value, grid->noun)) : g_strdup(grid->noun);

    if (has_shades)
        map = (is_map ? fit_dots : fit_matrix)(grid, room_within(painter, grid, rect, &scale, caption));
    if (map.area.width < 4 || map.area.height < 4)
        return;
    if (is_map) {
        scale = density_scale(grid, map.merged);
        g_free(caption);
        caption = g_strdup_printf("1 dot = %s", COUNTED(map.merged * grid->per_value, grid->noun));
        draw_shades(painter, &map, scale);
    } else if (has_shades) {
        draw_matrix(painter, &map, scale);
    } else {
        draw_cells(painter, &map);
    }
    draw_row_labels(painter, &map);
    if (!is_map && !grid->is_strip)
        draw_column_labels(painter, &map);
    draw_marks(painter, &map);

    const struct axis *shades = has_shades ? &scale : NULL;

    rect.y += rect.height - paint_grid_legend(painter, grid, shades, caption, rect, true);
    paint_grid_legend(painter, grid, shades, caption, rect, false);
    if (grid->is_structure && painter->structure->grid == NULL)
        *painter->structure = map;
}

static struct need measure_width(struct painter *painter, const void *body)
{
    const struct grid *grid = body;
    int labels = (int)labels_width(painter, grid), columns = grid->columns != 0 ? (int)grid->columns : 24;

    return (struct need){labels + CLAMP(columns * 11, 200, 360), labels + CLAMP(columns * 24, 360, 700), true};
}

static struct need measure_height(struct painter *painter, const void *body, int width)
{
    enum { TALLEST = 400 };
    const struct grid *grid = body;
    struct rect room = room_within(painter, grid, (struct rect){0, 0, width, TALLEST},
                                   grid->style == GRID_HEAT ? &(struct axis){0} : NULL, grid->noun);
    struct cell_map map = fit_cells(grid, room, grid->is_strip ? STRIP_CELL : USUAL_CELL, 1);
    int around = (int)ceil(TALLEST - room.height), cells = (int)ceil(map.area.height);

    if (grid->is_strip)
        return grid->value_count <= 512 ? (struct need){MIN(cells, 40), MIN(cells, 70), false}
                                        : (struct need){60, 80, false};
    if (grid->style == GRID_HEAT)
        return (struct need){around + MIN((int)map.rows * 14, 110), around + MIN((int)map.rows * 26, TALLEST),
                             true};
    if (grid->columns != 0)
        return (struct need){around + MIN(cells, (int)map.rows * 15), around + cells, true};
    return (struct need){around + MIN(cells, 90), around + (grid->value_count > 1024 ? 2 * TALLEST : cells),
                         true};
}

const struct artist GRID_ARTIST = {measure_width, measure_height, draw};
