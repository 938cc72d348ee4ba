<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/hashscope">
    <file>models/arm.json</file>
    <file>samples/chinese.txt</file>
    <file>samples/english.txt</file>
    <file>samples/textbook.txt</file>
    <file>scripts/welcome.txt</file>
  </gresource>
</gresources>
