/* bench minhash: times the MinHash update, and shows where the time to make a signature goes.
 *
 * The main race is the "ladder". It climbs from the plain loop, through the compiler's vectorised loop and a
 * hand-written one, to the blocked kernels. */
#include "core/similarity/minhash.h"
#include "app/commands/bench/arm_record.h"
#include "app/commands/bench/bench.h"
#include "app/input/generator.h"
#include "core/base/random.h"

enum {
    USUAL_ROUNDS = 100,
    ASIDE_ROUNDS = 7,
    MOST_UPDATES = 1 << 28,
    LEAST_TIMED = 20000,
    SCALING_LIMIT = 1024,
    MOST_SCALED = 4096,
    SHINGLE_BYTES = 16
};

struct workload {
    struct minhash minhash; /* it has enough slots for every race */
    struct key *shingles;
    uint64_t *hashes, *expected, *signatures;
    size_t k, n;
    bool is_fresh;
    struct random random;
    minhash_step_fn *steps[MOST_CONTESTANTS]; /* each contestant has either a step or an update */
    minhash_update_fn *updates[MOST_CONTESTANTS];
    agreement_fn *agreements[MOST_CONTESTANTS];
    uint64_t agree[MOST_CONTESTANTS];
};

static uint64_t *signature_of(const struct workload *work, size_t contestant)
{
    return work->signatures + contestant * work->k;
}

static void sign(void *context, size_t contestant)
{
    const struct workload *work = context;
    const uint64_t *a = work->minhash.a, *b = work->minhash.b;
    uint64_t *signature = memset(signature_of(work, contestant), 0xff, work->k * sizeof(uint64_t));

    if (work->updates[contestant] != NULL)
        work->updates[contestant](a, b, signature, work->k, work->hashes, work->n);
    else
        for (size_t i = 0; i < work->n && (work->k < MOST_SCALED || !should_stop()); i++)
            work->steps[contestant](a, b, signature, work->k, work->hashes[i]);
}

static void begin_round(void *context, size_t contestant)
{
    struct workload *work = context;

    for (size_t i = 0; i < work->n && work->is_fresh && contestant == 0; i++)
        work->hashes[i] = random_next(&work->random);
}

static void enter(struct workload *work, size_t contestant, minhash_step_fn *step, minhash_update_fn *update)
{
    work->steps[contestant] = step;
    work->updates[contestant] = update;
}

static void enter_update(struct bench *bench, struct workload *work, struct race_result *result, bool is_whole,
                         enum isa isa, const char *form, minhash_update_fn *update)
{
    bool is_in_use = update == bench->call->task->kernels.minhash_update.run;

    if (is_in_use || (is_whole && update != NULL))
        enter(work, bench_enter(bench, result, isa, is_in_use, "%s, %s", isa_title(isa), form), NULL, update);
}

/* Enters every kernel, or only the plain loop and the kernels of the instruction set in use. */
static void enter_ladder(struct bench *bench, struct workload *work, struct race_result *result, bool is_whole)
{
    enter(work, bench_enter(bench, result, ISA_SCALAR, false, "plain loop"), minhash_plain, NULL);
    FOR_EACH_FORM(table, bench, minhash_update)
    {
        enum isa isa = table->isa;
        bool is_in_use = isa == ISA_IN_USE(bench, minhash_update);

        if (isa != ISA_SCALAR && is_whole)
            enter(work, bench_enter(bench, result, isa, false, "%s, compiler's", isa_title(isa)),
                  table->minhash_auto.run, NULL);
        if (isa != ISA_SCALAR && (is_whole || is_in_use))
            enter(work, bench_enter(bench, result, isa, false, "%s, per element", isa_title(isa)),
                  table->minhash_step.run, NULL);
        enter_update(bench, work, result, is_whole, isa, "blocked", table->minhash_blocked.run);
        enter_update(bench, work, result, is_whole, isa, "VNNI", table->minhash_vnni.run);
    }
}

