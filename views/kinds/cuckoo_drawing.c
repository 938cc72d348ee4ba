#include "views/kinds/cuckoo_drawing.h"

#include <inttypes.h>

enum { MOST_BUCKETS = 24, EVICTIONS_DRAWN = 4 };

/* A fingerprint can only ever be in two buckets, so it is known by its value and the lower of the two. */
struct identity {
    uint64_t fingerprint, bucket;
};

struct owner {
    struct identity identity;
    struct key key;
};

struct plan {
    const struct cuckoo *filter;
    const struct view_state *view;
    struct key_steps current;
    uint64_t fingerprint, buckets[2]; /* of the current key */
    GArray *owners;                   /* of struct owner */

    struct cell_excerpt columns;
    bool names_keys;
    struct arrangement *arrangement;
    GHashTable *copies; /* from an id to the number of boxes that have it so far */
    int key_row, number_row, first_slot_row, hand_row;
    int numbers[MOST_BUCKETS], bottoms[MOST_BUCKETS];
};

struct shown fingerprint_label(const struct cuckoo *filter, uint64_t fingerprint)
{
    return shown_format("%0*" PRIx64, (int)(filter->slots.width + 3) / 4, fingerprint);
}

static uint64_t bucket_of(const struct plan *plan, const struct step *step)
{
    return step->probe.cell / plan->filter->bucket_slots;
}

static struct identity identity_of(const struct plan *plan, uint64_t fingerprint, uint64_t bucket)
{
    uint64_t other = cuckoo_other_bucket(plan->filter, bucket, fingerprint);

    return (struct identity){fingerprint, MIN(bucket, other)};
}

static void add_owner(struct plan *plan, struct key key)
{
    uint64_t buckets[2], fingerprint = cuckoo_locate(plan->filter, key, buckets);

    g_array_append_vals(plan->owners, &(struct owner){identity_of(plan, fingerprint, buckets[0]), key}, 1);
}

/* Keys that are being removed are no longer members, but their fingerprints are still in the picture. */
static void find_owners(struct plan *plan, struct known_keys known)
{
    const struct operation_trace *trace = plan->view->playback.trace;

    for (size_t i = 0; i < known.count; i++)
        add_owner(plan, known.keys[i]);
    for (guint i = 0; trace->verb != VERB_TEST && i < trace->keys->len; i++) {
        const struct key_trace *each = &g_array_index(trace->keys, struct key_trace, i);
        struct key key = {0};

        key.bytes = g_bytes_get_data(each->key, &key.length);
        if (key.length > 0 && (trace->verb == VERB_ADD || each->truth == TRUTH_MEMBER))
            add_owner(plan, key);
    }
}

static const struct owner *owner_of(const struct plan *plan, uint64_t fingerprint, uint64_t bucket)
{
    struct identity identity = identity_of(plan, fingerprint, bucket);

    for (guint i = 0; i < plan->owners->len; i++) {
        const struct owner *owner = &g_array_index(plan->owners, struct owner, i);

        if (owner->identity.fingerprint == fingerprint && owner->identity.bucket == identity.bucket)
            return owner;
    }
    return NULL;
}

/* The sign tells a fingerprint from a key that is a number. */
static struct shown name_fingerprint(const struct plan *plan, uint64_t fingerprint)
{
    return shown_format("#%s", fingerprint_label(plan->filter, fingerprint).text);
}

static bool is_own(const struct plan *plan, uint64_t fingerprint, uint64_t bucket)
{
    return plan->current.verb != VERB_NONE && fingerprint == plan->fingerprint &&
           (bucket == plan->buckets[0] || bucket == plan->buckets[1]);
}

/* A bucket takes a column for its boxes, and one beside it for the keys that they stand for. */
static int column_of(const struct plan *plan, int place)
{
    return plan->names_keys ? 2 * place : place;
}

static void add_fingerprint(struct plan *plan, uint64_t fingerprint, uint64_t bucket, int column, int row,
                            bool is_marked)
{
    struct report *report = plan->arrangement->report;
    const struct owner *owner = owner_of(plan, fingerprint, bucket);
    const char *name = report_format(report, "fingerprint %s %s", SHOW_INDEX(fingerprint),
                                     SHOW_INDEX(identity_of(plan, fingerprint, bucket).bucket));
    int copy = GPOINTER_TO_INT(g_hash_table_lookup(plan->copies, name));
    bool is_new = plan->current.verb == VERB_ADD && is_own(plan, fingerprint, bucket);
    g_hash_table_insert(plan->copies, (void *)name, GINT_TO_POINTER(copy + 1));
    add_item(plan->arrangement,
             (struct item){ITEM_CELL, column, row, name_fingerprint(plan, fingerprint).text,
                           is_new ? ROLE_CURRENT : ROLE_SET, report_format(report, "%s %d", name, copy),
                           .amount = 1, .is_marked = is_marked, .origin = is_new ? "key" : NULL,
                           .subject = owner != NULL ? subject_key(owner->key) : (struct item_subject){0}});
    if (plan->names_keys && owner != NULL)
        add_item(plan->arrangement,
                 (struct item){ITEM_NOTE, column + 1, row, KEY_LABEL(owner->key),
                               is_new ? ROLE_CURRENT : ROLE_QUIET,
                               report_format(report, "key of %s %d", name, copy), .alignment = ALIGN_LEFT});
}

