/* dump: the cells in use, or a document's signature, as text or as raw bytes. */
#include "app/commands/session/call.h"

enum { VALUES_ON_SCREEN = 2000, CHUNK = 1 << 24 };

static const struct param_spec PARAMS[] = {
    {"out", PARAM_PATH, NULL, N_("write to this file, one value on each line; - is standard output")},
    {"format", PARAM_CHOICE, "text",
     N_("raw writes the bytes: bit i is bit i%8 of byte i/8; roaring has its portable format"),
     .choices = (const char *const[]){"text", "raw", NULL}},
    {"count", PARAM_COUNT, NULL, N_("only cells that hold this; in a twobit, 1 is seen once and 2 is more"), 1},
    {NULL},
};

/* The values on their way to the report and to the file. */
struct dump {
    struct call *call;
    struct output *output; /* NULL unless they are written as text */
    GArray *listed;
    uint64_t total;
};

static bool emit(struct dump *dump, struct value value)
{
    char digits[GENERATED_KEY_BYTES];

    if (dump->total++ < REPORT_MAX_LIST)
        g_array_append_val(dump->listed, value);
    if (dump->output == NULL)
        return true;
    return output_line(dump->output,
                       value.whole <= INT64_MAX
                           ? (struct key){digits, spell_integer((int64_t)value.whole, 0, digits)}
                           : key_of(SHOW_INDEX(value.whole)),
                       dump->call->error);
}

static bool emit_cells(struct dump *dump, struct cells cells)
{
    struct call *call = dump->call;
    uint64_t wanted = params_whole(call->params, "count"), visited = 0;

    for (uint64_t cell = cells.next(cells.owner, 0); cell < cells.count;
         cell = cells.next(cells.owner, cell + 1)) {
        if (++visited % STREAM_BATCH == 0 &&
            !task_continue(call->task, _("Listing"), (double)cell, (double)cells.count, call->error))
            return false;
        if ((wanted == 0 || cells.sum(cells.owner, cell, cell + 1) == wanted) && !emit(dump, value_index(cell)))
            return false;
        if (dump->total == REPORT_MAX_LIST && dump->output == NULL && wanted == 0 && cells.are_bits) {
            dump->total = cells.sum(cells.owner, 0, cells.count);
            break;
        }
    }
    return true;
}

static bool write_raw(struct call *call, struct output *output, struct key bytes)
{
    for (size_t done = 0; done < bytes.length; done += CHUNK)
        if (!task_continue(call->task, _("Writing"), (double)done, (double)bytes.length, call->error) ||
            !output_write(output, bytes.bytes + done, MIN(bytes.length - done, CHUNK), call->error))
            return false;
    return true;
}

/* Returns the slots of the document that the command names, or NULL on error. They live as long as the report.
 */
static const uint64_t *chosen_signature(struct call *call)
{
    const struct corpus *corpus = object_corpus(call->object);
    const struct document *document = NULL;

    if (call->words->len > 0)
        document = corpus_find(corpus, call_word(call, 0).text, call_word(call, 0).place, call->error);
    else if (corpus_count(corpus) == 1)
        document = corpus_at(corpus, 0);
    else
        error_set(call->error, call->verb_place, ERROR_USAGE,
                  _("Which document's signature?\nName one: `dump A`."));
    if (document == NULL)
        return NULL;

    size_t count = corpus_rules(corpus).slots;
    uint64_t *slots = report_allocate(call->report, count, sizeof *slots);

    for (size_t j = 0; j < count; j++)
        slots[j] = corpus_export_slot(corpus, document->signature[j]);
    return slots;
}

static bool emit_signature(struct dump *dump, const uint64_t *signature)
{
    for (size_t j = 0; j < object_width(dump->call->object); j++)
        if (!emit(dump, value_hash(signature[j])))
            return false;
    return true;
}

static struct noun noun_for_values(const struct object *object)
{
    if (object_can(object, HAS_SIMILARITY))
        return (struct noun)NOUN("%s slot", "%s slots");
    if (object_is_exact(object))
        return (struct noun)NOUN("%s member", "%s members");
    return (struct noun)NOUN("%s set cell", "%s set cells");
}

