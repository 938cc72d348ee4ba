#include "app/commands/saving/recovery.h"

#include "app/commands/saving/saving.h"
#include "app/commands/session/script.h"
#include "app/input/folder.h"
#include "app/platform/files.h"
#include "app/platform/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* An earlier run's file, locked so that it is not offered again. */
struct taken {
    char *path;
    int descriptor;
};

/* The file is locked for as long as its process lives. */
static struct {
    char *path;
    int descriptor;
    uint64_t revision;
    const struct object *current;
    GArray *taken_over; /* of struct taken; may be NULL */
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
        file_close_locked(kept.descriptor);
    g_clear_pointer(&kept.path, g_free);
    kept.descriptor = -1;
}

void recovery_take_over(const char *path)
{
    struct taken taken = {g_strdup(path), open(path, O_RDWR | O_CLOEXEC)};

    (void)file_lock(taken.descriptor);
    if (kept.taken_over == NULL)
        kept.taken_over = g_array_new(FALSE, FALSE, sizeof taken);
    g_array_append_val(kept.taken_over, taken);
}

static void discard_taken_over(void)
{
    for (guint i = 0; kept.taken_over != NULL && i < kept.taken_over->len; i++) {
        struct taken taken = g_array_index(kept.taken_over, struct taken, i);

        recovery_discard(taken.path);
        file_close_locked(taken.descriptor);
        g_free(taken.path);
    }
    g_clear_pointer(&kept.taken_over, g_array_unref);
}

/* It is replaced whole, but not synced: a command must not wait for the disk. */
static bool replace_file(const char *text)
{
    g_autofree char *fresh = g_strconcat(kept.path, ".new", NULL);
    int descriptor = open(fresh, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

    if (descriptor < 0)
        return false;

    bool ok =
        file_lock(descriptor) && write_all(descriptor, text, strlen(text)) && rename(fresh, kept.path) == 0;

    if (ok) {
        int older = kept.descriptor;

        kept.descriptor = descriptor;
        descriptor = older;
    }
    unlink(fresh);
    if (descriptor >= 0)
        file_close_locked(descriptor);
    return ok;
}

static bool is_up_to_date(struct session *session)
{
    return kept.descriptor >= 0 && kept.revision == session_workspace(session)->revision &&
           kept.current == session_object(session);
}

static void write_file(struct session *session)
{
    g_autofree char *folder = state_folder();
    struct task unwatched = {0};
    struct saved_work work;
    struct error ignored = {0};

    if (g_mkdir_with_parents(folder, 0700) != 0)
        return;
    if (kept.path == NULL)
        kept.path = g_strdup_printf("%s/%" G_GINT64_FORMAT "-%d.txt", folder, g_get_real_time(), getpid());
    if (saving_compose(session, &(struct saved_file){kept.path, .task = &unwatched}, &work, &ignored) &&
        replace_file(work.text)) {
        kept.revision = session_workspace(session)->revision;
        kept.current = session_object(session);
        discard_taken_over();
    }
    saved_work_clear(&work);
    error_clear(&ignored);
}

/* A lesson's own objects are not worth keeping, but what the user did to them, or made beside them, is. */
static bool has_work_in_lesson(const struct session *session)
{
    return script_page_was_changed(session) && session_has_unsaved_work(session);
}

static bool has_work_to_keep(struct session *session)
{
    if (session_settings(session)->keeps_saved_work)
        return session_workspace(session)->objects->len > 0;
    return session_has_unsaved_work(session);
}

void recovery_keep(struct session *session)
{
    if (script_in_lesson(session)) {
        if (has_work_in_lesson(session) && !is_up_to_date(session))
            write_file(session);
    } else if (!has_work_to_keep(session) && !script_in_link(session)) {
        recovery_forget();
        discard_taken_over();
    } else if (session_settings(session)->is_interactive && !is_up_to_date(session)) {
        write_file(session);
    }
}

void recovery_renew(struct session *session)
{
    kept.revision = UINT64_MAX;
    recovery_keep(session);
}

const char *recovery_leave(struct session *session)
{
    if (session_has_quit(session)) {
        recovery_forget();
        return NULL;
    }
    while (session_script(session) != NULL && !has_work_in_lesson(session))
        script_end(session);
    task_begin(session_task(session)); /* The signal that ends the program must not stop this too. */
    recovery_keep(session);
    if (!session_has_unsaved_work(session))
        return NULL;
    if (is_up_to_date(session))
        return _("Your unsaved work is kept. Next time, `recover` brings it back.");
    return _("Your unsaved work could not be kept for `recover`. Check that ~/.local/state can be written to.");
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *recovery_list(void)
{
    g_autofree char *folder = state_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    for (const char *name = NULL; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (g_str_has_suffix(name, ".txt") && file_is_unlocked(path))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    g_ptr_array_sort(paths, by_name);
    return paths;
}

char *recovery_find(void)
{
    g_autoptr(GPtrArray) paths = recovery_list();

    return paths->len > 0 ? g_strdup(paths->pdata[paths->len - 1]) : NULL;
}

const char *recovery_offer(void)
{
    g_autofree char *path = recovery_find();

    return path != NULL ? _("An earlier run left unsaved work. `recover` brings it back; `recover discard=yes` "
                            "deletes it.")
                        : NULL;
}