/* A read looks at a whole bucket, and marks a slot only if that has what it was looking for. */
static bool is_marked(const struct plan *plan, uint64_t slot)
{
    const struct step *step = latest_step(plan->current);

    return step != NULL && step->probe.cell == slot &&
           (step->action == ACTION_WRITE || step->before == step->probe.hash);
}

static int widest_key(const struct plan *plan)
{
    int chars = 2;

    for (guint i = 0; i < plan->owners->len; i++)
        chars = MAX(chars, text_chars(KEY_LABEL(g_array_index(plan->owners, struct owner, i).key)));
    return chars;
}

static void add_bucket(struct plan *plan, int place)
{
    struct arrangement *arrangement = plan->arrangement;
    const struct step *step = latest_step(plan->current);
    uint64_t bucket = plan->columns.cells[place];
    int column = column_of(plan, place);

    if (bucket == LEFT_OUT) {
        add_item(arrangement, (struct item){ITEM_LABEL, column, plan->first_slot_row, "…", ROLE_QUIET});
        return;
    }
    plan->numbers[place] = add_item(
        arrangement, (struct item){ITEM_NOTE, column, plan->number_row, SHOW_INDEX(bucket),
                                   step != NULL && bucket_of(plan, step) == bucket ? ROLE_CURRENT : ROLE_QUIET,
                                   shown_format("bucket %s", SHOW_INDEX(bucket)).text});
    for (unsigned i = 0; i < plan->filter->bucket_slots; i++) {
        uint64_t slot = bucket * plan->filter->bucket_slots + i;
        uint64_t held =
            playback_cell_value(&plan->view->playback, slot, counters_get(&plan->filter->slots, slot));
        int row = plan->first_slot_row + (int)i;

        add_item(arrangement,
                 (struct item){ITEM_CELL, column, row, "", ROLE_QUIET,
                               shown_format("slot %s", SHOW_INDEX(slot)).text,
                               .is_marked = held == 0 && is_marked(plan, slot), .subject = subject_cell(slot)});
        if (held != 0)
            add_fingerprint(plan, held, bucket, column, row, is_marked(plan, slot));
    }
    plan->bottoms[place] = add_item(
        arrangement, (struct item){ITEM_RULE, column, plan->first_slot_row + (int)plan->filter->bucket_slots,
                                   .role = ROLE_QUIET});
}

static bool has_been_read(const struct plan *plan, uint64_t bucket)
{
    for (size_t i = 0; i < plan->current.shown; i++)
        if (plan->current.steps[i].action == ACTION_READ && bucket_of(plan, &plan->current.steps[i]) == bucket)
            return true;
    return false;
}

static void add_key(struct plan *plan)
{
    struct arrangement *arrangement = plan->arrangement;
    struct item item =
        key_item(arrangement->report, plan->current, 0, column_of(plan, plan->columns.count), plan->key_row);
    struct shown label = name_fingerprint(plan, plan->fingerprint);

    if (plan->current.verb == VERB_NONE) {
        add_item(arrangement, item);
        return;
    }
    item.text = report_format(arrangement->report, "%s → %s", item.text, label.text);
    item.most_chars = text_chars(item.text);

    int key = add_item(arrangement, item);

    for (int side = 0; side < (plan->buckets[0] == plan->buckets[1] ? 1 : 2); side++) {
        int column = excerpt_find(&plan->columns, plan->buckets[side]);
        bool is_read = has_been_read(plan, plan->buckets[side]);

        if (column >= 0)
            add_link(arrangement,
                     (struct connector){key, plan->numbers[column], ROUTE_DOWN,
                                        is_read ? ROLE_CURRENT : ROLE_QUIET, is_read ? label.text : NULL});
    }
}

/* Each evicted fingerprint gets an arc to its other bucket. The latest waits below the bucket that it has left.
 */
