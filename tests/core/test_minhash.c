/* Shingles and signatures. */
#include "core/base/random.h"
#include "core/base/sort.h"
#include "core/similarity/minhash.h"
#include "core/similarity/shingle.h"
#include "tests/testing.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_shingles(const char *text, enum shingle_unit unit, size_t width, const char *expected)
{
    struct shingles shingles = {0};
    char joined[256] = "";
    size_t used = 0;

    assert_int_equal(shingles_cut(&shingles, key_of(text), (struct shingling){unit, width}), STATUS_OK);
    for (size_t i = 0; i < shingles.count; i++)
        used += (size_t)snprintf(joined + used, sizeof joined - used, "%.*s|", (int)shingles.items[i].length,
                                 shingles.items[i].bytes);
    assert_string_equal(joined, expected);
    shingles_destroy(&shingles);
}

TEST(shingles_cross_any_white_space)
{
    assert_shingles(" a,\fb\n\tc　d ", SHINGLE_SPACE, 2, "a, b|b c|c d|");
    assert_shingles("red cat", SHINGLE_WORD, 3, "red cat|");
    assert_shingles(" \n", SHINGLE_WORD, 3, "");
}

TEST(each_han_character_is_a_word)
{
    assert_shingles("我爱 吃apple pie", SHINGLE_WORD, 2, "我爱|爱吃|吃 apple|apple pie|");
    assert_shingles("我爱 吃apple", SHINGLE_SPACE, 1, "我爱|吃apple|");
    assert_shingles("né好", SHINGLE_CHAR, 2, "né|é好|");
}

/* Long texts go through the tuned loop. Most words and gaps are plain here, so that it runs for a while. */
TEST(words_are_found_wherever_they_fall_in_a_block)
{
    static const char *const GAPS[] = {" ", "\n", "  ", "\t", "\r\n", "\u3000"};
    static const char *const LETTERS[] = {"a", "~", "!", "\x7f", "\x01", "é", "好"};
    static char text[1 << 16], spaced[1 << 16];
    struct random random = {1};
    struct shingles shingles = {0};

    for (size_t round = 0; round < 500; round++) {
        size_t words = 1 + round % 300, length = 0, spaced_length = 0, rarity = 2 + round % 7 * 100;

        for (size_t word = 0; word < words; word++) {
            for (uint64_t left = 1 + random_next(&random) % (word % 50 == 9 ? 150 : 12); left > 0; left--) {
                const char *letter =
                    LETTERS[random_next(&random) % (random_next(&random) % rarity == 0 ? 7 : 4)];

                length += (size_t)sprintf(text + length, "%s", letter);
                spaced_length += (size_t)sprintf(spaced + spaced_length, "%s", letter);
            }
            length += (size_t)sprintf(
                text + length, "%s", GAPS[random_next(&random) % (random_next(&random) % rarity == 0 ? 6 : 2)]);
            spaced[spaced_length++] = ' ';
        }
        assert_int_equal(
            shingles_cut(&shingles, (struct key){text, length}, (struct shingling){SHINGLE_SPACE, words}),
            STATUS_OK);
        assert_int_equal(shingles.unit_count, words);
        assert_int_equal(shingles.count, 1);
        assert_true(key_equals(shingles.items[0], (struct key){spaced, spaced_length - 1}));
    }
    shingles_destroy(&shingles);
}

TEST(buckets_are_sorted_however_their_hashes_fall)
{
    enum { N = 70000 };
    static uint64_t sorted[N], expected[N];
    struct random random = {2};

    for (unsigned bits = 1; bits <= 64; bits += 9) {
        for (size_t i = 0; i < N; i++)
            sorted[i] = expected[i] = random_next(&random) >> (64 - bits) << (i % 2 == 0 ? 64 - bits : 0);
        assert_int_equal(sort_by_hash(sorted, N, sizeof *sorted, compare_numbers), STATUS_OK);
        qsort(expected, N, sizeof *expected, compare_numbers);
        assert_memory_equal(sorted, expected, sizeof sorted);
    }
}

TEST(standard_workload_has_its_signature_on_every_kernel)
{
    enum { K = 1024, N = 1000 };
    static char texts[N][20];
    struct key elements[N];

    for (int i = 0; i < N; i++)
        elements[i] = (struct key){texts[i], (size_t)snprintf(texts[i], sizeof *texts, "shingle_%08d", i)};
    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        struct kernels kernels = kernels_for(isa_is_available(isa) ? isa : ISA_SCALAR);
        struct minhash minhash;
        uint64_t signature[K], all = 0;

        assert_int_equal(minhash_init(&minhash, K, (struct hasher){HASH_SHA256}, &kernels), STATUS_OK);
        minhash_choose_linear(&minhash);
        minhash_clear(&minhash, signature);
        minhash_add(&minhash, signature, elements, N);
        for (size_t j = 0; j < K; j++)
            all ^= signature[j];
        assert_int_equal(signature[0], 14261743983559632U);
        assert_int_equal(signature[K - 1], 22630182413142992U);
        assert_int_equal(all, 276131574797524934U);
        minhash_destroy(&minhash);
    }
}

TEST(estimates_have_the_mean_and_variance_of_theory)
{
    enum { K = 64, TRIALS = 2000 };
    const double similarity = 20.0 / 60, variance = similarity * (1 - similarity) / K;
    struct kernels kernels = kernels_for(isa_best());
    char bytes[60];
    struct key elements[60];
    struct minhash minhash;
    double mean = 0, squares = 0;

    for (size_t i = 0; i < 60; i++) {
        bytes[i] = (char)i;
        elements[i] = (struct key){bytes + i, 1};
    }
    assert_int_equal(minhash_init(&minhash, K, (struct hasher){HASH_XXH3}, &kernels), STATUS_OK);
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        uint64_t signatures[2][K];

        minhash_choose_random(&minhash, seed);
        for (size_t side = 0; side < 2; side++) {
            minhash_clear(&minhash, signatures[side]);
            minhash_add(&minhash, signatures[side], elements + 20 * side, 40);
        }

        double estimate = (double)minhash_agreement(signatures[0], signatures[1], K) / K;

        mean += estimate / TRIALS;
        squares += pow(estimate - similarity, 2) / TRIALS;
    }
    assert_near(mean, similarity, 4 * sqrt(variance / TRIALS));
    assert_near(squares / variance, 1, 4 * sqrt(2.0 / TRIALS));
    minhash_destroy(&minhash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shingles_cross_any_white_space),
        cmocka_unit_test(each_han_character_is_a_word),
        cmocka_unit_test(words_are_found_wherever_they_fall_in_a_block),
        cmocka_unit_test(buckets_are_sorted_however_their_hashes_fall),
        cmocka_unit_test(standard_workload_has_its_signature_on_every_kernel),
        cmocka_unit_test(estimates_have_the_mean_and_variance_of_theory),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
