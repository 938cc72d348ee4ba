#include "app/input/input.h"

#include "app/input/backups.h"
#include "app/input/gzip.h"
#include "app/platform/files.h"
#include "core/base/bit_length.h"
#include "views/report/value.h"

#define XXH_INLINE_ALL
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { KEPT_BYTES = 32 << 20, CHUNK = 1 << 16 };

struct input {
    char *name, *path;
    GBytes *bytes; /* kept or spooled; NULL for a large file */
    uint64_t size, lines, digest;
    struct stat status;
    struct stat other_contents; /* of the file, when it was last found to differ */
    int descriptor;             /* of a pipe that is read once; else -1 */
    bool is_read_once, is_gzip;
};

/* One pass over a descriptor. */
struct scan {
    GByteArray *kept; /* NULL once the input is too large to keep */
    int spool;
    uint64_t size, lines, digest;
};

char *path_expand(const char *path)
{
    return g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL) : g_strdup(path);
}

/* Unlike g_canonicalize_filename, this keeps "..", because link/.. need not be the folder that holds the link.
 */
char *path_from_root(const char *path)
{
    g_autofree char *here = g_get_current_dir();

    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(here, path, NULL);
}

static const char *hint_for_cause(int cause)
{
    if (cause == EISDIR)
        return _("Name a file in it; a minhash takes a whole folder with dir=.");
    if (cause == EACCES)
        return _("Check who may read it.");
    return _("Check the path, and quote one that has spaces; Tab completes it.");
}

static bool fail_to_read(const char *name, int cause, struct error *error)
{
    error_set(error, NOWHERE, ERROR_FILE, "%s.\n%s", describe_errno(cause), hint_for_cause(cause));
    return error_in_file(error, name, 0);
}

static bool fail_to_spool(struct error *error)
{
    return FAIL(error, NOWHERE, ERROR_FILE,
                _("The input cannot be copied to %s: %s.\nFree some space there, or set TMPDIR."),
                SHOW_TEXT(temporary_folder()), describe_errno(errno));
}

static bool spool(struct scan *scan, const guint8 *bytes, size_t length, struct error *error)
{
    if (!write_all(scan->spool, bytes, length))
        return fail_to_spool(error);
    return true;
}

/* The array doubles whenever it passes a power of two, so only then is the free memory checked. */
static bool keep(struct scan *scan, const guint8 *bytes, size_t length, struct error *error)
{
    if (bit_length(scan->size - 1) > bit_length(MAX(scan->kept->len, 1) - 1) &&
        !memory_check_with_hint(_("Small files are kept for undo. Name fewer, or `drop` an object."),
                                (double)scan->size, NOWHERE, error))
        return false;
    g_byte_array_append(scan->kept, bytes, (guint)length);
    return true;
}

static bool stop_keeping(const struct input *input, struct scan *scan, struct error *error)
{
    g_autoptr(GByteArray) kept = g_steal_pointer(&scan->kept);

    if (S_ISCHR(input->status.st_mode))
        return FAIL(error, NOWHERE, ERROR_FILE, _("%s is a device that does not end.\nName a file."),
                    SHOW_TEXT(input->name));
    if (input->path != NULL)
        return true;
    scan->spool = unnamed_open(temporary_folder());
    if (scan->spool < 0)
        return fail_to_spool(error);

    return spool(scan, kept->data, kept->len, error);
}

/* Counting in a byte lets the compiler use its narrowest lanes. */
static uint64_t count_line_ends(const guint8 *bytes, size_t length)
{
    enum { MOST_IN_BYTE = 240 };
    uint64_t count = 0;

    for (size_t start = 0; start < length; start += MOST_IN_BYTE) {
        guint8 here = 0;

        for (size_t i = start; i < MIN(start + MOST_IN_BYTE, length); i++)
            here += bytes[i] == '\n';
        count += here;
    }
    return count;
}

static bool scan_descriptor(const struct input *input, int descriptor, struct scan *scan, struct task *task,
                            struct error *error)
{
    /* If the file is known to be too large, none of it is kept. */
    uint64_t most_kept = input->path != NULL && input->status.st_size > KEPT_BYTES ? 0 : KEPT_BYTES;
    guint8 chunk[CHUNK];
    XXH3_state_t state;

