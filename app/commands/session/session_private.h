/* The inside of a session, for the modules of this folder. */
#pragma once

#include "app/commands/session/frames.h"
#include "app/commands/session/motion.h"
#include "app/commands/session/quiz.h"
#include "app/commands/session/settings.h"
#include "app/model/workspace.h"

struct session {
    struct settings settings;
    struct task task;
    struct workspace workspace;
    uint64_t draws;          /* the random sources so far */
    uint64_t saved_revision; /* of the workspace, when nothing in it was unsaved */
    bool is_restoring;       /* saved work is being read */
    bool has_quit;
    bool was_interrupted; /* the last command was */
    struct quiz quiz;

    struct report *picture; /* the last one; NULL stands for the current object's, not yet drawn */
    bool picture_is_live;
    struct report *focus;       /* a live picture that `focus` has cut down to some panels; may be NULL */
    struct report *caption;     /* what a script has said since it last waited; may be NULL */
    struct report *banner;      /* may be NULL */
    enum motion motion;         /* of the command that made the picture */
    struct report *before;      /* the picture before a change of settings; may be NULL */
    struct report *last_report; /* what `expect` looks in */
    struct frames frames;

    struct script *script;        /* the innermost one that is playing, or NULL */
    struct lecture *last_lecture; /* one that has run straight through, and can be opened again; or NULL */
    GHashTable *lectures;         /* the full paths of the scripts that were run, apart from saved work */
};

/* Drops every report that the session holds, before it is freed or replaced. */
void session_free_reports(struct session *session);
