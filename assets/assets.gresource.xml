<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/hashscope">
    <file>lessons/bitmap.txt</file>
    <file>lessons/bloom.txt</file>
    <file>lessons/deletion.txt</file>
    <file>lessons/hashing.txt</file>
    <file>lessons/lsh.txt</file>
    <file>lessons/minhash.txt</file>
    <file>lessons/partition.txt</file>
    <file>lessons/simd.txt</file>
    <file>lessons/streams.txt</file>
    <file>lessons/tables.txt</file>
    <file>lessons/tour.txt</file>
    <file>models/arm.json</file>
    <file>samples/chinese.txt</file>
    <file>samples/english.txt</file>
    <file>samples/textbook.txt</file>
    <file>scripts/welcome.txt</file>
  </gresource>
</gresources>
