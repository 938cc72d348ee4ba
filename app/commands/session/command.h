/* A command is declared once, with its words, its parameters, its help and an example that runs. Its handler
 * gets checked values, fills in a report, and never prints. */
#pragma once

#include "app/commands/session/motion.h"
#include "app/language/lexer.h"
#include "app/model/kind.h"

struct call;

/* How many objects a command acts on. Without an @name, that is the current one. */
enum target {
    NO_OBJECT,
    ONE_OBJECT,
    SOME_OBJECTS, /* one or more */
    ANY_OBJECTS,  /* any number, and it also runs in an empty workspace */
};

/* Whether a command also takes the parameters of a kind. */
enum kind_params {
    NO_KIND,
    KIND_NAMED,     /* of the kind that its first word names */
    KIND_OF_OBJECT, /* of its object, starting from the values that the object has */
    KIND_RANGES,    /* of its object, as ranges that the handler reads */
};

/* What a command's words are. Tab completion goes by this. */
enum word_type {
    WORDS_FREE,
    WORDS_KEYS,
    WORDS_KIND,
    WORDS_OBJECT,
    WORDS_VIEW,
    WORDS_TOPIC,
    WORDS_CHOICE,
    WORDS_PATH,
    WORDS_REST, /* the rest of the line, as it stands */
};

enum { ANY_NUMBER = -1, PARAM_GROUPS = 3 };

/* Something that `size` can work out, but that is not a kind of object. */
struct plan {
    const char *name;
    const struct param_spec *params;
    bool (*explain)(const Params *params, struct report *report, struct error *error);
};

/* Prose here is marked with N_(). */
struct command {
    const char *name;
    const char *usage;
    const char *summary;
    const char *details; /* may be NULL */
    const char *example; /* commands, one on each line, that run in an empty workspace */
    enum target target;
    enum kind_params kind_params;
    int least_words, most_words;
    enum word_type words;
    const char *const *choices;
    const char *const *(*list_choices)(void); /* in place of `choices`, if they are not known until it runs */
    const struct plan *const *plans; /* that its first word may name in place of a kind; it ends with NULL */
    const struct param_spec *params[PARAM_GROUPS];
    enum motion motion;
    bool takes_a_key;     /* although its words are not WORDS_KEYS */
    bool names_documents; /* its words may be the names of documents */
    bool always_draws;    /* even if the front end wants no pictures, because the picture has its data */
    bool keeps_picture;   /* the last picture stays up, and `expect` still checks the report before this one */
    bool is_narration;
    bool moves_through_steps; /* of an object, of objects side by side, or of a picture that has frames */
    bool works_side_by_side; /* with two to four objects, it runs on each, and their pictures are shown together
                              */
    bool (*run)(struct call *call);
};

static inline const char *const *command_choices(const struct command *command)
{
    return command->list_choices != NULL ? command->list_choices() : command->choices;
}

/* The kind or the plan whose parameters a command takes. It is all zero if there is neither. */
struct subject {
    const char *name;
    const struct param_spec *params;
    const struct kind *kind;
    const struct plan *plan;
};

struct subject subject_of_kind(const struct kind *kind);

/* Finds the kind or the plan that the command's first word names. */
bool subject_find(const struct command *command, struct token word, struct subject *subject,
                  struct error *error);

/* The lists of parameters that a command takes: the subject's for group 0, then its own. Any may be NULL. */
enum { ALL_PARAM_GROUPS = 1 + PARAM_GROUPS };
const struct param_spec *command_param_group(const struct command *command, struct subject subject,
                                             size_t group);
