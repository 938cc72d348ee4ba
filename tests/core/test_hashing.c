/* Hash functions, formulas, shuffles, the exact set, hash tables and the ring. */
#include "core/base/random.h"
#include "core/base/shuffle.h"
#include "core/hashing/formula.h"
#include "core/hashing/hash.h"
#include "core/tables/keyset.h"
#include "core/tables/partition.h"
#include "core/tables/ring.h"
#include "core/tables/table.h"
#include "tests/testing.h"

static enum status evaluate(const char *text, int64_t x, int64_t *value)
{
    struct formula formula;
    size_t fault = 0;
    enum status status = formula_parse(&formula, text, &fault);

    return status != STATUS_OK ? status : formula_evaluate(&formula, x, value);
}

TEST(hashes_of_the_empty_key_are_the_published_ones)
{
    assert_int_equal(hash_key((struct hasher){HASH_XXH3}, key_of("")), 0x2d06800538d394c2U);
    assert_int_equal(hash_key((struct hasher){HASH_XXH64}, key_of("")), 0xef46db3751d8e999U);
    assert_int_equal(hash_key((struct hasher){HASH_MURMUR3, 1}, key_of("")), 0x514e28b7U);
    assert_int_equal(hash_key((struct hasher){HASH_SHA256}, key_of("")), 0x141cfc9842c4b0e3U);
    assert_int_equal(hash_key((struct hasher){HASH_SHA1}, key_of("")), 0x0d4b6b5eeea339daU);
}

/* The vectors come from libmurmurhash's lmmh_x86_32. Row n has the hashes of the first n bytes, by seed. */
TEST(murmur3_matches_the_reference_for_every_tail_length)
{
    static const char TEXT[] = "\xff\x80hash\xe7\x99\xbe\0scope";
    static const uint32_t SEEDS[] = {0, 1, 0x9747b28c, 0xffffffff};
    static const uint32_t HASHES[sizeof TEXT][4] = {
        {0x00000000, 0x514e28b7, 0xebb6c228, 0x81f16f39}, {0xfd6cf10d, 0xd07ccf5c, 0x6b1dfad6, 0xa53811a1},
        {0x6c4e220c, 0xaf126a98, 0xf903ebf5, 0x1987fb6d}, {0x738120c7, 0xe2f14b02, 0xf687a5a7, 0x61a7c019},
        {0x282c733e, 0xd0117e11, 0x764d7a30, 0xe25048fa}, {0x8effabec, 0x25042e6b, 0x33bf7ba4, 0xeb2b5dbc},
        {0xb9ccb0d2, 0x33f8c61b, 0x6048f628, 0x98c79bd0}, {0x56610f3f, 0x63a94fcc, 0xed3a97b6, 0xab36b099},
        {0xc355b952, 0x3d45e4df, 0x08738f71, 0x221ebdda}, {0x1d7e861a, 0xbb236f5f, 0xdf9530a7, 0xb99575d1},
        {0x1bd5c10a, 0xd17963ee, 0x0766d862, 0x06c1af8a}, {0xac8261ae, 0x3eef79cd, 0x0eb86edb, 0x7de08e57},
        {0x7488d6d0, 0x02c41bf6, 0x8d27f079, 0xb697958b}, {0xb2d74605, 0x759c35d0, 0x88ca1022, 0x4dce2034},
        {0xff2b4c4b, 0x12e0f153, 0xf4a7ee98, 0x92dcc67d}, {0xe417c53e, 0xd0b83321, 0xd7a0398f, 0xa4f9b109},
    };

    for (size_t length = 0; length < sizeof TEXT; length++)
        for (size_t i = 0; i < 4; i++)
            assert_int_equal(hash_key((struct hasher){HASH_MURMUR3, SEEDS[i]}, (struct key){TEXT, length}),
                             HASHES[length][i]);
}

TEST(scaling_takes_the_top_half_of_the_product)
{
    assert_int_equal(scale_to(UINT64_MAX, UINT64_MAX), UINT64_MAX - 1);
    assert_int_equal(scale_to(UINT64_MAX, 10), 9);
    assert_int_equal(scale_to(GOLDEN_GAMMA, 0xbf58476d1ce4e5b9U), 0x7641f3080ff92329U);
}

/* Offsets above 255 do not fit beside the tag in 32 bits. With this many keys, the slots also grow. */
TEST(a_count_table_finds_counters_far_into_its_memory)
{
    enum { KEYS = 200000 };
    struct count_table table;
    size_t left_over = 0, counters = 0;

    assert_int_equal(count_table_init(&table, 1 << 24, sizeof(uint32_t)), STATUS_OK);
    count_table_reset(&table, KEYS, (struct hasher){HASH_XXH3});
    for (uint32_t i = 0; i < 3 * KEYS; i++) {
        uint32_t value = i % KEYS;
        struct key key = {(const char *)&value, sizeof value};
        uint64_t hash = hash_key(table.hasher, key);

        assert_int_equal(count_table_take(&table, &key, &hash, 1, false, &left_over), 0);
    }
    for (const struct counter *at = count_table_next(&table, NULL); at != NULL;
         at = count_table_next(&table, at)) {
        assert_int_equal(at->count, 3);
        counters++;
    }
    assert_int_equal(counters, KEYS);
    count_table_destroy(&table);
}

