/* What the readers of each format share. */
#pragma once

#include "app/input/records.h"

struct records {
    struct reader *reader;
    struct reading reading; /* as it was given, but never raw */
    struct line_limit limit;
    bool is_raw, keeps_bytes;
    GString *value, *id, *bytes, *gap; /* of the record being read */
    uint64_t line, count;
    uint64_t title_rows, header_line;
    struct shown first_title;
    struct columns *columns; /* NULL until the first row has been found */
    enum { JSON_UNREAD, JSON_SERIES, JSON_ARRAY_OPEN, JSON_IN_ARRAY, JSON_ARRAY_CLOSED } json;
};

/* Each fills in the next record. A failure is blamed on `line`, unless the error names its own. */
enum read_result next_row(struct records *records, struct error *error);
enum read_result next_json(struct records *records, struct error *error);

/* Reads a line, and keeps its bytes if they are wanted. */
enum read_result records_next_line(struct records *records, struct key *line, struct error *error);
bool fail_as_too_long(const struct records *records, struct error *error);

/* The number that a field is given by, or 0 if it is a name. */
size_t field_number(const char *field);
/* "id, title, text", cut short if there are many. */
struct shown list_fields(const GPtrArray *names);
