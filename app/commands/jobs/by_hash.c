/* Counts keys of any type in a hash table. The keys that do not fit are partitioned by hash, and each part is
 * then counted in the same way. See core/tables/partition.h. */
#include "app/base/limits.h"
#include "app/commands/jobs/feed.h"
#include "core/hashing/hash.h"
#include "core/tables/partition.h"
#include "simd/cells.h"

#include <math.h>

enum { LARGEST_BUFFERS = 8 << 20, SMALLEST_BLOCK = 1024, PARTS_OF_A_PIPE = 64, DEEPEST = 200 };

struct counting {
    struct job *job;
    enum question question;
    struct count_table table;
};

/* The parts that one pass spills into. There are none until its table overflows. */
struct overflow {
    const struct overflow *parent;
    unsigned level;
    size_t index; /* which of the parent's parts this pass reads */
    size_t count;
    struct part *parts;
    struct split *shown; /* NULL if it is not in the picture */
};

/* Chooses enough parts for each to fit in the table, judging by how much had been read when the table filled.
 */
static size_t choose_part_count(const struct job *job, const struct overflow *overflow, double fraction_read)
{
    double most = (double)CLAMP(job->spill.buffer_bytes / SMALLEST_BLOCK, 4, MOST_PARTS);

    if (!job->request.reseeds && overflow->parent != NULL)
        return overflow->parent->count;

    double wanted = fraction_read > 0 ? ceil(1.25 * (1 - fraction_read) / fraction_read) : PARTS_OF_A_PIPE;

    return (size_t)CLAMP(wanted, 2, most);
}

static void begin_split(struct job *job, struct overflow *overflow, double fraction_read)
{
    struct job_figures *figures = &job->figures;

    overflow->count = choose_part_count(job, overflow, fraction_read);
    overflow->parts = g_new0(struct part, overflow->count);
    figures->levels = MAX(figures->levels, overflow->level + 1);
    figures->parts += overflow->count;
    if (overflow->level < G_N_ELEMENTS(figures->splits)) {
        overflow->shown = &figures->splits[overflow->level];
        *overflow->shown = (struct split){.parent = overflow->index, .count = overflow->count};
    }
    if (overflow->parent != NULL && overflow->parent->shown != NULL)
        overflow->parent->shown->states[overflow->index] = PART_SPLIT;
    spill_begin(&job->spill, overflow->parts, overflow->count, 0);
}

static void show_sizes(const struct overflow *overflow)
{
    for (size_t i = 0; i < overflow->count && overflow->shown != NULL; i++)
        overflow->shown->needs[i] = count_table_need((double)overflow->parts[i].sides[0].keys,
                                                     (double)overflow->parts[i].sides[0].bytes);
}

/* Lane 0 is the table, and lane 1 is the first part. A key of the second input that can match nothing has no
 * lane. */
static void note_routes(struct job *job, const struct overflow *overflow, struct keys keys,
                        const uint64_t *hashes, const size_t *left_over, size_t left)
{
    for (size_t i = 0, next = 0; i < keys.count; i++) {
        bool is_left_over = next < left && left_over[next] == i;
        size_t lane = is_left_over ? MOST_LANES : 0;

        if (is_left_over && overflow->count > 0)
            lane = 1 + partition_of(hashes[i], overflow->count);
        next += is_left_over;
        if (job_count_route(job, lane))
            job_keep_sample(job, lane, keys.texts[i]);
    }
}