static void add_evictions(struct plan *plan)
{
    struct key_steps current = plan->current;

    for (size_t i = current.shown - MIN(current.shown, EVICTIONS_DRAWN);
         current.verb == VERB_ADD && i < current.shown; i++) {
        const struct step *step = &current.steps[i];
        uint64_t bucket = bucket_of(plan, step);
        int from = excerpt_find(&plan->columns, bucket);

        if (step->action != ACTION_WRITE || step->before == 0 || from < 0)
            continue;

        int to = excerpt_find(&plan->columns, cuckoo_other_bucket(plan->filter, bucket, step->before));

        if (to >= 0 && to != from && !(current.has_failed && is_finished(current)))
            add_link(plan->arrangement,
                     (struct connector){plan->bottoms[from], plan->bottoms[to], ROUTE_DIP,
                                        i + 1 == current.shown ? ROLE_CURRENT : ROLE_QUIET, .is_late = true});
        if (i + 1 == current.shown)
            add_fingerprint(plan, step->before, bucket, column_of(plan, from), plan->hand_row, false);
    }
}

static void arrange(struct drawing *drawing, struct plan *plan)
{
    struct arrangement *arrangement = plan->arrangement = drawing_arrange(drawing);
    g_autoptr(GHashTable) copies = g_hash_table_new(g_str_hash, g_str_equal);
    bool shows_key = shows_single_keys(plan->view);

    plan->copies = copies;
    for (int place = 0; place < plan->columns.count; place++) {
        add_columns(arrangement, 1, TRACK_BOX,
                    MAX(text_chars(name_fingerprint(plan, 0).text), digits_of(plan->filter->hashing.m - 1)));
        add_columns(arrangement, plan->names_keys, TRACK_NOTE, widest_key(plan));
    }
    if (shows_key) {
        plan->key_row = add_optional_row(arrangement, TRACK_BOX, 1);
        add_optional_row(arrangement, TRACK_GAP, 2);
    }
    plan->number_row = add_rows(arrangement, 1, TRACK_NOTE, 1);
    plan->first_slot_row = add_rows(arrangement, (int)plan->filter->bucket_slots, TRACK_BOX, 1);
    add_rows(arrangement, 1, TRACK_THIN, 1);
    if (shows_key) {
        add_rows(arrangement, 1, TRACK_GAP, 2);
        plan->hand_row = add_rows(arrangement, 1, TRACK_BOX, 1);
    }
    for (int column = 0; column < plan->columns.count; column++)
        add_bucket(plan, column);
    if (shows_key) {
        add_key(plan);
        add_evictions(plan);
    }
}

static void say_step(struct drawing *drawing, const struct plan *plan, const struct step *step)
{
    uint64_t bucket = bucket_of(plan, step);
    struct shown number = value_show(value_index(bucket)), key = key_label(plan->current.key);
    struct shown before = name_fingerprint(plan, step->before), after = name_fingerprint(plan, step->after);

    if (step->action == ACTION_READ && plan->current.verb == VERB_ADD)
        drawing_say(drawing,
                    step->before == 0 ? _("%s may go in bucket %s, which has room")
                                      : _("%s may go in bucket %s, but that is full"),
                    key.text, number.text);
    else if (step->action == ACTION_READ)
        drawing_say(drawing,
                    step->before == step->probe.hash ? _("Bucket %s holds the fingerprint %s")
                                                     : _("Bucket %s does not hold the fingerprint %s"),
                    number.text, name_fingerprint(plan, plan->fingerprint).text);
    else if (plan->current.shown > key_steps_turning_point(plan->current))
        drawing_say(drawing, _("Undoing: %s goes back to bucket %s, and %s comes out"), after.text, number.text,
                    before.text);
    else if (step->after == 0)
        drawing_say(drawing, _("%s is taken out of bucket %s"), before.text, number.text);
    else if (step->before == 0)
        drawing_say(drawing, _("%s takes a free slot in bucket %s"), after.text, number.text);
    else
        drawing_say(drawing, _("%s evicts %s, chosen at random, to its other bucket, %s"), after.text,
                    before.text, SHOW_INDEX(cuckoo_other_bucket(plan->filter, bucket, step->before)));
}

static void conclude(struct drawing *drawing, const struct plan *plan)
{
    struct key_steps current = plan->current;
    uint64_t evictions = 0;

    for (size_t i = 0; i < current.count; i++)
        evictions += current.steps[i].action == ACTION_WRITE && current.steps[i].before != 0;
    if (current.has_failed)
        drawing_conclude(drawing, ROLE_WRONG,
                         _("There is no room for %s. Every fingerprint is back where it was."),
                         KEY_LABEL(current.key));
    else if (current.verb == VERB_TEST)
        conclude_filter_test(drawing, current);
    else if (current.verb == VERB_REMOVE)
        drawing_conclude(drawing, ROLE_STRONG, _("%s is removed."), KEY_LABEL(current.key));
    else if (evictions == 0)
        drawing_conclude(drawing, ROLE_SET, _("%s is added."), KEY_LABEL(current.key));
    else
        drawing_conclude(drawing, ROLE_SET, _("%s is added, after %s."), KEY_LABEL(current.key),
                         COUNTED(evictions, "%s eviction", "%s evictions"));
    if (current.verb == VERB_TEST && current.answer && current.truth == TRUTH_ABSENT)
        drawing_remark(drawing, _("Another key has the same fingerprint and the same two buckets."));
}

