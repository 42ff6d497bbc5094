#!/usr/bin/env bash
# Set stock GCC, the plugin, clang and nvcc side by side, in the registers and
# the SASS instructions of each kernel.  All counts are static.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: compilers.sh PLUGIN SIMULATOR OUT
#
# Each source of kernels/runnable/list that has a twin NAME.cu takes part.
# SIMULATOR is the folder of libcuda.so.1.  The environment gives CC and JQ, and
# may give CLANG.  NVIDIA's nvcc, ptxas and nvlink must be on PATH.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS PTXSIM_PTXAS
here=$(dirname "$(realpath "$0")")
# shellcheck source=testsuite/helpers.sh
. "$here/../helpers.sh"
# shellcheck source=testsuite/bench/runnable.sh
. "$here/runnable.sh"

plugin=$(realpath "$1") simulator=$(realpath "$2") out=$(realpath -m "$3")
clang=${CLANG:-clang-19} arch=sm_80
for tool in "$clang" nvcc ptxas nvlink; do
  command -v "$tool" >/dev/null || die "$tool is not on PATH"
done
cuda=$(dirname "$(realpath "$(command -v nvcc)")")/..
llvm=$("$clang" -print-resource-dir)/../../../bin

# Print the code sections of kernel.cubin that relocations lead to from the
# function $1.
reached_sections() {
  readelf -rSW kernel.cubin 2>/dev/null | awk -v kernel="$1" '
    function visit(name,  callees, i) {
      if (!(name in code) || seen[name]++) return
      print ".text." name
      for (i = split(calls[name], callees); i; i--) visit(callees[i])
    }
    /^Relocation/ { caller = $3; gsub(/^.\.rela?\.text\.|.$/, "", caller); next }
    caller { calls[caller] = calls[caller] " " $0; next }
    match($0, / \.text\.[^ ]*/) { code[substr($0, RSTART + 7, RLENGTH - 7)] }
    END { visit(kernel) }'
}

# Print the registers that NVIDIA's tool has written to "log", and the
# instructions of the kernel $1 and its callees, without the NOPs that pad them.
# Each has 16 bytes; nvdisasm cannot read all that nvlink writes.
count() {
  sed -n 's/.*[Uu]sed \([0-9]*\) registers.*/\1/p' log
  reached_sections "$1" | xargs -n 1 readelf kernel.cubin -x 2>/dev/null |
    grep '^  0x' | grep -vc '^  0x[0-9a-f]* 18790000 00000000'
}

# Build the source $2 as the program $1, with the flags $3...
build_gcc() {
  local build
  compose_for "$2" nvptx-none -fopenmp "$runnable/main.c" -rdynamic "${@:3}"
  build_in "$1" || die "$(cat "$1/messages")"
  (cd "$1" && assemble_nvptx "$arch" "$out/cubins" >cubins)
}

# Print the counts for the kernel of the function $2 in the program $1, and the
# MiB of stacks that libgomp allocates for the simulator's one multiprocessor.
count_gcc() {
  xargs nvlink -v -arch=$arch --kernels-used="$2\$_omp_fn" -o kernel.cubin \
    <"$1/cubins" 2>log
  count "$(sed -n "s/.*properties for '\(.*\)'.*/\1/p" log)"
  rm -f counters
  LD_LIBRARY_PATH=$simulator PTXSIM_COUNTERS=counters "$1/app" "$2" 4096 16 >log
  "$JQ" -s 'map(.grid[0] * .block[1] / 8) | max' counters
}

# Write clang.ptx for the source $1, as -foffload-lto would.
build_clang() {
  "$clang" -O2 -fopenmp --offload-arch=$arch --offload-device-only -w \
    "--cuda-path=$cuda" "--libomptarget-nvptx-bc-path=$llvm/../lib" \
    -c -emit-llvm "$1" -o clang.bc
  "$llvm/llvm-link" --suppress-warnings --only-needed --internalize clang.bc \
    "$llvm/../lib/libomptarget-nvptx-$arch.bc" \
    "$cuda/nvvm/libdevice/libdevice.10.bc" |
    "$llvm/opt" -mcpu=$arch '-passes=default<O2>,lto<O2>' |
    "$llvm/llc" -O2 -mcpu=$arch -mattr=+ptx78 -o clang.ptx
}

# Print the counts for the kernel of the PTX file $1 whose name matches $2.
count_ptx() {
  local kernel
  kernel=$(sed -n "s/.*\.entry \($2\)(.*/\1/p" "$1")
  ptxas -v -arch=$arch "$1" -e "$kernel" -o kernel.cubin 2>log
  count "$kernel"
}

mkdir -p "$out/cubins"
cd "$out"
grep -v '^#' "$runnable/list" | while read -r source _ functions; do
  source=$runnable/$source
  [ -f "${source%.c}.cu" ] || continue
  build_gcc stock "$source"
  build_gcc plugin "$source" "-fplugin=$plugin"
  build_clang "$source"
  nvcc -arch=$arch -ptx "${source%.c}.cu" -o nvcc.ptx
  for function in $functions; do
    echo "$function"
    count_gcc stock "$function"
    count_gcc plugin "$function"
    count_ptx clang.ptx "__omp_offloading_[0-9a-f_]*_${function}_l[0-9]*"
    count_ptx nvcc.ptx "$function"
  done
done | xargs -n 11 >counts

echo "Static counts for $arch: stock GCC, the plugin, $clang, and a CUDA twin."
echo
awk '
  function row(name, n) {
    printf "| %s | %.0f, %.0f, %.0f, %.0f | %.0f, %.0f, %.0f, %.0f | %.3g, %.3g |\n",
      name, n[2], n[5], n[8], n[10], n[3], n[6], n[9], n[11], n[4], n[7]
  }
  BEGIN {
    print "| Kernel | Registers | SASS instructions | MiB of stacks |"
    print "| --- | ---: | ---: | ---: |"
  }
  { split($0, n); row("`" $1 "`", n); for (i = 2; i <= NF; i++) sum[i] += log($i) }
  END { for (i in sum) n[i] = exp(sum[i] / NR); row("geometric mean", n) }' counts
