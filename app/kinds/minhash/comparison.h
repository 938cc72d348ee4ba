/* Two documents in detail: their shingles, their signatures, and the shingle that won each slot. */
#pragma once

#include "app/model/object.h"
#include "core/similarity/minhash.h"
#include "views/kinds/lsh.h"

#define NO_WINNERS SIZE_MAX

/* Shingles a document. The side starts zeroed, and must be closed even if memory runs out. */
bool side_open(struct side *side, const struct object *object, const struct document *document,
               struct error *error);
void side_close(struct side *side);

/* The number above all ranks. It is 0 for the user's own formulas, whose range is not known. */
double rank_limit_of(const struct minhash *minhash);

/* Opens each document of the pair that is not NULL, and finds the winners of the slots from `first_slot` on,
 * unless that is NO_WINNERS. The comparison must be closed even on error. */
bool comparison_open(struct comparison *comparison, const struct object *object, struct document_pair pair,
                     size_t first_slot, struct error *error);
void comparison_close(struct comparison *comparison);

/* The `compare` and `explain` of struct pair_view. */
bool comparison_report(const struct object *object, struct document_pair pair, bool draws,
                       struct report *report, struct error *error);
bool comparison_explain(const struct object *object, struct document_pair pair,
                        const struct lsh_setting *setting, struct report *report, struct error *error);
