/* export: the last picture as a file. */
#include "app/commands/screen/look.h"
#include "app/commands/session/call.h"
#include "app/commands/session/film.h"
#include "app/commands/session/script.h"
#include "views/cells/render.h"
#include "views/data/rows.h"
#include "views/figures/figure.h"

enum {
    FORMAT_TSV = FIGURE_GIF + 1,
    FORMAT_TEXT,

    LARGEST_TEXT = 1000,
    TEXT_WIDTH = 100,
    MOST_GIF_STEPS = 40
};

static const char *const FORMATS[] = {".png", ".svg", ".pdf", ".gif", ".tsv", ".txt", NULL};

static enum layout layout_of(struct call *call, enum figure_format format)
{
    if (params_has(call->params, "layout"))
        return (enum layout)params_whole(call->params, "layout");
    return format == FIGURE_GIF || script_is_lecturing(call->session) ? LAYOUT_HALL : LAYOUT_FULL;
}

static GBytes *render_motion(struct call *call, struct figure figure, struct figure_outcome *outcome)
{
    g_autoptr(GPtrArray) film = session_last_motion(call->session, MOST_GIF_STEPS);
    const struct report *last = film->len > 0 ? film->pdata[film->len - 1] : NULL;

    if (last == NULL)
        g_ptr_array_add(film, session_add_caption(call->session, NULL));
    else if (film->len == 1)
        report_note(call->report, _("Nothing moves in this picture, so the GIF has one frame."));
    else if (last->frames->len == 0 && session_motion(call->session) != MOTION_CHANGE &&
             session_step_count(call->session) >= film->len)
        report_note(call->report, _("The GIF shows the last %s of %s."), SHOW_COUNT(film->len - 1),
                    COUNTED(session_step_count(call->session), "%s step", "%s steps"));
    report_field(call->report, "pictures", value_count(film->len));
    return figure_animate(film, figure, outcome);
}

static bool write_image(struct call *call, const struct report *picture, enum figure_format format,
                        struct output *output)
{
    g_autofree char *subject = session_subject(call->session);
    struct figure figure = {format,
                            format == FIGURE_GIF ? 960 : 1920,
                            format == FIGURE_GIF ? 540 : 1080,
                            params_has(call->params, "zoom") ? params_real(call->params, "zoom") / 100 : 1,
                            params_has(call->params, "theme") ? params_whole(call->params, "theme")
                                                              : session_settings(call->session)->look.light,
                            subject,
                            layout_of(call, format)};
    struct figure_outcome outcome;

    if (!look_read_size(call, SMALLEST_IMAGE, LARGEST_IMAGE, &figure.width, &figure.height) ||
        !look_has_memory(call, figure.width, figure.height))
        return false;

    g_autoptr(GBytes) bytes =
        format == FIGURE_GIF ? render_motion(call, figure, &outcome) : figure_render(picture, figure, &outcome);

    if (work_was_stopped())
        return fail_as_interrupted(call->error);
    if (bytes == NULL)
        return FAIL(call->error, call_word(call, 0).place, ERROR_UNSUPPORTED,
                    _("The image cannot be drawn: %s.\nA .txt or .tsv file needs no graphics."),
                    outcome.failure);
    report_field(call->report, "truncated", value_flag(outcome.is_cut));
    if (outcome.is_cut)
        report_omission(
            call->report,
            _("The picture is cut off at %s pixels, the tallest that an image can be. A .tsv file holds all "
              "of its rows."),
            SHOW_COUNT(TALLEST_FIGURE));
    return output_write(output, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), call->error);
}

static bool write_text(struct call *call, const struct report *picture, struct output *output)
{
    g_autoptr(GString) text = g_string_new(NULL);
    int width = TEXT_WIDTH, height = 0;

    if (!look_read_size(call, 1, LARGEST_TEXT, &width, &height))
        return false;
    bool is_for_hall = params_whole(call->params, "layout") == LAYOUT_HALL && report_has_leader(picture);
    g_autoptr(Report) leaders = is_for_hall ? report_for_hall(picture) : NULL;

    render_page(is_for_hall ? leaders : picture, width, height, session_settings(call->session)->look, text);
    return output_write(output, text->str, text->len, call->error);
}

struct tsv {
    struct output *output;
    struct error *error;
};

static bool put_row(void *context, const struct value *row, size_t count)
{
    const struct tsv *tsv = context;

    return output_row(tsv->output, row, count, tsv->error);
}

static bool write_data(struct call *call, const struct report *picture, struct output *output)
{
    return picture_data(picture, (struct row_sink){put_row, &(struct tsv){output, call->error}});
}

static bool write_in_format(struct call *call, const struct report *picture, size_t format,
                            struct output *output)
{
    if (format == FORMAT_TSV)
        return write_data(call, picture, output);
    if (format == FORMAT_TEXT)
        return write_text(call, picture, output);
    return write_image(call, picture, (enum figure_format)format, output);
}

static bool run_export(struct call *call)
{
    struct token file = call_word(call, 0);
    g_autofree char *lower = g_ascii_strdown(file.text, -1);
    g_autoptr(Report) bare = session_picture(call->session), picture = session_add_caption(call->session, bare);
    size_t format = 0;

    while (FORMATS[format] != NULL && !g_str_has_suffix(lower, FORMATS[format]))
        format++;
    if (FORMATS[format] == NULL)
        return FAIL(call->error, file.place, ERROR_USAGE,
                    _("The name does not say which format is wanted.\nEnd it with .png, .svg, .pdf, .gif, .tsv "
                      "or .txt."));
    if (picture == NULL)
        return FAIL(call->error, call->verb_place, ERROR_NO_OBJECT,
                    _("There is no picture yet.\nMake one first: `new bloom`, then `add apple`."));

    struct output *output = call_open_file(call, file.text, file.place);

    if (output == NULL || !output_close(output, write_in_format(call, picture, format, output), call->error))
        return false;
    report_field(call->report, "file", value_text(file.text));
    report_field(call->report, "format", value_text(FORMATS[format] + 1));
    report_summary(call->report, ROLE_TEXT, _("Wrote %s."), SHOW_TEXT(file.text));
    return true;
}

const struct command EXPORT_COMMAND = {
    .name = "export",
    .usage = N_("export FILE"),
    .summary = N_("save the last picture as .png, .svg, .pdf or .txt, its motion as .gif, or its data as .tsv"),
    .details =
        N_("It needs no display. Images are 1920x1080 unless size= says otherwise; a long table makes them "
           "taller. A GIF is 960x540, and shows up to 40 steps of the last operation in the hall layout."),
    .example = "new bloom\nadd apple pear\nexport bloom.txt",
    .least_words = 1,
    .most_words = 1,
    .words = WORDS_PATH,
    .params = {LOOK_PARAMS},
    .keeps_picture = true,
    .run = run_export,
};