static bool race_updates(struct bench *bench, struct workload *work, struct race_result *result, size_t k,
                         size_t n)
{
    work->k = k;
    work->n = n;
    result->operation = "slot update";
    result->operations = k * n;
    if (!bench_race(bench, (struct race){sign, work, begin_round, (unsigned)(LEAST_TIMED / (k * n + 1))},
                    result, USUAL_ROUNDS))
        return false;
    for (size_t i = 0; i < result->count; i++)
        result->rows[i].mismatches = count_differing(signature_of(work, 0), signature_of(work, i), k);
    g_array_append_vals(bench->results.races, result, 1);
    return true;
}

static const char *absent_sets(struct report *report)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++)
        if (!isa_is_available(isa))
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", isa_title(isa));
    return report_format(report, "%s", names->str);
}

/* Our own kernels clear the destination of a multiply. Only gcc has an option to do the same in its loop. */
static void explain_stalled_compiler(struct report *report, const struct race_result *ladder)
{
    const struct timing *by_compiler = ladder->rows;

    while (by_compiler < ladder->rows + ladder->count && g_strcmp0(by_compiler->isa, isa_name(ISA_AVX512)) != 0)
        by_compiler++;
    if (by_compiler == ladder->rows + ladder->count || ladder->operations < LEAST_TIMED)
        return;

    const struct timing *per_element = by_compiler + 1;

    if (by_compiler->best > 2 * per_element->best)
        report_note(report,
                    _("The compiler's AVX-512 is slow here. On some Intel cores a 64-bit multiply waits for "
                      "the old value of its destination; the hand-written kernels clear that register first."));
}

static const char *describe_ladder(struct bench *bench, size_t k, size_t n, bool is_fresh)
{
    return report_format(bench->call->report,
                         is_fresh ? _("%s x %s, already hashed; %s coefficients; fresh inputs")
                                  : _("%s x %s, already hashed; %s coefficients"),
                         COUNTED(k, "%s slot", "%s slots"), COUNTED(n, "%s shingle", "%s shingles"),
                         params_text(bench->call->params, "coef"));
}

static bool time_ladder(struct bench *bench, struct workload *work, struct race_result *result, size_t k,
                        size_t n)
{
    struct report *report = bench->call->report;
    uint64_t checksum = 0;

    *result = (struct race_result){N_("MinHash update"), describe_ladder(bench, k, n, work->is_fresh),
                                   .axis = "k", .size = k};
    enter_ladder(bench, work, result, true);
    if (!race_updates(bench, work, result, k, n))
        return false;
    explain_stalled_compiler(report, result);
    for (size_t j = 0; j < k; j++)
        checksum ^= work->signatures[j];
    report_field(report, "k", value_count(k));
    report_field(report, "n", value_count(n));
    report_field(report, "signature_xor", value_hash(checksum));
    if (bench_shows(bench, PANEL_LADDER))
        panel_remark(
            panel_timings(report, &bench->results, result, 1),
            _("Compiler's: the plain loop, auto-vectorised. Per element: each call loads and stores every "
              "slot. Blocked: slots stay in registers while the hashes stream past. Not on this CPU: %s."),
            absent_sets(report));
    return true;
}

static void hash_shingles(void *context, size_t contestant)
{
    const struct workload *work = context;

    hash_keys((struct hasher){contestant < 2 ? HASH_SHA256 : HASH_XXH3}, work->shingles, work->n, work->hashes,
              contestant > 0 ? work->minhash.kernels : NULL);
}

