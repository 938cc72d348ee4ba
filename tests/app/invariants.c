#include "tests/app/invariants.h"

#include "app/commands/interpreter/player.h"
#include "app/commands/session/script.h"
#include "app/input/folder.h"
#include "app/model/corpus.h"
#include "views/cells/render.h"
#include "views/data/json.h"
#include "views/report/language.h"

#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

#define REQUIRE(condition, line) require(condition, #condition, line)

static void require(bool holds, const char *condition, const char *line)
{
    if (!holds)
        g_error("after `%s`: %s", line, condition);
}

static struct {
    char *root, *folder, *earlier_folder;

} sandbox;

void sandbox_enter(void)
{
    char name[] = P_tmpdir "/hashscope-test-XXXXXX";

    REQUIRE(mkdtemp(name) != NULL && setlocale(LC_CTYPE, "C.UTF-8") != NULL, "sandbox");
    sandbox.root = g_strdup(name);
    sandbox.folder = g_build_filename(name, "work", NULL);
    sandbox.earlier_folder = g_get_current_dir();

    for (const char *const *each = (const char *[]){"HOME", "TMPDIR", "XDG_STATE_HOME", NULL}; *each != NULL;
         each++)
        g_setenv(*each, sandbox.folder, TRUE);
    g_unsetenv("DISPLAY");
    g_unsetenv("WAYLAND_DISPLAY");
    sandbox_empty();
}

void sandbox_empty(void)
{
    folder_delete(sandbox.root);
    REQUIRE(g_mkdir_with_parents(sandbox.folder, 0700) == 0 && chdir(sandbox.folder) == 0, "sandbox");
}

void sandbox_leave(void)
{
    REQUIRE(chdir(sandbox.earlier_folder) == 0, "sandbox");

    folder_delete(sandbox.root);
    g_free(sandbox.root);
    g_free(sandbox.folder);
    g_free(sandbox.earlier_folder);
}

static uint64_t absorb(uint64_t sum, struct key bytes)
{
    return bytes.length > 0 ? hash_key((struct hasher){HASH_XXH3, sum}, bytes) : sum;
}

char *object_fingerprint(const struct object *object)
{
    const struct kind *kind = object_kind(object);
    const struct corpus *corpus = object_corpus(object);
    struct key keys[STREAM_BATCH];
    size_t numbers[STREAM_BATCH], next = 0;
    uint64_t sum = 0;

    struct key parts[2];
    g_autoptr(GBytes) holder = NULL;

    if (kind_can(kind, HAS_CELLS) && object_raw_bytes(object, parts, &holder))
        sum = absorb(absorb(sum, parts[0]), parts[1]);
    for (guint i = 0; kind_can(kind, HAS_SIMILARITY) && i < corpus_count(corpus); i++) {
        const struct document *document = corpus_at(corpus, i);

        sum = absorb(absorb(sum, key_of(document->name)),
                     (struct key){(const char *)document->signature, 8 * corpus_rules(corpus).slots});
    }
    for (size_t count = 0; (count = truth_members(object_truth(object), &next, keys, numbers)) > 0;)
        for (size_t i = 0; i < count; i++)
            sum = absorb(sum, keys[i]);
    return g_strdup_printf("%s %s %s", kind->name, SHOW_COUNT(object_n(object)), SHOW_INDEX(sum));
}

char *workspace_fingerprint(const struct workspace *workspace)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < workspace->objects->len; i++) {
        const struct object *object = workspace->objects->pdata[i];
        g_autofree char *own = object_fingerprint(object);

        g_ptr_array_add(parts, g_strconcat(object_name(object), ": ", own, NULL));
    }
    g_ptr_array_sort(parts, compare_strings);
    g_ptr_array_add(parts, NULL);
    return g_strjoinv("; ", (char **)parts->pdata);
}

static bool is_only_text(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return false;
    for (; *text != '\0'; text = g_utf8_next_char(text))
        if (*text != '\n' && g_unichar_iscntrl(g_utf8_get_char(text)))
            return false;
    return true;
}

static void check_json(const struct report *report, const char *line)
{
    char *text = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);

    json_write_data(report, memory);
    REQUIRE(fclose(memory) == 0, line);

    json_auto_t *data = json_loadb(text, length, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, NULL);

    REQUIRE(json_is_object(data), line);
    free(text);
}

/* Small sizes come as often as large ones. A height of 0 is as tall as the picture needs. */
static void check_drawing(const struct report *report, const char *line, struct random *random)
{
    g_autoptr(GString) page = g_string_new(NULL);
    int width = 1 + (int)random_below(random, UINT64_C(1) << random_below(random, 9));
    int height = (int)random_below(random, UINT64_C(2) << random_below(random, 6));
    struct look look = {PALETTE_NONE, .ascii = random_below(random, 4) == 0};

    render_page(report, width, height, look, page);
    REQUIRE(is_only_text(page->str), line);
}

struct watch {
    const struct session *session;
    struct random *random;
    bool may_have_changed;
};

static bool check_outcome(struct outcome *outcome, const char *line, void *context)
{
    struct watch *watch = context;
    const struct error *error = &outcome->error;

    /* An interrupted command that changed something must say so. */
    watch->may_have_changed |=
        outcome->is_scripted ||
        (!outcome->ok && session_was_interrupted(watch->session) &&
         strstr(error->hint, shown_format("`%s`", typed_name("undo").text).text) != NULL);
    if (outcome->ok)
        check_json(outcome->report, line);
    else
        REQUIRE(error->code != ERROR_NONE && error->hint != NULL && is_only_text(error->message) &&
                    is_only_text(error->hint),
                line);
    if (outcome->ok || outcome_has_picture(outcome))
        check_drawing(outcome->report, line, watch->random);
    return true;
}

bool submit_checked(struct session *session, const char *line, struct random *random)
{
    g_autofree char *before = workspace_fingerprint(session_workspace(session));
    struct watch watch = {session, random};
    bool ok = submit(session, line, check_outcome, &watch);
    g_autofree char *after = workspace_fingerprint(session_workspace(session));

    REQUIRE(ok || watch.may_have_changed || g_str_equal(before, after), line);
    return ok;
}

static bool require_success(struct outcome *outcome, const char *line, G_GNUC_UNUSED void *context)
{
    if (!outcome->ok)
        g_error("`%s` failed: %s", line, outcome->error.message);
    return true;
}

void check_saving(struct session *session)
{
    script_end_all(session); /* During a lesson, two workspaces would be saved as one. */
    g_autofree char *before = workspace_fingerprint(session_workspace(session));
    g_autoptr(Session) fresh = session_new(isa_best());

    session_settings(fresh)->wants_pictures = false;
    submit(session, "save ../checked.txt", require_success, NULL);
    submit(fresh, "run ../checked.txt", require_success, NULL);

    g_autofree char *after = workspace_fingerprint(session_workspace(fresh));
    g_autofree char *saved = NULL;

    if (!g_str_equal(before, after) && g_file_get_contents("../checked.txt", &saved, NULL, NULL))
        (void)fputs(saved, stderr);
    g_assert_cmpstr(before, ==, after);
}
