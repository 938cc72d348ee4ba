/* help. It is made from the tables that run the commands, so it cannot drift from them. */
#include "app/commands/help/help.h"

#include "app/commands/help/topics.h"
#include "app/commands/table.h"
#include "app/kinds/registry.h"
#include "app/language/param_values.h"
#include "views/report/language.h"

GPtrArray *help_topics(void)
{
    GPtrArray *names = g_ptr_array_new();

    for (size_t i = 0; COMMANDS[i] != NULL; i++)
        g_ptr_array_add(names, (void *)COMMANDS[i]->name);
    for (size_t i = 0; KINDS[i] != NULL; i++)
        g_ptr_array_add(names, (void *)KINDS[i]->name);
    for (size_t i = 0; TOPICS[i].name != NULL; i++)
        g_ptr_array_add(names, (void *)TOPICS[i].name);
    g_ptr_array_add(names, NULL);
    return names;
}

static struct table *index_panel(struct report *report, const char *title, const char *id)
{
    return panel_table(report_panel(report, id, BELOW, 1, "%s", title),
                       TABLE(report, id, {"name"}, {NULL, ""}, {"summary", "", FIT_WRAP}, {"example"}));
}

static void index_row(struct table *table, const char *name, const char *summary, const char *example)
{
    TABLE_ROW(table, value_text(name), value_as(ROLE_CURRENT, value_text(with_typed_name(table->report, name))),
              value_text(_(summary)), value_text(example));
}

static void write_index(struct report *report)
{
    struct table *kinds = index_panel(report, _("Kinds: new KIND"), "kinds"),
                 *commands = index_panel(report, _("Commands"), "commands");
    struct table *topics = index_panel(report, _("Topics"), "topics");

    for (size_t i = 0; KINDS[i] != NULL; i++)
        index_row(kinds, KINDS[i]->name, KINDS[i]->help.summary, KINDS[i]->help.example);
    for (size_t i = 0; COMMANDS[i] != NULL; i++)
        index_row(commands, COMMANDS[i]->name, COMMANDS[i]->summary, COMMANDS[i]->example);
    for (size_t i = 0; TOPICS[i].name != NULL; i++)
        index_row(topics, TOPICS[i].name, TOPICS[i].summary, TOPICS[i].example);
    report_summary(report, ROLE_TEXT, _("`help NAME` explains any of these, with an example."));
}

static void add_typed_names(struct panel *panel, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    typed_names_append(names, name);
    if (names->len == 0)
        return;
    g_ptr_array_add(names, NULL);

    g_autofree char *list = g_strjoinv(_(", "), (char **)names->pdata);

    text_add(panel_text(panel), ROLE_QUIET, _("You can type %s, or: %s"), name, list);
}

static void add_commands(struct panel *panel, const char *commands, struct shown (*show)(const char *))
{
    g_auto(GStrv) lines = g_strsplit(commands, "\n", -1);
    struct text *text = panel_text(panel);

    for (char **line = lines; *line != NULL; line++)
        text_add(text, ROLE_CURRENT, line == lines ? "%s" : "\n%s", show(*line).text);
}

static void write_page(struct report *report, struct topic topic, const char *usage,
                       const struct param_spec *const *groups)
{
    struct panel *panel = report_panel(report, "help", BELOW, 1, "%s", _(usage));
    struct table *table = TABLE(report, "parameters", {"name"}, {NULL, _("parameter")},
                                {"default", _("default")}, {"help", "", FIT_WRAP});

    text_add(panel_text(panel), ROLE_STRONG, _("%s."), value_show_capitalised(_(topic.summary)).text);
    add_typed_names(panel, topic.name);
    if (topic.text != NULL)
        text_add(panel_text(panel), ROLE_TEXT, "%s", _(topic.text));
    table->all_rows = true;
    for (; *groups != NULL; groups++) {
        for (const struct param_spec *spec = *groups; spec->name != NULL; spec++) {
            g_autofree char *values = spec_describe_values(spec), *help = spec_describe(spec);

            TABLE_ROW(table, value_text(spec->name),
                      value_as(ROLE_CURRENT, value_text(report_format(report, "%s=%s", spec->name, values))),
                      spec->fallback != NULL ? value_text(spec->fallback) : value_as(ROLE_QUIET, value_none()),
                      value_text(help));
        }
    }
    if (table_rows(table) > 0)
        panel_table(panel, table);
    add_commands(report_panel(report, "example", BELOW, 1, _("Example")), topic.example,
                 command_with_typed_names);
    report_field(report, "name", value_text(topic.name));
    report_field(report, "usage", value_text(usage));
    report_field(report, "example", value_text(topic.example));
}

