#include "app/frontends/shared/completion.h"

#include "app/commands/help/help.h"
#include "app/commands/table.h"
#include "app/input/folder.h"
#include "app/kinds/registry.h"
#include "views/report/language.h"

enum { MOST_OFFERS = 500 };

struct offers {
    const char *word;
    GPtrArray *found;
    bool has_paths;
};

/* What the words before the cursor have settled. */
struct context {
    const struct command *command;
    struct subject subject;
    const struct object *object;
    guint word_count;
};

size_t completion_start(const char *line)
{
    size_t start = 0;
    bool is_quoted = false;

    for (size_t i = 0; line[i] != '\0'; i++) {
        if (line[i] == '"')
            is_quoted = !is_quoted;
        else if (is_quoted && line[i] == '\\' && line[i + 1] != '\0')
            i++;
        else if (!is_quoted && line[i] == ' ')
            start = i + 1;
        else if (!is_quoted && g_str_has_prefix(line + i, "　"))
            start = i + strlen("　");
    }
    return start;
}

static void offer(struct offers *offers, const char *before, const char *name, const char *after)
{
    g_autofree char *whole = g_strconcat(before, name, after, NULL);

    if (g_ascii_strncasecmp(whole, offers->word, strlen(offers->word)) == 0 &&
        offers->found->len < MOST_OFFERS &&
        !g_ptr_array_find_with_equal_func(offers->found, whole, g_str_equal, NULL))
        g_ptr_array_add(offers->found, g_steal_pointer(&whole));
}

static void offer_all(struct offers *offers, const char *before, const char *const *names)
{
    for (; names != NULL && *names != NULL; names++)
        offer(offers, before, *names, "");
}

/* Translated names are offered only once the word has been begun, so that a list does not have everything
 * twice. */
static void offer_in_any_language(struct offers *offers, const char *const *names)
{
    g_autoptr(GPtrArray) translated = g_ptr_array_new_with_free_func(g_free);

    offer_all(offers, "", names);
    for (; names != NULL && *names != NULL && !g_str_is_ascii(offers->word); names++)
        typed_names_append(translated, *names);
    for (guint i = 0; i < translated->len; i++)
        offer(offers, "", translated->pdata[i], "");
}

/* A user's name for something, quoted if it needs to be. */
static void offer_name(struct offers *offers, const char *before, const char *name)
{
    g_autoptr(GString) word = g_string_new(NULL);

    append_word(word, name);
    offer(offers, before, word->str, "");
}

static void offer_paths(struct offers *offers, const char *before, const char *typed)
{
    const char *path = typed + (typed[0] == '"'), *slash = strrchr(path, '/'),
               *start = slash != NULL ? slash + 1 : path;
    g_autofree char *folder = g_strndup(path, (gsize)(start - path)), *expanded = path_expand(folder);
    g_autoptr(GDir) listing = g_dir_open(expanded[0] != '\0' ? expanded : ".", 0, NULL);

    for (const char *name = NULL;
         listing != NULL && offers->found->len < MOST_OFFERS && (name = g_dir_read_name(listing)) != NULL;) {
        if (!g_str_has_prefix(name, start) || (name[0] == '.' && start[0] != '.') ||
            !g_utf8_validate(name, -1, NULL))
            continue;

        g_autofree char *real = g_strconcat(expanded, name, NULL);
        bool is_folder = g_file_test(real, G_FILE_TEST_IS_DIR);
        g_autofree char *whole = g_strconcat(folder, name, is_folder ? "/" : "", NULL);
        GString *word = g_string_new(before);

        append_word(word, whole);
        if (is_folder && word->str[word->len - 1] == '"') /* the path may go on */
            g_string_truncate(word, word->len - 1);
        g_ptr_array_add(offers->found, g_string_free(word, FALSE));
        offers->has_paths = true;
    }
}

static void offer_values(struct offers *offers, const struct param_spec *spec, const char *value)
{
    const char *comma = spec->type == PARAM_CHOICES ? strrchr(value, ',') : NULL;
    g_autofree char *before =
        g_strndup(offers->word, (gsize)((comma != NULL ? comma + 1 : value) - offers->word));

    if (spec->type == PARAM_PATH)
        offer_paths(offers, before, value);
    else if (spec->type == PARAM_FLAG)
        offer_all(offers, before, (const char *const[]){"yes", "no", NULL});
    else if (spec->type == PARAM_SHINGLE)
        offer_all(offers, before, (const char *const[]){"word:", "space:", "char:", "none", NULL});
    else
        offer_all(offers, before, spec->choices);
}

