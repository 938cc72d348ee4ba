/* hash: a key's bytes, and what hash functions make of them. */
#include "app/commands/session/call.h"
#include "core/hashing/universal.h"

#include <inttypes.h>

enum { KEYS_SPELLED_OUT = 8 };

static const struct param_spec PARAMS[] = {
    {"fn", PARAM_CHOICES, "xxh3", N_("one or more hash functions"), .choices = HASH_NAMES},
    {"seed", PARAM_SEED, "0", N_("for xxh3, xxh64, murmur3 and universal")},
    {"char", PARAM_CHOICE, "signed", N_("how bkdr, ap and djb read bytes above 127"), .choices = CHAR_SIGNS},
    {"m", PARAM_COUNT, NULL, N_("also give each value mod m"), 1},
    {"out", PARAM_PATH, NULL, N_("write the values to this file, one on each line")},
    {NULL},
};

static const char *hex_bytes(struct report *report, struct key key)
{
    static const char DIGITS[] = "0123456789abcdef";
    char *text = report_allocate(report, 3 * key.length + 1, 1);

    for (size_t i = 0; i < key.length; i++) {
        text[3 * i] = DIGITS[(unsigned char)key.bytes[i] / 16];
        text[3 * i + 1] = DIGITS[(unsigned char)key.bytes[i] % 16];
        text[3 * i + 2] = i + 1 < key.length ? ' ' : '\0';
    }
    return text;
}

static struct value whole_digest(struct report *report, enum hash_function function, struct key key)
{
    if (function != HASH_SHA256 && function != HASH_SHA1)
        return value_none();

    g_autofree char *digest = g_compute_checksum_for_data(
        function == HASH_SHA1 ? G_CHECKSUM_SHA1 : G_CHECKSUM_SHA256, (const guchar *)key.bytes, key.length);

    report_note(report, _("The value of a SHA is its digest's first 8 bytes, read little-endian."));
    return report_keep(report, value_text(digest));
}

static bool hash_one(struct call *call, struct key key, struct table *results, struct output *output)
{
    const GArray *functions = params_find(call->params, "fn")->list;
    uint64_t m = params_whole(call->params, "m");

    for (guint i = 0; i < functions->len; i++) {
        struct hasher hasher = {(enum hash_function)g_array_index(functions, uint64_t, i),
                                params_whole(call->params, "seed"), params_whole(call->params, "char") == 1};
        uint64_t value = hash_key(hasher, key);

        if (hasher.seed != 0 && !hash_takes_seed(hasher.function))
            report_note(call->report, _("%s takes no seed."), HASH_NAMES[hasher.function]);
        if (hasher.function == HASH_UNIVERSAL)
            report_note(call->report, _("This seed chooses a = %s and b = %s."),
                        SHOW_INDEX(universal_choose(hasher.seed).a),
                        SHOW_INDEX(universal_choose(hasher.seed).b));
        if (table_rows(results) < REPORT_MAX_LIST)
            TABLE_ROW(results, value_key(key), value_text(HASH_NAMES[hasher.function]),
                      value_as(ROLE_SET, value_hash(value)),
                      value_as(ROLE_QUIET,
                               value_text(report_format(call->report, "%0*" PRIx64,
                                                        (int)(hash_bits(hasher.function) + 3) / 4, value))),
                      m > 0 ? value_as(ROLE_CURRENT, value_index(value % m)) : value_none(),
                      value_text(hex_bytes(call->report, key)),
                      whole_digest(call->report, hasher.function, key));
        if (output != NULL && !output_line(output, key_of(SHOW_INDEX(value)), call->error))
            return false;
    }
    return true;
}

