/* Reads an input as records, and takes one field of each: a column of CSV, TSV or words, or a member of JSON.
 * Without a field, each line is a record and is its own value. */
#pragma once

#include "app/input/reader.h"
#include "views/report/report.h"

/* Its text is valid until the next record is read. */
struct file_record {
    struct key value, id; /* the value is empty in a blank row */
    uint64_t line;        /* where it starts */
    uint64_t number;      /* from 1. With a field, blank rows and the header are not counted. */
    /* Only after records_keep_bytes: its own bytes, and those between it and the record before. The first gap
     * is the header. At the end, the gap is whatever follows the last record. */
    struct key bytes, gap;
};

struct records;

/* The limit is for one record. The input and the reading are borrowed. NULL on error. */
struct records *records_open(const struct input *input, const struct reading *reading, struct line_limit limit,
                             struct task *task, struct error *error);
void records_close(struct records *records);

typedef struct records Records;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Records, records_close)

void records_keep_bytes(struct records *records);
enum read_result records_next(struct records *records, struct file_record *record, struct error *error);

/* The reader below it, which knows the progress and the number of lines. */
struct reader *records_reader(const struct records *records);

/* The format that the end of a file's name stands for, as in .csv or .jsonl.gz. */
enum record_format format_of_name(const char *name);

/* Whether a comma in a number may be a decimal one, as it is where commas do not separate the columns. */
bool records_may_have_decimal_commas(const struct records *records);

/* Adds a note about a title that was skipped, or about a table that was cut at spaces. */
void records_note(const struct records *records, struct report *report);

/* If a file that was read as lines seems to have fields, adds a note that names them. */
void records_offer(const struct reader *reader, struct report *report);
