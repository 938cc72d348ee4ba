#include "app/model/arena.h"

#include "core/base/platform.h"

enum { FIRST_BLOCK = 1 << 12, LARGEST_BLOCK = 8 << 20 };

struct block {
    char *bytes;
    size_t size;
};

static struct block last_block(const struct arena *arena)
{
    if (arena->blocks == NULL)
        return (struct block){0};
    return g_array_index(arena->blocks, struct block, arena->blocks->len - 1);
}

void *arena_take(struct arena *arena, size_t bytes)
{
    struct block block = last_block(arena);

    bytes += -bytes % sizeof(uint64_t);
    if (bytes > block.size - arena->used) {
        block.size = MAX(CLAMP(2 * block.size, FIRST_BLOCK, LARGEST_BLOCK), bytes);
        block.bytes = memory_zeroed(block.size);
        if (block.bytes == NULL)
            return NULL;
        if (arena->blocks == NULL)
            arena->blocks = g_array_new(FALSE, FALSE, sizeof block);
        g_array_append_val(arena->blocks, block);
        arena->used = 0;
    }
    arena->used += bytes;
    return block.bytes + arena->used - bytes;
}

void arena_destroy(struct arena *arena)
{
    for (guint i = 0; arena->blocks != NULL && i < arena->blocks->len; i++) {
        struct block block = g_array_index(arena->blocks, struct block, i);

        memory_release(block.bytes, block.size);
    }
    g_clear_pointer(&arena->blocks, g_array_unref);
}
