/* A seeded random walk over all commands and kinds. Its commands are made from the tables, so it knows each new
 * one. A number as the argument walks that many seeds, and prints each command. */
#include "app/commands/session/command.h"
#include "app/commands/table.h"
#include "app/frontends/window/window.h"
#include "app/kinds/registry.h"
#include "app/model/corpus.h"
#include "tests/app/invariants.h"
#include "tests/testing.h"
#include "views/figures/figure.h"

#include <stdio.h>

enum { USUAL_WALKS = 24, STEPS = 160 };

static struct session *session;
static struct random dice;
static uint64_t walks = USUAL_WALKS;

#define PICK(...) pick(LIST_OF(char *, __VA_ARGS__))

static const char *pick(const char *const *choices, size_t count)
{
    return choices[random_below(&dice, count)];
}

static const char *pick_listed(const char *const *choices)
{
    return pick(choices, g_strv_length((char **)choices));
}

static bool one_in(uint64_t n)
{
    return random_below(&dice, n) == 0;
}

static const char *some_object(void)
{
    const GPtrArray *objects = session_workspace(session)->objects;

    return objects->len > 0 ? object_name(objects->pdata[random_below(&dice, objects->len)]) : "none";
}

static const char *some_key(void)
{
    if (one_in(3))
        return PICK("北京", "café", "\"a b c\"", "\"\"", "-1", "2^40", "$\"\\x1b[31m\\x0a\"", "=1+1", "%n%s",
                    "<b>&", "👩‍🔬", "我爱吃苹果和香蕉我爱吃苹果和香蕉我爱吃苹果和香蕉我爱吃苹果和香蕉");
    return PICK("0", "1", "2", "3", "7", "10", "15", "63");
}

/* From the least up, with large ones seldom; one in ten is wrong. */
static void append_count(GString *line, const struct param_spec *spec)
{
    uint64_t most = g_str_equal(spec->name, "trials") ? 3 : UINT64_C(1) << random_below(&dice, 10);
    uint64_t count = spec->least + MAX(spec->multiple, 1) * random_below(&dice, most);

    g_string_append(line, one_in(10) ? PICK("-1", "1.5", "1e30", "x", "")
                                     : SHOW_INDEX(spec->most != 0 ? MIN(count, spec->most) : count));
}

static const char *some_value(const struct param_spec *spec)
{
    switch (spec->type) {
    case PARAM_FRACTION:
        return PICK("1%", "0.2", "0.5", "0.8", "0.9999", "1", "0.001");
    case PARAM_FLAG:
        return PICK("yes", "no");
    case PARAM_CHOICES:
        return one_in(3) ? "bkdr,ap" : pick_listed(spec->choices);
    case PARAM_CHOICE:
        return pick_listed(spec->choices);
    case PARAM_NUMBERS:
        return PICK("1", "0,2", "1187,2143");
    case PARAM_RANGE:
        return PICK("0..0", "1..9", "-3..3", "0..300");
    case PARAM_SHINGLE:
        return PICK("word:1", "word:3", "char:2", "space:1", "none");
    case PARAM_FORMULA:
        return PICK("x", "x%5", "3x+1", "7/x", "-x", "0");
    case PARAM_PATH:
        return PICK("keys", "keys", "integers", "made.txt", "texts", "missing");
    default:
        return PICK("A", "B", "in", "out", "32", "x2", "40x12", "utf-8", "0.8:90%", "0.3:10%", "error", "甲");
    }
}

static void append_parameters(GString *line, const struct param_spec *specs, uint64_t rarity)
{
    for (const struct param_spec *spec = specs; spec != NULL && spec->name != NULL; spec++) {
        if (!one_in(rarity) || g_str_equal(spec->name, "probes"))
            continue;
        g_string_append_printf(line, " %s=", spec->name);
        if (spec->type <= PARAM_SEED)
            append_count(line, spec);
        else
            g_string_append(line, g_str_equal(spec->name, "out") ? "made.txt" : some_value(spec));
    }
}

