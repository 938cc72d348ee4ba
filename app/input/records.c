#include "app/input/reading.h"
#include "app/input/records_private.h"

#include "app/input/columns.h"
#include "app/language/blanks.h"

struct records *records_open(const struct input *input, const struct reading *reading, struct line_limit limit,
                             struct task *task, struct error *error)
{
    g_autoptr(Records) records = g_new(struct records, 1);

    *records = (struct records){.reading = *reading,
                                .limit = limit,
                                .is_raw = reading->raw,
                                .value = g_string_new(NULL),
                                .id = g_string_new(NULL),
                                .bytes = g_string_new(NULL),
                                .gap = g_string_new(NULL)};
    records->reading.raw = false;
    records->reader = reader_open(input, &records->reading, limit, task, error);
    return records->reader != NULL ? g_steal_pointer(&records) : NULL;
}

void records_close(struct records *records)
{
    reader_close(records->reader);
    g_clear_pointer(&records->columns, columns_free);
    g_string_free(records->value, TRUE);
    g_string_free(records->id, TRUE);
    g_string_free(records->bytes, TRUE);
    g_string_free(records->gap, TRUE);
    g_free(records);
}

void records_keep_bytes(struct records *records)
{
    records->keeps_bytes = true;
    reader_keep_line_ends(records->reader);
}

struct reader *records_reader(const struct records *records)
{
    return records->reader;
}

enum read_result records_next_line(struct records *records, struct key *line, struct error *error)
{
    enum read_result result = reader_next(records->reader, line, error);

    if (result == READ_OK && records->keeps_bytes) {
        struct key whole = reader_whole_line(records->reader);

        g_string_append_len(records->bytes, whole.bytes, (gssize)whole.length);
    }
    return result;
}

bool fail_as_too_long(const struct records *records, struct error *error)
{
    return FAIL(error, NOWHERE, ERROR_LIMIT,
                _("this record is over %s long.\nCheck for a quotation mark that is never closed."),
                SHOW_BYTES(records->limit.bytes));
}

static struct key text_of(const GString *string)
{
    return (struct key){string->str, string->len};
}

static void empty(GString *string)
{
    string->str[string->len = 0] = '\0';
}

enum read_result records_next(struct records *records, struct file_record *record, struct error *error)
{
    const struct field_choice *selection = &records->reading.selection;
    enum read_result result = READ_OK;
    struct key value = {0};

    empty(records->value);
    empty(records->id);
    empty(records->bytes);
    empty(records->gap);
    if (selection->field == NULL) {
        result = records_next_line(records, &value, error);
        records->line = records->count = reader_line_number(records->reader);
    } else {
        result = (selection->format == RECORDS_JSON ? next_json : next_row)(records, error);
        value = text_of(records->value);
    }
    if (result == READ_FAILED && error->file == NULL && error->code != ERROR_INTERRUPTED)
        error_in_file(error, reader_name(records->reader), records->line);
    *record = (struct file_record){records->is_raw || result != READ_OK ? value : trim(value),
                                   selection->id != NULL ? trim(text_of(records->id)) : (struct key){0},
                                   records->line,
                                   records->count,
                                   text_of(records->bytes),
                                   text_of(records->gap)};
    return result;
}

bool records_may_have_decimal_commas(const struct records *records)
{
    return records->columns == NULL || records->columns->cutter.delimiter != ',';
}

enum record_format format_of_name(const char *name)
{
    static const struct {
        const char *ending;
        enum record_format format;
    } ENDINGS[] = {{".csv", RECORDS_CSV},
                   {".tsv", RECORDS_TSV},
                   {".json", RECORDS_JSON},
                   {".jsonl", RECORDS_JSON},
                   {".ndjson", RECORDS_JSON}};
    g_autofree char *plain = g_ascii_strdown(name, -1);

    if (g_str_has_suffix(plain, ".gz"))
        *strrchr(plain, '.') = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++)
        if (g_str_has_suffix(plain, ENDINGS[i].ending))
            return ENDINGS[i].format;
    return RECORDS_WORDS;
}

size_t field_number(const char *field)
{
    guint64 number = 0;

    return g_ascii_string_to_unsigned(field, 10, 1, INT_MAX, &number, NULL) ? (size_t)number : 0;
}

bool field_is_name(const char *field)
{
    return field != NULL && field_number(field) == 0;
}

struct shown list_fields(const GPtrArray *names)
{
    enum { MOST_LISTED = 8, LONGEST_NAME = 16, LONGEST_LIST = 90 };
    g_autoptr(GString) list = g_string_new(NULL);
    guint listed = 0;

    for (; listed < MIN(names->len, MOST_LISTED) && list->len < LONGEST_LIST; listed++) {
        const char *name = names->pdata[listed];
        bool is_long = g_utf8_strlen(name, -1) > LONGEST_NAME;
        g_autofree char *start = is_long ? g_utf8_substring(name, 0, LONGEST_NAME) : g_strdup(name);

        g_string_append_printf(list, "%s%s%s", listed > 0 ? ", " : "", SHOW_TEXT(start), is_long ? "..." : "");
    }
    return shown_format("%s%s", list->str, listed < names->len ? ", ..." : "");
}
