#include "app/commands/drills/sheets.h"

#include "app/commands/drills/amounts.h"
#include "app/input/text_file.h"
#include "app/language/blanks.h"
#include "app/language/figures.h"
#include "views/cells/render.h"

enum { STRETCHING = 100000, LARGEST_ROSTER = 4 << 20, LONGEST_NAME = 200, PICTURE_WIDTH = 78 };

const struct param_spec SECRET_PARAMS[] = {
    {"secret", PARAM_TEXT, NULL, N_("a phrase that only you know; the same one makes and marks the sheets")},
    {"roster", PARAM_PATH, NULL, N_("a file with one student on each line")},
    {NULL},
};

static struct secret sign(const struct secret *key, const char *text)
{
    g_autoptr(GHmac) hmac = g_hmac_new(G_CHECKSUM_SHA256, key->bytes, sizeof key->bytes);
    struct secret result;

    g_hmac_update(hmac, (const guchar *)text, -1);
    g_hmac_get_digest(hmac, result.bytes, &(gsize){sizeof result.bytes});
    return result;
}

bool secret_read(struct call *call, struct secret *secret)
{
    const char *phrase = params_text(call->params, "secret");
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);

    if (phrase == NULL)
        return FAIL(call->error, call->verb_place, ERROR_MISSING,
                    _("The sheets need a secret.\nAdd secret=\"a phrase that only you know\"."));
    *secret = sign(&(struct secret){0}, phrase);
    for (int i = 0; i < STRETCHING; i++) {
        g_checksum_reset(sum);
        g_checksum_update(sum, secret->bytes, sizeof secret->bytes);
        g_checksum_get_digest(sum, secret->bytes, &(gsize){sizeof secret->bytes});
    }
    return true;
}

char *student_identity(const char *name)
{
    g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strstrip(plain), 0, 0);

    return g_strjoinv(" ", words);
}

static uint64_t number_for(struct sheet_place place, const struct drill *drill, const char *purpose)
{
    g_autofree char *student = student_identity(place.student);
    g_autofree char *text =
        g_strdup_printf("%s\n%u/%u\n%s\n%s", student, place.number, place.count, drill->name, purpose);
    struct secret digest = sign(place.secret, text);
    uint64_t number = 0;

    memcpy(&number, digest.bytes, sizeof number);
    return GUINT64_FROM_BE(number);
}

struct variant *sheet_pose(struct sheet_place place, const struct drill *drill, enum purpose purpose,
                           struct call *call)
{
    return variant_pose(drill, (struct random){number_for(place, drill, "numbers")}, purpose, call);
}

/* Only six digits count, because the last ones may differ between machines. */
static void append_drawn(GString *text, struct value value)
{
    for (size_t i = 0; value.type == VALUE_LIST && i < value.list.count; i++)
        append_drawn(text, value.list.items[i]);
    if (value.type != VALUE_LIST)
        g_string_append_printf(text, "%.6g ", figure_number(value));
}

struct shown sheet_code(struct sheet_place place, const struct drill *drill, const struct variant *variant)
{
    g_autoptr(GString) drawn = g_string_new("drawn ");

    for (guint i = 0; variant != NULL && i < variant->owner->fields->len; i++)
        append_drawn(drawn, g_array_index(variant->owner->fields, struct field, i).value);
    return shown_format("%08x%04x", (unsigned)(number_for(place, drill, "code") >> 32),
                        variant != NULL ? (unsigned)(number_for(place, drill, drawn->str) >> 48) : 0);
}

static bool add_student(struct call *call, const char *name, GPtrArray *names, GHashTable *identities)
{
    if (strlen(name) > LONGEST_NAME)
        return FAIL(call->error, NOWHERE, ERROR_LIMIT,
                    _("this is too long for a name.\nPut one student on each line, in up to %d bytes."),
                    LONGEST_NAME);
    if (!g_hash_table_add(identities, student_identity(name)))
        return FAIL(call->error, NOWHERE, ERROR_CONFLICT,
                    _("%s is on an earlier line too.\nIf they are two people, add a number to each name."),
                    SHOW_TEXT(name));
    g_ptr_array_add(names, g_strdup(name));
    return true;
}

GPtrArray *roster_read(struct call *call)
{
    const char *path = params_text(call->params, "roster");
    g_autofree char *text = text_file_read(path, params_text(call->params, "encoding"), LARGEST_ROSTER,
                                           _("That is too much for a roster."), call->task, call->error);

    if (text == NULL)
        return NULL;

    bool has_columns = false;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (size_t i = 0; lines[i] != NULL; i++) {
        struct key line = trim(key_of(lines[i]));
        g_autofree char *name = g_strndup(line.bytes, line.length);

        for (char *at = name; *at != '\0'; at++) /* A tab stands between the columns of a pasted table. */
            if (g_ascii_iscntrl(*at))
                *at = ' ';
        has_columns |= strchr(name, ',') != NULL;
        if (name[strspn(name, ", ")] != '\0' && !add_student(call, name, names, identities)) {
            error_in_file(call->error, path, i + 1);
            return NULL;
        }
    }
    if (has_columns && names->len > 0)
        report_note(call->report,
                    _("The roster has commas. Each whole line counts as a student, beginning with \"%s\". From "
                      "a spreadsheet, save only the column of names, without its heading."),
                    SHOW_TEXT((char *)names->pdata[0]));
    if (names->len > 0)
        return g_steal_pointer(&names);
    error_set(call->error, params_place(call->params, "roster"), ERROR_MISSING,
              _("The roster has no names.\nPut one student on each line."));
    return NULL;
}

