/* A key is any run of bytes. It is borrowed: nothing in core keeps the pointer after a call returns. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct key {
    const char *bytes;
    size_t length;
};

static inline struct key key_of(const char *text)
{
    return (struct key){text, strlen(text)};
}

static inline bool key_equals(struct key a, struct key b)
{
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

/* Bulk calls hash this many keys, then hand them to a kernel together. */
enum { KEY_BATCH = 512 };

static inline size_t key_batch_size(size_t done, size_t total)
{
    return total - done < KEY_BATCH ? total - done : KEY_BATCH;
}
