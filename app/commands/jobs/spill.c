#include "app/commands/jobs/spill.h"

#include "app/platform/files.h"
#include "views/report/value.h"

#include <errno.h>
#include <sys/uio.h>
#include <unistd.h>

enum { LARGEST_BLOCK = 1 << 17 };

static bool fail_on_disk(const struct spill *spill, struct error *error)
{
    return FAIL(error, NOWHERE, ERROR_FILE,
                _("The parts cannot be kept in %s: %s.\nName a folder with room in tmp=, or allow more mem=."),
                SHOW_TEXT(spill->folder), describe_errno(errno));
}

bool spill_open(struct spill *spill, struct error *error)
{
    if (spill->descriptor < 0)
        spill->descriptor = unnamed_open(spill->folder);
    if (spill->descriptor < 0)
        return fail_on_disk(spill, error);
    return true;
}

void spill_close(struct spill *spill)
{
    if (spill->descriptor >= 0)
        close(spill->descriptor);
    g_free(spill->buffers);
}

void spill_begin(struct spill *spill, struct part *parts, size_t count, size_t side)
{
    if (spill->buffers == NULL)
        spill->buffers = g_malloc(spill->buffer_bytes);
    spill->parts = parts;
    spill->part_count = count;
    spill->side = side;
    spill->block_bytes = MIN(spill->buffer_bytes / count, LARGEST_BLOCK);
}

/* Writes the pieces, one after the other, at the end of the file. */
static bool write_pieces(struct spill *spill, const struct iovec *pieces, size_t count, struct error *error)
{
    size_t length = 0;

    for (size_t i = 0; i < count; i++)
        length += pieces[i].iov_len;
    if (!spill_open(spill, error))
        return false;
    if (lseek(spill->descriptor, (off_t)spill->end, SEEK_SET) < 0)
        return fail_on_disk(spill, error);

    ssize_t written = writev(spill->descriptor, pieces, (int)count);

    if (written != (ssize_t)length) {
        errno = written < 0 ? errno : ENOSPC;
        return fail_on_disk(spill, error);
    }
    spill->end += length;
    spill->written += length;
    return true;
}

bool spill_append(struct spill *spill, struct key block, struct error *error)
{
    uint32_t length = (uint32_t)block.length;

    return write_pieces(spill, (struct iovec[]){{&length, sizeof length}, {(void *)block.bytes, length}}, 2,
                        error);
}

bool spill_read_next(const struct spill *spill, uint64_t *offset, GByteArray *block, struct error *error)
{
    uint32_t length = 0;

    errno = EIO;
    if (pread(spill->descriptor, &length, sizeof length, (off_t)*offset) != sizeof length)
        return fail_on_disk(spill, error);
    g_byte_array_set_size(block, length);
    if (pread(spill->descriptor, block->data, length, (off_t)(*offset + sizeof length)) != (ssize_t)length)
        return fail_on_disk(spill, error);
    *offset += sizeof length + length;
    return true;
}

/* Writes one block: the link to the block before, then `first`, then `second`. */
static bool write_block(struct spill *spill, size_t part, struct key first, struct key second,
                        struct error *error)
{
    struct chain *chain = &spill->parts[part].sides[spill->side];
    struct iovec pieces[] = {{&chain->last, sizeof chain->last},
                             {(void *)first.bytes, first.length},
                             {(void *)second.bytes, second.length}};
    uint64_t start = spill->end;

    if (!write_pieces(spill, pieces, G_N_ELEMENTS(pieces), error))
        return false;
    chain->last = (struct link){start, spill->end - start};
    return true;
}

static bool flush(struct spill *spill, size_t part, struct error *error)
{
    struct key contents = {spill->buffers + part * spill->block_bytes, spill->used[part]};

    spill->used[part] = 0;
    if (contents.length == 0)
        return true;
    return write_block(spill, part, contents, (struct key){0}, error);
}

/* Appends a 32-bit number to the part, followed by the bytes of `rest`. */
static inline bool put(struct spill *spill, size_t part, uint32_t number, struct key rest, struct error *error)
{
    struct chain *chain = &spill->parts[part].sides[spill->side];
    size_t length = sizeof number + rest.length;

    chain->keys++;
    chain->bytes += rest.length;
    if (spill->used[part] + length > spill->block_bytes && !flush(spill, part, error))
        return false;
    if (length > spill->block_bytes)
        return write_block(spill, part, (struct key){(const char *)&number, sizeof number}, rest, error);

    char *at = spill->buffers + part * spill->block_bytes + spill->used[part];

    memcpy(at, &number, sizeof number);
    memcpy(at + sizeof number, rest.bytes, rest.length);
    spill->used[part] += length;
    return true;
}

bool spill_key(struct spill *spill, size_t part, struct key key, struct error *error)
{
    return put(spill, part, (uint32_t)key.length, key, error);
}

bool spill_value(struct spill *spill, size_t part, uint32_t value, struct error *error)
{
    return put(spill, part, value, (struct key){"", 0}, error);
}

bool spill_end(struct spill *spill, struct error *error)
{
    for (size_t part = 0; part < spill->part_count; part++)
        if (!flush(spill, part, error))
            return false;
    spill->part_count = 0;
    return true;
}

bool spill_read(const struct spill *spill, struct link *link, GByteArray *block, struct key *contents,
                struct error *error)
{
    g_byte_array_set_size(block, (guint)link->length);
    errno = EIO;
    if (pread(spill->descriptor, block->data, block->len, (off_t)link->offset) != (ssize_t)block->len)
        return fail_on_disk(spill, error);
    memcpy(link, block->data, sizeof *link);
    *contents = (struct key){(const char *)block->data + sizeof *link, block->len - sizeof *link};
    return true;
}
