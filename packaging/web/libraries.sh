#!/usr/bin/env bash
# Builds the libraries that hashscope links with as WebAssembly, from Debian's source packages.
# usage: libraries.sh FOLDER     FOLDER gets include/, lib/ and licences/
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
prefix=$1
work=$prefix/work

# The system need not list any source packages, so apt gets a list and a state folder of our own. Only the
# makers' own archive of each library is taken, and apt checks it against Debian's signed index.
fetch() {
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o APT::Sandbox::User="$(id -un)")
    mkdir -p "$work/lists/partial" "$work/cache"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' 'Component: main' |
        sort -u >"$work/sources.list"
    "${apt[@]}" update
    local name address file digest
    for name in "$@"; do
        read -r address file _ digest < <("${apt[@]}" source --print-uris --only-source "$name" |
            grep -E '\.orig\.tar\.[a-z0-9]+ ')
        /usr/lib/apt/apt-helper -o APT::Sandbox::User="$(id -un)" download-file "${address//\'/}" "$file" "$digest"
        mkdir "$name"
        tar -xf "$file" -C "$name" --strip-components=1
        [[ $file =~ _([0-9.]*[0-9]) ]] && echo "${BASH_REMATCH[1]}" >"$name.version"
    done
}

version_of() {
    cat "$work/$1.version"
}

# licence TITLE FILE: keeps the notice that the page must carry.
licence() {
    { echo "$1" && echo && cat "$2"; } >"$prefix/licences/${1%% *}"
}

# archive PKG-CONFIG-NAME VERSION LIBRARY (FLAG | SOURCE)...
archive() {
    local name=$1 version=$2 library=$3
    shift 3
    emcc -O2 -w -c "$@"
    emar rcs "$prefix/lib/lib$library.a" ./*.o
    printf '%s\n' "Name: $name" "Description: $name" "Version: $version" "Cflags: -I$prefix/include" \
        "Libs: -L$prefix/lib -l$library" >"$prefix/lib/pkgconfig/$name.pc"
}

build_zlib() {
    licence "zlib $(version_of zlib)" LICENSE
    archive zlib "$(version_of zlib)" z -DZ_HAVE_UNISTD_H ./*.c
    cp zlib.h zconf.h "$prefix/include"
}

build_xxhash() {
    licence "xxHash $(version_of xxhash)" LICENSE
    archive libxxhash "$(version_of xxhash)" xxhash xxhash.c
    cp xxhash.h "$prefix/include"
}

build_nettle() {
    licence "Nettle $(version_of nettle)" <(cat COPYING.LESSERv3 COPYINGv3)
    archive nettle "$(version_of nettle)" nettle sha1.c sha1-compress.c sha256.c sha256-compress.c write-be32.c
    install -D -t "$prefix/include/nettle" sha1.h sha2.h nettle-types.h
}

build_md4c() {
    licence "md4c $(version_of md4c)" LICENSE.md
    archive md4c "$(version_of md4c)" md4c src/md4c.c
    cp src/md4c.h "$prefix/include"
}

build_libcsv() {
    licence "libcsv $(version_of libcsv)" COPYING.LESSER
    archive libcsv "$(version_of libcsv)" csv libcsv.c
    cp csv.h "$prefix/include"
}

build_giflib() {
    licence "giflib $(version_of giflib)" COPYING
    archive libgif "$(version_of giflib)" gif egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c
    cp gif_lib.h "$prefix/include"
}

build_jansson() {
    licence "Jansson $(version_of jansson)" LICENSE
    cd src
    touch jansson_private_config.h
    sed -E 's/@json_inline@/inline/; s/@json_have_[a-z_]+@/1/' jansson_config.h.in >jansson_config.h
    archive jansson "$(version_of jansson)" jansson -I. -DHAVE_STDINT_H -DHAVE_UNISTD_H ./*.c
    cp jansson.h jansson_config.h "$prefix/include"
}

build_pcre2() {
    licence "PCRE2 $(version_of pcre2)" LICENCE
    cd src
    cp config.h.generic config.h
    cp pcre2.h.generic pcre2.h
    cp pcre2_chartables.c.dist pcre2_chartables.c
    local sources=(auto_possess chartables compile config context dfa_match error extuni find_bracket jit_compile
        maketables match match_data newline ord2utf pattern_info script_run string_utils study substring tables ucd
        valid_utf xclass)
    sources=("${sources[@]/#/pcre2_}")
    archive libpcre2-8 "$(version_of pcre2)" pcre2-8 -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE \
        -DHAVE_MEMMOVE "${sources[@]/%/.c}"
    cp pcre2.h "$prefix/include"
}

# WebAssembly traps on a call through a pointer of another function type, which GLib makes when it sorts an array
# or frees a list.
mend_glib_casts() {
    sed -i '/^#include "grefcount.h"/a\
static int compare_two (gconstpointer a, gconstpointer b, gpointer f) { return ((GCompareFunc) f) (a, b); }
        /(GCompareDataFunc)compare_func,/{s//compare_two,/;n;s/NULL/compare_func/}' glib/garray.c
    sed -i -E 's/g_(s?list)_foreach \(list, \(GFunc\) free_func, NULL\)/\
for (__typeof__ (list) each = list; each != NULL; each = each->next) free_func (each->data)/' glib/glist.c glib/gslist.c
}

# Only GLib's core library is built, and without threads.
build_glib2.0() {
    licence "GLib $(version_of glib2.0)" COPYING
    mend_glib_casts
    sed -i -E "/^subdir\('(gobject|gthread|gmodule|gio|fuzzing|tools|docs\/reference)'\)/d
        /^(libffi_dep = |gvdb_dep = |subproject\('gvdb'\))/d
        s/dependency\('threads'\)/declare_dependency()/
        s/'int': sizet_size == int_size/'int': false/" meson.build # size_t is a long here, and gsize must match
    PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig meson setup build --cross-file "$here/wasm.ini" --prefix "$prefix" \
        --libdir lib --default-library static --buildtype minsize -Ddebug=false -Dtests=false -Dnls=disabled \
        -Dxattr=false -Dlibmount=disabled -Dselinux=disabled -Dglib_debug=disabled -Dglib_assert=false \
        -Dc_args=-D__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4
    ninja -C build glib/libglib-2.0.a
    cp build/glib/libglib-2.0.a "$prefix/lib"
    install -D -t "$prefix/include/glib" glib/*.h build/glib/*.h
    install -D -t "$prefix/include/glib/deprecated" glib/deprecated/*.h
    cp glib/glib.h build/glib/glibconfig.h "$prefix/include"
    printf '%s\n' "Name: GLib" "Description: GLib" "Version: $(version_of glib2.0)" "Requires: libpcre2-8" \
        "Cflags: -I$prefix/include" "Libs: -L$prefix/lib -lglib-2.0" >"$prefix/lib/pkgconfig/glib-2.0.pc"
}

LIBRARIES=(zlib xxhash nettle md4c libcsv giflib jansson pcre2 glib2.0)

rm -rf "$work"
mkdir -p "$work" "$prefix"/{include,lib/pkgconfig,licences}
cd "$work"
fetch "${LIBRARIES[@]}"
for library in "${LIBRARIES[@]}"; do
    (cd "$library" && "build_$library")
done
rm -rf "$work"
touch "$prefix/complete"
