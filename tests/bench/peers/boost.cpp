/* Boost.Bloom's side of the filter race, through its bulk calls, with the hash functions that ours use. */
#include "tests/bench/peers/filter.h"

#define XXH_INLINE_ALL
#include <boost/bloom.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <xxhash.h>

template <bool is_split> struct Hash {
    using is_avalanching = std::true_type;
    size_t length = sizeof(uint64_t); /* as for a string, not known when compiling */

    size_t operator()(const uint64_t &key) const
    {
        return is_split ? XXH64(&key, length, 0) : XXH3_64bits(&key, length);
    }
};

using Classic = boost::bloom::filter<uint64_t, PROBES, boost::bloom::block<unsigned char, 1>, 0, Hash<false>>;
using Split = boost::bloom::filter<uint64_t, 1, boost::bloom::fast_multiblock32<8>, 0, Hash<true>>;

template <typename Filter> static Filter *make(uint64_t n)
{
    auto *filter = new Filter(n * BITS_PER_KEY);

    filter->insert(boost::counting_iterator<uint64_t>(0), boost::counting_iterator<uint64_t>(n));
    return filter;
}

template <typename Filter> static size_t count(void *filter, const uint64_t *keys, size_t n)
{
    size_t maybes = 0;

    static_cast<Filter *>(filter)->may_contain(keys, keys + n,
                                               [&](const uint64_t &, bool maybe) { maybes += maybe; });
    return maybes;
}

void *filter_make(int is_split, uint64_t n)
{
    return is_split ? static_cast<void *>(make<Split>(n)) : make<Classic>(n);
}

void filter_free(int is_split, void *filter)
{
    if (is_split)
        delete static_cast<Split *>(filter);
    else
        delete static_cast<Classic *>(filter);
}

size_t filter_count(int is_split, void *filter, const uint64_t *keys, size_t n)
{
    return is_split ? count<Split>(filter, keys, n) : count<Classic>(filter, keys, n);
}