/* A fingerprint's two buckets add up to its hash, mod m. */
static void explain_other_bucket(struct drawing *drawing, const struct plan *plan, const struct step *step)
{
    uint64_t m = plan->filter->hashing.m, bucket = bucket_of(plan, step),
             other = cuckoo_other_bucket(plan->filter, bucket, step->before), hash = (bucket + other) % m;

    drawing_remark(drawing, _("Other bucket = (hash of %s - this bucket) mod m = (%s - %s) mod %s = %s"),
                   name_fingerprint(plan, step->before).text, SHOW_INDEX(hash), SHOW_INDEX(bucket),
                   SHOW_INDEX(m), SHOW_INDEX(other));
}

static void explain(struct drawing *drawing, const struct plan *plan)
{
    struct key_steps current = plan->current;

    drawing_remark(drawing, _("A bucket stores only fingerprints (#). In grey are the keys they came from."));
    if (current.verb == VERB_NONE) {
        drawing_say(drawing, _("%s, in %s of %s"),
                    COUNTED(plan->filter->slots.in_use, "%s fingerprint", "%s fingerprints"),
                    unit_show_count(UNIT_BUCKET, plan->filter->hashing.m).text,
                    unit_show_count(UNIT_SLOT, plan->filter->bucket_slots).text);
        if (plan->filter->slots.in_use == 0)
            drawing_suggest(drawing, N_("add apple pear fig"));
    } else if (current.shown == 0) {
        drawing_say(drawing, _("Hashing %s gives a fingerprint, %s, and two buckets, %s and %s"),
                    KEY_LABEL(current.key), name_fingerprint(plan, plan->fingerprint).text,
                    SHOW_INDEX(plan->buckets[0]), SHOW_INDEX(plan->buckets[1]));
    } else {
        say_step(drawing, plan, latest_step(current));
    }
    if (current.verb == VERB_ADD && current.shown > 0 && latest_step(current)->action == ACTION_WRITE &&
        latest_step(current)->before != 0)
        explain_other_bucket(drawing, plan, latest_step(current));
    if (is_finished(current))
        conclude(drawing, plan);
    else if (current.shown == key_steps_turning_point(current) && current.has_failed)
        drawing_conclude(drawing, ROLE_WRONG, _("After %d evictions, the filter gives up."),
                         CUCKOO_MOST_EVICTIONS);
}

/* In a large filter, it draws the key's own buckets, and those of the evictions around the step shown. */
static struct cell_excerpt buckets_to_draw(const struct plan *plan, int most)
{
    uint64_t slots = plan->filter->bucket_slots,
             wanted[2 + EVICTIONS_DRAWN] = {plan->buckets[0], plan->buckets[1]};
    struct viewport viewport = {plan->view->viewport.first / slots,
                                (plan->view->viewport.span + slots - 1) / slots};
    size_t count = plan->current.verb != VERB_NONE ? 2 : 0,
           end = MIN(plan->current.shown + 1, plan->current.count);

    for (size_t i = end - MIN(end, most > 5 ? 2 : 0); i < end; i++)
        wanted[count++] = bucket_of(plan, &plan->current.steps[i]);
    return excerpt_cells(viewport, plan->filter->hashing.m, wanted, count, most);
}

void draw_cuckoo(struct drawing *drawing, const struct cuckoo *filter, const struct view_state *view,
                 struct known_keys known)
{
    static const int SIZES[] = {MOST_BUCKETS, 11, 5};
    g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(struct owner));
    struct plan plan = {filter, view, playback_current(&view->playback), .owners = owners};

    if (!shows_single_keys(view))
        plan.current = (struct key_steps){VERB_NONE};
    if (plan.current.verb != VERB_NONE)
        plan.fingerprint = cuckoo_locate(filter, plan.current.key, plan.buckets);
    find_owners(&plan, known);
    explain(drawing, &plan);
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        plan.columns = buckets_to_draw(&plan, SIZES[i]);
        if (plan.columns.count == 0 || (i == 0 && !plan.columns.is_whole))
            continue;
        for (int names = 1; names >= 0; names--) {
            plan.names_keys = names;
            arrange(drawing, &plan);
        }
    }
}
