/* The commands that work on files of any size: once, distinct, common, top, median, largest, missing and
 * generate. */
#include "app/commands/jobs/job.h"
#include "app/commands/session/call.h"
#include "app/language/number.h"
#include "app/platform/files.h"
#include "app/platform/system.h"

#include <math.h>
#include <unistd.h>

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

/* Random integers are drawn from the 32-bit range, so that keys=u32 takes them. */
static struct key_domain text_domain(const Params *params)
{
    return (struct key_domain){KEYS_TEXT,
                               params_whole(params, "like") == LIKE_INT ? UINT64_C(1) << 32 : TEXT_UNIVERSE};
}

static struct source *open_source(struct call *call, const Params *params, const GArray *words,
                                  struct key_domain domain)
{
    struct source_request request = call_source_request(call, domain);

    request.words = words;
    request.params = params;
    request.is_restoring = false;
    request.reads_once = true;
    return source_new(&request, call->error);
}

/* If `path` is NULL, the source is the one that the parameters name. */
static bool add_source(struct call *call, struct job *job, struct key_domain domain, size_t side,
                       const char *path, struct place place)
{
    g_autoptr(Params) params = params_copy(call->params);
    g_autoptr(GArray) no_words = g_array_new(FALSE, FALSE, sizeof(struct token));

    if (path != NULL && !params_parse(params, spec_find(KEY_SOURCE_PARAMS, "file"), path, place, call->error))
        return false;

    struct source *source = open_source(call, params, no_words, domain);

    if (source == NULL)
        return false;

    job_add_source(job, side, source);
    return true;
}

static bool add_sources(struct call *call, struct job *job, const struct job_request *request)
{
    bool has_source = params_has(call->params, "file") || params_has(call->params, "range") ||
                      params_has(call->params, "random");
    bool has_pipe = false;

    if (call->words->len == 0 && !has_source && (!call_may_read_stdin(call) || isatty(STDIN_FILENO)))
        return FAIL(call->error, call->verb_place, ERROR_USAGE,
                    _("%s needs a file to read.\nName one, or try `%s random=1e6 among=1e6`."),
                    call->command->name, call->command->name);
    if (call->words->len == 0)
        return add_source(call, job, request->domain, 0, has_source ? NULL : "-", NOWHERE);
    for (guint i = 0; i < call->words->len; i++) {
        struct token word = call_word(call, i);
        bool is_pipe = g_str_equal(word.text, "-");
        size_t side = request->question == ASK_COMMON ? i : 0;

        if (has_source)
            return FAIL(call->error, word.place, ERROR_CONFLICT,
                        _("This command names files, and another source too.\nGive only the files."));
        if (is_pipe && has_pipe)
            return FAIL(call->error, word.place, ERROR_CONFLICT,
                        _("Standard input can be read only once.\nName a file in place of one -."));
        has_pipe |= is_pipe;
        if (!add_source(call, job, request->domain, side, word.text, word.place))
            return false;
    }
    return true;
}

static uint64_t choose_budget(struct call *call)
{
    if (params_has(call->params, "mem"))
        return params_whole(call->params, "mem");

    uint64_t budget = (uint64_t)fmin(USUAL_BUDGET, free_memory() / 2);

    report_note(call->report, _("With no mem=, the budget is %s."), SHOW_BYTES(budget));
    return budget;
}

/* A whole sentence, without its full stop. */
static const char *describe_result(const struct job_figures *figures, uint64_t top, struct report *report)
{
    uint64_t count = figures->answers;
    const char *found = report_format(report, "%s", SHOW_COUNT(count));
    const char *keys_read = report_format(report, "%s", SHOW_COUNT(figures->keys_read));
    const char *passes = report_format(report, "%s", COUNTED(figures->passes, "%s pass", "%s passes"));
    const char *budget = report_format(report, "%s", SHOW_BYTES(figures->budget));

    if (top > 0)
        return report_format(report,
                             PLURAL("The top %s of %s different key, from %s read in %s within %s",
                                    "The top %s of %s different keys, from %s read in %s within %s", count),
                             SHOW_COUNT(MIN(top, count)), found, keys_read, passes, budget);
    if (figures->method == BY_BLOOM)
        return report_format(report,
                             PLURAL("%s key may be in both files, from %s read in %s within %s",
                                    "%s keys may be in both files, from %s read in %s within %s", count),
                             found, keys_read, passes, budget);
    if (figures->question == ASK_COMMON)
        return report_format(report,
                             PLURAL("%s key in both files, from %s read in %s within %s",
                                    "%s keys in both files, from %s read in %s within %s", count),
                             found, keys_read, passes, budget);
    if (figures->question == ASK_ONCE)
        return report_format(report,
                             PLURAL("%s key seen once, from %s read in %s within %s",
                                    "%s keys seen once, from %s read in %s within %s", count),
                             found, keys_read, passes, budget);
    return report_format(report,
                         PLURAL("%s different key, from %s read in %s within %s",
                                "%s different keys, from %s read in %s within %s", count),
                         found, keys_read, passes, budget);
}

