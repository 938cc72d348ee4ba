/* pairs: the near-duplicates among an object's documents. */
#include "views/features/pairs.h"
#include "app/commands/similarity/keeping.h"
#include "app/model/matrix.h"
#include "app/model/search.h"
#include "app/model/tuning.h"

static const struct param_spec PARAMS[] = {
    {"truth", PARAM_FLAG, "no", N_("also check every pair the slow way, and count what was missed")},
    {"list", PARAM_FLAG, "no", N_("show a longer list, with no charts")},
    {"out", PARAM_PATH, NULL, N_("write all the pairs to this file, as TSV")},
    {NULL},
};

static const char *name_at(const struct corpus *corpus, guint i)
{
    return corpus_at(corpus, i)->name;
}

static struct table *pair_table(struct report *report, const char *id, const struct search *search,
                                const GArray *pairs, enum role role)
{
    const struct corpus *corpus = search->corpus;
    bool by_distance = search->setting.blocks > 0;
    struct table *table = TABLE(report, id, {"a", _("document")}, {"b", _("and")},
                                {by_distance ? "hamming" : NULL, by_distance ? _("bits apart") : NULL},
                                {"estimate", _("estimate"), FIT_OPTIONAL}, {"exact", _("exact")});

    for (guint i = 0; i < pairs->len; i++) {
        struct pair pair = g_array_index(pairs, struct pair, i);

        TABLE_ROW(table, value_text(name_at(corpus, pair.a)), value_text(name_at(corpus, pair.b)),
                  value_count(pair.distance), value_of(VALUE_SIMILARITY, pair_estimate(corpus, pair)),
                  value_as(role, value_of(VALUE_SIMILARITY, pair.exact)));
    }
    return table;
}

struct grouping {
    const guint *cluster;
    guint *sizes;
};

/* The largest cluster first. */
static int compare_documents(const void *left, const void *right, void *context)
{
    const struct grouping *grouping = context;
    guint a = *(const guint *)left, b = *(const guint *)right, one = grouping->cluster[a],
          other = grouping->cluster[b];

    if (grouping->sizes[one] != grouping->sizes[other])
        return grouping->sizes[one] > grouping->sizes[other] ? -1 : 1;
    if (one != other)
        return one < other ? -1 : 1;
    return (a > b) - (a < b);
}

/* Sorts `order` by cluster. Returns how many documents are in one. */
static uint64_t report_clusters(struct report *report, const struct search *search, guint *order)
{
    guint n = corpus_count(search->corpus), clustered = 0, total = 0;
    struct grouping grouping = {search->cluster, report_allocate(report, n, sizeof(guint))};
    struct value *names = report_allocate(report, MIN(n, REPORT_MAX_LIST), sizeof *names);
    GArray *clusters = report_array(report, sizeof(struct value));

    guint in_clusters = 0;

    for (guint i = 0; i < n; i++)
        grouping.sizes[search->cluster[i]]++;
    for (guint i = 0; i < n; i++)
        if (grouping.sizes[search->cluster[i]] > 1)
            order[in_clusters++] = i;
    for (guint i = 0, alone = in_clusters; i < n; i++) /* These come last, and are in order already. */
        if (grouping.sizes[search->cluster[i]] == 1)
            order[alone++] = i;
    g_qsort_with_data(order, (gint)in_clusters, sizeof *order, compare_documents, &grouping);
    for (guint i = 0; i < MIN(n, REPORT_MAX_LIST); i++)
        names[i] = value_text(name_at(search->corpus, order[i]));
    for (guint size = 0; clustered < n && (size = grouping.sizes[search->cluster[order[clustered]]]) > 1;
         clustered += size, total++) {
        if (clustered < REPORT_MAX_LIST) {
            struct value cluster = value_list(names + clustered, MIN(size, REPORT_MAX_LIST - clustered));

            g_array_append_val(clusters, cluster);
        }
    }

    struct value all = value_list((struct value *)(void *)clusters->data, clusters->len);

    report_field(report, "clusters", all);
    report_field(report, "cluster_count", value_count(total));
    if (total > 0)
        panel_clusters(report, BESIDE, all, total);
    return clustered;
}

/* A chain of pairs can link documents that share nothing. `order` starts with the largest cluster, of which
 * some documents, evenly spaced, are compared. */
