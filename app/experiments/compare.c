/* compare: two documents, or objects side by side. */
#include "app/commands/command.h"
#include "app/experiments/rivals.h"
#include "app/objects/documents.h"
#include "core/statistics.h"

#include <math.h>

static void report_comparison(struct report *report, const struct comparison *comparison)
{
    struct interval interval = comparison->either > 0 ? wilson_interval(comparison->agree, comparison->k)
                                                      : (struct interval){NAN, NAN};
    const struct side *sides = comparison->sides;

    report_field(report, "a", value_text(sides[0].name));
    report_field(report, "b", value_text(sides[1].name));
    report_field(report, "agree", value_count(comparison->agree));
    report_field(report, "k", value_count(comparison->k));
    report_field(report, "estimate", value_real(comparison_estimate(comparison)));
    report_field(report, "low", value_real(interval.low));
    report_field(report, "high", value_real(interval.high));
    report_field(report, "shared", value_count(comparison->shared));
    report_field(report, "union", value_count(comparison->either));
    report_field(report, "exact", value_real(comparison_exact(comparison)));
    report_field(report, "containment",
                 value_real(comparison_containment(comparison, sides[1].set.count < sides[0].set.count)));
    report_field(report, "a_in_b", value_real(comparison_containment(comparison, 0)));
    report_field(report, "b_in_a", value_real(comparison_containment(comparison, 1)));
    if (comparison->either == 0)
        report_summary(report, ROLE_TEXT, "Both are empty, so their similarity is undefined.");
    else
        report_summary(report, ROLE_TEXT, "%s and %s: estimate %.3f (%s of %s slots agree), exact %.3f.",
                       SHOW_TEXT(sides[0].name), SHOW_TEXT(sides[1].name), comparison_estimate(comparison),
                       SHOW_COUNT(comparison->agree), SHOW_COUNT(comparison->k), comparison_exact(comparison));
}

static bool compare_documents(struct call *call)
{
    struct corpus *corpus = call->object->state;
    bool is_across = call->objects->len == 2 && call->objects->pdata[1] != call->object;
    const struct document *pair[2];
    struct comparison comparison;

    if ((is_across && !call_check_alike(call, call->objects->pdata[1], "have signatures that compare")) ||
        !call_pair(call, pair))
        return false;

    bool ok = corpus_compare(corpus, pair[0], pair[1], is_across ? 0 : SIZE_MAX, &comparison, call->error);

    if (ok) {
        report_comparison(call->report, &comparison);
        for (size_t i = 0; i < 2; i++)
            document_note_oddities(corpus, pair[i], call->report);
    }
    if (ok && is_across) {
        view_minhash(call->report, &comparison);
    } else if (ok) {
        call_look_at(call, pair);
        call->object->view = "pair";
        call->shown = call->object;
    }
    comparison_destroy(&comparison);
    return ok;
}

static bool run_compare(struct call *call)
{
    if (call->objects->len > 1 && call->words->len == 0)
        return compare_objects(call);
    if (call->objects->len > 2 || !call->object->recipe.kind->holds_documents)
        return call_refuse(call, "holds no documents to compare.\nObjects go side by side with `compare @a "
                                 "@b`; for texts, `new minhash`.");
    return compare_documents(call);
}

const struct command COMPARE_COMMAND = {
    .name = "compare",
    .usage = "compare A B, or compare @a @b...",
    .summary = "two documents' similarity, estimated and exact; or objects side by side",
    .details = "Objects are compared by bits per key, false positives, cache lines read and time. `compare @a "
               "@b A B` takes A from one minhash and B from another that is alike.",
    .example = "new minhash\nadd 我爱吃苹果和香蕉 as=甲\nadd 我爱吃苹果和橘子 as=乙\ncompare 甲 乙",
    .target = SOME_OBJECTS,
    .most_words = 2,
    .words = WORDS_FREE,
    .params = {(const struct param_spec[]){
        {"probes", PARAM_COUNT, "100000", "objects: the number of random strangers to ask about", 1, INT64_MAX},
        {NULL}}},
    .run = run_compare,
};
