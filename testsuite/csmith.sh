#!/usr/bin/env bash
# Compile Csmith's programs as device code, with every transformation on.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: csmith.sh COUNT PLUGIN SIMULATOR OUT
#
# Each program's functions become device routines.  One kernel runs the program
# on one thread; another, which only has to compile, calls it from a simd loop.
# Whatever stock GCC builds with -fchecking must build with the plugin.  On nvptx
# it must then print what it printed before, on the simulator.  OUT keeps the
# failures.  The environment gives CC and OFFLOAD_TARGETS.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
# shellcheck source=testsuite/helpers.sh
. "$(dirname "$0")/helpers.sh"

write_program() {
  cat <<-EOT
		#include <math.h>
		#include <stdio.h>
		#include <string.h>
		#pragma omp declare target
		$(csmith --seed "$1" --no-argc --max-funcs 4 --no-packed-struct \
    | sed 's/^int main (void)/int run (void)/')
		#pragma omp end declare target
		int main (int argc, char **argv)
		{
		  int results[64];
		#pragma omp target
		  run ();
		  if (argc > 1)
		#pragma omp target parallel for simd map(from : results)
		    for (int i = 0; i < 64; i++)
		      results[i] = run ();
		  return 0;
		}
	EOT
}

run_in() {
  LD_LIBRARY_PATH=$simulator OMP_TARGET_OFFLOAD=mandatory timeout 20 "$1/app" \
    >"$1/printed" 2>&1
}

# Print the verdict on $build for the target $1.
judge() {
  local option=-fplugin-arg-gpuxform
  if ! build_in stock; then
    echo "SKIP stock GCC does not build it"
  elif ! build_in plugin "-fplugin=$plugin" $option-report=text,json,sarif,html \
    $option-dump $option-fences=order,exit; then
    echo "FAIL it does not build with the plugin"
  elif [ "$1" != nvptx-none ] || ! run_in stock; then
    echo "PASS built"
  elif run_in plugin && cmp -s stock/printed plugin/printed; then
    echo "PASS built and ran"
  else
    echo "FAIL it prints something else"
  fi
}

# Check the seed $1 for the target $2.
check() {
  local folder=$out/$1.$2 levels=(-O2 -O3 -O1 -Os -O0) build verdict
  mkdir "$folder"
  cd "$folder"
  write_program "$1" >program.c
  compose_for "$folder/program.c" "$2" -fopenmp -w -I"$headers" \
    "${levels[$1 % ${#levels[@]}]}"
  verdict=$(judge "$2")
  echo "${verdict%% *}: seed $1 $2: ${verdict#* }" >>"$out/results.txt"
  [[ $verdict == FAIL* ]] || rm -rf "$folder"
}

headers=${CSMITH_INCLUDE:-/usr/include/csmith}
if ! command -v csmith >/dev/null || [ ! -f "$headers/csmith.h" ]; then
  die "it is missing (Debian packages csmith and libcsmith-dev)"
fi
plugin=$(realpath "$2") simulator=$(realpath "$3") out=$(realpath "$4")
read -ra targets <<<"$OFFLOAD_TARGETS"
rm -rf "$out"
mkdir -p "$out"
for seed in $(seq "$1"); do
  for target in "${targets[@]}"; do
    in_background check "$seed" "$target"
  done
done
wait
sed -E 's/seed [0-9]+ //' "$out/results.txt" | sort | uniq -c
[ "$(grep -cv ^FAIL "$out/results.txt")" -eq $(($1 * ${#targets[@]})) ] &&
  grep -q ^PASS "$out/results.txt"
