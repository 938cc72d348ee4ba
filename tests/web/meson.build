# The same WebAssembly as the page has, behind the batch front end, so that Node.js can run the command tests on it.
executable(
  'hashscope',
  files('no_terminal.c', '../../app/frontends/main.c', '../../views/figures/absent.c'),
  c_args: program_flags,
  dependencies: app_dep,
  link_args: memory_flags + ['-O1', '-sNODERAWFS', '-sENVIRONMENT=node', '-sEXIT_RUNTIME', '--pre-js', meson.current_source_dir() / 'node.js'],
  link_depends: 'node.js',
  build_by_default: false,
)
