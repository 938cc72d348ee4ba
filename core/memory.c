#include "core/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

void *memory_zeroed(size_t bytes)
{
    void *memory = NULL;

    if (bytes < HUGE_PAGE) {
        if (posix_memalign(&memory, CACHE_LINE, bytes) != 0)
            return NULL;
        return memset(memory, 0, bytes);
    }
    memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    /* Hashing scatters its accesses, so with small pages nearly each one would miss the TLB as well. */
    (void)madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void memory_release(void *memory, size_t bytes)
{
    if (bytes < HUGE_PAGE)
        free(memory);
    else if (memory != NULL)
        munmap(memory, bytes);
}
