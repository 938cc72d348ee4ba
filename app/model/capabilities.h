/* What a kind can do. Each kind states its capabilities, and commands are written once for each capability.
 *
 * In every function here, `state` is the kind's own struct. If `trace` is not NULL, `keys` holds exactly
 * one key. */
#pragma once

#include "app/input/stream.h"
#include "core/statistics/interval.h"
#include "views/kinds/cells.h"

struct exact_set;

/* The comment on each names the member of struct kind_model that it needs. */
enum capability {
    CAN_INSERT = 1 << 0,          /* insert: it takes keys */
    CAN_QUERY = 1 << 1,           /* query: it answers whether it has a key */
    CAN_REMOVE = 1 << 2,          /* remove: it can take a key out */
    CAN_ROUTE = 1 << 3,           /* route: it sends each key to one cell */
    CAN_LOCATE = 1 << 4,          /* locate: it tells which cells a key hashes to */
    CAN_ESTIMATE = 1 << 5,        /* estimate: it estimates how many different keys it has */
    CAN_COMBINE = 1 << 6,         /* combine: two of them can be united or intersected */
    IS_EXACT = 1 << 7,            /* enumerate: cell x stands for the value x, so it needs no exact set */
    HAS_CELLS = 1 << 8,           /* cells: it is a row of numbered cells */
    HAS_FALSE_POSITIVES = 1 << 9, /* false_positives: its "maybe" can be wrong, at a rate that has a theory */
    HAS_METRICS = 1 << 10,        /* metrics: it has other figures that have a theory */
    HAS_SIMILARITY = 1 << 11,     /* similarity: it signs documents and compares them. See similarity.h */
    CAN_BUILD =
        1 << 12, /* build: it is static. `insert` only gathers keys, and it is then built from all of them */
    HAS_DISTANCE = 1 << 13, /* similarity.distance: it finds pairs by Hamming distance, and not by bands */
    CAN_LOAD = 1 << 14,     /* load: it can be filled from the bytes that `dump format=raw` writes */
};

struct insertion {
    struct key_domain (*domain)(const void *state);
    /* It stops at the first key that it cannot take. */
    bool (*add)(void *state, struct keys keys, struct trace *trace, struct error *error);
    bool skips_repeats; /* a key that is already in is not passed to `add` again */
    bool can_fill_up;   /* `add` fails when there is no room */
};

struct building {
    /* Builds the structure anew from all the keys gathered. It traces that only if they are few. */
    bool (*build)(void *state, struct trace *trace, struct error *error);
    /* The key that a step of that trace is about. */
    struct key (*key_of)(const void *state, const struct step *step);
};

struct query {
    void (*test)(const void *state, struct keys keys, bool *answers, struct trace *trace);
    bool is_certain; /* a true answer means "yes", not "maybe" */
    /* Optional: a number that `test` gives beside each answer, such as the key's estimated count. */
    const char *figure_name;
    uint64_t (*figure)(const void *state, struct key key);
};

enum removal_rule {
    REMOVES_FREELY,
    REMOVES_MEMBERS,  /* once for each time that they were added; a non-member only with force=yes */
    REMOVES_BY_FORCE, /* it needs force=yes, because any removal may lose other keys */
};

struct removal {
    void (*remove)(void *state, struct keys keys, struct trace *trace);
    enum removal_rule rule;
};

struct routing {
    /* The cell that the key would go to if it were added now. The last step of an add's trace is in that cell.
     */
    uint64_t (*cell_of)(const void *state, struct key key, struct trace *trace);
    const char *cell_name; /* as JSON spells it: "node" */
};

struct combining {
    void (*apply)(void *state, const void *other, enum set_operation operation);
    unsigned operations; /* bit i allows operation i */
};

struct loading {
    /* Fills an empty structure. Unless the kind has `serialise`, there are as many bytes as its cells take. It
     * gives STATUS_MALFORMED for bytes that the kind never writes, and STATUS_FULL for values beyond its range.
     */
    enum status (*fill)(void *state, struct key bytes);
    /* About how many different keys the cells stand for. An exact kind needs none. */
    double (*guess_keys)(const void *state);
};

struct enumeration {
    uint64_t (*count)(const void *state);
    /* Optional: puts a cell's value back, so that `undo` need not replay the recipe. */
    void (*restore)(void *state, uint64_t cell, uint64_t value);
};

/* What makes a filter say "maybe". */
enum evidence { ALL_CELLS_SET, ONE_CELL_MATCHES, XOR_OF_CELLS_MATCHES };

struct false_positives {
    double (*theory)(const Params *params, double n);
    const char *formula; /* of that theory, for the reader */
    /* Sets the parameters with which n keys take `bytes`. If the keys then do not fit, it is called again with
     * the next attempt. It returns false when it has no more to offer. */
    bool (*fit)(Params *params, uint64_t n, uint64_t bytes, unsigned attempt, struct error *error);
    /* Optional: the mean rate over all such filters, or NaN if that takes more than `max_steps` of work. */
    double (*exact)(const Params *params, uint64_t n, double max_steps);
    /* Optional: the least rate that the hash's width allows. */
    double (*floor)(const Params *params, double n);
    enum evidence evidence;
};

/* A figure of the whole structure that has a theory. A list of them ends with one whose name is NULL. */
struct metric {
    const char *name;     /* for of= */
    const char *quantity; /* for the reader, within a sentence */
    double (*measure)(const void *state, const struct exact_set *truth);
    double (*theory)(const Params *params, double n);
    enum metric_type type;
    bool is_rate;       /* it is shown as a percentage; a count is then a share of the n keys */
    bool is_bound;      /* the theory is a limit, not a prediction */
    const char *remark; /* says where the theory is off; may be NULL */
    /* Optional: whether it matters with these parameters. If not, it is measured only when of= names it. */
    bool (*matters)(const Params *params);
    bool leads; /* where it matters, it takes the place of the first metric as the usual one */
};

enum { MOST_METRICS = 8 };
