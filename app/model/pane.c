#include "app/model/pane.h"

#include "app/model/listing.h"

#include <inttypes.h>

struct pane *pane_new(struct object *object)
{
    struct pane *pane = g_new0(struct pane, 1);

    pane->object = object;
    operation_trace_init(&pane->walkthrough);
    return pane;
}

static void forget_pair(struct pane *pane)
{
    g_clear_pointer(&pane->pair[0], g_free);
    g_clear_pointer(&pane->pair[1], g_free);
}

void pane_free(struct pane *pane)
{
    forget_pair(pane);
    operation_trace_destroy(&pane->walkthrough);
    g_free(pane);
}

bool pane_shows(const struct pane *pane, const char *view)
{
    return g_strcmp0(pane->view, view) == 0;
}

/* A test that was asked again keeps its own picture. */
static bool is_after_change(const struct pane *pane)
{
    struct playback playback = pane_playback(pane);

    return pane->change_serial == object_trace(pane->object)->serial && playback_is_at_end(&playback) &&
           object_n(pane->object) > 0 && playback.trace->verb != VERB_TEST;
}

struct view_state pane_view_state(const struct pane *pane)
{
    return (struct view_state){object_name(pane->object),
                               pane->view,
                               pane->viewport,
                               pane_playback(pane),
                               object_n(pane->object),
                               is_after_change(pane),
                               object_truth(pane->object)->lacks_loaded_keys};
}

/* Returns the line that made the step being shown, or NULL if no line of core/ did. */
static const struct trace_line *line_shown(const struct pane *pane)
{
    struct playback playback = pane_playback(pane);
    const struct trace_line *line =
        playback.shown > 0 ? &playback_step(&playback, playback.shown - 1)->line : pane_current_key(pane).start;

    return line != NULL && line->site != NULL ? line : NULL;
}

static struct listing current_listing(const struct pane *pane, struct report *report)
{
    const struct kind_code *code = &object_kind(pane->object)->model.code;
    const struct trace_line *line = line_shown(pane);
    struct key_steps current = pane_current_key(pane);

    if (line != NULL)
        return listing_at(report, line->site);
    if (current.count == 0 || current.steps->line.site == NULL)
        return listing_of(report, code->file, code->function);

    struct listing listing = listing_at(report, current.steps->line.site);

    listing.marked = NO_LINE;
    return listing;
}

void pane_report_code(const struct pane *pane, struct report *report)
{
    if (!pane->shows_code)
        return;

    struct listing listing = current_listing(pane, report);
    bool is_marked = listing.marked != NO_LINE;

    report_field(report, "file", value_text(listing.file));
    report_field(report, "line", is_marked ? value_index(listing.line) : value_none());
    report_field(report, "source", is_marked ? value_text(listing.source) : value_none());
}

/* Only a hash is too large to be a cell or a count, and hashes are written in hexadecimal. */
static const char *describe_variable(const struct object *object, const char *name, uint64_t value,
                                     struct report *report)
{
    const struct kind_code *code = &object_kind(object)->model.code;
    const char *text = NULL;

    if (code->name_value != NULL)
        text = code->name_value(object_state(object), name, value, report);
    if (text != NULL)
        return text;
    if (value >> 48 != 0)
        return report_format(report, "%s = 0x%016" PRIx64, name, value);
    return report_format(report, "%s = %" PRIu64, name, value);
}

static void list_variables(const struct pane *pane, struct code *code, struct report *report)
{
    const struct trace_line *line = line_shown(pane);

    if (line == NULL)
        return;

    g_auto(GStrv) names = g_strsplit(line->site->variables, ", ", -1);

    for (size_t i = 0; i < TRACE_VALUES && names[i] != NULL; i++) {
        const char *text = describe_variable(pane->object, names[i], line->values[i], report);

        g_array_append_val(code->variables, text);
    }
}

/* The picture starts at panel `first`. The code stands after its first leading panel, or else after its first.
 */
static guint place_for_code(const struct report *report, guint first)
{
    for (guint i = first; i < report->panels->len; i++)
        if (((const struct panel *)report->panels->pdata[i])->leads)
            return i + 1;
    return MIN(first + 1, report->panels->len);
}

static void draw_code(const struct pane *pane, struct report *report, guint first_panel)
{
    struct listing listing = current_listing(pane, report);
    guint place = place_for_code(report, first_panel);
    struct panel *panel = report_panel(report, "code", BESIDE, 1, "%s", listing.file);
    struct code *code = panel_code(panel);

    panel->leads = true;
    if (listing.marked != NO_LINE)
        panel_corner(panel, _("%s, line %u"), listing.function, listing.line);
    code->function = listing.function;
    code->marked = listing.marked;
    g_array_append_vals(code->lines, listing.lines->data, listing.lines->len);
    list_variables(pane, code, report);
    g_ptr_array_insert(report->panels, (gint)place,
                       g_ptr_array_steal_index(report->panels, report->panels->len - 1));
}

void pane_announce_change(struct pane *pane, const char *change)
{
    pane->change = shown_format("%s", change);
    pane->change_serial = object_trace(pane->object)->serial;
}