/* The same for a job about the order of integers. */
static const char *describe_order(const struct job *job, const struct job_request *request,
                                  struct report *report)
{
    const struct job_figures *figures = job_figures(job);
    struct shown first = figures->answers > 0 ? value_show(job_first_answer(job)) : (struct shown){0};
    struct shown keys = value_show(value_count(figures->keys_read)),
                 budget = value_show(value_bytes(figures->budget));
    const char *passes = report_format(report, "%s", COUNTED(figures->passes, "%s pass", "%s passes"));

    if (request->goal == GOAL_LARGEST)
        return report_format(report, _("The largest %s, from %s read in %s within %s"),
                             SHOW_COUNT(figures->answers), keys.text, passes, budget.text);
    if (request->goal == GOAL_MISSING && figures->answers == 0)
        return report_format(report, _("No value is absent, from %s read in %s within %s"), keys.text, passes,
                             budget.text);
    if (request->goal == GOAL_MISSING)
        return report_format(report, _("The least absent value is %s, from %s read in %s within %s"),
                             first.text, keys.text, passes, budget.text);
    if (request->rank > 0)
        return report_format(report, _("The value of rank %s is %s, from %s read in %s within %s"),
                             SHOW_COUNT(request->rank), first.text, keys.text, passes, budget.text);
    return report_format(report, _("The median is %s, from %s read in %s within %s"), first.text, keys.text,
                         passes, budget.text);
}

static void note_folder(struct call *call, const char *folder, uint64_t bytes_spilled)
{
    if (folder_is_in_memory(folder))
        report_omission(
            call->report,
            _("%s is held in memory, so the parts took up to %s beyond mem=. Name a folder on disk with tmp=."),
            SHOW_TEXT(folder), SHOW_BYTES(bytes_spilled));
    else if (!params_has(call->params, "tmp") && folder_is_in_memory(g_get_tmp_dir()))
        report_note(call->report, _("%s is held in memory, so the parts went to %s, which is on disk."),
                    SHOW_TEXT(g_get_tmp_dir()), SHOW_TEXT(folder));
}

static void summarise(struct call *call, const struct job_request *request, const struct job *job)
{
    const struct job_figures *figures = job_figures(job);
    struct report *report = call->report;
    const char *path = params_text(call->params, "out");
    const char *result = request->goal == GOAL_KEYS ? describe_result(figures, request->top, report)
                                                    : describe_order(job, request, report);

    if (path != NULL)
        report_summary(report, ROLE_TEXT, _("%s; written to %s."), result, SHOW_TEXT(path));
    else
        report_summary(report, ROLE_TEXT, _("%s."), result);
    if (figures->bytes_spilled > 0)
        note_folder(call, request->folder, figures->bytes_spilled);
    if (figures_have_hot_key(figures))
        report_note(report,
                    _("%s is a hot key: it occurs %s. No hash can separate its copies, but they need only one "
                      "counter."),
                    figures->hottest.text, COUNTED(figures->hottest_count, "%s time", "%s times"));
    if (!request->reseeds)
        report_note(report, _("No part had to be hashed again, so reseed=no changed nothing. Try text keys, "
                              "and a smaller mem=."));
}

static struct key_domain job_domain(const Params *params)
{
    const char *keys = params_find(params, "keys")->spec->choices[params_whole(params, "keys")];

    if (g_str_equal(keys, "text"))
        return text_domain(params);
    return (struct key_domain){KEYS_VALUES, UINT64_C(1) << 32,
                               .width = g_str_equal(keys, "i32") ? SIGNED_32 : UNSIGNED_32};
}

/* The request says what is asked, and this fills in the rest. */
static bool run_job(struct call *call, struct job_request request)
{
    bool names_folder = params_has(call->params, "tmp");
    g_autofree char *folder = path_expand(names_folder ? params_text(call->params, "tmp") : temporary_folder());
    request.domain = job_domain(call->params);
    request.is_approximate =
        request.question == ASK_COMMON && params_whole(call->params, "method") == METHOD_BLOOM;
    request.reseeds = request.goal != GOAL_KEYS || params_whole(call->params, "reseed");
    request.reseed_place = request.goal == GOAL_KEYS ? params_place(call->params, "reseed") : NOWHERE;
    request.folder = folder;
    request.full_size = params_whole(call->params, "full");
    request.budget_place = params_place(call->params, "mem");
    g_autoptr(Job) job = job_create(&request, call->task, call->report, call->error);
    struct output *output = NULL;

    if (!add_sources(call, job, &request))
        return false;
    if (names_folder && !job_check_folder(job))
        return false;
    if (!call_open_output(call, &output))
        return false;

    bool ok = job_run(job, choose_budget(call), output);

    if (ok)
        summarise(call, &request, job);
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
    return run_job(call, (struct job_request){ASK_DISTINCT, params_whole(call->params, "n")});
}

