#include "app/commands/objects/size_lsh.h"

#include "app/language/number.h"
#include "app/model/tuning.h"
#include "core/similarity/lsh_theory.h"

#include <math.h>

static const struct param_spec PLAN_PARAMS[] = {
    {"k", PARAM_COUNT, "128", N_("k is the number of slots to share out"), 1, MOST_SLOTS},
    THRESHOLD_AND_RULE,
    {"bands", PARAM_COUNT, NULL, N_("the number of bands, to see its curve"), 1, MOST_SLOTS},
    {"rows", PARAM_COUNT, NULL, N_("the number of slots in each band"), 1, MOST_SLOTS},
    {"catch", PARAM_TEXT, NULL, N_("a similarity, and the least chance to find it: 0.8:99%")},
    {"reject", PARAM_TEXT, NULL, N_("a similarity, and the most chance to let it through: 0.3:5%")},
    {NULL},
};

static bool read_goal(const Params *params, const char *name, struct lsh_goal *goal, struct error *error)
{
    g_autofree char *plain =
        g_utf8_normalize(params_has(params, name) ? params_text(params, name) : "", -1, G_NORMALIZE_NFKC);
    g_auto(GStrv) parts = g_strsplit(plain, ":", -1);
    struct number similarity, chance;

    if (g_strv_length(parts) != 2 || !number_parse(parts[0], &similarity) || !number_parse(parts[1], &chance) ||
        !(similarity.real > 0 && similarity.real <= 1 && chance.real > 0 && chance.real < 1))
        return FAIL(error, params_place(params, name), ERROR_NUMBER,
                    _("%s= needs a similarity and a chance, both between 0 and 1.\nWrite both goals like "
                      "catch=0.8:99%% reject=0.3:5%%."),
                    name);
    *goal = (struct lsh_goal){similarity.real, chance.real};
    return true;
}

static bool tune_between(const Params *params, struct lsh_setting *setting, double *lower, struct error *error)
{
    unsigned k = params_has(params, "k") ? (unsigned)params_whole(params, "k") : MOST_SLOTS;
    struct lsh_goal catch, reject;

    if (!read_goal(params, "catch", &catch, error) || !read_goal(params, "reject", &reject, error))
        return false;
    setting->banding = lsh_tune_between(catch, reject, k);
    setting->threshold = catch.similarity;
    *lower = reject.similarity;
    if (setting->banding.bands == 0)
        return FAIL(
            error, params_place(params, "reject"), ERROR_RANGE,
            _("No bands within %s do both.\nPut reject= further below catch=, or ask for less certainty."),
            COUNTED(k, "%s slot", "%s slots"));
    return true;
}

static bool read_banding(const Params *params, struct banding *banding, struct error *error)
{
    uint64_t k = params_whole(params, "k"), bands = params_whole(params, "bands"),
             rows = params_whole(params, "rows");

    *banding =
        (struct banding){(unsigned)(bands > 0 ? bands : k / rows), (unsigned)(rows > 0 ? rows : k / bands)};
    if (banding->bands == 0 || banding->rows == 0 || (params_has(params, "k") && bands * rows > k))
        return FAIL(error, params_place(params, "k"), ERROR_CONFLICT,
                    _("That takes more than k = %s.\nRaise k=, or give bands= and rows= without it."),
                    COUNTED(k, "%s slot", "%s slots"));
    return true;
}

static void add_choice(struct table *table, const char *rule, struct banding banding,
                       struct lsh_setting *setting, double lower)
{
    bool is_chosen = table_rows(table) == 0;
    double found = lsh_candidate_chance(banding, setting->threshold);

    if (banding.bands == 0)
        return;
    if (!is_chosen && memcmp(&banding, &setting->banding, sizeof banding) != 0)
        setting->earlier[setting->earlier[0].bands > 0] = banding;
    TABLE_ROW(table, value_as(is_chosen ? ROLE_CURRENT : ROLE_TEXT, value_text(rule)),
              value_count(banding.bands), value_count(banding.rows),
              value_count((uint64_t)banding.bands * banding.rows),
              value_of(VALUE_SIMILARITY, lsh_half_point(banding)),
              value_as(found < USUAL_CATCH ? ROLE_WRONG : ROLE_SET, value_rate(1 - found)),
              value_rate(lsh_candidate_chance(banding, lower)),
              value_real(lsh_false_positive_area(banding, setting->threshold)),
              value_real(lsh_false_negative_area(banding, setting->threshold)));
}

