/* A lecture that has been rehearsed: every page's commands have run once, and what they left is kept. So a page
 * looks the same in whatever order, and however often, it is shown. */
#pragma once

#include "app/commands/session/outcome.h"
#include "app/language/manuscript.h"
#include "app/model/snapshot.h"

/* What is on the screen between two clicks. */
struct moment {
    guint shown;                     /* the blocks that have appeared */
    struct report *picture, *banner; /* either may be NULL */
    bool is_live;                    /* the picture is that of the objects as the page leaves them */
    bool is_for_handout;             /* a PDF gives it a page */
};

struct spoken_line {
    char *line;
    struct outcome outcome;
};

struct lecture_page {
    GArray *moments;
    GPtrArray *reports;  /* that its figures are read from */
    GPtrArray *readings; /* its last commands, which change nothing and so can run again */
    GArray *transcript;  /* of struct spoken_line */
    const char *subject; /* the name of the object that its figures follow; NULL if they follow none */
    struct snapshot *snapshot;
    uint64_t draws_before_readings, draws;
};

struct lecture {
    const char *verb; /* the command that opened it */
    char *name, *encoding;
    char *path;        /* in full; NULL if it is no file */
    int64_t stamp;     /* of that file, when it was last read */
    char *folder;      /* that its paths start from; NULL for the current one */
    bool owns_folder;  /* a temporary one */
    GHashTable *files; /* the images and the data that it uses: see task.files_noted */
    struct manuscript manuscript;
    GArray *pages; /* of struct lecture_page, one for each of the manuscript's */

    guint page, moment, furthest; /* all from 0 */
    int64_t started;              /* in microseconds */
    GPtrArray *later_reports;     /* the page's, and then those made since the objects were changed; or NULL */
    struct report *blank;         /* the picture of a page that has none */
};

typedef struct lecture Lecture;

struct lecture *lecture_new(const char *verb, const char *name);
void lecture_free(struct lecture *lecture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lecture, lecture_free)

struct lecture_page *lecture_add_page(struct lecture *lecture);

static inline struct lecture_page *lecture_page(const struct lecture *lecture, guint i)
{
    return &g_array_index(lecture->pages, struct lecture_page, i);
}

static inline struct moment *page_moment(const struct lecture_page *page, guint i)
{
    return &g_array_index(page->moments, struct moment, i);
}

/* The page with its figures filled in, and `shown` blocks visible. It lives as long as the report. */
struct page *lecture_fill(const struct lecture *lecture, guint page, guint shown, struct report *report);

/* The page as plain text: a line for each block that is shown. */
const char *lecture_spell(const struct page *page, struct report *report);

/* A number that changes when the file does; 0 if there is no such file. */
int64_t lecture_stamp(const struct lecture *lecture);
