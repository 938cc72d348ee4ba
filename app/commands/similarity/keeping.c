#include "app/commands/similarity/keeping.h"

#include "app/input/record_copy.h"
#include "app/language/blanks.h"
#include "app/model/documents.h"

const struct param_spec KEEPING_PARAMS[] = {
    [FILE_KEEP] = {"keep", PARAM_PATH, NULL,
                   N_("write the input's records to this file, without their near-duplicates")},
    [FILE_DROP] = {"drop", PARAM_PATH, NULL, N_("write the near-duplicates to this file")},
    [FILE_CLUSTERS] = {"clusters", PARAM_PATH, NULL,
                       N_("write each cluster's documents, and what each gave way to, as TSV")},
    {NULL},
};

struct copying {
    struct call *call;
    const struct corpus *corpus;
    GHashTable *dropped;           /* of documents */
    struct record_copy *copies[2]; /* for keep= and drop=; either may be NULL */
    char *header;                  /* of the first file */
    const char *encoding;
};

static bool are_one_file(const char *path, const char *other)
{
    if (path == NULL || other == NULL)
        return false;

    g_autofree char *first = path_expand(path), *second = path_expand(other);
    g_autofree char *first_whole = g_canonicalize_filename(first, NULL),
                    *second_whole = g_canonicalize_filename(second, NULL);

    return g_str_equal(first_whole, second_whole);
}

bool keeping_open(struct call *call, struct keeping *keeping, struct search *search)
{
    for (size_t i = 0; i < KEEPING_FILES; i++) {
        const char *name = KEEPING_PARAMS[i].name, *path = params_text(call->params, name);

        for (size_t j = 0; path != NULL && j <= i; j++)
            if (are_one_file(path, params_text(call->params, j < i ? KEEPING_PARAMS[j].name : "out")))
                return FAIL(call->error, params_place(call->params, name), ERROR_CONFLICT,
                            _("Two results would go to this one file.\nGive each a name of its own."));
        if (!call_open_named_output(call, name, &keeping->outputs[i]))
            return false;
        search->chooses_keepers |= path != NULL;
    }
    return true;
}

bool keeping_close(struct keeping *keeping, bool ok, struct error *error)
{
    for (size_t i = 0; i < KEEPING_FILES; i++)
        ok = output_close(keeping->outputs[i], ok, error);
    return ok;
}

static bool copy_to_both(struct copying *copying, struct key text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(copying->copies); i++)
        if (copying->copies[i] != NULL && !record_copy_text(copying->copies[i], text, copying->call->error))
            return false;
    return true;
}

/* A second file's records follow the first's, so it must be laid out alike. */
static bool copy_header(struct copying *copying, const struct source *source, struct key header)
{
    struct key plain = trim(skip_byte_order_mark(header));
    const char *end = plain.bytes + plain.length, *last_line = end; /* The titles above it may differ. */

    while (last_line > plain.bytes && last_line[-1] != '\n' && last_line[-1] != '\r')
        last_line--;

    g_autofree char *text = g_strndup(last_line, (size_t)(end - last_line));

    if (copying->header == NULL) {
        copying->header = g_steal_pointer(&text);
        return copy_to_both(copying, header);
    }
    if (!g_str_equal(copying->header, text) || g_str_equal(text, "[") ||
        g_strcmp0(source->reading.encoding, copying->encoding) != 0)
        return FAIL(copying->call->error, NOWHERE, ERROR_MISMATCH,
                    _("The records of %s cannot follow those of the file before it.\nThe files must have one "
                      "header and one encoding, and be no JSON arrays. clusters= works for any."),
                    SHOW_TEXT(input_name(source->inputs->pdata[0])));
    for (size_t i = 0; i < G_N_ELEMENTS(copying->copies); i++)
        if (copying->copies[i] != NULL && !record_copy_end_line(copying->copies[i], copying->call->error))
            return false;
    return true;
}

/* A record with nothing in its field is the pair of none, and is kept. One whose document was removed goes
 * nowhere. */
static struct record_copy *destination(const struct copying *copying, const struct operation *operation,
                                       const struct file_record *record)
{
    g_autofree char *name = record->value.length > 0 ? document_name_of(operation, record) : NULL;
    const struct document *document = name != NULL ? corpus_lookup(copying->corpus, name) : NULL;

    if (name != NULL && document == NULL)
        return NULL;
    return copying->copies[g_hash_table_contains(copying->dropped, document) ? FILE_DROP : FILE_KEEP];
}

static bool copy_records(struct copying *copying, const struct operation *operation)
{
    struct call *call = copying->call;
    g_autoptr(Records) records = documents_open_records(operation->source, call->task, call->error);
    enum read_result result = READ_OK;
    struct file_record record;
    uint64_t taken = 0;

    if (records == NULL)
        return false;
    records_keep_bytes(records);
    for (bool is_first = true; (result = records_next(records, &record, call->error)) == READ_OK;
         is_first = false) {
        taken += record.value.length > 0;

        struct record_copy *copy = taken <= operation->count ? destination(copying, operation, &record) : NULL;

        if (!task_continue(call->task, _("Writing records"), reader_fraction(records_reader(records)), 1,
                           call->error) ||
            (is_first && !copy_header(copying, operation->source, record.gap)) ||
            (copy != NULL &&
             !record_copy_add(copy, is_first ? (struct key){0} : record.gap, record.bytes, call->error)))
            return false;
    }
    if (result == READ_END && taken > operation->count)
        report_omission(call->report,
                        _("Left out: the last %s of %s, as limit= or Ctrl-C ended its `add` early."),
                        COUNTED(taken - operation->count, "%s record", "%s records"),
                        SHOW_TEXT(input_name(operation->source->inputs->pdata[0])));
    return result == READ_END && (taken == 0 || copy_to_both(copying, record.gap));
}

