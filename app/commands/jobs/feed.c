#include "app/commands/jobs/feed.h"

struct feed {
    struct job *job;
    size_t side;
    bool as_text;

    guint source; /* the source being read, when reading the input */
    struct key_stream *stream;
    double extent_done;

    const struct chain *chain; /* the blocks being read, when reading a part */
    struct link link;
    GByteArray *block;
    struct key contents;
    uint64_t keys_done;

    struct key texts[STREAM_BATCH];
    uint64_t values[STREAM_BATCH];
    uint32_t big_endian[STREAM_BATCH];
};

/* The bytes of a file, or the number of generated keys. It is 0 for a pipe. */
static uint64_t source_extent(const struct source *source)
{
    return source->type == SOURCE_FILE ? input_size(source->inputs->pdata[0]) : source_expected_keys(source);
}

double feed_extent(const GPtrArray *sources)
{
    double sum = 0;

    for (guint i = 0; i < sources->len; i++) {
        if (source_extent(sources->pdata[i]) == 0)
            return 0;
        sum += (double)source_extent(sources->pdata[i]);
    }
    return sum;
}

uint64_t feed_most_keys(const struct job *job, const struct part *part)
{
    double extent = job->extents[0];

    if (part != NULL)
        return part->sides[0].keys;
    for (guint i = 0; i < job->sources[0]->len; i++) {
        const struct source *source = job->sources[0]->pdata[i];

        if (source->type == SOURCE_FILE && input_is_gzip(source->inputs->pdata[0]))
            return UINT64_MAX;
    }
    return extent > 0 && extent < 0x1p62 ? (uint64_t)extent : UINT64_MAX;
}

struct feed *feed_open(struct job *job, const struct part *part, size_t side, bool as_text)
{
    struct feed *feed = g_new(struct feed, 1);

    memset(feed, 0, offsetof(struct feed, texts));
    feed->job = job;
    feed->side = side;
    feed->as_text = as_text;
    if (part != NULL) {
        feed->chain = &part->sides[side];
        feed->link = feed->chain->last;
        feed->block = g_byte_array_new();
    }
    return feed;
}

void feed_close(struct feed *feed)
{
    key_stream_close(feed->stream);
    if (feed->block != NULL)
        g_byte_array_unref(feed->block);
    g_free(feed);
}

static double extent_read(const struct feed *feed)
{
    const GPtrArray *sources = feed->job->sources[feed->side];

    if (feed->stream == NULL)
        return feed->extent_done;
    return feed->extent_done +
           key_stream_fraction(feed->stream) * (double)source_extent(sources->pdata[feed->source]);
}

double feed_fraction(const struct feed *feed)
{
    double extent = feed->job->extents[feed->side];

    if (feed->chain != NULL)
        return (double)feed->keys_done / (double)MAX(feed->chain->keys, 1);
    return extent > 0 ? extent_read(feed) / extent : -1;
}

static void note_input(struct feed *feed, struct keys keys)
{
    struct job *job = feed->job;
    double first = job->extents[0], second = job->extents[1];

    job->figures.keys_read += keys.count;
    for (size_t i = 0; i < keys.count && keys.texts != NULL; i++)
        job->figures.key_bytes += keys.texts[i].length;
    if (first == 0 || (second == 0 && job->sources[1]->len > 0))
        job->figures.input_fraction = -1;
    else
        job->figures.input_fraction = (extent_read(feed) + (double)feed->side * first) / (first + second);
}

static void note_source(struct job *job, const struct key_stream *stream)
{
    job->lines.all += key_stream_lines(stream).all;
    job->lines.blank += key_stream_lines(stream).blank;
    key_stream_note(stream, job->report);
    if (job->lines.all > 0)
        line_counts_report(job->lines, job->report);
}

static enum read_result next_of_input(struct feed *feed, struct keys *keys)
{
    struct job *job = feed->job;
    const GPtrArray *sources = job->sources[feed->side];

    for (; feed->source < sources->len; feed->source++) {
        if (feed->stream == NULL)
            feed->stream = key_stream_open(sources->pdata[feed->source], job->request.domain, _("Reading"),
                                           job->task, job->error);
        if (feed->stream == NULL)
            return READ_FAILED;

        enum read_result result = key_stream_next(feed->stream, STREAM_BATCH, keys, job->error);

        if (result == READ_OK)
            note_input(feed, *keys);
        if (result != READ_END)
            return result;
        note_source(job, feed->stream);
        g_clear_pointer(&feed->stream, key_stream_close);
        feed->extent_done += (double)source_extent(sources->pdata[feed->source]);
    }
    if (feed->side == 1 || job->sources[1]->len == 0)
        job->figures.input_fraction = 1;
    return READ_END;
}

static enum read_result next_of_part(struct feed *feed, struct keys *keys)
{
    struct job *job = feed->job;
    size_t count = 0;

    if (feed->contents.length == 0 && feed->link.length == 0)
        return READ_END;
    if (!job_continue(job))
        return READ_FAILED;
    if (feed->contents.length == 0 &&
        !spill_read(&job->spill, &feed->link, feed->block, &feed->contents, job->error))
        return READ_FAILED;
    for (; count < STREAM_BATCH && feed->contents.length > 0; count++) {
        uint32_t value = 0;

        if (feed->as_text) {
            feed->texts[count] = spill_take_key(&feed->contents);
            continue;
        }
        memcpy(&value, feed->contents.bytes, sizeof value);
        feed->values[count] = value;
        feed->contents =
            (struct key){feed->contents.bytes + sizeof value, feed->contents.length - sizeof value};
    }
    *keys = (struct keys){feed->as_text ? feed->texts : NULL, feed->as_text ? NULL : feed->values, count};
    feed->keys_done += count;
    job->figures.keys_reread += count;
    return READ_OK;
}

enum read_result feed_next(struct feed *feed, struct keys *keys)
{
    enum read_result result = feed->chain != NULL ? next_of_part(feed, keys) : next_of_input(feed, keys);

    if (result != READ_OK || !feed->as_text || keys->texts != NULL)
        return result;
    for (size_t i = 0; i < keys->count; i++) {
        feed->big_endian[i] = GUINT32_TO_BE((uint32_t)keys->values[i]);
        feed->texts[i] = (struct key){(const char *)&feed->big_endian[i], sizeof(uint32_t)};
    }
    feed->job->figures.key_bytes += keys->count * sizeof(uint32_t);
    *keys = (struct keys){feed->texts, NULL, keys->count};
    return READ_OK;
}
