/* What the kernel checks share. Each family's file compares its kernels with their definitions. */
#pragma once

#include "simd/cells.h"
#include "simd/forms.h"

#include <string.h>

/* Seeded: any 64 bits, or a value at which arithmetic tends to go wrong. */
uint64_t draw(void);
uint64_t draw_edge(void);
void draw_all(uint64_t *values, size_t n);

void record(bool passed, const char *subject, const char *fact);

/* A slot that only fell back is checked under the set that filled it. */
#define CHECK(slot, check)                                                                                     \
    if (kernels->slot.run != NULL && kernels->slot.isa == kernels->isa)                                        \
    record(check(kernels), isa_title(kernels->isa), #check)

void check_signatures(const struct kernels *kernels);
void check_bits(const struct kernels *kernels);
void check_sha(const struct kernels *kernels);
void check_library(void);
