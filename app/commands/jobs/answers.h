/* Collects a job's answers. All of them go to out=, and the first ones go to the report. `top` keeps only the
 * most frequent. */
#pragma once

#include "app/commands/jobs/sorter.h"
#include "app/input/output.h"
#include "app/input/source.h"
#include "views/report/widgets.h"

/* Set the first group of fields, and leave the rest zero. */
struct answers {
    struct output *output; /* may be NULL */
    struct key_domain domain;
    uint64_t top;      /* how many to keep, by count; 0 keeps every answer */
    uint64_t room;     /* the bytes of memory that the kept answers may take */
    bool keeps_order;  /* the list is in the order in which the answers came, and is not sorted */
    bool omits_counts; /* a ranking is written as a plain list of keys */
    const char *folder;
    struct task *task;
    struct report *report;
    struct error *error;

    uint64_t count, kept_bytes;
    GArray *list; /* of struct value, in the report */
    GPtrArray *ranked;
    struct sorter *sorter; /* it takes over from `ranked` when the best keys do not fit in the room */
};

/* If the keys are 32-bit values, `key` is the 4 big-endian bytes of one. */
bool answers_add_key(struct answers *answers, struct key key, uint64_t count);

/* The same for a ranking of values that is known to be too long for the room. */
bool answers_add_counted_value(struct answers *answers, uint32_t value, uint64_t count);

/* Each value is `base` plus one of `places`. */
bool answers_add_values(struct answers *answers, uint64_t base, const uint32_t *places, size_t n);

/* Writes out the ranking, if there is one, and puts the list in the report. `*shown` becomes the table to draw.
 */
bool answers_finish(struct answers *answers, struct table **shown);
void answers_destroy(struct answers *answers);

/* The integer that a value of the feed stands for. */
int64_t answers_integer(const struct answers *answers, uint64_t value);

/* Returns the key as text. A value is written in decimal into `digits`. */
struct key answers_spell(const struct answers *answers, struct key key, char digits[GENERATED_KEY_BYTES]);
