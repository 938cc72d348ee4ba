subdir('kernels')

cmocka = dependency('cmocka')
python = find_program('python3')
environment = {
  'CMOCKA_MESSAGE_OUTPUT': 'TAP',
  'G_DEBUG': 'fatal-criticals',
  'G_SLICE': 'always-malloc',
  'HASHSCOPE_PLATFORM': platform,
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.txt',
  'PYTHONDONTWRITEBYTECODE': '1',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

invariants = declare_dependency(
  link_with: static_library('invariants', 'app/invariants.c', c_args: posix_only, dependencies: app_dep),
  dependencies: app_dep,
)

subdir('fuzz')

c_tests = platform == 'linux' ? {'app/test_memory': invariants} : {}

c_tests += has_graphics ? {'app/test_geometry': app_dep} : {}

foreach name, layer : c_tests + {
  'core/test_bitmaps': core_dep,
  'core/test_filters': core_dep,
  'core/test_hashing': core_dep,
  'core/test_minhash': core_dep,
  'views/test_scale': views_dep,
  'views/test_code': views_dep,
  'views/test_slides': views_dep,
  'app/test_kinds': invariants,
  'app/test_walk': invariants,
  'app/test_typing': app_dep,
  'app/test_params': app_dep,
  'app/test_session': app_dep,
}
  program = executable(name.underscorify(), name + '.c', c_args: posix_only, dependencies: [layer, cmocka])
  test(name, program, env: environment, protocol: 'tap', timeout: 600)
endforeach

optional = has_graphics ? ['commands/test_docs', 'commands/test_handouts', 'screens/test_window'] : []

# Python cannot load a sanitized library, and a sanitized program cannot start with its address space capped.
if get_option('b_sanitize') == 'none'
  optional += meson.is_cross_build() ? [] : ['commands/test_library']
  optional += platform == 'linux' ? ['commands/test_limits'] : [] # only Linux says how much memory is in use
endif

optional += host_machine.cpu_family() == 'x86_64' ? ['kernels/test_generated_code'] : []

# `./dev check` leaves these out.
slow = ['commands/test_jobs', 'commands/test_limits', 'screens/test_window']

subdir('commands')

foreach name : optional + batch_tests + [
  'commands/test_shell',
  'commands/test_threads',
  'lints/test_lints',
  'screens/test_lessons',
  'screens/test_terminal',
]
  arguments = [files('tap.py'), hashscope, files(name + '.py')]
  suite = name in slow ? 'slow' : 'quick'
  test(name, python, args: arguments, env: environment, protocol: 'tap', timeout: 900, suite: suite)
endforeach
