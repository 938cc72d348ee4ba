#include "views/kinds/signing_drawing.h"

#include "core/similarity/minhash.h"
#include "views/kinds/mechanism.h"
#include "views/kinds/number_line.h"

enum { LINES = 4, FEW_SHINGLES = 40, LINE_COLUMN = 1 };

struct plan {
    const struct walk *walk;
    struct arrangement *arrangement;
    int columns, least_column, chars;
    bool compares;
};

static void add_dots(const struct plan *plan, struct number_line line, size_t slot,
                     const struct walk_row *least)
{
    const struct walk *walk = plan->walk;
    bool is_taken[MOST_TRACKS] = {false};

    /* One dot stands for all the earlier shingles that fall in its column. */
    for (size_t i = 0; i < walk->shown; i++) {
        const struct walk_row *row = walk_row_at(walk, i);
        bool is_current = i + 1 == walk->shown;
        int column = number_line_column(line, row->ranks[slot]);

        if (row == least || (is_taken[column] && !is_current))
            continue;
        is_taken[column] = true;
        add_dot(plan->arrangement, line, row->ranks[slot],
                (struct item){.role = is_current ? ROLE_CURRENT : ROLE_QUIET,
                              .id = shown_format("dot %zu of %zu", i, slot).text,
                              .origin = is_current ? "key" : NULL});
    }
    if (least != NULL)
        add_dot(plan->arrangement, line, least->ranks[slot],
                (struct item){.role = ROLE_SET,
                              .id = shown_format("dot %td of %zu", least - walk_row_at(walk, 0), slot).text,
                              .is_marked = true,
                              .origin = "key"});
}

static void add_hash(const struct plan *plan, size_t slot)
{
    const struct walk *walk = plan->walk;
    struct arrangement *arrangement = plan->arrangement;
    const struct walk_row *least = walk_minimum(walk, 0, slot, walk->shown);
    int row = add_rows(arrangement, 1, TRACK_BOX, 1);
    struct number_line line = {LINE_COLUMN, plan->columns, row, walk->rank_limit};
    bool has_fallen = least != NULL && least == walk_row_at(walk, walk->shown - 1);

    add_item(arrangement, (struct item){ITEM_LABEL, 0, row,
                                        hash_label((unsigned)(walk->first_slot + slot)).text, ROLE_TEXT});
    add_number_line(arrangement, line);
    add_dots(plan, line, slot, least);
    add_item(arrangement, (struct item){ITEM_CELL, plan->least_column, row,
                                        least != NULL ? shingle_label(least->element).text : "", ROLE_SET,
                                        .amount = least != NULL, .is_marked = has_fallen});
    if (!plan->compares || walk->shown < walk->rows->len)
        return;

    size_t at = walk->first_slot + slot;
    bool agrees = minhash_agreement(walk->sides[0].signature + at, walk->other_signature + at, 1) == 1;

    add_item(arrangement, (struct item){ITEM_NOTE, plan->least_column + 1, row,
                                        agrees ? _("same") : _("differs"), agrees ? ROLE_SET : ROLE_TEXT});
}

/* The text near the current shingle, which is in brackets. */
static struct shown text_around(const struct walk *walk)
{
    enum { REACH = 16 };
    const struct shingles *shingles = &walk->sides[0].shingles;
    struct key now =
        walk->shown > 0 ? walk_row_at(walk, walk->shown - 1)->element : (struct key){shingles->text, 0};
    const char *after = now.bytes + now.length, *end = after, *limit = shingles->text + shingles->length;

    for (int i = 0; i < (walk->shown > 0 ? REACH : 2 * REACH) && end < limit; i++)
        end = g_utf8_next_char(end);

    struct shown rest = value_show(value_key((struct key){after, (size_t)(MIN(end, limit) - after)}));

    if (walk->shown == 0)
        return shown_format("%s%s", rest.text, end < limit ? "…" : "");
    return shown_format(
        "%s[%s]%s%s",
        value_show_ending((struct key){shingles->text, (size_t)(now.bytes - shingles->text)}, REACH).text,
        shingle_label(now).text, rest.text, end < limit ? "…" : "");
}

