/* The parameters that say how keys are hashed to m cells, and how a Bloom-like filter is sized. */
#pragma once

#include "app/kinds/kind.h"

extern const char *const CHAR_SIGNS[], *const PROBE_SCHEMES[];

// clang-format off
#define HASH_PARAM_SPECS                                                                                          \
    {"hash", PARAM_CHOICES, "xxh3", "the hash function, or one for each probe", .choices = HASH_NAMES},           \
    {"h", PARAM_FORMULA, NULL, "a formula in the integer key x; one h= for each probe"},                          \
    {"seed", PARAM_SEED, "0", "another seed is another set of hash functions"},                                   \
    {"char", PARAM_CHOICE, "signed", "how bkdr, ap and djb read bytes above 127", .choices = CHAR_SIGNS}

#define BLOOM_PARAM_SPECS(m_type, m_help)                                                                         \
    {"m", m_type, "128", m_help, 1, MOST_CELLS},                                                                  \
    {"k", PARAM_COUNT, "3", "k is the number of probes for each key", 1, PROBES_MAX},                             \
    {"n", PARAM_COUNT, NULL, "n is the number of keys to plan for", 1, MOST_CELLS},                               \
    {"p", PARAM_FRACTION, NULL, "p is the false-positive rate to meet with n keys"},                              \
    {"scheme", PARAM_CHOICE, "mixed", "how k probes come from one hash", .choices = PROBE_SCHEMES},               \
    HASH_PARAM_SPECS
// clang-format on

/* Settles hash= against h=, and gives the number of functions listed in `*listed`: 0 if one hash serves any k.
 */
bool hashing_resolve(Params *params, unsigned *listed, struct error *error);

/* The formulas are borrowed from `params`. */
struct hashing hashing_from(const Params *params, unsigned k);

struct key_domain hashing_domain(const struct hashing *hashing);

/* Traces the key's k probes as reads of nothing. */
void hashing_locate(const struct hashing *hashing, struct key key, struct trace *trace);

/* For a kind with BLOOM_PARAM_SPECS: derives m and k from n and p, or from a list of functions. */
bool bloom_params_resolve(Params *params, struct error *error);
bool bloom_params_plan(const Params *params, struct report *report, struct error *error);
extern const struct filtering BLOOM_FILTERING;

/* Fails without n=. */
bool plan_has_keys(const Params *params, struct error *error);

/* Fails if p= has no n= to go with, or if `size` was typed beside both. Gives n= alone the usual rate. Says
 * whether `size` is to be derived from n and p. */
bool plan_resolve(Params *params, const struct param_spec *specs, const char *size, bool *derive,
                  struct error *error);

/* For a kind that hashes any text in its own way. */
struct key_domain any_text(const void *state);
