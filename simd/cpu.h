/* What the kernel table needs to know about the CPU. x86/cpu.c, arm/cpu.c and other_cpu.c each implement it. */
#pragma once

#include "simd/forms.h"

/* Whether this CPU has a vector instruction set. */
bool cpu_has(enum isa isa);
/* The vector width in bits, for an instruction set such as SVE whose width depends on the CPU. */
unsigned cpu_scalable_bits(void);
/* Arm's MIDR register, which names the CPU; UINT64_MAX where there is none. */
uint64_t cpu_identity(void);
/* Replaces the scalar kernels with those of the instruction set, and of the sets that it extends. */
void cpu_overlay(struct kernels *table, enum isa isa);

#define OVERLAY(slot, form, set) (table->slot.run = slot##_##form, table->slot.isa = (set))

/* Fill in the kernels that every instruction set has, and those that every vector instruction set has. */
#define OVERLAY_COMMON(form, set)                                                                              \
    (OVERLAY(minhash_update, form, set), table->minhash_blocked.run = minhash_update_##form,                   \
     table->minhash_blocked.isa = (set), OVERLAY(mersenne_update, form, set), OVERLAY(agreement, form, set),   \
     OVERLAY(count_bits, form, set), OVERLAY(combine_bits, form, set))
#define OVERLAY_VECTOR(form, set)                                                                              \
    (OVERLAY_COMMON(form, set), OVERLAY(minhash_step, form, set), OVERLAY(minhash_auto, form, set))