TEST(a_ring_too_large_to_address_is_refused)
{
    struct ring ring;

    assert_int_equal(ring_init(&ring, UINT64_C(1) << 32, UINT64_C(1) << 32, NULL, 0, 0), STATUS_NO_MEMORY);
    ring_destroy(&ring);
}

TEST(bkdr_depends_on_the_sign_of_char)
{
    assert_int_equal(hash_key((struct hasher){HASH_BKDR}, key_of("百度")), 18446743078739971865U);
    assert_int_equal(hash_key((struct hasher){HASH_BKDR, .unsigned_char = true}, key_of("百度")),
                     8957351688985U);
}

TEST(formulas_bind_as_books_write_them)
{
    static const struct {
        const char *text;
        int64_t x, value;
    } CASES[] = {{"3x+1 mod 5", 4, 3}, {"3x+1 % 5", 4, 13}, {"(3x+1)%17%16", 10, 14}, {"2x^2", 3, 18},
                 {"-x^2", 3, -9},      {"2^3^2", 0, 512},   {"x mod 5", -3, 2},       {"x/2", -3, -2},
                 {"x(x+1)/2", 4, 10},  {"7 - X - 1", 2, 4}};

    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        int64_t value = 0;

        assert_int_equal(evaluate(CASES[i].text, CASES[i].x, &value), STATUS_OK);
        assert_int_equal(value, CASES[i].value);
    }
}

TEST(a_bad_formula_says_why)
{
    char deep[200] = {0};
    int64_t value = 0;

    assert_int_equal(evaluate("3x+", 1, &value), STATUS_SYNTAX);
    assert_int_equal(evaluate("(x", 1, &value), STATUS_SYNTAX);
    assert_int_equal(evaluate("9223372036854775807", 0, &value), STATUS_OK);
    assert_int_equal(evaluate("9223372036854775808", 0, &value), STATUS_OVERFLOW);
    assert_int_equal(evaluate("x^63", 2, &value), STATUS_OVERFLOW);
    assert_int_equal(evaluate("x/-1", INT64_MIN, &value), STATUS_OVERFLOW);
    assert_int_equal(evaluate("5 mod x", 0, &value), STATUS_DIVISION_BY_ZERO);
    assert_int_equal(evaluate(memset(deep, '(', sizeof deep - 1), 0, &value), STATUS_TOO_COMPLEX);
}

TEST(a_shuffle_runs_backwards_at_every_size)
{
    for (uint64_t size = 1; size < 300; size++) {
        struct shuffle shuffle = shuffle_of(size, size);

        for (uint64_t position = 0; position < size; position++) {
            assert_in_range(shuffle_value_at(&shuffle, position), 0, size - 1);
            assert_int_equal(shuffle_position_of(&shuffle, shuffle_value_at(&shuffle, position)), position);
        }
    }
}

TEST(keyset_numbers_keys_in_order_of_arrival)
{
    struct keyset set = {0};

    for (uint32_t i = 0; i < 20000; i++) {
        uint32_t value = i % 7001;
        size_t number = 0;

        assert_int_equal(
            keyset_insert_many(&set, &(struct key){(const char *)&value, sizeof value}, 1, &number), STATUS_OK);
        assert_int_equal(number, value);
    }
    assert_int_equal(set.count, 7001);
    assert_int_equal(keyset_find(&set, key_of("")), KEYSET_ABSENT);
    keyset_destroy(&set);
}

TEST(a_saturated_node_is_traced_with_the_load_that_it_holds)
{
    struct step steps[2];
    struct trace trace = {steps, 0, 2};
    struct ring ring;

    assert_int_equal(ring_init(&ring, 1, 1, NULL, 0, 0), STATUS_OK);
    counters_put(&ring.loads, 0, UINT32_MAX);
    ring_count(&ring, key_of("key"), 1, &trace);
    ring_count(&ring, key_of("key"), -1, &trace);
    assert_int_equal(steps[0].after, UINT32_MAX);
    assert_int_equal(steps[1].after, UINT32_MAX);
    assert_int_equal(counters_get(&ring.loads, 0), UINT32_MAX);
    ring_destroy(&ring);
}

