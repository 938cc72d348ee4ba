#include "core/sieve.h"

#include "core/memory.h"

#include <stdlib.h>

enum { SEEN, AGAIN, LOOKAHEAD = 32 };

static size_t bits_per_value(enum question question)
{
    return question == ASK_DISTINCT ? 1 : 2;
}

uint64_t sieve_bytes(enum question question, uint64_t size)
{
    return size / 8 * bits_per_value(question);
}

enum status sieve_init(struct sieve *sieve, enum question question, uint64_t size)
{
    *sieve = (struct sieve){question, size, memory_zeroed(sieve_bytes(question, size)),
                            calloc(size / SIEVE_BLOCK + 1, sizeof(bool))};
    return sieve->words != NULL && sieve->is_touched != NULL ? STATUS_OK : STATUS_NO_MEMORY;
}

void sieve_destroy(struct sieve *sieve)
{
    memory_release(sieve->words, sieve_bytes(sieve->question, sieve->size));
    free(sieve->is_touched);
}

static uint64_t *words_of(struct sieve sieve, uint64_t value)
{
    return sieve.words + (value & (sieve.size - 1)) / 64 * bits_per_value(sieve.question);
}

void sieve_add(struct sieve *sieve, const uint64_t *values, size_t n, bool is_second_file)
{
    const struct sieve own = *sieve;

    for (size_t i = 0; i < n; i++) {
        uint64_t *words = words_of(own, values[i]), bit = UINT64_C(1) << (values[i] % 64);

        if (i + LOOKAHEAD < n)
            __builtin_prefetch(words_of(own, values[i + LOOKAHEAD]), 1);
        if (own.question == ASK_ONCE || is_second_file)
            words[AGAIN] |= words[SEEN] & bit;
        if (!is_second_file) {
            words[SEEN] |= bit;
            own.is_touched[(values[i] & (own.size - 1)) / SIEVE_BLOCK] = true;
        }
    }
}

size_t sieve_drain(struct sieve *sieve, uint64_t first, uint32_t answers[SIEVE_BLOCK])
{
    const struct sieve own = *sieve;
    size_t count = 0;

    if (!own.is_touched[first / SIEVE_BLOCK])
        return 0;
    own.is_touched[first / SIEVE_BLOCK] = false;
    for (uint64_t place = first; place < first + SIEVE_BLOCK && place < own.size; place += 64) {
        uint64_t *words = words_of(own, place);
        uint64_t bits = own.question == ASK_DISTINCT ? words[SEEN]
                        : own.question == ASK_ONCE   ? words[SEEN] & ~words[AGAIN]
                                                     : words[AGAIN];

        words[SEEN] = words[bits_per_value(own.question) - 1] = 0;
        for (; bits != 0; bits &= bits - 1)
            answers[count++] = (uint32_t)place + (uint32_t)__builtin_ctzll(bits);
    }
    return count;
}
