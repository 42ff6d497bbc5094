#!/usr/bin/env bash
# Build and test for several versions of GCC.  Then install them all under one
# prefix, and check that each works there.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: versions.sh OUT MAJORS GOALS CONFIGURE-ARGUMENT...
#
# The compiler gcc-MAJOR gets the build folder OUT/gcc-MAJOR, where the GOALS of
# make are run.  The environment gives MAKE.

set -euo pipefail
unset MAKEFLAGS MFLAGS MAKELEVEL DESTDIR CC CXX GFORTRAN

out=$(realpath "$1") majors=$2
read -ra goals <<<"$3"
configure=("$(realpath "$(dirname "$0")/../..")/configure" -q "${@:4}"
  --prefix="$out/prefix" --without-gcc-plugin-dir)

make_for() {
  $MAKE -C "$out/gcc-$1" -s --no-print-directory -j"$(nproc)" "${@:2}"
}

build_and_test() {
  local goal
  mkdir -p "$out/gcc-$1"
  if [ ! -f "$out/gcc-$1/Makefile" ]; then
    (cd "$out/gcc-$1" && "${configure[@]}" CC="gcc-$1") || return
  fi
  for goal in install "${goals[@]}"; do
    make_for "$1" "$goal" || return
  done
}

for major in $majors; do
  if ! command -v "gcc-$major" >/dev/null; then
    echo "gcc-$major is missing.  'CC=gcc-$major ./quickstart' installs it" \
      "where Debian has it; GCC_MAJORS chooses other versions." >&2
    exit 1
  fi
done

rm -rf "$out/prefix"
declare -A verdicts
for major in $majors; do
  echo "=== GCC $major"
  verdicts[$major]=PASS
  build_and_test "$major" || verdicts[$major]=FAIL
done
for major in $majors; do
  make_for "$major" installcheck || verdicts[$major]=FAIL
done

for major in $majors; do
  echo "${verdicts[$major]}: GCC $major, for" \
    "$(sed -n 's/^OFFLOAD_TARGETS = //p' "$out/gcc-$major/Makefile" 2>/dev/null)"
done
[[ ${verdicts[*]} != *FAIL* ]]
