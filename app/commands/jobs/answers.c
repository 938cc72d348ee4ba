#include "app/commands/jobs/answers.h"

#include "views/report/drawing.h"

enum { PREVIEW = 200, LONGEST_INTEGER = 12 };

struct answer {
    uint64_t count;
    size_t length;
    char bytes[];
};

int64_t answers_integer(const struct answers *answers, uint64_t value)
{
    return (int64_t)value + (answers->domain.width == SIGNED_32 ? INT32_MIN : 0);
}

static uint32_t value_in(struct key key)
{
    uint32_t big_endian = 0;

    memcpy(&big_endian, key.bytes, sizeof big_endian);
    return GUINT32_FROM_BE(big_endian);
}

struct key answers_spell(const struct answers *answers, struct key key, char digits[GENERATED_KEY_BYTES])
{
    if (answers->domain.type == KEYS_TEXT)
        return key;
    return (struct key){digits, spell_integer(answers_integer(answers, value_in(key)), 0, digits)};
}

/* Negative if the key ranks before the answer. A higher count comes first, and ties are ordered by their bytes.
 */
static int rank(struct key key, uint64_t count, const struct answer *answer)
{
    if (count != answer->count)
        return count > answer->count ? -1 : 1;
    return compare_keys(key, (struct key){answer->bytes, answer->length});
}

static int compare_answers(const void *left, const void *right)
{
    const struct answer *answer = *(const struct answer *const *)left;

    if (should_stop()) /* after Ctrl-C, calling all answers equal ends the sort quickly */
        return 0;
    return rank((struct key){answer->bytes, answer->length}, answer->count,
                *(const struct answer *const *)right);
}

/* The memory that an answer takes. It is stored twice: here, and later in the report. */
static size_t cost_of(size_t length)
{
    return 2 * length + 100;
}

static void keep(struct answers *answers, struct key key, uint64_t count)
{
    struct answer *answer = g_malloc(sizeof *answer + key.length);

    *answer = (struct answer){count, key.length};
    memcpy(answer->bytes, key.bytes, key.length);
    if (answers->ranked == NULL)
        answers->ranked = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(answers->ranked, answer);
    answers->kept_bytes += cost_of(key.length);
}

static void keep_only_the_best(struct answers *answers)
{
    GPtrArray *kept = answers->ranked;

    g_ptr_array_sort(kept, compare_answers);
    while (kept->len > answers->top) {
        answers->kept_bytes -= cost_of(((struct answer *)kept->pdata[kept->len - 1])->length);
        g_ptr_array_set_size(kept, (gint)kept->len - 1);
    }
}

/* A value shares its record's order with its count, unless that needs over 32 bits. The few such values rank
 * above all the others, and stay in `ranked`. */
static bool sort_later(struct answers *answers, struct key key, uint64_t count)
{
    bool has_text = answers->domain.type == KEYS_TEXT;

    if (answers->sorter == NULL)
        answers->sorter =
            sorter_new(answers->room / 2, has_text, answers->folder, answers->task, answers->error);
    if (has_text)
        return sorter_add_text(answers->sorter, (struct record){~count, key});
    if (count <= UINT32_MAX)
        return sorter_add_order(answers->sorter, ~count << 32 | value_in(key));
    keep(answers, key, count);
    return true;
}

static bool hand_over_to_sorter(struct answers *answers)
{
    g_autoptr(GPtrArray) kept = g_steal_pointer(&answers->ranked);

    for (guint i = 0; i < kept->len; i++) {
        g_autofree struct answer *answer = g_steal_pointer(&kept->pdata[i]);

        if (!sort_later(answers, (struct key){answer->bytes, answer->length}, answer->count))
            return false;
    }
    return true;
}

bool answers_add_counted_value(struct answers *answers, uint32_t value, uint64_t count)
{
    answers->count++;
    return sort_later(answers, (struct key){(const char *)&(uint32_t){GUINT32_TO_BE(value)}, sizeof value},
                      count);
}

/* Candidates are appended after the best n. Whenever there are n more, all are sorted and only the best n stay.
 */
static bool offer(struct answers *answers, struct key key, uint64_t count)
{
    if (answers->sorter != NULL)
        return sort_later(answers, key, count);
    if (answers->count > answers->top && rank(key, count, answers->ranked->pdata[answers->top - 1]) > 0)
        return true;
    keep(answers, key, count);

    guint length = answers->ranked->len;

    if (length == answers->top || length >= 2 * answers->top || answers->kept_bytes > answers->room) {
        keep_only_the_best(answers);
        if (work_was_stopped())
            return fail_as_interrupted(answers->error);
        if (answers->kept_bytes > answers->room * 3 / 4)
            return hand_over_to_sorter(answers);
    }
    return true;
}

