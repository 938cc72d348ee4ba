/* The functions of system.h about the memory and the CPU, for WebAssembly. */
#include "app/platform/system.h"

#include <emscripten/heap.h>
#include <glib.h>
#include <malloc.h>
#include <unistd.h>

void free_memory_prepare(void)
{
}

/* Counting what malloc has free takes a walk through the heap, so that is done only when little else is left.
 */
double free_memory(void)
{
    double most = (double)emscripten_get_heap_max(), unclaimed = most - (double)(uintptr_t)sbrk(0);

    return unclaimed > most / 2 ? unclaimed : unclaimed + (unsigned)mallinfo().fordblks;
}

char *cpu_name(void)
{
    return g_strdup("a browser (WebAssembly)");
}
