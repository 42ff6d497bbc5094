#!/bin/sh
# Compare the uniformity analysis with LLVM's, and print the tables of
# doc/figures.md.
#
# Usage: uniformity.sh FOLDER-OF-THE-PROGRAMS [precision|speed]
# OPT names LLVM's opt.  LIMIT is the seconds of processor time for one run.
#
# SPDX-License-Identifier: GPL-3.0-or-later

set -eu

programs=$1
parts=${2:-precision speed}
opt=${OPT:-opt-22}
limit=${LIMIT:-30}
kernels=1500
runs=7

if ! command -v "$opt" >/dev/null; then
  echo "SKIPPED: $opt is not installed; set OPT to LLVM's opt"
  exit 0
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The time that opt takes to print grows with the size of the module, so each
# run is given few kernels.
compare_precision () {
  first=0
  while [ "$first" -lt "$kernels" ]; do
    "$programs/precision" print "$1" "$first" $((first + 50)) |
      "$opt" -passes='print<uniformity>' -disable-output 2>&1
    first=$((first + 50))
  done >"$work/answers"
  printf '\nPrecision, %s kernels\n\n' "$1"
  "$programs/precision" score "$1" 0 "$kernels" <"$work/answers"
}

# Print the user and system seconds of LLVM's three analyses on the pattern, or
# why there are none.  The columns of times come and go; that is the last but
# one.
time_llvm () {
  status=0
  {
    prlimit --core=0 --cpu="$limit:$((limit + 10))" "$opt" -time-passes \
      -passes='require<uniformity>' -disable-verify -disable-output \
      "$work/pattern.ll" || status=$?
  } 2>"$work/times"
  case $status in
    0) sed 's/([^)]*)//g' "$work/times" | awk '
         $NF ~ /^(UniformityInfo|DominatorTree|Cycle)Analysis$/ {
           sum += $(NF - 2)
         }
         END { print sum }' ;;
    152) echo "over $limit s" ;; # SIGXCPU
    *) echo "failed with status $status" ;;
  esac
}

# The least of the seconds in a file, in milliseconds, or else its words.
least () {
  sort -g "$1" | awk 'NR == 1 {
    if (NF == 1) printf "%.1f", $1 * 1000; else printf "%s", $0
  }'
}

# The two tools take turns.  LLVM is not run again once it has needed seconds.
compare_speed () {
  "$programs/speed" print "$1" "$2" >"$work/pattern.ll"
  : >"$work/ours"
  : >"$work/theirs"
  for _ in $(seq "$runs"); do
    "$programs/speed" time "$1" "$2" >>"$work/ours"
    if ! grep -qv '^0' "$work/theirs"; then
      time_llvm >>"$work/theirs"
    fi
  done
  printf ' %s | %s |' "$(least "$work/ours")" "$(least "$work/theirs")"
  sort -g "$work/ours" | head -n 1 >>"$work/series"
}

# The largest ratio between neighbours in the series of our times.
print_growth () {
  awk 'NR > 1 && $1 / last > most { most = $1 / last }
       { last = $1 }
       END { printf " %.1f |\n", most }' "$work/series"
  rm "$work/series"
}

speed () {
  printf '\nMilliseconds, by blocks\n\n| Pattern |'
  printf ' %s, gpuxform | LLVM |' 1,000 10,000 100,000
  printf ' Growth |\n| --- |'
  printf ' ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n'
  for pattern in diamonds exits else-ifs nested-ifs nested-loops switch; do
    printf '| %s |' "$pattern"
    for size in 1000 10000 100000; do
      compare_speed "$pattern" "$size"
    done
    print_growth
  done

  printf '\nMilliseconds, by functions\n\n'
  printf '| Pattern | 1,000 | 10,000 | Growth |\n'
  printf '| --- | ---: | ---: | ---: |\n| calls |'
  for size in 1000 10000; do
    for _ in $(seq "$runs"); do
      "$programs/speed" time calls "$size"
    done >"$work/ours"
    printf ' %s |' "$(least "$work/ours")"
    sort -g "$work/ours" | head -n 1 >>"$work/series"
  done
  print_growth
}

"$opt" --version | grep -i 'llvm version'
for part in $parts; do
  case $part in
    precision) compare_precision mixed; compare_precision flow ;;
    speed) speed ;;
    *) echo "uniformity.sh: no part is named $part" >&2; exit 1 ;;
  esac
done
