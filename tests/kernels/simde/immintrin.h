/* Stands in for the compiler's header, so that the AVX-512 kernels can be checked on a CPU without AVX-512. */
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#ifndef _mm512_reduce_min_epu64 /* SIMDe 0.7 lacks it. */
static inline uint64_t least_lane(__m512i vector)
{
    uint64_t lanes[8], least = UINT64_MAX;

    _mm512_storeu_si512(lanes, vector);
    for (size_t i = 0; i < 8; i++)
        least = lanes[i] < least ? lanes[i] : least;
    return least;
}

#define _mm512_reduce_min_epu64 least_lane // NOLINT(bugprone-reserved-identifier)
#endif
