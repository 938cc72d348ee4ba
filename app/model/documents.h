/* Turning a source into documents: typed text, a file, each line of a file, or each file of a folder. */
#pragma once

#include "app/input/records.h"
#include "app/model/corpus.h"
#include "app/model/recipe.h"
#include "app/model/run.h"

bool apply_documents(struct corpus *corpus, const struct operation *operation, struct run *run,
                     struct error *error);

/* Opens the records of a source of `lines=`. NULL on error. */
struct records *documents_open_records(const struct source *source, struct task *task, struct error *error);
/* The name that this operation gives to a record's document. The caller frees it. */
char *document_name_of(const struct operation *operation, const struct file_record *record);
