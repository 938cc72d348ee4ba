#include "app/kinds/minhash/pictures.h"

#include "app/kinds/minhash/comparison.h"
#include "app/kinds/minhash/lanes.h"
#include "app/kinds/minhash/walk.h"
#include "app/kinds/signers.h"
#include "app/model/search.h"
#include "app/model/tuning.h"
#include "core/similarity/minhash.h"

enum view {
    VIEW_PAIR,
    VIEW_SIGNING,
    VIEW_MATRIX,
    VIEW_CURVE,
    VIEW_BANDS,
    VIEW_SIMILARITY,
    VIEW_DOCUMENTS,
    VIEW_LANES
};

const char *const MINHASH_VIEWS[] = {"pair",       "signing",   "matrix", "curve", "bands",
                                     "similarity", "documents", "lanes",  NULL};

static enum view wanted_view(const struct pane *pane)
{
    const struct minhash *minhash = object_state(pane->object);

    for (enum view each = VIEW_PAIR; MINHASH_VIEWS[each] != NULL; each++)
        if (pane_shows(pane, MINHASH_VIEWS[each]))
            return each;
    if (minhash_ranks_integers(minhash))
        return VIEW_MATRIX;
    return object_banding(pane->object).bands > 0 ? VIEW_CURVE : VIEW_PAIR;
}

/* Some views need two documents. With one, its signing is shown, and with none an invitation to add some. */
static enum view view_of(const struct pane *pane)
{
    enum view view = wanted_view(pane);
    uint64_t n = object_n(pane->object);

    if (n >= 2 || view == VIEW_CURVE || view == VIEW_DOCUMENTS || view == VIEW_LANES)
        return view;
    if (n == 0)
        return VIEW_PAIR;
    return view == VIEW_MATRIX ? VIEW_MATRIX : VIEW_SIGNING;
}

static bool draw_pair(const struct pane *pane, struct report *report, struct error *error)
{
    struct comparison comparison;
    bool ok = comparison_open(&comparison, pane->object, pane_pair(pane), (size_t)pane->viewport.first, error);

    if (ok)
        view_minhash(report, &comparison);
    comparison_close(&comparison);
    return ok;
}

static void draw_buckets(const struct pane *pane, struct report *report)
{
    const struct corpus *corpus = object_corpus(pane->object);
    struct banding banding = pane->search.banding;
    const char *names[LIVE_DOCUMENTS];
    const uint64_t *signatures[LIVE_DOCUMENTS];
    size_t count = 0;

    for (guint i = 0; i < corpus_count(corpus) && count < LIVE_DOCUMENTS; i++) {
        const struct document *document = corpus_at(corpus, i);

        if (document->unit_count == 0)
            continue;
        names[count] = document->name;
        signatures[count++] = document->signature;
    }
    panel_band_buckets(report, banding, (unsigned)MIN(pane->viewport.first / banding.rows, banding.bands - 1),
                       names, signatures, count);
}

/* Keeps the pane's last search, or tunes a first one. */
static bool settle_search(struct pane *pane, struct error *error)
{
    g_autoptr(Params) none = params_new(TUNING_PARAMS);
    struct lsh_setting setting;

    if (!tuning_choose(pane, none, &setting, error))
        return false;
    pane->search = setting;
    return true;
}

static bool draw_bands(struct pane *pane, struct report *report, struct error *error)
{
    struct comparison comparison;

    if (!settle_search(pane, error))
        return false;

    bool ok = comparison_open(&comparison, pane->object, pane_pair(pane), NO_WINNERS, error);

    if (ok) {
        panel_pair_bands(report, &comparison, pane->search.banding);
        draw_buckets(pane, report);
    }
    comparison_close(&comparison);
    return ok;
}

static bool draw_curve(struct pane *pane, struct report *report, struct error *error)
{
    const struct corpus *corpus = object_corpus(pane->object);
    size_t n = documents_live_count(corpus);
    struct task unwatched = {0};
    struct pair_counts counts;

    if (!settle_search(pane, error) ||
        !search_count_all_pairs(corpus, n, &pane->search, &counts, NULL, &unwatched, error))
        return false;

    struct panel *panel = panel_s_curve(report, BELOW, 1, &pane->search, n >= 2 ? &counts : NULL);

    if (n < 2)
        panel_remark(panel,
                     _("`add sample=english` puts real pairs under the curve; `show bands` opens the bands."));
    else if (n < corpus_count(corpus))
        panel_remark(
            panel,
            _("Below the curve: the pairs of the first %s by their exact J. Missed: similar enough, but no "
              "candidate. Wasted: a candidate that the exact check throws out."),
            COUNTED(n, "%s document", "%s documents"));
    else
        panel_remark(panel,
                     _("Below the curve: the pairs of %s by their exact J. Missed: similar enough, but no "
                       "candidate. Wasted: a candidate that the exact check throws out."),
                     COUNTED(n, "%s document", "%s documents"));
    return true;
}

static bool draw_view(struct pane *pane, struct report *report, struct error *error)
{
    switch (view_of(pane)) {
    case VIEW_PAIR:
        return draw_pair(pane, report, error);
    case VIEW_SIGNING:
        return walk_draw(pane, false, report, error);
    case VIEW_MATRIX:
        return walk_draw(pane, true, report, error);
    case VIEW_CURVE:
        return draw_curve(pane, report, error);
    case VIEW_BANDS:
        return draw_bands(pane, report, error);
    case VIEW_SIMILARITY:
        return documents_draw_similarity(object_corpus(pane->object), report, error);
    case VIEW_LANES:
        return lanes_draw(pane, report, error);
    case VIEW_DOCUMENTS:
        break;
    }
    return documents_draw_list(object_corpus(pane->object), report, error);
}

void minhash_draw(struct pane *pane, struct report *report)
{
    documents_draw(pane, report, draw_view);
}

/* A view that has no steps gives way to the signing of the latest document. */
void minhash_walk_through(struct pane *pane)
{
    enum view view = view_of(pane);

    if (view == VIEW_LANES) {
        lanes_walk_through(pane);
    } else if (object_n(pane->object) > 0) {
        walk_through_rows(pane, view == VIEW_MATRIX);
        pane->view = MINHASH_VIEWS[view == VIEW_MATRIX ? VIEW_MATRIX : VIEW_SIGNING];
    }
}

const char *minhash_describe_step(const struct pane *pane, struct report *report)
{
    struct key_steps current = pane_current_key(pane);
    const struct step *step = &current.steps[current.shown - 1];

    if (view_of(pane) == VIEW_LANES)
        return lanes_describe_step(pane, step, report);
    return report_format(report, _("\"%s\" lowers %s"), SHOW_KEY(current.key),
                         COUNTED(step->after, "%s slot", "%s slots"));
}

/* When the bands change, the earlier S-curve stays in the picture, and the view turns to the curves. */
void minhash_follow_rebuild(struct pane *pane, const struct object *earlier)
{
    struct banding now = object_banding(pane->object), before = object_banding(earlier);
    bool has_moved = now.bands != before.bands || now.rows != before.rows;

    if (has_moved || (now.bands == 0 && object_width(pane->object) != object_width(earlier)))
        tuning_move(&pane->search, now);
    if (has_moved && view_of(pane) != VIEW_BANDS)
        pane->view = NULL;
}
