#!/bin/sh
# Run gpuxform's tests on this machine's NVIDIA GPU, and time its benchmarks
# against stock GCC's, clang's and CUDA's.  This is "run" in the bundle.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: run [ELEMENTS [STEPS [REPEATS]]]
#
# ELEMENTS is a multiple of 32.  The exit status is 0 if each test passes on the
# device, and each benchmark is right with the plugin.

set -eu
cd "$(dirname "$0")"
export LD_LIBRARY_PATH="$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
n=${1:-4194304} m=${2:-64} repeats=${3:-10}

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

# The host would take minutes to compute all that is timed.  This is still more
# than a card has threads.
checked=$((n < 393216 ? n : 393216))
results=$(mktemp)
trap 'rm -f "$results"' EXIT

# Most of a test's time goes on the driver's compiler, so they run side by side.
# shellcheck disable=SC2016 # The inner shell expands these.
printf '%s\n' tests/* | xargs -P "$(nproc)" -n 1 sh -c '
  if ! log=$(GOMP_DEBUG=1 timeout 120 "$0" 2>&1 </dev/null); then
    echo "FAIL: $0"
  else
    case $log in
    *": kernel "*launch*) echo "PASS: $0" ;;
    *) echo "FAIL: $0: it ran on the host" ;;
    esac
  fi' | tee "$results"

# Print the microseconds of the function $2 in the program $1, or why there are
# none.
measure() {
  if [ ! -f "benchmarks/$1" ]; then
    echo -
  else
    { timeout 60 "benchmarks/$1" "$2" $checked "$m" "$n" "$repeats" \
      </dev/null 2>/dev/null || echo failed; } | sed 's/^right //; s/^wrong .*/wrong/'
  fi
}

row='%-22s %12s %12s %9s %12s %12s\n'
! command -v nvidia-smi >/dev/null || nvidia-smi -L
# shellcheck disable=SC2059 # The format is above.
printf "\nMicroseconds for $n elements and $m steps.\n\n$row" \
  benchmark 'stock GCC' plugin speed-up clang CUDA
while read -r name function; do
  for version in stock plugin clang cuda; do
    measure "$name.$version" "$function"
  done | xargs | awk -v row="$row" -v name="$function" -v results="$results" '{
    printf row, name, $1, $2, ($1 + 0 && $2 + 0 ? sprintf("%.2f", $1 / $2) : "-"), $3, $4
    if ($2 !~ /^[0-9]/) print "FAIL: " name >>results }'
done <benchmarks/list

failures=$(grep -c '^FAIL' "$results" || true)
printf '\n%d failed\n' "$failures"
[ "$failures" -eq 0 ]
