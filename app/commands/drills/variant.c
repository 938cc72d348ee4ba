#include "app/commands/drills/variant.h"

#include "app/commands/drills/draws.h"
#include "app/commands/interpreter/execute.h"
#include "app/commands/session/film.h"
#include "app/language/figures.h"
#include "app/language/param_values.h"
#include "views/report/drawing.h"
#include "views/report/visible.h"

#include <math.h>

enum { MOST_TRIES = 1000, LONGEST_LIST = 64 };

struct poser {
    struct variant *variant;
    struct random *random;
    bool is_homework, draws_pictures;
    struct call *call;
    struct session *scratch; /* NULL until a command needs it */
    GPtrArray *sources;      /* the commands' reports, and last the variant's own */
    struct report *picture;  /* of the last command that is shown */
    bool is_refused;         /* a `require` does not hold, or the keys do not fit: draw again */
    bool has_run_commands;
    unsigned line;
};

struct random random_for_seed(const struct drill *drill, uint64_t seed)
{
    return (struct random){mix64(seed) ^ hash_key((struct hasher){HASH_XXH3}, key_of(drill->name))};
}

struct session *scratch_session(struct call *call)
{
    struct session *scratch = session_new(call->task->kernels.isa);

    session_task(scratch)->progress.show = call->task->progress.show;
    session_settings(scratch)->wants_pictures = session_settings(call->session)->wants_pictures;
    session_settings(scratch)->is_rehearsing = true;
    return scratch;
}

/* Each of its fields is a list, with an item for each step of the object's last operation. In
 * step_path, the steps at one cell in a row count once. */
static struct report *report_steps(const struct object *object)
{
    static const char *const FIELDS[] = {"step_cells", "step_hashes", "step_before", "step_after"};
    const GArray *steps = object_trace(object)->steps;
    struct report *report = report_new();

    for (size_t field = 0; field < G_N_ELEMENTS(FIELDS); field++) {
        struct value *items = report_allocate(report, (size_t)steps->len + 1, sizeof *items);

        for (guint i = 0; i < steps->len; i++) {
            const struct step *step = &g_array_index(steps, struct step, i);

            items[i] =
                value_index((uint64_t[]){step->probe.cell, step->probe.hash, step->before, step->after}[field]);
        }
        report_field_kept(report, FIELDS[field], value_list(items, steps->len));
    }

    struct value *path = report_allocate(report, (size_t)steps->len + 1, sizeof *path);
    size_t length = 0;

    for (guint i = 0; i < steps->len; i++) {
        uint64_t cell = g_array_index(steps, struct step, i).probe.cell;

        if (length == 0 || path[length - 1].whole != cell)
            path[length++] = value_index(cell);
    }
    report_field_kept(report, "step_path", value_list(path, length));
    return report;
}

/* The picture's own verdict is about the step before the question, and would only distract from it. */
static struct report *as_backdrop(const struct report *picture)
{
    struct report *backdrop = report_for_hall(picture);

    for (guint i = 0; i < backdrop->panels->len; i++) {
        struct drawing *drawing = (struct drawing *)panel_find_drawing(backdrop->panels->pdata[i]);

        if (drawing == NULL)
            continue;
        drawing->progress = drawing->remark = NULL;
        drawing_conclude(drawing, ROLE_QUIET, _("That was the last step before the question."));
    }
    return backdrop;
}

