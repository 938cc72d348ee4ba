#include "app/input/cells.h"

#include "app/language/blanks.h"

enum { GROWTH_BYTES = 1 << 16, NEVER_IN_TEXT = 0xff };

static void pass_cell(void *bytes, size_t length, void *context)
{
    struct cutter *cutter = context;

    cutter->take(cutter->context, (struct key){bytes, length});
}

static void end_row(G_GNUC_UNUSED int last, void *cutter)
{
    ((struct cutter *)cutter)->state = ROW_ENDED;
}

static int is_never_space(G_GNUC_UNUSED unsigned char byte)
{
    return 0;
}

void cutter_start(struct cutter *cutter, bool keeps_spaces)
{
    csv_init(&cutter->parser, 0);
    csv_set_delim(&cutter->parser, (unsigned char)cutter->delimiter);
    csv_set_blk_size(&cutter->parser, GROWTH_BYTES);
    if (cutter->has_no_quoting)
        csv_set_quote(&cutter->parser, NEVER_IN_TEXT);
    if (keeps_spaces)
        csv_set_space_func(&cutter->parser, is_never_space);
    cutter->state = ROW_ENDED;
}

void cutter_destroy(struct cutter *cutter)
{
    csv_free(&cutter->parser);
}

static bool is_at_space(const char *at)
{
    return (signed char)*at <= ' ' && is_space(at);
}

static void cut_words(struct cutter *cutter, struct key line)
{
    for (const char *at = line.bytes, *end = at + line.length; at < end;) {
        const char *start = at;

        while (at < end && !is_at_space(at))
            at = g_utf8_next_char(at);
        if (at > start)
            cutter->take(cutter->context, (struct key){start, (size_t)(at - start)});
        else
            at = g_utf8_next_char(at);
    }
}

static bool has_quoted_cell(struct key line, char delimiter)
{
    const char *end = line.bytes + line.length;

    for (const char *at = line.bytes; (at = memchr(at, '"', (size_t)(end - at))) != NULL; at++) {
        const char *start = at;

        while (start > line.bytes && start[-1] == ' ')
            start--;
        if (start == line.bytes || start[-1] == delimiter)
            return true;
    }
    return false;
}

/* In a row that quotes no cell, a quotation mark is plain text, as in 5" disk. */
enum row_state cutter_feed(struct cutter *cutter, struct key line)
{
    struct csv_parser *parser = &cutter->parser;

    if (cutter->delimiter == AT_SPACES) {
        cut_words(cutter, line);
        return ROW_ENDED;
    }
    if (cutter->state == ROW_ENDED)
        csv_set_opts(parser, CSV_REPALL_NL | (has_quoted_cell(line, cutter->delimiter) ? CSV_STRICT : 0));
    cutter->state = ROW_OPEN;
    if (csv_parse(parser, line.bytes, line.length, pass_cell, end_row, cutter) < line.length ||
        csv_parse(parser, "\n", 1, pass_cell, end_row, cutter) < 1)
        cutter->state = ROW_INVALID;
    return cutter->state;
}

static void collect(void *cells, struct key cell)
{
    cell = trim(cell);
    g_ptr_array_add(cells, cell.length > 0 ? g_strndup(cell.bytes, cell.length) : g_strdup(""));
}

GPtrArray *cut_row(struct key row, char delimiter, enum row_state *state)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    struct cutter cutter = {.delimiter = delimiter, .take = collect, .context = cells};

    cutter_start(&cutter, false);
    *state = cutter_feed(&cutter, row);
    cutter_destroy(&cutter);
    return cells;
}
