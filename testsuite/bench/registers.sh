#!/usr/bin/env bash
# Compare the plugin's estimate of each kernel's registers with the allocators'.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: registers.sh GCC-SOURCE PLUGIN OUT
#
# OUT gets registers.tsv, with a row for each kernel and target, and each
# program's reports.  The environment gives CC, CXX, GFORTRAN, JQ and
# OFFLOAD_TARGETS.  nvptx needs ptxas and nvlink on PATH.  With an empty
# GCC-SOURCE libgomp's tests are left out, and with HALF=published or
# HALF=fitted the other half is.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
here=$(dirname "$(realpath "$0")")
# shellcheck source=testsuite/libgomp-tests.sh
. "$here/../libgomp-tests.sh"

# The constants in plugin/target/ were fitted on these, and on the libgomp
# programs in odd places.  The rest have never been used to choose one.
fitted=' basket.C covariance.c gemm.c legendre.F90 lookup.c spmv.F90 '
arch=sm_80

# Print "KERNEL REGISTERS" for the linked PTX in the current folder.
count_nvptx() {
  assemble_nvptx $arch "$out/cubins" >cubins || return 1
  xargs nvlink -v -arch=$arch -o app.cubin <cubins 2>&1 | tr '$' . |
    awk -F"'" '/Function properties/ { name = $2 }
               / used [0-9]+ registers/ { split($0, word, " +"); print name, word[5] }'
}

count_amdgcn() {
  awk '$1 == ".amdhsa_kernel" { name = $2 }
       $1 == ".amdhsa_next_free_vgpr" { print name, $2 }' \
    app.xamdgcn-amdhsa.mkoffload.1.s
}

# Run $build for the target $4, and add the row of its first kernel.  $1 is the
# set, $2 the half and $3 the name.  A program with many kernels thus counts no
# more than another.
measure() {
  local folder=$out/work/${3//\//_}.$4 kernel estimate real
  local option=-fplugin-arg-gpuxform changes=flatten=no
  [ "${HALF:-$2}" = "$2" ] || return 0
  [ "$1" != flat ] || changes=flatten=yes
  [ "$4" = nvptx-none ] || changes=analyze-only
  mkdir -p "$folder"
  cd "$folder"
  if "${build[@]}" "-fplugin=$plugin" $option-report=json $option-dump=pressure \
    "$option-$changes" "-foffload-options=nvptx-none=-misa=$arch" \
    -foffload-options=amdgcn-amdhsa=-march=gfx906 >output 2>&1 </dev/null &&
    read -r kernel estimate < <("$JQ" -r '.functions[] | select(.kind == "kernel")
      | "\(.name) \(.pressure.registers)"' app.*.json 2>>output) &&
    real=$("count_${4%%-*}" 2>>output | awk -v name="$kernel" '$1 == name { print $2 }') &&
    [ "${real:-0}" -gt 0 ]; then
    printf '%s\t%s\t%s\t%s\t%s\t%s\n' "$4" "$1" "$2" "$3" "$estimate" "$real" \
      >>"$out/registers.tsv"
  else
    echo "$3 $4" >>"$out/left-out.txt"
  fi
  find . -type f ! -name '*.gpuxform.*' ! -name output -delete
}

# Measure the kernel $1 in the set $2, with the type $3 and the size $4.
measure_kernel() {
  local half=published target build
  [[ $fitted != *" $1 "* ]] || half=fitted
  for target in "${targets[@]}"; do
    [ "$2" != flat ] || [ "$target" = nvptx-none ] || continue
    compose_for "$here/kernels/$1" "$target" "-f${2/flat/openmp}"
    build+=("-DREAL=$3" "-DKIND=$([ "$3" = float ] && echo 4 || echo 8)" "-DSIZE=$4")
    in_background measure "$2" "$half" "$1-$2-$3-$4" "$target"
  done
}

measure_kernels() {
  local file size set
  for file in "$here"/kernels/*.{c,C,F90}; do
    for size in 2 4 6 9; do
      for set in openacc flat; do
        measure_kernel "${file##*/}" $set float "$size"
        measure_kernel "${file##*/}" $set double "$size"
      done
    done
    for size in 3 7; do
      measure_kernel "${file##*/}" openmp double "$size"
    done
  done
}

measure_libgomp() {
  local halves=(published fitted) count=0 test target build
  for test in $(list_tests '' 14); do
    count=$((count + 1))
    for target in "${targets[@]}"; do
      compose "$test" "$target"
      in_background measure libgomp "${halves[count % 2]}" "$test" "$target"
    done
  done
}

source=${1:+$(realpath "$1")} plugin=$(realpath "$2") out=$(realpath "$3")
targets=()
for target in $OFFLOAD_TARGETS; do
  if [ "$target" != nvptx-none ] || { command -v ptxas && command -v nvlink; } >/dev/null; then
    targets+=("$target")
  else
    echo "registers: nvptx is left out, as ptxas or nvlink is not on PATH" >&2
  fi
done
[ ${#targets[@]} -gt 0 ] || exit 1

rm -rf "$out/work"
mkdir -p "$out/work" "$out/cubins"
: >"$out/registers.tsv"
: >"$out/left-out.txt"
measure_kernels
if [ -n "$source" ]; then
  unpack
  measure_libgomp
fi
wait
sort -o "$out/registers.tsv" "$out/registers.tsv"
awk -F '\t' -f "$here/registers.awk" "$out/registers.tsv"
echo "Left out, as they do not build or have no kernel with code: $(wc -l <"$out/left-out.txt")"
