checks = files('bits.c', 'check_kernels.c', 'sha.c', 'signatures.c') + library_source
check_kernels = executable('check_kernels', checks, c_args: '-D_GNU_SOURCE', dependencies: simd_dep)

executable('run_one', 'run_one.c', dependencies: simd_dep)

if meson.is_cross_build() and host_machine.cpu_family() == 'aarch64'
  qemu = find_program('qemu-aarch64')
  processors = {'neon 128': 'cortex-a72'}
  foreach bits : [128, 256, 384, 512, 2048]
    processors += {'sve @0@'.format(bits): 'max,sve-default-vector-length=@0@'.format(bits / 8)}
  endforeach
  foreach expected, cpu : processors
    test(
      'kernels, emulated: ' + expected,
      qemu,
      args: ['-cpu', cpu, check_kernels.full_path()] + expected.split(),
      depends: check_kernels,
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
else
  test('kernels', check_kernels, protocol: 'tap', timeout: 300)
endif

# So that the AVX-512 kernels are checked on any x86 machine.
if host_machine.cpu_family() == 'x86_64'
  test(
    'kernels, emulated: avx512',
    executable(
      'check_avx512_through_simde',
      checks + simd_sets['avx512']['sources'] + vnni_source + files('../../simd/minhash_auto.c'),
      c_args: ['-D_GNU_SOURCE', '-DAVX512_THROUGH_SIMDE', '-DMINHASH_AUTO=minhash_auto_avx512', '-Wno-psabi'],
      include_directories: [root, include_directories('simde', is_system: true)],
      link_with: simd_library,
    ),
    protocol: 'tap',
    timeout: 300,
  )
endif
