embedded_files = files(
  'drills/bigfiles.txt',
  'drills/bitmaps.txt',
  'drills/filters.txt',
  'drills/sharding.txt',
  'drills/similarity.txt',
  'drills/streams.txt',
  'drills/tables.txt',
  'models/arm.json',
  'samples/chinese.txt',
  'samples/english.txt',
  'samples/textbook.txt',
)

lessons = [
  'bitmap',
  'bloom',
  'deletion',
  'hashing',
  'lsh',
  'minhash',
  'neighbours',
  'partition',
  'simd',
  'streams',
  'tables',
  'tour',
]

foreach folder : ['.'] + languages
  foreach lesson : lessons
    embedded_files += files('lessons' / folder / lesson + '.md')
  endforeach
endforeach

# `show code` projects these.
embedded_files += files(
  '../core/bitmaps/bitmap.h',
  '../core/bitmaps/roaring.c',
  '../core/bitmaps/twobit.c',
  '../core/filters/bloom.c',
  '../core/filters/counting.c',
  '../core/filters/cuckoo.c',
  '../core/filters/fuse.c',
  '../core/filters/splitblock.c',
  '../core/hashing/buckets.c',
  '../core/similarity/minhash.c',
  '../core/similarity/simhash.c',
  '../core/sketches/countmin.c',
  '../core/sketches/hll.c',
  '../core/tables/chaining.c',
  '../core/tables/cuckoo_hashing.c',
  '../core/tables/growth.c',
  '../core/tables/open_addressing.c',
  '../core/tables/perfect.c',
  '../core/tables/ring.c',
  '../core/tables/robin_hood.c',
  '../core/tables/swiss.c',
  '../core/tables/table.c',
)

embedded = custom_target(
  'embedded files',
  input: embedded_files,
  output: 'embedded.c',
  command: [find_program('python3'), files('embed.py'), meson.project_source_root(), '@INPUT@'],
  capture: true,
)

assets_dep = declare_dependency(link_with: static_library('assets', embedded, include_directories: root))