static bool run_command(struct poser *poser, enum keyword keyword, const char *text, struct question *question)
{
    struct error *error = poser->call->error;
    const char *command = figures_spell(poser->variant->owner, text, true, poser->sources, error);

    if (command == NULL)
        return false;
    if (poser->scratch == NULL)
        poser->scratch = scratch_session(poser->call);
    session_settings(poser->scratch)->wants_pictures = poser->draws_pictures && keyword != KEY_PEEK;

    struct outcome outcome = execute(poser->scratch, command);
    bool ok = outcome.ok;

    poser->is_refused = !ok && outcome.error.code == ERROR_FULL;
    if (!ok)
        error_set(error, NOWHERE, outcome.error.code, "%s\n%s", outcome.error.message, outcome.error.hint);
    g_ptr_array_insert(poser->sources, (gint)poser->sources->len - 1, report_ref(outcome.report));
    if (ok && session_object(poser->scratch) != NULL)
        g_ptr_array_insert(poser->sources, (gint)poser->sources->len - 1,
                           report_steps(session_object(poser->scratch)));
    if (ok && keyword == KEY_TRACE && question != NULL && poser->draws_pictures && !poser->is_homework) {
        g_clear_pointer(&question->film, g_ptr_array_unref);
        question->film = session_last_motion(poser->scratch, MOST_FILMED_STEPS);
    }
    if (ok && keyword != KEY_PEEK && poser->draws_pictures && outcome_has_picture(&outcome)) {
        if (session_picture_is_live(
                poser->scratch)) /* It is drawn again, because the film may end with this one. */
            session_forget_picture(poser->scratch);

        g_autoptr(Report) picture = session_picture(poser->scratch);

        report_free(poser->picture);
        poser->picture =
            session_picture_is_live(poser->scratch) ? as_backdrop(picture) : report_for_hall(picture);
    }
    outcome_clear(&outcome);
    return ok;
}

static bool compute(struct poser *poser, const char *formula, double *number)
{
    struct value value;

    if (!figures_compute(formula, poser->sources, &value, poser->call->error))
        return false;
    *number = figure_number(value);
    return true;
}

static bool name_value(struct poser *poser, struct drill_line line)
{
    struct report *owner = poser->variant->owner;
    struct value value;

    if (line.keyword == KEY_DRAW ? !draw_value(line.text, poser->random, owner, &value, poser->call->error)
                                 : !figures_compute(line.text, poser->sources, &value, poser->call->error))
        return false;
    report_field(owner, line.name, value.type == VALUE_REAL ? value_of_number(value.real) : value);
    return true;
}

/* The lines that draw, compute and run. `question` is NULL in the head of a drill. */
static bool perform(struct poser *poser, struct drill_line line, struct question *question)
{
    double holds = 0;

    if (line.keyword == KEY_DRAW || line.keyword == KEY_LET)
        return name_value(poser, line);
    if (line.keyword == KEY_REQUIRE) {
        poser->is_refused = compute(poser, line.text, &holds) && !(holds > 0);
        return holds > 0;
    }
    if (line.keyword == KEY_TRACE && question != NULL && question->picture == NULL)
        question->picture = report_ref(poser->picture);
    return line.keyword > KEY_TRACE || run_command(poser, line.keyword, line.text, question);
}

/* The last digits of exp and log differ between maths libraries. */
static double round_key(double number)
{
    return number == floor(number) ? number : g_ascii_strtod(shown_format("%.13g", number).text, NULL);
}

/* "n = 50, k = 3", for a fault that only some numbers have. */
static const char *describe_numbers(const struct poser *poser)
{
    struct report *owner = poser->variant->owner;
    const char *text = "";

    for (guint i = 0; i < owner->fields->len; i++) {
        struct field field = g_array_index(owner->fields, struct field, i);

        if (field.value.type != VALUE_LIST)
            text = report_format(owner, "%s%s%s = %s", text, text[0] != '\0' ? ", " : "", field.id,
                                 value_show(field.value).text);
    }
    return text;
}

static bool take_numbers(struct poser *poser, const char *formula, struct question *question)
{
    struct value value;

    if (!figures_compute(formula, poser->sources, &value, poser->call->error))
        return false;

    struct value list = value.type == VALUE_LIST ? value : value_list(&value, 1);

    for (size_t i = 0; i < list.list.count; i++) {
        double number = round_key(figure_number(list.list.items[i]));

        if (!isfinite(number))
            return FAIL(
                poser->call->error, NOWHERE, ERROR_NUMBER,
                _("The answer is no number for this draw: %s.\nIt may divide by zero; a line require: can rule "
                  "that out. For an answer in words, use right: and wrong:."),
                describe_numbers(poser));
        g_array_append_val(question->answer, number);
    }
    return true;
}

