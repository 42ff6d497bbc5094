#!/bin/sh
# Run gpuxform's tests on this machine's NVIDIA GPU, and time its benchmarks
# without and with the plugin.  This is "run" in the bundle.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: run [ELEMENTS [STEPS [REPEATS]]]
#
# ELEMENTS is a multiple of 32.  The exit status is 0 if each test passes on the
# device, and each benchmark that is right without the plugin is right with it.

set -eu
cd "$(dirname "$0")"
export LD_LIBRARY_PATH="$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
n=${1:-4194304} m=${2:-64} repeats=${3:-10}
failures=0
log=$(mktemp)
trap 'rm -f "$log"' EXIT

fail() {
  echo "FAIL: $*"
  failures=$((failures + 1))
}

# Print the result and the time of the function $2 in the program $1.
measure() {
  timeout 600 "benchmarks/$1" "$2" "$n" "$m" "$repeats" </dev/null ||
    echo "failed 0"
}

for number in "$n" "$m" "$repeats"; do
  case $number in
  0* | *[!0-9]*) n=1 ;;
  esac
done
if [ $((n % 32)) -ne 0 ]; then
  echo "usage: $0 [ELEMENTS [STEPS [REPEATS]]], all positive;" \
    "ELEMENTS is a multiple of 32" >&2
  exit 2
fi

for test in tests/*; do
  if ! GOMP_DEBUG=1 timeout 600 "$test" >"$log" 2>&1 </dev/null; then
    fail "$test"
  elif ! grep -aqE '(nvptx_exec|GOMP_OFFLOAD_run): kernel .*launch' "$log"; then
    fail "$test: it ran on the host"
  else
    echo "PASS: $test"
  fi
done

printf '\n%-24s %-6s %12s  %-6s %12s %8s\n' \
  benchmark stock microseconds plugin microseconds speed-up
while read -r name function; do
  stock=$(measure "$name.stock" "$function")
  ours=$(measure "$name.plugin" "$function")
  echo "$function $stock $ours" | awk '{
    printf "%-24s %-6s %12.1f  %-6s %12.1f %8.2f\n", $1, $2, $3, $4, $5,
      ($5 > 0 ? $3 / $5 : 0) }'
  case "$stock $ours" in
  *failed* | right*wrong*) fail "$function" ;;
  esac
done <benchmarks/list

printf '\n%d failed\n' $failures
[ $failures -eq 0 ]