static const char *some_word(const struct command *command, const struct kind *kind)
{
    bool takes_documents = kind != NULL && kind_can(kind, HAS_SIMILARITY);

    switch (command->words) {
    case WORDS_OBJECT:
        return some_object();
    case WORDS_VIEW:
        return kind != NULL ? pick_listed(kind->view.names) : "cells";
    case WORDS_TOPIC:
        return pick_listed(one_in(2) ? command_names() : kind_names());
    case WORDS_CHOICE:
        return pick_listed(command_choices(command));
    case WORDS_PATH:
        return command->most_words == 1 ? PICK("work.txt", "work.txt", "made.tsv", "made.svg")
                                        : PICK("keys", "integers", "integers");
    default:
        return takes_documents && !one_in(4) ? PICK("A", "B", "C") : some_key();
    }
}

/* What keeps the slow commands quick. */
static const char *brake(const struct command *command, const struct kind *kind, const char *line)
{
    bool takes_probes = g_strv_contains((const char *[]){"measure", "sweep", "compare", NULL}, command->name);

    if (takes_probes && kind != NULL && kind_can(kind, HAS_FALSE_POSITIVES))
        return " probes=300";
    if (g_str_equal(command->name, "hunt"))
        return " range=0..500";
    if (g_str_equal(command->name, "bench"))
        return strlen(line) == strlen("bench") || strstr(line, "minhash") != NULL
                   ? " k=9 n=5 rounds=2 panel=ladder"
                   : " bytes=4096 rounds=2";
    return "";
}

static void compose(GString *line, const struct command *command)
{
    const struct kind *kind = session_object(session) != NULL ? object_kind(session_object(session)) : NULL;
    uint64_t most_words = command->most_words == ANY_NUMBER ? 3 : (uint64_t)command->most_words;
    uint64_t words = command->least_words + random_below(&dice, most_words + 1 - command->least_words);

    g_string_assign(line, command->name);
    if (command->target >= SOME_OBJECTS && (kind == NULL || !kind_can(kind, HAS_SIMILARITY))) {
        g_string_append_printf(line, " @%s @%s", some_object(), some_object());
        words = 0;
    }
    if (command->works_side_by_side && one_in(3))
        g_string_append_printf(line, " @%s @%s", some_object(), some_object());
    if (command->kind_params == KIND_NAMED) {
        kind = kind_find(pick_listed(kind_names()), NOWHERE, NULL);
        g_string_append_printf(line, " %s", kind->name);
        words = 0;
    }
    if (command->kind_params == KIND_RANGES && kind != NULL) {
        g_string_append_printf(line, " %s=%s", one_in(3) ? "n" : pick_listed(kind->view.knobs),
                               PICK("1..3", "4..6", "32,64"));
        words = 0;
    } else if (command->kind_params != NO_KIND && kind != NULL) {
        append_parameters(line, kind->model.params, 4);
    }
    for (uint64_t i = 0; i < words; i++)
        g_string_append_printf(line, " %s", some_word(command, kind));
    if (command->words == WORDS_KEYS && words == 0 && command->kind_params == NO_KIND &&
        *brake(command, kind, "") == '\0')
        g_string_append(line, PICK(" random=5", " random=200", " random=90 dist=zipf", " range=0..40",
                                   " file=keys", " file=integers", " sample=textbook", ""));
    g_string_append(line, brake(command, kind, line->str));
    for (size_t group = 0; group < PARAM_GROUPS; group++)
        append_parameters(line, command->params[group],
                          command->params[group] == KEY_SOURCE_PARAMS ||
                                  command->params[group] == DOCUMENT_SOURCE_PARAMS
                              ? 80
                              : 8);
}

/* These take a sentence, a command or a field, which no table describes. */
#define HOMEWORK "homework crawler roster=texts/A secret=s out=week"

static const char *some_rest(const struct command *command)
{
    if (g_str_equal(command->name, "try"))
        return PICK("try remove 1", "try add x=1");
    if (g_str_equal(command->name, "expect"))
        return PICK("expect n=1 within=1e9", "expect results.0.key=7", "expect name=bloom");
    if (g_str_equal(command->name, "answer"))
        return PICK("answer 12 MiB", "answer soon", "answer a", "answer", "answer 3 7");
    if (g_str_equal(command->name, "homework"))
        return HOMEWORK;
    if (g_str_equal(command->name, "mark"))
        return "mark week secret=s out=marks.csv";
    if (g_str_equal(command->name, "focus"))
        return "focus e";
    return g_str_equal(command->name, "version") ? "version 1" : NULL;
}