static size_t list_limit(const struct answers *answers)
{
    return answers->output != NULL && answers->top == 0 ? PREVIEW : REPORT_MAX_LIST;
}

static struct value value_of_key(const struct answers *answers, struct key key)
{
    return answers->domain.type == KEYS_TEXT ? value_key(key)
                                             : value_integer(answers_integer(answers, value_in(key)));
}

static GArray *list_of(struct answers *answers)
{
    if (answers->list == NULL)
        answers->list = report_array(answers->report, sizeof(struct value));
    return answers->list;
}

bool answers_add_key(struct answers *answers, struct key key, uint64_t count)
{
    char digits[GENERATED_KEY_BYTES];
    size_t cost = sizeof(struct value) + key.length + 1;

    answers->count++;
    if (answers->top > 0)
        return offer(answers, key, count);
    if (list_of(answers)->len < list_limit(answers) && answers->kept_bytes + cost <= answers->room) {
        struct value value = report_keep(answers->report, value_of_key(answers, key));

        g_array_append_val(answers->list, value);
        answers->kept_bytes += cost;
    }
    if (answers->output == NULL)
        return true;
    return output_line(answers->output, answers_spell(answers, key, digits), answers->error);
}

/* Ascending values usually differ only in their last four digits. The digits before those are kept as text, and
 * are converted again only when they change. */
struct speller {
    int64_t leading;
    size_t length;
    char text[2 * LONGEST_INTEGER];
};

static inline char *spell_next(struct speller *speller, int64_t integer, char *at)
{
    static const char PAIRS[] =
        "000102030405060708091011121314151617181920212223242526272829303132333435363738394041424344454647484950"
        "51525354555657585960616263646566676869707172737475767778798081828384858687888990919293949596979899";
    size_t last = (size_t)ABS(integer % 10000);

    if (integer / 10000 == 0)
        return at + spell_integer(integer, 0, at);
    if (integer / 10000 != speller->leading)
        speller->length = spell_integer(speller->leading = integer / 10000, 0, speller->text);
    memcpy(at, speller->text, 8);
    at += speller->length;
    memcpy(at, PAIRS + last / 100 * 2, 2);
    memcpy(at + 2, PAIRS + last % 100 * 2, 2);
    return at + 4;
}

bool answers_add_values(struct answers *answers, uint64_t base, const uint32_t *places, size_t n)
{
    char text[4096], *at = text;
    struct speller speller = {0};
    int64_t first = answers_integer(answers, base);

    for (size_t i = 0; i < n && list_of(answers)->len < list_limit(answers); i++)
        g_array_append_vals(answers->list, (struct value[]){value_integer(first + places[i])}, 1);
    answers->count += n;
    for (size_t i = 0; i < n && answers->output != NULL; i++) {
        at = spell_next(&speller, first + places[i], at);
        *at++ = '\n';
        if (i + 1 < n && at + 2 * LONGEST_INTEGER < text + sizeof text)
            continue;
        if (!output_write(answers->output, text, (size_t)(at - text), answers->error))
            return false;
        at = text;
    }
    return true;
}

/* The ranking, as it goes to the report and to out=. */
struct ranking {
    struct table *data, *shown;
    uint64_t given, best;
    uint64_t listed_bytes;
    struct speller speller;
};

/* A row of integers needs no quoting, and is written without the general code for rows. */
static bool write_ranked(struct answers *answers, struct ranking *ranking, struct key key, uint64_t count)
{
    char text[4 * LONGEST_INTEGER + GENERATED_KEY_BYTES];

    if (answers->omits_counts)
        return output_line(answers->output, answers_spell(answers, key, text), answers->error);
    if (answers->domain.type == KEYS_TEXT)
        return output_row(answers->output, (struct value[]){value_key(key), value_count(count)}, 2,
                          answers->error);

    char *at = spell_next(&ranking->speller, answers_integer(answers, value_in(key)), text);

    *at++ = '\t';
    at += spell_integer((int64_t)count, 0, at);
    *at++ = '\n';
    return output_write(answers->output, text, (size_t)(at - text), answers->error);
}

/* After a sort on disk, the report lists only as many keys as half of the room holds. */
static bool give_ranked(struct answers *answers, struct ranking *ranking, struct key key, uint64_t count)
{
    ranking->best = MAX(ranking->best, count);
    if (ranking->given < list_limit(answers) &&
        (answers->sorter == NULL || ranking->listed_bytes < answers->room / 2)) {
        TABLE_ROW(ranking->data, value_of_key(answers, key), value_count(count));
        ranking->listed_bytes += 2 * sizeof(struct value) + key.length;
        if (ranking->given < PREVIEW)
            TABLE_ROW(ranking->shown, value_of_key(answers, key),
                      value_as(ROLE_SET, value_of(VALUE_BAR, (double)count / (double)ranking->best)),
                      value_count(count));
    }
    if (ranking->given++ % 4096 == 0 && should_stop())
        return fail_as_interrupted(answers->error);
    return answers->output == NULL || write_ranked(answers, ranking, key, count);
}