static bool report_weakest_pair(struct call *call, const struct search *search, const guint *order)
{
    enum { MOST_COMPARED = 16 };
    const struct corpus *corpus = search->corpus;
    g_autoptr(Overlap) overlap = overlap_new(corpus);
    struct pair weakest = {.exact = 2};
    uint64_t size = 1;

    while (size < corpus_count(corpus) && search->cluster[order[size]] == search->cluster[order[0]])
        size++;
    for (uint64_t count = size > 2 ? MIN(size, MOST_COMPARED) : 0, b = 1; b < count; b++) {
        for (uint64_t a = 0; a < b; a++) {
            struct pair pair = {order[a * (size - 1) / (count - 1)], order[b * (size - 1) / (count - 1)]};

            if (!overlap_similarity(overlap, pair.a, pair.b, &pair.exact, call->error))
                return false;
            weakest = pair.exact < weakest.exact ? pair : weakest;
        }
    }
    if (weakest.exact >= search->setting.threshold)
        return true;
    TABLE_ROW(TABLE(call->report, "weakest_pairs", {"a"}, {"b"}, {"exact"}),
              value_text(name_at(corpus, weakest.a)), value_text(name_at(corpus, weakest.b)),
              value_of(VALUE_SIMILARITY, weakest.exact));
    report_note(call->report, _("The largest cluster is a chain: %s and %s are only %s alike."),
                SHOW_TEXT(name_at(corpus, weakest.a)), SHOW_TEXT(name_at(corpus, weakest.b)),
                value_show(value_of(VALUE_SIMILARITY, weakest.exact)).text);
    return true;
}

static void report_totals(struct call *call, const struct search *search, uint64_t clustered)
{
    struct report *report = call->report;
    const uint64_t *totals = search->counts.totals;

    report_field(report, "count", value_count(totals[PAIR_FOUND]));
    report_field(report, "candidates", value_count(totals[PAIR_FOUND] + totals[PAIR_WASTED]));
    report_field(report, "missed",
                 search->counts.knows_missed ? value_count(totals[PAIR_MISSED]) : value_none());
    call_note_truncation(call, totals[PAIR_FOUND]);
    report_field(report, "truncated",
                 value_flag(MAX(MAX(totals[PAIR_FOUND], totals[PAIR_MISSED]), clustered) > REPORT_MAX_LIST));
}

static void summarise_blocks(struct report *report, const struct search *search)
{
    const uint64_t *totals = search->counts.totals;
    uint64_t n = corpus_count(search->corpus);
    unsigned blocks = search->setting.blocks;

    report_field(report, "distance", value_count(blocks - 1));
    report_field(report, "blocks", value_count(blocks));
    report_summary(report, ROLE_TEXT, _("%s within %s, from checking %s of all %s."),
                   COUNTED(totals[PAIR_FOUND], "%s pair", "%s pairs"),
                   unit_show_count(UNIT_BIT, blocks - 1).text,
                   COUNTED(totals[PAIR_FOUND] + totals[PAIR_WASTED], "%s candidate", "%s candidates"),
                   COUNTED(n * (n - 1) / 2, "%s pair", "%s pairs"));
    if (search->counts.knows_missed)
        report_note(report, _("Checking every pair shows %s missed."), SHOW_COUNT(totals[PAIR_MISSED]));
    report_note(report, _("None can be missed: %s cannot touch all of %s. `why A B` shows the blocks."),
                COUNTED(blocks - 1, "%s difference", "%s differences"),
                COUNTED(blocks, "%s block", "%s blocks"));
}

static void summarise_bands(struct call *call, const struct search *search)
{
    struct report *report = call->report;
    const uint64_t *totals = search->counts.totals;
    uint64_t n = corpus_count(search->corpus), candidates = totals[PAIR_FOUND] + totals[PAIR_WASTED];
    double threshold = search->setting.threshold;
    double miss =
        1 - corpus_similarity(search->corpus)->theory.candidate_chance(search->setting.banding, threshold);

    report_field(report, "threshold", value_real(threshold));
    report_field(report, "miss_chance", value_rate(miss));
    report_summary(report, ROLE_TEXT, _("%s at %g or more, from checking %s of all %s."),
                   COUNTED(totals[PAIR_FOUND], "%s pair", "%s pairs"), threshold,
                   COUNTED(candidates, "%s candidate", "%s candidates"),
                   COUNTED(n * (n - 1) / 2, "%s pair", "%s pairs"));
    if (search->counts.knows_missed)
        report_note(report,
                    _("Checking every pair shows %s missed. One at exactly %g is missed %s of the time."),
                    SHOW_COUNT(totals[PAIR_MISSED]), threshold, SHOW_RATE(miss));
    else if (miss > 0)
        report_note(report, _("A pair at exactly %g is missed %s of the time; truth=yes counts the misses."),
                    threshold, SHOW_RATE(miss));
    tuning_report(report, search->setting.banding, object_width(call->object));
}