/* A backslash goes before whatever Markdown would read as markup. An underscore within a word is none. */
static void append_as_text(GString *sheet, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        bool is_within_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);

        if (strchr("\\`*[]<>&~$", *at) != NULL || (*at == '_' && !is_within_word) || (*at == '#' && at == text))
            g_string_append_c(sheet, '\\');
        g_string_append_c(sheet, *at);
    }
}

void sheet_append_heading(GString *sheet, const char *student)
{
    g_string_append_printf(sheet, "# %s\n\nStudent: ", _("Homework"));
    append_as_text(sheet, student);
    g_string_append_printf(sheet, "\n\n%s\n",
                           _("Write each of your answers on its line, after the colon, with any working above "
                             "that line. Hand in this file "
                             "as plain text. Leave your name and "
                             "the headings as they are. A number must be within 1% of the right one, so give "
                             "at least three digits. Give a size "
                             "with its unit, as in 512 MiB or 1.25 GB, and a rate as a percentage."));
}

void sheet_append_question(GString *sheet, struct sheet_place place, const struct variant *variant)
{
    const struct question *question = &variant->questions[STAGE_MAIN];

    g_string_append_printf(sheet, "\n## %s %u/%u (%s)\n\n", _("Question"), place.number, place.count,
                           sheet_code(place, variant->drill, variant).text);
    append_as_text(sheet, question->text);
    g_string_append(sheet, question->choices->len > 0 ? "\n\n" : "\n");
    for (guint i = 0; i < question->choices->len; i++) {
        g_string_append_printf(sheet, "- %c) ", 'a' + i);
        append_as_text(sheet, question_choice(question, i)->label);
        g_string_append_c(sheet, '\n');
    }
    if (question->picture != NULL) {
        g_autoptr(Canvas) canvas = render_cells(question->picture, PICTURE_WIDTH, 0, (struct look){0});

        g_string_append(sheet, "\n```text\n");
        canvas_append_lines(canvas, sheet);
        g_string_append(sheet, "```\n");
    }
    g_string_append(sheet, "\nAnswer: \n");
}

static const char *fetch(struct report *owner, const GMatchInfo *match, const char *group)
{
    g_autofree char *text = g_match_info_fetch_named(match, group);
    struct key inner = trim(key_of(text != NULL ? text : ""));
    g_autoptr(GString) plain = g_string_new(NULL);

    for (size_t i = 0; i < inner.length; i++) {
        i += inner.bytes[i] == '\\' && i + 1 < inner.length && g_ascii_ispunct(inner.bytes[i + 1]);
        g_string_append_c(plain, inner.bytes[i]);
    }
    return report_format(owner, "%s", plain->str);
}

static struct returned_question read_heading(struct report *owner, const GMatchInfo *match)
{
    struct returned_question question = {(unsigned)g_ascii_strtoull(fetch(owner, match, "number"), NULL, 10),
                                         (unsigned)g_ascii_strtoull(fetch(owner, match, "count"), NULL, 10),
                                         .answer = ""};

    g_strlcpy(question.code, fetch(owner, match, "code"), sizeof question.code);
    return question;
}

/* Working below an empty "Answer:" ends with its result. */
static void read_line_below(struct returned_question *question, const char *line, bool is_given_above)
{
    g_autofree char *plain = answer_normalise(line);
    bool has_digits = strpbrk(plain, G_CSET_DIGITS) != NULL;

    question->has_more_lines |= has_digits && question->answer[0] != '\0';
    if (!is_given_above && (question->answer[0] == '\0' || has_digits))
        question->answer = line;
}

/* An answer is what follows "Answer:", or else stands below it. If a question has several such lines, the last
 * one counts. */
const char *sheet_parse(const char *text, struct report *owner, GArray *questions)
{
    static GRegex *form;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *student = NULL;
    bool is_below_label = false, is_given = false;

    if (form == NULL)
        form = g_regex_new(
            "(?<number>[0-9]{1,3})/(?<count>[0-9]{1,3})\\s*[(（](?<code>[0-9a-f]{12})[)）]|"
            "^[\\s>*_-]*(?<label>(?i)student|answer|答案?)[\\s*_]*[:：](?:\\*\\*(?=\\s))?(?<rest>.*)$",
            0, 0, NULL);
    for (char **line = lines; *line != NULL; line++) {
        g_autoptr(GMatchInfo) match = NULL;
        struct returned_question *last =
            questions->len > 0 ? &g_array_index(questions, struct returned_question, questions->len - 1) : NULL;

        if (!g_regex_match(form, *line, 0, &match)) {
            if (is_below_label && trim(key_of(*line)).length > 0)
                read_line_below(last, report_format(owner, "%s", g_strstrip(*line)), is_given);
        } else if (fetch(owner, match, "code")[0] != '\0') {
            g_array_append_vals(questions, (struct returned_question[]){read_heading(owner, match)}, 1);
            is_below_label = false;
        } else if (g_ascii_strcasecmp(fetch(owner, match, "label"), "student") == 0) {
            student = student != NULL ? student : fetch(owner, match, "rest");
        } else if (last != NULL) {
            const char *answer = fetch(owner, match, "rest");

            last->answer = answer[0] != '\0' ? answer : last->answer;
            is_given = last->answer[0] != '\0';
            is_below_label = true;
        }
    }
    return student;
}
