languages = import('fs').read('LINGUAS').split()
msgfmt = find_program('msgfmt')
compiled_catalogues = []
foreach language : languages
  compiled_catalogues += custom_target(
    language + ' catalogue',
    input: language + '.po',
    output: language + '.mo',
    command: [msgfmt, '--check-format', '--output-file=@OUTPUT@', '@INPUT@'],
  )
endforeach

catalogue_source = custom_target(
  'catalogues',
  input: compiled_catalogues,
  output: 'catalogues.c',
  command: [find_program('python3'), files('build_in.py'), '@INPUT@'],
  capture: true,
)
