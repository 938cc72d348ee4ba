project(
  'hashscope',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3', 'b_ndebug=false'],
)

cc = meson.get_compiler('c')
root = include_directories('.')

platform = get_option('platform')
if platform == 'auto'
  platform = {'linux': 'linux', 'emscripten': 'browser'}.get(host_machine.system(), 'posix')
endif

# Only the platform's own files may see more than POSIX. Some libraries' flags would widen that, so these follow them.
posix_only = ['-U_DEFAULT_SOURCE', '-U_XOPEN_SOURCE', '-D_XOPEN_SOURCE=700']
posix_only += host_machine.system() == 'darwin' ? ['-D_DARWIN_C_SOURCE'] : [] # or it hides mkdtemp and SIGWINCH
platform_flags = {'linux': ['-D_GNU_SOURCE', '-DPLATFORM_LINUX'], 'browser': ['-D_GNU_SOURCE']}.get(platform, posix_only)

# No fused multiply-add, so that a figure is the same on every machine.
add_project_arguments('-ffp-contract=off', language: 'c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wformat=2',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wwrite-strings',
    '-Wvla',
    '-Wundef',
    '-Wfloat-conversion',
    '-Wshorten-64-to-32',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

if get_option('fuzz')
  unguided = meson.current_source_dir() / 'tests/fuzz/unguided.txt'
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fsanitize-coverage-ignorelist=' + unguided, language: 'c')
endif

subdir('simd')

if get_option('kernels_only')
  subdir('tests/kernels')
  subdir_done()
endif

glib = dependency('glib-2.0', version: '>= 2.72', include_type: 'system')

pango = dependency('pangocairo', version: '>= 1.50', required: get_option('graphics'), include_type: 'system')
sdl = dependency('sdl2', version: '>= 2.0.22', required: get_option('graphics'), include_type: 'system')

x11 = dependency('x11', required: get_option('x11').disable_auto_if(host_machine.system() == 'darwin'))
gif = meson.get_compiler('c').find_library('gif', has_headers: 'gif_lib.h', required: get_option('graphics'))
has_graphics = gif.found() and pango.found() and sdl.found() 

subdir('core')
subdir('po')
subdir('views')
subdir('assets')
subdir('app')

if platform == 'browser'
  subdir('packaging/web')
  custom_target('page', output: 'hashscope.html', command: page_command, depend_files: page_frame)
  subdir('tests/commands')
  subdir('tests/web')
  subdir_done()
endif

manual_folder = get_option('datadir') / 'doc/hashscope'
install_data('README.md', 'README.zh_CN.md', 'LICENSE', install_dir: manual_folder)
install_subdir('docs', install_dir: manual_folder)

subdir('tests/bench')

if get_option('tests')
  subdir('tests')
endif
