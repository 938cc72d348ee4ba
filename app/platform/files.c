#include "app/platform/files.h"

#include "app/platform/system.h"
#include "core/base/cancel.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
#endif

int unnamed_open(const char *folder)
{
    int descriptor = system_open_unnamed(folder);

    if (descriptor >= 0 || errno != EOPNOTSUPP)
        return descriptor;

    /* On other systems, and on NFS and FAT, the file must be created with a name, which is removed at once. */
    g_autofree char *path = g_build_filename(folder, ".hashscope-XXXXXX", NULL);

    descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0666);
    if (descriptor >= 0)
        unlink(path);
    return descriptor;
}

static bool copy_bytes(int from, int to)
{
    char chunk[1 << 16];

    for (off_t at = 0;;) {
        ssize_t length = pread(from, chunk, sizeof chunk, at);

        if (length <= 0)
            return length == 0;
        if (!write_all(to, chunk, (size_t)length))
            return false;
        at += length;
    }
}

static bool fail_and_delete(const char *path)
{
    int cause = errno;

    unlink(path);
    errno = cause;
    return false;
}

bool copy_to_new_file(int descriptor, const char *path)
{
    struct stat status;

    if (fstat(descriptor, &status) != 0)
        return false;

    int copy = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

    if (copy < 0)
        return false;
    (void)fchmod(copy, status.st_mode & PERMISSION_BITS);

    bool is_whole = copy_bytes(descriptor, copy) && fsync(copy) == 0;

    if (close(copy) != 0 || !is_whole)
        return fail_and_delete(path);
    return true;
}

/* A file that once had a name cannot be linked again, so it is copied. */
static bool give_name(int descriptor, const char *path)
{
    if (system_link_unnamed(descriptor, path))
        return fsync(descriptor) == 0;
    return copy_to_new_file(descriptor, path);
}

bool unnamed_publish(int descriptor, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *brief = g_strdup_printf("%s/.hashscope-%08x", folder, g_random_int());

    if (system_link_unnamed(descriptor, path))
        return true;
    if (!give_name(descriptor, brief) || rename(brief, path) != 0)
        return fail_and_delete(brief);
    return true;
}

const char *temporary_folder(void)
{
    const char *const others[] = {"/var/tmp", "/tmp", g_get_user_cache_dir()};

    if (!folder_is_in_memory(g_get_tmp_dir()))
        return g_get_tmp_dir();
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (access(others[i], W_OK | X_OK) == 0 && !folder_is_in_memory(others[i]))
            return others[i];
    return g_get_tmp_dir();
}

bool write_all(int descriptor, const void *bytes, size_t length)
{
    for (const char *at = bytes, *end = at + length; at < end;) {
        ssize_t written = write(descriptor, at, (size_t)(end - at));

        if (written < 0 && errno != EINTR)
            return false;
        at += MAX(written, 0);
        if (at < end && cancel_is_requested()) {
            errno = EINTR;
            return false;
        }
    }
    return true;
}

bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool is_same_version(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_ctim.tv_sec == b->st_ctim.tv_sec &&
           a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

int64_t nanoseconds_modified(const struct stat *file)
{
    return (int64_t)file->st_mtim.tv_sec * 1000000000 + file->st_mtim.tv_nsec;
}

bool terminal_size(int *columns, int *rows)
{
    struct winsize size;

    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
        return false;
    *columns = size.ws_col;
    *rows = size.ws_row;
    return true;
}