static void present(struct call *call, struct table *results, uint64_t keys)
{
    struct report *report = call->report;
    size_t functions = params_find(call->params, "fn")->list->len;

    if (keys > 0 && keys <= KEYS_SPELLED_OUT) {
        struct table *bytes = panel_table(
            panel_numbered(report_panel(report, "bytes", BELOW, 1, _("A key is its bytes, in UTF-8"))),
            TABLE(report, NULL, {.title = _("key")}, {.title = _("length")}, {NULL, _("bytes"), FIT_WRAP}));

        for (size_t row = 0; row < table_rows(results); row += functions)
            TABLE_ROW(bytes, table_at(results, row, 0), value_count(table_at(results, row, 0).text.length),
                      value_as(ROLE_SET, table_at(results, row, 5)));
    }

    struct panel *panel = report_panel(report, "values", BELOW, 1, _("Hash values"));

    panel->numbered = report->panels->len > 1;
    panel_table(panel, results);
    report->scrolls = true;
    call_note_truncation(call, keys * functions);
    if (table_rows(results) == 1)
        report_summary(report, ROLE_TEXT, _("%s of %s is %s."), params_text(call->params, "fn"),
                       value_show(table_at(results, 0, 0)).text, value_show(table_at(results, 0, 2)).text);
    else
        report_summary(report, ROLE_TEXT, _("Hashed %s with %s."), COUNTED(keys, "%s key", "%s keys"),
                       params_text(call->params, "fn"));
}

static void note_other_function(const struct call *call)
{
    const struct object *current = call->workspace->current;
    const struct hashing *hashing =
        current != NULL && object_can(current, CAN_INSERT) ? object_domain(current).hashing : NULL;

    if (hashing != NULL && hashing->scheme != PROBES_FORMULAS && !params_typed(call->params, "fn") &&
        hashing->hashers[0].function != HASH_XXH3)
        report_note(call->report, _("%s uses another function. To see its values, give fn=%s."),
                    SHOW_TEXT(object_name(current)), HASH_NAMES[hashing->hashers[0].function]);
}

static bool run_hash(struct call *call)
{
    g_autoptr(Source) source = call_source(call);
    g_autoptr(KeyStream) stream = call_open_keys(call, source, _("Hashing"));
    struct table *results =
        TABLE(call->report, "results", {"key", _("key")}, {"function", _("function")}, {"value", _("value")},
              {"hex", _("in hex"), FIT_OPTIONAL}, {"cell", params_has(call->params, "m") ? _("mod m") : NULL},
              {"bytes"}, {"digest"});
    enum read_result result = READ_OK;
    struct output *output = NULL;
    struct keys keys;
    uint64_t total = 0;

    if (stream == NULL || !call_open_output(call, &output))
        return false;
    while (result == READ_OK && (result = key_stream_next(stream, STREAM_BATCH, &keys, call->error)) == READ_OK)
        for (size_t i = 0; i < keys.count && result == READ_OK; i++, total++)
            if (!hash_one(call, keys.texts[i], results, output))
                result = READ_FAILED;
    if (!output_close(output, result == READ_END, call->error))
        return false;
    key_stream_note(stream, call->report);
    present(call, results, total);
    note_other_function(call);
    return true;
}

const struct command HASH_COMMAND = {
    .name = "hash",
    .usage = N_("hash KEYS fn=NAME,..."),
    .summary = N_("show keys' bytes and their hash values"),
    .details = N_(
        "Over a key's bytes c, in 64-bit arithmetic: bkdr is h = 131h + c from 0; djb is h = 33h + c from "
        "5381; ap starts from 0, and XORs h with (h<<7) XOR c XOR (h>>3) at even places and with NOT((h<<11) "
        "XOR c XOR (h>>5)) at odd ones. The 32-bit versions in many books give other values, as does "
        "Partow's own AP hash. java is String.hashCode, unsigned. crc32 is that of zlib. universal is (ax + b) "
        "mod p, with "
        "p = 2^61 - 1, and a and b chosen by the seed."),
    .example = "hash 百度 café fn=xxh3,bkdr m=64",
    .most_words = ANY_NUMBER,
    .words = WORDS_KEYS,
    .params = {PARAMS, KEY_SOURCE_PARAMS},
    .run = run_hash,
};
