#include "app/commands/drills/asking.h"

#include "views/report/visible.h"

void report_drill(struct report *report, const struct round *round)
{
    report_field(report, "name", value_text(round->variant->drill->name));
    report_field(report, "seed", value_index(round->seed));
}

static void add_field(struct report *report, const char *prefix, const char *id, struct value value)
{
    report_field(report, report_format(report, "%s%s", prefix, id), value);
}

void report_question(struct report *report, const struct question *question, const char *id, const char *prefix,
                     bool has_key)
{
    struct value labels[MOST_CHOICES];

    for (guint i = 0; i < question->choices->len; i++)
        labels[i] = value_text(question_choice(question, i)->label);
    report_field(report, id, value_text(question->text));
    if (has_key)
        add_field(report, prefix, "answer", key_as_value(question, report));
    add_field(report, prefix, "unit", value_text(UNITS[question->unit]));
    if (has_key)
        add_field(report, prefix, "solution", value_text(question->working));
    add_field(report, prefix, "type", value_text(QUESTION_TYPES[question->type]));
    if (question->code != NULL)
        add_field(report, prefix, "code", value_text(question->code));
    if (question->type == TYPE_CHOICE)
        add_field(report, prefix, "choices", value_list(labels, question->choices->len));
}

/* In a study or an interview, the drill's own title might name the method. */
static const char *title_of(struct report *report, const struct round *round)
{
    const struct drill *drill = round->variant->drill;

    if (round->stage == STAGE_FOLLOW_UP)
        return _("The follow-up");
    if (round->type == ROUND_DRILL)
        return drill_prose(drill, drill->title);
    if (round->type == ROUND_STUDY)
        return report_format(report, _("Question %u"), round->number);
    return report_format(report, _("Question %u of %u"), round->number, round->catalogue->drills->len);
}

/* Spaces that do not break keep the indentation. */
static void add_code(struct text *text, const char *code)
{
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);

    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *visible = visible_copy(*line);
        g_autoptr(GString) shown = g_string_new(visible);

        g_string_replace(shown, " ", "\u00a0", 0);
        text_add_line(text, ROLE_SET, "%s", shown->str);
    }
}

void panel_question(struct report *report, struct round *round)
{
    static const char *const FORMS[] = {
        [UNIT_BYTES] = N_("answer with a size"),           [UNIT_COUNT] = N_("answer with a number"),
        [UNIT_RATE] = N_("answer with a percentage"),      [UNIT_EXACT] = N_("answer with the exact number"),
        [UNIT_LIST] = N_("answer with numbers, in order"), [UNIT_SET] = N_("answer with numbers"),
        [UNIT_CHOICE] = N_("answer with a letter")};
    const struct question *question = round_question(round);
    struct panel *panel = report_panel(report, "question", BELOW, 0, "%s", title_of(report, round));
    struct text *text = panel_text(panel);

    if (round->stage == STAGE_FOLLOW_UP && question->picture == NULL) /* It uses the main question's numbers. */
        text_add_line(text, ROLE_QUIET, _("Before: %s"), round->variant->questions[STAGE_MAIN].text);
    text_add_line(text, ROLE_STRONG, "%s", question->text);
    if (question->code != NULL)
        add_code(text, question->code);

    for (guint i = 0; i < question->choices->len; i++) {
        text_add_line(text, ROLE_CURRENT, "%c) ", 'a' + i);
        text_add(text, ROLE_TEXT, "%s", question_choice(question, i)->label);
    }
    panel_corner(panel, "%s", _(FORMS[question->unit]));
    if (question->picture != NULL)
        report_borrow_panels(report, question->picture);
    round->is_shown = true;
}

void ask_open_question(struct call *call, struct round *round)
{
    static const char *const STAGES[] = {"method", "question", "follow_up"};

    report_drill(call->report, round);
    report_field(call->report, "stage", value_text(STAGES[round->stage]));
    report_question(call->report, round_question(round), "question", "", round->type != ROUND_INTERVIEW);
    panel_question(call->report, round);
}
