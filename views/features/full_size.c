#include "views/features/full_size.h"

#include "core/filters/bloom_theory.h"
#include "core/order/heap.h"
#include "core/tables/partition.h"

#include <math.h>

#define FULL_BUDGET 1e9

static struct table *begin_facts(struct report *report, uint64_t keys)
{
    struct panel *panel = report_panel(report, "full_size", BESIDE, 2, _("At full size"));

    panel_corner(panel, "%s", COUNTED(keys, "%s key in 1 GB", "%s keys in 1 GB"));
    return panel_facts(panel);
}

void panel_full_size_bitmap(struct report *report, uint64_t keys, enum question question)
{
    struct table *facts = begin_facts(report, keys);
    double bytes = (double)sieve_bytes(question, UINT64_C(1) << 32);

    table_fact(facts, NULL, _("as integers"), value_of(VALUE_BYTES, 4 * (double)keys), _("4 bytes each"));
    table_fact(facts, NULL, _("as bits"), value_of(VALUE_BYTES, bytes),
               question == ASK_DISTINCT ? _("2^32 x 1 bit") : _("2^32 x 2 bits"));
    table_fact(facts, NULL, _("passes"), value_as(ROLE_SET, value_of(VALUE_COUNT, ceil(bytes / FULL_BUDGET))),
               _("bits / 1 GB, rounded up"));
}

void panel_full_size_partition(struct report *report, uint64_t keys, double key_bytes, int most_parts)
{
    struct table *facts = begin_facts(report, keys);
    double n = (double)keys;
    double need = count_table_need(n, n * key_bytes), parts = ceil(need / FULL_BUDGET);

    table_fact(facts, NULL, _("as a file"), value_of(VALUE_BYTES, n * (key_bytes + 1)),
               report_format(report, _("%.0f bytes per line"), key_bytes + 1));
    table_fact(facts, NULL, _("as a table"), value_of(VALUE_BYTES, need), _("if no key repeats"));
    table_fact(facts, NULL, _("parts"), value_as(ROLE_SET, value_of(VALUE_COUNT, parts)), _("table / 1 GB"));
    table_fact(facts, NULL, _("levels"), value_of(VALUE_COUNT, ceil(log(parts) / log(most_parts))),
               report_format(report, _("%d parts per split"), most_parts));
}

void panel_full_size_filter(struct report *report, uint64_t keys)
{
    struct table *facts = begin_facts(report, keys);
    double n = (double)keys, m = 8 * FULL_BUDGET, k = fmax(round(m / n * M_LN2), 1);

    table_fact(facts, NULL, _("bits per key"), value_real(m / n), _("8 billion / keys"));
    table_fact(facts, NULL, _("probes k"), value_of(VALUE_COUNT, k), _("bits per key x ln 2"));
    table_fact(facts, NULL, _("false positives"),
               value_as(ROLE_WRONG, value_rate(bloom_rate_approximate(m, k, n))), _("of non-members"));
}

static struct table *begin_facts_of_integers(struct report *report, uint64_t keys)
{
    struct table *facts = begin_facts(report, keys);

    table_fact(facts, NULL, _("as integers"), value_of(VALUE_BYTES, 4 * (double)keys), _("4 bytes each"));
    return facts;
}

void panel_full_size_selection(struct report *report, uint64_t keys)
{
    struct table *facts = begin_facts_of_integers(report, keys);

    table_fact(facts, NULL, _("counters"), value_bytes(8 << 16), _("2^16 x 8 bytes"));
    table_fact(facts, NULL, _("readings"), value_as(ROLE_SET, value_count(2)), _("32 bits / 16"));
}

void panel_full_size_heap(struct report *report, uint64_t keys, uint64_t k)
{
    struct table *facts = begin_facts_of_integers(report, keys);

    table_fact(facts, NULL, _("the heap"), value_as(ROLE_SET, value_bytes(4 * k)), _("4 bytes for each kept"));
    table_fact(facts, NULL, _("get in"), value_of(VALUE_COUNT, heap_expected_entries((double)keys, (double)k)),
               _("k + k ln(n/k)"));
}

void panel_full_size_sort(struct report *report, uint64_t keys)
{
    struct table *facts = begin_facts_of_integers(report, keys);

    table_fact(facts, NULL, C_("of a sort", "runs"),
               value_as(ROLE_SET, value_of(VALUE_COUNT, ceil(4 * (double)keys / FULL_BUDGET))),
               _("integers / 1 GB, rounded up"));
    table_fact(facts, NULL, _("readings"), value_count(4 * (double)keys > FULL_BUDGET ? 2 : 1),
               _("to sort, and to merge"));
}
