/* The commands that work on files of any size: once, distinct, common, top, median, largest and missing. */
#include "app/commands/jobs/inputs.h"
#include "app/commands/jobs/summary.h"
#include "app/language/number.h"
#include "app/platform/files.h"
#include "app/platform/system.h"

#include <math.h>

enum { USUAL_BUDGET = 1 << 30 };

/* The choices of method=, in order. */
enum { METHOD_EXACT, METHOD_BLOOM };

/* The parameters that every job has, and the end of a list. */
#define SHARED_SPECS                                                                                           \
    {"mem",                                                                                                    \
     PARAM_COUNT,                                                                                              \
     NULL,                                                                                                     \
     N_("the memory budget; by default 1 GiB, or half of the free memory if that is less"),                    \
     1000,                                                                                                     \
     UINT64_C(1) << 40,                                                                                        \
     .counts_bytes = true},                                                                                    \
        {"out", PARAM_PATH, NULL, N_("write the answer to this file; - is standard output")},                  \
        {"tmp", PARAM_PATH, NULL,                                                                              \
         N_("the folder for temporary parts; by default TMPDIR or /tmp, or /var/tmp if those are in memory")}, \
        {"full", PARAM_COUNT,      "1e10", N_("the number of keys that the panel \"At full size\" assumes"),   \
         1,      UINT64_C(1) << 60},                                                                           \
        {"full_mem",                                                                                           \
         PARAM_COUNT,                                                                                          \
         "1GB",                                                                                                \
         N_("the memory that the panel \"At full size\" assumes"),                                             \
         1000,                                                                                                 \
         UINT64_C(1) << 50,                                                                                    \
         .counts_bytes = true},                                                                                \
    {                                                                                                          \
        NULL                                                                                                   \
    }

static const struct param_spec JOB_PARAMS[] = {
    {"keys", PARAM_CHOICE, "text", N_("lines of text, or 32-bit integers, unsigned or signed"),
     .choices = (const char *const[]){"text", "u32", "i32", NULL}},
    {"reseed", PARAM_FLAG, "yes",
     N_("reseed=no splits a part again with the same hash, to show that no key moves")},
    SHARED_SPECS,
};

static const struct param_spec ORDER_PARAMS[] = {
    {"keys", PARAM_CHOICE, "u32", N_("32-bit integers, unsigned or signed"),
     .choices = (const char *const[]){"u32", "i32", NULL}},
    SHARED_SPECS,
};

static uint64_t choose_budget(struct call *call)
{
    if (params_has(call->params, "mem"))
        return params_whole(call->params, "mem");

    uint64_t budget = (uint64_t)fmin(USUAL_BUDGET, free_memory() / 2);

    report_note(call->report, _("With no mem=, the budget is %s."), SHOW_BYTES(budget));
    return budget;
}

static struct key_domain job_domain(const Params *params)
{
    const char *keys = params_find(params, "keys")->spec->choices[params_whole(params, "keys")];

    if (g_str_equal(keys, "text"))
        return job_text_domain(params);
    return (struct key_domain){KEYS_VALUES, UINT64_C(1) << 32,
                               .width = g_str_equal(keys, "i32") ? SIGNED_32 : UNSIGNED_32};
}

/* The request says what is asked, and this fills in the rest. */
static bool run_job(struct call *call, struct job_request request)
{
    bool names_folder = params_has(call->params, "tmp");
    g_autofree char *folder = path_expand(names_folder ? params_text(call->params, "tmp") : temporary_folder());
    request.domain = job_domain(call->params);
    if (request.goal != GOAL_KEYS)
        request.domain.hint_for_text =
            _("This job takes only integers. For text, there are `top`, `once` and `distinct`.");
    request.is_approximate =
        request.question == ASK_COMMON && params_whole(call->params, "method") == METHOD_BLOOM;
    request.reseeds = request.goal != GOAL_KEYS || params_whole(call->params, "reseed");
    request.reseed_place = request.goal == GOAL_KEYS ? params_place(call->params, "reseed") : NOWHERE;
    request.folder = folder;
    request.full_size =
        (struct full_size){params_whole(call->params, "full"), params_whole(call->params, "full_mem")};
    request.budget_place = params_place(call->params, "mem");
    g_autoptr(Job) job = job_create(&request, call->task, call->report, call->error);
    struct output *output = NULL;

    if (!job_add_named_sources(call, job, &request))
        return false;
    if (names_folder && !job_check_folder(job))
        return false;
    if (!call_open_output(call, &output))
        return false;

    bool ok = job_run(job, choose_budget(call), output);

    if (ok)
        job_summarise(call, &request, job);
    else if (call->error->code == ERROR_ENCODING && call->error->file != NULL && call->words->len > 1)
        error_replace_hint(call->error, _("encoding= is for all the files of a job. If only this one differs, "
                                          "convert it first: iconv -f gb18030 -t utf-8."));
    g_clear_pointer(&job, job_destroy); /* this frees the disk space of the parts, which a backup may need */
    return output_close(output, ok, call->error);
}

