#include "app/input/stream.h"

#include "app/base/limits.h"
#include "app/input/integer_words.h"
#include "app/input/integers.h"
#include "app/input/records.h"
#include "app/language/blanks.h"

enum { BATCH_BYTES = 1 << 20 };

struct key_stream {
    const struct source *source;
    struct key_domain domain;
    const char *activity;
    struct task *task;
    struct integer_scanner file;
    struct records *records; /* NULL unless a field is taken; the file's reader is then theirs */
    uint64_t position;       /* keys given out before this batch */
    size_t count;
    GString *bytes;
    struct key texts[STREAM_BATCH];
    uint64_t values[STREAM_BATCH];
    uint64_t lines[STREAM_BATCH]; /* the line number of each text that came from a file */
    uint64_t expected;            /* the keys that will be taken, or 0 for all */
};

/* Checks that the source suits the domain, and opens its file if it has one. */
static bool begin_reading(struct key_stream *stream, struct error *error)
{
    const struct source *source = stream->source;
    bool is_text = stream->domain.type == KEYS_TEXT;
    struct line_limit limit = {
        LONGEST_KEY, _("Put each key on a line of its own. A minhash takes a whole text as a document."),
        !is_text};

    if (source->reading.raw && !is_text)
        return FAIL(error, NOWHERE, ERROR_CONFLICT,
                    _("raw= is for keys that are text, and these are integers.\nLeave it out."));
    if (source->reading.separator != SEPARATOR_UNSAID && is_text)
        return FAIL(error, NOWHERE, ERROR_CONFLICT,
                    _("sep= is for integers, and these keys are text.\nLeave it out, and put each key on a "
                      "line of its own; in a job, add keys=u32."));
    if (source->type == SOURCE_GENERATED)
        return domain_check_generator(&source->generator, stream->domain, error);
    if (source->type != SOURCE_FILE)
        return true;
    if (source->reading.selection.field == NULL) {
        stream->file.reader =
            reader_open(source->inputs->pdata[0], &source->reading, limit, stream->task, error);
    } else {
        limit =
            (struct line_limit){LONGEST_RECORD, _("Put each record on a line of its own, or check format=.")};
        stream->records = records_open(source->inputs->pdata[0], &source->reading, limit, stream->task, error);
        stream->file.reader = stream->records != NULL ? records_reader(stream->records) : NULL;
    }
    return stream->file.reader != NULL;
}

struct key_stream *key_stream_open(const struct source *source, struct key_domain domain, const char *activity,
                                   struct task *task, struct error *error)
{
    g_autoptr(KeyStream) stream = g_new(struct key_stream, 1);

    stream->source = source;
    stream->domain = domain;
    stream->activity = activity;
    stream->task = task;
    stream->file =
        (struct integer_scanner){.reading = &source->reading, .hint_for_text = domain_hint_for_text(domain)};
    stream->records = NULL;
    stream->position = stream->count = 0;
    stream->bytes = g_string_new(NULL);
    if (!begin_reading(stream, error)) {
        error->place = source->place;
        return NULL;
    }
    return g_steal_pointer(&stream);
}

void key_stream_close(struct key_stream *stream)
{
    if (stream == NULL)
        return;
    if (stream->records != NULL)
        records_close(stream->records);
    else
        reader_close(stream->file.reader);
    g_string_free(stream->bytes, TRUE);
    g_free(stream);
}

/* The buffer may move as it grows, so only the length is stored. The pointers are set when the batch is
 * complete. */
static void push_text(struct key_stream *stream, struct key text)
{
    g_string_append_len(stream->bytes, text.bytes, (gssize)text.length);
    stream->texts[stream->count++].length = text.length;
}

