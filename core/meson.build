core_sources = files(
  'avalanche.c',
  'bitmap.c',
  'bloom.c',
  'bloom_theory.c',
  'buckets.c',
  'buckets_theory.c',
  'counters.c',
  'counting.c',
  'countmin.c',
  'cuckoo.c',
  'formula.c',
  'hash.c',
  'hll.c',
  'keyset.c',
  'lanes.c',
  'lsh.c',
  'lsh_theory.c',
  'memory.c',
  'minhash.c',
  'partition.c',
  'probes.c',
  'random.c',
  'ring.c',
  'shingle.c',
  'sieve.c',
  'splitblock.c',
  'statistics.c',
  'table.c',
  'twobit.c',
)

core_libraries = [
  simd_dep,
  cc.find_library('m'),
  dependency('libxxhash'),
  dependency('nettle'),
  dependency('libmurmurhash'),
]

core_dep = declare_dependency(
  link_with: static_library('core', core_sources, dependencies: core_libraries),
  dependencies: core_libraries,
)