static bool time_stages(struct bench *bench, struct workload *work, const struct race_result *ladder)
{
    struct report *report = bench->call->report;
    const struct kernels *kernels = work->minhash.kernels;
    const struct timing *ours = race_main_row(ladder);
    struct race_result result = {.operations = work->n, .rounds = ladder->rounds, .count = 3};
    double k = (double)work->k;

    if (!bench_race(bench, (struct race){hash_shingles, work}, &result, 0))
        return false;

    const struct pipeline pipelines[] = {
        {"Nettle's SHA-256 + plain loop", result.rows[0].best, ladder->rows[0].best * k},
        {report_format(report, "%s SHA-256 + %s",
                       kernels->sha256_batch.run != NULL ? isa_title(kernels->sha256_batch.isa) : "Nettle's",
                       ours->name),
         result.rows[1].best, ours->best * k},
        {report_format(report, "XXH3 + %s", ours->name), result.rows[2].best, ours->best * k},
    };

    panel_pipelines(report, pipelines, G_N_ELEMENTS(pipelines), work->k);
    return true;
}

/* One of k and n runs through the powers of four, while the other stays at `held`. */
static bool time_scaling(struct bench *bench, struct workload *work, bool varies_k, size_t held)
{
    struct report *report = bench->call->report;
    guint first = bench->results.races->len;
    const char *about = report_format(report, _("Speed-up over the plain loop, with %s."),
                                      varies_k ? COUNTED(held, "%s shingle", "%s shingles")
                                               : COUNTED(held, "%s slot", "%s slots"));

    for (size_t size = varies_k ? 4 : 1; size <= MOST_SCALED; size *= 4) {
        struct race_result result = {varies_k ? N_("against k") : N_("against shingles"),
                                     about,
                                     .axis = varies_k ? "k" : "n",
                                     .size = size,
                                     .rounds = ASIDE_ROUNDS,
                                     .is_aside = true};

        enter_ladder(bench, work, &result, false);
        if (!race_updates(bench, work, &result, varies_k ? size : held, varies_k ? held : size))
            return false;
    }
    panel_speedups(report, varies_k ? BELOW : BESIDE, &bench->results,
                   &g_array_index(bench->results.races, struct race_result, first),
                   bench->results.races->len - first);
    return true;
}

static bool time_mersenne(struct bench *bench, struct workload *work, size_t k, size_t n)
{
    struct race_result result = {N_("update mod 2^61-1"),
                                 _("The blocked update with the hash permutations of preset=datasketch"),
                                 .axis = "k",
                                 .size = k,
                                 .rounds = ASIDE_ROUNDS,
                                 .is_aside = true};

    work->is_fresh = false;
    for (size_t i = 0; i < n; i++)
        work->hashes[i] &= UINT32_MAX;
    FOR_EACH_FORM(table, bench, mersenne_update)
    enter(work,
          bench_enter(bench, &result, table->isa, table->isa == ISA_IN_USE(bench, mersenne_update), "%s",
                      isa_title(table->isa)),
          NULL, table->mersenne_update.run);
    if (!race_updates(bench, work, &result, k, n))
        return false;
    panel_timings(bench->call->report, &bench->results, &result, 1);
    return true;
}

static void compare(void *context, size_t contestant)
{
    struct workload *work = context;

    work->agree[contestant] = work->agreements[contestant](work->signatures, work->expected, work->k);
}

static bool time_agreement(struct bench *bench, struct workload *work)
{
    struct race_result result = {.work = N_("agreement"),
                                 .about = _("Two signatures, equal in about half their slots"),
                                 .operation = "slot",
                                 .axis = "k",
                                 .size = work->k,
                                 .operations = work->k,
                                 .rounds = ASIDE_ROUNDS,
                                 .is_aside = true};

    for (size_t j = 0; j < work->k; j++)
        work->expected[j] = work->signatures[j] ^ random_below(&work->random, 2);
    FOR_EACH_FORM(table, bench, agreement)
    work->agreements[bench_enter(bench, &result, table->isa, table->isa == ISA_IN_USE(bench, agreement), "%s",
                                 isa_title(table->isa))] = table->agreement.run;
    if (!bench_race(bench, (struct race){compare, work, .repeats = (unsigned)(LEAST_TIMED / (work->k + 1))},
                    &result, 0))
        return false;
    for (size_t i = 0; i < result.count; i++)
        result.rows[i].mismatches =
            work->agree[i] != minhash_agreement(work->signatures, work->expected, work->k);
    g_array_append_val(bench->results.races, result);
    panel_timings(bench->call->report, &bench->results, &result, 1);
    return true;
}

