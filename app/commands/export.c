/* window and export: the last picture, shown or saved elsewhere. */
#include "app/commands/command.h"
#include "app/language/param_values.h"
#include "views/cairo/figure.h"
#include "views/cells/render.h"
#include "views/data.h"

enum {
    FORMAT_TSV = FIGURE_PDF + 1,
    FORMAT_TEXT,
    LEAST_SIDE = 16,
    LARGEST_SIDE = 8192,
    LARGEST_TEXT = 1000,
    TEXT_WIDTH = 100
};

static const char *const FORMATS[] = {".png", ".svg", ".pdf", ".tsv", ".txt", NULL}, *const SWITCHES[] = {
                                                                                         "on", "off", NULL};

static const struct param_spec LOOK_PARAMS[] = {
    {"theme", PARAM_CHOICE, NULL, "without it, as --theme says",
     .choices = (const char *const[]){"dark", "light", NULL}},
    {"size", PARAM_TEXT, NULL, "pixels, as in 1920x1080; for text, columns and rows"},
    {"zoom", PARAM_COUNT, NULL, "the size of the type, in per cent", 50, 300},
    {NULL},
};

static bool read_given_size(struct call *call, int least, int most, int *width, int *height)
{
    const char *size = params_text(call->params, "size");

    return size == NULL || read_size(size, least, most, width, height) ||
           FAIL(call->error, params_place(call->params, "size"), "range",
                "size=%s is not a size.\nGive width and height, each from %d to %d, as in size=%s.",
                SHOW_TEXT(size), least, most, most == LARGEST_TEXT ? "100x30" : "1920x1080");
}

static bool write_image(struct call *call, const struct report *picture, enum figure_format format,
                        struct output *output)
{
    g_autofree char *subject = session_subject(call->session);
    struct figure figure = {format,
                            1920,
                            1080,
                            params_has(call->params, "zoom") ? params_real(call->params, "zoom") / 100 : 1,
                            params_has(call->params, "theme") ? params_whole(call->params, "theme")
                                                              : call->session->look.light,
                            subject};
    const char *failure = NULL;

    if (!read_given_size(call, LEAST_SIDE, LARGEST_SIDE, &figure.width, &figure.height))
        return false;

    g_autoptr(GBytes) bytes = figure_render(picture, figure, &failure);

    if (bytes == NULL)
        return FAIL(call->error, call_word(call, 0).place, "unsupported",
                    "The image cannot be drawn: %s.\nA .txt or .tsv file needs no graphics.", failure);
    return output_write(output, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), call->error);
}

static bool write_text(struct call *call, const struct report *picture, struct output *output)
{
    g_autoptr(GString) text = g_string_new(NULL);
    int width = TEXT_WIDTH, height = 0;

    if (!read_given_size(call, 1, LARGEST_TEXT, &width, &height))
        return false;
    render_page(picture, width, height, call->session->look, text);
    return output_write(output, text->str, text->len, call->error);
}

static bool write_data(struct call *call, const struct report *picture, struct output *output)
{
    const struct table *table = picture_data(picture, call->report);
    bool ok = true;

    for (size_t row = 0; row < table_rows(table) && ok; row++)
        ok = output_row(output, &g_array_index(table->values, struct value, row * table->column_count),
                        table->column_count, call->error);
    return ok;
}

static bool run_export(struct call *call)
{
    struct token file = call_word(call, 0);
    g_autofree char *lower = g_ascii_strdown(file.text, -1);
    g_autoptr(Report) bare = session_picture(call->session), picture = session_caption(call->session, bare);
    size_t format = 0;

    while (FORMATS[format] != NULL && !g_str_has_suffix(lower, FORMATS[format]))
        format++;
    if (FORMATS[format] == NULL)
        return FAIL(
            call->error, file.place, "usage",
            "The name does not say which format is wanted.\nEnd it with .png, .svg, .pdf, .tsv or .txt.");
    if (picture == NULL)
        return FAIL(call->error, call->verb_place, "no_object",
                    "There is no picture yet.\nMake one first: `new bloom`, then `add apple`.");

    struct output *output = output_open(file.text, file.place, call->error);

    if (output == NULL ||
        !output_close(output,
                      format == FORMAT_TSV    ? write_data(call, picture, output)
                      : format == FORMAT_TEXT ? write_text(call, picture, output)
                                              : write_image(call, picture, (enum figure_format)format, output),
                      call->error))
        return false;
    report_field(call->report, "file", value_text(file.text));
    report_field(call->report, "format", value_text(FORMATS[format] + 1));
    report_summary(call->report, ROLE_TEXT, "Wrote %s.", SHOW_TEXT(file.text));
    return true;
}

static bool run_window(struct call *call)
{
    const struct display *display = call->session->display;
    struct display_request request = {.zoom = params_real(call->params, "zoom") / 100};
    uint64_t is_off = 0;

    if (call->words->len > 0 && !choose(call_word(call, 0).text, SWITCHES, "window setting",
                                        call_word(call, 0).place, &is_off, call->error))
        return false;
    if (params_has(call->params, "theme"))
        request.light = params_whole(call->params, "theme") ? TURN_ON : TURN_OFF;
    if (params_has(call->params, "full"))
        request.full = params_whole(call->params, "full") ? TURN_ON : TURN_OFF;
    if (display == NULL)
        return FAIL(call->error, call->verb_place, "no_display",
                    "No window can be opened from here.\n`export picture.png` needs no display.");
    if (is_off)
        display->close();
    else if (!read_given_size(call, LEAST_SIDE, LARGEST_SIDE, &request.width, &request.height) ||
             !display->open(call->session, request, call->error))
        return false;
    report_field(call->report, "open", value_flag(!is_off));
    report_summary(call->report, ROLE_TEXT,
                   is_off ? "The window is closed."
                          : "The window is open; go on typing here. `help window` lists its keys.");
    return true;
}

const struct command EXPORT_COMMAND = {
    .name = "export",
    .usage = "export FILE",
    .summary = "save the last picture as .png, .svg, .pdf or .txt, or its data as .tsv",
    .details = "It needs no display. Images are 1920x1080 unless size= says otherwise; a long table makes them "
               "taller.",
    .example = "new bloom\nadd apple pear\nexport bloom.txt",
    .least_words = 1,
    .most_words = 1,
    .words = WORDS_PATH,
    .params = {LOOK_PARAMS},
    .keeps_picture = true,
    .run = run_export,
};

const struct command WINDOW_COMMAND = {
    .name = "window",
    .usage = "window [off]",
    .summary = "mirror the pictures in a window, for the projector",
    .details =
        "In the window, Space, Right, Down and PgDn step; Left, Up and PgUp go back; P plays; U undoes; Q "
        "closes it; F "
        "fills the screen; T changes the theme; + - and 0 size the type. "
        "Sliders set parameters. Over the cells, the wheel zooms, a drag pans, and resting tells who set one.",
    .example = "window off",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .choices = SWITCHES,
    .params = {LOOK_PARAMS, (const struct param_spec[]){{"full", PARAM_FLAG, NULL, "fill the screen"}, {NULL}}},
    .keeps_picture = true,
    .run = run_window,
};
