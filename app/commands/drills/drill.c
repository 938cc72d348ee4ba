#include "app/commands/drills/drill.h"

#include "app/language/blanks.h"
#include "app/language/param_values.h"

const char *const QUESTION_TYPES[] = {N_("number"), N_("choice"), N_("trace"), NULL};
const char *const UNITS[] = {"bytes", "count", "rate", "exact", "list", "set", "choice", NULL};

static const char *const KEYWORDS[KEY_COUNT + 1] = {
    "topic", "lesson", "draw",  "let", "require", "setup",  "peek", "trace",   "ask", "code", "answer",
    "unit",  "right",  "wrong", "why", "slip",    "accept", "hint", "working", "run", "say"};
static const char *const HEADINGS[STAGE_COUNT + 1] = {"method", "question", "follow-up"};

struct parser {
    struct report *owner;
    const char *file;
    GPtrArray *drills;
    struct error *error;
    unsigned number;
    struct drill *drill;        /* NULL before the first */
    struct section *section;    /* the same */
    const char *topic, *lesson; /* that stand before the first drill, for all of them */
};

static struct drill_line *line_at(struct section section, guint i)
{
    return &g_array_index(section.lines, struct drill_line, i);
}

const struct drill_line *section_find(struct section section, enum keyword keyword)
{
    for (guint i = 0; i < section.lines->len; i++)
        if (line_at(section, i)->keyword == keyword)
            return line_at(section, i);
    return NULL;
}

enum question_type section_type(struct section section)
{
    if (section_find(section, KEY_RIGHT) != NULL)
        return TYPE_CHOICE;
    return section_find(section, KEY_TRACE) != NULL ? TYPE_TRACE : TYPE_NUMBER;
}

const char *drill_prose(const struct drill *drill, const char *text)
{
    return drill->is_built_in ? _(text) : text;
}

#define FAIL_AT(parser, line, ...)                                                                             \
    (error_set((parser)->error, NOWHERE, ERROR_FORMAT, __VA_ARGS__), (parser)->number = (line), false)
#define FAIL_HERE(parser, ...) FAIL_AT(parser, (parser)->number, __VA_ARGS__)

static bool check_choices(struct parser *parser, struct section section)
{
    unsigned count = 0;

    for (guint i = 0; i < section.lines->len; i++) {
        const struct drill_line *line = line_at(section, i);

        count += line->keyword == KEY_RIGHT || line->keyword == KEY_WRONG;
        if (line->keyword == KEY_WRONG && (i + 1 == section.lines->len || line[1].keyword != KEY_WHY))
            return FAIL_AT(parser, line->number,
                           _("this wrong choice does not say why it fails.\nPut a line why: after it."));
        if (line->keyword == KEY_WHY && (i == 0 || line[-1].keyword != KEY_WRONG))
            return FAIL_AT(parser, line->number,
                           _("why: must follow a line wrong:.\nFor the right choice, use working:."));
    }
    if (section_type(section) != TYPE_CHOICE && count > 0)
        return FAIL_AT(parser, section.number, _("this question has no right choice.\nAdd a line right:."));
    if (count == 1 || count > MOST_CHOICES)
        return FAIL_AT(parser, section.number,
                       _("a question must have from 2 to %d choices.\nGive one right:, and some wrong:."),
                       MOST_CHOICES);
    return true;
}

static bool check_question(struct parser *parser, struct section section)
{
    const struct drill_line *unit = section_find(section, KEY_UNIT),
                            *answer = section_find(section, KEY_ANSWER);
    uint64_t index = 0;

    if (section_find(section, KEY_ASK) == NULL)
        return FAIL_AT(parser, section.number, _("this question asks nothing.\nAdd a line ask:."));
    if (!check_choices(parser, section))
        return false;
    if ((answer == NULL) != (section_type(section) == TYPE_CHOICE))
        return FAIL_AT(parser, answer != NULL ? answer->number : section.number,
                       _("a question must have either an answer or choices.\nGive it a line answer:, or lines "
                         "right: and wrong:."));
    if (unit != NULL && (!find_choice(unit->text, UNITS, &index) || index == UNIT_CHOICE))
        return FAIL_AT(parser, unit->number,
                       _("there is no unit \"%s\".\nChoose from: bytes, count, rate, exact, list, set."),
                       SHOW_TEXT(unit->text));
    return true;
}

