/* The notes about a document that may not be compared as its owner expects. */
#pragma once

#include "app/model/corpus.h"
#include "views/report/report.h"

/* Says so if the document is empty, shorter than a shingle, or Chinese that was split at spaces. */
void document_note_oddities(const struct corpus *corpus, const struct document *document,
                            struct report *report);

/* The settings that have been offered so far. It starts zeroed. */
struct offers {
    bool folding, characters;
};

/* A text that would match others with another setting gets a note that offers it, once. */
void document_offer_settings(struct signing_rules rules, const char *name, struct key text,
                             struct offers *offers, struct report *report);
