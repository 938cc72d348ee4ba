/* The marks by which gettext's tools find the text that users read.
 *
 * A message is one format string, so that a translator can reorder it. It is never put together from fragments.
 * Commands, JSON, file formats and ids are not marked: they are the same in every language. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The text in the user's language, or else the text itself. Any thread may call these. */
G_GNUC_FORMAT(1) const char *translate(const char *text);

G_GNUC_FORMAT(2) const char *translate_in_context(const char *context_and_text, const char *text);

G_GNUC_FORMAT(1)
G_GNUC_FORMAT(2)
const char *translate_plural(const char *singular, const char *plural, uint64_t count);

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): this is gettext's usual name
#define _(text) translate(text)

/* For a word or phrase that means something else in another message. */
#define C_(context, text) translate_in_context(context "\x04" text, text)

/* For a sentence whose wording depends on a count. */
#define PLURAL(singular, plural, count) translate_plural(singular, plural, count)

/* Marks text in a static table. The code that shows the text passes it through _(). */
#define N_(text) text

/* Both forms of a counted noun, with %s for the number. */
struct noun {
    const char *singular, *plural;
};

// clang-format off
#define NOUN(singular, plural) {singular, plural}
// clang-format on
