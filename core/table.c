#include "core/table.h"

#include <math.h>
#include <stdlib.h>

#define NO_SLOT UINT64_MAX

/* Where a search ended. */
struct search {
    bool found;
    struct probe home, last;
    uint64_t free_slot; /* the first on the path that could take the key */
    uint64_t entry, previous_entry;
};

enum status table_init(struct hash_table *table, enum table_scheme scheme, const struct hashing *hashing)
{
    *table = (struct hash_table){scheme, *hashing, .entry_count = FIRST_ENTRY};
    return counters_init(&table->slots, hashing->m, SLOT_BITS);
}

void table_destroy(struct hash_table *table)
{
    for (size_t entry = FIRST_ENTRY; entry < table->entry_count; entry++)
        free(table->entries[entry]);
    free(table->entries);
    counters_destroy(&table->slots);
}

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

/* A typed second formula is taken as it is. Any other step must share no factor with m, to reach every slot. */
static uint64_t second_hash(const struct hash_table *table, struct probes *probes)
{
    uint64_t m = table->hashing.m,
             hash = table->hashing.k > 1 ? probes_next(probes).hash : (uint64_t)formula_argument(probes->key);

    if (table->hashing.k > 1 && table->hashing.scheme == PROBES_FORMULAS)
        return formula_reduce((int64_t)hash, m);

    uint64_t step = m > 1 ? 1 + hash % (m - 1) : 1;

    while (greatest_common_divisor(m, step) != 1)
        step++;
    return step;
}

static uint64_t distance_from_home(const struct hash_table *table, uint64_t entry, uint64_t slot)
{
    return (slot + table->hashing.m - table->entries[entry]->home) % table->hashing.m;
}

static struct search search_chain(const struct hash_table *table, struct key key, struct probe home,
                                  struct trace *trace)
{
    struct search search = {
        .home = home, .last = home, .free_slot = home.cell, .entry = counters_get(&table->slots, home.cell)};

    for (;; search.last.index++) {
        trace_read(trace, search.last, search.entry);
        search.found = search.entry != SLOT_EMPTY && key_equals(key, table_key(table, search.entry));
        if (search.found || search.entry == SLOT_EMPTY || table->entries[search.entry]->next == SLOT_EMPTY)
            return search;
        search.previous_entry = search.entry;
        search.entry = table->entries[search.entry]->next;
    }
}

static struct search search_for(const struct hash_table *table, struct key key, struct trace *trace)
{
    struct probes probes = probes_begin(&table->hashing, key);
    struct search search = {.home = probes_next(&probes), .free_slot = NO_SLOT};
    uint64_t m = table->hashing.m, step = table->scheme == TABLE_DOUBLE ? second_hash(table, &probes) : 1;

    if (table->scheme == TABLE_CHAIN)
        return search_chain(table, key, search.home, trace);
    for (uint64_t i = 0; i < m; i++) {
        uint64_t slot = (search.home.cell + i * (table->scheme == TABLE_QUADRATIC ? i : step)) % m,
                 held = counters_get(&table->slots, slot);
        bool is_richer = table->scheme == TABLE_ROBIN_HOOD && held >= FIRST_ENTRY &&
                         distance_from_home(table, held, slot) < i;

        search.last = (struct probe){(unsigned)i, search.home.hash, slot};
        search.entry = held;
        search.found = held >= FIRST_ENTRY && key_equals(key, table_key(table, held));
        trace_read(trace, search.last, held);
        if ((held < FIRST_ENTRY || is_richer) && search.free_slot == NO_SLOT)
            search.free_slot = slot;
        if (search.found || held == SLOT_EMPTY || is_richer)
            break;
    }
    return search;
}

bool table_contains(const struct hash_table *table, struct key key, uint64_t *probes, struct trace *trace)
{
    struct search search = search_for(table, key, trace);

    if (probes != NULL)
        *probes += search.last.index + 1;
    return search.found;
}

/* Returns what the slot held. */
static uint64_t put(struct hash_table *table, struct probe probe, uint64_t slot, uint64_t value,
                    struct trace *trace)
{
    uint64_t before = counters_get(&table->slots, slot);

    counters_put(&table->slots, slot, value);
    table->tombstones += (value == SLOT_TOMBSTONE) - (before == SLOT_TOMBSTONE);
    trace_write(trace, (struct probe){probe.index, probe.hash, slot}, before, value);
    return before;
}