/* Commas that are outside all brackets separate the formulas of a list. */
static bool take_answer(struct poser *poser, const char *formulas, struct question *question)
{
    bool is_listed = question->unit == UNIT_LIST || question->unit == UNIT_SET;
    int depth = 0;

    for (const char *start = formulas, *at = formulas; start != NULL; at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at != '\0' && (*at != ',' || depth > 0))
            continue;

        g_autofree char *formula = g_strndup(start, (gsize)(at - start));

        if (!take_numbers(poser, g_strstrip(formula), question))
            return false;
        start = *at != '\0' ? at + 1 : NULL;
    }
    if (question->answer->len < 1 || question->answer->len > (is_listed ? LONGEST_LIST : 1))
        return FAIL(
            poser->call->error, NOWHERE, ERROR_NUMBER,
            _("The answer comes to %s.\nIt must be one number, or with unit: list or set, from 1 to %d."),
            COUNTED(question->answer->len, "%s number", "%s numbers"), LONGEST_LIST);
    return true;
}

static bool check_braces(const struct poser *poser, const char *text)
{
    const GArray *fields = poser->variant->owner->fields;

    for (const char *at = text; (at = strchr(at, '{')) != NULL; at += strspn(at, "{"))
        for (guint i = 0; i < fields->len; i++) {
            const char *name = g_array_index(fields, struct field, i).id;

            if (g_str_has_prefix(at + 1, name) && at[1 + strlen(name)] == '}')
                return FAIL(poser->call->error, NOWHERE, ERROR_SYNTAX,
                            _("{%s} would be printed as it stands.\nFor its value, write {{%s}}."), name, name);
        }
    return true;
}

static const char *spell_prose(struct poser *poser, const char *text)
{
    struct report *owner = poser->variant->owner;
    const char *filled = figures_spell(owner, drill_prose(poser->variant->drill, text), false, poser->sources,
                                       poser->call->error);
    g_autofree char *visible = filled != NULL && check_braces(poser, text) ? visible_copy(filled) : NULL;

    return visible != NULL ? report_format(owner, "%s", visible) : NULL;
}

/* Adds a line of commands or of code, in which numbers have no commas. */
static bool append_line(struct poser *poser, const char *text, const char **lines)
{
    struct report *owner = poser->variant->owner;
    const char *line = figures_spell(owner, text, true, poser->sources, poser->call->error);

    if (line != NULL)
        *lines = *lines != NULL ? report_format(owner, "%s\n%s", *lines, line) : line;
    return line != NULL;
}

/* The lines that say something. They can use whatever their question has computed. */
static bool fill(struct poser *poser, struct drill_line line, struct question *question)
{
    if (line.keyword <= KEY_TRACE || line.keyword == KEY_UNIT ||
        (poser->is_homework &&
         (line.keyword == KEY_ACCEPT || line.keyword == KEY_HINT || line.keyword > KEY_WORKING)))
        return true;
    if (line.keyword == KEY_ANSWER)
        return take_answer(poser, line.text, question);
    if (line.keyword == KEY_RUN || line.keyword == KEY_CODE)
        return append_line(poser, line.text, line.keyword == KEY_RUN ? &question->script : &question->code);

    struct slip slip = {.remark = spell_prose(poser, line.text), .is_accepted = line.keyword == KEY_ACCEPT};
    const char *text = slip.remark;

    if (text == NULL)
        return false;
    switch (line.keyword) {
    case KEY_RIGHT:
    case KEY_WRONG:
        g_array_append_vals(question->choices, &(struct choice){text}, 1);
        break;
    case KEY_WHY:
        g_array_index(question->choices, struct choice, question->choices->len - 1).why = text;
        break;
    case KEY_SLIP:
    case KEY_ACCEPT:
        if (!compute(poser, line.name, &slip.value))
            return false;
        g_array_append_val(question->slips, slip);
        break;
    case KEY_ASK:
        question->text = text;
        break;
    case KEY_HINT:
        question->hint = text;
        break;
    default:
        *(line.keyword == KEY_SAY ? &question->aloud : &question->working) = text;
    }
    return true;
}

static bool each_line(struct poser *poser, struct section section, struct question *question,
                      bool (*take)(struct poser *, struct drill_line, struct question *))
{
    for (guint i = 0; i < section.lines->len; i++) {
        struct drill_line line = g_array_index(section.lines, struct drill_line, i);
        bool is_changed = poser->is_homework && line.for_homework != NULL;

        poser->line = is_changed ? line.homework_number : line.number;
        line.text = is_changed ? line.for_homework : line.text;
        if (!take(poser, line, question))
            return false;
    }
    return true;
}

