file_library = meson.project_source_root() / 'app/platform/browser_files.js'
runtime_flags = [
  '-sALLOW_MEMORY_GROWTH',
  '-sMAXIMUM_MEMORY=2GB',
  '-sINITIAL_MEMORY=32MB',
  '-sTOTAL_STACK=8MB',
  '--js-library',
  file_library,
]

# Asyncify lets a command stop in the middle, so that the page can paint, and then go on.
engine = executable(
  'engine',
  files('browser.c', 'controls.c', 'events.c', 'host.c', 'running.c', 'screen.c', 'sharing.c'),
  canvas_sources,
  c_args: posix_only + ['-Wno-dollar-in-identifier-extension', '-Wno-extra-semi'],
  dependencies: [app_dep, dependency('libgif')],
  link_depends: file_library,
  link_args: runtime_flags + [
    '-O2',
    '--no-entry',
    '-sASYNCIFY',
    '-sASYNCIFY_STACK_SIZE=1048576',
    '-sENVIRONMENT=web',
    '-sMODULARIZE',
    '-sEXPORT_NAME=createEngine',
    '-sEXPORTED_FUNCTIONS=_malloc,_free',
    '-sEXPORTED_RUNTIME_METHODS=ccall,FS,MEMFS,ENV,UTF8ToString,allocateUTF8',
  ],
)

page_frame = files('page/index.html', 'page/style.css')

# The first is where the script starts.
page_sources = files(
  'page/main.ts',
  'page/canvas.ts',
  'page/controls.ts',
  'page/disk.ts',
  'page/dom.ts',
  'page/engine.ts',
  'page/files.ts',
  'page/header.ts',
  'page/language.ts',
  'page/log.ts',
  'page/menu.ts',
  'page/picture.ts',
  'page/program.ts',
  'page/prompt.ts',
  'page/sharing.ts',
  'page/zip.ts',
)
