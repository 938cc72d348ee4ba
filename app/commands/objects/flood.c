/* flood: adding keys that all hash to one cell, as an attacker who knows the hash function would. */
#include "app/commands/objects/change.h"
#include "app/model/setters.h"

enum { LETTERS = 52, BLOCKS = LETTERS * LETTERS, MOST_KEYS = 2000, MOST_TRIES = 200000000, KEYS_NAMED = 4 };

static const struct param_spec PARAMS[] = {
    {"n", PARAM_COUNT, "8", N_("n is the number of keys to find"), 2, MOST_KEYS},
    {NULL},
};

struct flood {
    struct call *call;
    struct key *keys;
    size_t count, wanted;
};

static struct probe home_of(const struct flood *flood, struct key key)
{
    struct step step = {0};

    object_locate(flood->call->object, key, &(struct trace){&step, 0, 1});
    return step.probe;
}

static void keep_if_new(struct flood *flood, struct key key)
{
    enum truth truth = TRUTH_UNKNOWN;

    truth_lookup(object_truth(flood->call->object), (struct keys){&key, NULL, 1}, &truth);
    if (truth != TRUTH_MEMBER)
        flood->keys[flood->count++] = report_keep(flood->call->report, value_key(key)).text;
}

static struct shown block_at(size_t i)
{
    static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    return shown_format("%c%c", ALPHABET[i / LETTERS], ALPHABET[i % LETTERS]);
}

/* Finds two pairs of letters that have the very same hash, as Aa and BB have in Java. */
static bool find_equal_blocks(const struct flood *flood, struct shown blocks[2])
{
    uint64_t hashes[BLOCKS];

    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[1] = block_at(i);
        hashes[i] = home_of(flood, key_of(blocks[1].text)).hash;
        for (size_t j = 0; j < i; j++) {
            if (hashes[j] == hashes[i]) {
                blocks[0] = block_at(j);
                return true;
            }
        }
    }
    return false;
}

/* Under a polynomial hash, every string of as many such blocks has the same hash too, whatever m is. */
static bool join_equal_blocks(struct flood *flood)
{
    struct shown blocks[2];
    unsigned length = g_bit_storage(flood->wanted + MIN(object_n(flood->call->object), 1 << 20) - 1);
    uint64_t hash = 0;

    if (object_domain(flood->call->object).type != KEYS_TEXT || !find_equal_blocks(flood, blocks))
        return false;
    for (size_t i = 0; i >> length == 0 && flood->count < flood->wanted; i++) {
        struct shown key = {""};

        for (unsigned place = length; place-- > 0;)
            g_strlcat(key.text, blocks[i >> place & 1].text, sizeof key.text);
        if (i == 0)
            hash = home_of(flood, key_of(key.text)).hash;
        if (home_of(flood, key_of(key.text)).hash == hash)
            keep_if_new(flood, key_of(key.text));
    }
    return flood->count == flood->wanted;
}

/* A table may double as the keys go in, so their hashes must agree modulo the size that it could reach. */
static bool try_keys(struct flood *flood)
{
    struct call *call = flood->call;
    struct key_domain domain = object_domain(call->object);
    uint64_t modulus = domain.hashing->m, remainder = 0;

    while (modulus < 4 * (flood->wanted + object_n(call->object)) &&
           object_kind(call->object)->model.insert.can_fill_up)
        modulus *= 2;
    flood->count = 0;
    for (uint64_t i = 1; i <= MOST_TRIES && flood->count < flood->wanted; i++) {
        char text[GENERATED_KEY_BYTES + 3] = "key";
        size_t prefix = domain.type == KEYS_TEXT ? strlen(text) : 0;
        struct key key = {text, prefix + spell_integer((int64_t)i, 0, text + prefix)};
        unsigned which = 0;

        if (i % STREAM_BATCH == 0 && !task_continue(call->task, _("Trying keys"), (double)flood->count,
                                                    (double)flood->wanted, call->error))
            return false;
        if (probes_check(domain.hashing, key, &which) != STATUS_OK)
            continue;

        struct probe home = home_of(flood, key);
        uint64_t own = home.hash % domain.hashing->m == home.cell ? home.hash % modulus : home.cell;

        if (flood->count == 0)
            remainder = own;
        if (own == remainder)
            keep_if_new(flood, key);
    }
    if (flood->count < flood->wanted)
        return FAIL(call->error, call->verb_place, ERROR_LIMIT,
                    _("Of %s keys tried, only %zu collide.\nAsk for fewer with n=, or use a smaller m."),
                    SHOW_COUNT(MOST_TRIES), flood->count);
    return true;
}

static void present(const struct flood *flood)
{
    struct report *report = flood->call->report;
    struct value *keys = report_allocate(report, flood->count, sizeof *keys);
    uint64_t cell = home_of(flood, flood->keys[0]).cell;

    for (size_t i = 0; i < flood->count; i++)
        keys[i] = value_key(flood->keys[i]);
    report_field(report, "keys", value_list(keys, flood->count));
    report_field(report, "cell", value_index(cell));
    report_summary(report, ROLE_WRONG,
                   flood->count > KEYS_NAMED ? _("Added %s that all hash to cell %s: %s …")
                                             : _("Added %s that all hash to cell %s: %s"),
                   COUNTED(flood->count, "%s key", "%s keys"), SHOW_INDEX(cell),
                   value_show(value_list(keys, MIN(flood->count, KEYS_NAMED))).text);
    if (object_takes_seed(flood->call->object) &&
        hash_takes_seed((enum hash_function)params_whole(object_params(flood->call->object), "hash")))
        report_note(report,
                    _("Finding them took knowing the seed. With another, they spread out: `set seed=%s`."),
                    SHOW_INDEX(params_whole(object_params(flood->call->object), "seed") + 1));
    else
        report_note(
            report,
            _("A fixed hash always has such keys. A random one spreads them out: `set hash=universal`."));
}

static bool run_flood(struct call *call)
{
    size_t wanted = (size_t)params_whole(call->params, "n");
    struct flood flood = {call, report_allocate(call->report, wanted, sizeof(struct key)), 0, wanted};

    if (!object_places_keys(call->object) || object_domain(call->object).hashing == NULL ||
        object_can(call->object, CAN_BUILD))
        return REFUSE(
            call,
            _("%s does not place its keys by one fixed hash, so it cannot be flooded.\nTry this on `new table` "
              "or `new buckets`."),
            A_KIND(call));
    if (!join_equal_blocks(&flood) && !try_keys(&flood))
        return false;

    g_autoptr(Operation) operation =
        operation_new(object_recipe(call->object).last, VERB_ADD, source_of_words(flood.keys, flood.count));

    if (!call_change(call, operation))
        return false;
    present(&flood);
    return true;
}

const struct command FLOOD_COMMAND = {
    .name = "flood",
    .motion = MOTION_OPERATION,
    .usage = N_("flood n=N"),
    .summary = N_("add keys that all hash to one cell, as an attacker would"),
    .details =
        N_("For java and other polynomial hashes, it joins pairs of letters that have equal hashes, such as Aa "
           "and BB. For the others it tries key1, key2 and so on, or 1, 2 and so on for a formula."),
    .example = "new table m=16 hash=java\nflood n=6\nset hash=universal",
    .target = ONE_OBJECT,
    .params = {PARAMS},
    .run = run_flood,
};