static void offer_parameters(struct offers *offers, struct context context)
{
    const char *equals = strchr(offers->word, '=');
    g_autofree char *name = equals != NULL ? g_ascii_strdown(offers->word, equals - offers->word) : NULL;
    bool takes_documents = context.object != NULL && object_can(context.object, HAS_SIMILARITY);

    for (size_t group = 0; group < ALL_PARAM_GROUPS; group++) {
        const struct param_spec *spec = command_param_group(context.command, context.subject, group);

        if (spec == DOCUMENT_SOURCE_PARAMS && !takes_documents)
            continue;
        for (; spec != NULL && spec->name != NULL; spec++) {
            if (name == NULL)
                offer(offers, "", spec->name, "=");
            else if (g_str_equal(name, spec->name))
                offer_values(offers, spec, equals + 1);
        }
    }
}

static void offer_objects(struct offers *offers, const char *before, const struct workspace *workspace)
{
    for (guint i = 0; i < workspace->objects->len; i++)
        offer_name(offers, before, object_name(workspace->objects->pdata[i]));
}

static void offer_views(struct offers *offers, const struct kind *kind)
{
    offer_all(offers, "", kind->view.names);
    offer(offers, "", "code", "");
}

static void offer_words(struct offers *offers, struct context context, const struct workspace *workspace)
{
    const struct command *command = context.command;
    const struct kind *kind = context.object != NULL ? object_kind(context.object) : NULL;
    g_autoptr(GPtrArray) topics = help_topics();

    if (command->most_words != ANY_NUMBER && context.word_count >= (guint)command->most_words)
        return;
    if (context.word_count == 0)
        offer_in_any_language(offers, command_choices(command));
    if (command->words == WORDS_KIND && context.word_count == 0)
        offer_in_any_language(offers, kind_names());
    else if (command->words == WORDS_OBJECT)
        offer_objects(offers, "", workspace);
    else if (command->words == WORDS_PATH)
        offer_paths(offers, "", offers->word);
    else if (command->words == WORDS_TOPIC)
        offer_in_any_language(offers, (const char *const *)topics->pdata);
    else if (command->words == WORDS_VIEW && kind != NULL)
        offer_views(offers, kind);
    else if (kind != NULL && kind_can(kind, HAS_SIMILARITY) && command->names_documents)
        for (guint i = 0; i < object_n(context.object); i++)
            offer_name(offers, "", corpus_at(object_corpus(context.object), i)->name);
}

static struct context read_context(const GArray *tokens, const struct workspace *workspace)
{
    struct context context = {command_lookup(g_array_index(tokens, struct token, 0).text),
                              .object = workspace->current};
    struct error ignored = {0};

    for (guint i = 1; i < tokens->len && context.command != NULL; i++) {
        struct token token = g_array_index(tokens, struct token, i);

        if (token.type == TOKEN_OBJECT)
            context.object = workspace_lookup(workspace, token.text);
        if (token.type == TOKEN_WORD && context.word_count++ == 0 && context.command->kind_params == KIND_NAMED)
            subject_find(context.command, token, &context.subject, &ignored);
    }
    if (context.command != NULL && context.command->kind_params >= KIND_OF_OBJECT && context.object != NULL)
        context.subject = subject_of_kind(object_kind(context.object));
    error_clear(&ignored);
    return context;
}

GPtrArray *completions(const struct workspace *workspace, const char *line, bool *has_paths)
{
    size_t start = completion_start(line);
    g_autofree char *before = g_strndup(line, start);
    struct offers offers = {line + start, g_ptr_array_new_with_free_func(g_free)};
    struct error ignored = {0};
    g_autoptr(GArray) tokens = lex(before, &ignored);
    struct context context =
        tokens != NULL && tokens->len > 0 ? read_context(tokens, workspace) : (struct context){0};

    error_clear(&ignored);
    if (tokens != NULL && tokens->len == 0) {
        offer_in_any_language(&offers, command_names());
    } else if (offers.word[0] == '@') {
        offer_objects(&offers, "@", workspace);
    } else if (context.command != NULL) {
        offer_words(&offers, context, workspace);
        if (context.word_count >= (guint)context.command->least_words &&
            (offers.found->len == 0 || offers.word[0] != '\0'))
            offer_parameters(&offers, context);
    }
    g_ptr_array_sort(offers.found, compare_strings);
    if (has_paths != NULL)
        *has_paths = offers.has_paths;
    return offers.found;
}
