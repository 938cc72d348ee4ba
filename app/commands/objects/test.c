/* test: asking about keys, and checking each answer against the truth. */
#include "app/commands/session/call.h"
#include "app/input/output.h"
#include "app/model/notes.h"
#include "app/model/recording.h"
#include "views/features/verdicts.h"

enum { ANSWERS_IN_SUMMARY = 6, KEYS_BETWEEN_CHECKS = 64 };

static const struct param_spec PARAMS[] = {
    {"out", PARAM_PATH, NULL, N_("write the keys that get yes or maybe to this file, one on each line")},
    {"only", PARAM_CHOICE, NULL, N_("with no, out= gets the keys that are certainly new instead"),
     .choices = (const char *const[]){"no", "yes", "maybe", NULL}},
    {NULL},
};

/* As JSON spells them. */
static const char *const TRUTHS[] = {
    [TRUTH_UNKNOWN] = "unknown", [TRUTH_MEMBER] = "member", [TRUTH_ABSENT] = "absent"};

enum verdict { VERDICT_NOT_WRONG, VERDICT_FALSE_POSITIVE, VERDICT_FALSE_NEGATIVE, VERDICT_COUNT };

struct testing {
    struct call *call;
    const char *figure_name; /* of the figure that goes with each answer; NULL if there is none */
    bool records_trace;
    bool written_answer; /* of the keys that go to the output */
    struct table *results;
    struct output *output;
    GString *first_answers;
    uint64_t total, positives, verdicts[VERDICT_COUNT];
    uint64_t unchecked[2]; /* the answers no and yes for keys whose truth is unknown */
};

/* A kind that only routes keys claims nothing about them, so it is never wrong. */
static enum verdict judge(const struct object *object, bool answer, enum truth truth)
{
    if (!object_can(object, CAN_QUERY))
        return VERDICT_NOT_WRONG;
    if (answer && truth == TRUTH_ABSENT)
        return VERDICT_FALSE_POSITIVE;
    if (!answer && truth == TRUTH_MEMBER)
        return VERDICT_FALSE_NEGATIVE;
    return VERDICT_NOT_WRONG;
}

static const char *describe_verdict(enum verdict verdict)
{
    if (verdict == VERDICT_NOT_WRONG)
        return "";
    return verdict == VERDICT_FALSE_POSITIVE ? _("false positive") : _("false negative");
}

/* JSON has these words in English. */
static const char *answer_word(const struct object *object, bool answer)
{
    if (!answer)
        return N_("no");
    return object_kind(object)->model.query.is_certain ? N_("yes") : N_("maybe");
}

static struct value figure_of(const struct testing *testing, struct key key)
{
    const struct object *object = testing->call->object;

    if (testing->figure_name == NULL)
        return value_none();
    return value_count(object_can(object, CAN_QUERY) ? object_figure(object, key) : object_route(object, key));
}

/* Where the answer is not certain and there is a figure, the figure says more. */
static void add_to_summary(struct testing *testing, struct key key, bool answer, enum verdict verdict,
                           struct value figure)
{
    const struct object *object = testing->call->object;
    GString *text = testing->first_answers;

    if (text->len > 0)
        g_string_append(text, _("; "));
    if (testing->figure_name != NULL && !object_kind(object)->model.query.is_certain)
        g_string_append_printf(text, _("%s: %s %s"), SHOW_KEY(key), _(testing->figure_name),
                               value_show(figure).text);
    else if (verdict == VERDICT_NOT_WRONG)
        g_string_append_printf(text, _("%s: %s"), SHOW_KEY(key), _(answer_word(object, answer)));
    else
        g_string_append_printf(text, _("%s: %s (%s)"), SHOW_KEY(key), _(answer_word(object, answer)),
                               describe_verdict(verdict));
}

/* What one of several objects says about a single key. */
static const char *describe_answer(const struct testing *testing, bool answer, enum verdict verdict,
                                   struct value figure)
{
    const struct object *object = testing->call->object;
    struct report *report = testing->call->report;
    struct shown name = value_show(value_text(object_name(object)));
    const char *word = _(answer_word(object, answer));

    if (testing->figure_name != NULL && !object_kind(object)->model.query.is_certain)
        return report_format(report, _("%s gives %s %s"), name.text, _(testing->figure_name),
                             value_show(figure).text);
    if (testing->figure_name != NULL)
        return report_format(report, _("%s says %s (%s: %s)"), name.text, word, _(testing->figure_name),
                             value_show(figure).text);
    if (verdict != VERDICT_NOT_WRONG)
        return report_format(report, _("%s says %s (%s)"), name.text, word, describe_verdict(verdict));
    return report_format(report, _("%s says %s"), name.text, word);
}

