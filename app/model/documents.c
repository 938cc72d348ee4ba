#include "app/model/documents.h"

#include "app/base/assets.h"
#include "app/base/limits.h"
#include "app/input/folder.h"
#include "app/language/blanks.h"
#include "app/model/document_notes.h"
#include "app/model/intake.h"

enum { DOCUMENTS_NOTED = 3, DOCUMENTS_INSPECTED = 200, LETTERS = 26 };

/* The memory, in bytes, that shingling takes for each byte of text and for each generated key; and the memory
 * that a document takes beside its signature. */
enum { WORK_PER_BYTE = 12, WORK_PER_KEY = 64, DOCUMENT_OVERHEAD = 100 };

static const struct line_limit LINE_LIMIT = {LONGEST_DOCUMENT_LINE, N_("Break the text into lines.")};

struct loader {
    struct corpus *corpus;
    struct signing_rules rules;
    const struct operation *operation;
    const struct source *source;
    struct run *run;
    GString *text, *name;   /* of the document being gathered */
    struct shingles *words; /* of the line being gathered */
    uint64_t given;         /* documents so far, of which run->done have been added */
    struct offers offers;

    /* Where it has come to, for each type of source. */
    struct records *records;
    uint64_t blank_lines;
    bool has_read_all;
    char **sample_line;
    guint next_file;
    GPtrArray *not_text; /* the names of the files that were skipped */
};

/* `joint` goes between pieces of prose. Elements are each ended instead. */
static void append_piece(struct loader *loader, struct key piece, char joint)
{
    bool is_element = loader->rules.shingling.unit == SHINGLE_NONE;

    if (!is_element && loader->text->len > 0)
        g_string_append_c(loader->text, joint);
    g_string_append_len(loader->text, piece.bytes, (gssize)piece.length);
    if (is_element)
        g_string_append_c(loader->text, ELEMENT_END);
}

static bool is_taken(const struct loader *loader, const char *name)
{
    return corpus_lookup(loader->corpus, name) != NULL;
}

static bool check_name(const struct loader *loader, const char *name, struct error *error)
{
    if (is_taken(loader, name))
        return FAIL(error, NOWHERE, ERROR_CONFLICT,
                    _("There is a document %s already.\nChoose another name with as=, or `remove` it first."),
                    SHOW_TEXT(name));
    return true;
}

/* Gives what has been gathered to the intake. */
static enum read_result give(struct loader *loader, const char *name, struct incoming *incoming,
                             struct error *error)
{
    if (!check_name(loader, name, error))
        return READ_FAILED;
    if (loader->rules.takes_integers && !corpus_read_integers(loader->corpus, loader->text, error))
        return READ_FAILED;
    incoming->name = g_string_assign(loader->name, name)->str;
    incoming->text = (struct key){loader->text->str, loader->text->len};
    return READ_OK;
}

/* Gives one of many documents. The name given with as= goes before its own. */
static enum read_result give_part(struct loader *loader, const char *name, struct incoming *incoming,
                                  struct error *error)
{
    g_autofree char *full =
        loader->operation->name != NULL ? g_strconcat(loader->operation->name, "/", name, NULL) : NULL;

    return give(loader, full != NULL ? full : name, incoming, error);
}

static bool has_room_to_shingle(const struct loader *loader, double bytes, struct error *error)
{
    return memory_check_with_hint(_("That is for one document. Cut it into smaller ones."), bytes,
                                  loader->source->place, error);
}

static bool has_room_for_all(const struct loader *loader, uint64_t documents, struct error *error)
{
    double each = (double)(loader->rules.slots * sizeof(uint64_t) + DOCUMENT_OVERHEAD);

    return memory_check_with_hint(
        _("Each document's signature is kept in memory. Take fewer with limit=, or use a smaller k=."),
        each * (double)MIN(documents, loader->operation->count), loader->source->place, error);
}

static double text_bytes_of(const struct source *source)
{
    if (source->type == SOURCE_FILE)
        return (double)input_size(source->inputs->pdata[0]);
    if (source->generator.prefix != NULL)
        return (double)strlen(source->generator.prefix) * (double)source->generator.count;
    return 0;
}

/* A file of elements is read like any other list of keys or integers. */
static bool gather_keys(struct loader *loader, struct error *error)
{
    const struct source *source = loader->source;
    bool is_file = source->type == SOURCE_FILE;
    struct key_domain domain = {is_file && loader->rules.takes_integers ? KEYS_INTEGERS : KEYS_TEXT,
                                .hint_for_text =
                                    _("For text, rank by hashes in place of formulas: `set coef=random`.")};
    double text_bytes = text_bytes_of(source);
    g_autoptr(KeyStream) stream =
        key_stream_open(source, domain, is_file ? _("Reading") : _("Generating"), loader->run->task, error);
    enum read_result result = READ_OK;
    struct keys keys;

    if (stream == NULL ||
        !has_room_to_shingle(
            loader, WORK_PER_KEY * (double)source_expected_keys(source) + WORK_PER_BYTE * text_bytes, error))
        return false;
    while ((result = key_stream_next(stream, STREAM_BATCH, &keys, error)) == READ_OK)
        for (size_t i = 0; i < keys.count; i++)
            append_piece(loader, keys.texts[i], ' ');
    key_stream_note(stream, loader->run->report);
    return result == READ_END;
}