/* `number` counts the formulas from 1. */
static bool fail_in_formula(unsigned number, enum status status, struct key x, struct error *error)
{
    const char *hint = _("Change the formula, or leave this key out.");

    if (status == STATUS_DIVISION_BY_ZERO)
        return FAIL(error, NOWHERE, ERROR_FORMULA, _("Formula %u divides by zero at x = %s.\n%s"), number,
                    SHOW_KEY(x), hint);
    if (status == STATUS_NEGATIVE_POWER)
        return FAIL(error, NOWHERE, ERROR_FORMULA,
                    _("Formula %u takes a negative power or shift at x = %s.\n%s"), number, SHOW_KEY(x), hint);
    return FAIL(error, NOWHERE, ERROR_FORMULA,
                _("Formula %u overflows 64 bits with a sign at x = %s.\n%s A product may overflow if a mask or "
                  "`mod 2^64` follows it."),
                number, SHOW_KEY(x), hint);
}

static bool push_integer(struct key_stream *stream, int64_t integer, struct error *error)
{
    if (stream->domain.type == KEYS_VALUES) {
        uint64_t value = (uint64_t)integer + domain_bias(stream->domain);

        if (value >= stream->domain.limit)
            return domain_check_integer(stream->domain, integer, error);
        stream->values[stream->count++] = value;
        return true;
    }

    char digits[GENERATED_KEY_BYTES];
    struct key text = {digits, spell_integer(integer, 0, digits)};
    unsigned which = 0;
    enum status status =
        stream->domain.hashing != NULL ? probes_check(stream->domain.hashing, text, &which) : STATUS_OK;

    if (!domain_check_integer(stream->domain, integer, error))
        return false;
    if (status != STATUS_OK)
        return fail_in_formula(which + 1, status, text, error);
    push_text(stream, text);
    return true;
}

static bool push_word(struct key_stream *stream, struct key word, struct error *error)
{
    int64_t integer = 0;

    if (stream->domain.type == KEYS_TEXT) {
        push_text(stream, word);
        return true;
    }
    if (!domain_read_integer(stream->domain, word, &integer, error))
        return false;
    return push_integer(stream, integer, error);
}

static bool fill_from_words(struct key_stream *stream, size_t most, struct error *error)
{
    const GArray *words = stream->source->words;

    while (stream->count < most && stream->position + stream->count < words->len)
        if (!push_word(stream, token_key(g_array_index(words, struct token, stream->position + stream->count)),
                       error))
            return key_stream_blame(stream, stream->count, error);
    return true;
}

static bool fill_from_generator(struct key_stream *stream, size_t most, struct error *error)
{
    const struct generator *generator = &stream->source->generator;
    size_t count = (size_t)MIN(most, generator->count - stream->position), used = 0;
    size_t longest = GENERATED_KEY_BYTES + (generator->prefix != NULL ? strlen(generator->prefix) : 0);
    bool is_drawn_within = generator->draw != DRAW_RANGE && generator->shuffle.size <= stream->domain.limit;

    generator_numbers(generator, stream->position, count, stream->values);
    if (stream->domain.type == KEYS_VALUES && is_drawn_within) {
        stream->count = count;
    } else if (stream->domain.type != KEYS_TEXT) {
        for (size_t i = 0; i < count; i++)
            if (!push_integer(stream, (int64_t)stream->values[i], error))
                return key_stream_blame(stream, i, error);
    } else {
        g_string_set_size(stream->bytes, count * longest);
        for (; stream->count < count; used += stream->texts[stream->count++].length)
            stream->texts[stream->count].length =
                generator_spell(generator, (int64_t)stream->values[stream->count], stream->bytes->str + used);
    }
    return true;
}

