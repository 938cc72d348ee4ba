/* The records of a table: CSV, TSV, or words between spaces. */
#include "app/input/columns.h"

static void take_cell(void *context, struct key cell)
{
    struct records *records = context;
    struct columns *columns = records->columns;

    if (columns->seen == columns->value)
        g_string_append_len(records->value, cell.bytes, (gssize)cell.length);
    if (columns->seen == columns->id)
        g_string_append_len(records->id, cell.bytes, (gssize)cell.length);
    columns->seen++;
    columns->filled = cell.length > 0 ? columns->seen : columns->filled;
}

/* Reads lines until the row ends. */
static enum read_result cut_next_row(struct records *records, struct error *error)
{
    struct columns *columns = records->columns;
    g_autoptr(GString) first = g_steal_pointer(&columns->first_row);
    enum row_state state = first != NULL ? cutter_feed(&columns->cutter, key_of(first->str)) : ROW_OPEN;
    struct key line;

    if (first == NULL)
        records->line = reader_line_number(records->reader) + 1;
    for (size_t length = 0; state == ROW_OPEN; length += line.length + 1) {
        enum read_result result = records_next_line(records, &line, error);

        if (result == READ_FAILED || (result == READ_END && columns->cutter.state == ROW_ENDED))
            return result;
        if (result == READ_END) {
            error_set(error, NOWHERE, ERROR_FORMAT,
                      _("a quotation mark in this record is never closed.\nClose it, or check whether the file "
                        "was cut off. If it quotes nothing, add quotes=no."));
            return READ_FAILED;
        }
        if (length + line.length > records->limit.bytes) {
            fail_as_too_long(records, error);
            return READ_FAILED;
        }
        state = cutter_feed(&columns->cutter, line);
    }
    if (state == ROW_ENDED)
        return READ_OK;
    error_set(error, NOWHERE, ERROR_FORMAT,
              _("a quotation mark in this record is out of place.\nQuote the whole field, and write each \" "
                "within it twice. If the file quotes nothing, add quotes=no."));
    return READ_FAILED;
}

static bool check_width(const struct records *records, struct error *error)
{
    const struct field_choice *selection = &records->reading.selection;
    const struct columns *columns = records->columns;

    if (columns->seen <= columns->value || (columns->id != NO_COLUMN && columns->seen <= columns->id))
        return FAIL(
            error, NOWHERE, ERROR_MISSING,
            _("this record has only %s, so field %s is missing.\nMend the line, or check field= and format=."),
            COUNTED(columns->seen, "%s field", "%s fields"),
            SHOW_TEXT(columns->seen <= columns->value ? selection->field : selection->id));
    if (columns->width > 0 && columns->filled > columns->width && columns->cutter.delimiter != AT_SPACES)
        return FAIL(error, NOWHERE, ERROR_FORMAT,
                    _("this record has %s, and the header has %s.\nPut quotation marks around a field that "
                      "holds the separator."),
                    COUNTED(columns->filled, "%s field", "%s fields"), SHOW_COUNT(columns->width));
    return true;
}

enum read_result next_row(struct records *records, struct error *error)
{
    enum read_result result = READ_OK;

    if (records->columns == NULL) {
        result = columns_find(records, error);
        if (result != READ_OK)
            return result;
        records->columns->cutter.take = take_cell;
        records->columns->cutter.context = records;
        cutter_start(&records->columns->cutter, records->is_raw);
    }
    records->columns->seen = records->columns->filled = 0;
    result = cut_next_row(records, error);
    if (result != READ_OK || records->columns->filled == 0)
        return result;
    records->count++;
    return check_width(records, error) ? READ_OK : READ_FAILED;
}
