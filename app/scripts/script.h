/* A script that is being played: a lesson, a teacher's file, or saved work.
 *
 * Its lines go through `execute` like typed ones. At a prompt it stops at each `ask` and `pause`; the lines
 * between two stops are a page. */
#pragma once

#include "app/session.h"

/* How things stood at the start of a page. */
struct page {
    guint line;
    struct snapshot *snapshot;
    uint64_t draws;
    struct report *picture, *last_report;
    bool picture_is_live;
};

struct script {
    struct script *outer;
    const char *verb; /* the command that started it */
    char *name, *title;
    char **lines;
    guint next;
    char *folder;     /* that its paths start from; NULL for the current one */
    bool owns_folder; /* a temporary one */
    char *path;       /* in full, with links followed; NULL if it is no file */
    GArray *pages;    /* those begun; while it waits, the last is the one to come */
    guint page_count;
    bool is_waiting, is_saved_work;
    uint64_t commands, failures, first_failure;

    /* A lesson has a workspace to itself. */
    bool is_lesson;
    struct workspace set_aside;
    uint64_t draws_set_aside, saved_revision_set_aside;
};

/* Takes over `lines` and `folder`. */
bool script_begin(struct session *session, const char *verb, const char *name, char **lines, char *folder,
                  struct error *error);

/* The same for a script of our own, which gets an empty workspace and, if it writes files, a folder for them.
 */
bool script_begin_lesson(struct session *session, const char *name, char **lines, struct error *error);

/* Of the innermost script. */
void script_end(struct session *session);
void script_wait(struct session *session);
bool script_turn_page(struct session *session, bool forwards, struct error *error);

bool script_is_waiting(const struct session *session);

/* Whether the file at this full path is, or was, played, and is not saved work. */
bool script_is_lecture(const struct session *session, const char *path);

/* Adds a paragraph to the caption. */
void script_say(struct session *session, enum role role, const char *text);

/* What follows "# " in the first line, or NULL. */
const char *script_title(char *const *lines);
