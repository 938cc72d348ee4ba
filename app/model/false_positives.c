#include "app/model/false_positives.h"

#include "app/model/object_private.h"
#include "views/report/scale.h"

#include <math.h>

enum { LIVE_NON_MEMBERS = 10000, POINTS_PER_RUN = 16, NON_MEMBER_BYTES = 16 };

/* The same probes serve every live measurement, so the curve shows the filter's change and not the probes'. */
struct non_members {
    bool has_prefix;
    struct key keys[LIVE_NON_MEMBERS];
    char bytes[LIVE_NON_MEMBERS * NON_MEMBER_BYTES + GENERATED_KEY_BYTES];
};

static bool needs_prefix(const struct object *object)
{
    return object->truth.is_incomplete && object_domain(object).type == KEYS_TEXT;
}

struct source *non_members_source(const struct object *object, uint64_t count, uint64_t variant)
{
    uint64_t universe = domain_universe(object_domain(object));
    struct generator generator = generator_random(count, universe, mix64(variant) ^ GOLDEN_GAMMA);

    generator.draw = count <= universe ? DRAW_DISTINCT : DRAW_UNIFORM;
    generator.prefix = needs_prefix(object) ? g_strdup(NON_MEMBER_PREFIX) : NULL;
    return source_of_generator(generator);
}

void tally_add(struct tally *total, struct tally more)
{
    total->non_members += more.non_members;
    total->false_positives += more.false_positives;
    total->members += more.members;
    total->false_negatives += more.false_negatives;
    total->unknown += more.unknown;
    total->distinct = more.distinct;
    total->independent += more.independent;
}

double tally_rate(struct tally tally)
{
    return tally.non_members > 0 ? (double)tally.false_positives / (double)tally.non_members : NAN;
}

static void tally_answers(const bool *answers, const enum truth *truths, size_t count, struct tally *tally)
{
    for (size_t i = 0; i < count; i++) {
        tally->non_members += truths[i] == TRUTH_ABSENT;
        tally->false_positives += truths[i] == TRUTH_ABSENT && answers[i];
        tally->members += truths[i] == TRUTH_MEMBER;
        tally->false_negatives += truths[i] == TRUTH_MEMBER && !answers[i];
        tally->unknown += truths[i] == TRUTH_UNKNOWN;
    }
}

static void tally_batch(const struct object *filter, const struct exact_set *truth, struct keys keys,
                        enum truth *truths, struct tally *tally)
{
    bool answers[STREAM_BATCH];

    object_ask(filter, keys, answers, NULL);
    truth_lookup(truth, keys, truths);
    tally_answers(answers, truths, keys.count, tally);
}

/* How often each non-member has come. */
struct repeats {
    struct keyset non_members;
    GArray *copies; /* of uint64_t */
    uint64_t count; /* non-members that had come before */
    double pairs;   /* of equal non-members */
};

static bool count_repeats(struct repeats *repeats, struct keys keys, const enum truth *truths,
                          struct error *error)
{
    struct key non_members[STREAM_BATCH];
    size_t numbers[STREAM_BATCH], count = 0;

    for (size_t i = 0; i < keys.count; i++)
        if (truths[i] == TRUTH_ABSENT)
            non_members[count++] = keys.texts[i];
    if (repeats->non_members.count >= MOST_COUNTED_NON_MEMBERS ||
        repeats->non_members.used_bytes >= TRUTH_BYTES)
        keyset_find_many(&repeats->non_members, non_members, count, numbers);
    else if (keyset_insert_many(&repeats->non_members, non_members, count, numbers) != STATUS_OK)
        return fail_for_memory(error);
    g_array_set_size(repeats->copies, (guint)repeats->non_members.count);
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] == KEYSET_ABSENT)
            continue;

        uint64_t earlier = g_array_index(repeats->copies, uint64_t, numbers[i])++;

        repeats->count += earlier > 0;
        repeats->pairs += (double)earlier;
    }
    return true;
}

