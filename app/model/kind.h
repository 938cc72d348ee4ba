/* A kind describes one data structure to the rest of the program, in three parts: its help, its model and its
 * view. Commands ask what a kind can do, and never which kind it is. */
#pragma once

#include "app/model/capabilities.h"
#include "app/model/similarity.h"
#include "views/kinds/view_state.h"

struct document_pair;
struct lsh_setting;
struct object;
struct pane;

/* Prose here is marked with N_(). */
struct kind_help {
    const char *title; /* as it stands within a sentence: "a Bloom filter" */
    const char *summary;
    const char *example;     /* commands, one on each line */
    const char *const *tips; /* a way to fill it, then commands worth trying, in order */
    /* Why it refuses `test`, `remove`, or another op= of `combine`. Each is an error's message and hint. */
    const char *why_no_query, *why_no_removal, *why_no_other_operation;
};

/* What `show code` needs to know, beside the lines that the trace records. */
struct kind_code {
    const char *file, *function; /* the function that adds a key, which is shown while no step is */
    /* Optional: "name = meaning" for a variable whose number stands for something else, or else NULL.
     */
    const char *(*name_value)(const void *state, const char *variable, uint64_t value, struct report *report);
};

struct kind_model {
    const struct param_spec *params;
    /* Optional: checks that the parameters go together, and derives those that follow from others. */
    bool (*resolve)(Params *params, struct error *error);
    /* Optional: whether the other parameters fix this one, so that changing it alone is useless. */
    bool (*is_fixed)(const struct object *object, const char *parameter);
    /* The size of the structure, or of one signature. */
    double (*bytes)(const Params *params);
    /* Optional: the size of a structure that changes size with its keys. `bytes` is then that of a new one. */
    uint64_t (*bytes_now)(const void *state);
    /* Explains what these resolved parameters would take, for `size`. */
    bool (*plan)(const Params *params, struct report *report, struct error *error);

    struct kind_code code;

    size_t state_size;
    /* The state starts zeroed, and is destroyed even if this fails. The parameters outlive it. */
    enum status (*init)(void *state, const Params *params, const struct kernels *kernels);
    void (*destroy)(void *state);
    /* Optional: called when `object` has been rebuilt, and takes the place of `earlier`. */
    void (*after_rebuild)(struct object *object, const struct object *earlier);

    /* Optional: whether memory ran out in a removal or a combination, which cannot say so themselves. */
    bool (*lacked_memory)(const void *state);
    /* Optional: what `dump format=raw` writes in place of the cells' own memory. It is NULL if memory runs out.
     */
    GBytes *(*serialise)(const void *state);

    void (*stats)(const struct object *object, struct table *facts);
    /* Optional: notes what a user should know about the object as it is now. */
    void (*note)(const struct object *object, struct report *report);

    /* One member for each capability. It is used only if the kind states that capability. */
    struct insertion insert;
    struct building build;
    struct query query;
    struct removal remove;
    struct routing route;
    void (*locate)(const void *state, struct key key, struct trace *trace);
    double (*estimate)(const void *state);
    struct combining combine;
    struct loading load;
    struct enumeration enumerate;
    struct cells (*cells)(const void *state);
    struct false_positives false_positives;
    const struct metric *metrics;
    struct similarity similarity;
};

/* What a kind with HAS_SIMILARITY shows in place of cells. Its operations leave no trace. */
struct pair_view {
    const char *name; /* of the view that shows two documents side by side */
    /* Gives `compare A B` its fields and its summary. With `draws`, it also adds the pair's picture. */
    bool (*compare)(const struct object *object, struct document_pair pair, bool draws, struct report *report,
                    struct error *error);
    /* Gives `why A B` its fields and its picture. */
    bool (*explain)(const struct object *object, struct document_pair pair, const struct lsh_setting *setting,
                    struct report *report, struct error *error);
    /* Makes a walkthrough of the pane's view, and says what its current step does. */
    void (*walk_through)(struct pane *pane);
    const char *(*describe_step)(const struct pane *pane, struct report *report);
};

struct kind_view {
    const char *const *names; /* what `show` takes, beside the usual picture */
    const char *const *knobs; /* the parameters that arrow keys and sliders change */
    const char *vector_view;  /* optional: the view that draws SIMD lanes, and so takes `show bits=` */
    void (*draw)(struct pane *pane, struct report *report);
    /* Optional: adjusts a pane whose object has been rebuilt. */
    void (*after_rebuild)(struct pane *pane, const struct object *earlier);
    /* Optional: a clause for a step that is not simply its key reading or writing a cell; else NULL. */
    const char *(*describe_step)(const struct object *object, const struct step *step, struct report *report);
    /* Optional: draws a combination in place of the cells. The last of the objects is the result. */
    void (*draw_combination)(const struct object *const *objects, size_t count, struct report *report);
    struct pair_view pair;
};

struct kind {
    const char *name;
    unsigned capabilities;
    struct kind_help help;
    struct kind_model model;
    struct kind_view view;
};

static inline bool kind_can(const struct kind *kind, enum capability capability)
{
    return (kind->capabilities & capability) != 0;
}

/* Adds the defaults, then resolves. */
bool kind_resolve(const struct kind *kind, Params *params, struct error *error);

/* No structure has more cells. This is far beyond any memory, but plans are made at such sizes. */
#define MOST_CELLS (UINT64_C(1) << 62)