static void write_command(struct report *report, const struct command *command)
{
    const struct param_spec *groups[PARAM_GROUPS + 1] = {NULL};

    for (size_t i = 0, count = 0; i < PARAM_GROUPS; i++)
        if (command->params[i] != KEY_SOURCE_PARAMS && command->params[i] != NULL)
            groups[count++] = command->params[i];
    write_page(report,
               (struct topic){command->name, command->summary, command->details, command->example, NULL},
               command->usage, groups);
    if (command->words == WORDS_KEYS)
        report_summary(report, ROLE_TEXT, _("`help keys` explains file=, range= and random=."));
}

static void write_kind(struct report *report, const struct kind *kind)
{
    g_autofree char *views = kind->view.names != NULL ? g_strjoinv(report_format(report, "`%s`show ", _(", ")),
                                                                   (char **)kind->view.names)
                                                      : NULL;
    const char *text = views != NULL ? report_format(report, _("Other views: `show %s`."), views) : "";

    for (const struct metric *metric = kind->model.metrics; metric != NULL && metric->name != NULL; metric++)
        text = report_format(report, _("%s\nmeasure of=%s: %s."), text, metric->name, _(metric->quantity));

    write_page(report, (struct topic){kind->name, kind->help.summary, text, kind->help.example, NULL},
               report_format(report, _("new %s [NAME] name=value..."), typed_name(kind->name).text),
               (const struct param_spec *[]){kind->model.params, NULL});

    size_t count = g_strv_length((char **)kind->help.tips);
    g_autofree struct value *tips = g_new(struct value, count);
    g_autofree char *lines = g_strjoinv("\n", (char **)kind->help.tips);

    for (size_t i = 0; i < count; i++)
        tips[i] = value_text(kind->help.tips[i]);
    report_field(report, "tips", value_list(tips, count));
    add_commands(report_panel(report, "tips", BESIDE, 2, _("Worth trying")), lines, command_as_typed);
}

static bool run_help(struct call *call)
{
    g_autoptr(GPtrArray) names = help_topics();
    size_t commands = g_strv_length((char **)command_names()), kinds = g_strv_length((char **)kind_names());
    const struct command *command = call->words->len > 0 ? command_lookup(call_word(call, 0).text) : NULL;
    uint64_t index = 0;

    call->report->scrolls = true;
    if (call->words->len == 0)
        write_index(call->report);
    else if (command != NULL)
        write_command(call->report, command);
    else if (!choose(call_word(call, 0).text, (const char *const *)names->pdata, _("help on"),
                     call_word(call, 0).place, &index, call->error))
        return false;
    else if (index < commands + kinds)
        write_kind(call->report, KINDS[index - commands]);
    else
        write_page(call->report, TOPICS[index - commands - kinds], TOPICS[index - commands - kinds].name,
                   (const struct param_spec *[]){TOPICS[index - commands - kinds].params, NULL});
    return true;
}

const struct command HELP_COMMAND = {
    .name = "help",
    .usage = N_("help [TOPIC]"),
    .summary = N_("explain a command, a kind or a topic"),
    .example = "help bloom",
    .most_words = 1,
    .words = WORDS_TOPIC,
    .run = run_help,
};
