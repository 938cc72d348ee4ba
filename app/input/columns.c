#include "app/input/columns.h"

#include "app/input/reading.h"
#include "app/language/blanks.h"

enum { MOST_TITLE_LINES = 1000, SAMPLE_BYTES = 1 << 14, LINES_AHEAD = 10 };

static const char DELIMITERS[] = ",;\t";

/* The first rows, as they are tried. */
struct hunt {
    struct records *records;
    char delimiters[sizeof DELIMITERS]; /* those that the file may have */
    GString *row;
    GPtrArray *widest; /* the cells of the widest row so far, for an error */
};

void columns_free(struct columns *columns)
{
    cutter_destroy(&columns->cutter);
    if (columns->first_row != NULL)
        g_string_free(columns->first_row, TRUE);
    g_free(columns);
}

static size_t count_cells(struct key row, char delimiter, enum row_state wanted)
{
    enum row_state state = ROW_ENDED;
    g_autoptr(GPtrArray) cells = cut_row(row, delimiter, &state);

    return state == wanted ? cells->len + (size_t)(state == ROW_OPEN) : 0;
}

char likeliest_delimiter(struct key row)
{
    char best = DELIMITERS[0];

    for (const char *each = DELIMITERS + 1; *each != '\0'; each++)
        if (count_cells(row, *each, ROW_ENDED) > count_cells(row, best, ROW_ENDED))
            best = *each;
    return best;
}

static struct key row_of(const struct hunt *hunt)
{
    return (struct key){hunt->row->str, hunt->row->len};
}

/* Reads the next row that has anything in it, with all of its lines. */
static enum read_result read_row(struct hunt *hunt, struct error *error)
{
    struct records *records = hunt->records;
    bool is_open = false;
    struct key line;

    do {
        if (!is_open) {
            g_string_append(records->gap, records->bytes->str);
            g_string_truncate(records->bytes, 0);
            g_string_truncate(hunt->row, 0);
            records->line = reader_line_number(records->reader) + 1;
        }

        enum read_result result = records_next_line(records, &line, error);

        if (result != READ_OK)
            return result == READ_END && is_open ? READ_OK : result;
        g_string_append_len(g_string_append(hunt->row, is_open ? "\n" : ""), line.bytes, (gssize)line.length);
        is_open = false;
        for (const char *each = hunt->delimiters; *each != '\0'; each++)
            is_open |=
                !records->reading.selection.has_no_quoting && count_cells(row_of(hunt), *each, ROW_OPEN) > 0;
        if (hunt->row->len > records->limit.bytes ||
            (is_open && reader_line_number(records->reader) > records->line + MOST_TITLE_LINES)) {
            error_set(error, NOWHERE, ERROR_LIMIT,
                      _("this first row does not end.\nCheck for a quotation mark that is never closed."));
            return READ_FAILED;
        }
    } while (is_open || hunt->row->str[strspn(hunt->row->str, " ,;\t\"")] == '\0');
    return READ_OK;
}

/* Returns how many cells have this name. Those in the very same letter case hide the others. */
static size_t find_name(const GPtrArray *cells, const char *name, size_t *column)
{
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    size_t count = 0;

    for (int is_exact = 1; is_exact >= 0 && count == 0; is_exact--) {
        for (guint i = 0; i < cells->len; i++) {
            g_autofree char *folded = g_utf8_casefold(cells->pdata[i], -1);

            if (is_exact ? g_str_equal(cells->pdata[i], name) : g_str_equal(folded, wanted)) {
                *column = i;
                count++;
            }
        }
    }
    return count;
}

static bool fail_to_find(const char *name, const GPtrArray *cells, struct error *error)
{
    return FAIL(error, NOWHERE, ERROR_MISSING,
                _("no header has the field \"%s\".\nThe fields here are: %s. Name one, or give its number, as "
                  "in field=1. If the file's name does not tell its format, add format=csv or format=json."),
                SHOW_TEXT(name), list_fields(cells).text);
}

