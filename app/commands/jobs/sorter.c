#include "app/commands/jobs/sorter.h"

#include "core/order/radix_sort.h"

/* In bytes. A larger run would sort no faster, and could not be stopped as soon. */
enum { LARGEST_RUN = 32 << 20, LEAST_BLOCK = 1 << 13, LARGEST_BLOCK = 1 << 17 };

/* A run is a series of blocks, each of which follows its length. A record is its order; with text, that is
 * followed by the text's length and its bytes. */
struct run {
    uint64_t at, end;
    uint64_t rounds; /* the merges that it has come through */
    GByteArray *block;
    size_t place;       /* in the block */
    struct record head; /* its least record that has not been given out */
};

struct sorter {
    uint64_t memory;
    bool has_text, has_failed;
    struct task *task;
    struct error *error;
    struct spill file;
    struct sort_picture figures;
    struct record_namer namer; /* it is set while the picture wants more records */

    /* The records that are in memory. With text, each element is the offset of a record in `texts`. */
    uint64_t *held, *spare;
    size_t count, room, given;
    GByteArray *texts;

    GByteArray *block; /* that is being written */
    size_t block_bytes, longest;
    GArray *runs;
    struct run **merging; /* a min-heap by their heads */
    size_t merging_count;
    bool must_advance; /* the root's head has been given out */
};