static void list_result(struct testing *testing, struct keys key, enum truth truth, enum verdict verdict)
{
    const struct object *object = testing->call->object;
    struct step steps[PROBES_MAX];
    struct value cells[PROBES_MAX];
    struct trace trace = {steps, 0, PROBES_MAX};
    char digits[GENERATED_KEY_BYTES];
    struct key text = keys_text(key, 0, digits);
    struct value figure = figure_of(testing, text);
    bool answer = false;

    object_ask(object, key, &answer, &trace);
    for (size_t i = 0; i < trace.count; i++)
        cells[i] = value_index(steps[i].probe.cell);
    TABLE_ROW(testing->results, value_key(text),
              value_as(answer ? ROLE_SET : ROLE_TEXT, value_text(answer_word(object, answer))),
              value_text(TRUTHS[truth]), value_as(ROLE_WRONG, value_text(describe_verdict(verdict))),
              value_as(ROLE_QUIET, value_list(cells, trace.count)), figure,
              testing->figure_name != NULL ? truth_count(object_truth(object), text) : value_none());
    if (testing->total == 0) {
        testing->call->action = report_format(testing->call->report, _("Tested %s"), SHOW_KEY(text));
        testing->call->result = describe_answer(testing, answer, verdict, figure);
    }
    if (testing->total < ANSWERS_IN_SUMMARY)
        add_to_summary(testing, text, answer, verdict, figure);
}

static bool test_batch(struct testing *testing, struct keys keys)
{
    struct object *object = testing->call->object;
    bool answers[STREAM_BATCH];
    enum truth truths[STREAM_BATCH];
    char digits[GENERATED_KEY_BYTES];

    testing->records_trace &= testing->total == 0 && keys.count <= MOST_TRACED_KEYS;
    if (testing->records_trace)
        record_test(object, keys);
    object_test(object, keys, answers, truths);
    for (size_t i = 0; i < keys.count; i++, testing->total++) {
        enum verdict verdict = judge(object, answers[i], truths[i]);

        /* With many probes, the list of one batch could use up the whole reserve. */
        if (testing->total < REPORT_MAX_LIST && i % KEYS_BETWEEN_CHECKS == KEYS_BETWEEN_CHECKS - 1 &&
            !memory_check_reserve(testing->call->error))
            return false;
        if (testing->total < REPORT_MAX_LIST)
            list_result(testing, keys_slice(keys, i, 1), truths[i], verdict);
        testing->positives += answers[i];
        testing->verdicts[verdict]++;
        testing->unchecked[answers[i]] += truths[i] == TRUTH_UNKNOWN;
        if (answers[i] == testing->written_answer && testing->output != NULL &&
            !output_line(testing->output, keys_text(keys, i, digits), testing->call->error))
            return false;
    }
    return true;
}

/* The picture stops at the first wrong answer, which is the one worth looking at. */
static void go_to_first_wrong_answer(struct call *call)
{
    const GArray *keys = object_trace(call->object)->keys;

    for (guint i = 0; i < keys->len; i++) {
        const struct key_trace *key = &g_array_index(keys, struct key_trace, i);

        if (judge(call->object, key->answer, key->truth) != VERDICT_NOT_WRONG) {
            pane_go_to_step(call->pane, key->first_step + key->step_count);
            return;
        }
    }
}

static void write_totals(const struct testing *testing, GString *text)
{
    uint64_t false_positives = testing->verdicts[VERDICT_FALSE_POSITIVE];
    uint64_t false_negatives = testing->verdicts[VERDICT_FALSE_NEGATIVE];

    g_string_printf(text, _("Of %s, %s got %s and %s got no"), COUNTED(testing->total, "%s key", "%s keys"),
                    SHOW_COUNT(testing->positives), _(answer_word(testing->call->object, true)),
                    SHOW_COUNT(testing->total - testing->positives));
    if (false_positives > 0)
        g_string_append_printf(text, "; %s",
                               COUNTED(false_positives, "%s false positive", "%s false positives"));
    if (false_negatives > 0)
        g_string_append_printf(text, "; %s",
                               COUNTED(false_negatives, "%s false negative", "%s false negatives"));
}

static void describe_totals_for_group(const struct testing *testing)
{
    struct call *call = testing->call;

    call->action = report_format(call->report, _("Tested %s"), COUNTED(testing->total, "%s key", "%s keys"));
    call->result = report_format(
        call->report, _("%s says %s to %s (%s)"), SHOW_TEXT(object_name(call->object)),
        _(answer_word(call->object, true)), SHOW_COUNT(testing->positives),
        COUNTED(testing->total - testing->verdicts[VERDICT_NOT_WRONG], "%s wrong answer", "%s wrong answers"));
}

