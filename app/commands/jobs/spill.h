/* The parts of a job, on disk.
 *
 * All the parts share one unnamed file, so a job needs only one descriptor. A part is a chain of blocks, and
 * each block starts with a link to the one before it. The file is used as a stack: when all the parts of a
 * split are done, their space is used again. */
#pragma once

#include "app/base/error.h"
#include "core/base/key.h"

enum { MOST_PARTS = 256 }; /* in one split */

struct link {
    uint64_t offset, length; /* a length of 0 marks the end of a chain */
};

struct chain {
    struct link last;
    uint64_t keys, bytes; /* `bytes` counts only the keys, without their lengths or the links */
};

/* Each input has a chain in each part. */
struct part {
    struct chain sides[2];
};

/* Set `folder`, set `descriptor` to -1, and leave the rest zero. */
struct spill {
    const char *folder;
    int descriptor;
    uint64_t end, written;

    /* The one split that is being written. */
    char *buffers;
    size_t buffer_bytes, block_bytes;
    struct part *parts;
    size_t part_count, side;
    size_t used[MOST_PARTS];
};

/* Opens the file. The first write does this too, so the call is optional. */
bool spill_open(struct spill *spill, struct error *error);
void spill_close(struct spill *spill);

/* Divides `buffer_bytes` among the parts, until spill_end. A key is stored after its length. A value takes 4
 * bytes. */
void spill_begin(struct spill *spill, struct part *parts, size_t count, size_t side);
bool spill_key(struct spill *spill, size_t part, struct key key, struct error *error);
bool spill_value(struct spill *spill, size_t part, uint32_t value, struct error *error);
bool spill_end(struct spill *spill, struct error *error);

/* Reads the block at `*link` into `block`, gives its contents, and moves `*link` to the block before. */
bool spill_read(const struct spill *spill, struct link *link, GByteArray *block, struct key *contents,
                struct error *error);

/* These two use the file as a plain series of blocks. The second reads the block at `*offset`, and moves that
 * past it. */
bool spill_append(struct spill *spill, struct key block, struct error *error);
bool spill_read_next(const struct spill *spill, uint64_t *offset, GByteArray *block, struct error *error);

/* Takes the next key off a block's contents. */
static inline struct key spill_take_key(struct key *contents)
{
    uint32_t length = 0;

    memcpy(&length, contents->bytes, sizeof length);
    *contents =
        (struct key){contents->bytes + sizeof length + length, contents->length - sizeof length - length};
    return (struct key){contents->bytes - length, length};
}
