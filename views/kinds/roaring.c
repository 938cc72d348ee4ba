#include "views/kinds/roaring.h"

#include "views/kinds/plans.h"
#include "views/kinds/roaring_drawing.h"
#include "views/report/bars.h"

#include <math.h>

static uint64_t sum(const void *owner, uint64_t from, uint64_t to)
{
    return roaring_count(&((const struct roaring_cells *)owner)->set, from, to);
}

static uint64_t next(const void *memory, uint64_t from)
{
    const struct roaring_cells *owner = memory;

    return MIN(roaring_next(&owner->set, from), owner->m);
}

struct cells cells_of_roaring(const struct roaring_cells *owner)
{
    return (struct cells){owner, owner->m, sum, next, .are_bits = true};
}

static void panel_memory(struct report *report, double bytes, uint64_t n, uint64_t end)
{
    panel_bars(report_panel(report, "memory", BELOW, 2, _("Memory")),
               LIST_OF(struct bar, {_("Roaring"), value_of(VALUE_BYTES, bytes), ROLE_CURRENT},
                       {_("4-byte integers"), value_bytes(4 * n), ROLE_SET},
                       {_("plain bitmap"), value_bytes(bitmap_bytes(end)), ROLE_SET}));
}

static void panel_forms(struct report *report, const struct roaring *set)
{
    struct table *table =
        panel_table(report_panel(report, "forms", BESIDE, 3, _("Containers")),
                    TABLE(report, NULL, {.title = _("form")}, {.title = C_("how many", "number")},
                          {.title = _("values")}, {.title = _("memory")}));

    for (enum container_form form = FORM_ARRAY; form < FORM_COUNT; form++) {
        uint64_t number = 0, values = 0, bytes = 0;

        for (const struct container *each = set->containers; each < set->containers + set->size; each++) {
            if (each->form != form)
                continue;
            number++;
            values += each->count;
            bytes += container_bytes(form, each->count, each->run_count);
        }
        TABLE_ROW(table, value_text(name_of_form(form)), value_count(number), value_count(values),
                  value_bytes(bytes));
    }
}

void view_roaring(struct report *report, const struct roaring_cells *owner, const struct view_state *view)
{
    const struct roaring *set = &owner->set;
    struct panel *panel = panel_mechanism(report, view, _("The containers"), NULL);

    grid_set_unit(panel_cells(panel, GRID_BITS, cells_of_roaring(owner), view->viewport, &view->playback),
                  UNIT_VALUE);
    panel_corner(panel, _("%s in %s"), COUNTED(set->size, "%s container", "%s containers"),
                 SHOW_BYTES(roaring_bytes(set)));
    draw_roaring(mechanism_drawing(panel, view), set, owner->m, view);
    if (set->size == 0)
        return;
    panel_memory(report, (double)roaring_bytes(set), set->count, roaring_end(set));
    panel_corner(report_find_panel(report, "memory"), _("the bitmap ends at the greatest value"));
    panel_forms(report, set);
}

static struct value describe_container(struct report *report, const struct roaring *set, uint32_t high)
{
    uint32_t entry = roaring_find(set, high);

    if (entry == set->size || set->entries[entry].high != high)
        return value_as(ROLE_QUIET, value_text(_("none")));

    const struct container *container = roaring_container(set, entry);

    return value_text(report_format(report, _("%s: %s"), name_of_form(container->form),
                                    COUNTED(container->count, "%s value", "%s values")));
}

void view_roaring_combination(struct report *report, const struct roaring *const *sets,
                              const char *const *names, size_t count)
{
    enum { MOST_CONTAINERS = 8 };
    struct panel *panel =
        report_panel(report, "containers", BELOW, 1, _("Containers with the same high bits are combined"));
    struct table *table = panel_table(
        panel, TABLE(report, NULL, {.title = _("high")}, {.title = _("set")}, {.title = _("container")}));
    uint64_t from = 0;

    for (int shown = 0; shown <= MOST_CONTAINERS; shown++) {
        uint64_t next = UINT64_MAX;

        for (size_t i = 0; i < count; i++)
            next = MIN(next, roaring_next(sets[i], from));
        if (next > UINT32_MAX)
            return;
        from = (next | (CONTAINER_VALUES - 1)) + 1;
        if (shown == MOST_CONTAINERS)
            panel_corner(panel, _("the first %d"), MOST_CONTAINERS);
        for (size_t i = 0; i < count && shown < MOST_CONTAINERS; i++)
            TABLE_ROW(table, i == 0 ? value_index(next >> 16) : value_text(""),
                      value_as(i + 1 == count ? ROLE_CURRENT : ROLE_TEXT, value_text(names[i])),
                      describe_container(report, sets[i], (uint32_t)(next >> 16)));
    }
}

void plan_roaring(struct report *report, uint64_t n, uint64_t m)
{
    struct table *steps = arithmetic_panel(report);
    double ranges = ceil((double)m / CONTAINER_VALUES), each = (double)n / ranges,
           bytes = round(roaring_bytes_in_theory((double)n, (double)m));

    table_fact(steps, "ranges", _("possible containers"), value_of(VALUE_COUNT, ranges), _("m / 65,536"));
    table_fact(steps, "values_per_range", _("values for each"), value_real(each),
               each <= BITMAP_CONTAINER_BYTES / 2.0
                   ? _("up to 4,096 make an array, at 2 bytes each")
                   : _("over 4,096 make a bitmap of 8 KiB, unless runs are smaller"));
    memory_step(steps, bytes, _("with 8 bytes of header for each container in use"));
    table_fact(steps, "bits_per_key", _("bits per key"), value_real(8 * bytes / (double)n), NULL);
    panel_memory(report, bytes, n, m);
    report_summary(
        report, ROLE_TEXT,
        _("%s take about %s if they are spread at random, and less if they lie in clusters or runs."),
        COUNTED(n, "%s value", "%s values"), SHOW_AS(VALUE_BYTES, bytes));
}