static bool copy_names(struct copying *copying)
{
    for (guint i = 0; i < corpus_count(copying->corpus); i++) {
        const struct document *document = corpus_at(copying->corpus, i);
        struct record_copy *copy =
            copying->copies[g_hash_table_contains(copying->dropped, document) ? FILE_DROP : FILE_KEEP];

        if (copy != NULL && !(record_copy_text(copy, key_of(document->name), copying->call->error) &&
                              record_copy_end_line(copy, copying->call->error)))
            return false;
    }
    report_note(copying->call->report,
                _("Not all of the documents came from lines=, so their names were written, and no records."));
    return true;
}

/* Returns the operations that added records, or NULL if any document came another way. After a removal, a name
 * may have passed to a record of a later file, so that counts as another way. */
static GPtrArray *list_record_files(struct recipe recipe)
{
    g_autoptr(GPtrArray) all = recipe_operations(recipe), files = g_ptr_array_new();
    bool has_removed = false;

    for (guint i = 0; i < all->len; i++) {
        const struct operation *operation = all->pdata[i];

        has_removed |= operation->verb == VERB_REMOVE;
        if (operation->verb == VERB_REMOVE)
            continue;
        if (has_removed || operation->source == NULL || operation->source->type != SOURCE_LINES)
            return NULL;
        g_ptr_array_add(files, (void *)operation);
    }
    return g_steal_pointer(&files);
}

static bool write_copies(struct call *call, struct keeping *keeping, GHashTable *dropped)
{
    g_autoptr(GPtrArray) files = list_record_files(object_recipe(call->object));
    struct copying copying = {call, object_corpus(call->object), dropped};

    if (files != NULL)
        copying.encoding = ((const struct operation *)files->pdata[0])->source->reading.encoding;
    for (size_t i = 0; i < G_N_ELEMENTS(copying.copies); i++)
        if (keeping->outputs[i] != NULL)
            copying.copies[i] = record_copy_new(
                keeping->outputs[i], params_text(call->params, KEEPING_PARAMS[i].name), copying.encoding);

    bool ok = files != NULL || copy_names(&copying);

    for (guint i = 0; ok && files != NULL && i < files->len; i++)
        ok = copy_records(&copying, files->pdata[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(copying.copies); i++) {
        ok = ok && (copying.copies[i] == NULL || record_copy_finish(copying.copies[i], call->error));
        g_clear_pointer(&copying.copies[i], record_copy_free);
    }
    g_free(copying.header);
    return ok;
}

/* The clusters come in the order of their first documents, and are numbered from 1. */
static bool write_clusters(struct output *output, const struct search *search, struct error *error)
{
    guint n = corpus_count(search->corpus), number = 0;
    g_autofree guint *next = g_new0(guint, n);
    bool ok = output_line(output, key_of("cluster\tdocument\tkept\tduplicate_of"), error);

    for (guint i = n; i-- > 0;) { /* This links each cluster's documents, from its first on. */
        if (search->cluster[i] != i) {
            next[i] = next[search->cluster[i]];
            next[search->cluster[i]] = i;
        }
    }
    for (guint first = 0; ok && first < n; first++) {
        if (search->cluster[first] != first || next[first] == 0)
            continue;
        number++;
        for (guint i = first; ok; i = next[i]) {
            bool is_kept = search->keeper[i] == i;

            ok = output_row(
                output,
                LIST_OF(struct value, value_index(number), value_text(corpus_at(search->corpus, i)->name),
                        value_text(is_kept ? "yes" : "no"),
                        value_text(is_kept ? "" : corpus_at(search->corpus, search->keeper[i])->name)),
                error);
            if (next[i] == 0)
                break;
        }
    }
    return ok;
}

bool keeping_write(struct call *call, struct keeping *keeping, const struct search *search)
{
    g_autoptr(GHashTable) dropped = g_hash_table_new(NULL, NULL);
    guint n = corpus_count(search->corpus);

    if (!search->chooses_keepers)
        return true;
    for (guint i = 0; i < n; i++)
        if (search->keeper[i] != i)
            g_hash_table_add(dropped, (void *)corpus_at(search->corpus, i));

    guint count = g_hash_table_size(dropped);

    report_field(call->report, "kept", value_count(n - count));
    report_field(call->report, "dropped", value_count(count));
    if (keeping->outputs[FILE_KEEP] != NULL)
        report_note(call->report,
                    _("Kept %s in %s, and dropped %s. Each that was dropped is the pair of an earlier one that "
                      "was kept."),
                    COUNTED(n - count, "%s document", "%s documents"),
                    SHOW_TEXT(params_text(call->params, "keep")), SHOW_COUNT(count));
    else
        report_note(
            call->report,
            _("Kept %s, and dropped %s. Each that was dropped is the pair of an earlier one that was kept."),
            COUNTED(n - count, "%s document", "%s documents"), SHOW_COUNT(count));
    if (keeping->outputs[FILE_CLUSTERS] != NULL &&
        !write_clusters(keeping->outputs[FILE_CLUSTERS], search, call->error))
        return false;
    return (keeping->outputs[FILE_KEEP] == NULL && keeping->outputs[FILE_DROP] == NULL) ||
           write_copies(call, keeping, dropped);
}