/* `header` is NULL if there is none. A heading such as 2026 is a name before it is a number. */
static bool find_column(const GPtrArray *header, const char *field, size_t *column, struct error *error)
{
    size_t count = field != NULL && header != NULL ? find_name(header, field, column) : 0;

    if (count > 1)
        return FAIL(
            error, NOWHERE, ERROR_AMBIGUOUS,
            _("the header has \"%s\" more than once.\nGive the column's number instead, and header=yes."),
            SHOW_TEXT(field));
    if (count == 0)
        *column = field != NULL && field_number(field) > 0 ? field_number(field) - 1 : NO_COLUMN;
    return field == NULL || *column != NO_COLUMN || header == NULL || fail_to_find(field, header, error);
}

/* Returns the delimiter with which this row holds the name, or 0. */
static char delimiter_for_name(struct hunt *hunt, const char *name)
{
    size_t column = 0, most = 0;
    char best = 0;

    for (const char *each = hunt->delimiters; *each != '\0'; each++) {
        enum row_state state = ROW_ENDED;
        g_autoptr(GPtrArray) cells = cut_row(row_of(hunt), *each, &state);

        if (state == ROW_ENDED && find_name(cells, name, &column) > 0 && cells->len > most) {
            best = *each;
            most = cells->len;
        }
        if (hunt->widest == NULL || (*each != AT_SPACES && cells->len > hunt->widest->len)) {
            g_clear_pointer(&hunt->widest, g_ptr_array_unref);
            hunt->widest = g_steal_pointer(&cells);
        }
    }
    return most == 1 && best != AT_SPACES ? AT_NOTHING : best;
}

/* Whether the rows below have as many cells as the first. */
static bool is_regular(struct key sample, char delimiter, size_t width)
{
    g_autofree char *text = g_utf8_make_valid(sample.bytes, (gssize)MIN(sample.length, SAMPLE_BYTES));
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);

    for (char **line = lines; line[0] != NULL && (line[1] != NULL || sample.length < SAMPLE_BYTES); line++) {
        size_t count = count_cells(key_of(*line), delimiter, ROW_ENDED);

        if (count_cells(key_of(*line), delimiter, ROW_OPEN) > 0)
            break;
        if (**line != '\0' && count != width)
            return false;
    }
    return true;
}

/* With no name to go by, the delimiter is the one that cuts the first row; of several, the one that cuts the
 * next rows alike. */
static bool choose_delimiter(struct hunt *hunt, char *delimiter, struct error *error)
{
    size_t cutting = 0, regular = 0;

    *delimiter = hunt->delimiters[0];
    if (!reader_fill(hunt->records->reader, SAMPLE_BYTES, error))
        return false;
    for (const char *each = hunt->delimiters; *each != '\0'; each++) {
        size_t width = count_cells(row_of(hunt), *each, ROW_ENDED);
        bool fits = width > 1 && is_regular(reader_peek(hunt->records->reader), *each, width);

        if (fits || (width > 1 && regular == 0))
            *delimiter = *each;
        cutting += width > 1;
        regular += fits;
    }
    if (cutting <= 1 || regular == 1)
        return true;
    return FAIL(error, NOWHERE, ERROR_AMBIGUOUS,
                _("more than one of comma, semicolon and tab could separate these columns.\nAdd sep=comma, "
                  "sep=semicolon or sep=tab."));
}

/* The most cells that this row fills. With a name, a way of cutting it counts only if that gives the name. */
static size_t count_filled(const struct hunt *hunt, struct key row, const char *name)
{
    size_t most = 0, column = 0;

    for (const char *each = hunt->delimiters; *each != '\0'; each++) {
        enum row_state state = ROW_ENDED;
        g_autoptr(GPtrArray) cells = cut_row(row, *each, &state);
        size_t filled = 0;

        for (guint i = 0; i < cells->len; i++)
            filled += *(const char *)cells->pdata[i] != '\0';
        if (state == ROW_ENDED && (name == NULL || find_name(cells, name, &column) > 0))
            most = MAX(most, filled);
    }
    return most;
}

