/* Reads the keys of a source in batches, and checks each key against the domain of the structure that takes it.
 */
#pragma once

#include "app/input/source.h"

/* Values for a KEYS_VALUES domain, and texts for the others; the one not in use is NULL. */
struct keys {
    const struct key *texts;
    const uint64_t *values;
    size_t count;
};

enum { STREAM_BATCH = 1024 };

struct key_stream;

/* The source is borrowed. `activity` labels the progress bar. NULL on error. */
struct key_stream *key_stream_open(const struct source *source, struct key_domain domain, const char *activity,
                                   struct task *task, struct error *error);
void key_stream_close(struct key_stream *stream);

typedef struct key_stream KeyStream;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyStream, key_stream_close)

/* Up to `most` keys, and at most a batch; they are valid until the next call. It fails after Ctrl-C. */
enum read_result key_stream_next(struct key_stream *stream, uint64_t most, struct keys *keys,
                                 struct error *error);

/* Says that only so many keys will be taken, so that the progress bar ends there. */
void key_stream_expect(struct key_stream *stream, uint64_t count);

/* The number of keys before the last batch. */
uint64_t key_stream_position(const struct key_stream *stream);

/* How much of the source has been given out, from 0 to 1; -1 for a pipe. */
double key_stream_fraction(const struct key_stream *stream);

/* Makes the error point at key `index` of the last batch: at its typed word, or at its line in the file.
 * Returns false. */
bool key_stream_blame(const struct key_stream *stream, size_t index, struct error *error);

struct line_counts {
    uint64_t all, blank;
};

struct line_counts key_stream_lines(const struct key_stream *stream);
void line_counts_report(struct line_counts counts, struct report *report);

/* Says what was read from a file: lines, keys, blank lines, headings. */
void key_stream_note(const struct key_stream *stream, struct report *report);

struct keys keys_slice(struct keys keys, size_t first, size_t count);

/* Returns the key as text. A value is written in decimal into `digits`. */
struct key keys_text(struct keys keys, size_t index, char digits[GENERATED_KEY_BYTES]);
