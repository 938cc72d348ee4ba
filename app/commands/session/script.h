/* A script that is being played: a lesson, a teacher's file, or saved work.
 *
 * Its lines go through `execute` like typed ones. At a prompt it stops at each `ask` and `pause`; the lines
 * between two stops are a page. */
#pragma once

#include "app/model/snapshot.h"

struct lecture;
struct session;

/* How things stood at the start of a page. */
struct script_page {
    guint line;
    struct snapshot *snapshot;
    uint64_t draws, revision;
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
    guint wanted_page;       /* it does not wait until it has come to this page, counted from 1 */
    struct lecture *lecture; /* a lecture has no lines of its own, and is played from here; or NULL */
    bool is_waiting, is_saved_work;
    bool has_ended_page; /* without a prompt, the page's caption stays for an `export` that comes next */
    uint64_t commands, failures, first_failure;

    GPtrArray *notes; /* for its last report */

    /* A lesson, a link, and work that is being recovered, each have a workspace to themselves. */
    bool is_lesson, is_link, is_recovery, has_own_workspace;
    struct workspace set_aside;
    uint64_t draws_set_aside, saved_revision_set_aside;
};

/* The innermost script that is playing, or NULL. */
struct script *session_script(const struct session *session);

/* Takes over `lines` and `folder`. */
bool script_begin(struct session *session, const char *verb, const char *name, char **lines, char *folder,
                  struct error *error);

/* The same for a script of our own, which gets an empty workspace and, if it writes files, a folder for them.
 */
bool script_begin_lesson(struct session *session, const char *name, const char *commands, struct error *error);

/* The same for the commands of a link, which the user has not read. They cannot reach the user's objects or
 * change the user's files, and at the end their objects join the user's. */
bool script_begin_link(struct session *session, const char *commands, struct error *error);

/* The same for a lecture, which it takes over. It then waits. */
bool script_begin_lecture(struct session *session, struct lecture *lecture, struct error *error);
/* Notes that the objects are now as the lecture's page has them. */
void script_mark_page(struct session *session);
/* Hands over the lecture that last ran straight through; or NULL. */
struct lecture *script_take_last_lecture(struct session *session);

/* Makes the innermost script, which has just begun, a recovery: it goes on past failures, and at its end its
 * objects join the user's. */
void script_make_recovery(struct session *session);
/* Moves a recovery's or a link's objects into the user's workspace, under other names where theirs are taken.
 */
void script_join_recovered(struct session *session);
/* Notes that saved work is about to replace the object of this name. */
void script_note_replaced(struct session *session, const char *name);

/* Ends the innermost script. */
void script_end(struct session *session);
void script_end_all(struct session *session);

/* At a prompt, this ends the page. Elsewhere the script goes straight on. */
void script_wait(struct session *session);
bool script_turn_page(struct session *session, bool forwards, struct error *error);
/* `number` counts from 1. */
bool script_go_to_page(struct session *session, guint number, struct error *error);

bool script_in_lesson(const struct session *session);
bool script_in_link(const struct session *session);
/* Whether the user has changed the objects while this page was waiting. */
bool script_page_was_changed(const struct session *session);
/* Whether the command at hand is a line of a script, and not one that the user gave. */
bool script_is_running(const struct session *session);
bool script_is_waiting(const struct session *session);
/* Whether a script is presenting, so that pictures have the hall layout unless the user chooses. */
bool script_is_lecturing(const struct session *session);

/* Whether the file at this full path is, or was, played, and is not saved work. */
bool script_is_lecture(const struct session *session, const char *path);

/* Adds a paragraph to the caption. */
void script_say(struct session *session, enum role role, const char *text);