/* A row of one cell is a title, even if it is the field's name, when a fuller header comes soon after it. */
static bool is_title(const struct hunt *hunt, const char *name)
{
    struct key sample = reader_peek(hunt->records->reader);
    g_autofree char *text = g_utf8_make_valid(sample.bytes, (gssize)MIN(sample.length, SAMPLE_BYTES));
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);

    if (count_filled(hunt, row_of(hunt), NULL) > 1)
        return false;
    for (size_t i = 0; i < LINES_AHEAD && lines[i] != NULL; i++)
        if (count_filled(hunt, key_of(lines[i]), name) > 1)
            return true;
    return false;
}

/* `name` is NULL if the fields are given by number. */
static enum read_result find_header(struct hunt *hunt, const char *name, char *delimiter, struct error *error)
{
    enum read_result result = READ_OK;
    uint64_t first_line = 0;

    while (reader_line_number(hunt->records->reader) < MOST_TITLE_LINES &&
           (result = read_row(hunt, error)) == READ_OK) {
        first_line = first_line > 0 ? first_line : hunt->records->line;
        hunt->records->header_line = hunt->records->line;
        if (!reader_fill(hunt->records->reader, SAMPLE_BYTES, error))
            return READ_FAILED;
        if ((name == NULL || (*delimiter = delimiter_for_name(hunt, name)) != 0) && !is_title(hunt, name))
            return READ_OK;
        if (hunt->records->title_rows++ == 0)
            hunt->records->first_title = value_show(value_key(row_of(hunt)));
    }
    if (result == READ_FAILED || hunt->widest == NULL)
        return result;
    hunt->records->line = first_line;
    fail_to_find(name, hunt->widest, error);
    return READ_FAILED;
}

static bool settle(struct hunt *hunt, char delimiter, struct error *error)
{
    struct records *records = hunt->records;
    const struct field_choice *selection = &records->reading.selection;
    enum row_state state = ROW_ENDED;
    g_autoptr(GPtrArray) header = selection->has_header ? cut_row(row_of(hunt), delimiter, &state) : NULL;
    struct columns columns = {{.delimiter = delimiter, .has_no_quoting = selection->has_no_quoting},
                              .width = header != NULL ? header->len : 0};

    if (!find_column(header, selection->field, &columns.value, error) ||
        !find_column(header, selection->id, &columns.id, error))
        return false;
    if (header != NULL) {
        g_string_append(records->gap, records->bytes->str);
        g_string_truncate(records->bytes, 0);
    } else {
        columns.first_row = g_string_new(hunt->row->str);
    }
    records->columns = g_memdup2(&columns, sizeof columns);
    return true;
}

enum read_result columns_find(struct records *records, struct error *error)
{
    const struct field_choice *selection = &records->reading.selection;
    const char *name = field_is_name(selection->field) ? selection->field : selection->id;
    bool is_named = field_is_name(name);
    g_autoptr(GString) row = g_string_new(NULL);
    struct hunt hunt = {records, {selection->delimiter}, row};
    char delimiter = 0;

    if (selection->delimiter == 0 && selection->format == RECORDS_WORDS)
        hunt.delimiters[0] = AT_SPACES;
    else if (selection->delimiter == 0)
        g_strlcpy(hunt.delimiters, selection->format == RECORDS_TSV && !is_named ? "\t" : DELIMITERS,
                  sizeof hunt.delimiters);

    enum read_result result = selection->has_header
                                  ? find_header(&hunt, is_named ? name : NULL, &delimiter, error)
                                  : read_row(&hunt, error);

    g_clear_pointer(&hunt.widest, g_ptr_array_unref);
    if (result != READ_OK)
        return result;
    return (is_named || choose_delimiter(&hunt, &delimiter, error)) && settle(&hunt, delimiter, error)
               ? READ_OK
               : READ_FAILED;
}
