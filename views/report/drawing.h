/* The drawing widget: a structure as a textbook draws it, with boxes, labels and arrows.
 *
 * A view says only what is where. It divides the drawing into columns and rows, which are called tracks, puts
 * items on them, and joins items by links. A renderer sizes the tracks and routes the links through the gaps.
 * Every item has an id, and an item moves from wherever its id was in the picture before. */
#pragma once

#include "views/report/widgets.h"

enum { MOST_TRACKS = 160 };

/* In characters. A longer row would fit on a slide only in small type. */
enum { LONGEST_ROW_OF_BOXES = 64 };

enum track_type {
    TRACK_BOX,  /* for boxes. A column's size is the characters in a box, and a row's is its lines */
    TRACK_TEXT, /* for labels, sized in the same way */
    TRACK_NOTE, /* for labels in smaller type */
    TRACK_GAP,  /* for links to run in. Its size goes from 0, for a thin space, to about 4 */
    TRACK_THIN, /* one of many narrow tracks, such as a bar or a point on a line. It has no size of its own */
};

struct track {
    enum track_type type;
    int size;
    bool is_optional; /* it is left out, with its items and their links, when room is short */
};

enum item_shape {
    ITEM_LABEL,
    ITEM_NOTE, /* a label in smaller type */
    ITEM_CELL, /* a box that is filled in proportion to `amount` */
    ITEM_KEY,  /* an outlined box */
    ITEM_BALL,
    ITEM_BAR,    /* it rises to `amount` of its height */
    ITEM_SHARE,  /* it covers the part of its width from `start` to `amount` */
    ITEM_RULE,   /* a horizontal line */
    ITEM_REGION, /* an outline around other items */
};

enum alignment { ALIGN_CENTRE, ALIGN_LEFT, ALIGN_RIGHT };

/* What an item stands for, if a user may click on it. */
struct item_subject {
    enum { SUBJECT_NONE, SUBJECT_CELL, SUBJECT_KEY } type;
    uint64_t cell;
    struct key key;
};

struct item {
    enum item_shape shape;
    int column, row;
    const char *text; /* it is cut if it does not fit; may be NULL */
    enum role role;
    const char *id;       /* by default, it is made from the shape and the place */
    int columns, rows;    /* the tracks that it spans; 0 counts as 1 */
    int most_chars;       /* if this is not 0, a box that spans tracks is only as wide as this text needs */
    double start, amount; /* from 0 to 1 */
    unsigned tint;        /* if this is not 0, it chooses one of several colours in place of the role's */
    enum alignment alignment;
    bool is_marked;     /* the step is about it, so it has an outline */
    bool is_wrong;      /* that outline is a warning */
    const char *origin; /* the id of the item that it flies from when it first appears; may be NULL */
    struct item_subject subject;
};

/* Each route runs in the gap track that lies next to its ends. */
enum route {
    ROUTE_DOWN,   /* from the bottom of one item to the top of a lower one */
    ROUTE_ACROSS, /* from the right of one item to the left of another */
    ROUTE_OVER,   /* from the right of one item, along the gap above the other, and down into it */
    ROUTE_HOP,    /* an arc between the tops of two items in one row */
    ROUTE_DIP,    /* an arc between their bottoms */
    ROUTE_ZOOM,   /* a beam from an item to a lower one that enlarges it. It must be a minor link */
};

struct connector {
    int from, to; /* the numbers of two items */
    enum route route;
    enum role role;
    const char *token; /* text that travels along the link when it first appears; may be NULL */
    bool is_late;      /* it is drawn after the other new links have arrived */
    bool is_minor;     /* a terminal leaves it out, because it cannot keep many crossing links apart */
};

/* One way to arrange a drawing. */
struct arrangement {
    struct report *report;
    GArray *columns, *rows; /* of struct track */
    GArray *items, *links;
    bool is_dense; /* links run between its boxes, so a terminal draws no borders on them */
    /* Its columns go once around a circle, and its rows go from the outside in. A terminal draws it unrolled.
     */
    bool is_circular;
};

/* How a structure is judged when it stands beside another. Lower is better. */
struct score {
    const char *question; /* NULL if it has no score */
    const char *text;     /* NULL until the operation is over */
    double mean, worst;
};

struct drawing {
    struct report *report;
    const char *sentence; /* what this step does */
    const char
        *sentence_in_motion; /* it stands in for a sentence that would give the outcome away; may be NULL */
    const char *verdict;     /* the outcome, once it is known; may be NULL */
    enum role verdict_role;  /* ROLE_CURRENT marks a finding on the way, and not the outcome */
    const char *remark;      /* may be NULL */
    struct score score;
    const char *name;            /* what the structure is called; may be NULL */
    const char *progress;        /* for example "step 2 / 3"; may be NULL */
    bool explains_change;        /* its sentences are about a change of parameters already */
    GArray *arrangements;        /* of struct arrangement *. The first that fits is drawn */
    const struct grid *fallback; /* it is drawn if none fits; may be NULL */
    struct widget data;          /* what an export as data gives in place of that grid; its body may be NULL */
};

struct drawing *panel_drawing(struct panel *panel);

/* Replaces the panel's last widget, which must be a grid, by a drawing. The grid becomes its fallback. */
struct drawing *panel_drawing_over_grid(struct panel *panel);

/* Returns the panel's drawing, or NULL if it has none. */
const struct drawing *panel_find_drawing(const struct panel *panel);

G_GNUC_PRINTF(2, 3) void drawing_say(struct drawing *drawing, const char *format, ...);
G_GNUC_PRINTF(3, 4) void drawing_conclude(struct drawing *drawing, enum role role, const char *format, ...);
G_GNUC_PRINTF(2, 3) void drawing_remark(struct drawing *drawing, const char *format, ...);

struct arrangement *drawing_arrange(struct drawing *drawing);
const struct arrangement *arrangement_at(const struct drawing *drawing, guint i);

/* Each of these appends tracks, and returns the number of the first. */
int add_columns(struct arrangement *arrangement, int count, enum track_type type, int size);
int add_rows(struct arrangement *arrangement, int count, enum track_type type, int size);
int add_optional_row(struct arrangement *arrangement, enum track_type type, int size);
int add_optional_column(struct arrangement *arrangement, enum track_type type, int size);

/* Returns the item's number. Its strings and its key are copied. */
int add_item(struct arrangement *arrangement, struct item item);
void add_link(struct arrangement *arrangement, struct connector link);

struct item *item_at(const struct arrangement *arrangement, int i);
const struct connector *link_at(const struct arrangement *arrangement, guint i);
const struct track *track_at(const GArray *tracks, int i);

struct item_subject subject_cell(uint64_t cell);
struct item_subject subject_key(struct key key);

/* The characters that text takes up. A Chinese character counts as two. */
int text_chars(const char *text);
