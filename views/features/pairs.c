#include "views/features/pairs.h"

enum { CLUSTERS_DRAWN = 200, NAME_CHARACTERS = 15 };

void panel_similarity_matrix(struct report *report, enum placement placement, unsigned rank, const char *symbol,
                             const char *const *names, const double *exact, size_t n, size_t total)
{
    struct panel *panel = report_panel(report, "similarity", placement, rank, _("Exact similarity"));
    struct grid *grid = panel_grid(panel, GRID_HEAT, 0, n * n, 1);

    if (n < total)
        panel_corner(panel, PLURAL("%zu of %s document", "%zu of %s documents", total), n, SHOW_COUNT(total));
    grid->noun = symbol;
    grid_set_columns(grid, n);
    grid->heat_type = VALUE_SIMILARITY;
    grid->hottest = 1;
    grid->column_labels = report_allocate(report, n, sizeof(char *));
    memcpy(grid->values, exact, n * n * sizeof *exact);
    for (size_t i = 0; i < n; i++) {
        grid->row_labels[i] =
            report_format(report, "%s %2zu", value_show_ending(key_of(names[i]), NAME_CHARACTERS).text, i + 1);
        grid->column_labels[i] = report_format(report, "%zu", i + 1);
    }
}

void panel_clusters(struct report *report, enum placement placement, struct value clusters, uint64_t total)
{
    struct panel *panel =
        report_panel(report, "clusters", placement, 2, "%s", COUNTED(total, "%s cluster", "%s clusters"));
    struct table *table =
        panel_table(panel, TABLE(report, NULL, {.title = _("size")}, {.title = _("linked by pairs")}));

    table->rows_left_out = total - MIN(clusters.list.count, CLUSTERS_DRAWN);
    for (size_t i = 0; i < MIN(clusters.list.count, CLUSTERS_DRAWN); i++)
        TABLE_ROW(table, value_count(clusters.list.items[i].list.count),
                  value_as(ROLE_SET, value_text(value_show(clusters.list.items[i]).text)));
}
