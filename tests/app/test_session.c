/* What a session gives to a display: the film of the last operation, the group, and the last refusal. */
#include "app/commands/drills/round.h"
#include "app/commands/interpreter/player.h"
#include "app/commands/session/film.h"
#include "app/commands/session/script.h"
#include "app/frontends/shared/pacing.h"
#include "tests/testing.h"
#include "views/cells/render.h"

static bool ignore_outcome(G_GNUC_UNUSED struct outcome *outcome, G_GNUC_UNUSED const char *line,
                           G_GNUC_UNUSED void *context)
{
    return true;
}

static void run(struct session *session, const char *commands)
{
    g_auto(GStrv) lines = g_strsplit(commands, "\n", -1);

    for (char **line = lines; *line != NULL; line++)
        assert_true(submit(session, *line, ignore_outcome, NULL));
}

static struct session *session_after(const char *commands)
{
    struct session *session = session_new(isa_best());

    run(session, commands);
    return session;
}

static char *text_of(const struct report *picture)
{
    GString *text = g_string_new(NULL);

    render_page(picture, 120, 60, (struct look){PALETTE_NONE}, text);
    return g_string_free(text, FALSE);
}

static char *live_text(struct session *session)
{
    session_forget_picture(session);

    g_autoptr(Report) picture = session_picture(session);

    return text_of(picture);
}

static guint film_length(struct session *session, size_t most)
{
    g_autoptr(GPtrArray) film = session_film(session, most);

    return film->len;
}

TEST(a_film_shows_what_stepping_shows_and_changes_nothing)
{
    static const char *const SCRIPTS[] = {
        "new bloom m=4096\nadd apple pear\nshow at=0 zoom=64",
        "new bloom a k=2\nnew table b\nadd @a @b apple pear",
        "new minhash k=4\nadd one two three four",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++) {
        g_autoptr(Session) session = session_after(SCRIPTS[i]);
        uint64_t serial = session_operation_serial(session);
        g_autofree char *before = live_text(session);
        g_autoptr(GPtrArray) film = session_film(session, 100);
        g_autofree char *after = live_text(session);

        assert_string_equal(before, after);
        assert_true(film->len > 3);
        for (guint step = 1; step < film->len; step++) {
            run(session, "step");

            g_autofree char *stepped = live_text(session), *filmed = text_of(film->pdata[step]);

            assert_string_equal(stepped, filmed);
            assert_int_equal(session_steps_shown(session), step);
            assert_int_equal(pacing_has_more_steps(session), step + 1 < film->len);
        }
        assert_int_equal(session_operation_serial(session), serial);
    }
}

TEST(a_long_film_keeps_the_last_whole_keys)
{
    g_autoptr(Session) session = session_after("new bloom k=3\nadd a b c\nback");

    assert_int_equal(film_length(session, 9), 10);
    assert_int_equal(film_length(session, 8), 7);
    assert_int_equal(film_length(session, 2), 3);
    assert_int_equal(session_steps_shown(session), 8);
}

TEST(only_a_live_operation_has_a_film)
{
    g_autoptr(Session) session = session_after("list");

    assert_int_equal(film_length(session, 9), 0);
    run(session, "new bloom");
    assert_int_equal(film_length(session, 9), 0);
    run(session, "add apple\nstats");
    assert_int_equal(film_length(session, 9), 0);
}

TEST(a_new_operation_of_any_member_changes_the_serial)
{
    g_autoptr(Session) session = session_after("new bloom a\nnew bloom b\nadd @a @b x");
    uint64_t serial = session_operation_serial(session);

    run(session, "show @a @b");
    assert_int_equal(session_operation_serial(session), serial);
    run(session, "test @a x\nshow @a @b");
    assert_int_not_equal(session_operation_serial(session), serial);
}

static void play(struct session *session, const char *script)
{
    struct error error = {0};

    session_settings(session)->is_interactive = true;
    assert_true(script_begin(session, "run", "lecture", g_strsplit(script, "\n", -1), NULL, &error));
    assert_true(resume(session, ignore_outcome, NULL));
}

TEST(turning_back_restores_the_group)
{
    g_autoptr(Session) session = session_new(isa_best());

    play(session, "new bloom a\nnew bloom b\nadd @b @a x\npause\nstep\npause\ndrop a\npause");
    run(session, "turn\nturn");
    assert_int_equal(session_group(session).count, 1);
    run(session, "turn back");
    assert_int_equal(session_group(session).count, 2);
    assert_string_equal(object_name(session_group(session).panes[0]->object), "b");
    assert_int_equal(session_steps_shown(session), 1);
}

static unsigned refreshes;

static void count_refresh(void)
{
    refreshes++;
}

TEST(a_refusal_stays_until_a_command_succeeds)
{
    static const struct display DISPLAY = {.close = count_refresh, .refresh = count_refresh};
    g_autoptr(Session) session = session_after("new bloom\nadd apple");

    session_settings(session)->display = &DISPLAY;
    assert_null(session_banner(session));
    assert_false(submit(session, "remove apple", ignore_outcome, NULL));
    assert_int_equal(refreshes, 1);
    assert_non_null(strstr(session_banner(session)->summary, "cannot remove"));
    assert_int_equal(session_banner(session)->summary_role, ROLE_WRONG);
    assert_non_null(strstr(session_banner(session)->notes->pdata[0], "force=yes"));
    run(session, "# a comment");
    assert_non_null(session_banner(session));
    run(session, "show");
    assert_null(session_banner(session));
}

TEST(a_tried_refusal_stays_for_the_rest_of_its_page)
{
    g_autoptr(Session) session = session_new(isa_best());

    play(session, "new bloom\ntry remove apple\nsay It cannot.\npause\nsay Next.");
    assert_non_null(strstr(session_banner(session)->summary, "cannot remove"));
    run(session, "turn");
    assert_null(session_banner(session));
}

static void an_answer_after_the_interviews_time_does_not_count(G_GNUC_UNUSED void **state)
{
    g_autoptr(Session) session = session_after("interview n=1");
    struct round *round = session_quiz(session)->round;
    g_autoptr(Report) scratch = report_new();
    g_autofree char *answer = g_strconcat("answer ", key_to_type(round_question(round), scratch), NULL);

    round->deadline = g_get_monotonic_time() - 1;
    run(session, answer);
    assert_true(g_str_has_prefix(session_last_report(session)->summary, "Time is up. You got 0 of 3"));
    assert_null(session_quiz(session)->round);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_film_shows_what_stepping_shows_and_changes_nothing),
        cmocka_unit_test(a_long_film_keeps_the_last_whole_keys),
        cmocka_unit_test(only_a_live_operation_has_a_film),
        cmocka_unit_test(a_new_operation_of_any_member_changes_the_serial),
        cmocka_unit_test(turning_back_restores_the_group),
        cmocka_unit_test(an_answer_after_the_interviews_time_does_not_count),
        cmocka_unit_test(a_refusal_stays_until_a_command_succeeds),
        cmocka_unit_test(a_tried_refusal_stays_for_the_rest_of_its_page),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
