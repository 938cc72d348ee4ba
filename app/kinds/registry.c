#include "app/kinds/registry.h"

#include "app/language/param_values.h"

extern const struct kind BITMAP_KIND, TWOBIT_KIND, BLOOM_KIND, COUNTING_KIND, SPLITBLOCK_KIND, CUCKOO_KIND,
    BUCKETS_KIND, TABLE_KIND, MINHASH_KIND, COUNTMIN_KIND, HLL_KIND, RING_KIND, ROARING_KIND, FUSE_KIND,
    PERFECT_KIND, SIMHASH_KIND;

const struct kind *const KINDS[] = {
    &BITMAP_KIND,  &TWOBIT_KIND,  &BLOOM_KIND,   &COUNTING_KIND, &SPLITBLOCK_KIND,
    &CUCKOO_KIND,  &BUCKETS_KIND, &TABLE_KIND,   &MINHASH_KIND,  &COUNTMIN_KIND,
    &HLL_KIND,     &RING_KIND,    &ROARING_KIND, &FUSE_KIND,     &PERFECT_KIND,
    &SIMHASH_KIND, NULL,
};

const char *const *kind_names(void)
{
    static const char *names[G_N_ELEMENTS(KINDS)];

    for (size_t i = 0; KINDS[i] != NULL; i++)
        names[i] = KINDS[i]->name;
    return names;
}

const struct kind *kind_find(const char *name, struct place place, struct error *error)
{
    uint64_t index = 0;

    if (g_ascii_strcasecmp(name, "bitset") == 0) /* That is its name in C++ and Java. */
        name = "bitmap";
    if (!choose(name, kind_names(), _("kind"), place, &index, error))
        return NULL;
    return KINDS[index];
}
