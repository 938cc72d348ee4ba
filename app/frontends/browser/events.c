/* What the program tells the page while a command runs. */
#include "app/frontends/browser/host.h"
#include "app/frontends/browser/state.h"
#include "views/report/visible.h"

#include <stdlib.h>

/* The log echoes at most this many bytes of each part of a line. */
enum { LONGEST_ECHO = 2000 };

void browser_tell(json_t *event)
{
    char *text = json_dumps(event, JSON_COMPACT);

    host_tell(text);
    free(text);
    json_decref(event);
}

static json_t *echo_part(const char *line, size_t start, size_t end)
{
    GString *part = g_string_new(NULL);
    size_t length = end - start;

    if (length > LONGEST_ECHO)
        length = (size_t)(g_utf8_find_prev_char(line + start, line + start + LONGEST_ECHO) - line) - start;
    visible_append(part, (struct key){line + start, length});
    if (length < end - start)
        g_string_append(part, "…");
    return json_take_text(g_string_free(part, FALSE));
}

/* The line in three parts, of which the second is at fault. */
static json_t *echo_of(const char *line, struct place place)
{
    size_t length = strlen(line), start = MIN(place.start, length), end = MIN(start + place.length, length);

    if (length == 0)
        return json_null();
    return json_pack("[o, o, o]", echo_part(line, 0, start), echo_part(line, start, end),
                     echo_part(line, end, length));
}

static json_t *entry_of(const char *prompt, json_t *echo, enum role role, const char *summary, json_t *notes)
{
    return json_pack("{s:s, s:o, s:o, s:b, s:b, s:o, s:o}", "type", "entry", "prompt", json_text(prompt),
                     "echo", echo, "is_wrong", role == ROLE_WRONG, "has_failed", false, "summary",
                     json_text(summary), "notes", notes);
}

void browser_log(const struct outcome *outcome, const char *prompt, const char *line)
{
    const struct error *error = &outcome->error;

    if (outcome->ok) {
        browser_tell(entry_of(prompt, echo_of(line, NOWHERE), outcome->report->summary_role,
                              outcome->report->summary,
                              outcome->is_brief ? json_array() : json_from_notes(outcome->report)));
        return;
    }

    json_t *entry = entry_of(prompt, echo_of(line, error->place), ROLE_WRONG, error->message,
                             error->hint != NULL ? json_pack("[o]", json_text(error->hint)) : json_array());

    json_object_set_new(entry, "has_failed", json_true());
    browser_tell(entry);
}

void browser_log_sentence(enum role role, const char *sentence)
{
    browser_tell(entry_of("", json_null(), role, sentence, json_array()));
}
