#include "views/report/value.h"

#include "views/report/visible.h"

#include <inttypes.h>
#include <math.h>

struct value value_none(void)
{
    return (struct value){.type = VALUE_NONE};
}

struct value value_text(const char *text)
{
    return value_key(key_of(text));
}

struct value value_key(struct key key)
{
    return (struct value){.type = VALUE_TEXT, .text = key};
}

struct value value_flag(bool flag)
{
    return (struct value){.type = VALUE_FLAG, .whole = flag};
}

struct value value_count(uint64_t count)
{
    return (struct value){.type = VALUE_COUNT, .whole = count};
}

struct value value_index(uint64_t index)
{
    return (struct value){.type = VALUE_INDEX, .whole = index};
}

struct value value_integer(int64_t integer)
{
    return (struct value){.type = VALUE_INTEGER, .whole = (uint64_t)integer};
}

struct value value_bytes(uint64_t bytes)
{
    return (struct value){.type = VALUE_BYTES, .whole = bytes};
}

struct value value_hash(uint64_t hash)
{
    return (struct value){.type = VALUE_HASH, .whole = hash};
}

struct value value_list(const struct value *items, size_t count)
{
    return (struct value){.type = VALUE_LIST, .list = {items, count}};
}

struct value value_of(enum value_type type, double number)
{
    if (!isfinite(number))
        return value_none();
    if (type >= VALUE_REAL)
        return (struct value){.type = type, .real = number};
    if (number < 0 || number >= 0x1p64)
        return (struct value){.type = VALUE_REAL, .real = number};
    return (struct value){.type = type, .whole = (uint64_t)round(number)};
}

struct value value_real(double real)
{
    return value_of(VALUE_REAL, real);
}

struct value value_rate(double rate)
{
    return value_of(VALUE_RATE, rate);
}

struct value value_as(enum role role, struct value value)
{
    value.role = role;
    return value;
}

bool value_is_number(struct value value)
{
    return value.type >= VALUE_COUNT && value.type <= VALUE_FACTOR;
}

struct shown shown_format(const char *format, ...)
{
    struct shown shown;
    va_list arguments;

    va_start(arguments, format);
    g_vsnprintf(shown.text, sizeof shown.text, format, arguments);
    va_end(arguments);
    return shown;
}

static struct shown show_count(uint64_t count)
{
    return count < 1000 ? shown_format("%" PRIu64, count)
                        : shown_format("%s,%03" PRIu64, show_count(count / 1000).text, count % 1000);
}

/* Shows three significant digits, or all the digits before the point if there are more. */
static struct shown show_real(double real)
{
    double size = fabs(real);

    if (size != 0 && (size < 1e-4 || size >= 1e15))
        return shown_format("%.2e", real);
    if (size >= 99.95 || real == round(real))
        return shown_format("%s%s", real < 0 ? "-" : "", show_count((uint64_t)round(size)).text);
    return shown_format("%#.3g", real);
}

static struct shown show_rate(double rate)
{
    if (rate > 0 && rate < 1e-6)
        return shown_format("%.1e", rate);
    if (rate > 0.9995 && rate < 1) /* A rate below 1 must never be shown as 100%. */
        return shown_format(rate < 0.99995 ? "%.2f%%" : ">%.2f%%", fmin(100 * rate, 99.99));
    return shown_format("%s%%", show_real(100 * rate).text);
}

static struct shown show_scaled(double number, double base, const char *const *units)
{
    for (; number >= base && units[1] != NULL; units++)
        number /= base;
    return shown_format("%s %s", show_real(number).text, *units);
}

static struct shown show_text(struct key text)
{
    enum { LONGEST = 200 };
    g_autoptr(GString) visible = g_string_new(NULL);

    visible_append(visible, (struct key){text.bytes, MIN(text.length, LONGEST + 8)});
    if (visible->len > LONGEST)
        g_string_append(g_string_truncate(visible, g_utf8_prev_char(visible->str + LONGEST) - visible->str),
                        "…");
    return shown_format("%s", visible->str);
}

static struct shown show_list(struct value list)
{
    g_autoptr(GString) joined = g_string_new(NULL);

    for (size_t i = 0; i < list.list.count && joined->len < sizeof(struct shown); i++)
        g_string_append_printf(joined, i == 0 ? "%s" : " %s", value_show(list.list.items[i]).text);
    return show_text((struct key){joined->str, joined->len});
}

struct shown value_show(struct value value)
{
    switch (value.type) {
    case VALUE_TEXT:
        return show_text(value.text);
    case VALUE_FLAG: /* These are not translated, because commands and exported files use the same words. */
        return shown_format("%s", value.whole ? "yes" : "no");
    case VALUE_COUNT:
        return show_count(value.whole);
    case VALUE_INDEX:
    case VALUE_HASH:
        return shown_format("%" PRIu64, value.whole);
    case VALUE_INTEGER:
        return shown_format("%" PRId64, (int64_t)value.whole);
    case VALUE_BYTES:
        return show_scaled((double)value.whole, 1024,
                           (const char *[]){"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", NULL});
    case VALUE_REAL:
        return show_real(value.real);
    case VALUE_RATE:
        return show_rate(value.real);
    case VALUE_SIMILARITY:
        return shown_format("%.3f", value.real);
    case VALUE_NANOSECONDS:
        return show_scaled(value.real, 1000, (const char *[]){"ns", "us", "ms", "s", NULL});
    case VALUE_THROUGHPUT:
        return show_scaled(value.real, 1000, (const char *[]){"", "k", "M", "G", "T", NULL});
    case VALUE_FACTOR:
        return shown_format(_("%.*fx"), value.real < 10 ? 2 : 1, value.real);
    case VALUE_LIST:
        return show_list(value);
    default:
        return shown_format("-");
    }
}

struct shown value_show_ending(struct key text, size_t characters)
{
    g_autoptr(GString) visible = g_string_new(NULL);

    visible_append(visible, text);
    if ((size_t)g_utf8_strlen(visible->str, -1) <= characters)
        return shown_format("%s", visible->str);
    return shown_format("…%s", g_utf8_offset_to_pointer(visible->str + visible->len, 1 - (glong)characters));
}

struct shown value_show_decimal_size(double bytes)
{
    int power = (int)fmin(log10(fmax(bytes, 1) * 1.0005) / 3, 6);

    if (power == 0)
        return value_show(value_of(VALUE_BYTES, bytes));
    return shown_format("%.3g %cB", bytes / pow(1000, power), " kMGTPE"[power]);
}

struct shown value_show_tick(enum value_type type, double number)
{
    const char *suffix = " kMGTP";

    if (type == VALUE_RATE)
        return number > 0 && number < 1e-5 ? shown_format("%.0e", number) : shown_format("%g%%", 100 * number);
    if (fabs(number) < 1e4)
        return shown_format("%g", number);
    for (; fabs(number) >= 1000 && suffix[1] != '\0'; suffix++)
        number /= 1000;
    return shown_format("%g%c", number, *suffix);
}

/* The noun is not a literal that the compiler could check, so its %s is replaced without printf. */
struct shown value_show_quantity(uint64_t count, struct noun noun)
{
    const char *form = PLURAL(noun.singular, noun.plural, count), *number = strstr(form, "%s");

    if (number == NULL) /* a translation may spell the number out, as in "one key" */
        return shown_format("%s", form);
    return shown_format("%.*s%s%s", (int)(number - form), form, show_count(count).text, number + strlen("%s"));
}

struct shown value_show_capitalised(const char *text)
{
    struct shown shown = shown_format("%s", text);

    shown.text[0] = g_ascii_toupper(shown.text[0]);
    return shown;
}
