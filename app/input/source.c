#include "app/input/source.h"

#include "app/input/digests.h"
#include "app/input/folder.h"
#include "app/input/reading.h"

enum { LONGEST_PREFIX = 4096 };

static const char *const DISTRIBUTIONS[] = {"uniform", "zipf", NULL};
static const char *const LIKENESSES[] = {"int", "word", "url", NULL};
static const char *const SAMPLES[] = {"english", "chinese", "textbook", NULL};

const struct param_spec KEY_SOURCE_PARAMS[] = {
    {"file", PARAM_PATH, NULL, N_("one key on each line, or integers; - is standard input")},
    {"field", PARAM_TEXT, NULL,
     N_("take one field of each record, by its name or its number from 1; JSON takes a.b")},
    {"id", PARAM_TEXT, NULL, N_("with lines= and field=, the field that names each document")},
    {"format", PARAM_CHOICE, NULL, N_("what the records are; by default, the end of the file's name decides"),
     .choices = FORMAT_NAMES},
    {"header", PARAM_FLAG, NULL, N_("the first row names the fields; by default, only if field= is a name")},
    {"quotes", PARAM_FLAG, "yes",
     N_("a field of CSV or TSV may be quoted; with no, a quotation mark is plain text")},
    {"encoding", PARAM_TEXT, NULL, N_("the file's encoding, if it is not UTF-8: gb18030, utf-16 ...")},
    {"raw", PARAM_FLAG, "no", N_("keep each line's bytes exactly, white space and all")},
    {"sep", PARAM_CHOICE, NULL,
     N_("what separates columns, or integers: 1,000 is two numbers only with sep=comma, and 1 000 only with "
        "sep=comma or "
        "sep=space"),
     .choices = SEPARATOR_NAMES},
    {"range", PARAM_RANGE, NULL, N_("the integers from A to B, both included")},
    {"prefix", PARAM_TEXT, NULL, N_("text before each generated key")},
    {"pad", PARAM_COUNT, NULL, N_("pad each generated integer with zeros to this many digits"), 0, MAX_PAD},
    {"random", PARAM_COUNT, NULL, N_("this many random keys, different ones each time"), 0, INT64_MAX},
    {"distinct", PARAM_FLAG, "no", N_("no random key occurs twice")},
    {"dist", PARAM_CHOICE, "uniform", N_("with zipf, a few keys occur very often"), .choices = DISTRIBUTIONS},
    {"like", PARAM_CHOICE, "int", N_("what random keys look like"), .choices = LIKENESSES},
    {"among", PARAM_COUNT, NULL, N_("draw random keys from this many possible keys; integers start at 0"), 1,
     UINT64_C(1) << 62},
    {"keyseed", PARAM_SEED, NULL, N_("the same number gives the same random keys")},
    {"digest", PARAM_TEXT, NULL,
     N_("the file's checksum, which `save` writes so that a changed file is refused")},
    {NULL},
};

const struct param_spec DOCUMENT_SOURCE_PARAMS[] = {
    {"as", PARAM_TEXT, NULL,
     N_("minhash: the document's name; with dir= or lines=, what all names start with")},
    {"dir", PARAM_PATH, NULL, N_("minhash: one document for each file below this folder")},
    {"lines", PARAM_PATH, NULL, N_("minhash: one document for each line of this file")},
    {"sample", PARAM_CHOICE, NULL, N_("minhash: a built-in corpus"), .choices = SAMPLES},
    {NULL},
};

static const char *const SOURCES[] = {"file", "range", "random", "dir", "lines", "sample", "cells"};

/* Which sources each option belongs to. */
static const char *const OPTIONS[][2] = {
    {"encoding", "file= dir= lines="},
    {"raw", "file="},
    {"sep", "file= lines="},
    {"field", "file= lines="},
    {"id", "lines="},
    {"format", "file= lines="},
    {"header", "file= lines="},
    {"quotes", "file= lines="},
    {"prefix", "range= random="},
    {"pad", "range= random="},
    {"distinct", "random="},
    {"dist", "random="},
    {"like", "random="},
    {"among", "random="},
    {"keyseed", "random="},
    {"digest", "file= dir= lines= cells="},
};