/* `from` and `to` are the fractions of the side that had been read before and after this batch. */
static bool take_batch(struct counting *counting, struct overflow *overflow, struct keys keys, size_t side,
                       double from, double to)
{
    struct job *job = counting->job;
    uint64_t hashes[STREAM_BATCH];
    size_t left_over[STREAM_BATCH];

    hash_keys(counting->table.hasher, keys.texts, keys.count, hashes, NULL);

    size_t left = count_table_take(&counting->table, keys.texts, hashes, keys.count, side == 1, left_over);

    if (left > 0 && side == 0 && overflow->count == 0)
        begin_split(job, overflow, from + (to - from) * (double)left_over[0] / (double)keys.count);
    for (size_t i = 0; i < left && overflow->count > 0; i++) {
        size_t part = partition_of(hashes[left_over[i]], overflow->count);

        if (side == 1 && overflow->parts[part].sides[0].keys == 0)
            continue;
        job->figures.keys_spilled++;
        if (!spill_key(&job->spill, part, keys.texts[left_over[i]], job->error))
            return false;
    }
    if (overflow->level == 0 && job->figures.method == BY_HASH)
        note_routes(job, overflow, keys, hashes, left_over, left);
    job_note_memory(job, counting->table.used);
    show_sizes(overflow);
    return true;
}

static bool read_side(struct counting *counting, const struct part *part, struct overflow *overflow,
                      size_t side)
{
    struct job *job = counting->job;
    g_autoptr(Feed) feed = feed_open(job, part, side, true);
    enum read_result result = READ_OK;
    struct keys keys;

    if (overflow->count > 0)
        spill_begin(&job->spill, overflow->parts, overflow->count, side);
    while (result == READ_OK) {
        double before = feed_fraction(feed);

        if ((result = feed_next(feed, &keys)) == READ_OK &&
            !take_batch(counting, overflow, keys, side, before, feed_fraction(feed)))
            return false;
    }
    if (result != READ_END)
        return false;
    return spill_end(&job->spill, job->error);
}

static void note_hottest(struct job *job, const struct counter *counter)
{
    char digits[GENERATED_KEY_BYTES];

    job->figures.hottest_count = counter->count;
    job->figures.hottest = value_show(
        value_key(answers_spell(&job->answers, (struct key){counter->bytes, counter->length}, digits)));
}

static bool is_answer(enum question question, const struct counter *counter)
{
    if (question == ASK_ONCE)
        return counter->count == 1;
    return question == ASK_DISTINCT || counter->is_in_second_file;
}

/* Keeps some of a lane's counts for the picture, its answers first. */
static void note_counts(struct counting *counting, size_t lane)
{
    struct job *job = counting->job;
    struct routes *routes = &job->figures.routes;
    size_t end = routes->counted_count + MOST_COUNTED_IN_LANE;
    char digits[GENERATED_KEY_BYTES];

    if (lane >= MOST_LANES || job->figures.method != BY_HASH)
        return;
    routes->different[lane] = counting->table.key_count;
    for (int wants_answers = 1; wants_answers >= 0 && job->figures.keys_read <= MOST_KEYS_IN_FLOW;
         wants_answers--) {
        for (const struct counter *each = NULL; (each = count_table_next(&counting->table, each)) != NULL;) {
            struct key key = answers_spell(&job->answers, (struct key){each->bytes, each->length}, digits);

            if (is_answer(counting->question, each) == wants_answers && routes->counted_count < end)
                routes->counted[routes->counted_count++] =
                    (struct sample){value_show(value_key(key)), lane, each->count, wants_answers};
        }
    }
}

static bool give_answers(struct counting *counting)
{
    struct job *job = counting->job;
    const struct counter *hottest = NULL;
    uint64_t seen = 0;

    job->figures.passes++;
    for (const struct counter *each = NULL; (each = count_table_next(&counting->table, each)) != NULL;) {
        if (each->count > (hottest != NULL ? hottest->count : job->figures.hottest_count))
            hottest = each;

        if (seen++ % STREAM_BATCH == 0 && !job_continue(job))
            return false;
        if (is_answer(counting->question, each) &&
            !answers_add_key(&job->answers, (struct key){each->bytes, each->length}, each->count))
            return false;
    }
    if (hottest != NULL)
        note_hottest(job, hottest);
    return true;
}

