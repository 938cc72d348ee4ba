#include "views/kinds/lanes.h"

const char *const INSTRUCTION_NAMES[INSTRUCTIONS] = {"whilelt", "load",   "multiply", "add",
                                                     "compare", "select", "minimum",  "store"};

static size_t trips(const struct lanes_picture *picture)
{
    return (picture->k + picture->width - 1) / picture->width;
}

static size_t lanes_on(const struct lanes_picture *picture)
{
    return MIN(picture->width, picture->k - picture->first);
}

static enum role role_at(const struct lanes_picture *picture, enum instruction instruction)
{
    if (instruction + 1 == picture->done)
        return ROLE_CURRENT;
    return instruction < picture->done ? ROLE_TEXT : ROLE_QUIET;
}

static void loop_panel(struct report *report, const struct lanes_picture *picture)
{
    static const char *const MEANINGS[INSTRUCTIONS] = {
        N_("on = j < k"),       N_("a, b, slot"),       N_("a * h"),
        N_("raw = a*h + b"),    N_("raw = 2^64-1?"),    N_("if so 0, or raw"),
        N_("of that and slot"), N_("lanes that are on")};
    struct panel *panel = panel_numbered(report_panel(report, "code", BELOW, 2, _("The loop")));
    struct table *table = panel_table(panel, TABLE(report, NULL, {.title = ""}, {NULL, "", FIT_OPTIONAL}));

    table->all_rows = true;
    panel_corner(panel, _("trip %zu/%zu"), picture->first / picture->width + 1, trips(picture));
    for (enum instruction each = DO_WHILELT; each < INSTRUCTIONS; each++)
        TABLE_ROW(table,
                  value_as(role_at(picture, each),
                           value_text(report_format(report, "%s %s", each + 1 == picture->done ? ">" : " ",
                                                    INSTRUCTION_NAMES[each]))),
                  value_as(role_at(picture, each), value_text(_(MEANINGS[each]))));
    panel_remark(panel, _("h is the hash of \"%s\", in %s."), SHOW_KEY(picture->element),
                 SHOW_TEXT(picture->document));
}

/* A large number is easier to compare as a fraction of 2^64. */
static const char *number(struct report *report, uint64_t value)
{
    if (value == MINHASH_EMPTY)
        return _("empty");
    if (value < 1000000)
        return report_format(report, "%s", SHOW_INDEX(value));
    return report_format(report, "%.3g", (double)value / 0x1p64);
}

static struct value held(const struct lanes_picture *picture, const struct lane *lane,
                         enum instruction written_by, const char *text)
{
    bool is_lowered = written_by >= DO_MINIMUM && lane->least < lane->slot;

    if (written_by >= picture->done)
        return value_text("");
    if (!lane->is_on)
        return value_as(ROLE_QUIET, value_text(written_by == DO_WHILELT ? _("off") : "-"));
    return value_as(is_lowered ? ROLE_SET : role_at(picture, written_by), value_text(text));
}

static void registers_panel(struct report *report, const struct lanes_picture *picture)
{
    enum { SURELY_SEEN = 6 };
    struct panel *panel = panel_numbered(report_panel(report, "registers", BESIDE, 1, _("The registers")));
    struct table *table = panel_table(
        panel, TABLE(report, NULL, {.title = "j"}, {.title = _("on?")}, {.title = "a"}, {.title = "b"},
                     {.title = _("slot")}, {.title = "a*h"}, {.title = _("raw")}, {.title = "2^64-1?"},
                     {.title = _("selected")}, {.title = _("minimum")}, {.title = _("stored")}));
    size_t on = lanes_on(picture), from = on < picture->width && on > SURELY_SEEN ? on - SURELY_SEEN / 2 : 0;

    table->sideways = true;
    panel_corner(panel, _("%zu bits: %zu lanes"), picture->width * LANE_BITS, picture->width);
    for (const struct lane *lane = picture->lanes + from; lane < picture->lanes + picture->width; lane++)
        TABLE_ROW(
            table, value_as(ROLE_QUIET, value_index(picture->first + (size_t)(lane - picture->lanes))),
            held(picture, lane, DO_WHILELT, _("on")), held(picture, lane, DO_LOAD, number(report, lane->a)),
            held(picture, lane, DO_LOAD, number(report, lane->b)),
            held(picture, lane, DO_LOAD, number(report, lane->slot)),
            held(picture, lane, DO_MULTIPLY, number(report, lane->product)),
            held(picture, lane, DO_ADD, number(report, lane->raw)),
            held(picture, lane, DO_COMPARE, lane->is_top ? C_("a condition", "yes") : C_("a condition", "no")),
            held(picture, lane, DO_SELECT, number(report, lane->candidate)),
            held(picture, lane, DO_MINIMUM, number(report, lane->least)),
            held(picture, lane, DO_STORE, lane->least < lane->slot ? _("lower") : C_("unchanged", "same")));
    panel_remark(panel,
                 _("Simulated lane by lane, on the real signature. Large numbers are fractions of 2^64."));
}