/* A command declares only the sources that it takes. */
static bool is_given(const Params *params, const char *name)
{
    return params_declares(params, name) && params_has(params, name);
}

bool source_is_named(const GArray *words, const Params *params)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SOURCES); i++)
        if (is_given(params, SOURCES[i]))
            return true;
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONS); i++)
        if (is_given(params, OPTIONS[i][0]))
            return true;
    return words->len > 0;
}

/* `first` is NULL for typed words. */
static bool fail_on_two_sources(const char *first, const char *second, struct place place, struct error *error)
{
    const char *hint = _("Give each in a command of its own; quote a path that has spaces.");

    if (first == NULL)
        return FAIL(error, place, ERROR_CONFLICT,
                    _("This command has two sources of keys: typed words and %s=.\n%s"), second, hint);
    return FAIL(error, place, ERROR_CONFLICT, _("This command has two sources of keys: %s= and %s=.\n%s"),
                first, second, hint);
}

/* Finds the one parameter that names the source. `*name` becomes NULL if the keys are typed words. */
static bool find_source(const struct source_request *request, const char **name, struct error *error)
{
    const Params *params = request->params;

    *name = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(SOURCES); i++) {
        if (!is_given(params, SOURCES[i]))
            continue;
        if (*name != NULL || request->words->len > 0)
            return fail_on_two_sources(*name, SOURCES[i], params_place(params, SOURCES[i]), error);
        *name = SOURCES[i];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONS); i++)
        if (is_given(params, OPTIONS[i][0]) && (*name == NULL || strstr(OPTIONS[i][1], *name) == NULL))
            return FAIL(error, params_place(params, OPTIONS[i][0]), ERROR_CONFLICT,
                        _("%s= does nothing here.\nIt goes with: %s"), OPTIONS[i][0], OPTIONS[i][1]);
    if (*name == NULL && request->words->len == 0)
        return FAIL(error, NOWHERE, ERROR_MISSING,
                    _("No keys were given.\nType some, or use file=PATH, range=1..100 or random=100."));
    return true;
}

static bool plan_random(struct generator *generator, const struct source_request *request, struct error *error)
{
    const Params *params = request->params;
    uint64_t count = params_whole(params, "random");
    uint64_t universe =
        params_has(params, "among") ? params_whole(params, "among") : domain_universe(request->domain);
    bool distinct = params_whole(params, "distinct"), zipf = params_whole(params, "dist") == 1;

    if (distinct && zipf)
        return FAIL(error, params_place(params, "dist"), ERROR_CONFLICT,
                    _("Keys from a Zipf distribution repeat, so they cannot be distinct.\nLeave out distinct= "
                      "or dist=."));
    distinct |= request->domain.type == KEYS_TEXT && request->domain.limit == 0 && !zipf &&
                !params_has(params, "among") && !params_has(params, "distinct");
    if (universe > TEXT_UNIVERSE && params_whole(params, "like") != LIKE_INT)
        return FAIL(error, params_place(params, "among"), ERROR_RANGE,
                    _("There are only %s such keys.\nUse a smaller among=."), SHOW_COUNT(TEXT_UNIVERSE));
    if (distinct && count > universe)
        return FAIL(error, params_place(params, "random"), ERROR_RANGE,
                    _("There are only %s different keys to draw here.\nAsk for fewer."), SHOW_COUNT(universe));
    *generator = generator_random(count, universe,
                                  params_has(params, "keyseed") ? params_whole(params, "keyseed")
                                                                : mix64(++*request->draws));
    if (!distinct)
        generator->draw = zipf ? DRAW_ZIPF : DRAW_UNIFORM;
    generator->like = (enum likeness)params_whole(params, "like");
    return true;
}

