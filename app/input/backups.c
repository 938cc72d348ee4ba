#include "app/input/backups.h"

#include "app/language/blanks.h"
#include "app/platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BACKUP_MARK ".hashscope-backup-"

/* In bytes. A script is recognised by its start, and a long name is shortened to leave room for the mark. */
enum { START_OF_FILE = 1 << 16, LONGEST_STEM = 220 };

void backups_note_read(struct task *task, const char *path)
{
    char *real = task->files_read != NULL ? realpath(path, NULL) : NULL;

    if (real != NULL && task->files_noted != NULL && !g_hash_table_contains(task->files_noted, real))
        g_hash_table_add(task->files_noted, g_strdup(real));
    if (real != NULL)
        g_hash_table_add(task->files_read, real);
}

void backups_note_written(struct task *task, const char *path)
{
    g_autofree char *real = task->files_noted != NULL ? realpath(path, NULL) : NULL;

    if (real != NULL && !g_hash_table_contains(task->files_noted, real))
        g_hash_table_insert(task->files_noted, g_steal_pointer(&real), NULL);
}

void backups_note_replaced(struct task *task, const char *path)
{
    g_autofree char *real = realpath(path, NULL);

    if (task->files_read != NULL && real != NULL)
        g_hash_table_remove(task->files_read, real);
}

static bool start_matches(const char *path, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autofree char *bytes = g_malloc(START_OF_FILE);
    int descriptor = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;

    if (descriptor < 0)
        return false;

    ssize_t length = read(descriptor, bytes, START_OF_FILE);
    size_t kept = 0;

    close(descriptor);
    for (ssize_t i = 0; i < length; i++) /* without its zero bytes, UTF-16 text matches like ASCII */
        if (bytes[i] != '\0')
            bytes[kept++] = bytes[i];

    struct key start = skip_byte_order_mark((struct key){bytes, kept});
    return g_regex_match_full(regex, start.bytes, (gssize)start.length, 0, 0, NULL, NULL);
}

bool file_is_saved_work(const char *path)
{
    return start_matches(path, "\\A(?:\\s++|#[^\\r\\n]*+)*+version +\\d+\\s*[\\r\\n]");
}

bool file_is_only_saved_work(const char *path)
{
    g_autoptr(GRegex) addition = g_regex_new("^[ \\t]*(?:say|ask|pause|focus|try|expect)\\b|^end\\b.*+\\s+\\S",
                                             G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMappedFile) file = file_is_saved_work(path) ? g_mapped_file_new(path, FALSE, NULL) : NULL;

    return file != NULL && !g_regex_match_full(addition, g_mapped_file_get_contents(file),
                                               (gssize)g_mapped_file_get_length(file), 0, 0, NULL, NULL);
}

bool file_is_lecture(const char *path)
{
    return start_matches(path, "(?:\\A|[\\r\\n\\xfe\\xff])[ \\t]*(?:(?:say|ask|expect|new) +\\S|```hashscope)");
}

static bool file_is_standard_input(const char *path)
{
    struct stat file, input;

    return stat(path, &file) == 0 && fstat(STDIN_FILENO, &input) == 0 && is_same_file(&file, &input);
}

bool file_is_precious(const struct task *task, const char *path)
{
    g_autofree char *real = realpath(path, NULL);

    if (real == NULL)
        return false;
    if (task->files_read != NULL && g_hash_table_contains(task->files_read, real))
        return true;
    return file_is_standard_input(real) || file_is_saved_work(real) || file_is_lecture(real);
}

/* Not every file system has hard links. Either way, it fails if `copy` exists. */
static bool link_or_copy(const char *path, const char *copy)
{
    if (link(path, copy) == 0)
        return true;

    int descriptor = errno != EEXIST ? open(path, O_RDONLY | O_CLOEXEC) : -1;

    if (descriptor < 0)
        return false;

    bool ok = copy_to_new_file(descriptor, copy);
    int cause = errno;

    close(descriptor);
    errno = cause;
    return ok;
}

char *backup_make(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash != NULL ? slash + 1 : path;
    const char *stem_end = name + strlen(name);

    if (strlen(name) > LONGEST_STEM)
        stem_end = g_utf8_find_prev_char(name, name + LONGEST_STEM);
    for (unsigned number = 1;; number++) {
        g_autofree char *copy = g_strdup_printf("%.*s" BACKUP_MARK "%u",
                                                (int)(stem_end != NULL ? stem_end - path : 0), path, number);

        if (link_or_copy(path, copy))
            return g_steal_pointer(&copy);
        if (errno != EEXIST)
            return NULL;
    }
}

bool path_is_our_copy(const char *path)
{
    const char *mark = g_strrstr(path, BACKUP_MARK);

    if (mark != NULL && g_ascii_string_to_unsigned(mark + strlen(BACKUP_MARK), 10, 1, G_MAXUINT, NULL, NULL))
        return true;
    if (!g_str_has_suffix(path, ".inputs"))
        return false;

    g_autofree char *saved = g_strndup(path, strlen(path) - strlen(".inputs"));

    return file_is_saved_work(saved);
}
