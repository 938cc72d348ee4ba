#include "app/kinds/signers.h"

#include "app/model/matrix.h"
#include "views/features/pairs.h"

/* A live picture looks at no more text than this. */
enum { LIVE_BYTES = 2 << 20 };

const char *const SHINGLE_UNITS[] = {"word", "space", "char", "none", NULL};

struct signing_rules shingling_rules(const Params *params)
{
    const struct param *shingle = params_find(params, "shingle");
    struct shingling shingling = {(enum shingle_unit)shingle->whole, (size_t)shingle->width};

    return (struct signing_rules){shingling,
                                  .lower = params_whole(params, "lower") && shingling.unit != SHINGLE_NONE,
                                  .folds = params_whole(params, "fold")};
}

void documents_stats(const struct corpus *corpus, struct table *facts)
{
    uint64_t text_bytes = 0;

    for (guint i = 0; i < corpus_count(corpus); i++)
        text_bytes += corpus_at(corpus, i)->text.length;
    table_fact(facts, "text_bytes", _("the texts"), value_bytes(text_bytes), _("kept for exact answers"));
    if (corpus_bytes_on_disk(corpus) > 0)
        table_fact(facts, "text_bytes_on_disk", _("  of them, on disk"),
                   value_bytes(corpus_bytes_on_disk(corpus)), _("in a temporary file"));
}

size_t documents_live_count(const struct corpus *corpus)
{
    size_t count = 0, bytes = 0;

    while (count < MIN(corpus_count(corpus), LIVE_DOCUMENTS) && (count < 2 || bytes < LIVE_BYTES))
        bytes += corpus_at(corpus, count++)->text.length;
    return count;
}

bool documents_draw_list(const struct corpus *corpus, struct report *report, struct error *error)
{
    g_autoptr(GString) buffer = g_string_new(NULL);
    enum { FIRST_BYTES = 240 };
    guint count = corpus_count(corpus);
    struct panel *panel =
        report_panel(report, "documents", BELOW, 1, "%s", COUNTED(count, "%s document", "%s documents"));
    struct table *table = panel_table(
        panel, TABLE(report, "documents", {"name", _("name")}, {"bytes", _("size")}, {NULL, _("begins")}));

    report->scrolls = true;
    for (guint i = 0; i < MIN(count, REPORT_MAX_LIST); i++) {
        const struct document *document = corpus_at(corpus, i);
        struct key text;

        if (!corpus_text(corpus, document, FIRST_BYTES, buffer, &text, error))
            return false;

        g_autofree char *start = g_strndup(text.bytes, text.length);

        TABLE_ROW(table, value_text(document->name), value_bytes(document->text.length),
                  value_as(ROLE_QUIET, value_text(g_strdelimit(start, "\n\t\xff", ' '))));
    }
    report_field(report, "truncated", value_flag(count > REPORT_MAX_LIST));
    return true;
}

bool documents_draw_similarity(const struct corpus *corpus, struct report *report, struct error *error)
{
    guint order[MATRIX_DOCUMENTS];

    for (guint i = 0; i < MATRIX_DOCUMENTS; i++)
        order[i] = i;
    return matrix_draw(corpus, order, documents_live_count(corpus), report, BELOW, 1, error);
}

void documents_draw(struct pane *pane, struct report *report,
                    bool (*draw)(struct pane *pane, struct report *report, struct error *error))
{
    struct error error = {0};

    if (!draw(pane, report, &error))
        text_add(panel_text(report_panel(report, "no_picture", BELOW, 1, _("No picture"))), ROLE_WRONG,
                 "%s\n%s", error.message, error.hint);
    error_clear(&error);
}
