#include "app/kinds/minhash/comparison.h"

#include "core/similarity/minhash.h"

#include <math.h>

bool side_open(struct side *side, const struct object *object, const struct document *document,
               struct error *error)
{
    side->name = document->name;
    side->signature = document->signature;
    if (!corpus_shingle(object_corpus(object), document, &side->shingles, error))
        return false;
    if (keyset_insert_many(&side->set, side->shingles.items, side->shingles.count, NULL) != STATUS_OK)
        return fail_for_memory(error);
    return true;
}

void side_close(struct side *side)
{
    shingles_destroy(&side->shingles);
    keyset_destroy(&side->set);
}

static bool add_side(struct comparison *comparison, const struct object *object,
                     const struct document *document, struct error *error)
{
    if (document == NULL)
        return true;

    struct side *side = &comparison->sides[comparison->side_count++];

    if (!side_open(side, object, document, error))
        return false;
    minhash_find_winners(object_state(object), document->signature, side->shingles.items, side->shingles.count,
                         comparison->first_slot, comparison->slots_shown, side->winners);
    return work_was_stopped() ? fail_as_interrupted(error) : true;
}

double rank_limit_of(const struct minhash *minhash)
{
    static const double LIMITS[] = {[MINHASH_AFFINE] = 0x1p64,
                                    [MINHASH_MERSENNE] = 0x1p32,
                                    [MINHASH_FORMULAS] = 0,
                                    [MINHASH_PERMUTATIONS] = 0};

    return LIMITS[minhash->family];
}

static void list_shingle(struct comparison *comparison, const struct minhash *minhash, struct key text)
{
    for (size_t i = 0; i < comparison->listed_count; i++)
        if (key_equals(comparison->listed[i].text, text))
            return;

    struct listed_shingle *shingle = &comparison->listed[comparison->listed_count++];

    shingle->text = text;
    for (size_t side = 0; side < 2; side++)
        shingle->is_in[side] = keyset_find(&comparison->sides[side].set, text) != KEYSET_ABSENT;
    minhash_ranks(minhash, text, comparison->first_slot, comparison->slots_listed, shingle->ranks);
    for (size_t slot = 0; slot < comparison->slots_listed; slot++)
        comparison->rank_limit = fmax(comparison->rank_limit, (double)shingle->ranks[slot] + 1);
}

static void list_shingles(struct comparison *comparison, const struct minhash *minhash)
{
    const struct side *sides = comparison->sides;

    if (comparison->slots_shown == 0 || comparison->either > MOST_LISTED || sides[0].set.count == 0 ||
        sides[1].set.count == 0)
        return;
    comparison->slots_listed = MIN(comparison->slots_shown, LISTED_SLOTS);
    comparison->rank_limit = rank_limit_of(minhash);
    for (const struct side *side = sides; side < sides + 2; side++)
        for (size_t i = 0; i < side->shingles.count && comparison->listed_count < comparison->either; i++)
            list_shingle(comparison, minhash, side->shingles.items[i]);
}

bool comparison_open(struct comparison *comparison, const struct object *object, struct document_pair pair,
                     size_t first_slot, struct error *error)
{
    const struct minhash *minhash = object_state(object);
    const struct side *sides = comparison->sides;

    *comparison = (struct comparison){.shingling = corpus_rules(object_corpus(object)).shingling,
                                      .k = minhash->k,
                                      .first_slot = first_slot < minhash->k ? first_slot : 0};
    if (first_slot != NO_WINNERS)
        comparison->slots_shown = MIN(minhash->k - comparison->first_slot, MOST_WINNERS);
    if (!add_side(comparison, object, pair.first, error) || !add_side(comparison, object, pair.second, error))
        return false;
    if (comparison->side_count == 2) {
        comparison->agree = minhash_compare(minhash, sides[0].signature, sides[1].signature);
        comparison->shared = keyset_count_shared(&sides[0].set, &sides[1].set);
        comparison->either = sides[0].set.count + sides[1].set.count - comparison->shared;
        list_shingles(comparison, minhash);
    }
    return true;
}

void comparison_close(struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->side_count; i++)
        side_close(&comparison->sides[i]);
}

static void report_fields(struct report *report, const struct comparison *comparison)
{
    const struct side *sides = comparison->sides;
    size_t smaller = sides[1].set.count < sides[0].set.count ? 1 : 0;
    struct interval interval = {NAN, NAN};

    if (comparison->either > 0)
        interval = wilson_interval(comparison->agree, comparison->k);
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
    report_field(report, "containment", value_real(comparison_containment(comparison, smaller)));
    report_field(report, "a_in_b", value_real(comparison_containment(comparison, 0)));
    report_field(report, "b_in_a", value_real(comparison_containment(comparison, 1)));
}

static void summarise(struct report *report, const struct comparison *comparison)
{
    if (comparison->either == 0)
        report_summary(report, ROLE_TEXT, _("Both are empty, so their similarity is undefined."));
    else
        report_summary(report, ROLE_TEXT, _("%s and %s: estimate %.3f (%s of %s slots agree), exact %.3f."),
                       SHOW_TEXT(comparison->sides[0].name), SHOW_TEXT(comparison->sides[1].name),
                       comparison_estimate(comparison), SHOW_COUNT(comparison->agree),
                       SHOW_COUNT(comparison->k), comparison_exact(comparison));
}

bool comparison_report(const struct object *object, struct document_pair pair, bool draws,
                       struct report *report, struct error *error)
{
    struct comparison comparison;
    bool ok = comparison_open(&comparison, object, pair, draws ? 0 : NO_WINNERS, error);

    if (ok) {
        report_fields(report, &comparison);
        summarise(report, &comparison);
        if (!object_takes_seed(object))
            report_note(report, _("These slots were not chosen at random, so they are not independent, and the "
                                  "95%% interval may be too narrow."));
        if (draws)
            view_minhash(report, &comparison);
    }
    comparison_close(&comparison);
    return ok;
}

bool comparison_explain(const struct object *object, struct document_pair pair,
                        const struct lsh_setting *setting, struct report *report, struct error *error)
{
    struct banding banding = setting->banding;
    size_t band = closest_band(banding, pair.first->signature, pair.second->signature);
    struct comparison comparison;
    bool ok = comparison_open(&comparison, object, pair, band * banding.rows, error);

    if (ok) {
        comparison.slots_shown = MIN(comparison.slots_shown, banding.rows);
        view_why_pair(report, &comparison, setting);
        report_field(report, "estimate", value_real(comparison_estimate(&comparison)));
        report_field(report, "exact", value_real(comparison_exact(&comparison)));
    }
    comparison_close(&comparison);
    return ok;
}
