#!/bin/sh
# Make or remove the symbolic links that give the installed plugin its short
# names, and say what to do where one of them does not work.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: links.sh add|remove-from-gcc|remove MODULEDIR LIBDIR GCC-PLUGIN-DIR
#
#   GCC-PLUGIN-DIR/gpuxform.so   is where GCC looks for -fplugin=gpuxform.
#   LIBDIR/gpuxform.so           is for -fplugin=gpuxform.so, which goes to the
#                                dynamic loader as it is.
#   LIBDIR/libgpuxform-plugin.so is for ldconfig, which reads only files named
#                                lib*, and enters them under their sonames.
#
# An empty GCC-PLUGIN-DIR means no link there.  The environment gives CC,
# DESTDIR and LDCONFIG.

set -eu

moduledir=$2 libdir=$3 gcc_dir=$4
loader=$DESTDIR$moduledir/gpuxform.so

# Make $1 a relative link to the loader.
link() {
  mkdir -p "$(dirname "$1")" && ln -sfrT "$loader" "$1"
}

# Remove $1, unless it leads to the loader of some other installation.
unlink_ours() {
  if [ -L "$1" ] && [ "$(realpath -m "$1")" = "$(realpath -m "$loader")" ]; then
    rm "$1"
  fi
}

# Renew the dynamic loader's cache, if it covers LIBDIR.
renew_cache() {
  [ -z "$DESTDIR" ] && [ -n "$LDCONFIG" ] || return 0
  if $LDCONFIG -NXv 2>/dev/null | sed -n 's|^\(/[^:]*\):.*|\1|p' |
    xargs -r -d '\n' realpath -m | grep -qxF "$(realpath -m "$libdir")"; then
    $LDCONFIG || echo "Run ldconfig as root."
  fi
}

# Succeed if the compiler takes -fplugin=$1 to this installation's loader.
finds() {
  found=$(cd / && LD_DEBUG=files $CC "-fplugin=$1" -fsyntax-only -x c /dev/null \
    2>&1 | sed -n 's|.*calling init: \(.*/gpuxform\.so\)$|\1|p')
  [ -n "$found" ] && [ "$(realpath "$found")" = "$(realpath "$loader")" ]
}

advise() {
  echo "gpuxform is installed.  With $CC:"
  echo "  -fplugin=$loader works."
  if finds gpuxform; then
    echo "  -fplugin=gpuxform works."
  else
    echo "  -fplugin=gpuxform needs -iplugindir='$moduledir' before it," \
      "or this link:"
    echo "      ln -sf '$loader' '$($CC -print-file-name=plugin)'"
  fi
  if finds gpuxform.so; then
    echo "  -fplugin=gpuxform.so works."
  else
    echo "  -fplugin=gpuxform.so needs '$libdir' early in LD_LIBRARY_PATH," \
      "or in /etc/ld.so.conf and a run of ldconfig."
  fi
}

case $1 in
add)
  link "$DESTDIR$libdir/gpuxform.so"
  link "$DESTDIR$libdir/libgpuxform-plugin.so"
  # GCC's folder lies outside the prefix, and may be closed to this user.
  if [ -n "$gcc_dir" ] && ! link "$DESTDIR$gcc_dir/gpuxform.so" 2>/dev/null; then
    echo "Cannot write to $DESTDIR$gcc_dir; going on without a link there."
  fi
  renew_cache
  [ -n "$DESTDIR" ] || advise
  ;;
remove-from-gcc)
  [ -z "$gcc_dir" ] || unlink_ours "$DESTDIR$gcc_dir/gpuxform.so" ||
    echo "Remove $DESTDIR$gcc_dir/gpuxform.so as root."
  ;;
remove)
  unlink_ours "$DESTDIR$libdir/libgpuxform-plugin.so"
  unlink_ours "$DESTDIR$libdir/gpuxform.so"
  renew_cache
  ;;
*)
  echo "links.sh: unknown action '$1'" >&2
  exit 2
  ;;
esac
