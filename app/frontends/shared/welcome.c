#include "app/frontends/shared/welcome.h"

#include "app/commands/interpreter/execute.h"
#include "views/report/language.h"

struct welcome {
    struct session *session;
    char **lines;
    size_t next;
};

struct welcome *welcome_new(enum isa isa)
{
    struct welcome *welcome = g_new0(struct welcome, 1);

    welcome->session = session_new(isa);
    /* TRANSLATORS: The commands that the first screen plays, one picture at a time. */
    welcome->lines = g_strsplit(
        _("new bloom demo m=64 k=3; add apple; add pear; add kale; add plum; add date; add fig; test pear; "
          "test lime; add mango; add peach; add melon; add grape; add lemon; add cherry; test kiwi"),
        "; ", -1);
    return welcome;
}

void welcome_free(struct welcome *welcome)
{
    if (welcome == NULL)
        return;
    session_free(welcome->session);
    g_strfreev(welcome->lines);
    g_free(welcome);
}

static struct value to_type(struct report *report, const char *command)
{
    return value_as(ROLE_CURRENT, value_text(report_format(report, "%s", command_as_typed(command).text)));
}

void welcome_add_invitation(struct report *report)
{
    static const char *const STARTS[][3] = {
        {"lesson tour", N_("Enter to go on"), N_("new here? Two minutes")},
        {"new bloom", N_("add apple pear lime"), N_("keys become bits, as below")},
        {"new bitmap", "add 3 14 15", N_("one bit for each integer")},
        {"new minhash", N_("add \"some text\""), N_("how alike are two texts?")},
        {"study", "", N_("interview questions")},
    };
    struct panel *panel = report_panel(report, "welcome", BELOW, 0, _("hashscope: see hashing work"));
    struct table *table =
        panel_table(panel, TABLE(report, NULL, {.title = _("Type")}, {.title = _("and then")}, {.title = ""}));

    table->all_rows = true;
    panel_corner(panel, _("`help` lists the rest"));
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++)
        TABLE_ROW(table, to_type(report, STARTS[i][0]), to_type(report, STARTS[i][1]),
                  value_text(_(STARTS[i][2])));
    g_ptr_array_insert(report->panels, 0, g_ptr_array_steal_index(report->panels, report->panels->len - 1));
}

struct report *welcome_advance(struct welcome *welcome)
{
    while (welcome->lines[welcome->next] != NULL) {
        struct outcome outcome = execute(welcome->session, welcome->lines[welcome->next++]);
        struct report *picture = outcome.shows_object && object_n(session_object(welcome->session)) > 0
                                     ? g_steal_pointer(&outcome.report)
                                     : NULL;

        outcome_clear(&outcome);
        if (picture != NULL)
            return picture;
    }
    return NULL;
}
