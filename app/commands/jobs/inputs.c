#include "app/commands/jobs/inputs.h"

#include <unistd.h>

struct key_domain job_text_domain(const Params *params)
{
    return (struct key_domain){KEYS_TEXT,
                               params_whole(params, "like") == LIKE_INT ? UINT64_C(1) << 32 : TEXT_UNIVERSE};
}

struct source *job_open_source(struct call *call, const Params *params, const GArray *words,
                               struct key_domain domain)
{
    struct source_request request = call_source_request(call, domain);

    request.words = words;
    request.params = params;
    request.is_restoring = false;
    request.reads_once = true;
    return source_new(&request, call->error);
}

/* If `path` is NULL, the source is the one that the parameters name. */
static bool add_source(struct call *call, struct job *job, struct key_domain domain, size_t side,
                       const char *path, struct place place)
{
    g_autoptr(Params) params = params_copy(call->params);
    g_autoptr(GArray) no_words = g_array_new(FALSE, FALSE, sizeof(struct token));

    if (path != NULL && !params_parse(params, spec_find(KEY_SOURCE_PARAMS, "file"), path, place, call->error))
        return false;

    struct source *source = job_open_source(call, params, no_words, domain);

    if (source == NULL)
        return false;

    job_add_source(job, side, source);
    return true;
}

bool job_add_named_sources(struct call *call, struct job *job, const struct job_request *request)
{
    bool has_source = params_has(call->params, "file") || params_has(call->params, "range") ||
                      params_has(call->params, "random");
    bool has_pipe = false;

    if (call->words->len == 0 && !has_source && (!call_may_read_stdin(call) || isatty(STDIN_FILENO)))
        return FAIL(call->error, call->verb_place, ERROR_USAGE,
                    _("%s needs a file to read.\nName one, or try `%s random=1e6 among=1e6`."),
                    call->command->name, call->command->name);
    if (call->words->len == 0)
        return add_source(call, job, request->domain, 0, has_source ? NULL : "-", NOWHERE);
    for (guint i = 0; i < call->words->len; i++) {
        struct token word = call_word(call, i);
        bool is_pipe = g_str_equal(word.text, "-");
        size_t side = request->question == ASK_COMMON ? i : 0;

        if (has_source)
            return FAIL(call->error, word.place, ERROR_CONFLICT,
                        _("This command names files, and another source too.\nGive only the files."));
        if (is_pipe && has_pipe)
            return FAIL(call->error, word.place, ERROR_CONFLICT,
                        _("Standard input can be read only once.\nName a file in place of one -."));
        has_pipe |= is_pipe;
        if (!add_source(call, job, request->domain, side, word.text, word.place))
            return false;
    }
    return true;
}
