/* compare: two documents, or objects side by side. */
#include "app/commands/experiments/compare_filters.h"
#include "app/commands/experiments/compare_objects.h"
#include "app/commands/session/call.h"
#include "app/model/document_notes.h"

#include <math.h>

/* A pane shows one object, so a pair from two objects is drawn into the report instead. */
static bool compare_documents(struct call *call)
{
    bool is_across = call->objects->len == 2 && call->objects->pdata[1] != call->object;
    struct document_pair pair;

    if (is_across && !call_check_alike(call, call->objects->pdata[1],
                                       _("Only objects of one kind have signatures that compare.")))
        return false;
    if (!call_pair(call, &pair))
        return false;
    if (!object_kind(call->object)->view.pair.compare(call->object, pair, is_across, call->report, call->error))
        return false;
    document_note_oddities(object_corpus(call->object), pair.first, call->report);
    document_note_oddities(object_corpus(call->object), pair.second, call->report);
    if (!is_across) {
        pane_choose_pair(call->pane, pair);
        call->pane->view = object_kind(call->object)->view.pair.name;
        call_show(call, call->object);
    }
    return true;
}

static bool run_compare(struct call *call)
{
    bool names_filters = call->words->len == 1 && g_ascii_strcasecmp(call_word(call, 0).text, "filters") == 0;
    bool has_source = source_is_named(&(GArray){0}, call->params) || params_has(call->params, "bits") ||
                      params_has(call->params, "bytes");

    if (call->objects->len == 0 && (names_filters || (has_source && call->words->len == 0)))
        return compare_filters(call);
    if (has_source)
        return FAIL(call->error, call->verb_place, ERROR_USAGE,
                    _("Only `compare filters` takes keys and a size.\nTry `compare filters random=1e5 "
                      "bits=12`, or make objects to compare."));
    if (call->object == NULL)
        return FAIL(call->error, call->verb_place, ERROR_NO_OBJECT,
                    _("There is no object yet.\nTry `compare filters random=1e5 bits=12`, or make objects to "
                      "compare."));
    if (call->objects->len > 1 && call->words->len == 0)
        return compare_objects(call, call->objects);
    if (call->objects->len > 2 || !object_can(call->object, HAS_SIMILARITY))
        return REFUSE(call,
                      _("%s holds no documents to compare.\nObjects go side by side with `compare @a "
                        "@b`; for texts, `new minhash`."),
                      A_KIND(call));
    return compare_documents(call);
}

const struct command COMPARE_COMMAND = {
    .name = "compare",
    .usage = N_("compare A B, compare @a @b..., or compare filters KEYS"),
    .summary = N_("two documents' similarity, estimated and exact; or objects side by side"),
    .details = N_(
        "Objects are compared by bits per key, false positives or probes, cache lines read and time. "
        "`compare @a "
        "@b A B` takes A from one minhash and B from another that is alike. `compare filters` sends the "
        "same keys, 100,000 random ones unless you name a source, through a Bloom, a counting, a "
        "split-block, a cuckoo and a binary fuse filter of equal size, and sets each against the lower bound."),
    .example = "new minhash\nadd 我爱吃苹果和香蕉 as=甲\nadd 我爱吃苹果和橘子 as=乙\ncompare 甲 乙\ncompare "
               "filters random=5000 bits=12",
    .target = ANY_OBJECTS,
    .most_words = 2,
    .words = WORDS_FREE,
    .params = {(const struct param_spec[]){
                   {"probes", PARAM_COUNT, "100000",
                    N_("objects: the number of random non-members to ask about"), 1, INT64_MAX},
                   {"bits", PARAM_COUNT, "12", N_("filters: the memory of each, in bits per key"), 1, 256},
                   {"bytes", PARAM_COUNT, NULL, N_("filters: the memory of each, in bytes"), 1,
                    UINT64_C(1) << 36, .counts_bytes = true},
                   {NULL}},
               KEY_SOURCE_PARAMS},
    .names_documents = true,
    .run = run_compare,
};
