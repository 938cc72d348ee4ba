simd_portable = files(
  'bits_scalar.c',
  'bloom_scalar.c',
  'dispatch.c',
  'mersenne_scalar.c',
  'minhash_scalar.c',
  'slots_scalar.c',
  'splitblock_scalar.c',
)

cpu_detection = {'x86_64': 'x86/cpu.c', 'aarch64': 'arm/cpu.c'}
simd_portable += files(cpu_detection.get(host_machine.cpu_family(), 'other_cpu.c'))

# This gives the compiler's own vectors what x86/multiply_avx512.h gives ours. Only gcc 12 and later have it.
clears_multiply_destination = cc.get_supported_arguments('-mtune-ctrl=dest_false_dep_for_glc')

# Each instruction set is its own library, so only its files get its flags.
simd_sets = {
  'avx2': {
    'cpu': 'x86_64',
    'flags': ['-mavx2', '-mpopcnt', '-fsigned-char'], # with unsigned char, gcc 12 gets _mm256_blendv_epi8 wrong
    'sources': files('x86/bits_avx2.c', 'x86/mersenne_avx2.c', 'x86/minhash_avx2.c', 'x86/sha_avx2.c', 'x86/slots_avx2.c', 'x86/splitblock_avx2.c'),
  },
  'avx512': {
    'cpu': 'x86_64',
    'flags': ['-mavx512f', '-mavx512dq', '-mavx512bw', '-mpopcnt'] + clears_multiply_destination,
    'sources': files('x86/bits_avx512.c', 'x86/mersenne_avx512.c', 'x86/minhash_avx512.c', 'x86/sha_avx512.c', 'x86/slots_avx512.c'),
  },
  'neon': {
    'cpu': 'aarch64',
    'flags': [],
    'sources': files('arm/bits_neon.c', 'arm/mersenne_neon.c', 'arm/minhash_neon.c', 'arm/slots_neon.c', 'arm/splitblock_neon.c'),
  },
  'sve': {
    'cpu': 'aarch64',
    'flags': ['-march=armv8-a+sve'],
    'sources': files('arm/bits_sve.c', 'arm/mersenne_sve.c', 'arm/minhash_sve.c', 'arm/slots_sve.c'),
  },
}

aligned_loops = cc.get_supported_arguments('-falign-loops=64')
plain_flags = ['-O2', '-fno-tree-vectorize'] + cc.get_supported_arguments('-fno-slp-vectorize') + aligned_loops
simd_parts = [static_library('simd_plain', 'minhash_plain.c', c_args: plain_flags, include_directories: root)]

foreach name, set : simd_sets
  # Apple's CPUs have no SVE, and clang cannot compile it for macOS.
  if set['cpu'] == host_machine.cpu_family() and (name != 'sve' or host_machine.system() != 'darwin')
    simd_parts += static_library(
      'simd_' + name,
      set['sources'] + files('minhash_auto.c'),
      c_args: set['flags'] + ['-DMINHASH_AUTO=minhash_auto_' + name],
      include_directories: root,
    )
  endif
endforeach

vnni_source = files('x86/minhash_vnni.c')
if host_machine.cpu_family() == 'x86_64'
  vnni_flags = simd_sets['avx512']['flags'] + ['-mavx512vnni']
  simd_parts += static_library('simd_vnni', vnni_source, c_args: vnni_flags, include_directories: root)
endif

simd_library = static_library('simd', simd_portable, include_directories: root, link_whole: simd_parts)
simd_dep = declare_dependency(include_directories: root, link_with: simd_library)
library_source = files('hashscope.c')

# Apple's linker takes no version script. Every function of the library is then exported.
exports = '-Wl,--version-script=' + meson.current_source_dir() / 'hashscope.map'

if not get_option('kernels_only') and platform != 'browser'
  shared = shared_library(
    'hashscope',
    library_source,
    dependencies: simd_dep,
    link_args: host_machine.system() == 'darwin' ? [] : exports,
    link_depends: 'hashscope.map',
    soversion: 1,
    install: true,
  )
  install_symlink('libminhash_sve.so', pointing_to: 'libhashscope.so.1', install_dir: get_option('libdir'))
  install_headers('hashscope.h')
  import('pkgconfig').generate(shared, description: 'MinHash on vector instructions')
endif