static void draw_image(void)
{
    g_autoptr(Report) picture = session_picture(session);
    struct figure figure = {FIGURE_PNG, 1 + (int)random_below(&dice, UINT64_C(1) << random_below(&dice, 11)),
                            1 + (int)random_below(&dice, UINT64_C(1) << random_below(&dice, 10)), 1, one_in(2)};
    struct figure_outcome outcome = {0};
    g_autoptr(GBytes) image = picture != NULL ? figure_render(picture, figure, &outcome) : NULL;

    assert_true(picture == NULL || image != NULL || outcome.failure != NULL);
}

static void write_inputs(void)
{
    assert_true(g_file_set_contents("keys",
                                    "\xef\xbb\xbf"
                                    "apple\r\n\r\n北京 上海\r\napple\r\n",
                                    -1, NULL));
    assert_true(g_file_set_contents("integers", "id\n1, 2; 3\n[15 3]", -1, NULL));
    assert_true(g_mkdir_with_parents("texts", 0700) == 0 &&
                g_file_set_contents("texts/A", "one two three", -1, NULL));
}

/* Half of all steps build and fill, so that the others have something to work on. A command that has not worked
 * yet comes more often. */
static const struct command *some_command(int step, GHashTable *succeeded)
{
    const char *name = pick_listed(command_names());

    for (int tries = 0; tries < 10 && g_hash_table_contains(succeeded, name); tries++)
        name = pick_listed(command_names());
    return command_lookup(step % 20 == 0 ? "new"
                          : one_in(2)    ? PICK("add", "add", "add", "set", "test", "show", "step", "remove")
                                         : name);
}

static bool takes(const struct command *command, const char *name)
{
    for (size_t group = 0; group < PARAM_GROUPS; group++)
        if (spec_find(command->params[group], name) != NULL)
            return true;
    return false;
}

