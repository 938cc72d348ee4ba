#include "app/language/lexer.h"
#include "app/language/blanks.h"

struct lexer {
    bool names_have_dots;
    const char *last_apostrophe; /* the last one in the line that ends a word, or NULL */
};

static bool ends_token(const char *at)
{
    return *at == '\0' || is_space(at);
}

static bool is_one_of(const char *at, const char *characters)
{
    return *at != '\0' && g_utf8_strchr(characters, -1, g_utf8_get_char(at)) != NULL;
}

/* Returns the quotes that would close the one at `at`, or NULL if no quote opens there. Either curly double
 * quote may open, because input methods produce both. An apostrophe opens a quote only if another one ends a
 * word later in the line, so 'tis is a plain word. */
static const char *closing_quotes(struct lexer lexer, const char *at)
{
    if (*at == '"')
        return "\"";
    if (is_one_of(at, "“”"))
        return "“”";
    return is_one_of(at, "'‘") && lexer.last_apostrophe != NULL && lexer.last_apostrophe > at ? "'’" : NULL;
}

/* The value of an escape such as \x0a, or -1 if there is none at `at`. */
static int escape_code(const char *at)
{
    if (at[0] != '\\' || at[1] != 'x' || !g_ascii_isxdigit(at[2]) || !g_ascii_isxdigit(at[3]))
        return -1;
    return 16 * g_ascii_xdigit_value(at[2]) + g_ascii_xdigit_value(at[3]);
}

/* Returns where the quoted text ends, or NULL if it never does. */
static const char *read_quoted(const char *at, const char *closers, bool has_codes, GString *text,
                               struct token *token)
{
    for (at = g_utf8_next_char(at); *at != '\0'; at = g_utf8_next_char(at)) {
        if (is_one_of(at, closers) && (closers[0] != '\'' || ends_token(g_utf8_next_char(at))))
            return g_utf8_next_char(at);

        int code = has_codes ? escape_code(at) : -1;

        if (code >= 0) {
            token->has_high_code |= code >= 0x80;
            g_string_append_unichar(text, (gunichar)code);
            at += 3;
            continue;
        }
        if (at[0] == '\\' && (at[1] == '"' || at[1] == '\\'))
            at++;
        g_string_append_unichar(text, g_utf8_get_char(at));
    }
    return NULL;
}

/* The length of the name in name=value, or 0. */
static size_t name_length(const char *at, bool has_dots)
{
    size_t length = 0;

    while (g_ascii_isalpha(at[length]) || at[length] == '_' ||
           (length > 0 && (g_ascii_isdigit(at[length]) || (has_dots && at[length] == '.'))))
        length++;
    return is_one_of(at + length, "=＝") ? length : 0;
}

/* The length of a bracketed list of numbers, such as [1187, 2143], or 0 if none starts here. */
static size_t list_length(const char *at)
{
    const char *end = at + 1;

    if (*at != '[' && *at != '{')
        return 0;
    while (is_one_of(end, "0123456789, ，"))
        end = g_utf8_next_char(end);
    return *end == (*at == '[' ? ']' : '}') ? (size_t)(end - at) + 1 : 0;
}

/* Chinese has a comma between m=64 and k=3. */
static bool is_comma_between_parameters(const char *at)
{
    return g_str_has_prefix(at, "，") && (g_ascii_isdigit(at[-1]) || at[-1] == '%') &&
           name_length(g_utf8_next_char(at), false) > 0;
}

static const char *read_token(struct lexer lexer, const char *at, struct token *token)
{
    GString *text = g_string_new(NULL);
    size_t name = name_length(at, lexer.names_have_dots);

    if (name > 0) {
        token->type = TOKEN_PARAMETER;
        token->name = g_ascii_strdown(at, (gssize)name);
        at = g_utf8_next_char(at + name);
    } else if (at[0] == '@' && !ends_token(at + 1)) {
        token->type = TOKEN_OBJECT;
        at++;
    }

    bool has_codes = at[0] == '$' && at[1] == '"';

    if (has_codes)
        at++;

    const char *closers = closing_quotes(lexer, at), *list_end = at + (name > 0 ? list_length(at) : 0);

    token->quoted = closers != NULL;
    if (token->quoted)
        at = read_quoted(at, closers, has_codes, text, token);
    for (; !token->quoted && (at < list_end || !ends_token(at)); at = g_utf8_next_char(at)) {
        if (name > 0 && is_comma_between_parameters(at)) {
            at = g_utf8_next_char(at);
            break;
        }
        g_string_append_unichar(text, g_utf8_get_char(at));
    }
    token->length = text->len;
    token->text = g_string_free(text, FALSE);
    return at;
}

