/* One call of a command: its checked arguments, the report that it fills, and the helpers that handlers share.
 */
#pragma once

#include "app/commands/session/command.h"
#include "app/commands/session/outcome.h"
#include "app/commands/session/session.h"
#include "app/input/output.h"

/* What the calls of one command share when it runs on several objects, side by side. */
struct side_by_side {
    struct group group;
    struct source *source; /* the keys for all of them; NULL until one has asked */
};

struct call {
    struct session *session;
    struct workspace *workspace;
    struct task *task;

    const struct command *command;
    const char *line;
    const char *rest; /* of the line, for a command that takes it whole */
    struct place verb_place;
    struct object *object; /* the first one named with @, or else the current one */
    struct pane *pane;     /* the one that shows `object` */
    GPtrArray *objects;    /* those named with @ */
    GArray *words;         /* of struct token */
    Params *params;        /* the command's own */
    struct subject subject;
    Params *kind_params;               /* the subject's */
    GArray *ranges;                    /* of struct token: the subject's parameters, unread, for KIND_RANGES */
    struct side_by_side *side_by_side; /* NULL unless `object` is one of several */

    struct report *report;
    struct error *error;
    struct pane *shown; /* whose picture completes the report, or NULL */
    bool shows_group;   /* the group's picture completes the report instead */
    enum request request;

    /* Side by side, the summary is the first call's action and then every call's result, as in "Added 3 keys: a
     * holds 3 keys and b holds 5 keys." */
    const char *action, *result;
};

/* A call of this line that is not bound yet. It must be cleared. */
struct call call_new(struct session *session, const char *line, struct report *report, struct error *error);
void call_clear(struct call *call);

struct token call_word(const struct call *call, guint index);

/* Has the object's picture added to the report once the handler has succeeded. `object` may be NULL. */
void call_show(struct call *call, const struct object *object);

/* Whether the command is a line of saved work. */
bool call_is_restoring(const struct call *call);

/* Whether the command is to move through the picture's own frames. In a script, an object comes first. */
bool call_is_for_frames(const struct call *call);

/* Whether anyone will see a picture that only illustrates the command. */
bool call_wants_picture(const struct call *call);

/* Whether keys may come from standard input, because commands do not. */
bool call_may_read_stdin(const struct call *call);

/* What source_new needs to read the command's words and parameters. The caller may adjust it. */
struct source_request call_source_request(struct call *call, struct key_domain domain);

/* Returns the source that the command names, or NULL on error. Objects side by side share one source. */
struct source *call_source(struct call *call);

/* Opens a stream of the source's keys, as the call's object takes them. If `source` is NULL because it could
 * not be made, this returns NULL too. */
struct key_stream *call_open_keys(struct call *call, const struct source *source, const char *activity);

/* These are workspace_free_name and workspace_add, except that an object of saved work takes the place of one
 * that has the same name. */
char *call_name_new_object(struct call *call, const char *wanted, const char *stem, struct place place);
void call_add_object(struct call *call, struct object *object);

/* Returns NULL on error. */
struct output *call_open_file(struct call *call, const char *path, struct place place);
/* Opens the file that out= names. `*output` is NULL if there is no out=. */
bool call_open_output(struct call *call, struct output **output);
/* The same for another parameter than out=. */
bool call_open_named_output(struct call *call, const char *name, struct output **output);

/* Fails because the object's kind cannot do this. The message usually starts with A_KIND(call). */
#define REFUSE(call, ...) FAIL((call)->error, (call)->verb_place, ERROR_UNSUPPORTED, __VA_ARGS__)
/* The title of the object's kind, as it starts a sentence: "A bitmap". */
#define A_KIND(call) value_show_capitalised(_(object_kind((call)->object)->help.title)).text

/* Sets the field `truncated`, and says how to get the rest, if a list had more than a report holds. */
void call_note_truncation(struct call *call, uint64_t total);

/* Fails, naming the parameter, unless `other` is of the same kind as the call's object and hashes alike.
 * `hint_for_other_kind` says what the two cannot do if their kinds differ. */
bool call_check_alike(struct call *call, const struct object *other, const char *hint_for_other_kind);

/* Finds the two documents that the command names, or else gives those in the picture. */
bool call_pair(struct call *call, struct document_pair *pair);

/* Whether its first word is "off", in any language. */
bool call_says_off(const struct call *call);
