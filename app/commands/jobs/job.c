#include "app/commands/jobs/feed.h"
#include "app/commands/jobs/routes.h"

/* The answers may take this many bytes without counting against the budget. */
enum { FREE_ROOM_FOR_ANSWERS = 7 << 20 };

/* In values. A larger heap misses the cache at every level, and sorting is then faster. */
enum { LARGEST_HEAP = 1 << 20 };

static void free_source(void *source)
{
    source_free(source);
}

struct job *job_create(const struct job_request *request, struct task *task, struct report *report,
                       struct error *error)
{
    struct job *job = g_new(struct job, 1);

    *job = (struct job){
        .request = *request,
        .task = task,
        .report = report,
        .error = error,
        .sources = {g_ptr_array_new_with_free_func(free_source), g_ptr_array_new_with_free_func(free_source)},
        .spill = {.folder = request->folder, .descriptor = -1},
        .answers = {.domain = request->domain,
                    .top = request->top,
                    .keeps_order = request->goal != GOAL_KEYS,
                    .omits_counts = request->omits_counts,
                    .folder = request->folder,
                    .task = task,
                    .report = report,
                    .error = error},
        .figures = {.question = request->question,
                    .goal = request->goal,
                    .method = BY_HASH,
                    .is_signed = request->domain.width == SIGNED_32,
                    .is_ranked = request->top > 0,
                    .wanted = request->wanted,
                    .full_size = request->full_size},
    };
    return job;
}

void job_destroy(struct job *job)
{
    spill_close(&job->spill);
    answers_destroy(&job->answers);
    g_ptr_array_unref(job->sources[0]);
    g_ptr_array_unref(job->sources[1]);
    g_free(job);
}

static const char *name_sources(const GPtrArray *sources, struct report *report)
{
    const struct source *first = sources->pdata[0];

    if (sources->len > 1)
        return report_format(report, PLURAL("%u file", "%u files", sources->len), sources->len);
    if (first->type != SOURCE_FILE)
        return _("generated keys");

    const char *path = input_name(first->inputs->pdata[0]);

    if (g_str_equal(path, "-"))
        return _("standard input");
    return report_format(report, "%s", SHOW_TEXT(path));
}

void job_add_source(struct job *job, size_t side, struct source *source)
{
    g_ptr_array_add(job->sources[side], source);
    job->figures.names[side] = name_sources(job->sources[side], job->report);
}

bool job_check_folder(struct job *job)
{
    return spill_open(&job->spill, job->error);
}

struct value job_first_answer(const struct job *job)
{
    return g_array_index(job->answers.list, struct value, 0);
}

const struct job_figures *job_figures(const struct job *job)
{
    return &job->figures;
}

void job_keep_sample(struct job *job, size_t lane, struct key key)
{
    struct routes *routes = &job->figures.routes;
    char digits[GENERATED_KEY_BYTES];

    g_assert(routes->sample_count < MOST_SAMPLES);
    routes->samples[routes->sample_count++] =
        (struct sample){value_show(value_key(answers_spell(&job->answers, key, digits))), lane};
}

void job_note_memory(struct job *job, uint64_t bytes)
{
    job->figures.memory = bytes + (job->spill.buffers != NULL ? job->spill.buffer_bytes : 0);
    job->figures.peak_memory = MAX(job->figures.peak_memory, job->figures.memory);
}

void job_note_sort(struct job *job, struct sort_picture figures, const char *title)
{
    figures.title = title;
    job->figures.sorts[job->figures.sort_count++] = figures;
    job->figures.parts += figures.runs;
    job->sorted_bytes += figures.disk_bytes;
}

bool job_check_memory(const struct job *job, double bytes)
{
    return memory_check_with_hint(_("Give a smaller mem=, or leave it out."), bytes, job->request.budget_place,
                                  job->error);
}

void job_end_lane(struct job *job, size_t lane)
{
    if (lane < MOST_LANES)
        job->figures.routes.answers_after[lane] = job->answers.count;
}

bool job_continue(struct job *job)
{
    return task_continue(job->task, _("Working"), 0, 0, job->error);
}

/* Answers that go straight to a file need no share of the budget. */
static void share_budget(struct job *job, uint64_t budget)
{
    bool keeps_answers = job->answers.output == NULL || job->request.top > 0;
    uint64_t for_answers = keeps_answers ? budget / 8 : 0;

    job->figures.budget = budget;
    job->memory = budget - for_answers;
    job->answers.room = FREE_ROOM_FOR_ANSWERS + for_answers;
}

static void update_figures(struct job *job)
{
    job->figures.answers = job->answers.count;
    job->figures.answer_bytes = job->answers.kept_bytes;
    job->figures.bytes_spilled = job->spill.written + job->sorted_bytes;
    job->figures.seconds = progress_seconds(&job->task->progress);
}

static void draw_method(const struct job *job, struct report *report)
{
    if (job->figures.method <= BY_BLOOM && (!job->figures.gap.is_found || job->figures.routes.ranges > 1))
        routes_draw(&job->figures, report);
    figures_draw_method(&job->figures, report);
}

static void draw_live(void *subject, struct report *report, double *fraction)
{
    struct job *job = subject;

    update_figures(job);
    draw_method(job, report);
    *fraction = figures_progress(&job->figures);
}

static bool run_method(struct job *job)
{
    if (job->request.is_approximate)
        return job_by_bloom(job);
    if (job->request.goal == GOAL_RANK)
        return job_by_selection(job);
    if (job->request.goal == GOAL_LARGEST)
        return MIN(job->request.wanted, feed_most_keys(job, NULL)) <=
                       MIN(job->memory / sizeof(uint32_t), LARGEST_HEAP)
                   ? job_by_heap(job)
                   : job_by_sorting(job);
    if (job->request.domain.type == KEYS_VALUES && job->request.top > REPORT_MAX_LIST)
        return job_by_sorting(job);
    if (job->request.domain.type == KEYS_VALUES && job->request.top == 0)
        return job_by_range(job);
    return job_by_hash(job, job->request.question, NULL);
}

bool job_run(struct job *job, uint64_t budget, struct output *output)
{
    struct table *first_answers = NULL;

    job->answers.output = output;
    share_budget(job, budget);
    for (size_t side = 0; side < 2; side++)
        job->extents[side] = feed_extent(job->sources[side]);
    job->task->progress.live = (struct live_picture){draw_live, job};

    bool ok = run_method(job);

    job->task->progress.live = (struct live_picture){0};
    job->figures.is_over = true;
    if (job->figures.has_stalled) {
        job->report->explains_error = true;
        draw_method(job, job->report);
    }
    if (!ok || !answers_finish(&job->answers, &first_answers))
        return false;
    if (job->answers.sorter != NULL)
        job_note_sort(job, sorter_figures(job->answers.sorter), _("by count"));
    update_figures(job);
    draw_method(job, job->report);
    figures_draw_result(&job->figures, first_answers, job->report);
    figures_add_data(&job->figures, job->report);
    return true;
}