    XXH3_64bits_reset(&state);
    for (ssize_t length = 0; (length = read(descriptor, chunk, sizeof chunk)) != 0;) {
        if (length < 0 && errno != EINTR)
            return fail_to_read(input->name, errno, error);
        if (!task_continue(task, _("Reading"), (double)scan->size, (double)input->status.st_size, error))
            return false;
        if (length < 0)
            continue;
        XXH3_64bits_update(&state, chunk, (size_t)length);
        scan->size += (uint64_t)length;
        scan->lines += count_line_ends(chunk, (size_t)length);
        if (scan->kept != NULL && scan->size > most_kept && !stop_keeping(input, scan, error))
            return false;
        if (scan->kept != NULL && !keep(scan, chunk, (size_t)length, error))
            return false;
        if (scan->spool >= 0 && !spool(scan, chunk, (size_t)length, error))
            return false;
    }
    scan->digest = XXH3_64bits_digest(&state);
    return true;
}

static bool take_in(struct input *input, int descriptor, struct task *task, struct error *error)
{
    struct scan scan = {.kept = g_byte_array_new(), .spool = -1};
    bool ok = scan_descriptor(input, descriptor, &scan, task, error);

    input->size = scan.size;
    input->lines = scan.lines + 1;
    input->digest = scan.digest;
    if (scan.kept != NULL)
        input->bytes = g_byte_array_free_to_bytes(scan.kept);
    if (scan.spool >= 0) {
        g_autoptr(GMappedFile) mapped = ok ? g_mapped_file_new_from_fd(scan.spool, FALSE, NULL) : NULL;

        input->bytes = mapped != NULL ? g_mapped_file_get_bytes(mapped) : NULL;
        if (ok && mapped == NULL)
            ok = fail_for_memory(error);
        close(scan.spool);
    }
    return ok;
}

static struct input *open_descriptor(const char *path, struct task *task, struct error *error)
{
    struct input *input = g_new0(struct input, 1);
    g_autofree char *expanded = path_expand(path);
    bool is_stdin = g_str_equal(path, "-");

    input->name = g_strdup(path);
    input->descriptor = is_stdin ? dup(STDIN_FILENO) : open(expanded, O_RDONLY | O_CLOEXEC);
    if (input->descriptor < 0 || fstat(input->descriptor, &input->status) != 0 ||
        S_ISDIR(input->status.st_mode)) {
        fail_to_read(path, S_ISDIR(input->status.st_mode) ? EISDIR : errno, error);
        input_free(input);
        return NULL;
    }
    char first[2];

    input->is_gzip = S_ISREG(input->status.st_mode) &&
                     pread(input->descriptor, first, sizeof first, 0) == sizeof first &&
                     gzip_begins(first, sizeof first);
    if (!is_stdin && S_ISREG(input->status.st_mode)) {
        input->path = path_from_root(expanded);
        backups_note_read(task, input->path);
    }
    return input;
}

struct input *input_open(const char *path, struct task *task, struct error *error)
{
    struct input *input = open_descriptor(path, task, error);

    if (input == NULL || !take_in(input, input->descriptor, task, error)) {
        input_free(input);
        return NULL;
    }
    close(g_steal_fd(&input->descriptor));
    return input;
}

/* The file is closed here and opened again when it is read. So a job may name more files than can be open at
 * once. */
struct input *input_open_once(const char *path, struct task *task, struct error *error)
{
    struct input *input = open_descriptor(path, task, error);

    if (input == NULL)
        return NULL;
    input->is_read_once = true;
    input->size = S_ISREG(input->status.st_mode) ? (uint64_t)input->status.st_size : 0;
    if (input->path != NULL)
        close(g_steal_fd(&input->descriptor));
    return input;
}

bool input_await(const struct input *input, struct task *task, struct error *error)
{
    enum { PATIENCE_MILLISECONDS = 100 };

    while (input->descriptor >= 0 &&
           poll(&(struct pollfd){input->descriptor, POLLIN}, 1, PATIENCE_MILLISECONDS) <= 0)
        if (!task_continue(task, _("Waiting for input"), 0, 0, error))
            return false;
    return true;
}