/* The shingles are shingle_00000000, shingle_00000001, and so on. */
static bool time_all(struct bench *bench, struct workload *work, size_t k, size_t n)
{
    size_t most_n = MAX(n, MOST_SCALED), few_k = MIN(k, SCALING_LIMIT), few_n = MIN(n, SCALING_LIMIT);
    struct generator spelling = {.prefix = (char[]){"shingle_"}, .pad = 8};
    g_autofree char *text = g_malloc(most_n * SHINGLE_BYTES + GENERATED_KEY_BYTES);
    g_autofree struct key *shingles = work->shingles = g_new(struct key, most_n);
    g_autofree uint64_t *hashes = work->hashes = g_new(uint64_t, most_n);
    g_autofree uint64_t *slots = work->expected = g_new(uint64_t, (MOST_CONTESTANTS + 1) * work->minhash.k);
    struct race_result ladder;

    work->signatures = slots + work->minhash.k;
    for (size_t i = 0; i < most_n; i++)
        shingles[i] = (struct key){text + i * SHINGLE_BYTES,
                                   generator_spell(&spelling, (int64_t)i, text + i * SHINGLE_BYTES)};
    hash_keys(work->minhash.hasher, shingles, most_n, hashes, work->minhash.kernels);
    if (!time_ladder(bench, work, &ladder, k, n))
        return false;

    bool shows_model = bench_shows(bench, PANEL_ARM) &&
                       (!isa_is_available(ISA_SVE) || params_has(bench->call->params, "panel"));
    const struct arm_record *record = shows_model ? arm_record_read(bench->call->report) : NULL;

    if (record != NULL)
        panel_arm_record(bench->call->report, record);
    if (bench_shows(bench, PANEL_STAGES) && !time_stages(bench, work, &ladder))
        return false;
    if (bench_shows(bench, PANEL_SCALING)) {
        if (!time_scaling(bench, work, true, few_n) || !time_scaling(bench, work, false, few_k))
            return false;
    }
    if (bench_shows(bench, PANEL_OTHERS)) {
        if (!time_mersenne(bench, work, few_k, few_n) || !time_agreement(bench, work))
            return false;
    }
    timing_data_add(bench->data, &bench->results);
    if (record != NULL)
        arm_record_list(record, bench->data);
    return true;
}

bool bench_minhash(struct bench *bench)
{
    struct call *call = bench->call;
    size_t k = (size_t)params_whole(call->params, "k"), n = (size_t)params_whole(call->params, "n");
    uint64_t updates = (uint64_t)k * n;
    struct workload work = {.is_fresh = params_whole(call->params, "inputs") != 0, .random = {1}};

    if (updates > MOST_UPDATES)
        return FAIL(call->error, params_place(call->params, "n"), ERROR_LIMIT,
                    _("That is %s in each round.\nKeep k times n within %s."),
                    COUNTED(updates, "%s slot update", "%s slot updates"), SHOW_COUNT(MOST_UPDATES));

    if (minhash_init(&work.minhash, MAX(k, MOST_SCALED), (struct hasher){HASH_SHA256}, &call->task->kernels) !=
        STATUS_OK) {
        minhash_destroy(&work.minhash);
        return fail_for_memory(call->error);
    }
    if (params_whole(call->params, "coef") == 0)
        minhash_choose_random(&work.minhash, 1);
    else
        minhash_choose_linear(&work.minhash);

    bool ok = time_all(bench, &work, k, n);
    minhash_destroy(&work.minhash);
    return ok;
}
