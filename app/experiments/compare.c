/* compare: two documents, or objects side by side. */
#include "app/commands/command.h"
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
    const struct document *pair[2] = {corpus->pair[0], corpus->pair[1]};
    struct comparison comparison;

    if (call->words->len == 1 || (call->words->len == 0 && pair[0] == NULL))
        return FAIL(call->error, call->verb_place, "usage",
                    "It takes two documents to compare.\nAdd them, then name both: `compare A B`.");
    for (guint i = 0; i < call->words->len; i++)
        if ((pair[i] = corpus_find(corpus, call_word(call, i).text, call_word(call, i).place, call->error)) ==
            NULL)
            return false;

    bool ok = corpus_compare(corpus, pair[0], pair[1], SIZE_MAX, &comparison, call->error);

    if (ok) {
        report_comparison(call->report, &comparison);
        for (size_t i = 0; i < 2; i++) {
            document_note_oddities(corpus, pair[i], call->report);
            corpus->pair[i] = pair[i];
        }
        call->object->view = NULL;
        call->shown = call->object;
    }
    comparison_destroy(&comparison);
    return ok;
}

static bool run_compare(struct call *call)
{
    if (call->objects->len > 1 || !call->object->recipe.kind->holds_documents)
        return call_refuse(call, "holds no documents to compare.\nMake a minhash: `new minhash`.");
    return compare_documents(call);
}

const struct command COMPARE_COMMAND = {
    .name = "compare",
    .usage = "compare A B",
    .summary = "estimate two documents' similarity, beside the exact value",
    .example = "new minhash\nadd 我爱吃苹果和香蕉 as=甲\nadd 我爱吃苹果和橘子 as=乙\ncompare 甲 乙",
    .target = SOME_OBJECTS,
    .most_words = 2,
    .words = WORDS_FREE,
    .run = run_compare,
};
