/* The user's language, and the names that may be typed in any language.
 *
 * The catalogues are built in, because a browser has no locale folder, and many machines lack the locale. */
#pragma once

#include "views/report/catalogues.h"
#include "views/report/report.h"

#include <glib.h>
#include <stdbool.h>

/* A language is an index into LANGUAGES. */
enum { ENGLISH = 0 };

size_t language_in_use(void);
/* No worker may be running. */
void language_use(size_t language);

/* Finds the language of a name such as "zh", "zh-Hans" or "zh_CN.UTF-8". Returns false if there is none. */
bool language_find(const char *name, size_t *language);

/* What the language is called by those who speak it. */
const char *language_own_name(size_t language);

/* Whether `word` is what some language calls the command, kind or topic that has this English name. */
bool is_typed_name_of(const char *word, const char *name);
/* The English name that some language calls `word`, or NULL. Of several, it is the first. */
const char *typed_name_original(const char *word);
/* Adds the names for it in the user's language, the usual one first. The array frees them. */
void typed_names_append(GPtrArray *names, const char *name);

/* Whether the text is a translation, with any values filled in, of a message that has this word in it. */
bool translates_english_word(const char *text, const char *word);

/* The usual name in the user's language, or else the English one. */
struct shown typed_name(const char *name);
/* The same, as text that the report keeps. */
struct value typed_name_value(struct report *report, const char *name);
/* The name, and after it the usual one in the user's language, if that has one. The report keeps it. */
const char *with_typed_name(struct report *report, const char *name);
struct shown command_with_typed_names(const char *command);
/* A command to suggest, with the example keys of the user's language too. */
struct shown command_as_typed(const char *command);
