/* bench: every MinHash kernel that this CPU has, against the plain loop, on the same work. */
#include "app/commands/command.h"
#include "app/experiments/stopwatch.h"
#include "app/language/param_values.h"
#include "core/minhash.h"

enum { WARM_UP = 10 };

static const char *const SUBJECTS[] = {"minhash", NULL};

static const struct param_spec PARAMS[] = {
    {"k", PARAM_COUNT, "1024", "k is the number of slots", 1, 1 << 16},
    {"n", PARAM_COUNT, "1000", "n is the number of shingles", 1, 1000000},
    {"coef", PARAM_CHOICE, "linear", "the slots' coefficients",
     .choices = (const char *const[]){"random", "linear", NULL}},
    {"rounds", PARAM_COUNT, "100", "the number of timed rounds", 1, MOST_ROUNDS},
    {NULL},
};

/* Contestant 0 is the plain loop. */
struct workload {
    struct minhash minhash;
    uint64_t *hashes;
    size_t n;
    struct kernels kernels[ISA_COUNT + 1];
    uint64_t *signatures[ISA_COUNT + 1];
};

static void sign(void *context, size_t contestant)
{
    const struct workload *work = context;
    const struct minhash *minhash = &work->minhash;
    uint64_t *signature = work->signatures[contestant];

    minhash_clear(minhash, signature);
    if (contestant > 0)
        work->kernels[contestant].minhash_update.run(minhash->a, minhash->b, signature, minhash->k,
                                                     work->hashes, work->n);
    else
        for (size_t i = 0; i < work->n; i++)
            minhash_plain(minhash->a, minhash->b, signature, minhash->k, work->hashes[i]);
}

static void prepare(struct workload *work, struct call *call)
{
    struct generator elements = {.prefix = (char[]){"shingle_"}, .pad = 8};
    char text[GENERATED_KEY_BYTES];

    if (params_whole(call->params, "coef") == 0)
        minhash_choose_random(&work->minhash, 1);
    else
        minhash_choose_linear(&work->minhash);
    work->n = params_whole(call->params, "n");
    work->hashes = report_allocate(call->report, work->n, sizeof(uint64_t));
    for (size_t i = 0; i < work->n; i++)
        work->hashes[i] =
            hash_key(work->minhash.hasher, (struct key){text, generator_spell(&elements, (int64_t)i, text)});
}

static size_t enter_contestants(struct workload *work, struct timing *rows, struct call *call)
{
    size_t count = 1;

    rows[0] = (struct timing){.name = "plain loop", .isa = ISA_SCALAR};
    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        if (!isa_is_available(isa))
            continue;
        work->kernels[count] = kernels_for(isa);

        enum isa ran = work->kernels[count].minhash_update.isa;

        rows[count++] = (struct timing){report_format(call->report, "%s, blocked", isa_title(ran)), ran,
                                        .is_in_use = isa == call->session->machine.kernels.isa};
    }
    for (size_t i = 0; i < count; i++)
        work->signatures[i] = report_allocate(call->report, work->minhash.k, sizeof(uint64_t));
    return count;
}

static void present(const struct workload *work, struct timing *rows, size_t count, struct call *call)
{
    struct report *report = call->report;
    size_t k = work->minhash.k;
    uint64_t checksum = 0;

    for (size_t j = 0; j < k; j++)
        checksum ^= work->signatures[0][j];
    for (size_t i = 0; i < count; i++) {
        rows[i].mismatches = k - minhash_agreement(work->signatures[0], work->signatures[i], k);
        if (rows[i].is_in_use)
            report_summary(
                report, rows[i].mismatches > 0 ? ROLE_WRONG : ROLE_TEXT,
                "The %s kernel, which is in use, runs at %s the plain loop's speed; %s of %s slots differ.",
                isa_title(rows[i].isa), SHOW_AS(VALUE_FACTOR, rows[0].best / rows[i].best),
                SHOW_COUNT(rows[i].mismatches), SHOW_COUNT(k));
    }
    report_field(report, "k", value_count(k));
    report_field(report, "n", value_count(work->n));
    report_field(report, "signature_xor", value_hash(checksum));
    report_field(report, "cpu", value_text(describe_cpu(report)));
    view_timing(report,
                &(struct timing_panel){
                    .workload = report_format(
                        report, "MinHash update: %s x %s, already hashed by SHA-256; %s coefficients",
                        COUNTED(k, "slot"), COUNTED(work->n, "shingle"), params_text(call->params, "coef")),
                    .operation = "slot update",
                    .cpu = describe_cpu(report),
                    .compiler = describe_compiler(),
                    .rounds = (unsigned)params_whole(call->params, "rounds"),
                    .rows = rows,
                    .count = count,
                });
}

static bool run_bench(struct call *call)
{
    struct workload work = {0};
    struct timing rows[ISA_COUNT + 1];
    uint64_t subject = 0;

    if (call->words->len > 0 && !choose(call_word(call, 0).text, SUBJECTS, "benchmark",
                                        call_word(call, 0).place, &subject, call->error))
        return false;

    bool ok = minhash_init(&work.minhash, params_whole(call->params, "k"), (struct hasher){HASH_SHA256},
                           NULL) == STATUS_OK ||
              fail_for_memory(call->error);

    if (ok) {
        prepare(&work, call);

        struct race race = {sign,
                            &work,
                            enter_contestants(&work, rows, call),
                            WARM_UP,
                            (unsigned)params_whole(call->params, "rounds"),
                            (double)work.minhash.k * (double)work.n};

        ok = race_run(&race, rows, &call->session->machine, call->error);
        if (ok)
            present(&work, rows, race.contestants, call);
    }
    minhash_destroy(&work.minhash);
    return ok;
}

const struct command BENCH_COMMAND = {
    .name = "bench",
    .usage = "bench [minhash]",
    .summary = "time the vector kernels against the plain loop",
    .details = "Each kernel that this CPU has makes the same signature, in turns. The speed-up compares the "
               "best rounds.",
    .example = "bench minhash k=256 n=500 rounds=20",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .choices = SUBJECTS,
    .params = {PARAMS},
    .run = run_bench,
};
