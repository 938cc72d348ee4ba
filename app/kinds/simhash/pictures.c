#include "app/kinds/simhash/pictures.h"

#include "app/kinds/signers.h"
#include "app/model/notes.h"
#include "app/model/tuning.h"
#include "views/kinds/simhash.h"

#include <math.h>

enum { MOST_STEPS = 1000 };

const char *const SIMHASH_VIEWS[] = {"pair", "signing", "blocks", "similarity", "documents", NULL};

static int64_t weight_at(const struct shingle_weights *weights, size_t i)
{
    return (int64_t)g_array_index(weights->weights, uint64_t, i);
}

/* Adds up the votes of the first `count` different shingles. */
static void count_votes(const struct simhash *simhash, const struct shingle_weights *weights, size_t count,
                        int64_t *votes)
{
    for (size_t i = 0; i < count && !should_stop_at(i); i++)
        simhash_vote(simhash, votes, keyset_key(&weights->set, i), weight_at(weights, i), NULL);
}

static bool describe_side(const struct object *object, const struct document *document,
                          struct fingerprinted *side, struct error *error)
{
    struct shingle_weights weights;
    bool ok = corpus_weigh(object_corpus(object), document, &weights, error);

    *side = (struct fingerprinted){document->name, document->signature};
    count_votes(object_state(object), &weights, ok ? weights.set.count : 0, side->votes);
    for (size_t i = 0; ok && i < weights.set.count; i++)
        side->length += (double)weight_at(&weights, i) * (double)weight_at(&weights, i);
    side->length = sqrt(side->length);
    shingle_weights_destroy(&weights);
    return ok;
}

static struct angle_picture *describe_pair(const struct object *object, struct document_pair pair,
                                           struct report *report, struct error *error)
{
    struct angle_picture *picture = report_allocate(report, 1, sizeof *picture);

    picture->simhash = object_state(object);
    picture->distance = corpus_distance(object_corpus(object), pair);
    if (!describe_side(object, pair.first, &picture->sides[0], error) ||
        !describe_side(object, pair.second, &picture->sides[1], error))
        return NULL;
    return corpus_exact(object_corpus(object), pair, &picture->cosine, error) ? picture : NULL;
}

static bool has_empty_side(const struct angle_picture *picture)
{
    return picture->sides[0].length == 0 || picture->sides[1].length == 0;
}

static double estimate_of(const struct angle_picture *picture)
{
    return has_empty_side(picture) ? picture->cosine
                                   : simhash_cosine((double)picture->distance / picture->simhash->bits);
}

static void report_pair(struct report *report, const struct angle_picture *picture)
{
    unsigned bits = picture->simhash->bits;
    struct interval shares =
        has_empty_side(picture) ? (struct interval){NAN, NAN} : wilson_interval(picture->distance, bits);

    report_field(report, "a", value_text(picture->sides[0].name));
    report_field(report, "b", value_text(picture->sides[1].name));
    report_field(report, "hamming", value_count(picture->distance));
    report_field(report, "hamming_theory", value_real(bits * simhash_share(picture->cosine)));
    report_field(report, "bits", value_count(bits));
    report_field(report, "estimate", value_real(estimate_of(picture)));
    report_field(report, "low", value_real(simhash_cosine(shares.high)));
    report_field(report, "high", value_real(simhash_cosine(shares.low)));
    report_field(report, "exact", value_real(picture->cosine));
    report_field(report, "angle", value_real(180 * simhash_share(picture->cosine)));
}

bool simhash_compare(const struct object *object, struct document_pair pair, bool draws, struct report *report,
                     struct error *error)
{
    const struct angle_picture *picture = describe_pair(object, pair, report, error);

    if (picture == NULL)
        return false;
    report_pair(report, picture);
    if (isnan(picture->cosine))
        report_summary(report, ROLE_TEXT, _("Both are empty, so their similarity is undefined."));
    else if (has_empty_side(picture))
        report_summary(report, ROLE_TEXT,
                       _("One of them is empty, so their similarity is 0, whatever their bits say."));
    else
        report_summary(report, ROLE_TEXT,
                       _("%s and %s: estimated cosine %.3f (%u of %u bits differ), exact %.3f."),
                       SHOW_TEXT(pair.first->name), SHOW_TEXT(pair.second->name), estimate_of(picture),
                       picture->distance, picture->simhash->bits, picture->cosine);
    note_short_texts(object, pair, report);
    if (draws)
        view_angle(report, picture);
    return true;
}

