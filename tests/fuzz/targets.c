#include "tests/fuzz/targets.h"

#include "app/commands/drills/amounts.h"
#include "app/commands/drills/returned.h"
#include "app/commands/interpreter/execute.h"
#include "app/commands/saving/recovery.h"
#include "app/frontends/fullscreen/keyboard.h"
#include "app/frontends/shared/completion.h"
#include "app/frontends/shared/excerpt.h"
#include "app/input/integers.h"
#include "app/input/records.h"
#include "app/language/figures.h"
#include "app/language/manuscript.h"
#include "app/language/number.h"
#include "app/platform/system.h"
#include "core/bitmaps/roaring.h"
#include "core/hashing/formula.h"
#include "tests/app/invariants.h"
#include "views/cells/render.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

enum { PATIENCE_MICROSECONDS = 30000, MOST_COMMANDS = 24 };

/* In place of the program's own, so that a large structure is refused, and not built. */
double free_memory(void)
{
    return 28 << 20;
}

static void write_file(const char *name, struct key bytes)
{
    (void)remove(name); /* Some versions of GLib would leave the end of a longer file in place. */
    g_assert_true(g_file_set_contents_full(name, bytes.bytes, (gssize)bytes.length, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
}

static void on_timer(G_GNUC_UNUSED int number)
{
    cancel_request();
}

/* Long work gets a Ctrl-C, so a timeout means work that cannot be stopped. */
static bool submit_impatiently(struct session *session, const char *line)
{
    struct timeval patience = {0, PATIENCE_MICROSECONDS};
    struct random sizes = {g_str_hash(line)};

    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){patience, patience}, NULL);

    bool ok = submit_checked(session, line, &sizes);

    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
    return ok;
}

/* No path without a slash leads out of the sandbox. */
static bool may_name_other_files(const char *text)
{
    return strchr(text, '/') != NULL || g_regex_match_simple("x2f", text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static struct session *begin(void)
{
    sandbox_empty();
    write_file("keys.txt", key_of("apple\n北京\n7\n"));
    return session_new(isa_best());
}

static void commands(struct key input)
{
    g_autofree char *text = g_strndup(input.bytes, input.length);
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_COMMANDS);
    struct session *session;

    if (may_name_other_files(text))
        return;
    session = begin();
    session_settings(session)->is_interactive = true;
    for (char **line = lines; *line != NULL; line++)
        submit_impatiently(session, *line);
    submit_checked(session, "lesson off", &(struct random){0});
    check_saving(session);
    recovery_forget();
    session_free(session);
}

/* It loads whole, and then saves again; or it is refused, and nothing is loaded. */
static void saved_work(struct key input)
{
    g_autofree char *text = g_strndup(input.bytes, input.length);
    struct session *session;

    if (may_name_other_files(text))
        return;
    session = begin();
    write_file("work.txt", input);
    if (submit_impatiently(session, "run work.txt"))
        check_saving(session);
    else
        g_assert_true(session_workspace(session)->objects->len == 0 || session_was_interrupted(session));
    session_free(session);
}

static void timings(struct key input)
{
    struct session *session;

    session = begin();
    write_file("timings.json", input);
    if (submit_impatiently(session, "bench load=timings.json"))
        g_assert_true(submit_checked(session, "export timings.tsv", &(struct random){0}));
    session_free(session);
}

static void numbers(struct key input)
{
    g_autofree char *text = g_strndup(input.bytes, input.length);
    struct number number, again;
    guint64 plain = 0;

    if (!g_utf8_validate(text, -1, NULL))
        return;

    bool is_number = number_parse(text, &number);

    if (g_ascii_isdigit(text[0]) && strlen(text) <= LONGEST_NUMBER &&
        g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &plain, NULL))
        g_assert_true(is_number && number.is_whole && number.whole == plain);
    if (is_number && number.is_whole) {
        g_assert_cmpfloat(fabs(fabs(number.real) - (double)number.whole), <=, 1e-9 * (double)number.whole);
        g_assert_true(number_parse(SHOW_INDEX(number.whole), &again) && again.whole == number.whole);
    }
}

/* Written out in full brackets. The caller frees it. */
static char *spell_formula(const struct formula *formula, size_t *end)
{
    struct term term = formula->terms[--*end];

    if (term.symbol == 'x' || term.symbol == '#')
        return term.symbol == 'x' ? g_strdup("x") : g_strdup_printf("(%" G_GINT64_FORMAT ")", term.number);

    g_autofree char *right = spell_formula(formula, end), *left = spell_formula(formula, end);

    return g_strdup_printf("(%s%c%s)", left, term.symbol, right);
}