static struct entry *new_entry(struct hash_table *table, struct key key, uint64_t home)
{
    if (table->entry_count >= table->entry_capacity) {
        size_t capacity = 2 * table->entry_count;
        struct entry **larger =
            capacity <= UINT32_MAX ? realloc(table->entries, capacity * sizeof *larger) : NULL;

        if (larger == NULL)
            return NULL;
        table->entries = larger;
        table->entry_capacity = capacity;
    }

    struct entry *entry = malloc(sizeof *entry + key.length);

    if (entry != NULL) {
        *entry = (struct entry){key.length, (uint32_t)home};
        memcpy(entry->bytes, key.bytes, key.length);
        table->entries[table->entry_count++] = entry;
    }
    return entry;
}

enum status table_add(struct hash_table *table, struct key key, struct trace *trace)
{
    struct search search = search_for(table, key, trace);
    uint64_t m = table->hashing.m, slot = search.free_slot;

    if (search.found)
        return STATUS_OK;
    if (slot == NO_SLOT || (table->scheme != TABLE_CHAIN && table->n == m))
        return STATUS_FULL;

    struct entry *entry = new_entry(table, key, search.home.cell);

    if (entry == NULL)
        return STATUS_NO_MEMORY;

    uint64_t displaced = put(table, search.last, slot, table->entry_count - 1, trace);

    table->n++;
    if (table->scheme == TABLE_CHAIN)
        entry->next = (uint32_t)displaced;
    while (table->scheme == TABLE_ROBIN_HOOD && displaced != SLOT_EMPTY) {
        slot = (slot + 1) % m;

        uint64_t held = counters_get(&table->slots, slot);

        if (held == SLOT_EMPTY ||
            distance_from_home(table, held, slot) < distance_from_home(table, displaced, slot))
            displaced = put(table, search.last, slot, displaced, trace);
    }
    return STATUS_OK;
}

static void shift_back(struct hash_table *table, struct probe gap, struct trace *trace)
{
    put(table, gap, gap.cell, SLOT_EMPTY, trace);
    for (uint64_t slot = gap.cell;; slot = (slot + 1) % table->hashing.m) {
        uint64_t next = (slot + 1) % table->hashing.m, held = counters_get(&table->slots, next);

        if (held == SLOT_EMPTY || distance_from_home(table, held, next) == 0)
            return;
        put(table, gap, slot, held, trace);
        put(table, gap, next, SLOT_EMPTY, trace);
    }
}

void table_remove(struct hash_table *table, struct key key, struct trace *trace)
{
    struct search search = search_for(table, key, trace);

    if (!search.found)
        return;
    table->n--;
    if (table->scheme == TABLE_ROBIN_HOOD)
        shift_back(table, search.last, trace);
    else if (table->scheme != TABLE_CHAIN)
        put(table, search.last, search.last.cell, SLOT_TOMBSTONE, trace);
    else if (search.previous_entry == SLOT_EMPTY)
        put(table, search.last, search.last.cell, table->entries[search.entry]->next, trace);
    else
        table->entries[search.previous_entry]->next = table->entries[search.entry]->next;
}

uint64_t table_longest_cluster(const struct hash_table *table)
{
    uint64_t m = table->hashing.m, longest = 0, run = 0;

    for (uint64_t i = 0; i < m || (table->scheme != TABLE_CHAIN && run > 0 && run < m);
         i++) { /* a run may wrap round */
        uint64_t held = counters_get(&table->slots, i % m);

        run = held != SLOT_EMPTY && table->scheme != TABLE_CHAIN ? run + 1 : 0;
        for (; table->scheme == TABLE_CHAIN && held != SLOT_EMPTY; held = table->entries[held]->next)
            run++;
        longest = run > longest ? run : longest;
    }
    return longest;
}

double table_probes_in_theory(enum table_scheme scheme, double load, bool is_hit)
{
    double crowding = load < 1 ? 1 / (1 - load) : NAN, linear_hit = (1 + crowding) / 2;

    switch (scheme) {
    case TABLE_CHAIN:
        return is_hit ? 1 + load / 2 : exp(-load) + load;
    case TABLE_LINEAR:
        return is_hit ? linear_hit : (1 + crowding * crowding) / 2;
    case TABLE_QUADRATIC:
        return is_hit ? 1 + log(crowding) - load / 2 : crowding - load + log(crowding);
    case TABLE_DOUBLE:
        return is_hit ? (load > 0 ? log(crowding) / load : 1) : crowding;
    default:
        return is_hit ? linear_hit : 1 + load * linear_hit;
    }
}