static bool end_drill(struct parser *parser)
{
    const struct drill *drill = parser->drill;

    if (drill != NULL && drill->questions[STAGE_MAIN].lines == NULL)
        return FAIL_AT(parser, drill->head.number,
                       _("this drill has no main question.\nAdd one, under a line ## Question."));
    for (size_t i = 0; drill != NULL && i < STAGE_COUNT; i++)
        if (drill->questions[i].lines != NULL && !check_question(parser, drill->questions[i]))
            return false;
    return true;
}

static void begin_section(struct parser *parser, struct section *section)
{
    *section = (struct section){report_array(parser->owner, sizeof(struct drill_line)), parser->number};
    parser->section = section;
}

static const char *trimmed(struct parser *parser, const char *start, const char *end)
{
    struct key text = trim((struct key){start, (size_t)(end - start)});

    return report_format(parser->owner, "%.*s", (int)text.length, text.bytes);
}

/* Splits at the first colon, which may be a full-width one. `*after` is NULL if there is none. */
static const char *split_at_colon(struct parser *parser, const char *line, const char **after)
{
    const char *colon = line + strcspn(line, ":"), *wide = strstr(line, "："), *end = line + strlen(line);

    colon = wide != NULL && wide < colon ? wide : colon;
    *after = colon < end ? trimmed(parser, g_utf8_next_char(colon), end) : NULL;
    return trimmed(parser, line, colon);
}

static bool begin_drill(struct parser *parser, const char *heading)
{
    const char *title = NULL, *name = split_at_colon(parser, heading, &title);

    if (!end_drill(parser))
        return false;
    if (!g_regex_match_simple("^[\\p{L}\\p{N}_-]{1,40}$", name, 0, 0))
        return FAIL_HERE(parser, _("a drill's name must be one word.\nWrite it as: # name: A title"));
    for (guint i = 0; i < parser->drills->len; i++)
        if (g_ascii_strcasecmp(((struct drill *)parser->drills->pdata[i])->name, name) == 0)
            return FAIL_HERE(parser, _("there is a drill %s already.\nGive this one another name."), name);
    parser->drill = report_allocate(parser->owner, 1, sizeof *parser->drill);
    *parser->drill =
        (struct drill){name, title != NULL ? title : name, parser->topic, parser->lesson, parser->file};
    begin_section(parser, &parser->drill->head);
    g_ptr_array_add(parser->drills, parser->drill);
    return true;
}

static bool begin_question(struct parser *parser, const char *heading)
{
    uint64_t stage = 0;

    if (parser->drill == NULL)
        return FAIL_HERE(parser,
                         _("this question belongs to no drill.\nStart one above it, with: # name: A title"));
    if (!find_choice(trimmed(parser, heading, heading + strlen(heading)), HEADINGS, &stage))
        return FAIL_HERE(parser,
                         _("this is not a question's heading.\nUse ## Method, ## Question or ## Follow-up."));
    for (uint64_t later = stage; later < STAGE_COUNT; later++)
        if (parser->drill->questions[later].lines != NULL)
            return FAIL_HERE(parser, _("this heading is repeated, or out of order.\nA drill has at most one "
                                       "each of Method, Question and Follow-up, in that order."));
    begin_section(parser, &parser->drill->questions[stage]);
    return true;
}

static bool give_homework_text(struct parser *parser, struct drill_line line)
{
    for (guint i = parser->section->lines->len; i-- > 0;) {
        struct drill_line *usual = line_at(*parser->section, i);

        if (usual->keyword == line.keyword && g_str_equal(usual->name, line.name)) {
            usual->for_homework = line.text;
            usual->homework_number = line.number;
            return true;
        }
    }
    return FAIL_HERE(parser, _("there is no such line above for homework to change.\nWrite the usual line "
                               "first, in the same section."));
}