static void formulas(struct key input)
{
    static const int64_t ARGUMENTS[] = {INT64_MIN, -7, -1, 0, 1, 2, 63, INT64_MAX};
    g_autofree char *text = g_strndup(input.bytes, input.length);
    struct formula formula, again;
    size_t fault = 0;

    if (formula_parse(&formula, text, &fault) != STATUS_OK) {
        g_assert_cmpuint(fault, <=, strlen(text));
        return;
    }

    g_autofree char *spelled = spell_formula(&formula, &(size_t){formula.count});
    enum status status = formula_parse(&again, spelled, &fault);

    g_assert_cmpint(status, !=, STATUS_SYNTAX); /* its brackets may nest too deep */
    for (size_t i = 0; i < G_N_ELEMENTS(ARGUMENTS); i++) {
        int64_t value = 0, same = 0;

        if (formula_evaluate(&formula, ARGUMENTS[i], &value) == STATUS_OK && status == STATUS_OK)
            g_assert_true(formula_evaluate(&again, ARGUMENTS[i], &same) == STATUS_OK && same == value);
    }
}

/* Appends what was read. Returns the line at fault, or 0. */
static uint64_t scan_integers(enum separator separator, size_t longest_line, bool hurries, GArray *integers)
{
    struct task task = {0};
    struct error error = {0};
    struct reading reading = {.separator = separator};
    struct input *input = input_open_once("integers.txt", &task, &error);
    struct integer_scanner scanner = {
        reader_open(input, &reading, (struct line_limit){longest_line, "", true}, &task, &error), &reading, ""};
    uint64_t plain[3];

    task_begin(&task);
    for (int64_t integer = 0; integers_next(&scanner, &integer, &error) == READ_OK;) {
        g_array_append_val(integers, integer);
        if (hurries)
            g_array_append_vals(
                integers, plain,
                (guint)integers_take_plain(&scanner, 0, UINT64_MAX, plain, G_N_ELEMENTS(plain)));
    }

    uint64_t line = error.line;

    g_assert_true(error.code == ERROR_NONE || (line > 0 && error.hint != NULL));
    error_clear(&error);
    reader_close(scanner.reader);
    input_free(input);
    return line;
}

/* The fast way must agree with the careful one, with lines whole and with lines in pieces. */
static void integer_files(struct key input)
{
    write_file("integers.txt", input);
    for (unsigned way = 0; way < 8; way++) {
        g_autoptr(GArray) careful = g_array_new(FALSE, FALSE, sizeof(int64_t)),
                          fast = g_array_new(FALSE, FALSE, sizeof(int64_t));
        size_t longest_line = way < 4 ? 1 << 20 : 40;

        g_assert_cmpuint(scan_integers(way % 4, longest_line, false, careful), ==,
                         scan_integers(way % 4, longest_line, true, fast));
        g_assert_cmpmem(careful->data, careful->len * sizeof(int64_t), fast->data, fast->len * sizeof(int64_t));
    }
}

/* Each stroke, with its type before it. `typed` gets the text among them. */
static char *take_strokes(struct key input, size_t at_a_time, GString *typed)
{
    g_autoptr(GString) pending = g_string_new(NULL), stroke = g_string_new(NULL), all = g_string_new(NULL);

    for (size_t done = 0; done < input.length;) {
        size_t length = MIN(at_a_time, input.length - done);

        g_string_append_len(pending, input.bytes + done, (gssize)length);
        done += length;
        for (enum stroke_type type;
             (type = keyboard_take(pending, done == input.length, stroke)) != STROKE_NONE;) {
            g_string_append_len(g_string_append_c(all, (char)type), stroke->str, (gssize)stroke->len);
            if (typed != NULL && type != STROKE_SEQUENCE)
                g_string_append(typed, stroke->str);
        }
    }
    g_assert_cmpuint(pending->len, ==, 0);
    return g_base64_encode((const guchar *)all->str, all->len);
}

/* Strokes are the same however their bytes arrive; and what they type can be completed, split and quoted. */
static void terminal_input(struct key input)
{
    g_autoptr(GString) typed = g_string_new(NULL), quoted = g_string_new(NULL);
    g_autofree char *together = take_strokes(input, SIZE_MAX, typed),
                    *one_by_one = take_strokes(input, 1, NULL);
    g_autoptr(GPtrArray) lines = split_into_commands(typed->str);
    struct session *session = session_new(ISA_SCALAR);
    struct error error = {0};

    g_assert_cmpstr(together, ==, one_by_one);
    session_settings(session)->wants_pictures = false;

    struct outcome outcome = execute(session, "new minhash 文档");

    for (guint i = 0; i < MIN(lines->len, MOST_COMMANDS); i++) {
        struct excerpt excerpt =
            excerpt_of("> ", lines->pdata[i], (struct place){input.length / 2, i}, 1 + (int)input.length % 90);

        g_assert_true(g_utf8_validate(excerpt.line, -1, NULL));
        excerpt_clear(&excerpt);
        if (!may_name_other_files(lines->pdata[i]))
            g_ptr_array_unref(completions(session_workspace(session), lines->pdata[i], NULL));
    }
    append_word(quoted, typed->str);

    g_autoptr(GArray) tokens = lex(quoted->str, &error);

    if (g_utf8_validate(typed->str, -1, NULL))
        g_assert_true(tokens != NULL && tokens->len == 1 &&
                      g_str_equal(g_array_index(tokens, struct token, 0).text, typed->str));
    error_clear(&error);
    outcome_clear(&outcome);
    session_free(session);
}

