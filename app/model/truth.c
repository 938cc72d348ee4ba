#include "app/model/truth.h"

/* The first `count` keys of a generator are members. */
struct known_generator {
    const struct generator *generator;
    uint64_t count;
};

void truth_init(struct exact_set *truth)
{
    *truth = (struct exact_set){
        .counts = g_array_new(FALSE, TRUE, sizeof(uint32_t)),
        .generators = g_array_new(FALSE, FALSE, sizeof(struct known_generator)),
    };
}

void truth_destroy(struct exact_set *truth)
{
    keyset_destroy(&truth->keys);
    g_array_unref(truth->counts);
    g_array_unref(truth->generators);
}

bool truth_is_stored(const struct exact_set *truth)
{
    return !truth->is_incomplete && truth->generators->len == 0;
}

static uint32_t *count_of(const struct exact_set *truth, size_t number)
{
    return &g_array_index(truth->counts, uint32_t, number);
}

static bool is_generated(const struct exact_set *truth, struct key key, guint generators)
{
    for (guint i = 0; i < generators; i++) {
        struct known_generator known = g_array_index(truth->generators, struct known_generator, i);

        if (generator_made(known.generator, known.count, key))
            return true;
    }
    return false;
}

static enum status store(struct exact_set *truth, struct keys keys, size_t *numbers)
{
    if (truth->keys.count >= TRUTH_KEYS || truth->keys.used_bytes >= TRUTH_BYTES) {
        keyset_find_many(&truth->keys, keys.texts, keys.count, numbers);
        return STATUS_OK;
    }

    enum status status = keyset_insert_many(&truth->keys, keys.texts, keys.count, numbers);

    g_array_set_size(truth->counts, (guint)truth->keys.count);
    return status;
}

/* Records that the source's first `count` keys are members though not all are stored. Returns how many
 * generators came before this one, which never repeats itself. */
static guint remember(struct exact_set *truth, const struct source *source, uint64_t count)
{
    GArray *generators = truth->generators;

    if (source == NULL || source->type != SOURCE_GENERATED || !generator_is_recognisable(&source->generator)) {
        truth->is_incomplete = true;
        return generators->len;
    }
    if (generators->len == 0 ||
        g_array_index(generators, struct known_generator, generators->len - 1).generator != &source->generator)
        g_array_set_size(generators, generators->len + 1);
    g_array_index(generators, struct known_generator, generators->len - 1) =
        (struct known_generator){&source->generator, count};
    return generators->len - 1;
}

enum status truth_add(struct exact_set *truth, struct keys keys, const struct source *source, uint64_t position,
                      bool *is_new)
{
    size_t numbers[STREAM_BATCH];
    guint earlier = G_MAXUINT;

    if (store(truth, keys, numbers) != STATUS_OK)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < keys.count; i++) {
        if (numbers[i] != KEYSET_ABSENT) {
            is_new[i] = *count_of(truth, numbers[i]) == 0;
            *count_of(truth, numbers[i]) += *count_of(truth, numbers[i]) < UINT32_MAX;
        } else {
            if (earlier == G_MAXUINT)
                earlier = remember(truth, source, position + keys.count);
            is_new[i] = !is_generated(truth, keys.texts[i], earlier);
        }
        truth->n += is_new[i];
    }
    return STATUS_OK;
}

void truth_add_unknown(struct exact_set *truth)
{
    truth->is_incomplete = truth->lacks_loaded_keys = true;
}

/* A generator cannot describe all of its keys but one, so after a removal its keys become unknown. */
static void forget_generators(struct exact_set *truth)
{
    truth->is_incomplete |= truth->generators->len > 0;
    g_array_set_size(truth->generators, 0);
}

void truth_remove(struct exact_set *truth, struct key key, bool every_copy)
{
    size_t number = keyset_find(&truth->keys, key);

    if (number == KEYSET_ABSENT && is_generated(truth, key, truth->generators->len)) {
        forget_generators(truth);
        truth->n--;
    } else if (number != KEYSET_ABSENT && *count_of(truth, number) > 0) {
        *count_of(truth, number) = every_copy ? 0 : *count_of(truth, number) - 1;
        truth->n -= *count_of(truth, number) == 0 && truth->n > 0;
    }
}

