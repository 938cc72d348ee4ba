/* Runs one MinHash kernel once, for an emulator to count its instructions: run_one ISA step|update K N */
#include "simd/cells.h"
#include "simd/kernels.h"

#include <stdlib.h>
#include <string.h>

enum { MOST = 1024 };

static uint64_t a[MOST], b[MOST], signature[MOST], hashes[MOST];

/* The count runs from this function's first instruction to its last. */
void counted_work(const struct kernels *kernels, bool is_blocked, size_t k, size_t n);

__attribute__((noinline)) void counted_work(const struct kernels *kernels, bool is_blocked, size_t k, size_t n)
{
    if (is_blocked)
        kernels->minhash_update.run(a, b, signature, k, hashes, n);
    for (size_t i = 0; i < n && !is_blocked; i++)
        kernels->minhash_step.run(a, b, signature, k, hashes[i]);
    __asm__ volatile("" ::: "memory"); /* so that the last call returns here */
}

int main(int argc, char **argv)
{
    if (argc != 5)
        return EXIT_FAILURE;

    size_t k = strtoul(argv[3], NULL, 10), n = strtoul(argv[4], NULL, 10);

    for (size_t i = 0; i < MOST; i++) {
        a[i] = mix64(3 * i + 1) | 1;
        b[i] = mix64(3 * i + 2);
        hashes[i] = mix64(3 * i + 3);
        signature[i] = UINT64_MAX;
    }
    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        if (strcmp(isa_name(isa), argv[1]) == 0 && isa_is_available(isa) && k <= MOST && n <= MOST) {
            struct kernels kernels = kernels_for(isa);

            counted_work(&kernels, strcmp(argv[2], "update") == 0, k, n);
            return EXIT_SUCCESS;
        }
    }
    return EXIT_FAILURE;
}
