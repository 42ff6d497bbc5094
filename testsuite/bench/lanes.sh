#!/usr/bin/env bash
# Print the wavefront instructions of three loops on the simulated AMD device,
# without and with the plugin.  Fail if one is not right.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: lanes.sh PLUGIN SIMULATOR OUT
#
# SIMULATOR is the file libhsa-runtime64.so.1.  The environment gives CC and JQ,
# and may give ARCHS.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
# shellcheck source=testsuite/helpers.sh
. "$(dirname "$0")/../helpers.sh"

runnable=$(realpath "$(dirname "$0")/kernels/runnable")
plugin=$(realpath "$1") simulator=$(realpath "$2") out=$(realpath "$3")

# Each loop, and the elements that give it about 65,536 iterations.
loops=(triad:196608 dot:131072 stencil:131072)

# Print the instructions of the function $2 of the program in the folder $1, on
# $3 elements.
measure() {
  rm -f "$1/counters"
  [ "$(HSA_RUNTIME_LIB=$simulator GCNSIM_COUNTERS=$1/counters "$1/app" "$2" "$3" 16)" = right ] ||
    die "$2 is not right in $1"
  "$JQ" -s 'map(.instructions) | add' "$1/counters"
}

# Print the rows for the architecture $1, and for the source $2 under the flag
# $3.  The names of its functions end in $4.
compare() {
  local build loop stock ours
  compose_for "$runnable/$2" amdgcn-amdhsa "$runnable/main.c" "$3" -rdynamic \
    "-foffload-options=-march=$1"
  if ! build_in "$out/stock" || ! build_in "$out/plugin" "-fplugin=$plugin"; then
    die "$2 does not build for $1; see $out"
  fi
  for loop in "${loops[@]}"; do
    stock=$(measure "$out/stock" "${loop%:*}$4" "${loop#*:}")
    ours=$(measure "$out/plugin" "${loop%:*}$4" "${loop#*:}")
    awk -v row="$1 | $3 | ${loop%:*}" -v a="$stock" -v b="$ours" \
      'BEGIN { printf "| %s | %d | %d | %.1f |\n", row, a, b, a / b }'
  done
}

echo "| Device | Model | Loop | Stock GCC | With the plugin | Times fewer |"
echo "| --- | --- | --- | ---: | ---: | ---: |"
for arch in ${ARCHS:-gfx906 fiji}; do
  compare "$arch" loops.c -fopenmp ''
  compare "$arch" twins.c -fopenacc _twin
done