void truth_lookup(const struct exact_set *truth, struct keys keys, enum truth *answers)
{
    size_t numbers[STREAM_BATCH];

    keyset_find_many(&truth->keys, keys.texts, keys.count, numbers);
    for (size_t i = 0; i < keys.count; i++) {
        struct key key = keys.texts[i];

        if (numbers[i] != KEYSET_ABSENT && (*count_of(truth, numbers[i]) > 0 || !truth->lacks_loaded_keys))
            answers[i] = *count_of(truth, numbers[i]) > 0 ? TRUTH_MEMBER : TRUTH_ABSENT;
        else if (is_generated(truth, key, truth->generators->len))
            answers[i] = TRUTH_MEMBER;
        else if (truth->is_incomplete && (key.length == 0 || key.bytes[0] != NON_MEMBER_PREFIX[0]))
            answers[i] = TRUTH_UNKNOWN;
        else
            answers[i] = TRUTH_ABSENT;
    }
}

size_t truth_members(const struct exact_set *truth, size_t *next, struct key keys[STREAM_BATCH],
                     size_t numbers[STREAM_BATCH])
{
    size_t count = 0;

    for (; *next < truth->keys.count && count < STREAM_BATCH; ++*next) {
        keys[count] = keyset_key(&truth->keys, *next);
        numbers[count] = *next;
        count += *count_of(truth, *next) > 0;
    }
    return count;
}

static enum status unite(struct exact_set *truth, const struct exact_set *other)
{
    struct key keys[STREAM_BATCH];
    size_t numbers[STREAM_BATCH], places[STREAM_BATCH], next = 0;
    bool is_new[STREAM_BATCH];
    uint64_t unstored = other->n;

    for (size_t count = 0; (count = truth_members(other, &next, keys, numbers)) > 0; unstored -= count) {
        if (should_stop())
            return STATUS_STOPPED;
        if (truth_add(truth, (struct keys){keys, NULL, count}, NULL, 0, is_new) != STATUS_OK)
            return STATUS_NO_MEMORY;
        keyset_find_many(&truth->keys, keys, count, places);
        for (size_t i = 0; i < count; i++)
            if (places[i] != KEYSET_ABSENT)
                *count_of(truth, places[i]) += *count_of(other, numbers[i]) - 1;
    }
    g_array_append_vals(truth->generators, other->generators->data, other->generators->len);
    truth->is_incomplete |= !truth_is_stored(other);
    truth->lacks_loaded_keys |= other->lacks_loaded_keys;
    truth->n += unstored;
    return STATUS_OK;
}

enum status truth_combine(struct exact_set *truth, const struct exact_set *other, enum set_operation operation)
{
    if (operation == SET_OR)
        return unite(truth, other);

    struct key keys[STREAM_BATCH];
    size_t numbers[STREAM_BATCH], next = 0;
    enum truth there[STREAM_BATCH];

    for (size_t count = 0; (count = truth_members(truth, &next, keys, numbers)) > 0;) {
        if (should_stop())
            return STATUS_STOPPED;
        truth_lookup(other, (struct keys){keys, NULL, count}, there);
        for (size_t i = 0; i < count; i++) {
            if (there[i] == TRUTH_ABSENT) {
                *count_of(truth, numbers[i]) = 0;
                truth->n--;
            } else if (there[i] == TRUTH_UNKNOWN) { /* nothing stored can be trusted to be in both */
                keyset_clear(&truth->keys);
                g_array_set_size(truth->counts, 0);
                truth->is_incomplete = true;
                break;
            }
        }
    }
    forget_generators(truth);
    truth->lacks_loaded_keys |= other->lacks_loaded_keys && truth->is_incomplete;
    truth->n = MIN(truth->n, other->n);
    return STATUS_OK;
}

struct value truth_count(const struct exact_set *truth, struct key key)
{
    size_t number = keyset_find(&truth->keys, key);

    if (number != KEYSET_ABSENT && !truth->lacks_loaded_keys)
        return value_count(*count_of(truth, number));
    return truth_is_stored(truth) ? value_count(0) : value_none();
}
