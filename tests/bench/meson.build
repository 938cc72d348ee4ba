if has_graphics
  executable('slides', 'slides.c', dependencies: app_dep, build_by_default: get_option('tests'))
endif