static void arrange(struct drawing *drawing, struct plan *plan, int columns)
{
    const struct walk *walk = plan->walk;
    struct arrangement *arrangement = plan->arrangement = drawing_arrange(drawing);
    struct shown current = walk->shown > 0 ? shingle_label(walk_row_at(walk, walk->shown - 1)->element)
                                           : shown_format("%s", _("a shingle"));

    plan->columns = columns;
    add_columns(arrangement, 1, TRACK_TEXT, text_chars(hash_label((unsigned)(walk->first_slot + LINES)).text));
    add_columns(arrangement, columns, TRACK_THIN, 0);
    add_columns(arrangement, 1, TRACK_GAP, 0);
    plan->least_column = add_columns(arrangement, 1, TRACK_BOX, plan->chars);
    if (plan->compares)
        add_columns(arrangement, 1, TRACK_NOTE, 8);

    add_item(arrangement, (struct item){ITEM_NOTE, 0, add_optional_row(arrangement, TRACK_NOTE, 1),
                                        text_around(walk).text, ROLE_TEXT, "text", plan->least_column + 1});

    int top = add_optional_row(arrangement, TRACK_BOX, 1);

    add_optional_row(arrangement, TRACK_GAP, 0);

    int headings = add_rows(arrangement, 1, TRACK_NOTE, 1);

    add_item(arrangement, (struct item){ITEM_KEY, LINE_COLUMN, top, current.text,
                                        walk->shown > 0 ? ROLE_CURRENT : ROLE_QUIET, "key", columns,
                                        .most_chars = plan->chars});
    add_item(arrangement, (struct item){ITEM_NOTE, LINE_COLUMN, headings, C_("a value", "low"), ROLE_QUIET,
                                        .columns = columns / 2, .alignment = ALIGN_LEFT});
    add_item(arrangement, (struct item){ITEM_NOTE, LINE_COLUMN + columns / 2, headings, C_("a value", "high"),
                                        ROLE_QUIET, .columns = columns / 2, .alignment = ALIGN_RIGHT});
    add_item(arrangement, (struct item){ITEM_NOTE, plan->least_column, headings, _("signature"), ROLE_TEXT});
    if (plan->compares && walk->shown == walk->rows->len)
        add_item(arrangement,
                 (struct item){ITEM_NOTE, plan->least_column + 1, headings,
                               shown_format(_("in %s"), KEY_LABEL(key_of(walk->other_name))).text, ROLE_TEXT});
    for (size_t slot = 0; slot < MIN(walk->slots, LINES); slot++)
        add_hash(plan, slot);
}

static void explain(struct drawing *drawing, const struct walk *walk)
{
    struct shown name = key_label(key_of(walk->sides[0].name));

    drawing->progress = report_format(drawing->report, _("step %zu / %u"), walk->shown, walk->rows->len);
    drawing_remark(drawing, _("Each hash keeps its least value, shown by its shingle (%s of %s)."),
                   SHOW_COUNT(MIN(walk->slots, LINES)), COUNTED(walk->k, "%s hash", "%s hashes"));
    if (walk->shown == 0)
        drawing_say(drawing, _("%s is cut into %s"), name.text,
                    COUNTED(walk->rows->len, "%s shingle", "%s shingles"));
    else
        drawing_say(drawing, _("Each hash puts \"%s\" somewhere on its line"),
                    shingle_label(walk_row_at(walk, walk->shown - 1)->element).text);
    if (walk->shown < walk->rows->len)
        return;
    if (walk->other_name == NULL)
        drawing_conclude(drawing, ROLE_SET, _("These minima, one for each hash, are the signature of %s."),
                         name.text);
    else
        drawing_conclude(
            drawing, ROLE_SET, _("%s of %s agree with those of %s."),
            SHOW_COUNT(minhash_agreement(walk->sides[0].signature, walk->other_signature, walk->k)),
            COUNTED(walk->k, "%s hash", "%s hashes"), KEY_LABEL(key_of(walk->other_name)));
}

void panel_number_lines(struct report *report, const struct walk *walk)
{
    struct plan plan = {walk, .chars = text_chars(_("signature")), .compares = walk->other_name != NULL};

    if (walk->rank_limit == 0 || walk->rows->len == 0)
        return;

    struct panel *panel = report_panel(report, "lines", BELOW, 2, _("Every hash is a number line"));
    struct drawing *drawing = panel_drawing(panel);

    panel->leads = walk->rows->len <= FEW_SHINGLES || walk->shown < walk->rows->len;
    for (size_t i = 0; i < MIN(walk->rows->len, FEW_SHINGLES); i++)
        plan.chars = MAX(plan.chars, text_chars(shingle_label(walk_row_at(walk, i)->element).text));
    explain(drawing, walk);
    arrange(drawing, &plan, 40);
    arrange(drawing, &plan, 20);
}
