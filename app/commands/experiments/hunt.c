/* hunt: false positives on demand. */
#include "app/commands/experiments/experiment.h"
#include "app/model/recording.h"

enum { USUAL_LIMIT = 10, MOST_NAMED = 12, KEYS_ON_SCREEN = 1000, MOST_TRIES = 100000000 };

static const struct param_spec PARAMS[] = {
    {"limit", PARAM_COUNT, NULL, N_("stop after this many; by default 10, or all among your own KEYS"), 1},
    {"out", PARAM_PATH, NULL, N_("write them to this file, one on each line")},
    {NULL},
};

struct hunt {
    struct call *call;
    struct output *output;
    GArray *found; /* of struct value */
    uint64_t limit, count, non_members, unknown;
};

/* Keys that are easy to say and to type again: key1, key2 ..., or for formulas 0, 1, 2 ... */
static struct source *easy_keys(const struct object *object)
{
    struct key_domain domain = object_domain(object);
    struct cells cells = object_cells(object);
    struct generator generator = {.count = MIN(domain_universe(domain), MOST_TRIES),
                                  .first = domain.type == KEYS_TEXT};

    if (domain.type == KEYS_TEXT)
        generator.prefix =
            g_strconcat(object_truth(object)->is_incomplete ? NON_MEMBER_PREFIX : "", "key", NULL);
    if (cells.next(cells.owner, 0) == cells.count)
        generator.count = 0;
    return source_of_generator(generator);
}

static bool search_batch(struct hunt *hunt, struct keys keys)
{
    bool answers[STREAM_BATCH];
    enum truth truths[STREAM_BATCH];

    object_test(hunt->call->object, keys, answers, truths);
    for (size_t i = 0; i < keys.count && hunt->count < hunt->limit; i++) {
        hunt->non_members += truths[i] == TRUTH_ABSENT;
        hunt->unknown += truths[i] == TRUTH_UNKNOWN;
        if (!answers[i] || truths[i] != TRUTH_ABSENT)
            continue;
        if (hunt->count++ < REPORT_MAX_LIST) {
            struct value key = report_keep(hunt->call->report, value_key(keys.texts[i]));

            g_array_append_val(hunt->found, key);
        }
        if (hunt->output != NULL && !output_line(hunt->output, keys.texts[i], hunt->call->error))
            return false;
    }
    return true;
}

static void present(const struct hunt *hunt)
{
    struct call *call = hunt->call;
    struct value *found = (struct value *)(void *)hunt->found->data;

    report_field(call->report, "keys", value_list(found, hunt->found->len));
    report_field(call->report, "count", value_count(hunt->count));
    report_field(call->report, "probes", value_count(hunt->non_members));
    call_note_truncation(call, hunt->count);
    if (hunt->unknown > 0)
        report_note(call->report, _("Left out: %s whose truth is unknown."),
                    COUNTED(hunt->unknown, "%s key", "%s keys"));
    if (hunt->count == 0) {
        if (hunt->non_members == 0 && object_n(call->object) == 0)
            report_summary(call->report, ROLE_TEXT, _("An empty filter is never wrong. Add some keys first."));
        else
            report_summary(call->report, ROLE_TEXT, _("No false positive among %s."),
                           COUNTED(hunt->non_members, "%s non-member", "%s non-members"));
        return;
    }
    report_summary(call->report, ROLE_WRONG, _("%s among %s: %s%s"),
                   COUNTED(hunt->count, "%s false positive", "%s false positives"),
                   COUNTED(hunt->non_members, "%s non-member", "%s non-members"),
                   value_show(value_list(found, (size_t)MIN(hunt->count, MOST_NAMED))).text,
                   hunt->count > MOST_NAMED ? " …" : "");
    record_test(call->object, (struct keys){&found->text, NULL, 1});
    pane_follow_steps(call->pane);
    if (hunt->count <= MOST_NAMED) {
        call_show(call, call->object);
        return;
    }

    struct text *text =
        panel_text(report_panel(call->report, "false_positives", BELOW, 1, _("False positives")));

    for (guint i = 0; i < MIN(hunt->count, KEYS_ON_SCREEN); i++)
        text_add(text, ROLE_WRONG, "%s  ", value_show(found[i]).text);
    if (hunt->count > KEYS_ON_SCREEN)
        text_add(text, ROLE_QUIET, _("… out=FILE writes them all"));
    call->report->scrolls = true;
}

static bool run_hunt(struct call *call)
{
    if (!experiment_needs_filter(call))
        return false;
    if (object_truth(call->object)->lacks_loaded_keys)
        return REFUSE(call,
                      _("The cells of %s came from a file, so any key that gets \"maybe\" could be a "
                        "member.\n`measure` gives its false-positive rate."),
                      SHOW_TEXT(object_name(call->object)));

    bool has_own_keys = source_is_named(call->words, call->params);
    g_autoptr(Source) source = has_own_keys ? call_source(call) : easy_keys(call->object);
    g_autoptr(KeyStream) stream = call_open_keys(call, source, _("Hunting"));
    struct hunt hunt = {call, .found = report_array(call->report, sizeof(struct value)),
                        .limit = params_whole(call->params, "limit")};
    enum read_result result = READ_OK;
    struct keys keys;

    if (stream == NULL || !call_open_output(call, &hunt.output))
        return false;
    if (hunt.limit == 0)
        hunt.limit = has_own_keys ? UINT64_MAX : USUAL_LIMIT;
    while (result == READ_OK && hunt.count < hunt.limit &&
           (result = key_stream_next(stream, STREAM_BATCH, &keys, call->error)) == READ_OK)
        if (!search_batch(&hunt, keys))
            result = READ_FAILED;
    if (!output_close(hunt.output, result != READ_FAILED, call->error))
        return false;
    if (result == READ_END)
        key_stream_note(stream, call->report);
    present(&hunt);
    return true;
}

const struct command HUNT_COMMAND = {
    .name = "hunt",
    .usage = N_("hunt [KEYS] limit=N"),
    .summary = N_("find false positives"),
    .details =
        N_("Without KEYS it tries key1, key2 and so on (for formulas 0, 1, 2), up to 100 million of them."),
    .example =
        "new bloom m=16 h=\"x%16\" h=\"(3x+1)%17%16\" h=\"(5x+2)%19%16\"\nadd 10 25 37\nhunt range=0..99",
    .target = ONE_OBJECT,
    .most_words = ANY_NUMBER,
    .words = WORDS_KEYS,
    .params = {PARAMS, KEY_SOURCE_PARAMS},
    .run = run_hunt,
};