static bool gather_file(struct loader *loader, const struct input *input, struct error *error)
{
    bool is_elements = loader->rules.shingling.unit == SHINGLE_NONE;
    struct reader *reader = reader_open(input, &loader->source->reading, LINE_LIMIT, loader->run->task, error);
    enum read_result result = reader != NULL ? READ_OK : READ_FAILED;
    struct key line;

    g_string_truncate(loader->text, 0);
    while (result == READ_OK && (result = reader_next(reader, &line, error)) == READ_OK) {
        /* The size is checked only after a line has been read, so that a large binary file is just skipped. */
        if (reader_line_number(reader) == 1 &&
            !has_room_to_shingle(loader, WORK_PER_BYTE * (double)input_size(input), error))
            result = READ_FAILED;
        else if (!is_elements || (line = trim(line)).length > 0)
            append_piece(loader, line, '\n');
    }
    while (loader->text->len > 0 && loader->text->str[loader->text->len - 1] == '\n')
        g_string_truncate(loader->text, loader->text->len - 1);
    if (result == READ_END && loader->source->type == SOURCE_FILE && loader->run->report != NULL)
        report_note(loader->run->report,
                    format_of_name(input_name(input)) == RECORDS_WORDS
                        ? _("%s read from %s, as one document.")
                        : _("%s read from %s, as one document. For a document from each record, use lines= and "
                            "field=."),
                    COUNTED(reader_line_number(reader), "%s line", "%s lines"), SHOW_TEXT(input_name(input)));
    reader_close(reader);
    return result == READ_END;
}

/* The names are A, B, ... Z, then D27 and so on. */
static char *free_name(const struct loader *loader)
{
    for (unsigned count = corpus_count(loader->corpus), i = count < LETTERS ? 0 : count;; i++) {
        g_autofree char *name = i < LETTERS ? g_strdup_printf("%c", 'A' + i) : g_strdup_printf("D%u", i + 1);

        if (!is_taken(loader, name))
            return g_steal_pointer(&name);
    }
}

static enum read_result next_of_one(struct loader *loader, struct incoming *incoming, struct error *error)
{
    const struct input *input = loader->source->type == SOURCE_FILE ? loader->source->inputs->pdata[0] : NULL;
    g_autofree char *name = input != NULL ? g_path_get_basename(input_name(input)) : free_name(loader);

    bool is_prose_file = input != NULL && loader->rules.shingling.unit != SHINGLE_NONE;
    bool is_gathered = is_prose_file ? gather_file(loader, input, error) : gather_keys(loader, error);

    if (!is_gathered)
        return READ_FAILED;
    if (loader->operation->name != NULL)
        return give(loader, loader->operation->name, incoming, error);
    return give(loader, input != NULL && is_taken(loader, name) ? input_name(input) : name, incoming, error);
}

static bool gather_line(struct loader *loader, struct key line, struct error *error)
{
    struct shingles *words = loader->words;

    if (!has_room_to_shingle(loader, WORK_PER_BYTE * (double)line.length, error))
        return false;
    if (loader->rules.shingling.unit != SHINGLE_NONE) {
        append_piece(loader, line, ' ');
        return true;
    }
    if (shingles_cut(words, line, (struct shingling){SHINGLE_SPACE, 1}) != STATUS_OK)
        return fail_for_memory(error);
    for (size_t i = 0; i < words->count; i++)
        append_piece(loader, words->items[i], ' ');
    return true;
}

struct records *documents_open_records(const struct source *source, struct task *task, struct error *error)
{
    return records_open(source->inputs->pdata[0], &source->reading, LINE_LIMIT, task, error);
}

char *document_name_of(const struct operation *operation, const struct file_record *record)
{
    g_autofree char *own = operation->source->reading.selection.id != NULL
                               ? g_strndup(record->id.bytes, record->id.length)
                               : g_strdup(SHOW_INDEX(record->number));

    return operation->name != NULL ? g_strconcat(operation->name, "/", own, NULL) : g_steal_pointer(&own);
}

static enum read_result give_record(struct loader *loader, const struct file_record *record,
                                    struct incoming *incoming, struct error *error)
{
    const char *file = input_name(loader->source->inputs->pdata[0]);
    g_autofree char *name = document_name_of(loader->operation, record);

