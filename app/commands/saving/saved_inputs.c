#include "app/commands/saving/saved_inputs.h"

#include "app/input/digests.h"
#include "app/input/output.h"
#include "app/input/reading.h"

#include <stdlib.h>
#include <sys/stat.h>

bool find_lost_input(const struct source *source, struct task *task, const struct input **lost,
                     struct error *error)
{
    *lost = NULL;
    for (guint i = 0; i < source->inputs->len && *lost == NULL; i++) {
        bool is_lost = false;

        if (!input_check(source->inputs->pdata[i], task, &is_lost, error))
            return false;
        if (is_lost)
            *lost = source->inputs->pdata[i];
    }
    return true;
}

/* A path that shares no folder with the script, such as one in /usr, is not expected to move with it. */
static void append_path(GString *line, const char *path, const struct saved_file *file)
{
    g_autofree char *real = realpath(path, NULL);
    g_autoptr(GString) relative = g_string_new(NULL);
    size_t shared = 0;

    path = real != NULL ? real : path;

    g_autofree char *ended = g_strconcat(path, "/", NULL);

    for (size_t i = 0; ended[i] != '\0' && ended[i] == file->path[i]; i++)
        shared = ended[i] == '/' ? i + 1 : shared;
    for (const char *at = file->path + shared; *at != '\0'; at++)
        g_string_append(relative, *at == '/' ? "../" : "");
    g_string_append(relative, shared > strlen(path) ? "." : path + shared);
    if (relative->str[0] == '~' || relative->str[0] == '-')
        g_string_prepend(relative, "./");
    append_word(line, shared > 1 && file->has_relative_paths ? relative->str : path);
}

/* A copy's name holds its digest, so one that is there already and is whole need not be written again. */
static bool has_copy(const struct input *input, const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && (uint64_t)status.st_size == input_size(input);
}

static bool copy_input(const struct input *input, const char *path, struct task *task, struct error *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    char chunk[1 << 16];
    gssize length = 0;
    double done = 0;

    if (has_copy(input, path))
        return true;
    g_mkdir_with_parents(folder, 0700);

    g_autoptr(ByteStream) stream = input_read(input, task, error);
    struct output *output = stream != NULL ? output_open(path, NOWHERE, task, NULL, error) : NULL;
    bool ok = output != NULL;

    while (ok && (length = byte_stream_read(stream, chunk, sizeof chunk)) > 0) {
        done += (double)length;
        ok = output_write(output, chunk, (size_t)length, error) &&
             task_continue(task, _("Copying"), done, (double)input_size(input), error);
    }
    if (ok && length < 0)
        ok = FAIL(error, NOWHERE, ERROR_FILE, _("%s cannot be read.\nCheck its disk."),
                  SHOW_TEXT(input_name(input)));
    return output_close(output, ok, error);
}

static bool needs_copy(const struct source *source, const struct saved_file *file)
{
    for (guint i = 0; i < source->inputs->len; i++)
        if (input_only_copy(source->inputs->pdata[i]) != NULL ||
            input_is_at(source->inputs->pdata[i], file->path))
            return true;
    return false;
}

static bool copy_inputs(const struct source *source, const char *copy, struct saved_file *file,
                        struct error *error)
{
    for (guint i = 0; i < source->inputs->len; i++) {
        const struct input *input = source->inputs->pdata[i];
        const char *below = source->folder != NULL ? input_name(input) + strlen(source->folder) : NULL;
        g_autofree char *path = g_build_filename(copy, below, NULL);

        if (!copy_input(input, path, file->task, error))
            return false;
    }
    file->has_copies = true;
    return true;
}

bool append_inputs(GString *line, const struct source *source, struct saved_file *file, struct error *error)
{
    static const char *const NAMES[] = {[SOURCE_FILE] = " file=",
                                        [SOURCE_LINES] = " lines=",
                                        [SOURCE_FOLDER] = " dir=",
                                        [SOURCE_CELLS] = " cells="};
    g_autofree char *digest = digests_spell(source->inputs, source->folder),
                    *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, digest, -1);
    g_autofree char *copy = g_strdup_printf("%s.inputs/%.16s", file->path, hash);
    const char *path = source->folder != NULL ? source->full_folder : input_path(source->inputs->pdata[0]);

    if (needs_copy(source, file)) {
        if (!copy_inputs(source, copy, file, error))
            return false;
        path = copy;
    }
    append_path(g_string_append(line, NAMES[source->type]), path, file);
    reading_append_params(line, &source->reading);
    g_string_append_printf(line, " digest=%s", digest);
    return true;
}
