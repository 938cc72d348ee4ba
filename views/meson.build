views_sources = files(
  'arm_record.c',
  'bars.c',
  'cells/canvas.c',
  'cells/diagram.c',
  'cells/grid.c',
  'cells/heat.c',
  'cells/plot.c',
  'cells/render.c',
  'cells/table.c',
  'cells/text.c',
  'combination.c',
  'data.c',
  'full_size.c',
  'job.c',
  'json.c',
  'kinds/bitmap.c',
  'kinds/buckets.c',
  'kinds/countmin.c',
  'kinds/cuckoo.c',
  'kinds/filter.c',
  'kinds/hll.c',
  'kinds/lanes.c',
  'kinds/lsh.c',
  'kinds/minhash.c',
  'kinds/ring.c',
  'kinds/scene.c',
  'kinds/signing.c',
  'kinds/slots.c',
  'kinds/splitblock.c',
  'kinds/table.c',
  'kinds/twobit.c',
  'pairs.c',
  'plans.c',
  'report/layout.c',
  'report/report.c',
  'report/scale.c',
  'report/value.c',
  'report/visible.c',
  'report/widgets.c',
  'rivals.c',
  'sweep.c',
  'timing.c',
)

views_libraries = [core_dep, dependency('glib-2.0', include_type: 'system'), dependency('jansson')]

if has_graphics
  views_libraries += pango
  views_sources += files(
    'cairo/diagram.c',
    'cairo/figure.c',
    'cairo/grid.c',
    'cairo/legend.c',
    'cairo/painter.c',
    'cairo/plot.c',
    'cairo/ring.c',
    'cairo/slide.c',
    'cairo/table.c',
    'cairo/text.c',
  )
else
  views_sources += files('cairo/absent.c')
endif

views_dep = declare_dependency(
  link_with: static_library('views', views_sources, dependencies: views_libraries),
  dependencies: views_libraries,
)
