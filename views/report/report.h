/* A report is everything that a command has to say: one sentence, notes, data for scripts, and a picture.
 *
 * The picture is a list of titled panels, stacked or side by side, and each panel holds widgets.
 * A report says what things mean, and leaves sizes and colours to a renderer. Values and formatted text are
 * copied into the report. Any other string that it is given must live as long as the report does. */
#pragma once

#include "views/report/value.h"

#include <glib.h>

/* No list in a report is longer than this. Longer output goes to a file. */
enum { REPORT_MAX_LIST = 100000 };

struct field {
    const char *id;
    struct value value;
};

struct report {
    const char *summary;
    enum role summary_role;
    GPtrArray *notes;     /* of const char * */
    GPtrArray *omissions; /* those of the notes that say what input was left out */
    GArray *fields;       /* of struct field */
    GPtrArray *tables;    /* the tables that scripts can read, each as a list of records */
    GPtrArray *panels;
    GPtrArray *objects; /* of struct report: one for each object of a command that ran side by side */
    GPtrArray
        *frames; /* of struct report: pictures that lead up to this one, if it has no trace to step through */
    const struct page *page; /* of a lecture, which the panel "caption" also has as plain text; or NULL */
    bool scrolls;            /* it is text to be read whole, not a picture to be fitted to the screen */
    bool is_focused;         /* the user chose its panels, so the hall layout shows them all */
    bool explains_error;     /* its picture is shown although the command failed */
    unsigned references;
    GStringChunk *strings;
    GArray *owned;
};

enum { MAX_WIDGETS = 16 }; /* in a panel */

enum placement { BELOW, BESIDE };

struct panel {
    struct report *report;
    const char *id; /* unique in its report, and the same in every language and release */
    const char *title;
    const char *corner; /* a short label at the top right, or NULL */
    enum placement placement;
    unsigned rank; /* on a small screen the highest rank is dropped first */
    bool numbered;
    bool is_tight; /* no space between its widgets */
    /* It is what the picture is about. The leading panels get most of the screen and are never dropped, and the
     * hall layout shows only them. */
    bool leads;
    /* The English titles of panels that this one has replaced, so that `focus` still finds it; or NULL. */
    const char *former_titles;
    const char *own_title; /* side by side: its title before the object's name was put in; else NULL */
    GPtrArray *widgets;
};

enum widget_type { WIDGET_TEXT, WIDGET_TABLE, WIDGET_GRID, WIDGET_PLOT, WIDGET_CODE, WIDGET_DRAWING };

/* `body` is the struct text, table, grid, plot, code or drawing that `type` names. */
struct widget {
    enum widget_type type;
    void *body;
    const char *id; /* unique in its panel: "plot" for the first plot, "plot_2" for the second, and so on */
};

struct report *report_new(void);
struct report *report_ref(struct report *report);

/* Drops a reference. Both this and report_ref accept NULL. */
void report_free(struct report *report);

/* An empty array that drops a reference to each report that it loses. */
GPtrArray *reports_new(void);

/* Adds the panels of `other`, which then lives as long as the report. */
void report_borrow_panels(struct report *report, struct report *other);

/* Adds a copy of another report's panel, under this id. The copy shares the panel's widgets. */
struct panel *report_copy_panel(struct report *report, const struct panel *panel, const char *id);

/* Appends the data of `other` to the list `objects`. It then lives as long as the report. */
void report_add_object(struct report *report, struct report *other);

/* Appends an empty frame, which lives as long as the report. */
struct report *report_add_frame(struct report *report);

/* Whether any of its panels leads. */
bool report_has_leader(const struct report *report);

/* In a report that has a leading panel, whether the hall layout shows this one. */
static inline bool panel_is_for_hall(const struct panel *panel)
{
    return panel->leads || panel->rank == 0;
}

/* Returns a new report with only the panels that the hall layout shows, or with all if none leads. */
struct report *report_for_hall(const struct report *report);

typedef struct report Report;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* What these return lives as long as the report. Allocated memory is filled with zeros. */
G_GNUC_PRINTF(2, 3) const char *report_format(struct report *report, const char *format, ...);
const char *report_vformat(struct report *report, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);
void *report_allocate(struct report *report, size_t count, size_t size);
GArray *report_array(struct report *report, size_t element_size);
struct value report_keep(struct report *report, struct value value);

/* Joins one or more items as a sentence lists them: "a, b and c". */
const char *report_list(struct report *report, const char *const *items, size_t count);

G_GNUC_PRINTF(3, 4) void report_summary(struct report *report, enum role role, const char *format, ...);

/* A note that is already there is not repeated. */
G_GNUC_PRINTF(2, 3) void report_note(struct report *report, const char *format, ...);

/* A note that must reach the user even when the report is not printed. */
G_GNUC_PRINTF(2, 3) void report_omission(struct report *report, const char *format, ...);

/* Sets the field `id` of the data, in place of any earlier value. */
void report_field(struct report *report, const char *id, struct value value);

/* The same for a value that the report owns already, and need not copy. */
void report_field_kept(struct report *report, const char *id, struct value value);

/* Adds a panel, whose title is made from `format`. If `id` is taken, the panel gets "id_2", "id_3" and so on.
 */
G_GNUC_PRINTF(5, 6)
struct panel *report_panel(struct report *report, const char *id, enum placement placement, unsigned rank,
                           const char *format, ...);
/* Numbered panels are the stages of one operation, and are read in order. */
struct panel *panel_numbered(struct panel *panel);
G_GNUC_PRINTF(2, 3) void panel_corner(struct panel *panel, const char *format, ...);
void panel_add(struct panel *panel, enum widget_type type, void *body);

/* Both return NULL if nothing has that id. */
struct panel *report_find_panel(const struct report *report, const char *id);
const struct widget *panel_find_widget(const struct panel *panel, const char *id);

/* The nth id to try, counting from 1, when looking for one that is not taken: "id", "id_2", "id_3" and so on.
 */
const char *report_nth_id(struct report *report, const char *id, unsigned n);

/* In a function whose last named parameter is `format`: formats its arguments into `target`. */
#define REPORT_FORMAT_INTO(target, report, format)                                                             \
    do {                                                                                                       \
        va_list arguments_;                                                                                    \
        va_start(arguments_, format);                                                                          \
        (target) = report_vformat(report, format, arguments_);                                                 \
        va_end(arguments_);                                                                                    \
    } while (0)
