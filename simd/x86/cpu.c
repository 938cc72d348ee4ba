/* Detects AVX2 and AVX-512, and chooses their kernels. */
#include "simd/cpu.h"

bool cpu_has(enum isa isa)
{
    if (isa == ISA_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt");
    if (isa == ISA_AVX512) /* the 64-bit multiply is in DQ, and byte operations are in BW */
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw");
    return false;
}

unsigned cpu_scalable_bits(void)
{
    return 0;
}

uint64_t cpu_identity(void)
{
    return UINT64_MAX;
}

void cpu_overlay(struct kernels *table, enum isa isa)
{
    if (isa == ISA_AVX2 || isa == ISA_AVX512) {
        OVERLAY_VECTOR(avx2, ISA_AVX2);
        OVERLAY(sha256_batch, avx2, ISA_AVX2);
        OVERLAY(sha1_batch, avx2, ISA_AVX2);
        OVERLAY(splitblock_add, avx2, ISA_AVX2);
        OVERLAY(splitblock_test, avx2, ISA_AVX2);
    }
    if (isa == ISA_AVX512) {
        OVERLAY_VECTOR(avx512, ISA_AVX512);
        OVERLAY(sha256_batch, avx512, ISA_AVX512);
        OVERLAY(sha1_batch, avx512, ISA_AVX512);
        if (__builtin_cpu_supports("avx512vnni"))
            OVERLAY(minhash_vnni, avx512, ISA_AVX512);
        /* A 64-bit multiply is three micro-operations on Intel's cores. On AMD's it is one, and beats VNNI. */
        if (table->minhash_vnni.run != NULL && __builtin_cpu_is("intel"))
            table->minhash_update.run = table->minhash_vnni.run;
    }
}
