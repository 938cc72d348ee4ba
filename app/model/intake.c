#include "app/model/intake.h"

#include "app/base/workers.h"

/* One thread is fastest with batches that stay in its cache. Several need larger ones, to be worth starting. */
enum { CHUNK_BYTES = 3 << 16, CHUNKS_ALONE = 1, CHUNKS_FOR_EACH_THREAD = 16, MOST_BATCH_BYTES = 32 << 20 };

/* A few documents that one worker signs. */
struct chunk {
    GPtrArray *documents; /* reserved in the corpus */
    GArray *ends;         /* of size_t: where each text ends in `given` */
    GString *given, *to_store;
};

struct batch {
    GPtrArray *chunks; /* the first `count` are in use, and the others are kept for their memory */
    guint count;
    size_t longest_chunk;
    double progress;
};

struct intake {
    struct corpus *corpus;
    struct document_series series;
    unsigned threads;
    struct shingles *scratch; /* one for each worker */
    struct batch signing, other;
    bool has_ended;
    size_t first_chunk; /* among the items of work: 1 if item 0 is to store and read, and else 0 */
};

static struct chunk *add_chunk(struct batch *batch)
{
    if (batch->count == batch->chunks->len) {
        struct chunk *chunk = g_new(struct chunk, 1);

        *chunk = (struct chunk){g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(size_t)),
                                g_string_new(NULL), g_string_new(NULL)};
        g_ptr_array_add(batch->chunks, chunk);
    }
    return batch->chunks->pdata[batch->count++];
}

/* A buffer that a long document has stretched is given back. */
static void empty_buffer(GString **buffer)
{
    if ((*buffer)->len > 4 * CHUNK_BYTES) {
        g_string_free(*buffer, TRUE);
        *buffer = g_string_new(NULL);
    }
    g_string_truncate(*buffer, 0);
}

static struct key given_text(const struct chunk *chunk, guint index)
{
    size_t start = index > 0 ? g_array_index(chunk->ends, size_t, index - 1) : 0;

    return (struct key){chunk->given->str + start, g_array_index(chunk->ends, size_t, index) - start};
}

static bool read_batch(struct intake *intake, struct batch *batch, struct error *error)
{
    size_t most_chunks = intake->threads > 1 ? intake->threads * CHUNKS_FOR_EACH_THREAD : CHUNKS_ALONE;
    size_t signature_bytes = corpus_rules(intake->corpus).slots * sizeof(uint64_t), in_chunk = 0, in_batch = 0;
    struct chunk *chunk = NULL;

    batch->longest_chunk = 0;
    while (in_chunk < CHUNK_BYTES || (batch->count < most_chunks && in_batch < MOST_BATCH_BYTES)) {
        struct incoming incoming = {0};
        enum read_result result = intake->series.next(intake->series.context, &incoming, error);

        intake->has_ended = result != READ_OK;
        if (intake->has_ended)
            return result == READ_END;

        struct document *document = corpus_reserve(intake->corpus, incoming.name, error);

        if (document == NULL)
            return false;
        if (chunk == NULL || in_chunk >= CHUNK_BYTES) {
            chunk = add_chunk(batch);
            in_chunk = 0;
        }
        g_ptr_array_add(chunk->documents, document);
        g_string_append_len(chunk->given, incoming.text.bytes, (gssize)incoming.text.length);
        g_array_append_vals(chunk->ends, &(size_t){chunk->given->len}, 1);
        in_chunk += incoming.text.length + signature_bytes;
        in_batch += incoming.text.length + signature_bytes;
        batch->longest_chunk = MAX(batch->longest_chunk, chunk->given->len);
        batch->progress = incoming.progress;
    }
    return true;
}

static bool store_batch(struct intake *intake, struct batch *batch, struct error *error)
{
    for (guint c = 0; c < batch->count; c++) {
        struct chunk *chunk = batch->chunks->pdata[c];

        if (!corpus_admit(intake->corpus, (struct document *const *)chunk->documents->pdata,
                          chunk->documents->len, chunk->to_store, error))
            return false;
        for (guint i = 0; i < chunk->documents->len; i++)
            intake->series.added(intake->series.context, chunk->documents->pdata[i], given_text(chunk, i));
        g_ptr_array_set_size(chunk->documents, 0);
        g_array_set_size(chunk->ends, 0);
        empty_buffer(&chunk->given);
        empty_buffer(&chunk->to_store);
    }
    batch->count = 0;
    return true;
}

static bool run_item(void *context, size_t item, struct worker worker)
{
    struct intake *intake = context;

    if (item < intake->first_chunk)
        return store_batch(intake, &intake->other, worker.error) &&
               read_batch(intake, &intake->other, worker.error);

    struct chunk *chunk = intake->signing.chunks->pdata[item - intake->first_chunk];
    struct shingles scratch =
        intake->scratch[worker.number]; /* a copy, which shares no cache line with another */
    bool ok = true;

    for (guint i = 0; ok && i < chunk->documents->len; i++)
        ok = corpus_sign(intake->corpus, chunk->documents->pdata[i], given_text(chunk, i), chunk->to_store,
                         &scratch, worker.task, worker.error);
    intake->scratch[worker.number] = scratch;
    return ok;
}

static bool run_batches(struct intake *intake, struct task *task, struct error *error)
{
    if (!read_batch(intake, &intake->signing, error))
        return false;
    while (intake->signing.count > 0) {
        struct batch batch = intake->signing;

        intake->first_chunk = !intake->has_ended;
        if (intake->has_ended && !store_batch(intake, &intake->other, error))
            return false;
        if (!workers_run((struct shared_work){run_item, intake, intake->first_chunk + batch.count,
                                              _("Signing documents"), batch.progress, batch.progress,
                                              SHINGLING_BYTES_PER_BYTE * (double)batch.longest_chunk},
                         task, error))
            return false;
        intake->signing = intake->other;
        intake->other = batch;
    }
    return store_batch(intake, &intake->other, error);
}

static void destroy_batch(struct corpus *corpus, struct batch *batch)
{
    for (guint c = 0; c < batch->chunks->len; c++) {
        struct chunk *chunk = batch->chunks->pdata[c];

        for (guint i = 0; i < chunk->documents->len; i++)
            corpus_release(corpus, chunk->documents->pdata[i]);
        g_ptr_array_unref(chunk->documents);
        g_array_unref(chunk->ends);
        g_string_free(chunk->given, TRUE);
        g_string_free(chunk->to_store, TRUE);
        g_free(chunk);
    }
    g_ptr_array_unref(batch->chunks);
}

bool intake_run(struct corpus *corpus, struct document_series series, struct task *task, struct error *error)
{
    g_autofree struct shingles *scratch = g_new0(struct shingles, workers_most(task));
    struct intake intake = {
        corpus, series, workers_most(task), scratch, {g_ptr_array_new()}, {g_ptr_array_new()}};
    bool ok = run_batches(&intake, task, error);

    destroy_batch(corpus, &intake.signing);
    destroy_batch(corpus, &intake.other);
    for (unsigned i = 0; i < intake.threads; i++)
        shingles_destroy(&scratch[i]);
    return ok;
}