/* Looking each node up in the list would take 2^39 steps. */
TEST(a_ring_that_nearly_all_have_left_is_built_in_linear_time)
{
    enum { NODES = 1 << 20, STAYING = 77 };
    static uint64_t absent[NODES - 1];
    struct ring ring;

    for (uint64_t i = 0; i < NODES - 1; i++)
        absent[i] = i + (i >= STAYING);
    assert_int_equal(ring_init(&ring, NODES, 1, absent, NODES - 1, 0), STATUS_OK);
    assert_int_equal(ring.present_count, 1);
    assert_int_equal(ring_probe(&ring, key_of("key")).cell, STAYING);
    ring_destroy(&ring);
}

TEST(a_key_belongs_to_the_point_that_is_nearest_clockwise)
{
    struct ring ring;

    assert_int_equal(ring_init(&ring, 20, 5, (uint64_t[]){3, 19}, 2, 7), STATUS_OK);
    for (uint32_t i = 0; i < 2000; i++) {
        struct probe probe = ring_probe(&ring, (struct key){(const char *)&i, sizeof i});
        struct ring_point nearest = ring.points[0];

        for (size_t j = 0; j < ring.point_count; j++) /* the subtraction wraps as the circle does */
            if (ring.points[j].position - probe.hash < nearest.position - probe.hash)
                nearest = ring.points[j];
        assert_int_equal(probe.cell, nearest.node);
    }
    ring_destroy(&ring);
}

TEST(double_hashing_gives_up_when_its_path_is_back_at_home)
{
    struct formula formulas[2];
    struct hashing hashing = {PROBES_FORMULAS, 1000000, 2, .formulas = formulas};
    struct hash_table table;
    size_t fault = 0;
    uint64_t probes = 0;

    assert_int_equal(formula_parse(&formulas[0], "7", &fault), STATUS_OK);
    assert_int_equal(formula_parse(&formulas[1], "500000", &fault), STATUS_OK);
    assert_int_equal(table_init(&table, TABLE_DOUBLE, &hashing), STATUS_OK);
    assert_int_equal(table_add(&table, key_of("1"), NULL), STATUS_OK);
    assert_int_equal(table_add(&table, key_of("2"), NULL), STATUS_OK);
    assert_int_equal(table_add(&table, key_of("3"), NULL), STATUS_FULL);
    assert_false(table_contains(&table, key_of("3"), &probes, NULL));
    assert_int_equal(probes, 2);
    table_destroy(&table);
}

/* There are more keys than slots, so the table fills, wraps round and gathers tombstones. */
static void check_table_against_an_array(enum table_scheme scheme)
{
    enum { SLOTS = 12, KEYS = 24 };
    struct hashing hashing = hashing_mixed(SLOTS, 2, 0);
    struct random random = {3};
    struct hash_table table;
    bool model[KEYS] = {false};

    assert_int_equal(table_init(&table, scheme, &hashing), STATUS_OK);
    for (int round = 0; round < 2000; round++) {
        uint64_t x = random_below(&random, KEYS), n = 0;
        struct key key = {(const char *)&x, sizeof x};

        if (random_below(&random, 2) == 0) {
            table_remove(&table, key, NULL);
            model[x] = false;
        } else if (table_add(&table, key, NULL) == STATUS_OK) {
            model[x] = true;
        } else {
            assert_true(scheme == TABLE_QUADRATIC || (scheme != TABLE_CHAIN && table.n == SLOTS));
        }
        for (x = 0; x < KEYS; x++) {
            assert_int_equal(table_contains(&table, key, NULL, NULL), model[x]);
            n += model[x];
        }
        assert_int_equal(table.n, n);
    }
    table_destroy(&table);
}

TEST(a_table_of_any_scheme_remembers_as_an_array_does)
{
    for (enum table_scheme scheme = TABLE_CHAIN; scheme <= TABLE_ROBIN_HOOD; scheme++)
        check_table_against_an_array(scheme);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashes_of_the_empty_key_are_the_published_ones),
        cmocka_unit_test(murmur3_matches_the_reference_for_every_tail_length),
        cmocka_unit_test(scaling_takes_the_top_half_of_the_product),
        cmocka_unit_test(a_count_table_finds_counters_far_into_its_memory),
        cmocka_unit_test(a_ring_too_large_to_address_is_refused),
        cmocka_unit_test(bkdr_depends_on_the_sign_of_char),
        cmocka_unit_test(formulas_bind_as_books_write_them),
        cmocka_unit_test(a_bad_formula_says_why),
        cmocka_unit_test(a_shuffle_runs_backwards_at_every_size),
        cmocka_unit_test(keyset_numbers_keys_in_order_of_arrival),
        cmocka_unit_test(a_saturated_node_is_traced_with_the_load_that_it_holds),
        cmocka_unit_test(a_ring_that_nearly_all_have_left_is_built_in_linear_time),
        cmocka_unit_test(a_key_belongs_to_the_point_that_is_nearest_clockwise),
        cmocka_unit_test(double_hashing_gives_up_when_its_path_is_back_at_home),
        cmocka_unit_test(a_table_of_any_scheme_remembers_as_an_array_does),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
