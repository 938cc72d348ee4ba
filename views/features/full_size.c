#include "views/features/full_size.h"

#include "core/base/bit_length.h"
#include "core/filters/bloom_theory.h"
#include "core/order/heap.h"
#include "core/tables/partition.h"

#include <math.h>

static struct value size_of(struct report *report, double bytes)
{
    return report_keep(report, value_text(value_show_decimal_size(bytes).text));
}

static struct table *begin_facts(struct report *report, struct full_size size)
{
    struct panel *panel = report_panel(report, "full_size", BESIDE, 2, _("At full size"));

    panel_corner(panel, PLURAL("%s key in %s", "%s keys in %s", size.keys), SHOW_COUNT(size.keys),
                 value_show_decimal_size((double)size.memory).text);
    return panel_facts(panel);
}

static struct table *begin_facts_of_integers(struct report *report, struct full_size size)
{
    struct table *facts = begin_facts(report, size);

    table_fact(facts, NULL, _("as integers"), size_of(report, 4 * (double)size.keys), _("4 bytes each"));
    return facts;
}

/* Adds how many times the memory `bytes` is, and returns that. */
static double add_pieces(struct table *facts, const char *label, double bytes, struct full_size size)
{
    double pieces = ceil(bytes / (double)size.memory);

    table_fact(facts, NULL, label, value_as(ROLE_SET, value_of(VALUE_COUNT, pieces)),
               report_format(facts->report, _("%s / %s, rounded up"), value_show_decimal_size(bytes).text,
                             value_show_decimal_size((double)size.memory).text));
    return pieces;
}

/* The job keeps two bits for `common`, so that its answer comes out sorted. One is enough for any order. */
void panel_full_size_bitmap(struct report *report, struct full_size size, enum question question,
                            bool seeks_gap)
{
    struct table *facts = begin_facts_of_integers(report, size);
    double bytes = (double)sieve_bytes(question == ASK_ONCE ? ASK_ONCE : ASK_DISTINCT, UINT64_C(1) << 32);

    table_fact(facts, NULL, _("as bits"), size_of(report, bytes),
               question == ASK_ONCE ? _("2^32 x 2 bits") : _("2^32 x 1 bit"));

    double passes = add_pieces(facts, _("passes"), bytes, size);

    if (question == ASK_COMMON)
        table_fact(facts, NULL, _("if sorted"), size_of(report, 2 * bytes), _("2^32 x 2 bits"));

    /* With fewer keys than values, some range has fewer keys than its width. Only that one needs a bitmap. */
    if (seeks_gap && size.keys < UINT64_C(1) << 32 && passes > 2 && 4 * passes <= (double)size.memory)
        table_fact(facts, NULL, _("or only"), value_as(ROLE_SET, value_count(2)),
                   _("if you count each range first"));
}

void panel_full_size_partition(struct report *report, struct full_size size, double key_bytes, int most_parts)
{
    struct table *facts = begin_facts(report, size);
    double n = (double)size.keys, line = round(key_bytes + 1),
           entry = round(count_table_need(n, n * key_bytes) / n);

    table_fact(facts, NULL, _("as a file"), size_of(report, n * line),
               report_format(report, _("%.0f bytes per line"), line));
    table_fact(facts, NULL, _("as a table"), size_of(report, n * entry),
               report_format(report, _("%.0f bytes per key, if none repeats"), entry));

    double parts = add_pieces(facts, _("parts"), n * entry, size);

    table_fact(facts, NULL, _("levels"), value_of(VALUE_COUNT, ceil(log(parts) / log(most_parts))),
               report_format(report, _("%d parts per split"), most_parts));
}

void panel_full_size_filter(struct report *report, struct full_size size)
{
    struct table *facts = begin_facts(report, size);
    double n = (double)size.keys, m = 8 * (double)size.memory, k = fmax(round(m / n * M_LN2), 1);

    table_fact(facts, NULL, _("bits per key"), value_real(m / n), _("memory x 8 / keys"));
    table_fact(facts, NULL, _("probes k"), value_of(VALUE_COUNT, k), _("bits per key x ln 2"));
    table_fact(facts, NULL, _("false positives"),
               value_as(ROLE_WRONG, value_rate(bloom_rate_approximate(m, k, n))), _("of non-members"));
}

void panel_full_size_selection(struct report *report, struct full_size size)
{
    struct table *facts = begin_facts_of_integers(report, size);
    unsigned bits = MIN(bit_length(size.memory / 8) - 1, 16);

    table_fact(facts, NULL, _("counters"), size_of(report, 8 << bits),
               report_format(report, _("2^%u x 8 bytes"), bits));
    table_fact(facts, NULL, _("readings"), value_as(ROLE_SET, value_count(31 / bits + 1)),
               report_format(report, _("32 bits / %u"), bits));
}

void panel_full_size_heap(struct report *report, struct full_size size, uint64_t k)
{
    struct table *facts = begin_facts_of_integers(report, size);

    table_fact(facts, NULL, _("the heap"), value_as(ROLE_SET, size_of(report, 4 * (double)k)),
               report_format(report, _("k = %s, at 4 bytes"), SHOW_COUNT(k)));
    table_fact(facts, NULL, _("ever in it"),
               value_of(VALUE_COUNT, heap_expected_entries((double)size.keys, (double)k)),
               _("k + k ln(keys/k)"));
}

void panel_full_size_sort(struct report *report, struct full_size size)
{
    struct table *facts = begin_facts_of_integers(report, size);
    double runs = add_pieces(facts, C_("of a sort", "runs"), 4 * (double)size.keys, size);

    table_fact(facts, NULL, _("readings"), value_count(runs > 1 ? 2 : 1), _("to sort, and to merge"));
}
