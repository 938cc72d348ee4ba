#include "views/timing.h"

static const char *absent_sets(struct report *report)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++)
        if (!isa_is_available(isa))
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", isa_title(isa));
    return report_format(report, "%s", names->str);
}

void view_timing(struct report *report, const struct timing_panel *timings)
{
    struct text *about = panel_text(report_panel(report, BELOW, 2, "Workload"));
    struct panel *panel = report_panel(report, BELOW, 1, "MEASURED on this machine");
    struct table *table = panel_table(panel, TABLE(report, "rows", {"name", "kernel"}, {"isa"}, {"source"},
                                                   {NULL, "time (shorter is faster)"}, {"ns_per_op", "best ns"},
                                                   {NULL, "p10 to p90", FIT_OPTIONAL}, {"speedup", "speed-up"},
                                                   {"mismatches", "slots differing"}, {"ns_p10"}, {"ns_p90"}));
    double slowest = 0;

    text_add(about, ROLE_TEXT, "%s\n", timings->workload);
    text_add(about, ROLE_QUIET, "%s; %s; %u interleaved rounds after warm-up", timings->cpu, timings->compiler,
             timings->rounds);
    panel_corner(panel, "wall clock, per %s", timings->operation);
    table->all_rows = true;
    for (size_t i = 0; i < timings->count; i++)
        slowest = MAX(slowest, timings->rows[i].best);
    for (size_t i = 0; i < timings->count; i++) {
        const struct timing *row = &timings->rows[i];
        enum role role = row->is_in_use ? ROLE_CURRENT : ROLE_TEXT;

        TABLE_ROW(table, value_as(role, value_text(row->name)), value_text(isa_name(row->isa)),
                  value_text("measured"),
                  value_as(row->is_in_use ? ROLE_CURRENT : ROLE_SET, value_of(VALUE_BAR, row->best / slowest)),
                  value_real(row->best),
                  value_as(ROLE_QUIET, value_text(report_format(report, "%s to %s", SHOW_REAL(row->low),
                                                                SHOW_REAL(row->high)))),
                  value_as(role, value_of(VALUE_FACTOR, timings->rows[0].best / row->best)),
                  value_as(row->mismatches > 0 ? ROLE_WRONG : ROLE_TEXT, value_count(row->mismatches)),
                  value_real(row->low), value_real(row->high));
    }
    panel_remark(
        panel,
        "The plain loop is the definition, one element at a time, with auto-vectorising off. A blocked kernel "
        "keeps a block of slots in registers while all the hashes stream past.");
    panel_remark(panel, "Not on this CPU: %s.", absent_sets(report));
}
