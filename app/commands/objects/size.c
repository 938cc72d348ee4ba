/* size: plans, with the arithmetic shown and nothing allocated. */
#include "app/commands/objects/size_library.h"
#include "app/commands/objects/size_lsh.h"
#include "app/commands/session/call.h"
#include "views/kinds/plans.h"

static const struct param_spec SET_PARAMS[] = {
    {"n", PARAM_COUNT, NULL, N_("n is the number of different keys"), 1, MOST_CELLS},
    {"m", PARAM_COUNT, "2^32", N_("the keys are integers from 0 to m-1"), 1, MOST_CELLS},
    {"each", PARAM_COUNT, NULL, N_("the keys are not integers, and take this many bytes each"), 1, 1 << 30,
     .counts_bytes = true},
    {"p", PARAM_FRACTION, "1%", N_("p is the false-positive rate that a filter may have")},
    {NULL},
};

static bool plan_a_set(const Params *params, struct report *report, struct error *error)
{
    uint64_t n = params_whole(params, "n"), m = params_whole(params, "m"), each = params_whole(params, "each");

    if (n == 0)
        return FAIL(error, NOWHERE, ERROR_MISSING,
                    _("A plan depends on the number of keys.\nAdd n=, as in `size set n=40亿` or n=4e9."));
    if (!params_exclude(params, "m", "each", _("Integers have a range m=; other keys have a size each=."),
                        error))
        return false;
    if (each == 0 && n > m)
        report_note(report, _("There are only %s different values, so some of these %s repeat."), SHOW_COUNT(m),
                    SHOW_COUNT(n));
    plan_set(report, n, m, each, params_real(params, "p"));
    return true;
}

static const struct plan SET_PLAN = {"set", SET_PARAMS, plan_a_set};

static bool run_size(struct call *call)
{
    struct subject subject = call->subject;

    report_field(call->report, "kind", value_text(subject.name));
    if (params_has(call->params, "for"))
        return plan_for_library(call);
    if (subject.plan != NULL) {
        params_add_defaults(call->kind_params, subject.params);
        return subject.plan->explain(call->kind_params, call->report, call->error);
    }
    if (!kind_resolve(subject.kind, call->kind_params, call->error))
        return false;
    return subject.kind->model.plan(call->kind_params, call->report, call->error);
}

const struct command SIZE_COMMAND = {
    .name = "size",
    .usage = N_("size KIND name=value..."),
    .summary = N_("plan a structure of any size, with the arithmetic shown and nothing allocated"),
    .details =
        N_("Each kind takes its own parameters. `size set n=N` compares the ways to keep N integers below "
           "m=, or N keys of each= bytes. `size lsh` draws the S-curve of bands= rows=, or tunes them: by "
           "k= threshold= (with rule=datasketch, as that library does), or by catch=0.8:99% reject=0.3:5%."),
    .example = "size bloom n=1e6 p=1%\nsize bloom n=1e6 p=0.01% for=rocksdb\nsize bloom m=64 n=8 k=4\nsize set "
               "n=40亿\nsize lsh k=128 threshold=0.8",
    .kind_params = KIND_NAMED,
    .least_words = 1,
    .most_words = 1,
    .words = WORDS_KIND,
    .choices = (const char *const[]){"set", "lsh", NULL},
    .plans = (const struct plan *const[]){&SET_PLAN, &LSH_PLAN, NULL},
    .params = {LIBRARY_PARAMS},
    .run = run_size,
};