    if (loader->source->reading.selection.id != NULL && (record->id.length == 0 || is_taken(loader, name))) {
        error_set(error, NOWHERE, ERROR_CONFLICT,
                  _("the id \"%s\" is empty, or is another document's too.\nChoose a field that is different "
                    "in each record, or leave id= out. For a second file, add as=."),
                  SHOW_KEY(record->id));
        error_in_file(error, file, record->line);
        return READ_FAILED;
    }
    if (!gather_line(loader, record->value, error))
        return READ_FAILED;
    return give(loader, name, incoming, error);
}

static void note_records(const struct loader *loader)
{
    const struct records *records = loader->records;
    const struct reader *reader = records_reader(records);
    const struct field_choice *selection = &loader->source->reading.selection;
    struct run *run = loader->run;
    struct line_counts lines = {reader_line_number(reader), loader->blank_lines};
    const char *naming = selection->id != NULL ? _("its id") : _("its record's number");

    report_note(run->report, _("%s read (%s, %s blank), each named by %s."),
                COUNTED(run->done, "%s document", "%s documents"), COUNTED(lines.all, "%s line", "%s lines"),
                SHOW_COUNT(lines.blank), selection->field != NULL ? naming : _("its line number"));
    line_counts_report(lines, run->report);
    records_note(records, run->report);
    if (selection->field == NULL && !loader->source->reading.is_accepted)
        records_offer(reader, run->report);
}

static enum read_result next_of_lines(struct loader *loader, struct incoming *incoming, struct error *error)
{
    enum read_result result = READ_OK;
    struct file_record record;

    while ((result = records_next(loader->records, &record, error)) == READ_OK && record.value.length == 0)
        loader->blank_lines++;
    loader->has_read_all = result == READ_END;
    incoming->progress = reader_fraction(records_reader(loader->records));
    return result == READ_OK ? give_record(loader, &record, incoming, error) : result;
}

static enum read_result next_of_folder(struct loader *loader, struct incoming *incoming, struct error *error)
{
    const GPtrArray *inputs = loader->source->inputs;

    while (loader->next_file < inputs->len) {
        const struct input *input = inputs->pdata[loader->next_file++];
        const char *name = input_name(input) + strlen(loader->source->folder);

        incoming->progress = (double)loader->next_file / inputs->len;
        if (gather_file(loader, input, error))
            return give_part(loader, name, incoming, error);
        if (error->code != ERROR_ENCODING || error->file == NULL)
            return READ_FAILED;
        g_ptr_array_add(loader->not_text, (void *)name);
        error_clear(error);
    }
    return READ_END;
}

static enum read_result next_of_sample(struct loader *loader, struct incoming *incoming, struct error *error)
{
    while (*loader->sample_line != NULL) {
        char *name = *loader->sample_line++, *text = strchr(name, '\t');

        if (text == NULL)
            continue;
        *text++ = '\0';
        return gather_line(loader, key_of(text), error) ? give_part(loader, name, incoming, error)
                                                        : READ_FAILED;
    }
    return READ_END;
}

static enum read_result next_of_source(struct loader *loader, struct incoming *incoming, struct error *error)
{
    switch (loader->source->type) {
    case SOURCE_SAMPLE:
        return next_of_sample(loader, incoming, error);
    case SOURCE_LINES:
        return next_of_lines(loader, incoming, error);
    case SOURCE_FOLDER:
        return next_of_folder(loader, incoming, error);
    default:
        return next_of_one(loader, incoming, error);
    }
}

static enum read_result next_document(void *context, struct incoming *incoming, struct error *error)
{
    struct loader *loader = context;
    enum source_type type = loader->source->type;
    bool is_many = type == SOURCE_LINES || type == SOURCE_FOLDER || type == SOURCE_SAMPLE;

    if (loader->given == (is_many ? loader->operation->count : 1))
        return READ_END;
    g_string_truncate(loader->text, 0);

    enum read_result result = next_of_source(loader, incoming, error);

    loader->given += result == READ_OK;
    return result;
}

static void note_added(void *context, const struct document *document, struct key text)
{
    struct loader *loader = context;
    struct run *run = loader->run;

    if (run->report != NULL && run->report->notes->len < DOCUMENTS_NOTED)
        document_note_oddities(loader->corpus, document, run->report);
    if (run->report != NULL && run->done < DOCUMENTS_INSPECTED)
        document_offer_settings(loader->rules, document->name, text, &loader->offers, run->report);
    run->done++;
}

static bool take_all(struct loader *loader, struct error *error)
{
    return intake_run(loader->corpus, (struct document_series){next_document, note_added, loader},
                      loader->run->task, error);
}

