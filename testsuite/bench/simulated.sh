#!/usr/bin/env bash
# Print what the simulator counts for each benchmark, without and with the
# plugin.  Fail if one is not right with the plugin.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: simulated.sh PLUGIN SIMULATOR OUT
#
# SIMULATOR is the folder of libcuda.so.1.  The environment gives CC and JQ.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
# shellcheck source=testsuite/bench/runnable.sh
. "$(dirname "$0")/runnable.sh"

n=4096 m=16
plugin=$(realpath "$1") simulator=$(realpath "$2") out=$(realpath "$3")

# Run the function $2 of the program $1, and print its result, its instructions
# and the bytes that it moves to and from its frames.  Without ptxas the number
# of teams, and so the counts, are the same on every machine.
measure() {
  local result
  rm -f "$out/counters"
  result=$(LD_LIBRARY_PATH=$simulator PTXSIM_RACES=1 PTXSIM_PTXAS=none \
    PTXSIM_COUNTERS=$out/counters "$out/$1" "$2" $n $m 2>"$out/messages")
  ! grep -q '^ptxsim: race' "$out/messages" || result=race
  echo "$result" "$("$JQ" -rs '[map(.instructions), map(.local_bytes + .stack_bytes)]
    | map(add) | join(" ")' "$out/counters")"
}

build_runnable "$plugin" "$out"
echo "Simulated counts for $n elements and $m steps: stock GCC, then the plugin."
echo
echo "| Benchmark | Result | Warp instructions | Times fewer | Frame bytes |"
echo "| --- | --- | ---: | ---: | ---: |"
while read -r name function; do
  stock=$(measure "$name.stock" "$function")
  ours=$(measure "$name.plugin" "$function")
  echo "$function $stock $ours"
done <"$out/list" | awk '
  function grouped(number) {
    return number < 1000 ? number \
      : sprintf("%s,%03d", grouped(int(number / 1000)), number % 1000)
  }
  { printf "| `%s` | %s → %s | %s → %s | %.1f | %s → %s |\n", $1, $2, $5,
      grouped($3), grouped($6), $3 / $6, grouped($4), grouped($7)
    failed += $5 != "right" }
  END { exit failed > 0 }'