/* A long key is shown by its end, because URLs and paths start alike. */
static struct shown name_ranked(struct record record, const void *context)
{
    enum { LONGEST_KEY = 12 };
    const struct answers *answers = context;
    bool is_text = answers->domain.type == KEYS_TEXT;
    struct shown key = value_show(is_text ? value_key(record.text)
                                          : value_integer(answers_integer(answers, (uint32_t)record.order)));
    const char *end = key.text;

    while (is_text && text_chars(end) > LONGEST_KEY)
        end = g_utf8_next_char(end);
    return shown_format("%s%s ×%s", end > key.text ? "…" : "", end,
                        SHOW_INDEX(is_text ? ~record.order : ~record.order >> 32));
}

static bool give_sorted(struct answers *answers, struct ranking *ranking, uint64_t wanted)
{
    struct record record;

    if (!sorter_finish(answers->sorter, (struct record_namer){name_ranked, answers}))
        return false;
    while (ranking->given < wanted && sorter_next(answers->sorter, &record)) {
        uint32_t value = GUINT32_TO_BE((uint32_t)record.order);

        if (!(answers->domain.type == KEYS_TEXT
                  ? give_ranked(answers, ranking, record.text, ~record.order)
                  : give_ranked(answers, ranking, (struct key){(const char *)&value, sizeof value},
                                ~record.order >> 32)))
            return false;
    }
    return !sorter_has_failed(answers->sorter);
}

static bool finish_ranking(struct answers *answers, struct table **shown)
{
    struct report *report = answers->report;
    struct ranking ranking = {TABLE(report, "top", {"key"}, {"count"}),
                              TABLE(report, NULL, {.title = ""}, {NULL, "", FIT_OPTIONAL}, {.title = ""})};
    uint64_t count = MIN(answers->top, answers->count);

    *shown = ranking.shown;
    if (answers->ranked != NULL)
        keep_only_the_best(answers);
    for (guint i = 0; answers->ranked != NULL && i < answers->ranked->len; i++) {
        const struct answer *answer = answers->ranked->pdata[i];

        if (!give_ranked(answers, &ranking, (struct key){answer->bytes, answer->length}, answer->count))
            return false;
    }
    if (answers->sorter != NULL &&
        !give_sorted(answers, &ranking, answers->output != NULL ? count : MIN(count, list_limit(answers))))
        return false;
    ranking.shown->rows_left_out = count - table_rows(ranking.shown);
    report_field(report, "distinct", value_count(answers->count));
    report_field(report, "count", value_count(count));
    report_field(report, "truncated", value_flag(count > table_rows(ranking.data)));
    if (count > table_rows(ranking.data) && answers->output == NULL)
        report_note(report, _("Only %s of the %s are listed; out=FILE writes them all."),
                    SHOW_COUNT(table_rows(ranking.data)), SHOW_COUNT(count));
    return true;
}

static int compare_values(const void *left, const void *right)
{
    const struct value *a = left, *b = right;

    if (a->type == VALUE_TEXT)
        return compare_keys(a->text, b->text);
    return ((int64_t)a->whole > (int64_t)b->whole) - ((int64_t)a->whole < (int64_t)b->whole);
}

bool answers_finish(struct answers *answers, struct table **shown)
{
    struct report *report = answers->report;
    GArray *list = list_of(answers);

    if (answers->top > 0)
        return finish_ranking(answers, shown);
    if (!answers->keeps_order)
        g_array_sort(list, compare_values);
    *shown = TABLE(report, NULL, {.title = ""});
    for (guint i = 0; i < MIN(list->len, PREVIEW); i++)
        TABLE_ROW(*shown, g_array_index(list, struct value, i));
    report_field(report, "count", value_count(answers->count));
    report_field_kept(report, "values", value_list((struct value *)(void *)list->data, list->len));
    report_field(report, "truncated", value_flag(list->len < answers->count));
    if (list->len < answers->count && answers->output == NULL)
        report_note(report, _("Only %s of the %s are listed; out=FILE writes them all."), SHOW_COUNT(list->len),
                    SHOW_COUNT(answers->count));
    return true;
}

void answers_destroy(struct answers *answers)
{
    g_clear_pointer(&answers->ranked, g_ptr_array_unref);
    g_clear_pointer(&answers->sorter, sorter_free);
}
