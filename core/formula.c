#include "core/formula.h"

#include <strings.h>

/* A recursive-descent parser: one function for each level of binding. */
struct parser {
    const char *at;
    struct formula *formula;
    unsigned depth;
    enum status status;
};

static void parse_remainder(struct parser *parser);

static void stop(struct parser *parser, enum status status)
{
    if (parser->status == STATUS_OK)
        parser->status = status;
}

static void emit(struct parser *parser, char symbol, int64_t number)
{
    if (parser->formula->count == FORMULA_MAX_TERMS)
        stop(parser, STATUS_TOO_COMPLEX);
    else
        parser->formula->terms[parser->formula->count++] = (struct term){symbol, number};
}

static bool sees(struct parser *parser, const char *token)
{
    parser->at += strspn(parser->at, " \t");
    return parser->status == STATUS_OK && strncasecmp(parser->at, token, strlen(token)) == 0;
}

static bool takes(struct parser *parser, const char *token)
{
    if (!sees(parser, token))
        return false;
    parser->at += strlen(token);
    return true;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static void parse_number(struct parser *parser)
{
    int64_t number = 0;

    if (!is_digit(*parser->at))
        stop(parser, STATUS_SYNTAX);
    for (; parser->status == STATUS_OK && is_digit(*parser->at); parser->at++)
        if (__builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, *parser->at - '0', &number))
            stop(parser, STATUS_OVERFLOW);
    emit(parser, '#', number);
}

static void parse_operand(struct parser *parser)
{
    if (takes(parser, "x")) {
        emit(parser, 'x', 0);
    } else if (takes(parser, "(")) {
        parse_remainder(parser);
        if (!takes(parser, ")"))
            stop(parser, STATUS_SYNTAX);
    } else {
        parse_number(parser);
    }
}

/* Every recursion passes through here, so this is where depth is bounded. */
static void parse_power(struct parser *parser)
{
    if (++parser->depth > FORMULA_MAX_DEPTH) {
        stop(parser, STATUS_TOO_COMPLEX);
    } else if (takes(parser, "-")) {
        emit(parser, '#', 0);
        parse_power(parser);
        emit(parser, '-', 0);
    } else {
        parse_operand(parser);
        if (takes(parser, "^")) {
            parse_power(parser);
            emit(parser, '^', 0);
        }
    }
    parser->depth--;
}

static void parse_product(struct parser *parser)
{
    parse_power(parser);
    for (;;) {
        char symbol = '*';

        if (takes(parser, "*") || takes(parser, "/") || takes(parser, "%"))
            symbol = parser->at[-1];
        else if (!sees(parser, "x") && !sees(parser, "("))
            return;
        parse_power(parser);
        emit(parser, symbol, 0);
    }
}

static void parse_sum(struct parser *parser)
{
    parse_product(parser);
    while (takes(parser, "+") || takes(parser, "-")) {
        char symbol = parser->at[-1];

        parse_product(parser);
        emit(parser, symbol, 0);
    }
}

static void parse_remainder(struct parser *parser)
{
    parse_sum(parser);
    while (takes(parser, "mod")) {
        parse_sum(parser);
        emit(parser, '%', 0);
    }
}

enum status formula_parse(struct formula *formula, const char *text, size_t *fault)
{
    struct parser parser = {.at = text, .formula = formula};

    formula->count = 0;
    parse_remainder(&parser);
    if (*parser.at != '\0')
        stop(&parser, STATUS_SYNTAX);
    *fault = (size_t)(parser.at - text);
    return parser.status;
}

static uint64_t magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

uint64_t formula_reduce(int64_t value, uint64_t m)
{
    uint64_t remainder = magnitude(value) % m;

    return value < 0 && remainder != 0 ? m - remainder : remainder;
}

/* By repeated squaring. */
static enum status power(int64_t base, int64_t exponent, int64_t *result)
{
    if (exponent < 0)
        return STATUS_NEGATIVE_POWER;
    for (*result = 1; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1 && __builtin_mul_overflow(*result, base, result))
            return STATUS_OVERFLOW;
        if (exponent > 1 && __builtin_mul_overflow(base, base, &base))
            return STATUS_OVERFLOW;
    }
    return STATUS_OK;
}

static enum status apply(char symbol, int64_t left, int64_t right, int64_t *result)
{
    if (right == 0 && (symbol == '/' || symbol == '%'))
        return STATUS_DIVISION_BY_ZERO;
    switch (symbol) {
    case '+':
        return __builtin_add_overflow(left, right, result) ? STATUS_OVERFLOW : STATUS_OK;
    case '-':
        return __builtin_sub_overflow(left, right, result) ? STATUS_OVERFLOW : STATUS_OK;
    case '*':
        return __builtin_mul_overflow(left, right, result) ? STATUS_OVERFLOW : STATUS_OK;
    case '/':
        if (left == INT64_MIN && right == -1)
            return STATUS_OVERFLOW;
        *result = left / right - (left % right != 0 && (left < 0) != (right < 0));
        return STATUS_OK;
    case '%':
        *result = (int64_t)formula_reduce(left, magnitude(right));
        return STATUS_OK;
    default:
        return power(left, right, result);
    }
}

enum status formula_evaluate(const struct formula *formula, int64_t x, int64_t *result)
{
    int64_t stack[FORMULA_MAX_TERMS], top = 0;
    size_t height = 0;

    for (size_t i = 0; i < formula->count; i++) {
        struct term term = formula->terms[i];

        if (term.symbol == 'x' || term.symbol == '#') {
            stack[height++] = top;
            top = term.symbol == 'x' ? x : term.number;
        } else {
            enum status status = height == 0 ? STATUS_SYNTAX : apply(term.symbol, stack[--height], top, &top);

            if (status != STATUS_OK)
                return status;
        }
    }
    *result = top;
    return STATUS_OK;
}

int64_t formula_argument(struct key key)
{
    bool negative = key.length > 0 && key.bytes[0] == '-';
    uint64_t x = 0;

    for (size_t i = negative; i < key.length; i++)
        x = 10 * x + (uint64_t)(key.bytes[i] - '0');
    return (int64_t)(negative ? 0 - x : x);
}
