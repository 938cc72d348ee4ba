/* The one harness for every kernel of every instruction set: each is compared with its definition, at every
 * tail length and on planted edge values. It needs only libc, so it also runs cross-built under emulation.
 *
 *     check_kernels [ISA BITS]    fails unless ISA is the best set here, and BITS wide
 *
 * The output is TAP. */
#include "tests/kernels/checks.h"

#include <stdio.h>
#include <stdlib.h>

uint64_t draw(void)
{
    static uint64_t state;

    return mix64(state += GOLDEN_GAMMA);
}

void draw_all(uint64_t *values, size_t n)
{
    for (size_t i = 0; i < n; i++)
        values[i] = draw();
}

static const uint64_t EDGES[] = {
    0,          1,           2,           UINT64_MAX,  UINT64_MAX - 1, UINT64_MAX - 0x1ffff00000000, INT64_MAX,
    1ULL << 63, 0xffffffffU, 0x100000000, 0xffff0000U, 0xffffU,        0xffffffff00000000U,          1ULL << 49,
};

uint64_t draw_edge(void)
{
    return EDGES[draw() % (sizeof EDGES / sizeof *EDGES)];
}

static unsigned checks, failures;

void record(bool passed, const char *subject, const char *fact)
{
    printf("%s %u - %s: %s\n", passed ? "ok" : "not ok", ++checks, subject, fact);
    failures += !passed;
}

static void check_table(const struct kernels *kernels)
{
    check_signatures(kernels);
    check_bits(kernels);
    check_sha(kernels);
}

int main(int argc, char **argv)
{
#ifdef AVX512_THROUGH_SIMDE
    puts("# AVX-512 intrinsics emulated by SIMDe");
    struct kernels kernels = kernels_for(ISA_AVX512);

    kernels.minhash_vnni.run = minhash_vnni_avx512;
    kernels.minhash_vnni.isa = ISA_AVX512;

    check_table(&kernels);
#else
    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        if (isa_is_available(isa)) {
            struct kernels kernels = kernels_for(isa);

            record(kernels.minhash_update.isa == isa, isa_title(isa), "has a MinHash kernel of its own");
            check_table(&kernels);
        }
    }
    check_library();
    record(arm_identity_is_qemu(0x000f0510) && !arm_identity_is_qemu(0x000f0000), "Arm",
           "a virtual machine that hides its maker is not taken for QEMU");
#endif
    if (argc == 3 && isa_best() == ISA_SVE)
        record(isa_is_emulated(), "QEMU", "is recognised, so that its times are never shown");
    if (argc == 3)
        record(strcmp(isa_name(isa_best()), argv[1]) == 0 &&
                   isa_vector_bits(isa_best()) == strtoul(argv[2], NULL, 10),
               argv[1], "is chosen at run time, at the width asked for");
    printf("1..%u\n", checks);
    return failures != 0;
}
