# Each instruction set is its own library, so only its files get its flags.
simd_portable = files(
  'bits_scalar.c',
  'bloom_scalar.c',
  'kernels.c',
  'mersenne_scalar.c',
  'minhash_scalar.c',
  'splitblock_scalar.c',
)

plain_flags = ['-O2', '-fno-tree-vectorize'] + cc.get_supported_arguments('-fno-slp-vectorize', '-falign-loops=64')
simd_sets = {
  'plain': {'cpu': 'any', 'flags': plain_flags, 'sources': files('minhash_plain.c')},
  'avx2': {
    'cpu': 'x86_64',
    'flags': ['-mavx2', '-mpopcnt'],
    'sources': files('bits_avx2.c', 'mersenne_avx2.c', 'minhash_avx2.c', 'splitblock_avx2.c'),
  },
  'avx512': {'cpu': 'x86_64', 'flags': ['-mavx512f', '-mavx512dq'], 'sources': files('mersenne_avx512.c', 'minhash_avx512.c')},
  'neon': {'cpu': 'aarch64', 'flags': [], 'sources': files('mersenne_neon.c', 'minhash_neon.c')},
  'sve': {'cpu': 'aarch64', 'flags': ['-march=armv8-a+sve'], 'sources': files('mersenne_sve.c', 'minhash_sve.c')},
}

simd_parts = []
foreach name, set : simd_sets
  if set['cpu'] in ['any', host_machine.cpu_family()]
    simd_parts += static_library('simd_' + name, set['sources'], c_args: set['flags'], include_directories: root)
  endif
endforeach

simd_library = static_library('simd', simd_portable, include_directories: root, link_whole: simd_parts)
simd_dep = declare_dependency(include_directories: root, link_with: simd_library)