static bool check_line(struct parser *parser, struct drill_line line, bool is_for_homework)
{
    enum keyword keyword = line.keyword;
    bool names_variable = keyword == KEY_DRAW || keyword == KEY_LET;
    bool takes_name = names_variable || keyword == KEY_SLIP || keyword == KEY_ACCEPT;
    bool is_single = keyword == KEY_ASK || keyword == KEY_ANSWER || keyword == KEY_UNIT ||
                     keyword == KEY_RIGHT || keyword == KEY_HINT || keyword == KEY_WORKING ||
                     keyword == KEY_SAY;

    if (line.text[0] == '\0')
        return FAIL_HERE(
            parser,
            _("nothing follows the colon.\nWrite the text on the same line, and indent any more lines of it."));
    if (takes_name != (line.name[0] != '\0'))
        return FAIL_HERE(
            parser,
            takes_name
                ? _("%s needs something before the colon.\nFor example: draw n: 1..9, or slip 2 * n: Why.")
                : _("%s takes nothing before the colon.\nPut the colon straight after it."),
            KEYWORDS[keyword]);
    if (names_variable && !g_regex_match_simple("^(?!(e|pi)$)[A-Za-z][A-Za-z0-9_]*$", line.name, 0, 0))
        return FAIL_HERE(parser,
                         _("%s cannot be a number's name.\nUse letters, digits and _, and not e or pi."),
                         SHOW_TEXT(line.name));
    if (keyword > KEY_LESSON && parser->drill == NULL)
        return FAIL_HERE(parser,
                         _("this line belongs to no drill.\nStart one above it, with: # name: A title"));
    if (keyword >= KEY_TRACE && parser->section == &parser->drill->head)
        return FAIL_HERE(parser, _("%s: belongs to a question.\nPut a line ## Question above it."),
                         KEYWORDS[keyword]);
    if (is_single && !is_for_homework && section_find(*parser->section, keyword) != NULL)
        return FAIL_HERE(parser,
                         _("this question has a line %s: already.\nTo go on with a line, indent the next."),
                         KEYWORDS[keyword]);
    return true;
}

static bool take_line(struct parser *parser, const char *text)
{
    bool is_for_homework = g_str_has_prefix(text, "homework ");
    struct drill_line line = {.number = parser->number};
    const char *start = split_at_colon(parser, text + (is_for_homework ? strlen("homework ") : 0), &line.text);
    g_autofree char *word = g_strndup(start, strcspn(start, " \t"));
    uint64_t keyword = 0;

    if (line.text == NULL)
        return FAIL_HERE(parser, _("this line has no colon.\nStart it with a word such as ask:. To go on with "
                                   "the line above, indent it; start a comment with //."));
    if (!choose(word, KEYWORDS, _("keyword"), NOWHERE, &keyword, parser->error))
        return false;
    line.keyword = (enum keyword)keyword;
    line.name = trimmed(parser, start + strlen(word), start + strlen(start));
    if (!check_line(parser, line, is_for_homework))
        return false;
    if (keyword == KEY_CODE && g_str_has_prefix(text, "code: ")) /* Its indentation counts. */
        line.text = report_format(parser->owner, "%s", text + strlen("code: "));
    if (keyword == KEY_TOPIC)
        *(parser->drill != NULL ? &parser->drill->topic : &parser->topic) = line.text;
    else if (keyword == KEY_LESSON)
        *(parser->drill != NULL ? &parser->drill->lesson : &parser->lesson) = line.text;
    else if (is_for_homework)
        return give_homework_text(parser, line);
    else
        g_array_append_val(parser->section->lines, line);
    return true;
}

/* An indented line that starts with a keyword is a line of its own. */
static bool goes_on(const char *line)
{
    struct key text = trim(key_of(line));
    g_autofree char *word = g_strndup(text.bytes, strcspn(text.bytes, ":"));

    return g_ascii_isspace(line[0]) && text.length > 0 &&
           !(strchr(line, ':') != NULL && g_strv_contains(KEYWORDS, word)) &&
           !g_regex_match_simple("^\\s+(homework )?(draw|let) \\w+:", line, 0, 0);
}

/* Joins the indented lines that follow line i to it, and moves `*i` to the last of them. */
static char *join_continued(char **lines, size_t *i)
{
    GString *whole = g_string_new(g_strstrip(lines[*i]));

    while (whole->len > 0 && whole->str[0] != '#' && lines[*i + 1] != NULL && goes_on(lines[*i + 1]))
        g_string_append(g_string_append_c(whole, ' '), g_strstrip(lines[++*i]));
    return g_string_free(whole, FALSE);
}

bool drills_parse(const char *text, const char *file, struct report *owner, GPtrArray *drills,
                  struct error *error)
{
    struct parser parser = {owner, report_format(owner, "%s", file), drills, error, .topic = "own"};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool ok = true;

    for (size_t i = 0; ok && lines[i] != NULL; i++) {
        parser.number = (unsigned)i + 1;

        g_autofree char *line = join_continued(lines, &i);

        if (g_str_has_prefix(line, "##"))
            ok = begin_question(&parser, line + 2);
        else if (line[0] == '#')
            ok = begin_drill(&parser, line + 1);
        else if (line[0] != '\0' && !g_str_has_prefix(line, "//"))
            ok = take_line(&parser, line);
    }
    if (ok && parser.drill == NULL)
        ok = FAIL_AT(&parser, 1, _("there is no drill in this file.\nStart one with: # name: A title"));
    if (ok && end_drill(&parser))
        return true;
    return error_in_file(error, file, parser.number);
}