static void shuffle_choices(struct question *question, struct random *random)
{
    struct choice *choices = (struct choice *)(void *)question->choices->data;

    for (guint left = question->choices->len; left > 1; left--) {
        uint64_t other = random_below(random, left);
        struct choice last = choices[left - 1];

        choices[left - 1] = choices[other];
        choices[other] = last;
    }
    for (guint i = 0; i < question->choices->len; i++)
        if (choices[i].why == NULL)
            g_array_append_vals(question->answer, &(double){i}, 1);
}

static bool pose_question(struct poser *poser, struct section section, struct question *question)
{
    struct report *owner = poser->variant->owner;
    const struct drill_line *written = section_find(section, KEY_UNIT);
    enum question_type type = section_type(section);
    uint64_t unit = type == TYPE_TRACE ? UNIT_EXACT : UNIT_COUNT;

    if (written != NULL)
        find_choice(written->text, UNITS, &unit);
    *question = (struct question){.type = type,
                                  .unit = type == TYPE_CHOICE ? UNIT_CHOICE : (enum unit)unit,
                                  .answer = report_array(owner, sizeof(double)),
                                  .slips = report_array(owner, sizeof(struct slip)),
                                  .choices = report_array(owner, sizeof(struct choice)),
                                  .hint = "",
                                  .working = "",
                                  .aloud = ""};
    if (!each_line(poser, section, question, perform) || !each_line(poser, section, question, fill))
        return false;
    if (type != TYPE_TRACE)
        question->picture = report_ref(poser->picture);
    shuffle_choices(question, poser->random);
    return true;
}

static bool pose_all(struct poser *poser)
{
    const struct drill *drill = poser->variant->drill;

    if (!each_line(poser, drill->head, NULL, perform))
        return false;
    for (size_t i = 0; i < STAGE_COUNT; i++)
        if (drill->questions[i].lines != NULL && (!poser->is_homework || i == STAGE_MAIN) &&
            !pose_question(poser, drill->questions[i], &poser->variant->questions[i]))
            return false;
    return true;
}

/* The poser keeps only the variant, and what went wrong. */
static bool try_posing(struct poser *poser, const struct drill *drill, struct random *random,
                       bool draws_pictures)
{
    variant_free(poser->variant);
    *poser = (struct poser){g_new0(struct variant, 1), random, poser->is_homework, draws_pictures, poser->call,
                            .sources = reports_new()};
    *poser->variant = (struct variant){drill, report_new()};
    g_ptr_array_add(poser->sources, report_ref(poser->variant->owner));

    bool ok = pose_all(poser);

    g_ptr_array_unref(poser->sources);
    report_free(poser->picture);
    poser->has_run_commands = poser->scratch != NULL;
    g_clear_pointer(&poser->scratch, session_free);
    return ok;
}

/* Pictures take most of the time, so they are drawn only once the numbers have met every `require`. */
struct variant *variant_pose(const struct drill *drill, struct random random, enum purpose purpose,
                             struct call *call)
{
    static bool is_posing;
    struct poser poser = {.is_homework = purpose != FOR_PRACTICE, .call = call, .is_refused = true};
    struct random start = random;
    bool ok = false;

    if (is_posing) {
        error_set(call->error, NOWHERE, ERROR_REFUSED,
                  _("A drill cannot ask another drill.\nTake that command out."));
        return NULL;
    }
    is_posing = true;
    for (int tries = 0; tries < MOST_TRIES && poser.is_refused; tries++) {
        start = random;
        error_clear(call->error);
        ok = try_posing(&poser, drill, &random, false);
    }
    if (ok && poser.has_run_commands && purpose != FOR_KEY)
        ok = try_posing(&poser, drill, &start, true);
    is_posing = false;
    if (ok)
        return poser.variant;
    if (poser.is_refused && call->error->code == ERROR_NONE)
        error_set(call->error, NOWHERE, ERROR_RANGE,
                  _("This did not hold in %d draws.\nAsk for less, or change the ranges."), MOST_TRIES);
    if (call->error->code != ERROR_INTERRUPTED)
        error_in_file(call->error, drill->file, poser.line);
    variant_free(poser.variant);
    return NULL;
}

void variant_free(struct variant *variant)
{
    if (variant == NULL)
        return;
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        report_free(variant->questions[i].picture);
        g_clear_pointer(&variant->questions[i].film, g_ptr_array_unref);
    }
    report_free(variant->owner);
    g_free(variant);
}
