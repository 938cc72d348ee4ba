/* Where keys or documents come from. A source never changes, and gives the same keys each time it is read. */
#pragma once

#include "app/input/domain.h"
#include "app/input/generator.h"
#include "app/input/reader.h"
#include "app/language/params.h"
#include "core/hashing/probes.h"
#include "views/report/report.h"

enum source_type {
    SOURCE_WORDS,
    SOURCE_FILE,
    SOURCE_GENERATED,
    SOURCE_LINES,
    SOURCE_FOLDER,
    SOURCE_SAMPLE,
    SOURCE_CELLS
};

struct source {
    enum source_type type;
    struct place place; /* in the command that made it */
    GArray *words;      /* of struct token */
    GPtrArray *inputs;  /* one, or a folder's */
    char *folder;       /* what the names of a folder's inputs start with */
    char *full_folder;  /* that folder, from the root */
    const char *sample; /* the name of a built-in corpus */
    struct reading reading;
    struct generator generator;
    unsigned sharers; /* its owners beyond the first */
};

extern const struct param_spec KEY_SOURCE_PARAMS[], DOCUMENT_SOURCE_PARAMS[];

struct source_request {
    const GArray *words;
    const Params *params;
    struct key_domain domain;
    uint64_t *draws; /* counts the random sources made so far, so that each gets a new seed */
    bool stdin_is_free;
    bool has_no_stdin;
    bool is_restoring; /* the command is a line of saved work */
    bool reads_once;   /* a file is not kept for replay */
    struct task *task;
    struct report *report; /* for notes */
};

/* Whether a command names any source at all. */
bool source_is_named(const GArray *words, const Params *params);

/* NULL on error. */
struct source *source_new(const struct source_request *request, struct error *error);
struct source *source_of_generator(struct generator generator);
struct source *source_of_word(struct key text);
struct source *source_of_words(const struct key *texts, size_t count);
/* Adds an owner, who must call source_free too. Both accept NULL. */
struct source *source_share(struct source *source);
void source_free(struct source *source);

typedef struct source Source;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* How many keys it has. This is exact for words and generators. For a file, it is the number of lines. */
uint64_t source_expected_keys(const struct source *source);