static bool present(struct call *call, const struct search *search, const GArray *missed)
{
    struct report *report = call->report;
    const struct corpus *corpus = search->corpus;
    guint *order = report_allocate(report, corpus_count(corpus), sizeof *order);
    bool by_distance = search->setting.blocks > 0;
    struct shown count =
        value_show_quantity(search->counts.totals[PAIR_FOUND], (struct noun)NOUN("%s pair", "%s pairs"));
    struct panel *panel = by_distance ? report_panel(report, "pairs", BELOW, 1, _("%s within %s"), count.text,
                                                     unit_show_count(UNIT_BIT, search->setting.blocks - 1).text)
                                      : report_panel(report, "pairs", BELOW, 1, _("%s at %g or more"),
                                                     count.text, search->setting.threshold);
    struct table *found = pair_table(report, "pairs", search, search->best, ROLE_SET);

    if (search->best->len > 4 && !params_whole(call->params, "list"))
        panel_corner(panel, _("list=yes shows more"));
    if (search->best->len > 0)
        panel_table(panel, found);
    else
        text_add(panel_text(panel), ROLE_TEXT,
                 by_distance ? _("None. Try a greater distance=, or shorter shingles.")
                             : _("None. Try a lower threshold=, or shorter shingles."));
    if (search->counts.knows_missed) {
        struct table *table = pair_table(report, "missed_pairs", search, missed, ROLE_WRONG);

        if (missed->len > 0)
            panel_table(report_panel(report, "missed", BESIDE, 1, _("! Missed: ask `why A B`")), table);
    }
    report_totals(call, search, report_clusters(report, search, order));
    if (by_distance)
        summarise_blocks(report, search);
    else
        summarise_bands(call, search);
    if (!by_distance && !report_weakest_pair(call, search, order))
        return false;
    report->scrolls = params_whole(call->params, "list");
    if (report->scrolls)
        return true;
    if (!by_distance)
        panel_s_curve(report, BELOW, 2, &search->setting, &search->counts);
    if (!session_settings(call->session)->wants_pictures)
        return true;
    return matrix_draw(corpus, order, corpus_count(corpus), report, by_distance ? BELOW : BESIDE, 3,
                       call->error);
}

static bool count_misses(struct search *search, GArray *missed)
{
    struct pair_counts all;
    uint64_t within = 0;

    search->counts.knows_missed = true;
    if (search->setting.blocks > 0) {
        bool ok = search_count_all_within(search, &within);

        search->counts.totals[PAIR_MISSED] = within - search->counts.totals[PAIR_FOUND];
        return ok;
    }
    if (!search_count_all_pairs(search->corpus, corpus_count(search->corpus), &search->setting, &all, missed,
                                search->task, search->error))
        return false;
    memcpy(search->counts.bins[PAIR_MISSED], all.bins[PAIR_MISSED], sizeof all.bins[PAIR_MISSED]);
    search->counts.totals[PAIR_MISSED] = all.totals[PAIR_MISSED];
    return true;
}

static bool run_pairs(struct call *call)
{
    struct search search = {object_corpus(call->object), .task = call->task, .error = call->error};
    GArray *missed = report_array(call->report, sizeof(struct pair));

    if (!object_can(call->object, HAS_SIMILARITY))
        return REFUSE(call,
                      _("%s holds no documents to pair.\nType `new minhash`, then `add dir=FOLDER` or "
                        "`add sample=english`."),
                      A_KIND(call));
    if (object_n(call->object) < 2)
        return REFUSE(call,
                      _("%s needs two documents to make a pair.\nTry `add dir=FOLDER`, `add lines=FILE` "
                        "or `add sample=english`."),
                      A_KIND(call));
    const struct param_spec *limit =
        spec_find(TUNING_PARAMS, object_can(call->object, HAS_DISTANCE) ? "distance" : "threshold");

    if (!params_has(call->params, limit->name)) /* It takes the default, and not the last search's. */
        params_assume(call->params, limit, limit->fallback);
    if (!tuning_choose(call->pane, call->params, &search.setting, call->error) ||
        !call_open_output(call, &search.output))
        return false;

    struct keeping keeping = {0};
    bool ok = keeping_open(call, &keeping, &search) && search_run(&search) &&
              (!params_whole(call->params, "truth") || count_misses(&search, missed)) &&
              keeping_write(call, &keeping, &search) && present(call, &search, missed);

    ok = output_close(search.output, keeping_close(&keeping, ok, call->error), call->error);
    if (ok)
        call->pane->search = search.setting;
    search_destroy(&search);
    return ok;
}

const struct command PAIRS_COMMAND = {
    .name = "pairs",
    .usage = N_("pairs threshold=0.8, or pairs distance=3"),
    .summary = N_("find near-duplicate documents by LSH, and check each exactly"),
    .details = N_(
        "No pair below the threshold is ever listed. Unless the object has bands=, they are tuned to find 99% "
        "of the pairs at the threshold, and more above it. A cluster is documents linked by a chain of pairs. "
        "keep= takes each document in turn, and drops it only if it is the pair of one that was kept. A "
        "simhash lists every pair whose fingerprints differ in at most distance= bits, and misses none."),
    .example = "new minhash\nadd sample=english\npairs threshold=0.7 truth=yes",
    .target = ONE_OBJECT,
    .params = {TUNING_PARAMS, PARAMS, KEEPING_PARAMS},
    .run = run_pairs,
};