static void draw_answers(const struct testing *testing)
{
    struct call *call = testing->call;
    struct answer_counts yes = {_(answer_word(call->object, true)), testing->positives,
                                testing->verdicts[VERDICT_FALSE_POSITIVE], testing->unchecked[true]};
    struct answer_counts no = {_(answer_word(call->object, false)), testing->total - testing->positives,
                               testing->verdicts[VERDICT_FALSE_NEGATIVE], testing->unchecked[false]};
    bool has_verdicts = object_can(call->object, CAN_QUERY) && testing->total > 0;

    if (has_verdicts)
        view_verdicts(call->report, yes, no);
    panel_table(report_panel(call->report, "answers", BELOW, has_verdicts ? 2 : 1, _("Answers")),
                testing->results);
    call->report->scrolls = true;
}

static void present(struct testing *testing)
{
    struct call *call = testing->call;
    bool has_wrong_answers = testing->verdicts[VERDICT_NOT_WRONG] < testing->total;
    GString *summary = testing->first_answers;

    if (testing->total > ANSWERS_IN_SUMMARY || testing->total == 0) {
        write_totals(testing, summary);
        draw_answers(testing);
    } else if (testing->records_trace) {
        call_show(call, call->object);
    }
    if (testing->records_trace) {
        if (has_wrong_answers)
            go_to_first_wrong_answer(call);
        pane_follow_steps(call->pane);
        object_note_state(call->object, call->report);
    }
    if (testing->total != 1)
        describe_totals_for_group(testing);
    report_summary(call->report, has_wrong_answers ? ROLE_WRONG : ROLE_TEXT, _("%s."), summary->str);
    report_field(call->report, "count", value_count(testing->total));
    report_field(call->report, "positives", value_count(testing->positives));
    report_field(call->report, "false_positives", value_count(testing->verdicts[VERDICT_FALSE_POSITIVE]));
    call_note_truncation(call, testing->total);
}

static bool run_test(struct call *call)
{
    const struct kind *kind = object_kind(call->object);

    if (!kind_can(kind, CAN_QUERY) && !kind_can(kind, CAN_ROUTE))
        return REFUSE(call, "%s", _(kind->help.why_no_query));

    const char *figure =
        kind_can(kind, CAN_QUERY) ? kind->model.query.figure_name : kind->model.route.cell_name;
    g_autoptr(Source) source = call_source(call);
    g_autoptr(KeyStream) stream = call_open_keys(call, source, _("Testing"));
    g_autoptr(GString) first_answers = g_string_new(NULL);
    struct testing testing = {call, figure, .first_answers = first_answers};
    enum read_result result = READ_OK;
    struct keys keys;

    if (stream == NULL || !call_open_output(call, &testing.output))
        return false;
    if (params_has(call->params, "only") && testing.output == NULL)
        return FAIL(call->error, params_place(call->params, "only"), ERROR_MISSING,
                    _("only= chooses the keys that are written.\nAdd out=FILE, or out=- in a pipeline."));
    testing.written_answer = g_strcmp0(params_text(call->params, "only"), "no") != 0;
    testing.records_trace = source_expected_keys(source) <= MOST_TRACED_KEYS;
    testing.results = TABLE(call->report, "results", {"key", _("key")}, {"answer", _("answer")},
                            {"truth", _("truth")}, {NULL, ""}, {"cells", _("cells read")}, {figure, figure},
                            {figure != NULL ? "times_added" : NULL, figure != NULL ? _("times added") : NULL});
    while (result == READ_OK && (result = key_stream_next(stream, STREAM_BATCH, &keys, call->error)) == READ_OK)
        if (!test_batch(&testing, keys))
            result = READ_FAILED;
    if (!output_close(testing.output, result == READ_END, call->error))
        return false;
    key_stream_note(stream, call->report);
    present(&testing);
    return true;
}

const struct command TEST_COMMAND = {
    .name = "test",
    .motion = MOTION_OPERATION,
    .usage = N_("test KEYS"),
    .summary = N_("ask whether keys are in, and check the answers against the truth"),
    .example = "new bloom m=16 k=2\nadd apple pear fig lime\ntest pear plum",
    .target = ONE_OBJECT,
    .most_words = ANY_NUMBER,
    .words = WORDS_KEYS,
    .params = {PARAMS, KEY_SOURCE_PARAMS},
    .works_side_by_side = true,
    .run = run_test,
};