static bool fill_from_file(struct key_stream *stream, size_t most, struct error *error)
{
    enum read_result result = READ_OK;

    while (stream->count < most && stream->bytes->len < BATCH_BYTES && result == READ_OK) {
        struct key line;
        int64_t integer = 0;

        if (stream->domain.type == KEYS_VALUES)
            stream->count +=
                integers_take_plain(&stream->file, domain_bias(stream->domain), stream->domain.limit,
                                    stream->values + stream->count, most - stream->count);
        if (stream->count == most)
            break;

        size_t index = stream->count;

        if (stream->domain.type != KEYS_TEXT) {
            result = integers_next(&stream->file, &integer, error);
            if (result == READ_OK && !push_integer(stream, integer, error))
                return reader_blame(stream->file.reader, error);
        } else if ((result = reader_next(stream->file.reader, &line, error)) == READ_OK) {
            if (stream->source->reading.raw || (line = trim(line)).length > 0)
                push_text(stream, line);
            else
                stream->file.blank_lines++;
        }
        stream->lines[index] = reader_line_number(stream->file.reader);
    }
    return result != READ_FAILED;
}

static bool push_field(struct key_stream *stream, const struct file_record *record, struct error *error)
{
    int64_t integer = 0;

    if (record->value.length > LONGEST_KEY)
        return FAIL(error, NOWHERE, ERROR_LIMIT,
                    _("this field is over %s long.\nA minhash takes long texts as documents, with lines=."),
                    SHOW_BYTES(LONGEST_KEY));
    if (stream->domain.type == KEYS_TEXT) {
        push_text(stream, record->value);
        return true;
    }
    if (records_may_have_decimal_commas(stream->records) &&
        memchr(record->value.bytes, ',', record->value.length) != NULL)
        return FAIL(error, NOWHERE, ERROR_AMBIGUOUS,
                    _("the comma in \"%s\" could be a decimal one, or could group digits.\nSave the column as "
                      "plain integers."),
                    SHOW_KEY(record->value));
    if (parse_integer(record->value, &integer, error))
        return push_integer(stream, integer, error);
    if (record->number == 1 && !stream->source->reading.selection.has_header)
        error_replace_hint(error, _("If this row is a header, add header=yes, or give the field's name."));
    return false;
}

static bool fill_from_records(struct key_stream *stream, size_t most, struct error *error)
{
    enum read_result result = READ_OK;
    struct file_record record;

    while (stream->count < most && stream->bytes->len < BATCH_BYTES &&
           (result = records_next(stream->records, &record, error)) == READ_OK) {
        stream->lines[stream->count] = record.line;
        if (record.value.length == 0)
            stream->file.blank_lines++;
        else if (!push_field(stream, &record, error))
            return error_in_file(error, reader_name(stream->file.reader), record.line);
    }
    return result != READ_FAILED;
}

static bool fill(struct key_stream *stream, size_t most, struct error *error)
{
    if (stream->records != NULL)
        return fill_from_records(stream, most, error);
    if (stream->source->type == SOURCE_FILE)
        return fill_from_file(stream, most, error);
    if (stream->source->type == SOURCE_WORDS)
        return fill_from_words(stream, most, error);
    return fill_from_generator(stream, most, error);
}

void key_stream_expect(struct key_stream *stream, uint64_t count)
{
    stream->expected = count;
}

enum read_result key_stream_next(struct key_stream *stream, uint64_t most, struct keys *keys,
                                 struct error *error)
{
    stream->position += stream->count;
    stream->count = 0;
    g_string_truncate(stream->bytes, 0);
    double fraction = stream->expected > 0 ? (double)stream->position / (double)stream->expected
                                           : key_stream_fraction(stream);

    if (!task_continue(stream->task, stream->activity, fraction, 1, error) ||
        !fill(stream, (size_t)MIN(most, STREAM_BATCH), error))
        return READ_FAILED;
    *keys = (struct keys){.count = stream->count};
    if (stream->domain.type == KEYS_VALUES) {
        keys->values = stream->values;
    } else {
        for (size_t i = 0, used = 0; i < stream->count; used += stream->texts[i++].length)
            stream->texts[i].bytes = stream->bytes->str + used;
        keys->texts = stream->texts;
    }
    return stream->count > 0 ? READ_OK : READ_END;
}

uint64_t key_stream_position(const struct key_stream *stream)
{
    return stream->position;
}

