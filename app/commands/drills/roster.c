#include "app/commands/drills/roster.h"

#include "app/input/reading.h"
#include "app/input/records.h"
#include "app/language/blanks.h"

enum { LONGEST_ROW = 1 << 16, LONGEST_NAME = 200, MOST_STUDENTS = 100000 };

char *student_identity(const char *name)
{
    g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strstrip(plain), 0, 0);

    return g_strjoinv(" ", words);
}

const struct student *roster_find(const GArray *roster, const char *name)
{
    g_autofree char *identity = student_identity(name);

    for (guint i = 0; i < roster->len; i++)
        if (g_str_equal(roster_at(roster, i)->identity, identity))
            return roster_at(roster, i);
    return NULL;
}

/* A tab may stand between the columns of a pasted table. */
static const char *as_one_line(struct report *owner, struct key text)
{
    struct key inner = trim(text);
    g_autofree char *line = g_utf8_make_valid(inner.length > 0 ? inner.bytes : "", (gssize)inner.length);

    for (char *at = line; *at != '\0'; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    return report_format(owner, "%s", line);
}

/* `lines` gives the line of each identity so far. */
static bool add_student(struct call *call, struct file_record record, GArray *roster, GHashTable *lines)
{
    struct report *owner = call->report;
    struct student student = {as_one_line(owner, record.value), as_one_line(owner, record.id)};

    if (student.id[0] != '\0')
        student.name = as_one_line(owner, key_of(report_format(owner, "%s %s", student.id, student.name)));
    if (student.name[strspn(student.name, ", ")] == '\0')
        return true;
    if (strlen(student.name) > LONGEST_NAME)
        return FAIL(call->error, NOWHERE, ERROR_LIMIT,
                    _("this is too long for a name.\nPut one student on each line, in up to %d bytes."),
                    LONGEST_NAME);
    if (roster->len == MOST_STUDENTS)
        return FAIL(call->error, NOWHERE, ERROR_LIMIT, _("a roster may have up to %s students.\nSplit it."),
                    SHOW_COUNT(MOST_STUDENTS));

    g_autofree char *identity = student_identity(student.name);

    if (g_hash_table_contains(lines, identity))
        return FAIL(
            call->error, NOWHERE, ERROR_CONFLICT,
            _("%s is on line %s too.\nIf they are two people, add a number to each name, or name the column "
              "of student numbers with id=."),
            SHOW_TEXT(student.name), SHOW_INDEX(*(uint64_t *)g_hash_table_lookup(lines, identity)));
    student.identity = report_format(owner, "%s", identity);
    g_hash_table_insert(lines, (void *)student.identity, g_memdup2(&record.line, sizeof record.line));
    g_array_append_val(roster, student);
    return true;
}

/* The first student may really be a row of headings. */
static void note_headings(struct call *call, const GArray *roster, guint rows_with_columns)
{
    const char *first = roster_at(roster, 0)->name;

    if (!params_has(call->params, "field") && rows_with_columns * 4 >= roster->len * 3)
        report_omission(
            call->report,
            _("The roster seems to be a table, but each whole line counts as a student, beginning with "
              "\"%s\". Name its columns, as in field=Name id=Number."),
            SHOW_TEXT(first));
    else if (g_regex_match_simple("(^|\\s)(names?|students?|(学生)?姓名|学生|名字)$", first, G_REGEX_CASELESS,
                                  0))
        report_omission(call->report,
                        _("\"%s\" counts as a student. If it is a heading, give that heading as field=."),
                        SHOW_TEXT(first));
}

static bool read_students(struct call *call, struct records *records, GArray *roster)
{
    g_autoptr(GHashTable) lines = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    enum read_result result = READ_OK;
    struct file_record record;
    guint rows_with_columns = 0;

    while ((result = records_next(records, &record, call->error)) == READ_OK) {
        guint before = roster->len;

        if (!add_student(call, record, roster, lines))
            return error_in_file(call->error, params_text(call->params, "roster"), record.line);
        if (roster->len > before && record.value.length > 0)
            rows_with_columns += memchr(record.value.bytes, ',', record.value.length) != NULL ||
                                 memchr(record.value.bytes, '\t', record.value.length) != NULL;
    }
    if (result != READ_END)
        return false;
    if (roster->len == 0)
        return FAIL(call->error, params_place(call->params, "roster"), ERROR_MISSING,
                    _("The roster has no names.\nPut one student on each line."));
    note_headings(call, roster, rows_with_columns);
    return true;
}

const GArray *roster_read(struct call *call)
{
    const char *path = params_text(call->params, "roster"), *field = params_text(call->params, "field"),
               *id = params_text(call->params, "id");
    struct reading reading = {(char *)params_text(call->params, "encoding")};
    GArray *roster = report_array(call->report, sizeof(struct student));

    if (id != NULL && field == NULL) {
        error_set(call->error, params_place(call->params, "id"), ERROR_CONFLICT,
                  _("id= needs field= too.\nName the roster's column of names with field=."));
        return NULL;
    }
    if (field != NULL && !field_check(field, id, params_place(call->params, "field"), call->error))
        return NULL;
    if (field != NULL) /* A name has spaces, so a table is never cut at those. */
        reading.selection =
            (struct field_choice){(char *)field, (char *)id,
                                  format_of_name(path) == RECORDS_WORDS ? RECORDS_TSV : format_of_name(path),
                                  field_is_name(field) || field_is_name(id)};

    struct input *input = input_open_once(path, call->task, call->error);
    struct records *records =
        input != NULL ? records_open(input, &reading,
                                     (struct line_limit){LONGEST_ROW, _("That is too much for a roster.")},
                                     call->task, call->error)
                      : NULL;
    bool ok = records != NULL && read_students(call, records, roster);

    g_clear_pointer(&records, records_close);
    g_clear_pointer(&input, input_free);
    return ok ? roster : NULL;
}
