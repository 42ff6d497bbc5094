#!/usr/bin/env bash
# Break random offload programs by one clause, and see whether the plugin warns.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: mutants.sh FIRST COUNT GENERATOR PLUGIN SIMULATOR OUT
#
# Each seed gives a right program, which must draw no warning, and one mutant:
# a data or sharing clause is removed, or changed to another.  The mutant is
# broken if its run on the simulator, with the race check, is not right.
# The plugin's patch, if it has one, must apply, build and make the mutant right.
# OUT/results.txt gets a line for each seed, and OUT/SEED keeps each broken
# mutant that draws no warning, and each that its patch leaves broken.
# The environment gives CC, CXX and GFORTRAN, and
# MUTANT_SHARE, the percentage of the broken that must draw one.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
# shellcheck source=testsuite/helpers.sh
. "$(dirname "$0")/helpers.sh"

warning='[Ww]arning: .* \[[a-z]+-[-a-z]+\]$'

# Write a mutant of the file $1 to the file $2, and print the change.  The seed
# picks one of all the changes that the clauses allow.
mutate() {
  awk -v seed="$seed" -v mutant="$2" '
    function offer(text) { at[++count] = NR SUBSEP start SUBSEP size SUBSEP text }
    BEGIN {
      into["map(to:"] = "map(from:"; into["map(from:"] = "map(to:"
      into["map(tofrom:"] = "map(to: map(from:"
      into["copyin("] = "copyout("; into["copyout("] = "copyin("
      into["copy("] = "copyin( copyout("
      into["firstprivate("] = into["lastprivate("] = "private("
      names = "map|copy|copyin|copyout|create|private|firstprivate|lastprivate|linear|reduction"
    }
    { lines[NR] = $0 }
    /^ *(#pragma |!\$)(omp|acc) / && !/declare|routine/ {
      for (done = 0; match(substr($0, done + 1), " (" names ")\\(([^()]|\\([^()]*\\))*\\)");
           done = start + size - 1) {
        start = done + RSTART; size = RLENGTH; clause = substr($0, start + 1, size - 1)
        offer("")
        match(clause, /^(map\([a-z]+:|[a-z]+\()/)
        n = clause ~ /conditional/ ? 0 : split(into[substr(clause, 1, RLENGTH)], others, " ")
        for (i = 1; i <= n; i++) offer(" " others[i] substr(clause, RLENGTH + 1))
      }
    }
    END {
      if (!count) exit
      split(at[1 + (seed * 7919) % 10007 % count], change, SUBSEP)
      old = lines[change[1]]
      lines[change[1]] = substr(old, 1, change[2] - 1) change[4] substr(old, change[2] + change[3])
      for (i = 1; i <= NR; i++) print lines[i] >mutant
      print "line " change[1] ":" substr(old, change[2], change[3]) " =>" change[4]
    }' "$1"
}

# Build the file $1 with the plugin and the flags $2..., in the folder "build".
build_file() {
  local build i
  compose_for "../$1" nvptx-none
  for i in "${!build[@]}"; do
    case ${build[i]} in -save-temps | -g0 | -O2) unset 'build[i]' ;; esac
  done
  build_in build "-fplugin=$plugin" "${@:2}"
}

# Return true if build/app is right on the simulator.
right_p() {
  (
    cd build
    ulimit -c 0 -S -t 5
    timeout 300 env "LD_LIBRARY_PATH=$simulator" PTXSIM_RACES=1 PTXSIM_PTXAS=none \
      OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive ./app || exit
  ) >build/printed 2>&1 </dev/null && ! grep -q '^ptxsim: ' build/printed
}

# Apply the patches, if there are any, of the last build of the file $1, which
# had the flags $3... and the result $2.  Print how the program does then.  One
# that was broken may stay so only if it keeps a warning that has no patch, or
# never had a warning.
try_patch() {
  local round patches=(build/*.gpuxform.patch)
  [ -s "${patches[0]}" ] || return 0
  cp "$1" "unpatched.${1##*.}"
  for round in 1 2 3 4; do
    [ -s "${patches[0]}" ] || break
    mv "${patches[0]}" "$round.patch"
    if ! patch -s -p0 -F0 <"$round.patch" >&2 || ! build_file "$1" "${@:3}"; then
      echo unmended
      return
    fi
  done
  if [ -s "${patches[0]}" ]; then
    echo unmended
  elif right_p; then
    echo mended
  elif [ "$2" = broken ] || { [ "$2" = broken-warned ] && grep -qE "$warning" build/messages; }; then
    echo applied
  else
    echo unmended
  fi
}

# Try the seed $1, and record the result.
check() {
  local seed=$1 recipe change='' patched='' result=skipped
  mkdir "$out/$seed"
  cd "$out/$seed"
  read -ra recipe <<<"$("$generator" "$seed")"
  local source=${recipe[0]} flags=("${recipe[@]:2}")
  local mutant=mutant.${source##*.} option=-fplugin-arg-gpuxform
  local patching=("$option-report=patch" "$option-source-root=$PWD")
  if { [ "$source" = program.f90 ] && [ -z "$GFORTRAN" ]; } ||
    ! build_file "$source" "${flags[@]}"; then
    :
  elif grep -qE "$warning" build/messages; then
    result=false-warning
  elif ! right_p; then
    change="the original is not right"
  elif change=$(mutate "$source" "$mutant") && [ -n "$change" ] &&
    build_file "$mutant" "${flags[@]}" "${patching[@]}"; then
    right_p && result=right || result=broken
    ! grep -qE "$warning" build/messages || result+=-warned
    patched=$(try_patch "$mutant" "$result" "${flags[@]}" "${patching[@]}")
  fi
  echo "$seed $result $change${patched:+ [$patched]}" >>"$out/results.txt"
  case $result$patched in broken | brokenapplied | brokenmended | false-warning | *unmended) ;; *) rm -rf "${out:?}/$seed" ;; esac
}

[ $# -eq 6 ] || die "it needs FIRST COUNT GENERATOR PLUGIN SIMULATOR OUT"
generator=$(realpath "$3") plugin=$(realpath "$4") simulator=$(realpath "$5")
mkdir -p "$6"
out=$(realpath "$6")
: >"$out/results.txt"
for seed in $(seq "$1" $(($1 + $2 - 1))); do
  rm -rf "${out:?}/$seed"
  in_background check "$seed"
done
wait
awk -v share="${MUTANT_SHARE:-80}" '
  { count[$2]++ }
  /\]$/ { count[$NF]++ }
  END {
    warned = count["broken-warned"]; broken = warned + count["broken"]
    printf "mutants: %d broken, of which %d draw a warning; ", broken, warned
    printf "%d still right, of which %d draw one; ", count["right"] + count["right-warned"],
      count["right-warned"]
    printf "%d skipped; %d unmutated programs draw one\n", count["skipped"], count["false-warning"]
    printf "patches: %d give a right program, %d leave a fault that they are not for, and %d fail\n",
      count["[mended]"], count["[applied]"], count["[unmended]"]
    exit count["false-warning"] || count["[unmended]"] || !broken || 100 * warned < share * broken
  }' "$out/results.txt"
