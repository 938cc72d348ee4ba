#include "app/input/record_copy.h"

#include "app/input/gzip.h"

#include <errno.h>

enum { CHUNK = 1 << 14 };

struct record_copy {
    struct output *output;
    struct deflater *deflater; /* NULL unless it is compressed */
    GIConv encoder;            /* NULL for UTF-8 */
    bool has_record, is_within_line;
};

static bool write_bytes(void *output, struct key bytes, struct error *error)
{
    return output_write(output, bytes.bytes, bytes.length, error);
}

struct record_copy *record_copy_new(struct output *output, const char *path, const char *encoding)
{
    struct record_copy copy = {output, g_str_has_suffix(path, ".gz") ? deflater_new(write_bytes, output) : NULL,
                               encoding != NULL ? g_iconv_open(encoding, "UTF-8") : NULL};

    return g_memdup2(&copy, sizeof copy);
}

void record_copy_free(struct record_copy *copy)
{
    if (copy->encoder != NULL && (gintptr)copy->encoder != -1)
        g_iconv_close(copy->encoder);
    g_clear_pointer(&copy->deflater, deflater_free);
    g_free(copy);
}

static bool put(struct record_copy *copy, struct key bytes, struct error *error)
{
    return copy->deflater != NULL ? deflater_write(copy->deflater, bytes, false, error)
                                  : write_bytes(copy->output, bytes, error);
}

bool record_copy_text(struct record_copy *copy, struct key text, struct error *error)
{
    if (text.length == 0)
        return true;
    copy->is_within_line = text.bytes[text.length - 1] != '\n' && text.bytes[text.length - 1] != '\r';
    if (copy->encoder == NULL)
        return put(copy, text, error);
    for (char *in = (char *)text.bytes; text.length > 0;) {
        char encoded[CHUNK], *out = encoded;
        gsize room = sizeof encoded;

        if ((gintptr)copy->encoder == -1 ||
            (g_iconv(copy->encoder, &in, &text.length, &out, &room) == (gsize)-1 && errno != E2BIG))
            return FAIL(error, NOWHERE, ERROR_ENCODING,
                        _("A record cannot be written in the encoding that it was read in.\nConvert the file "
                          "to UTF-8 first."));
        if (!put(copy, (struct key){encoded, sizeof encoded - room}, error))
            return false;
    }
    return true;
}

bool record_copy_add(struct record_copy *copy, struct key gap, struct key record, struct error *error)
{
    bool ok =
        (!copy->has_record || record_copy_text(copy, gap, error)) && record_copy_text(copy, record, error);

    copy->has_record = true;
    return ok;
}

bool record_copy_end_line(struct record_copy *copy, struct error *error)
{
    return !copy->is_within_line || record_copy_text(copy, key_of("\n"), error);
}

bool record_copy_finish(struct record_copy *copy, struct error *error)
{
    return copy->deflater == NULL || deflater_write(copy->deflater, key_of(""), true, error);
}
