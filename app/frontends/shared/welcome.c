#include "app/frontends/shared/welcome.h"

#include "app/base/assets.h"
#include "app/commands/interpreter/execute.h"

struct welcome {
    struct session *session;
    char **lines;
    size_t next;
};

struct welcome *welcome_new(enum isa isa)
{
    struct welcome *welcome = g_new0(struct welcome, 1);

    welcome->session = session_new(isa);
    welcome->lines = asset_lines("scripts", "welcome");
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

void welcome_add_invitation(struct report *report)
{
    static const char *const STARTS[][3] = {
        {"lesson tour", N_("Enter to go on"), N_("new here? Two minutes")},
        {"new bloom", "add apple pear 北京", N_("keys become bits, as below")},
        {"new bitmap", "add 3 14 15", N_("one bit for each integer")},
        {"new minhash", "add \"some text\"", N_("how alike are two texts?")},
        {"study", "", N_("interview questions")},
    };
    struct panel *panel = report_panel(report, "welcome", BELOW, 0, _("hashscope: see hashing work"));
    struct table *table =
        panel_table(panel, TABLE(report, NULL, {.title = _("Type")}, {.title = _("and then")}, {.title = ""}));

    table->all_rows = true;
    panel_corner(panel, _("`help` lists the rest"));
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++)
        TABLE_ROW(table, value_as(ROLE_CURRENT, value_text(STARTS[i][0])),
                  value_as(ROLE_CURRENT, value_text(_(STARTS[i][1]))), value_text(_(STARTS[i][2])));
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