bool rates_measure(const struct object *filter, const struct exact_set *truth, const struct source *source,
                   struct task *task, struct report *report, struct tally *tally, struct error *error)
{
    g_autoptr(KeyStream) stream = key_stream_open(source, object_domain(filter), _("Measuring"), task, error);
    g_autoptr(GArray) copies = g_array_new(FALSE, TRUE, sizeof(uint64_t));
    bool may_repeat = source->type != SOURCE_GENERATED || !generator_is_recognisable(&source->generator);
    enum read_result result = stream != NULL ? READ_OK : READ_FAILED;
    struct repeats repeats = {.copies = copies};
    enum truth truths[STREAM_BATCH];
    struct keys keys;

    while (result == READ_OK && (result = key_stream_next(stream, STREAM_BATCH, &keys, error)) == READ_OK) {
        tally_batch(filter, truth, keys, truths, tally);
        if (may_repeat && !count_repeats(&repeats, keys, truths, error))
            result = READ_FAILED;
    }
    keyset_destroy(&repeats.non_members);
    if (result != READ_END)
        return false;

    double asked = (double)tally->non_members;

    tally->distinct = tally->non_members - repeats.count;
    tally->independent = repeats.count > 0 ? asked * asked / (asked + 2 * repeats.pairs) : asked;
    key_stream_note(stream, report);
    return true;
}

double rates_exact(const struct object *object, double max_steps)
{
    enum { SMALL_FILTER = 4096 };
    const struct false_positives *rates = &object_kind(object)->model.false_positives;

    if (rates->exact == NULL || object_cells(object).count > SMALL_FILTER || isnan(object_theory(object)))
        return NAN;
    return rates->exact(object_params(object), object_n(object), max_steps);
}

double rates_floor(const struct object *object)
{
    const struct false_positives *rates = &object_kind(object)->model.false_positives;

    if (rates->floor == NULL)
        return NAN;
    return rates->floor(object_params(object), (double)object_n(object));
}

void rates_theory_facts(const struct object *object, struct table *facts, const char *theory_id)
{
    double theory = object_theory(object), exact = rates_exact(object, 20.0 * LIVE_PROBES);
    double least = rates_floor(object);

    table_fact(facts, theory_id, _("rate in theory"), value_rate(theory),
               _(object_kind(object)->model.false_positives.formula));
    if (isfinite(exact))
        table_fact(facts, "fpr_exact", _("exact mean rate"), value_rate(exact),
                   _("over all filters of this m, k and n"));
    if (isnan(theory))
        report_field(facts->report, "fpr_exact", value_none());
    if (isfinite(least))
        table_fact(facts, "fpr_floor", _("floor"), value_rate(least),
                   _("1 - e^(-n/2^32): the hash has 32 bits"));
}

static const struct non_members *live_non_members(struct object *object)
{
    struct non_members *non_members = object->rates.non_members;

    if (non_members != NULL && non_members->has_prefix == needs_prefix(object))
        return non_members;

    g_autoptr(Source) source = non_members_source(object, LIVE_NON_MEMBERS, UINT64_MAX);

    non_members = object->rates.non_members = g_renew(struct non_members, non_members, 1);
    non_members->has_prefix = needs_prefix(object);
    for (size_t i = 0; i < LIVE_NON_MEMBERS; i++) {
        char *text = non_members->bytes + i * NON_MEMBER_BYTES;

        non_members->keys[i] = (struct key){
            text, generator_spell(&source->generator, generator_number(&source->generator, i), text)};
    }
    return non_members;
}

/* While every member gets "maybe", a probe that gets "no" need not be looked up in the exact set. */
static void tally_live_batch(const struct object *object, struct keys keys, struct tally *tally)
{
    struct key doubtful[STREAM_BATCH];
    enum truth truths[STREAM_BATCH];
    bool answers[STREAM_BATCH];
    size_t count = 0;

    if (object->rates.may_deny_members || object->truth.is_incomplete) {
        tally_batch(object, &object->truth, keys, truths, tally);
        return;
    }
    object_ask(object, keys, answers, NULL);
    for (size_t i = 0; i < keys.count; i++) {
        doubtful[count] = keys.texts[i];
        count += answers[i];
    }
    memset(answers, true, count);
    truth_lookup(&object->truth, (struct keys){doubtful, NULL, count}, truths);
    tally_answers(answers, truths, count, tally);
    tally->non_members += keys.count - count;
}

