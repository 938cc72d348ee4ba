/* The notes for a file that may not have been read as its owner meant. */
#include "app/input/columns.h"

#include "app/language/blanks.h"

/* The head may end within a record, so its names are picked out and not parsed. */
static void offer_members(const char *name, const char *head, struct report *report)
{
    g_autoptr(GRegex) member = g_regex_new("[{,]\\s*\"([^\"\\\\]{1,40})\"\\s*:", 0, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(member, head, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *each = g_match_info_fetch(match, 1);

        if (!g_ptr_array_find_with_equal_func(names, each, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&each));
    }
    if (names->len > 0)
        report_omission(report,
                        _("%s looks like JSON, but was read as plain lines. To take one field, add "
                          "field=NAME%s. It has: %s."),
                        SHOW_TEXT(name), format_of_name(name) == RECORDS_JSON ? "" : " format=json",
                        list_fields(names).text);
}

/* The start of the file as valid text. The caller frees it. */
static char *head_of(const struct reader *reader)
{
    struct key bytes = skip_byte_order_mark(reader_head(reader));

    return g_strstrip(g_utf8_make_valid(bytes.bytes, (gssize)bytes.length));
}

void records_offer(const struct reader *reader, struct report *report)
{
    const char *name = reader_name(reader);
    enum record_format format = format_of_name(name);
    g_autofree char *head = head_of(reader);
    struct key row = {head, strcspn(head, "\r\n")};
    enum row_state state = ROW_ENDED;

    if (format == RECORDS_JSON || g_str_has_prefix(head, "{\"")) {
        offer_members(name, head, report);
    } else if (format != RECORDS_WORDS || strstr(name, ".log") != NULL) {
        g_autoptr(GPtrArray) cells =
            cut_row(row, format == RECORDS_WORDS ? AT_SPACES : likeliest_delimiter(row), &state);

        if (cells->len > 1 || (cells->len == 1 && head[0] == '"'))
            (format != RECORDS_WORDS ? report_omission : report_note)(
                report,
                _("%s was read whole, though it seems to have fields. To take one, add field= with its "
                  "name or number. Its first row has: %s."),
                SHOW_TEXT(name), list_fields(cells).text);
    }
}

static void offer_format(const struct reader *reader, struct report *report)
{
    g_autofree char *head = head_of(reader);
    struct key row = {head, strcspn(head, "\r\n")};
    enum row_state state = ROW_ENDED;
    g_autoptr(GPtrArray) words = cut_row(row, AT_SPACES, &state),
                         cells = cut_row(row, likeliest_delimiter(row), &state);

    if (cells->len > words->len)
        report_omission(report, _("%s was cut at spaces, but looks like %s. If it is, add format=%s."),
                        SHOW_TEXT(reader_name(reader)), head[0] == '{' ? "JSON" : "CSV",
                        head[0] == '{' ? "json" : "csv");
}

void records_note(const struct records *records, struct report *report)
{
    const char *name = reader_name(records->reader);

    if (records->title_rows > 0)
        report_omission(
            report, _("Line %s of %s was taken as the header. Skipped %s above it as a title, from \"%s\"."),
            SHOW_INDEX(records->header_line), SHOW_TEXT(name),
            COUNTED(records->title_rows, "%s row", "%s rows"), records->first_title.text);
    if (records->columns != NULL && records->columns->cutter.delimiter == AT_SPACES)
        offer_format(records->reader, report);
}