static bool run_once(struct call *call)
{
    return run_job(call, (struct job_request){ASK_ONCE});
}

static bool run_distinct(struct call *call)
{
    return run_job(call, (struct job_request){ASK_DISTINCT});
}

static bool run_common(struct call *call)
{
    return run_job(call, (struct job_request){ASK_COMMON});
}

static bool run_top(struct call *call)
{
    return run_job(call, (struct job_request){ASK_DISTINCT, params_whole(call->params, "n"),
                                              .omits_counts = !params_whole(call->params, "counts")});
}

static bool run_median(struct call *call)
{
    if (params_has(call->params, "rank") && params_typed(call->params, "quantile"))
        return FAIL(call->error, params_place(call->params, "quantile"), ERROR_CONFLICT,
                    _("rank= and quantile= both say which value is wanted.\nKeep one of them."));
    return run_job(call, (struct job_request){.goal = GOAL_RANK,
                                              .quantile = params_real(call->params, "quantile"),
                                              .rank = params_whole(call->params, "rank"),
                                              .rank_place = params_place(call->params, "rank")});
}

static bool run_largest(struct call *call)
{
    return run_job(call, (struct job_request){.goal = GOAL_LARGEST, .wanted = params_whole(call->params, "n")});
}

static bool run_missing(struct call *call)
{
    int64_t least = job_domain(call->params).width == SIGNED_32 ? INT32_MIN : 0, start = least;
    const char *from = params_text(call->params, "from");
    struct number number;

    if (from != NULL && (!number_parse(from, &number) || !number_to_integer(number, &start) || start < least ||
                         start > least + UINT32_MAX))
        return FAIL(call->error, params_place(call->params, "from"), ERROR_RANGE,
                    _("from=%s is not one of the values.\nGive an integer from %s to %s."), SHOW_TEXT(from),
                    value_show(value_integer(least)).text, value_show(value_integer(least + UINT32_MAX)).text);
    return run_job(call, (struct job_request){.goal = GOAL_MISSING, .start = (uint64_t)(start - least)});
}

const struct command ONCE_COMMAND = {
    .name = "once",
    .usage = N_("once FILE... keys=text|u32|i32 mem=SIZE"),
    .summary = N_("the keys that occur exactly once, in a file of any size"),
    .details = N_("The answer is exact at any budget. Integers go through a bitmap, a range at a time, and "
                  "come out ascending; text is counted in a table, and what does not fit is partitioned by "
                  "hash. You can give range= or random= instead of a file."),
    .example = "once random=200000 among=100000 like=url mem=256KiB",
    .most_words = ANY_NUMBER,
    .words = WORDS_PATH,
    .params = {JOB_PARAMS, KEY_SOURCE_PARAMS},
    .run = run_once,
};

const struct command DISTINCT_COMMAND = {
    .name = "distinct",
    .usage = N_("distinct FILE... keys=text|u32|i32 mem=SIZE"),
    .summary = N_("the distinct keys of a file of any size"),
    .details = N_("The answer is exact at any budget. Integers go through a bitmap, a range at a time, and "
                  "come out ascending; text is counted in a table, and what does not fit is partitioned by "
                  "hash. You can give range= or random= instead of a file."),
    .example = "distinct random=100000 keys=u32 mem=40MiB",
    .most_words = ANY_NUMBER,
    .words = WORDS_PATH,
    .params = {JOB_PARAMS, KEY_SOURCE_PARAMS},
    .run = run_distinct,
};