struct rate_point rates_now(struct object *object)
{
    struct keys keys = {live_non_members(object)->keys, NULL, LIVE_NON_MEMBERS};
    struct tally tally = {0};

    for (size_t first = 0; first < keys.count; first += STREAM_BATCH)
        tally_live_batch(object, keys_slice(keys, first, MIN(STREAM_BATCH, keys.count - first)), &tally);
    return (struct rate_point){object_n(object), tally.false_positives, tally.non_members};
}

static bool is_followed(const struct object *object)
{
    return object->detail == BUILD_FULL && object_can(object, HAS_FALSE_POSITIVES) &&
           !object_can(object, CAN_BUILD);
}

uint64_t rates_keys_until_next(const struct object *object)
{
    enum { AMONG_DUPLICATES = 64 }; /* Among duplicates n hardly grows, and single keys would be slow. */

    if (!is_followed(object))
        return UINT64_MAX;
    return MAX(object->rates.next_n - MIN(object->truth.n, object->rates.next_n),
               MIN(object->truth.n / 64 + 1, AMONG_DUPLICATES));
}

void rates_note(struct object *object, uint64_t expected_n)
{
    struct rate_history *history = &object->rates;
    uint64_t n = object->truth.n, stride = MAX(MAX(expected_n, n) / POINTS_PER_RUN, 1);

    if (!is_followed(object) || n < history->next_n)
        return;
    if (n >= stride) {
        struct rate_point point = rates_now(object);

        g_array_append_val(history->points, point);
    }
    history->next_n = n - n % stride + stride;
}

void rates_forget_beyond(struct object *object)
{
    GArray *points = object->rates.points;

    while (points->len > 0 && g_array_index(points, struct rate_point, points->len - 1).n >= object->truth.n)
        g_array_set_size(points, points->len - 1);
    object->rates.may_deny_members = true;
    object->rates.next_n = MIN(object->rates.next_n, object->truth.n + 1);
}

static double theory(const struct object *object, double n)
{
    return object->recipe.kind->model.false_positives.theory(object->recipe.params, n);
}

static bool axes_still_suit(const struct object *object, const struct rate_axes *axes, double n)
{
    bool is_near_the_end = n >= axes->n_high * 0.95;
    bool curve_is_flat = theory(object, axes->n_high) < axes->rate_high / 1000;
    bool curve_is_steep = n == 0 && theory(object, axes->n_high / 8) > axes->rate_high;

    return !is_near_the_end && !curve_is_flat && !curve_is_steep;
}

/* The axis reaches a little beyond the planned n. Without a plan, it reaches to a rate of a few per cent. */
static double choose_n_high(const struct object *object, double n)
{
    double planned = params_real(object_params(object), "n"), high = planned > 0 ? planned : 4;

    while (planned == 0 && theory(object, 1.5 * high) < 0.05 && (n == 0 || high < 2 * n + 20))
        high *= 1.25;
    return round_up_nicely(1.2 * fmax(high, n));
}

static void choose_axes(const struct object *object, struct rate_point now, struct rate_axes *axes)
{
    double n = (double)now.n, rate = fmax(theory(object, n), (double)now.hits / fmax((double)now.probes, 1));

    if (!axes_still_suit(object, axes, n))
        *axes = (struct rate_axes){choose_n_high(object, n), 0};
    if (rate < axes->rate_high)
        return;

    double top_of_curve = fmin(theory(object, axes->n_high), 4 * theory(object, axes->n_high / 2));

    axes->rate_high = fmin(round_up_nicely(fmax(top_of_curve, 1.2 * rate)), 1);
}

struct rate_chart rates_chart(struct object *object, struct rate_axes *axes)
{
    struct rate_chart chart = {.history = object->rates.points, .now = rates_now(object)};

    choose_axes(object, chart.now, axes);
    chart.n_high = axes->n_high;
    chart.rate_high = axes->rate_high;
    chart.theory_now = object_theory(object);
    chart.capacity = params_whole(object->recipe.params, "n");
    for (size_t i = 0; i < THEORY_SAMPLES; i++)
        chart.theory[i] = recipe_theory(object->recipe, chart.n_high * (double)i / (THEORY_SAMPLES - 1));
    return chart;
}
