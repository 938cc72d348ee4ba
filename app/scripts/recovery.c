#include "app/scripts/recovery.h"

#include "app/keys/folder.h"
#include "app/keys/unnamed.h"
#include "app/scripts/saving.h"
#include "app/scripts/script.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* The file is locked for as long as its process lives. */
static struct {
    char *path;
    int descriptor;
    uint64_t revision;
    const struct object *current;
} kept = {.descriptor = -1};

static char *state_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "hashscope", "unsaved", NULL);
}

void recovery_discard(const char *path)
{
    g_autofree char *inputs = g_strconcat(path, ".inputs", NULL);

    unlink(path);
    folder_delete(inputs);
}

void recovery_forget(void)
{
    if (kept.path != NULL)
        recovery_discard(kept.path);
    if (kept.descriptor >= 0)
        close(kept.descriptor);
    g_clear_pointer(&kept.path, g_free);
    kept.descriptor = -1;
}

/* It is replaced whole, but not synced: a command must not wait for the disk. */
static void replace_file(const char *text)
{
    g_autofree char *fresh = g_strconcat(kept.path, ".new", NULL);
    int descriptor = open(fresh, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX) == 0 && write_all(descriptor, text, strlen(text)) &&
        rename(fresh, kept.path) == 0) {
        int older = kept.descriptor;

        kept.descriptor = descriptor;
        descriptor = older;
    }
    unlink(fresh);
    if (descriptor >= 0)
        close(descriptor);
}

void recovery_keep(const struct session *session)
{
    const struct workspace *workspace = &session->workspace;
    struct error error = {0};

    for (const struct script *script = session->script; script != NULL; script = script->outer)
        if (script->is_lesson)
            return;
    if (!session->is_interactive)
        return;
    if (workspace->objects->len == 0 || workspace->revision == session->saved_revision) {
        recovery_forget();
        return;
    }
    if (kept.path != NULL && kept.revision == workspace->revision && kept.current == workspace->current)
        return;

    g_autofree char *folder = state_folder();

    if (g_mkdir_with_parents(folder, 0700) != 0)
        return;
    if (kept.path == NULL)
        kept.path = g_strdup_printf("%s/%" G_GINT64_FORMAT "-%d.txt", folder, g_get_real_time(), getpid());

    g_autofree char *text = saving_compose(session, kept.path, false, &error);

    if (text != NULL)
        replace_file(text);
    kept.revision = workspace->revision;
    kept.current = workspace->current;
    error_clear(&error);
}

static bool is_abandoned(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool is_free = descriptor >= 0 && flock(descriptor, LOCK_SH | LOCK_NB) == 0;

    if (descriptor >= 0)
        close(descriptor);
    return is_free;
}

char *recovery_find(void)
{
    g_autofree char *folder = state_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    char *newest = NULL;

    for (const char *name = NULL; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (g_str_has_suffix(name, ".txt") && g_strcmp0(path, newest) > 0 && is_abandoned(path)) {
            g_free(newest);
            newest = g_steal_pointer(&path);
        }
    }
    return newest;
}

const char *recovery_offer(void)
{
    g_autofree char *path = recovery_find();

    return path != NULL
               ? "An earlier run left unsaved work. `recover` brings it back; `recover discard=yes` deletes it."
               : NULL;
}
