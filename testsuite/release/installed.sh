#!/usr/bin/env bash
# Check that an installed plugin reports on the example through plain gcc,
# through Make with pkg-config, and through CMake, and that the installed
# simulator runs each program.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: installed.sh LIBDIR BINDIR
#
# The environment gives CC, CMAKE, PKG_CONFIG and OFFLOAD_TARGETS.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS MAKEFLAGS MFLAGS MAKELEVEL CFLAGS

libdir=$1 bindir=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$(dirname "$0")/../../doc/examples" "$work"
chmod -R u+w "$work"
cd "$work/examples"

export LDFLAGS="-foffload=${OFFLOAD_TARGETS// /,}"
[[ $OFFLOAD_TARGETS != *nvptx* ]] ||
  LDFLAGS+=" -foffload-options=nvptx-none=-Wa,--no-verify"

through_gcc() {
  # shellcheck disable=SC2086 # These are lists of words.
  LD_LIBRARY_PATH=$libdir $CC -O2 -fopenacc -no-pie $LDFLAGS \
    -fplugin=gpuxform.so -fplugin-arg-gpuxform-report divergence.c -o divergence
}

through_make() {
  PKG_CONFIG_PATH=$libdir/pkgconfig make CC="$CC" PKG_CONFIG="$PKG_CONFIG"
}

through_cmake() {
  "$CMAKE" -S . -B build -Dgpuxform_DIR="$libdir/cmake/gpuxform" &&
    "$CMAKE" --build build && mv build/divergence .
}

reports() {
  local target
  for target in $OFFLOAD_TARGETS; do
    grep -qF "kernel in threshold ($target)" output || return
  done
}

runs() {
  "$bindir/gpuxform-sim" ./divergence >output 2>&1 &&
    grep -qx '8 and 111 steps' output && grep -q ' 2 kernels' output
}

for way in gcc make cmake; do
  rm -f divergence
  if ! "through_$way" >output 2>&1 || ! reports || ! runs; then
    cat output
    echo "FAIL: $libdir gives no report or no right program through $way, with $CC"
    exit 1
  fi
  echo "PASS: $libdir reports and runs through $way, with $CC"
done