static void show_plan(struct report *report, const char *rule, struct lsh_setting setting, double lower,
                      unsigned k)
{
    struct table *choices = panel_table(
        report_panel(report, "choices", BELOW, 1, _("Ways to share out %s"), COUNTED(k, "%s slot", "%s slots")),
        TABLE(report, "choices", {"rule", _("chosen by")}, {"bands", _("bands")}, {"rows", _("rows")},
              {"slots", C_("how many", "slots"), FIT_OPTIONAL}, {"half_point", _("half at")},
              {"missed", report_format(report, _("misses at %.3g"), setting.threshold)},
              {"passed", report_format(report, _("passes at %.3g"), lower)}, {"fp_area"}, {"fn_area"}));
    struct table *curve = TABLE(report, "curve", {"similarity", "J"}, {"chance", _("chance")});

    choices->all_rows = true;
    add_choice(choices, rule, setting.banding, &setting, lower);
    if (!g_str_equal(rule, TUNING_RULES[0]))
        add_choice(choices, TUNING_RULES[0],
                   lsh_tune_to_catch((struct lsh_goal){setting.threshold, USUAL_CATCH}, k), &setting, lower);
    if (!g_str_equal(rule, TUNING_RULES[1]))
        add_choice(choices, TUNING_RULES[1], lsh_tune_balanced(setting.threshold, k), &setting, lower);
    panel_s_curve(report, BELOW, 2, &setting, NULL);
    for (int tenths = 1; tenths <= 9; tenths++)
        TABLE_ROW(curve, value_of(VALUE_SIMILARITY, tenths / 10.0),
                  value_rate(lsh_candidate_chance(setting.banding, tenths / 10.0)));
    panel_table(report_panel(report, "curve_values", BESIDE, 3, "1 - (1 - J^r)^b"), curve);
    report_field(report, "rule_of_thumb",
                 value_real(pow(1.0 / setting.banding.bands, 1.0 / setting.banding.rows)));
    report_summary(report, ROLE_TEXT, _("%s of %s find %s of the pairs at %.3g, and half of those at %.3f."),
                   COUNTED(setting.banding.bands, "%s band", "%s bands"),
                   COUNTED(setting.banding.rows, "%s row", "%s rows"),
                   SHOW_RATE(lsh_candidate_chance(setting.banding, setting.threshold)), setting.threshold,
                   lsh_half_point(setting.banding));
}

static bool plan(const Params *params, struct report *report, struct error *error)
{
    bool is_given = params_has(params, "bands") || params_has(params, "rows"),
         has_goals = params_has(params, "catch") || params_has(params, "reject");
    struct lsh_setting setting = {.threshold = params_real(params, "threshold")};
    unsigned k = (unsigned)params_whole(params, "k");
    double lower = round(12.5 * setting.threshold) / 20;

    if (is_given + has_goals + params_has(params, "rule") > 1 || (has_goals && params_has(params, "threshold")))
        return FAIL(error, NOWHERE, ERROR_CONFLICT,
                    _("That chooses the bands in two ways.\nGive bands= rows=, or threshold= with or without "
                      "rule=, or catch= reject=."));
    const char *rule = params_text(params, "rule");
    bool ok = false;

    if (is_given) {
        rule = "you";
        ok = read_banding(params, &setting.banding, error);
    } else if (has_goals) {
        rule = "catch, reject";
        ok = tune_between(params, &setting, &lower, error);
    } else {
        ok = tuning_for_threshold(setting.threshold, params_whole(params, "rule") == 1, k,
                                  params_place(params, "threshold"), &setting.banding, error);
    }
    if (!ok)
        return false;
    if ((is_given || has_goals) && !params_has(params, "k"))
        k = (unsigned)MIN((uint64_t)setting.banding.bands * setting.banding.rows, MOST_SLOTS);
    tuning_report(report, setting.banding, k);
    show_plan(report, rule, setting, lower, k);
    return true;
}

const struct plan LSH_PLAN = {"lsh", PLAN_PARAMS, plan};