static bool run_median(struct call *call)
{
    return run_job(call, (struct job_request){.goal = GOAL_RANK,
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

/* Writes each key on a line, and adds to the two totals. */
static bool write_keys(struct key_stream *stream, struct output *output, uint64_t *count, uint64_t *bytes,
                       struct error *error)
{
    enum read_result result = READ_OK;
    struct keys keys;

    while ((result = key_stream_next(stream, STREAM_BATCH, &keys, error)) == READ_OK) {
        for (size_t i = 0; i < keys.count; i++) {
            if (!output_line(output, keys.texts[i], error))
                return false;
            *bytes += keys.texts[i].length + 1;
        }
        *count += keys.count;
    }
    return result == READ_END;
}

static bool run_generate(struct call *call)
{
    if (!params_has(call->params, "out"))
        return FAIL(call->error, call->verb_place, ERROR_MISSING,
                    _("generate needs a file to write.\nAdd out=FILE, or out=- for standard output."));

    struct key_domain domain = text_domain(call->params);
    g_autoptr(Source) source = open_source(call, call->params, call->words, domain);

    if (source == NULL)
        return false;

    g_autoptr(KeyStream) stream = key_stream_open(source, domain, _("Writing"), call->task, call->error);
    struct output *output = NULL;
    uint64_t count = 0, bytes = 0;

    if (stream == NULL || !call_open_output(call, &output))
        return false;
    if (!write_keys(stream, output, &count, &bytes, call->error))
        return output_close(output, false, call->error);
    key_stream_note(stream, call->report);
    report_field(call->report, "count", value_count(count));
    report_field(call->report, "bytes", value_bytes(bytes));
    report_summary(call->report, ROLE_TEXT, _("Wrote %s, %s, to %s."), COUNTED(count, "%s key", "%s keys"),
                   SHOW_BYTES(bytes), SHOW_TEXT(params_text(call->params, "out")));
    return output_close(output, true, call->error);
}

const struct command ONCE_COMMAND = {
    .name = "once",
    .usage = "once FILE... keys=text|u32|i32 mem=SIZE",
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
    .usage = "distinct FILE... keys=text|u32|i32 mem=SIZE",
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
    .usage = "common FILE FILE keys=text|u32|i32 mem=SIZE",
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
    .usage = "top FILE... n=10 mem=SIZE",
    .summary = N_("the most frequent keys of a file of any size"),
    .details = N_("Counts are exact at any budget, and keys with equal counts are sorted by key. out= writes "
                  "each key and its count, as "
                  "TSV. You can give range= or random= instead of a file."),
    .example = "top random=300000 dist=zipf like=url n=5 mem=256KiB",
    .most_words = ANY_NUMBER,
    .words = WORDS_PATH,
    .params = {JOB_PARAMS,
               (const struct param_spec[]){{"n", PARAM_COUNT, "10",
                                            N_("n is the number of keys to list; n=all ranks every key"), 1,
                                            INT64_MAX, .takes_all = true},
                                           {NULL}},
               KEY_SOURCE_PARAMS},
    .run = run_top,
};

const struct command MEDIAN_COMMAND = {
    .name = "median",
    .usage = "median FILE... rank=N mem=SIZE",
    .summary = N_("the median of the integers in a file of any size"),
    .details =
        N_("It counts the values in bins, keeps the bin that holds the wanted rank, and counts again within "
           "that. The answer is exact at any budget. Of two middle values, it gives the lower. You can give "
           "range= or random= instead of a file."),
    .example = "median random=1e6 mem=1MiB",
    .most_words = ANY_NUMBER,
    .words = WORDS_PATH,
    .params = {ORDER_PARAMS,
               (const struct param_spec[]){{"rank", PARAM_COUNT, NULL,
                                            N_("find the value of this rank instead; 1 is the least"), 1,
                                            INT64_MAX},
                                           {NULL}},
               KEY_SOURCE_PARAMS},
    .run = run_median,
};

const struct command LARGEST_COMMAND = {
    .name = "largest",
    .usage = "largest FILE... n=10 mem=SIZE",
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
    .usage = "missing FILE... from=N mem=SIZE",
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

const struct command GENERATE_COMMAND = {
    .name = "generate",
    .usage = "generate KEYS out=FILE",
    .summary = N_("write keys to a file, as input for the jobs"),
    .details =
        N_("Random keys may repeat, unless distinct=yes. Random integers are from 0 to 2^32-1, unless among= "
           "says otherwise."),
    .example = "generate random=1000 among=500 out=numbers.txt\nonce numbers.txt keys=u32 mem=1MiB",
    .most_words = ANY_NUMBER,
    .words = WORDS_KEYS,
    .params = {(const struct param_spec[]){
                   {"out", PARAM_PATH, NULL, N_("the file to write; - is standard output")}, {NULL}},
               KEY_SOURCE_PARAMS},
    .run = run_generate,
};
