/* The document store of an object that compares documents: each one's name, text and signature. */
#pragma once

#include "app/model/similarity.h"
#include "app/model/text_store.h"
#include "core/tables/keyset.h"

/* The text is stored as it is shingled: in lower case, if the rules say so. */
struct document {
    const char *name;
    struct stored_text text; /* corpus_text reads it */
    size_t unit_count;       /* the words or characters in the text */
    uint64_t *signature;
};

struct document_pair {
    const struct document *first, *second;
};

struct corpus;

/* `signer` is the state of the kind that has this `similarity`. Both are borrowed. */
struct corpus *corpus_new(const struct similarity *similarity, const void *signer, const Params *params);
void corpus_free(struct corpus *corpus);

const struct similarity *corpus_similarity(const struct corpus *corpus);
struct signing_rules corpus_rules(const struct corpus *corpus);
guint corpus_count(const struct corpus *corpus);
const struct document *corpus_at(const struct corpus *corpus, size_t position);

/* Returns NULL if no document has this name. */
const struct document *corpus_lookup(const struct corpus *corpus, const char *name);

/* As corpus_lookup, with an error that suggests a name. A path finds the document named after its file. */
const struct document *corpus_find(const struct corpus *corpus, const char *name, struct place place,
                                   struct error *error);

/* Sets `*text` to the document's text, or to its first `most` bytes. It may point into `buffer`. */
bool corpus_text(const struct corpus *corpus, const struct document *document, size_t most, GString *buffer,
                 struct key *text, struct error *error);
/* Cuts the document into shingles again. They must be destroyed even on error. */
bool corpus_shingle(const struct corpus *corpus, const struct document *document, struct shingles *shingles,
                    struct error *error);
uint64_t corpus_bytes_on_disk(const struct corpus *corpus);

/* A document is added in three steps, of which any thread may take the second. intake.h does that for many.
 *
 * corpus_reserve takes the name, which must be free; it returns NULL on error. corpus_sign appends the text, as
 * it will be stored, to `texts`. That text is valid UTF-8, or elements for SHINGLE_NONE. corpus_admit takes
 * documents that were signed in this order with these `texts`. Any that are not admitted must be released. */
struct document *corpus_reserve(struct corpus *corpus, const char *name, struct error *error);
bool corpus_sign(const struct corpus *corpus, struct document *document, struct key text, GString *texts,
                 struct shingles *scratch, struct task *task, struct error *error);
bool corpus_admit(struct corpus *corpus, struct document *const *documents, size_t count, const GString *texts,
                  struct error *error);
void corpus_release(struct corpus *corpus, const struct document *document);

/* Takes all three steps. Returns NULL on error. */
const struct document *corpus_add(struct corpus *corpus, const char *name, struct key text, struct task *task,
                                  struct error *error);

/* Adds a document whose shingles are those of both. Returns NULL on error. */
const struct document *corpus_unite(struct corpus *corpus, const char *name, struct document_pair pair,
                                    struct error *error);
void corpus_remove(struct corpus *corpus, const struct document *document);

/* These call the signer. See struct similarity. */
bool corpus_read_integers(const struct corpus *corpus, GString *elements, struct error *error);
uint64_t corpus_export_slot(const struct corpus *corpus, uint64_t slot);
double corpus_estimate(const struct corpus *corpus, struct document_pair pair);
uint64_t corpus_trials(const struct corpus *corpus);
unsigned corpus_distance(const struct corpus *corpus, struct document_pair pair);
void corpus_cut(const struct corpus *corpus, const struct document *document, unsigned blocks, uint64_t *keys);

/* A document's different shingles, in the order in which they first occur, and the weight of each. */
struct shingle_weights {
    struct keyset set;
    GArray *weights; /* of uint64_t */
};

/* The weights must be destroyed even on error. */
bool corpus_weigh(const struct corpus *corpus, const struct document *document, struct shingle_weights *weights,
                  struct error *error);
void shingle_weights_destroy(struct shingle_weights *weights);

/* Shingles both texts again to find their exact similarity. For many pairs, overlap.h is faster. */
bool corpus_exact(const struct corpus *corpus, struct document_pair pair, double *similarity,
                  struct error *error);

/* The pair to show until the user chooses one. It is usually the last two documents. With one document,
 * `first` is NULL, and with none both are. */
struct document_pair corpus_default_pair(const struct corpus *corpus);

/* Makes the default pair one that is similar but not equal, from among the last `count` documents. */
void corpus_pick_default_pair(struct corpus *corpus, size_t count);
