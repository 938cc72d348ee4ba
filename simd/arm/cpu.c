/* Detects SVE, and chooses the NEON and SVE kernels. Every 64-bit Arm CPU has NEON. */
#include "simd/cpu.h"

#ifdef __linux__
#include <sys/auxv.h>
#define SYSTEM_REPORTS(feature) ((getauxval(AT_HWCAP) & (feature)) != 0)
#else
#define SYSTEM_REPORTS(feature) false
#endif

bool cpu_has(enum isa isa)
{
    return isa == ISA_NEON || (isa == ISA_SVE && SYSTEM_REPORTS(HWCAP_SVE));
}

unsigned cpu_scalable_bits(void)
{
#ifdef __APPLE__
    return 0;
#else
    return sve_vector_bits();
#endif
}

uint64_t cpu_identity(void)
{
    uint64_t identity = UINT64_MAX;

    if (SYSTEM_REPORTS(HWCAP_CPUID))
        __asm__ volatile("mrs %0, midr_el1" : "=r"(identity));
    return identity;
}

void cpu_overlay(struct kernels *table, enum isa isa)
{
    if (isa == ISA_NEON || isa == ISA_SVE) {
        OVERLAY_VECTOR(neon, ISA_NEON);
        OVERLAY(splitblock_add, neon, ISA_NEON);
        OVERLAY(splitblock_test, neon, ISA_NEON);
    }
#ifndef __APPLE__
    if (isa == ISA_SVE)
        OVERLAY_VECTOR(sve, ISA_SVE);
#endif
}