/* Fails if splitting again cannot help. */
static bool check_progress(struct job *job, const struct overflow *overflow)
{
    if (!job->request.reseeds && overflow->count > 0 && overflow->parent != NULL) {
        job->figures.has_stalled = true;
        return FAIL(job->error, job->request.reseed_place, ERROR_STALLED,
                    _("Splitting part %zu again moved nothing: the same hash sent all %s to part %zu "
                      "again.\nLeave out reseed=no, so that each level has a seed of its own."),
                    overflow->index,
                    COUNTED(overflow->parts[overflow->index].sides[0].keys, "%s key", "%s keys"),
                    overflow->index);
    }
    if (overflow->level >= DEEPEST)
        return FAIL(job->error, NOWHERE, ERROR_LIMIT, _("The parts are %d levels deep.\nAllow more mem=."),
                    DEEPEST);
    return true;
}

/* Counts the keys of `part` that fit in the table, and spills the others into `overflow`. */
static bool count_pass(struct counting *counting, const struct part *part, struct overflow *overflow)
{
    struct job *job = counting->job;
    uint64_t hottest_before = job->figures.hottest_count;

    count_table_reset(&counting->table, feed_most_keys(job, part),
                      (struct hasher){HASH_XXH3, mix64(1 + (job->request.reseeds ? overflow->level : 0))});
    if (!read_side(counting, part, overflow, 0) || !check_progress(job, overflow))
        return false;
    if (!read_side(counting, part, overflow, 1) || !give_answers(counting))
        return false;

    /* The part's bar shrinks to the room that it really took. A hot key's bar stays tall, to show the skew. */
    struct split *split = overflow->parent != NULL ? overflow->parent->shown : NULL;
    bool has_hot_key = figures_have_hot_key(&job->figures) && job->figures.hottest_count > hottest_before;

    if (split != NULL && overflow->count == 0 && !has_hot_key)
        split->needs[overflow->index] = fmin((double)counting->table.used, split->needs[overflow->index]);
    return true;
}

static bool solve(struct counting *counting, const struct part *part, struct overflow overflow)
{
    struct job *job = counting->job;
    uint64_t mark = job->spill.end;
    bool ok = count_pass(counting, part, &overflow);
    bool has_lanes = overflow.level == 0 && job->figures.method == BY_HASH;

    if (ok && overflow.level <= 1)
        note_counts(counting, overflow.level == 0 ? 0 : overflow.index + 1);
    if (has_lanes)
        job_end_lane(job, 0);

    for (size_t i = 0; ok && i < overflow.count; i++) {
        if (overflow.shown != NULL)
            overflow.shown->states[i] = PART_BUSY;
        if (overflow.parts[i].sides[0].keys > 0)
            ok = solve(counting, &overflow.parts[i], (struct overflow){&overflow, overflow.level + 1, i});
        if (overflow.shown != NULL && overflow.shown->states[i] == PART_BUSY)
            overflow.shown->states[i] = PART_DONE;
        if (has_lanes)
            job_end_lane(job, i + 1);
    }
    job->spill.end = mark;
    g_free(overflow.parts);
    return ok;
}

bool job_by_hash(struct job *job, enum question question, const struct part *part)
{
    enum { WORST_BYTES_PER_KEY = 256 };
    struct counting counting = {job, question};
    double ample = (double)feed_most_keys(job, part) * WORST_BYTES_PER_KEY +
                   (part != NULL ? (double)part->sides[0].bytes : 0) + LONGEST_KEY;

    g_clear_pointer(&job->spill.buffers, g_free);
    job->spill.buffer_bytes = (size_t)MIN(job->memory / 4, LARGEST_BUFFERS);
    job->figures.table_bytes = job->memory - job->spill.buffer_bytes;

    double bytes = fmin((double)job->figures.table_bytes, ample);

    if (!job_check_memory(job, bytes))
        return false;
    if (count_table_init(&counting.table, (size_t)bytes, LONGEST_KEY) != STATUS_OK) {
        count_table_destroy(&counting.table);
        return fail_for_memory(job->error);
    }

    bool ok = solve(&counting, part, (struct overflow){0});

    count_table_destroy(&counting.table);
    return ok;
}
