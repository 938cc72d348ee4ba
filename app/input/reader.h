/* Reads an input as lines of UTF-8. It accepts any line ends, and skips byte order marks. */
#pragma once

#include "app/input/input.h"
#include "core/base/key.h"

/* What separates the integers of a file, as given by sep=. A comma or a space that is not the separator may
 * group digits. */
enum separator { SEPARATOR_UNSAID, SEPARATOR_COMMA, SEPARATOR_SPACE, SEPARATOR_OTHER };

/* The first four are in the order of format='s choices. */
enum record_format { RECORDS_CSV, RECORDS_TSV, RECORDS_JSON, RECORDS_WORDS };

/* Which part of each record is wanted. */
struct field_choice {
    char *field; /* a name, or a number from 1; NULL if each line is taken whole */
    char *id;    /* the field that names a document, or NULL */
    enum record_format format;
    bool has_header;
    char delimiter;      /* 0 unless sep= gave it */
    bool has_no_quoting; /* a quotation mark is plain text */
};

struct reading {
    char *encoding; /* NULL for UTF-8 */
    bool raw;       /* lines end at LF alone, and their bytes are not looked at */
    enum separator separator;
    bool is_accepted; /* saved work has the file's digest, so an ambiguous line is not refused */
    bool leaves_gzip; /* it is not unpacked */
    struct field_choice selection;
};

/* What to do with a line that is longer than `bytes`. */
struct line_limit {
    size_t bytes;
    const char *hint;
    bool cuts_between_integers; /* if true, it is returned in pieces; if false, it is an error */
};

enum read_result { READ_OK, READ_END, READ_FAILED };

struct reader;

/* The input and the reading are borrowed. NULL on error. */
struct reader *reader_open(const struct input *input, const struct reading *reading, struct line_limit limit,
                           struct task *task, struct error *error);
void reader_close(struct reader *reader);

/* The line, without its end, is valid until the next call. */
enum read_result reader_next(struct reader *reader, struct key *line, struct error *error);

/* After reader_keep_line_ends, reader_whole_line gives the last line with its byte order mark and its end. */
void reader_keep_line_ends(struct reader *reader);
struct key reader_whole_line(const struct reader *reader);

/* The first few kilobytes that were read, which are not checked as UTF-8. */
struct key reader_head(const struct reader *reader);

/* Whether reader_next last returned only a piece of a line. */
bool reader_gave_piece(const struct reader *reader);

/* The number of the last line read, counted from 1. */
uint64_t reader_line_number(const struct reader *reader);
/* About how much of the input has been read, from 0 to 1. It is -1 if the size is not known. */
double reader_fraction(const struct reader *reader);

/* For a caller that parses lines itself. reader_peek gives the buffered bytes, which are not checked as UTF-8,
 * and reader_skip consumes some of them. */
struct key reader_peek(struct reader *reader);
void reader_skip(struct reader *reader, size_t bytes, uint64_t lines);
/* Buffers at least so many bytes, or all that are left. They must be within the limit for a line. */
bool reader_fill(struct reader *reader, size_t bytes, struct error *error);

/* The name of its input. */
const char *reader_name(const struct reader *reader);
/* Adds the file's name and the number of the last line read to the error. Returns false. */
bool reader_blame(const struct reader *reader, struct error *error);
