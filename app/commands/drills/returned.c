#include "app/commands/drills/returned.h"

#include "app/language/blanks.h"

/* Returns the group without its Markdown escapes. */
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
                                         .answer = "", .below = report_array(owner, sizeof(const char *))};

    g_strlcpy(question.code, fetch(owner, match, "code"), sizeof question.code);
    return question;
}

static void read_other_line(struct returned_question *question, char *line, struct report *owner,
                            bool *is_fenced)
{
    bool is_fence = g_str_has_prefix(line, "```");

    *is_fenced ^= is_fence;
    if (is_fence || trim(key_of(line)).length == 0)
        return;
    if (question->has_label)
        g_array_append_vals(question->below, (const char *[]){report_format(owner, "%s", g_strstrip(line))}, 1);
    else if (!*is_fenced && !g_str_has_prefix(line, "- "))
        question->lines_above++;
}

/* If a question has several lines "Answer:", the last one that is not blank counts. */
const char *sheet_parse(const char *text, struct report *owner, GArray *questions)
{
    static GRegex *form;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *student = NULL;
    bool is_fenced = false;

    if (form == NULL)
        form = g_regex_new(
            "(?<number>[0-9]{1,3})/(?<count>[0-9]{1,3})[\\s\\\\]*[(（](?<code>[0-9a-f]{12})\\\\?[)）]|"
            "^[\\s>*_-]*(?<label>(?i)student|(final |my "
            ")?ans(wer)?|(最终|我的)?答案?)[\\s*_]*[:：](?:\\*\\*(?=\\s))?(?<rest>.*)$",
            0, 0, NULL);
    for (char **line = lines; *line != NULL; line++) {
        g_autoptr(GMatchInfo) match = NULL;
        struct returned_question *last =
            questions->len > 0 ? &g_array_index(questions, struct returned_question, questions->len - 1) : NULL;

        if (!g_regex_match(form, *line, 0, &match)) {
            if (last != NULL)
                read_other_line(last, *line, owner, &is_fenced);
        } else if (fetch(owner, match, "code")[0] != '\0') {
            g_array_append_vals(questions, (struct returned_question[]){read_heading(owner, match)}, 1);
            is_fenced = false;
        } else if (g_ascii_strcasecmp(fetch(owner, match, "label"), "student") == 0) {
            student = student != NULL ? student : fetch(owner, match, "rest");
        } else if (last != NULL) {
            const char *answer = fetch(owner, match, "rest");

            last->has_two_answers |=
                answer[0] != '\0' && last->answer[0] != '\0' && !g_str_equal(answer, last->answer);
            last->answer = answer[0] != '\0' ? answer : last->answer;
            last->has_label = true;
        }
    }
    return student;
}