static void present(struct dump *dump)
{
    struct call *call = dump->call;
    const char *path = params_text(call->params, "out");
    struct shown total = value_show_quantity(dump->total, noun_for_values(call->object));

    report_field(call->report, "count", value_count(dump->total));
    report_field(call->report, "values",
                 value_list((struct value *)(void *)dump->listed->data, dump->listed->len));
    call_note_truncation(call, dump->total);
    if (path != NULL) {
        report_summary(call->report, ROLE_TEXT, _("Wrote %s to %s."), total.text, SHOW_TEXT(path));
        return;
    }

    struct text *text = panel_text(report_panel(call->report, "values", BELOW, 1, "%s", total.text));

    for (guint i = 0; i < MIN(dump->listed->len, VALUES_ON_SCREEN); i++)
        text_add(text, ROLE_SET, "%s ", value_show(g_array_index(dump->listed, struct value, i)).text);
    if (dump->total > VALUES_ON_SCREEN)
        text_add(text, ROLE_QUIET, _("… out=FILE writes them all"));
    call->report->scrolls = true;
    report_summary(call->report, ROLE_TEXT, _("%s."), total.text);
}

/* In both of these, `signature` is NULL for an object that has cells. */
static bool dump_as_text(struct call *call, const uint64_t *signature, struct output *output)
{
    struct dump dump = {call, output, report_array(call->report, sizeof(struct value)), 0};
    bool ok =
        signature != NULL ? emit_signature(&dump, signature) : emit_cells(&dump, object_cells(call->object));

    if (!output_close(output, ok, call->error))
        return false;
    present(&dump);
    return true;
}

static bool dump_as_bytes(struct call *call, const uint64_t *signature, struct output *output)
{
    struct key parts[2] = {{0}};
    g_autoptr(GBytes) holder = NULL;
    bool ok = true;

    if (signature != NULL)
        parts[0] =
            (struct key){(const char *)signature, (size_t)object_width(call->object) * sizeof *signature};
    else if (!object_raw_bytes(call->object, parts, &holder))
        ok = fail_for_memory(call->error);
    ok = ok && write_raw(call, output, parts[0]) && write_raw(call, output, parts[1]);

    size_t bytes = parts[0].length + parts[1].length;

    if (!output_close(output, ok, call->error))
        return false;
    report_field(call->report, "bytes", value_bytes(bytes));
    report_summary(call->report, ROLE_TEXT, _("Wrote %s to %s."), SHOW_BYTES(bytes),
                   SHOW_TEXT(params_text(call->params, "out")));
    return true;
}

static bool run_dump(struct call *call)
{
    bool is_raw = params_whole(call->params, "format") == 1;
    const uint64_t *signature = NULL;
    struct output *output = NULL;

    if (object_can(call->object, HAS_SIMILARITY)) {
        signature = chosen_signature(call);
        if (signature == NULL)
            return false;
    } else if (call->words->len > 0) {
        return REFUSE(call, _("%s has no documents to name.\nType `dump`, or `dump @NAME` for another object."),
                      A_KIND(call));
    }
    if (is_raw && !params_has(call->params, "out"))
        return FAIL(call->error, params_place(call->params, "format"), ERROR_MISSING,
                    _("Raw bytes go to a file.\nAdd out=FILE."));
    if (!call_open_output(call, &output))
        return false;
    return is_raw ? dump_as_bytes(call, signature, output) : dump_as_text(call, signature, output);
}

const struct command DUMP_COMMAND = {
    .name = "dump",
    .usage = N_("dump [DOCUMENT] out=FILE"),
    .summary = N_("list a bitmap's members in order, a filter's set cells, or a signature"),
    .example = "new bitmap m=32\nadd 22 3 7 3 16\ndump",
    .target = ONE_OBJECT,
    .most_words = 1,
    .words = WORDS_FREE,
    .params = {PARAMS},
    .names_documents = true,
    .run = run_dump,
};
