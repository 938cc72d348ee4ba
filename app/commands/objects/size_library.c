#include "app/commands/objects/size_library.h"

#include "core/filters/bloom_theory.h"
#include "core/filters/library_filters.h"
#include "views/kinds/plans.h"

#include <math.h>

enum library { GUAVA, ROCKSDB, PARQUET };

const struct param_spec LIBRARY_PARAMS[] = {
    {"for", PARAM_CHOICE, NULL, N_("bloom: plan with this library's own rounding, and give a line to paste"),
     .choices = (const char *const[]){"guava", "rocksdb", "parquet", NULL}},
    {NULL},
};

struct library_plan {
    struct library_filter filter;
    const char *title, *how_k, *how_bytes, *how_rate, *snippet;
};

static struct library_plan plan_guava(struct report *report, double n, double p)
{
    return (struct library_plan){
        guava_filter(n, p),
        "Guava",
        _("the nearest to -log2 p"),
        _("the textbook's m, in whole 64-bit words"),
        "(1 - e^(-kn/m))^k",
        report_format(report, "BloomFilter.create(Funnels.stringFunnel(StandardCharsets.UTF_8), %.0fL, %g)", n,
                      p)};
}

static struct library_plan plan_rocksdb(struct report *report, double n, double p)
{
    double bits = rocksdb_least_bits(n, p), textbook = fmin(fmax(bloom_formula_m(n, p) / n, 1), 100);

    report_field(report, "bits_per_key", value_real(bits));
    report_note(report,
                _("At the textbook's %.1f bits for each key it would be wrong %s of the time. Each SST file "
                  "has a filter of its own."),
                textbook, SHOW_RATE(rocksdb_filter(n, textbook).rate));
    return (struct library_plan){
        rocksdb_filter(n, bits),
        "RocksDB",
        report_format(report, _("RocksDB's choice for %g bits for each key"), bits),
        _("whole 64-byte lines, and 5 bytes more"),
        _("the mean over lines, some of which are crowded"),
        report_format(report, "table_options.filter_policy.reset(rocksdb::NewBloomFilterPolicy(%g));", bits)};
}

static struct library_plan plan_parquet(struct report *report, double n, double p)
{
    report_note(report, _("Each row group has a filter of its own, so n is the different values in one. The "
                          "line is DuckDB's, which writes a filter only for a column with a dictionary."));
    return (struct library_plan){
        parquet_filter(n, p),
        "Parquet",
        _("one bit in each word of a block"),
        _("-n / ln(1 - p^(1/8)), up to a power of two"),
        _("the mean over blocks, some of which are crowded"),
        report_format(report,
                      "COPY t TO 't.parquet' (FORMAT parquet, BLOOM_FILTER_FALSE_POSITIVE_RATIO %g, "
                      "DICTIONARY_SIZE_LIMIT %.0f);",
                      p, n + 1)};
}

bool plan_for_library(struct call *call)
{
    static struct library_plan (*const PLANS[])(struct report *, double, double) = {
        [GUAVA] = plan_guava, [ROCKSDB] = plan_rocksdb, [PARQUET] = plan_parquet};
    const Params *params = call->kind_params;
    struct report *report = call->report;

    if (!g_str_equal(call->subject.name, "bloom") || !params_has(params, "n") || !params_has(params, "p") ||
        params_count(params) > 2)
        return FAIL(call->error, params_place(call->params, "for"), ERROR_CONFLICT,
                    _("A library plans a Bloom filter from n= and p= alone.\nWrite it like `size bloom n=1e6 "
                      "p=1%% for=%s`."),
                    params_text(call->params, "for"));

    double n = (double)params_whole(params, "n"), p = params_real(params, "p");
    struct library_plan plan = PLANS[params_whole(call->params, "for")](report, n, p);
    struct table *steps = arithmetic_panel(report);

    table_fact(steps, "m_formula", _("textbook m"), value_of(VALUE_COUNT, bloom_formula_m(n, p)),
               report_format(report, _("-n ln p / (ln 2)^2, which is %s"),
                             SHOW_AS(VALUE_BYTES, ceil(bloom_formula_m(n, p) / 8))));
    table_fact(steps, "k", _("probes k"), value_as(ROLE_CURRENT, value_count(plan.filter.k)), plan.how_k);
    memory_step(steps, plan.filter.bytes, plan.how_bytes);
    table_fact(steps, "fpr_theory", _("rate"), value_rate(plan.filter.rate), plan.how_rate);
    text_add(panel_text(report_panel(report, "snippet", BELOW, 0, _("To paste"))), ROLE_STRONG, "%s",
             plan.snippet);
    report_field(report, "snippet", value_text(plan.snippet));
    if (plan.filter.rate > 1.1 * p)
        report_note(report, _("That misses p = %s. Ask for a lower p, or put fewer keys in each filter."),
                    SHOW_RATE(p));
    report_summary(report, ROLE_TEXT, _("%s's filter takes %s, and with %s is wrong %s of the time."),
                   plan.title, SHOW_AS(VALUE_BYTES, plan.filter.bytes),
                   COUNTED(params_whole(params, "n"), "%s key", "%s keys"), SHOW_RATE(plan.filter.rate));
    return true;
}