static void token_clear(void *element)
{
    struct token *token = element;

    g_free(token->name);
    g_free(token->text);
}

static GArray *cut(struct lexer lexer, const char *line, struct error *error)
{
    g_autoptr(GArray) tokens = g_array_new(FALSE, TRUE, sizeof(struct token));
    const char *at = skip_byte_order_mark(key_of(line)).bytes, *invalid = NULL;

    g_array_set_clear_func(tokens, token_clear);
    if (!g_utf8_validate(line, -1, &invalid)) {
        error_set(error, (struct place){(size_t)(invalid - line), 1}, ERROR_ENCODING,
                  _("This command is not UTF-8 text.\nSet the terminal, or save the script, as UTF-8."));
        return NULL;
    }
    for (const char *each = at; *each != '\0'; each = g_utf8_next_char(each))
        if (is_one_of(each, "'’") && ends_token(g_utf8_next_char(each)))
            lexer.last_apostrophe = each;
    for (;;) {
        while (is_space(at))
            at = g_utf8_next_char(at);
        if (*at == '\0' || (*at == '#' && tokens->len == 0))
            return g_steal_pointer(&tokens);

        struct token token = {.place.start = (size_t)(at - line)};

        at = read_token(lexer, at, &token);
        token.place.length = (at != NULL ? (size_t)(at - line) : strlen(line)) - token.place.start;
        g_array_append_val(tokens, token);
        if (at == NULL) {
            error_set(error, token.place, ERROR_SYNTAX,
                      _("This quote is never closed.\nEnd it with a matching quote; write \\\" for a quote "
                        "inside it."));
            return NULL;
        }
    }
}

GArray *lex(const char *line, struct error *error)
{
    return cut((struct lexer){.names_have_dots = false}, line, error);
}

GArray *lex_paths(const char *line, struct error *error)
{
    return cut((struct lexer){.names_have_dots = true}, line, error);
}

static bool is_inside_quotes(const char *text)
{
    struct error error = {0};
    g_autoptr(GArray) tokens = lex(text, &error);
    bool is_open = tokens == NULL && error.code == ERROR_SYNTAX;

    error_clear(&error);
    return is_open;
}

GPtrArray *split_into_commands(const char *text)
{
    GPtrArray *commands = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    g_autoptr(GString) command = g_string_new(NULL);

    for (char **line = lines; *line != NULL; line++) {
        /* A line with no quote cannot close an open one, so the command need not be lexed again. */
        bool stays_open = command->len > 0 && strpbrk(*line, "\"“”") == NULL;

        g_string_append(command, *line);
        if (line[1] != NULL && (stays_open || is_inside_quotes(command->str))) {
            g_string_append_c(command, '\n');
            continue;
        }
        if (command->str[strspn(command->str, " \t")] != '\0')
            g_ptr_array_add(commands, g_strdup(command->str));
        g_string_truncate(command, 0);
    }
    return commands;
}

void append_word(GString *line, const char *text)
{
    append_token(line, (struct token){.text = (char *)text, .length = strlen(text)});
}

void append_token(GString *line, struct token token)
{
    const char *text = token.text, *end = text + token.length;
    bool is_plain = g_utf8_validate(text, -1, NULL) && *text != '\0' && !is_one_of(text, "\"“”'‘@#$\uFEFF") &&
                    name_length(text, false) == 0,
         has_codes = false;

    for (const char *at = text; is_plain && *at != '\0'; at = g_utf8_next_char(at))
        is_plain = !is_space(at);
    for (const char *at = text; at < end; at++)
        has_codes |= g_ascii_iscntrl(*at);
    if (is_plain && !has_codes) {
        g_string_append(line, text);
        return;
    }
    g_string_append(line, has_codes ? "$\"" : "\"");
    for (; text < end; text++) {
        if (g_ascii_iscntrl(*text))
            g_string_append_printf(line, "\\x%02x", *text);
        else if (*text == '"' || *text == '\\')
            g_string_append_printf(line, "\\%c", *text);
        else
            g_string_append_c(line, *text);
    }
    g_string_append_c(line, '"');
}

char *line_from_arguments(char *const *arguments)
{
    GString *line = g_string_new(NULL);

    for (; *arguments != NULL; arguments++) {
        const char *text = *arguments;
        size_t name = g_utf8_validate(text, -1, NULL) ? name_length(text, false) : 0;
        const char *value =
            name > 0 ? g_utf8_next_char(text + name) : text + (text[0] == '@' && text[1] != '\0');

        if (line->len > 0)
            g_string_append_c(line, ' ');
        g_string_append_len(line, text, value - text);
        append_word(line, value);
    }
    return g_string_free(line, FALSE);
}
