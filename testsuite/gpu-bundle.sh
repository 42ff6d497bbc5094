#!/usr/bin/env bash
# Pack the run tests and the benchmarks for a GPU machine with no compiler.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: gpu-bundle.sh PLUGIN SITE NAME
#
# This writes NAME.tar.gz, whole or not at all.  SITE is the test suite's
# site.exp.  The environment gives CC, and what run-drivers.sh needs.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
here=$(realpath "$(dirname "$0")")
# shellcheck source=testsuite/helpers.sh
. "$here/helpers.sh"
# shellcheck source=testsuite/bench/runnable.sh
. "$here/bench/runnable.sh"

limit=$((50 * 1000 * 1000))
plugin=$(realpath "$1") site=$2 name=$3
work=$(mktemp -d)
trap 'rm -rf "$work" "$name.part"' EXIT
bundle=$work/$(basename "$name")

# The tests that pass "dg-do run" on the simulator leave their programs.
collect_tests() {
  local tests
  tests=$(cd "$here/gpuxform.dg" && grep -lE '\{ *dg-do +run' -- */*.* | xargs)
  mkdir -p "$bundle/tests" "$work/suite"
  cp "$site" "$work/suite"
  if ! GPU_DRIVER=none "$here/run-drivers.sh" "$here" "$work/suite" \
    "dg.exp=$tests" ONLY_TARGET=nvptx-none "KEEP_PROGRAMS=$bundle/tests" \
    >"$work/log"; then
    cat "$work/log"
    die "the run tests fail on the simulator"
  fi
  strip "$bundle"/tests/*
}

# Copy GCC's run-time libraries.  The C library must be the machine's own.
collect_libraries() {
  local library
  mkdir "$bundle/lib"
  ldd "$bundle"/tests/* "$bundle"/benchmarks/*.stock |
    awk '$1 ~ /^lib(gomp|gfortran|quadmath|stdc\+\+|gcc_s|atomic)\./ { print $3 }' |
    sort -u | while read -r library; do
    cp -L "$library" "$bundle/lib"
    [[ $library != */libgomp.* ]] ||
      cp -L "${library%/*}/libgomp-plugin-nvptx.so.1" "$bundle/lib"
  done
}

[[ $OFFLOAD_TARGETS == *nvptx-none* ]] ||
  die "the nvptx offload compiler is missing"
collect_tests
build_runnable "$plugin" "$bundle/benchmarks"
build_rivals "$bundle/benchmarks"
collect_libraries
cp "$here/gpu-run.sh" "$bundle/run"

size=$(du -sb "$bundle" | cut -f 1)
[ "$size" -lt $limit ] || die "it would unpack to $size bytes, over $limit"
tar -czf "$name.part" -C "$work" "$(basename "$name")"
mv "$name.part" "$name.tar.gz"
echo "$name.tar.gz: $(wc -c <"$name.tar.gz") bytes, and $size unpacked"
