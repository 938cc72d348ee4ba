/* Finds the answers among 32-bit integers with a bitmap (core/bitmaps/sieve.h). If the memory allows only a
 * window of the whole range, the input is still read only once. Values beyond the first window are written to
 * disk, partitioned by range, and each later window reads only its own part. */
#include "app/commands/jobs/feed.h"
#include "core/base/bit_length.h"

enum { WIDEST_SPLIT = MOST_PARTS, LARGEST_BUFFERS = 4 << 20 };

#define WHOLE_RANGE (UINT64_C(1) << 32)

struct ranges {
    struct job *job;
    struct sieve sieve;
    uint64_t unseen; /* for `missing`: every value from the start to before this one is present */
    uint32_t answers[SIEVE_BLOCK];
};

/* The range from `first` is cut into `count` parts of 2^shift values. */
struct cut {
    uint64_t first;
    unsigned shift;
    size_t count;
    struct part parts[WIDEST_SPLIT];
    bool sieves_first_part; /* a part is as small as the window, so the first goes straight into the bitmap */
};

static bool add_to_sieve(struct ranges *ranges, const uint64_t *values, size_t count, size_t side)
{
    if (sieve_add(&ranges->sieve, values, count, side == 1) != STATUS_OK)
        return fail_for_memory(ranges->job->error);
    return true;
}

/* Sends each value to the bitmap or to its part on disk. A value of the second input is dropped if the first
 * has none in its part. */
static bool route(struct ranges *ranges, struct cut *cut, struct keys keys, size_t side)
{
    struct job *job = ranges->job;
    uint64_t sieved[STREAM_BATCH];
    size_t count = 0;

    if (cut->count == 1)
        return add_to_sieve(ranges, keys.values, keys.count, side);
    for (size_t i = 0; i < keys.count; i++) {
        size_t part = (size_t)((keys.values[i] - cut->first) >> cut->shift);

        if (part == 0 && cut->sieves_first_part) {
            sieved[count++] = keys.values[i];
        } else if (side == 0 || cut->parts[part].sides[0].keys > 0) {
            job->figures.keys_spilled++;
            if (!spill_value(&job->spill, part, (uint32_t)keys.values[i], job->error))
                return false;
        }
    }
    return add_to_sieve(ranges, sieved, count, side);
}

/* The keys are the last ones that were read. */
static void note_arrivals(struct job *job, struct keys keys)
{
    struct gap_picture *picture = &job->figures.gap;

    for (size_t i = 0; i < keys.count && picture->arrival_count < GAP_BITS_DRAWN; i++)
        if (keys.values[i] - job->request.start < GAP_BITS_DRAWN)
            picture->arrivals[picture->arrival_count++] = (struct arrival){
                job->figures.keys_read - keys.count + i + 1, answers_integer(&job->answers, keys.values[i])};
}

static void note_values(struct job *job, const struct cut *cut, struct keys keys)
{
    if (job->request.goal == GOAL_MISSING)
        note_arrivals(job, keys);

    for (size_t i = 0; i < keys.count; i++) {
        size_t lane = (size_t)(keys.values[i] >> cut->shift);

        job->figures.histogram[keys.values[i] / (WHOLE_RANGE / RANGE_BINS)]++;
        if (job_count_route(job, lane))
            job_keep_sample(job, lane,
                            (struct key){(const char *)&(uint32_t){GUINT32_TO_BE((uint32_t)keys.values[i])},
                                         sizeof(uint32_t)});
    }
}

static bool read_side(struct ranges *ranges, const struct part *part, struct cut *cut, size_t side)
{
    struct job *job = ranges->job;
    g_autoptr(Feed) feed = feed_open(job, part, side, false);
    enum read_result result = READ_OK;
    struct keys keys;

    if (cut->count > 1)
        spill_begin(&job->spill, cut->parts, cut->count, side);
    job_note_memory(job, sieve_bytes(job->request.question, ranges->sieve.size));
    while ((result = feed_next(feed, &keys)) == READ_OK) {
        if (part == NULL)
            note_values(job, cut, keys);
        if (!route(ranges, cut, keys, side))
            return false;
    }
    if (result != READ_END)
        return false;
    return spill_end(&job->spill, job->error);
}

/* Whether the least absent value is known, now that everything below `end` has been looked at. */
static bool has_found_gap(const struct ranges *ranges, uint64_t end)
{
    return ranges->job->request.goal == GOAL_MISSING && ranges->unseen < end;
}

