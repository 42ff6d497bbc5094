#!/usr/bin/env bash
# What the plugin adds to a compiler's instructions and peak memory.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: compile-time.sh PLUGIN OUT [kernels|host|growth]...
#
# Instructions are callgrind's count.  Memory is the largest resident set, which
# moves with the layout of the address space, so it is the mean of some runs.
# OUT keeps the profiles.  The environment gives CC, CXX, GFORTRAN and
# OFFLOAD_TARGETS, and may give KERNELS, a pattern for the kernels to take.  All
# of them need a quarter of an hour of processor time.

set -euo pipefail
export LC_ALL=C
export RUNS=21
unset GPUXFORM_OPTIONS
here=$(dirname "$(realpath "$0")")
# shellcheck source=testsuite/helpers.sh
. "$here/../helpers.sh"

# GCC runs each of its programs through this.  It measures those that $MEASURED
# matches.
write_wrapper() {
  cat >"$out/wrapper" <<-'EOT'
		#!/bin/sh
		case $1 in $MEASURED) ;; *) exec "$@" ;; esac
		for run in $(seq "$RUNS"); do
		  /usr/bin/time -f %M -a -o kilobytes "$@" || exit
		done
		exec valgrind -q --tool=callgrind --callgrind-out-file=profile "$@"
	EOT
  chmod +x "$out/wrapper"
}

# Run $build with the flags $2... in the new folder $1, and print the
# instructions and the kilobytes.
measure() {
  mkdir -p "$out/$1"
  cd "$out/$1"
  "${build[@]}" "${@:2}" >output 2>&1 || { cat output >&2 && exit 1; }
  echo "$(sed -n 's/^summary: //p' profile)" \
    "$(awk '{ sum += $1 } END { print sum / NR }' kilobytes)"
  find . -type f ! -name profile -delete
}

# Add the row $1 for $build to the table $2, with the flags $3... for the plugin.
compare() {
  local stock with
  stock=$(measure "${1// /-}.stock")
  with=$(measure "${1// /-}.plugin" "-fplugin=$plugin" "${@:3}")
  echo "$stock $with $1" >>"$out/$2"
}

# Set $build as compose_for does, to measure the offload compiler.
compose_measured() {
  compose_for "$@"
  build+=("-foffload-options=-fno-checking -wrapper $out/wrapper")
  export MEASURED='*/accel/*/lto1'
}

print_table() {
  sort -k5 "$out/$1" | awk '
    function row(name, i0, k0, i1, k1) {
      printf "%-44s %9.1f %+6.2f%% %7.1f %+6.2f%%\n", name, i0 / 1e6,
        100 * (i1 / i0 - 1), k0 / 1024, 100 * (k1 / k0 - 1)
    }
    BEGIN { printf "%-44s %9s %7s %7s %7s\n", "", "stock, M", "added", "MB", "added" }
    { name = $0; sub(/^[0-9. ]+/, "", name); row(name, $1, $2, $3, $4)
      for (i = 1; i <= 4; i++) sum[i] += $i }
    END { row("mean", sum[1] / NR, sum[2] / NR, sum[3] / NR, sum[4] / NR) }'
}

# The kernels take the two models in turn.
bench_kernels() {
  local models=(openacc openmp) count=0 file model target build
  for file in "$here"/kernels/*.{c,C,F90}; do
    model=${models[count++ % 2]}
    [[ ${file##*/} =~ ${KERNELS:-.} ]] || continue
    for target in "${targets[@]}"; do
      compose_measured "$file" "$target" "-f$model" -DREAL=double -DKIND=8 -DSIZE=4
      in_background compare "${target%%-*} $model ${file##*/}" kernels
    done
  done
  wait
  print_table kernels
}

# Two of the plugin's own sources stand for files with no offload code.
bench_host() {
  local file build
  export MEASURED='*/cc1'
  for file in core/options.c core/arena.c; do
    read -ra build <<<"$CC"
    build+=(-O2 -fopenmp -c -D_GNU_SOURCE "-I$here/../../plugin"
      "$here/../../plugin/$file" -wrapper "$out/wrapper")
    in_background compare "host ${file##*/}" host
  done
  wait
  print_table host
}

# Print $1 kernels that each exchange data between $2 pairs of vector loops.
write_kernels() {
  local f k
  for ((f = 0; f < $1; f++)); do
    echo "void f$f (float *a, int n) {"
    echo '#pragma acc parallel loop gang copy(a[0 : n])'
    echo 'for (int g = 0; g < n; g++) { float tile[32];'
    for ((k = 1; k <= $2; k++)); do
      echo '#pragma acc loop vector'
      echo "for (int i = 0; i < 32; i++) if (a[i] > $k) tile[i] = a[g + i * $k];"
      echo '#pragma acc loop vector'
      echo "for (int i = 0; i < 32; i++) a[g + i] += tile[31 - i] * $k;"
    done
    echo '}}'
  done
  echo 'int main (void) { return 0; }'
}

# Only the plugin's own instructions are counted here.
grow() {
  local name=growth-$1-$2 build options=''
  write_kernels "$1" "$2" >"$out/$name.c"
  compose_measured "$out/$name.c" "${targets[0]}" -fopenacc
  for options in '' report=json; do
    RUNS=1 GPUXFORM_OPTIONS=$options VALGRIND_OPTS="--callgrind:toggle-collect=plugin_pass::execute* \
      --callgrind:toggle-collect=finish_unit*" \
      measure "$name-$options" "-fplugin=$plugin" | cut -d' ' -f1
  done | xargs echo "$1" "$2" >>"$out/growth"
}

bench_growth() {
  in_background grow 4 4
  in_background grow 40 4
  in_background grow 4 40
  wait
  sort -n -k1,1 -k2,2 "$out/growth" | awk '
    NR == 1 { plain = $3; report = $4
              print "kernels  loop pairs   default, M  ratio   report=json, M  ratio" }
    { printf "%7d %11d %12.1f %6.1f %16.1f %6.1f\n", $1, $2, $3 / 1e6, $3 / plain,
        $4 / 1e6, $4 / report }'
}

if ! command -v valgrind >/dev/null || [ ! -x /usr/bin/time ]; then
  die "it needs the Debian packages valgrind and time"
fi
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