static void predicate_panel(struct report *report, const struct lanes_picture *picture)
{
    struct panel *panel = panel_numbered(report_panel(report, "predicate", BELOW, 3, _("The predicate")));
    struct grid *grid = panel_grid(panel, GRID_BITS, picture->first, picture->width, 1);
    size_t tail = picture->k % picture->width;

    grid_set_unit(grid, UNIT_LANE);
    grid->columns = picture->width;
    grid->is_strip = true;
    for (size_t i = 0; i < picture->width; i++)
        grid->values[i] = picture->lanes[i].is_on && picture->done > DO_WHILELT;
    panel_corner(panel, _("%zu of %zu lanes on"), picture->done > DO_WHILELT ? lanes_on(picture) : 0,
                 picture->width);
    if (lanes_on(picture) < picture->width)
        panel_remark(
            panel,
            _("Slot %zu does not exist, so from its lane on all are off. The tail needs no second loop."),
            picture->k);
    else if (tail > 0)
        panel_remark(panel, _("The last trip has %s left over: `show lanes at=%zu` goes there."),
                     COUNTED(tail, "%s slot", "%s slots"), picture->k - 1);
    else
        panel_remark(panel, _("k = %zu fills every trip. `set k=%zu` leaves a tail."), picture->k,
                     picture->k - 1);
}

static void progress_panel(struct report *report, const struct lanes_picture *picture)
{
    size_t finished = picture->first / picture->width + (picture->done == INSTRUCTIONS);
    const size_t slots[] = {MIN(finished * picture->width, picture->k), finished},
                 needed[] = {trips(picture), picture->k};
    struct panel *panel = panel_numbered(report_panel(report, "progress", BELOW, 2, _("After %s of each loop"),
                                                      COUNTED(finished, "%s trip", "%s trips")));
    struct table *table = panel_table(
        panel, TABLE(report, NULL, {.title = ""}, {.title = ""}, {.title = ""}, {NULL, "", FIT_OPTIONAL}));

    table->all_rows = true;
    for (size_t i = 0; i < 2; i++)
        TABLE_ROW(table, value_text(i == 0 ? "SVE" : _("scalar")),
                  value_as(i == 0 ? ROLE_CURRENT : ROLE_SET,
                           value_of(VALUE_BAR, (double)slots[i] / (double)picture->k)),
                  value_text(report_format(report, _("%s of %s"), SHOW_COUNT(slots[i]),
                                           COUNTED(picture->k, "%s slot", "%s slots"))),
                  value_as(ROLE_QUIET, value_text(report_format(report, _("needs %s"),
                                                                COUNTED(needed[i], "%s trip", "%s trips")))));
    report_field(report, "scalar_slots_done", value_count(slots[1]));
    report_field(report, "slots_done", value_count(slots[0]));
}

void view_lanes(struct report *report, const struct lanes_picture *picture)
{
    g_assert(picture->width > 0);
    struct table *data = TABLE(report, "lanes", {"slot"}, {"on"}, {"before"}, {"candidate"}, {"after"});

    for (const struct lane *lane = picture->lanes; lane < picture->lanes + picture->width; lane++)
        TABLE_ROW(data, value_index(picture->first + (size_t)(lane - picture->lanes)), value_flag(lane->is_on),
                  lane->is_on ? value_hash(lane->slot) : value_none(),
                  lane->is_on ? value_hash(lane->candidate) : value_none(),
                  lane->is_on ? value_hash(lane->least) : value_none());
    loop_panel(report, picture);
    registers_panel(report, picture);
    predicate_panel(report, picture);
    progress_panel(report, picture);
}
