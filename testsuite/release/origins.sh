#!/usr/bin/env bash
# Install once from the tarball and once from a clone of the repository's HEAD,
# outside the checkout.  Check each with its source and build folder gone.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: origins.sh TARBALL CONFIGURE-ARGUMENT...
#
# The environment gives MAKE, and what installed.sh needs.

set -euo pipefail
unset MAKEFLAGS MFLAGS MAKELEVEL DESTDIR

tarball=$1
shift
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

from_tarball() {
  mkdir "$work/source"
  tar -xf "$tarball" -C "$work/source" --strip-components=1
}

from_clone() {
  git clone -q "file://$(realpath "$here/../..")" "$work/source"
  autoreconf -i "$work/source" 2>&1 | sed '/installing/d'
}

for origin in tarball clone; do
  echo "Installing from a $origin"
  "from_$origin"
  mkdir "$work/source/build"
  (cd "$work/source/build" &&
    ../configure -q --prefix="$work/$origin" --without-gcc-plugin-dir "$@" &&
    $MAKE -s -j"$(nproc)" V=0 install >/dev/null)
  rm -rf "$work/source"
  "$here/installed.sh" "$work/$origin/lib" "$work/$origin/bin"
done
