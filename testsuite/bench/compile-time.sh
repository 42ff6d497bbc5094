#!/usr/bin/env bash
# What the plugin adds to the instructions of a build, and how those grow.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: compile-time.sh PLUGIN OUT [kernels|host|growth]...
#
# Instructions are cachegrind's count, and OUT keeps its profiles.  The
# environment gives CC, CXX, GFORTRAN and OFFLOAD_TARGETS, and may give KERNELS,
# a pattern for the kernels to take.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
here=$(dirname "$(realpath "$0")")
# shellcheck source=testsuite/helpers.sh
. "$here/../helpers.sh"

# GCC runs each of its programs through this.  It measures the compilers proper.
write_wrapper() {
  cat >"$out/wrapper" <<-'EOT'
		#!/bin/sh
		case ${1##*/} in cc1 | cc1plus | f951 | lto1 | ptxas) ;; *) exec "$@" ;; esac
		exec valgrind --log-file=/dev/null --tool=cachegrind --cache-sim=no \
		  "--cachegrind-out-file=profile.${1##*/}.%p" "$@"
	EOT
  chmod +x "$out/wrapper"
}

# Print the instructions in the profiles $@.
instructions() {
  awk '/^summary: / { sum += $2 } END { printf "%.0f\n", sum }' "$@"
}

# Run $build with the flags $2... in the new folder $1, and go there.
measure() {
  build_in "$out/$1" "${@:2}" -wrapper "$out/wrapper" \
    "-foffload-options=-fno-checking -wrapper $out/wrapper" ||
    die "$(cat "$out/$1/messages")"
  cd "$out/$1"
}

# Add the row $1 for $build to the table $2.
compare() {
  local name=${1// /-}
  measure "$name.stock"
  measure "$name.plugin" "-fplugin=$plugin"
  echo "$(instructions "$out/$name".stock/profile.*)" \
    "$(instructions "$out/$name".plugin/profile.*) $1" >>"$out/$2"
}

print_table() {
  sort -k3 "$out/$1" | awk '
    function row(name, stock, plugin) {
      printf "%-36s %9.1f %+7.2f%%\n", name, stock / 1e6, 100 * (plugin / stock - 1)
    }
    BEGIN { printf "%-36s %9s %8s\n", "", "stock, M", "added" }
    { name = $0; sub(/^[0-9. ]+/, "", name); row(name, $1, $2); stock += $1; plugin += $2 }
    END { row("all", stock, plugin) }'
}

# The kernels take the two models in turn.
bench_kernels() {
  local models=(openacc openmp) count=0 file model target build
  for file in "$here"/kernels/*.{c,C,F90}; do
    model=${models[count++ % 2]}
    [[ ${file##*/} =~ ${KERNELS:-.} ]] || continue
    for target in "${targets[@]}"; do
      compose_for "$file" "$target" "-f$model" -DREAL=double -DKIND=8 -DSIZE=4
      in_background compare "${target%%-*} $model ${file##*/}" kernels
    done
  done
  wait
  print_table kernels
}

# Two of the plugin's own sources stand for files with no offload code.
bench_host() {
  local file build
  for file in core/graph.c core/arena.c; do
    read -ra build <<<"$CC"
    build+=(-O2 -fopenmp -c -D_GNU_SOURCE "-I$here/../../plugin"
      "$here/../../plugin/$file")
    in_background compare "host ${file##*/}" host
  done
  wait
  print_table host
}

# Print the part number $2 of a program of the shape $1.
write_part() {
  case $1 in
  openmp-regions) cat <<-EOT ;;
		#pragma omp target teams distribute parallel for map(a[0:n]) reduction(+:s)
		for (int i = 0; i < n; i++) s += a[i] *= $2;
		#pragma omp target teams distribute map(a[0:n])
		for (int g = 0; g < n / 32; g++)
		#pragma omp parallel for
		  for (int i = 0; i < 32; i++) a[32 * g + i] += $2;
	EOT
  openacc-regions) cat <<-EOT ;;
		#pragma acc kernels copy(a[0:n])
		{ for (int i = 0; i < n; i++) a[i] *= $2;
		  for (int i = 0; i < n; i++) s += a[i]; }
		#pragma acc parallel loop gang copy(a[0:n])
		for (int g = 0; g < n / 32; g++) { float tile[32];
		#pragma acc loop vector
		  for (int i = 0; i < 32; i++) tile[i] = a[32 * g + i];
		#pragma acc loop vector
		  for (int i = 0; i < 32; i++) a[32 * g + i] = tile[31 - i] * $2; }
	EOT
  openmp-functions) echo "x = part$2 (x);" ;;
  openmp-statements) echo "if (x > $2) x = x * x - a[n - 1]; else x += $2;" ;;
  esac
}

# Print a program of the shape $1 with $2 parts.
write_program() {
  local k
  for ((k = 1; k <= $2; k++)); do
    [ "$1" != openmp-functions ] ||
      echo "__attribute__ ((noipa)) float part$k (float x) { return x > $k ? x / $k : x + 1; }"
  done
  echo 'float work (float *a, int n) { float s = 0;'
  [[ $1 == *-regions ]] || printf '%s\n' \
    '#pragma omp target teams distribute parallel for map(a[0:n])' \
    'for (int i = 0; i < n - 1; i++) { float x = a[i];'
  for ((k = 1; k <= $2; k++)); do
    write_part "$1" $k
  done
  [[ $1 == *-regions ]] || echo 'a[i] = x; }'
  echo 'return s; } int main (void) { return 0; }'
}

# Print the instructions of the host compiler, the offload compiler and ptxas
# for the shape $1 with $2 parts.
measure_size() {
  local build
  write_program "$1" "$2" >"$out/$1-$2.c"
  compose_for "$out/$1-$2.c" nvptx-none "-f${1%-*}" -foffload-options=-misa=sm_80
  measure "$1-$2" "-fplugin=$plugin"
  "$out/wrapper" ptxas -c -arch=sm_80 app.xnvptx-none.mkoffload.o -o /dev/null
  echo "$(instructions profile.cc1.*) $(instructions profile.lto1.*)" \
    "$(instructions profile.ptxas.*)"
}

grow() {
  echo "$1 $2 $(measure_size "$1" "$2") $(measure_size "$1" $(($2 * 10)))" \
    >>"$out/growth"
}

bench_growth() {
  command -v ptxas >/dev/null || die "ptxas is not on PATH"
  in_background grow openmp-regions 5
  in_background grow openacc-regions 5
  in_background grow openmp-functions 30
  in_background grow openmp-statements 50
  wait
  sort "$out/growth" | awk '
    BEGIN { print "Millions of instructions with the plugin, and their ratio for ten times the parts."
            printf "%-18s %5s %14s %14s %14s\n", "", "parts", "host", "nvptx", "ptxas" }
    { printf "%-18s %5d", $1, $2
      for (i = 3; i <= 5; i++) printf " %8.0f %5.1f", $i / 1e6, $(i + 3) / $i
      print "" }'
}

command -v valgrind >/dev/null || die "it needs valgrind"
plugin=$(realpath "$1") out=$(realpath "$2")
read -ra targets <<<"$OFFLOAD_TARGETS"
shift 2
[ $# -gt 0 ] || set -- kernels host growth
rm -rf "$out"
mkdir -p "$out"
write_wrapper
for part; do
  "bench_$part"
done