static bool load_lines(struct loader *loader, struct error *error)
{
    const struct input *input = loader->source->inputs->pdata[0];
    bool is_plain = loader->source->reading.selection.field == NULL && !input_is_gzip(input);

    if (is_plain && !has_room_for_all(loader, input_lines(input), error))
        return false;

    g_autoptr(Records) records = documents_open_records(loader->source, loader->run->task, error);

    loader->records = records;
    if (records == NULL || !take_all(loader, error))
        return false;
    if (loader->has_read_all && loader->run->report != NULL)
        note_records(loader);
    return true;
}

static bool load_folder(struct loader *loader, struct error *error)
{
    g_autoptr(GPtrArray) not_text = g_ptr_array_new();

    loader->not_text = not_text;
    if (!take_all(loader, error))
        return false;
    if (loader->source->inputs->len == 0 && loader->run->report != NULL)
        report_note(loader->run->report, _("There is no file to read below %s."),
                    SHOW_TEXT(loader->source->folder));
    note_skipped(loader->run->report, not_text, _("not text in this encoding; see encoding="));
    return true;
}

static bool load_sample(struct loader *loader, struct error *error)
{
    g_auto(GStrv) lines = asset_lines("samples", loader->source->sample);

    loader->sample_line = lines;
    return take_all(loader, error);
}

static bool unite_named(struct loader *loader, struct error *error)
{
    const struct document *pair[2];
    g_autofree char *name =
        loader->operation->name != NULL ? g_strdup(loader->operation->name) : free_name(loader);

    for (guint i = 0; i < 2; i++) {
        struct token word = g_array_index(loader->source->words, struct token, i);

        pair[i] = corpus_find(loader->corpus, word.text, word.place, error);
        if (pair[i] == NULL)
            return false;
    }
    if (!check_name(loader, name, error) ||
        corpus_unite(loader->corpus, name, (struct document_pair){pair[0], pair[1]}, error) == NULL)
        return false;
    loader->run->done = 1;
    return true;
}

static bool remove_named(struct loader *loader, struct error *error)
{
    const GArray *words = loader->source->words;

    for (guint i = 0; i < words->len && loader->run->done < loader->operation->count; i++) {
        struct token word = g_array_index(words, struct token, i);
        const struct document *document = corpus_find(loader->corpus, word.text, word.place, error);

        if (document == NULL)
            return false;
        corpus_remove(loader->corpus, document);
        loader->run->done++;
    }
    return true;
}

static bool check_words_are_text(const GArray *words, struct error *error)
{
    for (guint i = 0; i < words->len; i++)
        if (token_has_zero(g_array_index(words, struct token, i)))
            return FAIL(error, g_array_index(words, struct token, i).place, ERROR_ENCODING,
                        _("A document is text, so it cannot hold a zero byte.\nLeave out \\x00."));
    return true;
}

static bool check_source(const struct loader *loader, struct error *error)
{
    const struct source *source = loader->source;

    if (!check_words_are_text(source->words, error))
        return false;
    if (source->type == SOURCE_FILE && source->reading.selection.field != NULL &&
        loader->rules.shingling.unit != SHINGLE_NONE)
        return FAIL(error, source->place, ERROR_CONFLICT,
                    _("file= is one document, and has no fields.\nFor a document from each record, use lines= "
                      "in its place."));
    if (source->reading.raw)
        return FAIL(error, source->place, ERROR_CONFLICT,
                    _("raw= is for keys; a document is text.\nLeave it out."));
    if (source->reading.separator != SEPARATOR_UNSAID &&
        (!loader->rules.takes_integers || source->type == SOURCE_LINES))
        return FAIL(error, source->place, ERROR_CONFLICT,
                    _("sep= is for integers; a document is text.\nLeave it out."));
    return true;
}

static bool load(struct loader *loader, struct error *error)
{
    switch (loader->source->type) {
    case SOURCE_SAMPLE:
        return load_sample(loader, error);
    case SOURCE_LINES:
        return load_lines(loader, error);
    case SOURCE_FOLDER:
        return load_folder(loader, error);
    default:
        return take_all(loader, error);
    }
}

bool apply_documents(struct corpus *corpus, const struct operation *operation, struct run *run,
                     struct error *error)
{
    g_autoptr(GString) text = g_string_new(NULL), name = g_string_new(NULL);
    struct shingles words = {0};
    struct loader loader = {corpus, corpus_rules(corpus), operation, operation->source, run, text, name,
                            &words};

    if (!check_source(&loader, error))
        return false;
    if (operation->verb == VERB_REMOVE)
        return remove_named(&loader, error);
    if (operation->verb == VERB_COMBINE)
        return unite_named(&loader, error);

    bool ok = load(&loader, error);

    shingles_destroy(&words);
    corpus_pick_default_pair(corpus, (size_t)run->done);
    return ok;
}
