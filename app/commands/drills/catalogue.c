#include "app/commands/drills/catalogue.h"

#include "app/base/assets.h"
#include "app/commands/drills/variant.h"
#include "app/input/text_file.h"
#include "app/language/param_values.h"

enum { LARGEST_FILE = 4 << 20 };

const struct param_spec DRILL_FILE_PARAMS[] = {
    {"file", PARAM_PATH, NULL, N_("a file of your own drills")},
    {"encoding", PARAM_TEXT, NULL, N_("the encoding of the files that it reads, if that is not UTF-8")},
    {NULL},
};

/* They are parsed once, and kept. */
static const GPtrArray *built_in(void)
{
    static const char *const FILES[] = {"bitmaps",  "bigfiles",   "filters", "tables",
                                        "sharding", "similarity", "streams"};
    static struct catalogue all;

    if (all.drills != NULL)
        return all.drills;
    all = (struct catalogue){report_new(), g_ptr_array_new()};
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        struct shown path = shown_format("drills/%s.txt", FILES[i]);
        struct error error = {0};

        if (!drills_parse(asset_text(path.text), path.text, all.owner, all.drills, &error))
            g_error("%s", error.message);
    }
    for (guint i = 0; i < all.drills->len; i++)
        ((struct drill *)all.drills->pdata[i])->is_built_in = true;
    return all.drills;
}

/* The array ends with NULL, and has no repeats. */
static GPtrArray *list_words(const GPtrArray *drills, bool wants_topics)
{
    GPtrArray *words = g_ptr_array_new();

    for (guint i = 0; i < drills->len; i++) {
        const struct drill *drill = drills->pdata[i];
        const char *word = wants_topics ? drill->topic : drill->name;

        if (!g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL))
            g_ptr_array_add(words, (void *)word);
    }
    g_ptr_array_add(words, NULL);
    return words;
}

static const char *const *built_in_words(bool wants_topics)
{
    static GPtrArray *lists[2];

    if (lists[wants_topics] == NULL)
        lists[wants_topics] = list_words(built_in(), wants_topics);
    return (const char *const *)lists[wants_topics]->pdata;
}

const char *const *drill_names(void)
{
    return built_in_words(false);
}

const char *const *drill_topics(void)
{
    return built_in_words(true);
}

static bool read_file(struct call *call, const char *path, struct catalogue *catalogue)
{
    g_autofree char *text =
        text_file_read(path, params_text(call->params, "encoding"), LARGEST_FILE,
                       _("That is too much for a file of drills. Split it."), call->task, call->error);

    if (text == NULL || !drills_parse(text, path, catalogue->owner, catalogue->drills, call->error))
        return false;
    for (guint i = 0; i < 2 * catalogue->drills->len; i++) {
        const struct drill *drill = catalogue_at(catalogue, i / 2);
        g_autoptr(Variant) variant =
            variant_pose(drill, random_for_seed(drill, 1), i % 2 == 0 ? FOR_PRACTICE : FOR_KEY, call);

        if (variant == NULL)
            return false;
    }
    return true;
}

struct catalogue *catalogue_open(struct call *call, bool keeps_built_in)
{
    const char *path = params_text(call->params, "file");
    g_autoptr(Catalogue) catalogue = g_new(struct catalogue, 1);

    *catalogue = (struct catalogue){report_new(), g_ptr_array_new()};
    if (path != NULL && !read_file(call, path, catalogue))
        return NULL;

    g_autoptr(GPtrArray) taken = list_words(catalogue->drills, false);
    uint64_t index = 0;

    for (guint i = 0; (path == NULL || keeps_built_in) && i < built_in()->len; i++)
        if (!find_choice(drill_names()[i], (const char *const *)taken->pdata, &index))
            g_ptr_array_add(catalogue->drills, built_in()->pdata[i]);
    return g_steal_pointer(&catalogue);
}

void catalogue_free(struct catalogue *catalogue)
{
    report_free(catalogue->owner);
    g_ptr_array_unref(catalogue->drills);
    g_free(catalogue);
}

const struct drill *catalogue_find(const struct catalogue *catalogue, struct token name, struct error *error)
{
    g_autoptr(GPtrArray) names = list_words(catalogue->drills, false);
    g_autoptr(GString) of_topic = g_string_new(NULL);
    uint64_t index = 0;

    for (guint i = 0; i < catalogue->drills->len; i++)
        if (g_str_equal(catalogue_at(catalogue, i)->topic, name.text))
            g_string_append_printf(of_topic, " %s", catalogue_at(catalogue, i)->name);
    if (of_topic->len > 0 && !find_choice(name.text, (const char *const *)names->pdata, &index)) {
        error_set(error, name.place, ERROR_UNKNOWN, _("%s is a topic, and not a drill.\nIts drills are:%s"),
                  SHOW_TEXT(name.text), of_topic->str);
        return NULL;
    }
    if (!choose(name.text, (const char *const *)names->pdata, _("drill"), name.place, &index, error))
        return NULL;
    return catalogue_at(catalogue, (guint)index);
}

bool catalogue_keep_topic(struct catalogue *catalogue, struct token topic, struct error *error)
{
    g_autoptr(GPtrArray) topics = list_words(catalogue->drills, true);
    uint64_t index = 0;

    if (!choose(topic.text, (const char *const *)topics->pdata, _("topic"), topic.place, &index, error))
        return false;
    for (guint i = catalogue->drills->len; i-- > 0;)
        if (!g_str_equal(catalogue_at(catalogue, i)->topic, topics->pdata[index]))
            g_ptr_array_remove_index(catalogue->drills, i);
    return true;
}