bool simhash_explain(const struct object *object, struct document_pair pair, const struct lsh_setting *setting,
                     struct report *report, struct error *error)
{
    const struct angle_picture *picture = describe_pair(object, pair, report, error);

    if (picture == NULL)
        return false;
    report_pair(report, picture);
    report_field(report, "equal_blocks", value_count(view_blocks(report, picture, setting->blocks)));
    report_summary(report, ROLE_TEXT,
                   picture->distance < setting->blocks
                       ? _("%s and %s differ in %s, so they are a pair at distance %u.")
                       : _("%s and %s differ in %s, so they are not a pair at distance %u."),
                   SHOW_TEXT(pair.first->name), SHOW_TEXT(pair.second->name),
                   unit_show_count(UNIT_BIT, picture->distance).text, setting->blocks - 1);
    return true;
}

static bool draw_vote(const struct pane *pane, struct report *report, struct error *error)
{
    const struct document *document = pane_pair(pane).second;
    struct playback playback = pane_playback(pane);
    struct shingle_weights weights;
    bool ok = corpus_weigh(object_corpus(pane->object), document, &weights, error);
    struct vote_picture picture = {object_state(pane->object), document->name, &weights.set, weights.weights,
                                   playback_is_at_end(&playback) ? weights.set.count : playback.shown};

    if (ok) {
        count_votes(picture.simhash, &weights, picture.shown, picture.votes);
        view_vote(report, &picture);
    }
    shingle_weights_destroy(&weights);
    return ok;
}

static bool draw_pair(struct pane *pane, struct report *report, struct error *error)
{
    g_autoptr(Params) none = params_new(TUNING_PARAMS);
    const struct angle_picture *picture = describe_pair(pane->object, pane_pair(pane), report, error);
    struct lsh_setting setting;

    if (picture == NULL || !tuning_choose(pane, none, &setting, error))
        return false;
    if (pane_shows(pane, "blocks"))
        view_blocks(report, picture, setting.blocks);
    else
        view_angle(report, picture);
    return true;
}

static bool draw_view(struct pane *pane, struct report *report, struct error *error)
{
    const struct corpus *corpus = object_corpus(pane->object);

    if (pane_shows(pane, "documents"))
        return documents_draw_list(corpus, report, error);
    if (corpus_count(corpus) == 0)
        panel_invite(report_panel(report, "invitation", BELOW, 1, _("A fingerprint for each document")),
                     _("Every shingle votes on every bit, so texts that are alike get nearly the same bits."),
                     (const char *[]){N_("add \"the cat sat on the mat\""), N_("add sample=english"), NULL});
    else if (corpus_count(corpus) == 1 || pane_shows(pane, "signing"))
        return draw_vote(pane, report, error);
    else if (pane_shows(pane, "similarity"))
        return documents_draw_similarity(corpus, report, error);
    else
        return draw_pair(pane, report, error);
    return true;
}

void simhash_draw(struct pane *pane, struct report *report)
{
    documents_draw(pane, report, draw_view);
}

/* Each different shingle is one step. */
void simhash_walk_through(struct pane *pane)
{
    struct shingle_weights weights = {0};
    int64_t votes[SIMHASH_MOST_BITS] = {0};
    struct error ignored = {0}; /* Drawing the picture reports it. */

    if (object_n(pane->object) > 0 &&
        corpus_weigh(object_corpus(pane->object), pane_pair(pane).second, &weights, &ignored)) {
        struct operation_trace *trace = pane_begin_walkthrough(pane);

        for (size_t i = 0; i < MIN(weights.set.count, MOST_STEPS); i++) {
            struct step step = {0};

            simhash_vote(object_state(pane->object), votes, keyset_key(&weights.set, i), weight_at(&weights, i),
                         &(struct trace){&step, 0, 1});
            step.probe.cell = i;
            operation_trace_append(trace, keyset_key(&weights.set, i), (struct key_trace){0}, &step, 1);
        }
        pane->view = SIMHASH_VIEWS[1];
    }
    error_clear(&ignored);
    shingle_weights_destroy(&weights);
}

const char *simhash_describe_step(const struct pane *pane, struct report *report)
{
    struct key_steps current = pane_current_key(pane);

    return report_format(report, _("\"%s\" votes with a weight of %s"), SHOW_KEY(current.key),
                         SHOW_COUNT(current.steps->after));
}
