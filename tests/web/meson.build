# The same WebAssembly as the page has, behind the batch front end, so that Node.js can run the command tests on it.
for_node = executable(
  'hashscope',
  files('no_terminal.c', '../../app/frontends/main.c', '../../views/figures/absent.c'),
  c_args: program_flags,
  dependencies: app_dep,
  link_args: runtime_flags + ['-O1', '-sNODERAWFS', '-sENVIRONMENT=node', '-sEXIT_RUNTIME', '--pre-js', meson.current_source_dir() / 'node.js'],
  link_depends: 'node.js',
  build_by_default: false,
)

environment = {'HASHSCOPE_PLATFORM': platform, 'HASHSCOPE_WASM': for_node.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}

foreach name : batch_tests
  arguments = files('../tap.py', 'hashscope', '..' / name + '.py')
  test(name, find_program('python3'), args: arguments, env: environment, protocol: 'tap', timeout: 900)
endforeach
