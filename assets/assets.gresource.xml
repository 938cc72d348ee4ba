<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/hashscope">
    <file>welcome.txt</file>
  </gresource>
</gresources>
