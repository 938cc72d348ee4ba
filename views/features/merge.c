#include "views/features/merge.h"

#include "views/report/drawing.h"

/* Returns the record that the output has at this place, or NULL if its run is not drawn. */
static const char *record_at(const struct sort_picture *sort, uint64_t place)
{
    for (const struct drawn_run *run = sort->drawn; run < sort->drawn + sort->drawn_count; run++)
        for (size_t i = 0; i < run->count; i++)
            if (run->places[i] == place)
                return run->labels[i].text;
    return NULL;
}

static struct shown name_of(const struct drawn_run *run)
{
    return shown_format(_("run %zu"), run->number + 1);
}

/* A record that has been merged is in the output's row, and the rest of its run has moved up. */
static void add_run(struct arrangement *rows, const struct drawn_run *run, int row, uint64_t merged,
                    int columns)
{
    int output_row = (int)rows->rows->len - 1, used = 0;
    int skipped = MAX((int)merged - columns, 0); /* of the output's oldest records */

    add_item(rows, (struct item){ITEM_LABEL, 0, row, name_of(run).text, ROLE_TEXT, .alignment = ALIGN_LEFT});
    for (size_t i = 0; i < run->count; i++) {
        struct shown id = shown_format("record %zu %zu", run->number, i);
        bool is_next = run->places[i] == merged;
        struct item item = {ITEM_CELL,
                            1 + used,
                            row,
                            run->labels[i].text,
                            is_next ? ROLE_CURRENT : ROLE_SET,
                            id.text,
                            .amount = used == 0 ? 1 : 0.3,
                            .is_marked = is_next};

        if (run->places[i] < merged)
            item = (struct item){
                ITEM_CELL,  1 + (int)run->places[i] - skipped, output_row, item.text, ROLE_SET, id.text,
                .amount = 1};
        else
            used++;
        if (item.column >= 1 && item.column <= columns)
            add_item(rows, item);
    }
    if (run->count == RECORDS_DRAWN)
        add_item(rows, (struct item){ITEM_LABEL, 1 + MIN(used, columns), row, "…", ROLE_QUIET,
                                     .alignment = ALIGN_LEFT});
}

static void arrange(struct drawing *drawing, const struct sort_picture *sort, uint64_t merged, int columns)
{
    struct arrangement *rows = drawing_arrange(drawing);
    int name_chars = text_chars(_("merged")), chars = 1;
    size_t hidden = sort->last_runs - sort->drawn_count;

    for (const struct drawn_run *run = sort->drawn; run < sort->drawn + sort->drawn_count; run++) {
        name_chars = MAX(name_chars, text_chars(name_of(run).text));
        for (size_t i = 0; i < run->count; i++)
            chars = MAX(chars, text_chars(run->labels[i].text));
    }
    columns = CLAMP(LONGEST_ROW_OF_BOXES / chars, 1, columns);
    add_columns(rows, 1, TRACK_TEXT, name_chars + 1);
    add_columns(rows, columns, TRACK_BOX, chars);
    add_columns(rows, 1, TRACK_TEXT, 1);
    add_rows(rows, (int)sort->drawn_count, TRACK_BOX, 1);

    int foot = add_rows(rows, 1, TRACK_NOTE, 1), output_row = add_rows(rows, 1, TRACK_BOX, 1);

    if (hidden > 0)
        add_item(
            rows,
            (struct item){
                ITEM_NOTE, 1, foot,
                shown_format(PLURAL("and %s more run", "and %s more runs", hidden), SHOW_COUNT(hidden)).text,
                ROLE_QUIET, .columns = columns + 1, .alignment = ALIGN_LEFT});
    add_item(rows, (struct item){ITEM_LABEL, 0, output_row, _("merged"), ROLE_STRONG, .alignment = ALIGN_LEFT});
    for (size_t i = 0; i < sort->drawn_count; i++) {
        int row = 0;

        for (size_t other = 0; other < sort->drawn_count; other++)
            row += sort->drawn[other].number < sort->drawn[i].number;
        add_run(rows, &sort->drawn[i], row, merged, columns);
    }
}

static struct panel *panel_merge(struct report *report, const struct sort_picture *sort, uint64_t merged)
{
    struct panel *panel = panel_numbered(report_panel(report, "merge", BELOW, 3, _("Merge the runs")));
    struct drawing *drawing = panel_drawing(panel);

    panel->leads = true;
    panel_corner(panel, sort->rounds > 1 ? _("%s, in the last round") : "%s", sort->title);
    drawing_say(drawing, _("Of the fronts of the runs, %s comes first, so it goes out next"),
                record_at(sort, merged));
    drawing_conclude(drawing, ROLE_STRONG, _("Each run is sorted, so only its front has to be in memory."));
    drawing_remark(drawing, _("A heap of the fronts finds the one that comes first."));
    for (int columns = RECORDS_DRAWN; columns > 0; columns--)
        arrange(drawing, sort, merged, columns);
    return panel;
}

static void panel_table_of_sorts(struct report *report, const struct sort_picture *sorts, size_t count,
                                 bool has_merged)
{
    struct panel *panel = panel_numbered(
        report_panel(report, "sorts", BELOW, 1, "%s",
                     has_merged ? _("Sort runs that fit, then merge them") : _("Sort in memory")));
    struct table *table = panel_table(panel, TABLE(report, NULL, {.title = _("sorted")},
                                                   {.title = _("records")}, {.title = _("runs on disk")},
                                                   {.title = _("rounds of merging")}, {.title = _("written")}));

    for (const struct sort_picture *sort = sorts; sort < sorts + count; sort++)
        TABLE_ROW(table, value_text(sort->title), value_count(sort->records),
                  value_as(ROLE_SET, value_count(sort->runs)), value_count(sort->rounds),
                  value_bytes(sort->disk_bytes));
}

void panels_of_sorts(struct report *report, const struct sort_picture *sorts, size_t count, bool leads)
{
    const struct sort_picture *drawn = NULL;
    uint64_t merged = 0;

    for (size_t i = 0; i < count; i++)
        drawn = sorts[i].drawn_count > 0 ? &sorts[i] : drawn;
    panel_table_of_sorts(report, sorts, count, drawn != NULL);
    if (drawn == NULL)
        return;
    for (; merged + 2 < RECORDS_DRAWN && record_at(drawn, merged + 1) != NULL; merged++)
        panel_merge(report_add_frame(report), drawn, merged);
    if (!leads)
        panel_merge(report_add_frame(report), drawn, merged);
    panel_merge(report, drawn, merged)->leads = leads;
}