/* Adds to a drawing what its kind's view does not know: the object's name, and what `set` has changed. */
static void annotate(const struct pane *pane, struct report *report)
{
    const struct kind *kind = object_kind(pane->object);
    struct drawing *drawing = NULL;

    for (guint i = 0; i < report->panels->len && drawing == NULL; i++)
        drawing = (struct drawing *)panel_find_drawing(report->panels->pdata[i]);

    if (drawing != NULL && g_str_equal(object_name(pane->object), kind->name))
        drawing->name = _(kind->help.title);

    if (drawing == NULL || drawing->explains_change || !is_after_change(pane) ||
        !object_can(pane->object, HAS_CELLS))
        return;
    drawing_say(drawing, _("With %s, every key is placed again"), pane->change.text);
    drawing->verdict = drawing->progress = NULL;
}

void pane_draw(struct pane *pane, struct report *report)
{
    guint earlier_panels = report->panels->len;

    if (pane_shows(pane, "cells")) {
        struct view_state view = pane_view_state(pane);

        view_cells(report, object_cells(pane->object), &view);
    } else {
        object_kind(pane->object)->view.draw(pane, report);
    }
    annotate(pane, report);
    if (pane->shows_code)
        draw_code(pane, report, earlier_panels);
    if (work_was_stopped()) {
        g_ptr_array_set_size(report->panels, (gint)earlier_panels);
        panel_invite(report_panel(report, "no_picture", BELOW, 1, _("No picture")),
                     _("Ctrl-C stopped it from being drawn."), (const char *[]){"show", NULL});
    }
}

struct playback pane_playback(const struct pane *pane)
{
    const struct operation_trace *trace = object_trace(pane->object);

    if (pane->walkthrough_serial == trace->serial)
        trace = &pane->walkthrough;
    return (struct playback){trace,
                             pane->shown_serial == trace->serial ? pane->steps_shown : trace->steps->len};
}

bool pane_prepare_walkthrough(struct pane *pane)
{
    if (!object_can(pane->object, HAS_SIMILARITY) || pane_playback(pane).trace->steps->len > 0)
        return false;
    object_kind(pane->object)->view.pair.walk_through(pane);
    return true;
}

struct playback pane_prepare_playback(struct pane *pane)
{
    pane_prepare_walkthrough(pane);
    return pane_playback(pane);
}

struct key_steps pane_current_key(const struct pane *pane)
{
    struct playback playback = pane_playback(pane);

    return playback_current(&playback);
}

void pane_go_to_step(struct pane *pane, size_t shown)
{
    pane->shown_serial = pane_playback(pane).trace->serial;
    pane->steps_shown = shown;
}

void pane_follow_steps(struct pane *pane)
{
    struct key_steps current = pane_current_key(pane);
    struct viewport *viewport = &pane->viewport;

    if (current.shown == 0 || viewport->span == 0)
        return;

    uint64_t cell = current.steps[current.shown - 1].probe.cell;

    if (cell < viewport->first || cell - viewport->first >= viewport->span)
        viewport->first = cell - cell % viewport->span;
}

struct operation_trace *pane_begin_walkthrough(struct pane *pane)
{
    operation_trace_begin(&pane->walkthrough, VERB_ADD);
    pane->walkthrough_serial = object_trace(pane->object)->serial;
    return &pane->walkthrough;
}

void pane_end_walkthrough(struct pane *pane)
{
    operation_trace_begin(&pane->walkthrough, VERB_NONE);
    pane->walkthrough_serial = 0;
}

static struct document_pair pair_in(const struct pane *pane, const struct corpus *corpus)
{
    if (pane->pair[0] == NULL)
        return corpus_default_pair(corpus);

    struct document_pair chosen = {corpus_lookup(corpus, pane->pair[0]), corpus_lookup(corpus, pane->pair[1])};

    return chosen.first != NULL && chosen.second != NULL ? chosen : corpus_default_pair(corpus);
}

struct document_pair pane_pair(const struct pane *pane)
{
    return pair_in(pane, object_corpus(pane->object));
}

void pane_choose_pair(struct pane *pane, struct document_pair pair)
{
    forget_pair(pane);
    pane_end_walkthrough(pane);
    if (pair.first == NULL || pair.second == NULL)
        return;
    pane->pair[0] = g_strdup(pair.first->name);
    pane->pair[1] = g_strdup(pair.second->name);
}

/* One new document is shown beside the one that was in view. After any other change, the corpus chooses. */
void pane_follow_change(struct pane *pane, const struct operation *operation)
{
    const struct corpus *corpus = object_corpus(pane->object);

    if (pane->pair[0] == NULL || operation->count == 0)
        return;
    if (operation->verb == VERB_ADD && operation->count == 1)
        pane_choose_pair(pane, (struct document_pair){corpus_lookup(corpus, pane->pair[1]),
                                                      corpus_at(corpus, corpus_count(corpus) - 1)});
    else
        forget_pair(pane);
}

static void keep_pair(struct pane *pane, const struct corpus *earlier)
{
    const struct corpus *corpus = object_corpus(pane->object);
    struct document_pair shown = pair_in(pane, earlier);

    forget_pair(pane);
    if (shown.first != NULL)
        pane_choose_pair(pane, (struct document_pair){corpus_lookup(corpus, shown.first->name),
                                                      corpus_lookup(corpus, shown.second->name)});
}

void pane_follow_rebuild(struct pane *pane, const struct object *earlier)
{
    const struct kind_view *view = &object_kind(pane->object)->view;

    if (object_can(pane->object, HAS_SIMILARITY))
        keep_pair(pane, object_corpus(earlier));
    if (view->after_rebuild != NULL)
        view->after_rebuild(pane, earlier);
}