static bool plan_generator(struct source *source, const struct source_request *request, struct error *error)
{
    const struct param *range = params_find(request->params, "range");
    const char *prefix = params_text(request->params, "prefix");

    source->type = SOURCE_GENERATED;
    if (prefix != NULL && (strlen(prefix) > LONGEST_PREFIX || strchr(prefix, '\n') != NULL))
        return FAIL(error, params_place(request->params, "prefix"), ERROR_LIMIT,
                    _("This prefix is too long.\nKeep it to one line of up to %d bytes."), LONGEST_PREFIX);
    if (range != NULL)
        source->generator = (struct generator){.count = (uint64_t)range->last - (uint64_t)range->first + 1,
                                               .first = range->first};
    else if (!plan_random(&source->generator, request, error))
        return false;
    source->generator.prefix = g_strdup(prefix);
    source->generator.pad = (unsigned)params_whole(request->params, "pad");
    return true;
}

/* Saved work that was sent to someone else comes with its inputs beside it, and not in the folders that it
 * names. The digest then tells whether the file of that name is the same one. */
static char *find_input(const char *path, const struct source_request *request)
{
    g_autofree char *expanded = path_expand(path), *name = g_path_get_basename(path);

    if (request->is_restoring && params_has(request->params, "digest") &&
        !g_file_test(expanded, G_FILE_TEST_EXISTS) && g_file_test(name, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&name);
    return g_strdup(path);
}

static bool open_inputs(struct source *source, const char *name, const struct source_request *request,
                        struct error *error)
{
    const Params *params = request->params;
    g_autofree char *path = find_input(params_text(params, name), request);

    if (!reading_from_params(&source->reading, params, path, request->is_restoring, error))
        return false;
    if (g_str_equal(name, "dir")) {
        g_autofree char *expanded = path_expand(path);

        source->type = SOURCE_FOLDER;
        source->reading.leaves_gzip = true;
        source->folder = g_strconcat(path, g_str_has_suffix(path, "/") ? "" : "/", NULL);
        source->full_folder = path_from_root(expanded);
        return folder_open(source->folder, !params_has(params, "digest"), source->inputs, request->task,
                           request->report, error);
    }
    if (g_str_equal(name, "cells"))
        source->type = SOURCE_CELLS;
    else
        source->type = g_str_equal(name, "file") ? SOURCE_FILE : SOURCE_LINES;
    if (g_str_equal(path, "-") && request->has_no_stdin)
        return FAIL(error, source->place, ERROR_FILE,
                    _("A browser has no standard input.\nDrop a file on the page, and name that."));
    if (g_str_equal(path, "-") && !request->stdin_is_free)
        return FAIL(error, source->place, ERROR_FILE,
                    _("Standard input is where the commands come from, so it cannot hold keys too.\nName a "
                      "file, or give the commands with -c."));

    struct input *input = request->reads_once ? input_open_once(path, request->task, error)
                                              : input_open(path, request->task, error);

    if (input == NULL)
        return false;
    g_ptr_array_add(source->inputs, input);
    return true;
}

static void word_clear(void *word)
{
    g_free(((struct token *)word)->text);
}

struct source *source_of_generator(struct generator generator)
{
    struct source *source = g_new(struct source, 1);

    *source = (struct source){
        .type = SOURCE_GENERATED,
        .words = g_array_new(FALSE, FALSE, sizeof(struct token)),
        .inputs = input_list_new(),
        .generator = generator,
    };
    g_array_set_clear_func(source->words, word_clear);
    return source;
}

static char *copy_text(struct key text)
{
    return g_string_free(g_string_new_len(text.bytes, (gssize)text.length), FALSE);
}

struct source *source_of_words(const struct key *texts, size_t count)
{
    struct source *source = source_of_generator((struct generator){0});

    source->type = SOURCE_WORDS;
    for (size_t i = 0; i < count; i++) {
        struct token word = {.text = copy_text(texts[i]), .length = texts[i].length};

        g_array_append_val(source->words, word);
    }
    return source;
}

struct source *source_of_word(struct key text)
{
    return source_of_words(&text, 1);
}

static bool open_named_source(struct source *source, const char *name, const struct source_request *request,
                              struct error *error)
{
    if (g_str_equal(name, "range") || g_str_equal(name, "random"))
        return plan_generator(source, request, error);
    if (!open_inputs(source, name, request, error))
        return false;
    return digests_check(&source->inputs, source->folder, params_text(request->params, "digest"),
                         request->report, error);
}

/* Integers may be listed as a book prints them: {1, 3, 7}, [1,3,7] or 1，3，7. Outside brackets, a plain comma
 * between digits may group them, so it is left for the reader of numbers to refuse. */
static void append_listed_integers(GArray *words, struct token word, const GRegex *separator)
{
    g_auto(GStrv) parts = g_regex_split(separator, word.text, 0);

    for (char **part = parts; *part != NULL; part++) {
        if (**part != '\0')
            g_array_append_vals(words,
                                &(struct token){.type = word.type,
                                                .text = copy_text(key_of(*part)),
                                                .place = word.place,
                                                .length = strlen(*part)},
                                1);
    }
}

static void take_words(struct source *source, const struct source_request *request)
{
    const GArray *words = request->words;
    char first = g_array_index(words, struct token, 0).text[0];
    g_autoptr(GRegex) separator = NULL;

    source->type = SOURCE_WORDS;
    for (guint i = 0; i < words->len; i++) {
        struct token word = g_array_index(words, struct token, i);

        if (request->domain.type != KEYS_TEXT && !token_has_zero(word) &&
            g_utf8_validate(word.text, -1, NULL) && word.text[strspn(word.text, "-0123456789")] != '\0') {
            if (separator == NULL)
                separator = g_regex_new(first == '[' || first == '{' ? "[][{}，、,]" : "[，、]|,$", 0, 0, NULL);
            append_listed_integers(source->words, word, separator);
        } else {
            word.text = copy_text(token_key(word));
            g_array_append_val(source->words, word);
        }
    }
}

struct source *source_new(const struct source_request *request, struct error *error)
{
    g_autoptr(Source) source = source_of_generator((struct generator){0});
    const char *name = NULL;

    if (!find_source(request, &name, error))
        return NULL;
    if (name == NULL) {
        take_words(source, request);
        if (source->words->len == 0) {
            error_set(error, NOWHERE, ERROR_MISSING,
                      _("This list is empty.\nPut some integers in it, as in {1, 3, 7}."));
            return NULL;
        }
        return g_steal_pointer(&source);
    }
    source->place = params_place(request->params, name);
    if (g_str_equal(name, "sample")) {
        source->type = SOURCE_SAMPLE;
        source->sample = SAMPLES[params_whole(request->params, name)];
        return g_steal_pointer(&source);
    }
    if (open_named_source(source, name, request, error))
        return g_steal_pointer(&source);
    if (error->place.length == 0)
        error->place = source->place;
    return NULL;
}

struct source *source_share(struct source *source)
{
    if (source != NULL)
        source->sharers++;
    return source;
}

void source_free(struct source *source)
{
    if (source == NULL || source->sharers-- > 0)
        return;
    g_array_unref(source->words);
    g_ptr_array_unref(source->inputs);
    g_free(source->folder);
    g_free(source->full_folder);
    reading_destroy(&source->reading);
    g_free(source->generator.prefix);
    g_free(source);
}

uint64_t source_expected_keys(const struct source *source)
{
    if (source->type == SOURCE_FILE || source->type == SOURCE_LINES)
        return input_lines(source->inputs->pdata[0]);
    if (source->type == SOURCE_GENERATED)
        return source->generator.count;
    return source->words->len + source->inputs->len;
}
