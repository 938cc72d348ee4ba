#include "app/model/text_store.h"

#include "app/base/memory_guard.h"
#include "app/platform/files.h"
#include "views/report/value.h"

#include <errno.h>
#include <unistd.h>

struct text_store {
    GPtrArray *blocks;
    uint64_t bytes_in_memory, bytes_on_disk;
    int file; /* -1 until it is needed */
};

struct text_store *text_store_new(void)
{
    struct text_store *store = g_new(struct text_store, 1);

    *store = (struct text_store){g_ptr_array_new_with_free_func(g_free), .file = -1};
    return store;
}

void text_store_free(struct text_store *store)
{
    if (store->file >= 0)
        close(store->file);
    g_ptr_array_unref(store->blocks);
    g_free(store);
}

static bool put_on_disk(struct text_store *store, struct key text, struct stored_text *stored)
{
    if (store->file < 0)
        store->file = unnamed_open(temporary_folder());
    if (store->file < 0 ||
        pwrite(store->file, text.bytes, text.length, (off_t)store->bytes_on_disk) != (ssize_t)text.length)
        return false;
    *stored = (struct stored_text){NULL, store->bytes_on_disk, text.length};
    store->bytes_on_disk += text.length;
    return true;
}

bool text_store_put(struct text_store *store, struct key text, struct stored_text *stored, struct error *error)
{
    if (store->bytes_in_memory + text.length > TEXT_BYTES_IN_MEMORY && put_on_disk(store, text, stored))
        return true;

    char *block = g_try_malloc(text.length + 1);

    if (block == NULL)
        return fail_for_memory(error);
    g_ptr_array_add(store->blocks, block);
    store->bytes_in_memory += text.length;
    *stored = (struct stored_text){memcpy(block, text.bytes, text.length), 0, text.length};
    return true;
}

bool text_store_get(const struct text_store *store, struct stored_text stored, GString *buffer,
                    struct key *text, struct error *error)
{
    *text = (struct key){stored.bytes, stored.length};
    if (stored.bytes != NULL)
        return true;
    if (!memory_check(2.0 * (double)stored.length, NOWHERE, error))
        return false;
    text->bytes = g_string_set_size(buffer, stored.length)->str;
    errno = EIO; /* for a read that is cut short */
    if (pread(store->file, buffer->str, stored.length, (off_t)stored.offset) == (ssize_t)stored.length)
        return true;
    return FAIL(
        error, NOWHERE, ERROR_FILE,
        _("The copy of the texts in %s cannot be read: %s.\nCheck that disk, and add the documents again."),
        SHOW_TEXT(temporary_folder()), describe_errno(errno));
}

uint64_t text_store_bytes_on_disk(const struct text_store *store)
{
    return store->bytes_on_disk;
}

struct stored_text stored_text_slice(struct stored_text stored, size_t start, size_t length)
{
    return (struct stored_text){stored.bytes != NULL ? stored.bytes + start : NULL, stored.offset + start,
                                length};
}
