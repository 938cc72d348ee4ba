/* Typed values, and the one place where each type is turned into text. */
#pragma once

#include "core/base/key.h"
#include "views/report/translate.h"

#include <stdint.h>

/* What something means. Renderers choose the colour. */
enum role {
    ROLE_TEXT,
    ROLE_STRONG,
    ROLE_QUIET,   /* a clear bit, an axis, a band */
    ROLE_SET,     /* a set bit, agreement, a measurement */
    ROLE_CURRENT, /* the step being shown; something to type */
    ROLE_WRONG,   /* a false positive, an error */
    ROLE_COUNT,
};

enum value_type {
    VALUE_NONE, /* undefined or unknown */
    VALUE_TEXT,
    VALUE_FLAG,
    VALUE_COUNT,
    VALUE_INDEX,
    VALUE_INTEGER, /* signed */
    VALUE_BYTES,
    VALUE_HASH,
    VALUE_REAL,
    VALUE_RATE, /* a fraction, shown as a percentage */
    VALUE_SIMILARITY,
    VALUE_NANOSECONDS,
    VALUE_THROUGHPUT, /* operations per second */
    VALUE_FACTOR,
    VALUE_BAR, /* a length from 0 to 1 */
    VALUE_LIST,
};

/* Text and lists are borrowed; a report copies what it is given. */
struct value {
    enum value_type type;
    enum role role;
    union {
        uint64_t whole;
        double real;
        struct key text;
        struct {
            const struct value *items;
            size_t count;
        } list;
    };
};

struct value value_none(void);
struct value value_text(const char *text);
struct value value_key(struct key key);
struct value value_flag(bool flag);
struct value value_count(uint64_t count);
struct value value_index(uint64_t index);
struct value value_integer(int64_t integer);
struct value value_bytes(uint64_t bytes);
struct value value_hash(uint64_t hash);
struct value value_list(const struct value *items, size_t count);

/* `number` as any numeric type. What is not finite becomes VALUE_NONE. */
struct value value_of(enum value_type type, double number);
struct value value_real(double real);
struct value value_rate(double rate);

struct value value_as(enum role role, struct value value);
bool value_is_number(struct value value);

/* Returned by value, so that it can be an argument of printf. */
struct shown {
    char text[256];
};

/* Text that is too long for a struct shown is cut. */
G_GNUC_PRINTF(1, 2) struct shown shown_format(const char *format, ...);

/* The result is safe to send to a terminal: control characters and invalid bytes are written as escapes, and
 * long text is cut and ends in an ellipsis. */
struct shown value_show(struct value value);

/* The end of the text, which is where names usually differ. The result has at most `characters` characters,
 * counting the ellipsis. */
struct shown value_show_ending(struct key text, size_t characters);

/* A short form for the tick marks of an axis, such as 20k, 1.5M or 0.1%. */
struct shown value_show_tick(enum value_type type, double number);

#define SHOW_KEY(key) value_show(value_key(key)).text
#define SHOW_TEXT(string) value_show(value_text(string)).text
#define SHOW_COUNT(count) value_show(value_count(count)).text
#define SHOW_INDEX(index) value_show(value_index(index)).text
#define SHOW_BYTES(bytes) value_show(value_bytes(bytes)).text
#define SHOW_REAL(real) value_show(value_real(real)).text
#define SHOW_RATE(rate) value_show(value_rate(rate)).text
#define SHOW_AS(type, number) value_show(value_of(type, number)).text

/* The text with a capital first letter, to start a sentence or a title. */
struct shown value_show_capitalised(const char *text);

/* A count with its noun: "1 key", "2,000 keys". */
struct shown value_show_quantity(uint64_t count, struct noun noun);
#define COUNTED(count, singular, plural) value_show_quantity(count, (struct noun){singular, plural}).text
#define COUNTED_AS(count, noun) value_show_quantity(count, noun).text

/* A size in powers of 1,000, to three digits: 537 MB. */
struct shown value_show_decimal_size(double bytes);
