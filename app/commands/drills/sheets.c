#include "app/commands/drills/sheets.h"

#include "app/commands/drills/roster.h"
#include "app/language/figures.h"
#include "views/cells/render.h"

enum { STRETCHING = 100000, PICTURE_WIDTH = 78 };

const struct param_spec SECRET_PARAMS[] = {
    {"secret", PARAM_TEXT, NULL, N_("a phrase that only you know; the same one makes and marks the sheets")},
    {"roster", PARAM_PATH, NULL, N_("a file with one student on each line, or a table with field=")},
    {"field", PARAM_TEXT, NULL, N_("the roster's column of names, by its heading or its number from 1")},
    {"id", PARAM_TEXT, NULL, N_("the roster's column of student numbers")},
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

/* A backslash goes before whatever Markdown would read as markup. An underscore within a word is none. */
void append_as_text(GString *sheet, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        bool is_within_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);

        if (strchr("\\`*[]<&~$", *at) != NULL || (*at == '_' && !is_within_word) ||
            (strchr("#>", *at) != NULL && at == text))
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
                             "the headings as they are. A number must be within 1% of the right one, so use "
                             "the formula and not a rule of thumb, and give at least three digits. Give a size "
                             "with its unit, as in 512 MiB or 1.25 GB, and a rate as a percentage."));
}

void sheet_append_asked(GString *sheet, const struct question *question)
{
    append_as_text(sheet, question->text);
    if (question->code != NULL)
        g_string_append_printf(sheet, "\n\n```text\n%s\n```", question->code);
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
}

void sheet_append_question(GString *sheet, struct sheet_place place, const struct variant *variant)
{
    g_string_append_printf(sheet, "\n## %s %u/%u (%s)\n\n", _("Question"), place.number, place.count,
                           sheet_code(place, variant->drill, variant).text);
    sheet_append_asked(sheet, &variant->questions[STAGE_MAIN]);
    g_string_append(sheet, "\nAnswer: \n");
}
