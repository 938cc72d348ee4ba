page_script = custom_target(
  'page script',
  input: page_sources,
  output: 'page.js',
  command: [find_program('esbuild'), '@INPUT0@', '--bundle', '--target=es2022', '--log-level=warning', '--outfile=@OUTPUT@'],
)

page_command = [
  find_program('python3'),
  files('bundle.py'),
  meson.project_version(),
  get_option('pkg_config_path')[0] / '../../licences',
  engine,
  page_script,
  '@OUTPUT@',
  compiled_catalogues,
]
