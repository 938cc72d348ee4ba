/* CPU detection, and the table that each instruction set gets. */
#include "simd/forms.h"

#if defined(__aarch64__)
#include <sys/auxv.h>
#endif

static const struct {
    const char *name, *title;
    unsigned bits;
} ISAS[ISA_COUNT] = {
    [ISA_SCALAR] = {"scalar", "scalar", 64},
    [ISA_AVX2] = {"avx2", "AVX2", 256},
    [ISA_AVX512] = {"avx512", "AVX-512", 512},
    [ISA_NEON] = {"neon", "NEON", 128},
    [ISA_SVE] = {"sve", "SVE", 0},
};

const char *isa_name(enum isa isa)
{
    return ISAS[isa].name;
}

const char *isa_title(enum isa isa)
{
    return ISAS[isa].title;
}

bool isa_is_available(enum isa isa)
{
#if defined(__x86_64__)
    if (isa == ISA_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt");
    if (isa == ISA_AVX512) /* the 64-bit multiply is in DQ */
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
#elif defined(__aarch64__)
    if (isa == ISA_NEON)
        return true;
    if (isa == ISA_SVE)
        return (getauxval(AT_HWCAP) & HWCAP_SVE) != 0;
#endif
    return isa == ISA_SCALAR;
}

enum isa isa_best(void)
{
    enum isa best = ISA_SCALAR;

    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++)
        if (isa_is_available(isa))
            best = isa;
    return best;
}

unsigned isa_vector_bits(enum isa isa)
{
#if defined(__aarch64__)
    if (isa == ISA_SVE)
        return sve_vector_bits();
#endif
    return ISAS[isa].bits;
}

#define OVERLAY(slot, form, set) (table.slot.run = slot##_##form, table.slot.isa = (set))

struct kernels kernels_for(enum isa isa)
{
    struct kernels table = {.isa = isa};

    OVERLAY(minhash_update, scalar, ISA_SCALAR);
    OVERLAY(mersenne_update, scalar, ISA_SCALAR);
    OVERLAY(count_bits, scalar, ISA_SCALAR);
    OVERLAY(bloom_add, scalar, ISA_SCALAR);
    OVERLAY(bloom_test, scalar, ISA_SCALAR);
    OVERLAY(splitblock_add, scalar, ISA_SCALAR);
    OVERLAY(splitblock_test, scalar, ISA_SCALAR);
#if defined(__x86_64__)
    if (isa == ISA_AVX2 || isa == ISA_AVX512) {
        OVERLAY(minhash_update, avx2, ISA_AVX2);
        OVERLAY(mersenne_update, avx2, ISA_AVX2);
        OVERLAY(count_bits, avx2, ISA_AVX2);
        OVERLAY(splitblock_add, avx2, ISA_AVX2);
        OVERLAY(splitblock_test, avx2, ISA_AVX2);
    }
    if (isa == ISA_AVX512) {
        OVERLAY(minhash_update, avx512, ISA_AVX512);
        OVERLAY(mersenne_update, avx512, ISA_AVX512);
    }
#elif defined(__aarch64__)
    if (isa == ISA_NEON) {
        OVERLAY(minhash_update, neon, ISA_NEON);
        OVERLAY(mersenne_update, neon, ISA_NEON);
    }
    if (isa == ISA_SVE) {
        OVERLAY(minhash_update, sve, ISA_SVE);
        OVERLAY(mersenne_update, sve, ISA_SVE);
    }
#endif
    return table;
}