static bool give_values(struct ranges *ranges, uint64_t first, size_t count)
{
    if (ranges->job->request.goal != GOAL_MISSING)
        return answers_add_values(&ranges->job->answers, first, ranges->answers, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t beyond = first + ranges->answers[i] - ranges->unseen;

        ranges->unseen += beyond == 0;
        if (beyond - 1 < GAP_BITS_DRAWN)
            ranges->job->figures.gap.bits_after |= 1U << (beyond - 1);
    }
    return true;
}

static bool drain(struct ranges *ranges, uint64_t first)
{
    struct job *job = ranges->job;

    job->figures.passes++;
    for (uint64_t place = 0; place < ranges->sieve.size && !has_found_gap(ranges, first + place);
         place += SIEVE_BLOCK) {
        size_t count = sieve_drain(&ranges->sieve, place, ranges->answers);

        job->figures.drained = first + place;
        if (count == 0)
            continue;
        if (!job_continue(job) || !give_values(ranges, first, count))
            return false;
    }
    return true;
}

/* Finds the answers among the `size` values from `first`, which are in `part`, or in the input if that is NULL.
 */
static bool solve(struct ranges *ranges, const struct part *part, uint64_t first, uint64_t size, unsigned level)
{
    struct job *job = ranges->job;
    uint64_t windows = size / ranges->sieve.size, mark = job->spill.end;
    struct cut cut = {first,
                      .count = (size_t)MIN(windows, CLAMP(job->spill.buffer_bytes / 256, 4, WIDEST_SPLIT))};

    cut.shift = bit_length(size / cut.count) - 1;
    cut.sieves_first_part = cut.count == windows;
    if (part == NULL) {
        job->figures.routes.ranges = cut.count;
        job->figures.routes.sieves_first_range = cut.sieves_first_part;
    }
    job->figures.window_first = first;
    job->figures.levels = MAX(job->figures.levels, level + (cut.count > 1));
    job->figures.parts += cut.count - cut.sieves_first_part;
    if (!read_side(ranges, part, &cut, 0) || !read_side(ranges, part, &cut, 1))
        return false;
    if (cut.sieves_first_part && !drain(ranges, first))
        return false;
    for (size_t i = 0; i < cut.count && !has_found_gap(ranges, first + ((uint64_t)i << cut.shift)); i++) {
        if (cut.parts[i].sides[0].keys > 0 && !solve(ranges, &cut.parts[i], first + ((uint64_t)i << cut.shift),
                                                     UINT64_C(1) << cut.shift, level + 1))
            return false;
        if (part == NULL)
            job_end_lane(job, i);
    }
    job->spill.end = mark;
    return true;
}

bool job_by_range(struct job *job)
{
    g_autofree struct ranges *ranges = g_new0(struct ranges, 1);
    uint64_t window = WHOLE_RANGE, budget = job->figures.budget;

    if (sieve_bytes(job->request.question, window) > budget)
        job->spill.buffer_bytes = (size_t)MIN(UINT64_C(1) << (bit_length(budget / 8) - 1), LARGEST_BUFFERS);
    while (sieve_bytes(job->request.question, window) + job->spill.buffer_bytes > budget)
        window /= 2;
    job->figures.method = BY_RANGE;
    job->figures.window = window;
    job->figures.gap.start = answers_integer(&job->answers, job->request.start);
    ranges->job = job;
    ranges->unseen = job->request.start;
    if (!job_check_memory(job, (double)sieve_bytes(job->request.question, window)))
        return false;
    if (sieve_init(&ranges->sieve, job->request.question, window) != STATUS_OK) {
        sieve_destroy(&ranges->sieve);
        return fail_for_memory(job->error);
    }

    bool ok = solve(ranges, NULL, 0, WHOLE_RANGE, 0);

    sieve_destroy(&ranges->sieve);
    if (!ok || !has_found_gap(ranges, WHOLE_RANGE))
        return ok;
    struct gap_picture *picture = &job->figures.gap;
    uint64_t block = MIN(window, SIEVE_BLOCK);

    picture->is_found = true;
    picture->full_windows = ranges->unseen / window - job->request.start / window;
    picture->gap = answers_integer(&job->answers, ranges->unseen);
    picture->known_after = (int)MIN(block - 1 - ranges->unseen % block, GAP_BITS_DRAWN);
    return answers_add_values(&job->answers, ranges->unseen, &(uint32_t){0}, 1);
}