const struct command COMMON_COMMAND = {
    .name = "common",
    .usage = N_("common FILE FILE keys=text|u32|i32 mem=SIZE"),
    .summary = N_("the keys that two files of any size share"),
    .details = N_("The answer is exact at any budget. Integers go through a bitmap, a range at a time, and "
                  "come out ascending; text is counted in a table, and what does not fit is partitioned by "
                  "hash. Only the first file's keys are held, so name the smaller one first."),
    .example = "generate range=1..60000 prefix=user out=monday.txt\ngenerate range=50001..90000 prefix=user "
               "out=tuesday.txt\n"
               "common monday.txt tuesday.txt mem=256KiB\ncommon monday.txt tuesday.txt mem=64KiB method=bloom",
    .least_words = 2,
    .most_words = 2,
    .words = WORDS_PATH,
    .params = {JOB_PARAMS,
               (const struct param_spec[]){
                   {"method", PARAM_CHOICE, "exact",
                    N_("bloom finds every common key, but may add a few false positives"),
                    .choices = (const char *const[]){"exact", "bloom", NULL}},
                   {NULL}},
               KEY_SOURCE_PARAMS},
    .run = run_common,
};

const struct command TOP_COMMAND = {
    .name = "top",
    .usage = N_("top FILE... n=10 mem=SIZE"),
    .summary = N_("the most frequent keys of a file of any size"),
    .details = N_("Counts are exact at any budget, and keys with equal counts are sorted by key. out= writes "
                  "each key and its count, as TSV that is safe in a spreadsheet; with counts=no, it writes the "
                  "keys unaltered. You can give range= or random= instead of a file."),
    .example = "top random=300000 dist=zipf like=url n=5 mem=256KiB",
    .most_words = ANY_NUMBER,
    .words = WORDS_PATH,
    .params = {JOB_PARAMS,
               (const struct param_spec[]){
                   {"n", PARAM_COUNT, "10", N_("n is the number of keys to list; n=all ranks every key"), 1,
                    INT64_MAX, .takes_all = true},
                   {"counts", PARAM_FLAG, "yes", N_("with no, out= gets only the keys, byte for byte")},
                   {NULL}},
               KEY_SOURCE_PARAMS},
    .run = run_top,
};

const struct command MEDIAN_COMMAND = {
    .name = "median",
    .usage = N_("median FILE... rank=N quantile=99% mem=SIZE"),
    .summary = N_("the median of the integers in a file of any size"),
    .details =
        N_("It counts the values in bins, keeps the bin that holds the wanted rank, and counts again within "
           "that. The answer is exact at any budget. Of two middle values, it gives the lower. You can give "
           "range= or random= instead of a file."),
    .example = "median random=1e6 mem=1MiB",
    .most_words = ANY_NUMBER,
    .words = WORDS_PATH,
    .params = {ORDER_PARAMS,
               (const struct param_spec[]){
                   {"rank", PARAM_COUNT, NULL, N_("find the value of this rank instead; 1 is the least"), 1,
                    INT64_MAX},
                   {"quantile", PARAM_FRACTION, "0.5",
                    N_("find the least value that this share of the input does not exceed, such as 99%"),
                    .most = 1},
                   {NULL}},
               KEY_SOURCE_PARAMS},
    .run = run_median,
};

const struct command LARGEST_COMMAND = {
    .name = "largest",
    .usage = N_("largest FILE... n=10 mem=SIZE"),
    .summary = N_("the largest integers of a file of any size"),
    .details =
        N_("They descend, and repeats count. A min-heap keeps the largest so far; if they do not fit in the "
           "budget, the file is sorted on disk. You can give range= or random= instead of a file."),
    .example = "largest random=1e6 n=100 mem=1KiB",
    .most_words = ANY_NUMBER,
    .words = WORDS_PATH,
    .params = {ORDER_PARAMS,
               (const struct param_spec[]){{"n", PARAM_COUNT, "10",
                                            N_("n is the number of integers to list; n=all sorts them all"), 1,
                                            INT64_MAX, .takes_all = true},
                                           {NULL}},
               KEY_SOURCE_PARAMS},
    .run = run_largest,
};

const struct command MISSING_COMMAND = {
    .name = "missing",
    .usage = N_("missing FILE... from=N mem=SIZE"),
    .summary = N_("the least integer that a file of any size does not hold"),
    .details =
        N_("The values go through a bitmap, a range at a time, until a bit stays clear. The answer is exact "
           "at any budget, even if values repeat. You can give range= or random= instead of a file."),
    .example = "missing random=1e6 among=100000 mem=1MiB",
    .most_words = ANY_NUMBER,
    .words = WORDS_PATH,
    .params = {ORDER_PARAMS,
               (const struct param_spec[]){{"from", PARAM_TEXT, NULL,
                                            N_("start from this integer; by default 0, or -2^31 for keys=i32")},
                                           {NULL}},
               KEY_SOURCE_PARAMS},
    .run = run_missing,
};
