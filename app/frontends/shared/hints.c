#include "app/frontends/shared/hints.h"

#include "app/commands/drills/round.h"
#include "app/commands/session/script.h"

/* The verbs used since the last `new`. */
static GHashTable *taken;

static const char *const CLOSING[] = {"stats", "window", "save work.txt", "lesson", NULL};

void hints_note(const struct outcome *outcome)
{
    if (taken == NULL)
        taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (outcome->ok && g_strcmp0(outcome->command, "new") == 0)
        g_hash_table_remove_all(taken);
    if (outcome->ok && outcome->command != NULL)
        g_hash_table_add(taken, g_strdup(outcome->command));
}

static bool is_untried(const char *tip)
{
    g_autofree char *verb = g_strndup(tip, strcspn(tip, " "));

    return taken == NULL || !g_hash_table_contains(taken, verb);
}

static const char *first_untried(const char *const *tips)
{
    while (*tips != NULL && !is_untried(*tips))
        tips++;
    return *tips;
}

static bool is_nearly_empty(const struct object *object)
{
    return object_n(object) < (object_can(object, HAS_SIMILARITY) ? 2 : 1);
}

/* A kind's first tip adds words, or integers below 32, and not every object takes those. */
static const char *tip_to_fill(const struct object *object)
{
    struct key_domain domain = object_domain(object);

    if (domain.type == KEYS_INTEGERS || (domain.limit > 0 && domain.limit <= 32))
        return "add random=5";
    return object_kind(object)->help.tips[0];
}

GPtrArray *hints_for_object(const struct object *object)
{
    static const char *const FOR_ALL[] = {"add random=5", "show code", "stats", "undo", NULL};
    GPtrArray *tips = g_ptr_array_new();

    if (is_nearly_empty(object)) {
        g_ptr_array_add(tips, (void *)tip_to_fill(object));
        return tips;
    }
    for (const char *const *tip = object_kind(object)->help.tips + 1; *tip != NULL; tip++)
        if (is_untried(*tip))
            g_ptr_array_add(tips, (void *)*tip);
    for (const char *const *tip = FOR_ALL + (object_can(object, HAS_SIMILARITY) ? 2 : 0); *tip != NULL; tip++)
        g_ptr_array_add(tips, (void *)*tip);
    return tips;
}

const char *hints_next(struct session *session)
{
    const struct object *object = session_object(session);

    if (script_is_waiting(session))
        return NULL;
    if (session_quiz(session)->round != NULL)
        return session_quiz(session)->round->is_shown ? _("your answer, or just `answer` to be shown")
                                                      : _("Enter");
    if (object == NULL)
        return "lesson tour";

    const char *tip = first_untried(object_kind(object)->help.tips + 1);

    if (is_nearly_empty(object))
        return tip_to_fill(object);
    return tip != NULL ? tip : first_untried(CLOSING);
}