int compare_keys(struct key a, struct key b)
{
    int order = MIN(a.length, b.length) > 0 ? memcmp(a.bytes, b.bytes, MIN(a.length, b.length)) : 0;

    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

static inline bool is_before(struct record a, struct record b)
{
    return a.order != b.order ? a.order < b.order : compare_keys(a.text, b.text) < 0;
}

static void append_record(GByteArray *bytes, struct record record, bool has_text)
{
    uint32_t length = (uint32_t)record.text.length;

    g_byte_array_append(bytes, (const guint8 *)&record.order, sizeof record.order);
    if (!has_text)
        return;
    g_byte_array_append(bytes, (const guint8 *)&length, sizeof length);
    g_byte_array_append(bytes, (const guint8 *)record.text.bytes, length);
}

/* Moves `*place` past the record. */
static inline struct record take_record(const GByteArray *bytes, size_t *place, bool has_text)
{
    struct record record = {0};

    memcpy(&record.order, bytes->data + *place, sizeof record.order);
    *place += sizeof record.order;
    if (has_text) {
        struct key rest = {(const char *)bytes->data + *place, bytes->len - *place};

        record.text = spill_take_key(&rest);
        *place = bytes->len - rest.length;
    }
    return record;
}

static struct record held_record(const struct sorter *sorter, uint64_t element)
{
    size_t place = (size_t)element;

    return sorter->has_text ? take_record(sorter->texts, &place, true) : (struct record){element};
}

static int compare_held(const void *left, const void *right, void *sorter)
{
    struct record a = held_record(sorter, *(const uint64_t *)left),
                  b = held_record(sorter, *(const uint64_t *)right);

    return a.order != b.order ? (a.order > b.order) - (a.order < b.order) : compare_keys(a.text, b.text);
}

static void clear_run(void *run)
{
    g_clear_pointer(&((struct run *)run)->block, g_byte_array_unref);
}

/* With text, half of the memory is for that, and the rest is for the offsets and for sorting them. */
struct sorter *sorter_new(uint64_t memory, bool has_text, const char *folder, struct task *task,
                          struct error *error)
{
    struct sorter *sorter = g_new(struct sorter, 1);

    memory = MIN(memory, 2 * LARGEST_RUN);
    *sorter = (struct sorter){memory, has_text, .task = task, .error = error, .file = {folder, -1}};
    sorter->block_bytes = (size_t)CLAMP(memory / 256, LEAST_BLOCK, LARGEST_BLOCK);
    sorter->room = (size_t)(memory - 2 * sorter->block_bytes) / (has_text ? 4 : 2) / sizeof(uint64_t);
    sorter->held = g_new(uint64_t, sorter->room);
    sorter->spare = has_text ? NULL : g_new(uint64_t, sorter->room);
    sorter->texts = g_byte_array_new();
    sorter->block = g_byte_array_new();
    sorter->runs = g_array_new(FALSE, FALSE, sizeof(struct run));
    g_array_set_clear_func(sorter->runs, clear_run);
    return sorter;
}

static void free_held(struct sorter *sorter)
{
    g_clear_pointer(&sorter->held, g_free);
    g_clear_pointer(&sorter->spare, g_free);
    g_clear_pointer(&sorter->texts, g_byte_array_unref);
}

void sorter_free(struct sorter *sorter)
{
    free_held(sorter);
    spill_close(&sorter->file);
    g_byte_array_unref(sorter->block);
    g_array_unref(sorter->runs);
    g_free(sorter->merging);
    g_free(sorter);
}

static bool keep_going(struct sorter *sorter)
{
    return task_continue(sorter->task, _("Sorting"), 0, 0, sorter->error);
}

static bool write_block(struct sorter *sorter, const void *bytes, size_t length)
{
    return length == 0 ||
           (keep_going(sorter) && spill_append(&sorter->file, (struct key){bytes, length}, sorter->error));
}

static bool flush(struct sorter *sorter)
{
    bool ok = write_block(sorter, sorter->block->data, sorter->block->len);

    g_byte_array_set_size(sorter->block, 0);
    return ok;
}

static bool write_record(struct sorter *sorter, struct record record)
{
    append_record(sorter->block, record, sorter->has_text);
    return sorter->block->len < sorter->block_bytes || flush(sorter);
}

static bool end_run(struct sorter *sorter, uint64_t start)
{
    if (!flush(sorter))
        return false;
    g_array_append_vals(sorter->runs, &(struct run){start, sorter->file.end, sorter->figures.rounds}, 1);
    return true;
}

static void sort_held(struct sorter *sorter)
{
    sorter->figures.memory_bytes =
        MAX(sorter->figures.memory_bytes, 2 * sizeof(uint64_t) * sorter->count + sorter->texts->len);
    if (sorter->has_text) {
        g_qsort_with_data(sorter->held, (gint)sorter->count, sizeof(uint64_t), compare_held, sorter);
    } else if (radix_sort(sorter->held, sorter->spare, sorter->count) != sorter->held) {
        uint64_t *sorted = sorter->spare;

        sorter->spare = sorter->held;
        sorter->held = sorted;
    }
}

static bool write_run(struct sorter *sorter)
{
    uint64_t start = sorter->file.end;
    size_t stride = sorter->has_text ? 1 : sorter->block_bytes / sizeof(uint64_t);

    sort_held(sorter);
    for (size_t i = 0; i < sorter->count; i += stride)
        if (!(sorter->has_text
                  ? write_record(sorter, held_record(sorter, sorter->held[i]))
                  : write_block(sorter, sorter->held + i, MIN(stride, sorter->count - i) * sizeof(uint64_t))))
            return false;
    sorter->count = 0;
    sorter->figures.runs++;
    g_byte_array_set_size(sorter->texts, 0);
    return end_run(sorter, start);
}

bool sorter_add_order(struct sorter *sorter, uint64_t order)
{
    if (sorter->count == sorter->room && !write_run(sorter))
        return false;
    sorter->figures.records++;
    sorter->held[sorter->count++] = order;
    return true;
}

bool sorter_add_text(struct sorter *sorter, struct record record)
{
    if ((sorter->count == sorter->room || sorter->texts->len > sorter->memory / 4) && !write_run(sorter))
        return false;
    sorter->figures.records++;
    sorter->held[sorter->count++] = sorter->texts->len;
    append_record(sorter->texts, record, true);
    sorter->longest = MAX(sorter->longest, record.text.length);
    return true;
}

/* Returns false at the end of the run, and on an error. */
static inline bool advance(struct sorter *sorter, struct run *run)
{
    if (run->place == run->block->len) {
        if (run->at == run->end)
            return false;
        run->place = 0;
        sorter->has_failed |=
            !keep_going(sorter) || !spill_read_next(&sorter->file, &run->at, run->block, sorter->error);
        if (sorter->has_failed)
            return false;
    }
    run->head = take_record(run->block, &run->place, sorter->has_text);
    return true;
}

static inline void sink(struct sorter *sorter, size_t place)
{
    struct run **heap = sorter->merging, *run = heap[place];

    for (size_t child = 2 * place + 1; child < sorter->merging_count; child = 2 * place + 1) {
        child += child + 1 < sorter->merging_count && is_before(heap[child + 1]->head, heap[child]->head);
        if (!is_before(heap[child]->head, run->head))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = run;
}

static void begin_merge(struct sorter *sorter, size_t count)
{
    sorter->merging = g_renew(struct run *, sorter->merging, count);
    sorter->merging_count = 0;
    sorter->must_advance = false;
    sorter->figures.rounds = g_array_index(sorter->runs, struct run, count - 1).rounds + 1;
    for (size_t i = 0; i < count && !sorter->has_failed; i++) {
        struct run *run = &g_array_index(sorter->runs, struct run, i);

        run->block = g_byte_array_new();
        if (advance(sorter, run))
            sorter->merging[sorter->merging_count++] = run;
    }
    for (size_t i = sorter->merging_count / 2; i-- > 0;)
        sink(sorter, i);
}

/* While there are more runs than the memory has blocks for, the oldest are merged into a new one. */
bool sorter_finish(struct sorter *sorter, struct record_namer namer)
{
    if (sorter->runs->len == 0) {
        sort_held(sorter);
        return true;
    }
    if (!write_run(sorter))
        return false;
    free_held(sorter);

    size_t widest = (size_t)MAX(sorter->memory / (2 * (sorter->block_bytes + sorter->longest)), 3) - 1;

    while (sorter->runs->len > widest) {
        uint64_t start = sorter->file.end;
        struct record record;

        begin_merge(sorter, widest);
        while (sorter_next(sorter, &record))
            if (!write_record(sorter, record))
                return false;
        g_array_remove_range(sorter->runs, 0, (guint)widest);
        if (sorter->has_failed || !end_run(sorter, start))
            return false;
    }
    begin_merge(sorter, sorter->runs->len);
    sorter->figures.last_runs = sorter->runs->len;
    sorter->namer = namer;
    return !sorter->has_failed;
}

/* The usual step of a merge without text. It compares no keys, and branches only where it stops. */
static inline uint64_t advance_within_block(struct sorter *sorter)
{
    struct run **heap = sorter->merging, *run = heap[0];
    size_t place = 0, count = sorter->merging_count;
    uint64_t order = 0;

    memcpy(&order, run->block->data + run->place, sizeof order);
    run->place += sizeof order;
    run->head.order = order;
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += (size_t)(heap[MIN(child + 1, count - 1)]->head.order < heap[child]->head.order);
        if (heap[child]->head.order >= order)
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = run;
    return heap[0]->head.order;
}

static inline bool take_least(struct sorter *sorter, struct record *record)
{
    if (sorter->must_advance && !sorter->has_text && !sorter->has_failed && sorter->merging_count > 0 &&
        sorter->merging[0]->place < sorter->merging[0]->block->len) {
        *record = (struct record){advance_within_block(sorter)};
        return true;
    }
    if (sorter->held != NULL) {
        if (sorter->given == sorter->count)
            return false;
        *record = held_record(sorter, sorter->held[sorter->given++]);
        return true;
    }
    if (sorter->must_advance && sorter->merging_count > 0) {
        if (!advance(sorter, sorter->merging[0]))
            sorter->merging[0] = sorter->merging[--sorter->merging_count];
        sink(sorter, 0);
    }
    if (sorter->merging_count == 0 || sorter->has_failed)
        return false;
    *record = sorter->merging[0]->head;
    sorter->must_advance = true;
    return true;
}

/* The picture keeps the first records of the first few runs that give any. */
static void note_merged(struct sorter *sorter, struct record record)
{
    struct sort_picture *picture = &sorter->figures;
    size_t number = (size_t)(sorter->merging[0] - &g_array_index(sorter->runs, struct run, 0)), row = 0,
           kept = 0;
    uint64_t place = sorter->given++;

    while (row < picture->drawn_count && picture->drawn[row].number != number)
        row++;
    if (row == RUNS_DRAWN || picture->drawn[row].count == RECORDS_DRAWN)
        return;

    struct drawn_run *run = &picture->drawn[row];

    picture->drawn_count = MAX(picture->drawn_count, row + 1);
    run->number = number;
    run->labels[run->count] = sorter->namer.name(record, sorter->namer.context);
    run->places[run->count++] = place;
    for (size_t i = 0; i < picture->drawn_count; i++)
        kept += picture->drawn[i].count;
    if (kept == MIN(picture->last_runs, RUNS_DRAWN) * RECORDS_DRAWN)
        sorter->namer.name = NULL;
}

bool sorter_next(struct sorter *sorter, struct record *record)
{
    if (!take_least(sorter, record))
        return false;
    if (sorter->namer.name != NULL)
        note_merged(sorter, *record);
    return true;
}

bool sorter_has_failed(const struct sorter *sorter)
{
    return sorter->has_failed;
}

struct sort_picture sorter_figures(const struct sorter *sorter)
{
    struct sort_picture figures = sorter->figures;

    figures.disk_bytes = sorter->file.written;
    return figures;
}
