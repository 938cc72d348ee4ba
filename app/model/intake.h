/* Adds a series of documents to a corpus, in order. Workers sign one batch while the calling thread stores the
 * batch before it and reads the one after. */
#pragma once

#include "app/input/reader.h"
#include "app/model/corpus.h"

struct incoming {
    const char *name; /* free in the corpus */
    struct key text;
    double progress; /* from 0 to 1, or -1 if it is not known */
};

/* Both functions are called on the calling thread. */
struct document_series {
    /* What it gives is copied before the next call. */
    enum read_result (*next)(void *context, struct incoming *incoming, struct error *error);
    /* It is told of each document that has been added, with the text as `next` gave it. */
    void (*added)(void *context, const struct document *document, struct key text);
    void *context;
};

/* After an error, the documents that `added` was told of stay in the corpus. */
bool intake_run(struct corpus *corpus, struct document_series series, struct task *task, struct error *error);
