/* Sorting integers without comparing them.
 *
 * Deal the integers into piles by their lowest digit, keeping their order, and pick the piles up in turn. Then
 * do the same by the next digit, and so on. After the highest digit they are sorted. A digit here is a byte. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* `spare` has room for n integers too. Returns whichever of the two arrays holds the result. */
uint64_t *radix_sort(uint64_t *values, uint64_t *spare, size_t n);