double key_stream_fraction(const struct key_stream *stream)
{
    if (stream->file.reader != NULL)
        return reader_fraction(stream->file.reader);
    return (double)(stream->position + stream->count) / (double)MAX(source_expected_keys(stream->source), 1);
}

bool key_stream_blame(const struct key_stream *stream, size_t index, struct error *error)
{
    const struct source *source = stream->source;

    if (source->type == SOURCE_WORDS)
        error->place = g_array_index(source->words, struct token, stream->position + index).place;
    else
        error->place = source->place;
    if (source->type == SOURCE_FILE)
        error_in_file(error, input_name(source->inputs->pdata[0]),
                      stream->domain.type != KEYS_VALUES ? stream->lines[index] : 0);
    return false;
}

struct line_counts key_stream_lines(const struct key_stream *stream)
{
    return (struct line_counts){stream->file.reader != NULL ? reader_line_number(stream->file.reader) : 0,
                                stream->file.blank_lines};
}

void line_counts_report(struct line_counts counts, struct report *report)
{
    report_field(report, "lines", value_count(counts.all));
    report_field(report, "blank_lines", value_count(counts.blank));
}

static void note_heading(const struct integer_scanner *file, const char *name, struct report *report)
{
    uint64_t lines = file->heading.lines, integers = file->heading.integers;
    const char *last = file->heading.last.text;

    if (integers == 0)
        report_omission(
            report,
            PLURAL("Skipped %s line of words at the top of %s, as a title or header: \"%s\".",
                   "Skipped %s lines of words at the top of %s, as a title or header: down to \"%s\".", lines),
            SHOW_COUNT(lines), name, last);
    else
        report_omission(
            report,
            PLURAL("Skipped %s line of words at the top of %s, as a title or header with %s in it: \"%s\".",
                   "Skipped %s lines of words at the top of %s, as a title or header with %s in it: down to "
                   "\"%s\".",
                   lines),
            SHOW_COUNT(lines), name, COUNTED(integers, "%s integer", "%s integers"), last);
}

void key_stream_note(const struct key_stream *stream, struct report *report)
{
    const struct integer_scanner *file = &stream->file;

    if (file->reader == NULL || report == NULL)
        return;

    uint64_t lines = reader_line_number(file->reader);
    const char *name = report_format(report, "%s", SHOW_TEXT(input_name(stream->source->inputs->pdata[0])));

    report_note(report, _("%s read from %s (%s, %s blank)."),
                COUNTED(stream->position + stream->count, "%s key", "%s keys"), name,
                COUNTED(lines, "%s line", "%s lines"), SHOW_COUNT(file->blank_lines));
    if (stream->records != NULL)
        records_note(stream->records, report);
    else if (!file->reading->is_accepted)
        records_offer(file->reader, report);
    if (file->heading.lines > 0)
        note_heading(file, name, report);
    if (file->spaced_number.text[0] != '\0' && file->reading->separator == SEPARATOR_UNSAID)
        report_note(report,
                    _("In %s, \"%s\" was read as separate numbers. If spaces group digits, use sep=line."),
                    name, file->spaced_number.text);
    else if (file->spaced_number.text[0] != '\0')
        report_note(report,
                    _("In %s, \"%s\" was read as one number. If spaces separate numbers, use sep=space."), name,
                    file->spaced_number.text);
    line_counts_report(key_stream_lines(stream), report);
}

struct keys keys_slice(struct keys keys, size_t first, size_t count)
{
    return (struct keys){keys.texts != NULL ? keys.texts + first : NULL,
                         keys.values != NULL ? keys.values + first : NULL, count};
}

struct key keys_text(struct keys keys, size_t index, char digits[GENERATED_KEY_BYTES])
{
    return keys.texts != NULL ? keys.texts[index]
                              : (struct key){digits, spell_integer((int64_t)keys.values[index], 0, digits)};
}
