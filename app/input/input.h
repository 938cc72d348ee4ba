/* An input is a file as it was when a command first read it, so that replaying the command gives the same keys.
 *
 * A small file is kept in memory. A large pipe is copied to an unnamed temporary file. For a large file only a
 * digest is kept, and reading it again fails if it has changed. */
#pragma once

#include "app/base/task.h"

#include "app/input/bytes.h"

struct input;

/* "-" is standard input. NULL on error. */
struct input *input_open(const char *path, struct task *task, struct error *error);
/* Opens an input that will be read only once, so nothing is kept. Its number of lines is 0, and so is the size
 * of a pipe. */
struct input *input_open_once(const char *path, struct task *task, struct error *error);
void input_free(struct input *input);
/* An empty array that frees the inputs in it. */
GPtrArray *input_list_new(void);

/* Waits until a read would not block. It fails after Ctrl-C. */
bool input_await(const struct input *input, struct task *task, struct error *error);

/* As it was typed. */
const char *input_name(const struct input *input);
uint64_t input_size(const struct input *input);
/* Whether it is a file of gzip, which holds more than its size says. It is false for a pipe. */
bool input_is_gzip(const struct input *input);
uint64_t input_digest(const struct input *input);

/* The file's absolute path, or NULL for a pipe. */
const char *input_path(const struct input *input);

/* Returns its bytes if they are kept here, and the file has since changed or gone. Otherwise it returns NULL.
 */
GBytes *input_only_copy(const struct input *input);

/* Whether it was read from the file whose real path this is. */
bool input_is_at(const struct input *input, const char *real_path);
/* Finds out whether its bytes are lost: not kept, and no longer on disk as they were. It fails after Ctrl-C. */
bool input_check(struct input *input, struct task *task, bool *is_lost, struct error *error);
/* Keeps its bytes, whatever their size, so that its file may be deleted. Returns false if that cannot be done.
 */
bool input_detach(struct input *input);
/* About how many lines it has. */
uint64_t input_lines(const struct input *input);

/* A new stream of the bytes, from the start. NULL on error. */
struct byte_stream *input_read(const struct input *input, struct task *task, struct error *error);

/* With a leading ~/ replaced by the home folder. The caller frees it. */
char *path_expand(const char *path);

/* Makes the path absolute, so that it stays valid if the working folder changes. The caller frees it. */
char *path_from_root(const char *path);