static void maths(struct key input)
{
    g_autofree char *text = g_strndup(input.bytes, input.length);
    g_autoptr(Report) owner = report_new();
    g_autoptr(GString) spelt = g_string_new(NULL);
    const char *fault = NULL;
    const struct maths *formula = maths_parse(owner, text, &fault);

    if (formula == NULL) {
        g_assert_nonnull(strchr(fault, '\n'));
        return;
    }
    maths_spell(formula, false, spelt);
    maths_spell(formula, true, spelt);
    g_assert_true(g_utf8_validate(spelt->str, -1, NULL) && strchr(spelt->str, '\x1b') == NULL);
}

/* The pages are read and drawn, but their commands do not run. */
static void pages(struct key input)
{
    g_autofree char *text = g_utf8_make_valid(input.bytes, (gssize)input.length);
    struct manuscript manuscript;
    struct error error = {0};
    bool ok = manuscript_from_markdown(&manuscript, text, &error);

    g_assert_true(ok || error.hint != NULL);
    for (guint i = 0; ok && i < manuscript.pages->len; i++) {
        g_autoptr(Report) report = report_new();
        g_autoptr(GString) drawn = g_string_new(NULL);

        panel_page(report, "page", page_fill(report, &manuscript_page(&manuscript, i)->page, NULL, &error),
                   false, false);
        render_page(report, 80, 0, (struct look){PALETTE_NONE}, drawn);
        g_assert_true(g_utf8_validate(drawn->str, -1, NULL) && strchr(drawn->str, '\x1b') == NULL);
    }
    manuscript_clear(&manuscript);
    error_clear(&error);
}

/* The same text is tried as a file of drills, as a returned sheet and as an answer. */
/* Either it fails with a line and a hint, or its records and gaps add up to the file. */
static void check_records(struct key file, struct field_choice choice)
{
    struct task task = {0};
    struct error error = {0};
    struct reading reading = {.leaves_gzip = true, .selection = choice};
    struct input *input = input_open_once("records.txt", &task, &error);
    struct records *records =
        records_open(input, &reading, (struct line_limit){1 << 20, "Shorten it."}, &task, &error);
    g_autoptr(GString) copy = g_string_new(NULL);
    enum read_result result = READ_OK;
    struct file_record record = {0};

    task_begin(&task);
    records_keep_bytes(records);
    while (result == READ_OK) {
        result = records_next(records, &record, &error);
        g_string_append_len(copy, record.gap.bytes, (gssize)record.gap.length);
        g_string_append_len(copy, record.bytes.bytes, (gssize)record.bytes.length);
    }
    if (result == READ_END)
        g_assert_cmpmem(copy->str, copy->len, file.bytes, file.length);
    else
        g_assert_true(error.hint != NULL && error.line > 0);
    error_clear(&error);
    records_close(records);
    input_free(input);
}

static void record_files(struct key input)
{
    write_file("records.txt", input);
    for (enum record_format format = RECORDS_CSV; format <= RECORDS_WORDS; format++) {
        check_records(input, (struct field_choice){(char *)"text", (char *)"id", format, true});
        check_records(input, (struct field_choice){(char *)"2", NULL, format});
    }
}

static void drills(struct key input)
{
    g_autofree char *text = g_utf8_make_valid(input.bytes, (gssize)input.length);
    g_autoptr(Report) owner = report_new();
    g_autoptr(GPtrArray) parsed = g_ptr_array_new();
    struct error error = {0};
    struct amount amount;

    g_assert_true(drills_parse(text, "own.txt", owner, parsed, &error) ||
                  (error.hint != NULL && error.line > 0));
    error_clear(&error);
    figures_spell(owner, text, false, NULL, &error);
    error_clear(&error);
    sheet_parse(text, owner, report_array(owner, sizeof(struct returned_question)));
    amount_read(text, "Where does 79 land?", UNIT_BYTES, &amount);
}

/* Whatever is read can be written, and read again. */
static void roaring_files(struct key input)
{
    struct roaring set = {0}, again = {0};

    if (roaring_read(&set, (const unsigned char *)input.bytes, input.length) == STATUS_OK) {
        size_t size = (size_t)roaring_bytes(&set);
        g_autofree unsigned char *bytes = g_malloc(size);

        roaring_write(&set, bytes);
        g_assert_true(roaring_read(&again, bytes, size) == STATUS_OK && again.count == set.count);
    }
    roaring_destroy(&set);
    roaring_destroy(&again);
}

const struct fuzz_target FUZZ_TARGETS[] = {
    {"drills", drills},
    {"maths", maths},
    {"pages", pages},
    {"commands", commands},
    {"numbers", numbers},
    {"formulas", formulas},
    {"integers", integer_files},
    {"records", record_files},
    {"terminal", terminal_input},
    {"saved", saved_work},
    {"timings", timings},
    {"roaring", roaring_files},
    {NULL},
};
