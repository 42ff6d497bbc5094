#!/usr/bin/env bash
# Print what kernels on generic vectors take with stock GCC, with the plugin,
# and when decomposed by hand.  All counts are static.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: vectors.sh PLUGIN
#
# The environment gives CC and OFFLOAD_TARGETS.  nvptx needs ptxas and nvdisasm
# on PATH.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
here=$(dirname "$(realpath "$0")")
plugin=$(realpath "$1")
# shellcheck source=testsuite/helpers.sh
. "$here/../helpers.sh"

# These print "KERNEL MEASURE COUNT" for the build in the current folder.
count_nvptx() {
  ptxas -c -v -arch=sm_90 app.xnvptx-none.mkoffload.o -o app.cubin 2>&1 |
    awk '/Compiling entry/ { split($0, word, /[$\047]/); name = word[2] }
         /stack frame/ { print name, "stack", $1 }
         /Used/ { print name, "registers", $5 }'
  nvdisasm -c app.cubin |
    awk '$1 == ".section" { split($2, word, /[.$]/); name = word[3] }
         $1 ~ /^\/\*[0-9a-f]+\*\/$/ && $2 !~ /^NOP/ { count[name]++ }
         END { for (name in count) print name, "instructions", count[name] }'
}

count_amdgcn() {
  awk '$1 == ".amdhsa_kernel" { split($2, word, "."); name = word[1] }
       $1 == ".amdhsa_next_free_vgpr" { print name, "registers", $2 }
       /local vars size:/ { print name, "stack", $NF }
       /^\t[a-z]+_/ { count[name]++ }
       END { for (name in count) print name, "instructions", count[name] }' \
    app.xamdgcn-amdhsa.mkoffload.1.s
}

# Build for the target $1 with the flags $3..., and mark the counts with $2.
measure() {
  local build
  compose_for "$here/kernels/vectors/webs.c" "$1" -fopenacc -w \
    -foffload-options=amdgcn-amdhsa=-march=gfx906 "${@:3}"
  "${build[@]}"
  "count_${1%%-*}" | sed "s/^/$2 /"
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
for target in $OFFLOAD_TARGETS; do
  if [ "$target" = nvptx-none ] &&
    ! { command -v ptxas && command -v nvdisasm; } >/dev/null; then
    echo "vectors: nvptx is left out, as ptxas or nvdisasm is not on PATH" >&2
    continue
  fi
  {
    measure "$target" stock
    measure "$target" plugin "-fplugin=$plugin"
  } >counts
  sort -k2,2V counts | awk -v target="$target" -f "$here/vectors.awk"
done