void input_free(struct input *input)
{
    if (input == NULL)
        return;
    if (input->descriptor >= 0)
        close(input->descriptor);
    g_free(input->name);
    g_free(input->path);
    g_bytes_unref(input->bytes);
    g_free(input);
}

const char *input_name(const struct input *input)
{
    return input->name;
}

uint64_t input_size(const struct input *input)
{
    return input->size;
}

bool input_is_gzip(const struct input *input)
{
    return input->is_gzip;
}

uint64_t input_lines(const struct input *input)
{
    return input->lines;
}

uint64_t input_digest(const struct input *input)
{
    return input->digest;
}

const char *input_path(const struct input *input)
{
    return input->path;
}

static bool is_untouched(const struct input *input, const struct stat *now)
{
    return is_same_version(&input->status, now);
}

bool input_is_at(const struct input *input, const char *real_path)
{
    g_autofree char *own = input->path != NULL ? realpath(input->path, NULL) : NULL;

    return g_strcmp0(own, real_path) == 0;
}

bool input_check(struct input *input, struct task *task, bool *is_lost, struct error *error)
{
    struct stat now;

    *is_lost = false;
    if (input->bytes != NULL)
        return true;
    *is_lost = stat(input->path, &now) != 0 || (uint64_t)now.st_size != input->size ||
               is_same_version(&input->other_contents, &now);
    if (*is_lost)
        return true;

    g_autoptr(ByteStream) stream = input_read(input, task, error);

    if (stream != NULL) {
        input->status = now;
    } else if (error->code == ERROR_CHANGED || error->code == ERROR_FILE) {
        input->other_contents = now;
        *is_lost = true;
        error_clear(error);
    }
    return stream != NULL || *is_lost;
}

bool input_detach(struct input *input)
{
    g_autoptr(GMappedFile) mapped = input->bytes == NULL ? g_mapped_file_new(input->path, FALSE, NULL) : NULL;

    if (mapped != NULL)
        input->bytes = g_mapped_file_get_bytes(mapped);
    if (input->bytes != NULL)
        g_clear_pointer(&input->path, g_free);
    return input->bytes != NULL;
}

GBytes *input_only_copy(const struct input *input)
{
    struct stat now;

    if (input->path != NULL && stat(input->path, &now) == 0 && is_untouched(input, &now))
        return NULL;
    return input->bytes;
}

/* Every write updates a file's change time, so the digest is computed only if that time differs. */
static bool is_unchanged(const struct input *input, int descriptor, struct task *task, struct error *error)
{
    struct stat now;
    struct scan scan = {.spool = -1};

    if (fstat(descriptor, &now) == 0 && is_untouched(input, &now))
        return true;
    if (!scan_descriptor(input, descriptor, &scan, task, error))
        return false;
    if (scan.digest == input->digest && lseek(descriptor, 0, SEEK_SET) == 0)
        return true;
    error_set(
        error, NOWHERE, ERROR_CHANGED,
        _("it has changed since its keys were added, so they cannot be read again.\nPut the old file back, or "
          "make a new object from the new one."));
    return error_in_file(error, input->name, 0);
}

struct byte_stream *input_read(const struct input *input, struct task *task, struct error *error)
{
    if (input->descriptor >= 0)
        return byte_stream_of_descriptor(input->descriptor, false);
    if (input->bytes != NULL)
        return byte_stream_of_memory(input->bytes);

    int descriptor = open(input->path, O_RDONLY | O_CLOEXEC);

    if (descriptor < 0) {
        fail_to_read(input->name, errno, error);
        return NULL;
    }

    g_autoptr(ByteStream) stream = byte_stream_of_descriptor(descriptor, true);

    if (!input->is_read_once && !is_unchanged(input, descriptor, task, error))
        return NULL;
    return g_steal_pointer(&stream);
}

static void free_input(void *input)
{
    input_free(input);
}

GPtrArray *input_list_new(void)
{
    return g_ptr_array_new_with_free_func(free_input);
}
