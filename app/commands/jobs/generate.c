/* generate: writes keys to a file, as input for the jobs. */
#include "app/commands/jobs/inputs.h"

/* Writes each key on a line, and adds to the two totals. */
static bool write_keys(struct key_stream *stream, struct output *output, uint64_t *count, uint64_t *bytes,
                       struct error *error)
{
    enum read_result result = READ_OK;
    struct keys keys;

    while ((result = key_stream_next(stream, STREAM_BATCH, &keys, error)) == READ_OK) {
        for (size_t i = 0; i < keys.count; i++) {
            if (!output_line(output, keys.texts[i], error))
                return false;
            *bytes += keys.texts[i].length + 1;
        }
        *count += keys.count;
    }
    return result == READ_END;
}

static bool run_generate(struct call *call)
{
    if (!params_has(call->params, "out"))
        return FAIL(call->error, call->verb_place, ERROR_MISSING,
                    _("generate needs a file to write.\nAdd out=FILE, or out=- for standard output."));

    struct key_domain domain = job_text_domain(call->params);
    g_autoptr(Source) source = job_open_source(call, call->params, call->words, domain);

    if (source == NULL)
        return false;

    g_autoptr(KeyStream) stream = key_stream_open(source, domain, _("Writing"), call->task, call->error);
    struct output *output = NULL;
    uint64_t count = 0, bytes = 0;

    if (stream == NULL || !call_open_output(call, &output))
        return false;
    if (!write_keys(stream, output, &count, &bytes, call->error))
        return output_close(output, false, call->error);
    key_stream_note(stream, call->report);
    report_field(call->report, "count", value_count(count));
    report_field(call->report, "bytes", value_bytes(bytes));
    report_summary(call->report, ROLE_TEXT, _("Wrote %s, %s, to %s."), COUNTED(count, "%s key", "%s keys"),
                   SHOW_BYTES(bytes), SHOW_TEXT(params_text(call->params, "out")));
    return output_close(output, true, call->error);
}

const struct command GENERATE_COMMAND = {
    .name = "generate",
    .usage = N_("generate KEYS out=FILE"),
    .summary = N_("write keys to a file, as input for the jobs"),
    .details =
        N_("Random keys may repeat, unless distinct=yes. Random integers are from 0 to 2^32-1, unless among= "
           "says otherwise."),
    .example = "generate random=1000 among=500 out=numbers.txt\nonce numbers.txt keys=u32 mem=1MiB",
    .most_words = ANY_NUMBER,
    .words = WORDS_KEYS,
    .params = {(const struct param_spec[]){
                   {"out", PARAM_PATH, NULL, N_("the file to write; - is standard output")}, {NULL}},
               KEY_SOURCE_PARAMS},
    .run = run_generate,
};
