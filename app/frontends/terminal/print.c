#include "app/frontends/terminal/print.h"

#include "app/frontends/shared/excerpt.h"
#include "app/frontends/shared/presenter.h"
#include "app/frontends/window/window.h"
#include "app/platform/files.h"
#include "views/cells/render.h"
#include "views/data/json.h"
#include "views/report/visible.h"

#include <stdio.h>

#include <unistd.h>

enum { USUAL_WIDTH = 100, WIDEST_PAGE = 132 };

static bool progress_is_showing;

static int page_width(const struct options *options)
{
    int columns = 0, rows = 0;

    if (options->width > 0)
        return options->width;
    return terminal_size(&columns, &rows) ? MIN(columns, WIDEST_PAGE) : USUAL_WIDTH;
}

static void print_error(const struct error *error, const char *line, uint64_t script_line,
                        const struct options *options)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *label =
        script_line > 0 ? g_strdup_printf(_("line %s: "), SHOW_INDEX(script_line)) : g_strdup("  ");
    struct excerpt excerpt = excerpt_of(label, line, error->place, page_width(options));
    struct look look = options->look;

    look.palette = isatty(STDERR_FILENO) ? look.palette : PALETTE_NONE;
    if (excerpt.carets != NULL || script_line > 0) {
        g_autoptr(Canvas) canvas = canvas_new(page_width(options), 1, look);

        canvas_write(canvas, 0, 0, canvas->width, ROLE_TEXT, excerpt.line);
        canvas_append_lines(canvas, out);
    }
    if (excerpt.carets != NULL)
        render_sentence(look, ROLE_WRONG, "", excerpt.carets, out);
    render_sentence(look, ROLE_WRONG, "", error->message, out);
    if (error->hint != NULL)
        render_sentence(look, ROLE_TEXT, "", error->hint, out);
    (void)fputs(out->str, stderr);
    excerpt_clear(&excerpt);
}

static json_t *json_from_error(const struct error *error, uint64_t script_line)
{
    json_t *json = json_pack("{s:s, s:o, s:o}", "code", error_code_name(error->code), "message",
                             json_from_text(key_of(error->message)), "hint",
                             error->hint != NULL ? json_from_text(key_of(error->hint)) : json_null());
    const char *file = error->file;
    uint64_t line = error->line;

    if (file == NULL && script_line > 0) {
        file = "-";
        line = script_line;
    }

    if (file != NULL) {
        json_object_set_new(json, "file", json_from_text(key_of(file)));
        json_object_set_new(json, "line", line > 0 ? json_integer((json_int_t)line) : json_null());
    }
    return json;
}

static void print_json(const struct outcome *outcome, uint64_t script_line)
{
    json_write(json_boolean(outcome->ok), "{\"ok\":", stdout);
    json_write(json_from_text(key_of(outcome->command)), ",\"command\":", stdout);
    if (outcome->ok) {
        (void)fputs(",\"data\":", stdout);
        json_write_data(outcome->report, stdout);
        json_write(json_from_notes(outcome->report), ",\"notes\":", stdout);
    } else {
        json_write(json_from_error(&outcome->error, script_line), ",\"error\":", stdout);
    }
    (void)puts("}");
}

bool print_outcome(const struct outcome *outcome, const char *line, uint64_t script_line,
                   const struct options *options)
{
    g_autoptr(GString) out = g_string_new(NULL);

    if (progress_is_showing)
        (void)fprintf(stderr, "\r%40s\r", "");
    progress_is_showing = false;
    bool is_silent = options->quiet || outcome->request == REQUEST_SILENCE;

    for (guint i = 0; outcome->ok && is_silent && i < outcome->report->omissions->len; i++)
        (void)fprintf(stderr, "hashscope: %s\n", (const char *)outcome->report->omissions->pdata[i]);
    if (outcome->command == NULL || (outcome->ok && is_silent))
        return true;
    if (!options->json && outcome->ok && outcome->is_scripted && !outcome->is_narration) {
        g_autofree char *visible = visible_copy(line);

        render_sentence(options->look, ROLE_QUIET, "> ", visible, out);
    }
    if (options->json && !options->quiet)
        print_json(outcome, script_line);
    else if (outcome->ok && (outcome->is_brief || outcome->request == REQUEST_PAGE))
        render_page(&(struct report){outcome->is_narration ? NULL : outcome->report->summary,
                                     outcome->report->summary_role, outcome->report->notes,
                                     .panels = &(GPtrArray){0}},
                    0, 0, options->look, out);
    else if (outcome->ok || (outcome_has_picture(outcome) && !is_silent))
        render_page(outcome->report, page_width(options), options->height, options->look, out);

    bool is_written = fputs(out->str, stdout) != EOF && fflush(stdout) == 0 && !ferror(stdout);

    if (!outcome->ok && (!options->json || options->quiet))
        print_error(&outcome->error, line, script_line, options);
    return is_written;
}

void print_parting(const char *line)
{
    if (line != NULL)
        (void)fprintf(stderr, "%s\n", line);
}

static void print_picture(const struct report *picture, const struct options *options)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(Canvas) canvas = render_cells(picture, page_width(options), 0, options->look);

    canvas_append_lines(canvas, out);
    (void)fputs(out->str, stdout);
    (void)fflush(stdout);
}

/* The text comes last, so that it does not scroll away. */
void print_page(struct session *session, const struct options *options)
{
    if (options->json)
        return;
    if (window_is_open() && session_lecture(session) != NULL) {
        g_autoptr(Report) desk = presenter_screen(session_lecture(session), options->look.ascii);

        print_picture(desk, options);
        return;
    }

    g_autoptr(Report) picture = session_picture(session);

    if (picture != NULL && picture->panels->len > 0)
        print_picture(picture, options);
    if (session_caption(session) != NULL)
        print_picture(session_caption(session), options);
}

char *progress_label(const char *activity, double fraction)
{
    return fraction < 0 ? g_strconcat(activity, " ...", NULL)
                        : g_strdup_printf("%s %3.0f%%", activity, 100 * fraction);
}

void print_progress(const char *activity, double fraction, struct report *picture)
{
    g_autofree char *label = progress_label(activity, fraction);

    window_show_progress(label, fraction, picture);
    progress_is_showing = isatty(STDERR_FILENO);
    if (progress_is_showing)
        (void)fprintf(stderr, "\r%-40s", label);
}
