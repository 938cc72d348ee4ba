#!/usr/bin/env bash
# Makes a Debian package from a build whose prefix is /usr, and prints its path.
# usage: deb.sh BUILD-FOLDER
set -euo pipefail
cd "$1"
umask 022
tree=debian/hashscope
version=$(app/hashscope --version | cut -d ' ' -f 2)

rm -rf debian ./*.deb
meson install --no-rebuild --strip --quiet --destdir "$PWD/$tree" >&2
gzip -9n "$tree"/usr/share/man/man1/*.1
{ cat "$tree/usr/share/doc/hashscope/LICENSE" && printf '\n%s\n' \
    "The program links GNU Readline, so it falls under the GNU GPL, version 3: see /usr/share/common-licenses/GPL-3."
} >"$tree/usr/share/doc/hashscope/copyright"

echo 'Source: hashscope' >debian/control # dpkg-shlibdeps does not start without this file
libraries=$(dpkg-shlibdeps -O "$tree/usr/bin/hashscope")

mkdir "$tree/DEBIAN"
echo 'activate-noawait ldconfig' >"$tree/DEBIAN/triggers"
cat >"$tree/DEBIAN/control" <<EOF
Package: hashscope
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The hashscope developers
Section: education
Priority: optional
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, fonts-inter, fonts-dejavu-core
Recommends: fonts-noto-cjk, wamerican
Description: see hashing work
 Real bitmaps, Bloom filters, hash tables, sketches and MinHash, drawn as you
 type, with every estimate beside its theory and the exact truth. It has
 lessons, interview drills and a window for the projector.
EOF
dpkg-deb --root-owner-group --build "$tree" . >&2
realpath ./*.deb
