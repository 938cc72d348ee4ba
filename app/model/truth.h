/* The exact keys beside a structure, so that each answer can be called right or wrong.
 *
 * The first TRUTH_KEYS are stored. Beyond them, generated keys are known by their recipe. If any other key had
 * to be let go, whatever is not known to be a member is "unknown". */
#pragma once

#include "app/input/stream.h"
#include "core/tables/keyset.h"
#include "views/kinds/view_state.h"

enum { TRUTH_KEYS = 1 << 21, TRUTH_BYTES = 512 << 20 };

/* No line of a file, and no generated key, starts with this: such a probe is known to be a non-member,
 * even if the set is incomplete. */
#define NON_MEMBER_PREFIX "\n"

struct exact_set {
    struct keyset keys;
    GArray *counts;     /* uint32_t: how often each stored key is in; 0 once removed */
    GArray *generators; /* of the keys that were not stored */
    bool is_incomplete;
    bool lacks_loaded_keys; /* cells were loaded, so no count is known, and n is only an estimate */
    uint64_t n;             /* different keys; if incomplete, an upper bound */
};

void truth_init(struct exact_set *truth);
void truth_destroy(struct exact_set *truth);

/* Whether every member is stored, and so can be named. */
bool truth_is_stored(const struct exact_set *truth);

/* The keys, at most a batch, are those of `source` from `position` on. `is_new` tells which were not members.
 */
enum status truth_add(struct exact_set *truth, struct keys keys, const struct source *source, uint64_t position,
                      bool *is_new);

/* Records that keys came in which nothing is known about. Their owner must then keep `n` up to date. */
void truth_add_unknown(struct exact_set *truth);

/* Takes one copy of the key out, or every copy. */
void truth_remove(struct exact_set *truth, struct key key, bool every_copy);

/* At most a batch of keys. */
void truth_lookup(const struct exact_set *truth, struct keys keys, enum truth *answers);

/* How often the key is in; none if that is not known. */
struct value truth_count(const struct exact_set *truth, struct key key);

/* For SET_OR and SET_AND. The sources of `other` must outlive `truth`. */
enum status truth_combine(struct exact_set *truth, const struct exact_set *other, enum set_operation operation);

/* The stored members from number `*next` on, a batch at a time, with their numbers. Returns 0 at the end. */
size_t truth_members(const struct exact_set *truth, size_t *next, struct key keys[STREAM_BATCH],
                     size_t numbers[STREAM_BATCH]);
