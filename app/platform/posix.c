/* system.h for any POSIX system. Unlike linux.c, it cannot tell which folders are held in memory. The functions
 * about the memory and the CPU are in posix_memory.c, posix_cpu.c and browser_machine.c. */
#include "app/platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>

#include <unistd.h>

bool folder_is_in_memory(G_GNUC_UNUSED const char *folder)
{
    return false;
}

int working_folder_open(void)
{
    return open(".", O_RDONLY | O_CLOEXEC);
}

int system_open_unnamed(G_GNUC_UNUSED const char *folder)
{
    errno = EOPNOTSUPP;
    return -1;
}

bool system_link_unnamed(G_GNUC_UNUSED int descriptor, G_GNUC_UNUSED const char *path)
{
    errno = EOPNOTSUPP;
    return false;
}

/* A process cannot see its own fcntl locks, and loses one by closing any descriptor of the file. So the locked
 * descriptors are listed here, and file_is_unlocked never opens one of their files. */
static GSList *locked;

bool file_lock(int descriptor)
{
    if (fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) != 0)
        return false;
    locked = g_slist_prepend(locked, GINT_TO_POINTER(descriptor));
    return true;
}

void file_close_locked(int descriptor)
{
    locked = g_slist_remove(locked, GINT_TO_POINTER(descriptor));
    close(descriptor);
}

static bool is_locked_here(const struct stat *file)
{
    struct stat own;

    for (const GSList *each = locked; each != NULL; each = each->next)
        if (fstat(GPOINTER_TO_INT(each->data), &own) == 0 && own.st_dev == file->st_dev &&
            own.st_ino == file->st_ino)
            return true;
    return false;
}

bool file_is_unlocked(const char *path)
{
    struct flock lock = {.l_type = F_RDLCK, .l_whence = SEEK_SET};
    struct stat file;

    if (stat(path, &file) != 0 || is_locked_here(&file))
        return false;

    int descriptor = open(path, O_RDONLY | O_CLOEXEC);

    if (descriptor < 0)
        return false;

    bool is_unlocked = fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type == F_UNLCK;

    close(descriptor);
    return is_unlocked;
}