/* The command that has just worked, with far more to do. NULL if its table offers no way to ask for that. */
static char *long_form(const struct command *command, const char *line)
{
    bool is_of_documents =
        session_object(session) != NULL && kind_can(object_kind(session_object(session)), HAS_SIMILARITY);
    g_autoptr(GRegex) amounts = g_regex_new(" (trials|rounds)=\\S*", 0, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(amounts, line, -1, 0, "", 0, NULL);

    if (takes(command, "trials"))
        return g_strconcat(bare, " trials=1000", NULL);
    if (takes(command, "rounds") && strstr(line, "load=") == NULL)
        return g_strconcat(bare, " rounds=1000", NULL);
    if (!takes(command, "range") || command->least_words > 0)
        return NULL;
    return g_strdup_printf("%s random=%s%s", command->name, is_of_documents ? "1e6" : "1e11",
                           takes(command, "out") ? " out=made.txt" : "");
}

/* Ctrl-C comes at a chosen look, not at a time, so the walk can be repeated. Long work that looks too seldom
 * ends before that look, and fails here; or it never ends. */
static void interrupt_long_form(const struct command *command, const char *line, GHashTable *interrupted)
{
    g_autofree char *longer = long_form(command, line);

    if (longer == NULL)
        return;

    g_autofree char *before = workspace_fingerprint(session_workspace(session));
    uint64_t revision = session_workspace(session)->revision;
    cancel_schedule(1 + random_below(&dice, 12));
    if (submit_checked(session, longer, &dice))
        fail_msg("`%s` could not be interrupted", longer);
    if (session_was_interrupted(session))
        g_hash_table_add(interrupted, (void *)command->name);
    cancel_schedule(0);
    if (session_workspace(session)->revision == revision || one_in(8))
        return;
    assert_true(submit_checked(session, "undo", &dice));

    g_autofree char *after = workspace_fingerprint(session_workspace(session));

    assert_string_equal(before, after);
}

static void walk(uint64_t seed, GHashTable *succeeded, GHashTable *interrupted)
{
    g_autoptr(GString) line = g_string_new(NULL);

    dice = (struct random){seed};
    g_random_set_seed((guint32)seed); /* for drills */
    sandbox_empty();
    write_inputs();
    session = session_new(isa_best());
    session_settings(session)->is_interactive = true;
    session_settings(session)->display = &WINDOW;
    for (int step = 0; step < STEPS; step++) {
        const struct command *command = some_command(step, succeeded);

        compose(line, command);
        if (some_rest(command) != NULL)
            g_string_assign(line, some_rest(command));
        if (g_str_equal(command->name, "mark"))
            submit_checked(session, HOMEWORK, &dice);
        if (walks != USUAL_WALKS)
            (void)fprintf(stderr, "%s: %s\n", SHOW_INDEX(seed), line->str);
        /* Any command may be interrupted anywhere. */
        cancel_schedule(one_in(8) ? 1 + random_below(&dice, 4) : 0);

        bool ok = submit_checked(session, line->str, &dice);

        cancel_schedule(0);
        if (ok)
            g_hash_table_add(succeeded, (void *)command->name);
        if (ok && (one_in(8) || takes(command, "trials") || !g_hash_table_contains(interrupted, command->name)))
            interrupt_long_form(command, line->str, interrupted);
        if (session_object(session) != NULL && object_n(session_object(session)) > 0)
            g_hash_table_add(succeeded, (void *)object_kind(session_object(session))->name);
        if (one_in(12))
            draw_image();
    }
    check_saving(session);
    session_free(session);
}

static bool are_all_among(const char *const *names, GHashTable *succeeded)
{
    while (*names != NULL && g_hash_table_contains(succeeded, *names))
        names++;
    return *names == NULL;
}

static void assert_all_among(const char *const *names, GHashTable *succeeded)
{
    for (; *names != NULL; names++)
        if (!g_hash_table_contains(succeeded, *names))
            fail_msg("the walk never got `%s` to work", *names);
}

TEST(no_sequence_of_commands_breaks_an_invariant_at_any_size)
{
    g_autoptr(GHashTable) succeeded = g_hash_table_new(g_str_hash, g_str_equal),
                          interrupted = g_hash_table_new(g_str_hash, g_str_equal);

    sandbox_enter();
    for (uint64_t seed = 0; seed < walks; seed++)
        walk(seed, succeeded, interrupted);
    /* Some commands and kinds work only by luck, so they get more walks before that counts as a failure. */
    for (uint64_t seed = walks; seed < 3 * walks && !(are_all_among(command_names(), succeeded) &&
                                                      are_all_among(kind_names(), succeeded));
         seed++)
        walk(seed, succeeded, interrupted);
    sandbox_leave();
    assert_all_among(command_names(), succeeded);
    assert_all_among(kind_names(), succeeded);
    for (size_t i = 0; COMMANDS[i] != NULL; i++)
        if (COMMANDS[i]->least_words == 0 && (takes(COMMANDS[i], "range") || takes(COMMANDS[i], "rounds")) &&
            !g_hash_table_contains(interrupted, COMMANDS[i]->name))
            fail_msg("the walk never interrupted `%s`", COMMANDS[i]->name);
}

TEST(one_document_can_be_interrupted_while_it_is_signed)
{
    g_autoptr(GString) line = g_string_new("add");

    for (int word = 0; word < 20000; word++)
        g_string_append_printf(line, " %d", word);
    g_string_append_c(g_string_insert(line, strlen("add "), "\""), '"');
    session = session_new(isa_best());
    assert_true(submit_checked(session, "new minhash", &dice));
    session_settings(session)->wants_pictures = false;
    cancel_schedule(15); /* its one key is read in three looks */
    assert_false(submit_checked(session, line->str, &dice));
    assert_int_equal(object_n(session_object(session)), 0);
    session_free(session);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sequence_of_commands_breaks_an_invariant_at_any_size),
        cmocka_unit_test(one_document_can_be_interrupted_while_it_is_signed)};

    if (argc > 1)
        walks = g_ascii_strtoull(argv[1], NULL, 10);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
