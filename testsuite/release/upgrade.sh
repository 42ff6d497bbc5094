#!/usr/bin/env bash
# Check that what a released plugin stored still serves when this build takes
# its place: its objects, with their options, and its JSON report.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: upgrade.sh COMMIT CONFIGURE-ARGUMENT...
#
# Run it in the build folder; it works in upgrade/.  COMMIT is the release, in the
# repository's history.  The environment gives CC, JQ and MAKE.

set -euo pipefail
unset GPUXFORM_OPTIONS MAKEFLAGS MFLAGS MAKELEVEL
here=$(realpath "$(dirname "$0")")
# shellcheck source=testsuite/helpers.sh
. "$here/../helpers.sh"

new=$PWD release=$PWD/upgrade/$1
if [ ! -f "$release/Makefile" ]; then
  mkdir -p "$release"
  git -C "$here/../.." archive "$1" | tar -xf - -C "$release"
  (cd "$release" && autoreconf -i 2>/dev/null &&
    ./configure -q "${@:2}" --disable-amdgcn CFLAGS=-O0 CXXFLAGS=-O0 \
      "--with-offload-headers=$release/offload-headers")
fi
$MAKE -C "$release" -s -j"$(nproc)" >/dev/null
rm -rf upgrade/work
mkdir -p upgrade/work/plugin
cd upgrade/work

offload() {
  # shellcheck disable=SC2086 # CC is a list of words.
  $CC -O2 -fopenmp -foffload=nvptx-none -foffload-options=-Wa,--no-verify \
    -no-pie "$@"
}

# Compile a loop with a stride as the function $1, with the options $2...
compile() {
  local options=("${@:2}")
  cat >"$1.c" <<-EOT
		void $1 (int *a, int n) {
		#pragma omp target teams distribute parallel for simd map(a[0 : 32 * n])
		  for (int i = 0; i < n; i++)
		    a[32 * i] += 1;
		}
	EOT
  offload -c "$1.c" -fplugin=plugin/gpuxform.so \
    "${options[@]/#/-fplugin-arg-gpuxform-}"
}

# Link the functions $@ into a program that calls each once.
link() {
  rm -f app app.*
  {
    printf 'void %s (int *, int);\n' "$@"
    echo 'int a[32 * 64]; int main (void) {'
    printf '%s (a, 64);\n' "$@"
    echo "return a[32 * 63] != $#; }"
  } >main.c
  offload main.c "${@/%/.o}" -o app
}

runs() {
  "$new/gpuxform-sim" ./app 2>output
}

reports() {
  "$JQ" -e "$1" app.nvptx-none.gpuxform.json >output
}

check() {
  "${@:2}" || die "FAIL: $1: $(cat output)"
  echo "PASS: $1"
}

for_sm_90='[.. | .arch? | strings] | unique == ["sm_90"]'
cp "$release"/gpuxform*.so plugin
compile old report=json arch=sm_90
link old
cp app.nvptx-none.gpuxform.json baseline.json
check "the release finds the stride" \
  reports 'any(.findings[]; .check == "uncoalesced-access")'

rm plugin/*
cp "$new"/gpuxform*.so plugin
compile fresh
link old
check "its object links alone, and runs" runs
check "and keeps its options" reports "$for_sm_90"
link fresh old
check "it links with a new one, and runs" runs
check "and keeps its options" reports "$for_sm_90"
check "and only the new one is flat" reports \
  '[.remarks[] | select(.pass == "flatten" and .done) | .file] == ["fresh.c"]'

export GPUXFORM_OPTIONS='baseline=baseline.json error=uncoalesced-access'
check "its report is a baseline for its object" link old
compile old
check "and for the same source, compiled again" link old
link fresh old 2>output || true
check "but not for another" grep -q '^fresh.c.* error: .*uncoalesced-access' output
