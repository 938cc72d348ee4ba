/* Keeps the texts of a corpus. The first few megabytes stay in memory, and the rest wait in a temporary file
 * that has no name. They are copies, so it does not matter what becomes of the files that they came from. */
#pragma once

#include "app/base/error.h"
#include "core/base/key.h"

enum { TEXT_BYTES_IN_MEMORY = 16 << 20 };

struct stored_text {
    const char *bytes; /* NULL if it is in the file */
    uint64_t offset;   /* in the file */
    size_t length;
};

struct text_store;

struct text_store *text_store_new(void);
void text_store_free(struct text_store *store);

/* What the file cannot take stays in memory. It fails if that cannot take it either. */
bool text_store_put(struct text_store *store, struct key text, struct stored_text *stored, struct error *error);

/* Sets `*text`, which may then point into `buffer`. Any number of threads may call it while nothing is put. */
bool text_store_get(const struct text_store *store, struct stored_text stored, GString *buffer,
                    struct key *text, struct error *error);

uint64_t text_store_bytes_on_disk(const struct text_store *store);

struct stored_text stored_text_slice(struct stored_text stored, size_t start, size_t length);
