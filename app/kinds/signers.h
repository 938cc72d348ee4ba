/* What the descriptors of the kinds that sign documents share. */
#pragma once

#include "app/model/pane.h"

extern const char *const SHINGLE_UNITS[];

// clang-format off
#define SHINGLE_PARAM_SPECS \
    {"shingle", PARAM_SHINGLE, "word:2", N_("word:N, space:N or char:N; none takes each word as it is"), .choices = SHINGLE_UNITS}, \
    {"lower", PARAM_FLAG, "yes", N_("texts are put in lower case first")}, \
    {"fold", PARAM_FLAG, "no", N_("texts are compared after Unicode normalisation (NFKC) and case folding")}
// clang-format on

/* The rules that those parameters give. The caller adds the rest. */
struct signing_rules shingling_rules(const Params *params);

void documents_stats(const struct corpus *corpus, struct table *facts);

enum { LIVE_DOCUMENTS = 300 };

/* How many of the first documents a live picture can afford to look at. */
size_t documents_live_count(const struct corpus *corpus);

/* The views `documents` and `similarity`. */
bool documents_draw_list(const struct corpus *corpus, struct report *report, struct error *error);
bool documents_draw_similarity(const struct corpus *corpus, struct report *report, struct error *error);

/* Draws a view, or else the error that prevented it. */
void documents_draw(struct pane *pane, struct report *report,
                    bool (*draw)(struct pane *pane, struct report *report, struct error *error));
