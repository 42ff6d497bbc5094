#!/usr/bin/env bash
# Build random offload programs with the plugin, and run them on the simulator.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: programs.sh [-s] [-r] [-H] FIRST COUNT GENERATOR PLUGIN SIMULATOR OUT
#
#   -s  also say how each program that fails does with stock GCC
#   -r  reduce each program that fails, in OUT/SEED/reduced
#   -H  check the generator instead: run on the host, under the sanitizers
#
# SIMULATOR is the folder of either simulator, and chooses the target.
# OUT/results.txt gets a line for each seed, and a seed that has one is not
# tried again until the generator, the plugin or the simulator changes.  OUT/SEED
# keeps each failure.  The environment gives CC, CXX and GFORTRAN.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
# shellcheck source=testsuite/helpers.sh
. "$(dirname "$0")/helpers.sh"

# The seconds of processor time after which a run is taken to hang.
patience=${PROGRAM_PATIENCE:-5}
warning='warning: (nvptx-none|amdgcn-amdhsa|gpuxform): |[Ww]arning: .* \[[a-z]+-[-a-z]+\]$'

# Run $1/app with the variables $2..., and print the outcome.
run_in() {
  local status=0
  printf '%q ' env "${@:2}" ./app >"$1/run"
  (
    cd "$1"
    ulimit -c 0 -S -t "$patience"
    timeout $((patience * 60)) env "${@:2}" ./app || exit
  ) >"$1/printed" 2>&1 </dev/null || status=$?
  if grep -q '^...sim: race' "$1/printed"; then
    echo race
  elif [ "$status" -eq 0 ]; then
    echo right
  elif [ "$status" -eq 124 ] || [ "$status" -eq $((128 + 24)) ]; then
    echo hang
  elif grep -q '^...sim: ' "$1/printed"; then
    echo stopped
  elif grep -q 'is wrong$' "$1/printed"; then
    echo wrong
  else
    echo aborted
  fi
}

# Return true if the run in $1 was stopped by a race in libgomp.  The first
# thread gives each idle one a function to call before it meets them at their
# barrier.  A thread that had no part in the last team, and is slow to get there,
# can call it too early: at the end of a kernel with a null argument, or else
# while the first thread is still starting the next team.
lost_libgomp_race_p() {
  local early='deadlock [^(]* warp 0, in gomp_team_start .*, in gomp_team_barrier_wait'
  sed -n '/^ptxsim: /,$p' "$1/printed" | tr '\n' ' ' |
    grep -qE "^ptxsim: (wild address 0x20 [^(]* in gomp_free_pool_helper |$early)"
}

# Run $1/app on the simulator in both of its modes, and print the outcome.  A
# schedule on which libgomp fails shows nothing of the program, so another takes
# its place, once.
simulate_in() {
  local outcome device=("LD_LIBRARY_PATH=$simulator" "${prefix}_RACES=1"
    "PTXSIM_CACHE=$out/cache" OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive)
  # It takes vectors to fill the registers, and ptxas takes longer than the rest.
  grep -q vector_size program.* || device+=("PTXSIM_PTXAS=${PTXSIM_PTXAS-none}")
  rm -f "$1/counters"
  outcome=$(run_in "$1" "${device[@]}" "${prefix}_COUNTERS=counters")
  [ "$outcome" != right ] || [ -s "$1/counters" ] || outcome=fallback
  [ "$outcome" != right ] ||
    outcome=$(run_in "$1" "${device[@]}" "${prefix}_SEED=$seed")
  if [ "$outcome" = stopped ] && grep -q PTXSIM_SEED "$1/run" && lost_libgomp_race_p "$1"; then
    outcome=$(run_in "$1" "${device[@]}" "PTXSIM_SEED=$((seed + 1))")
    [ "$outcome" != right ] || outcome=rescheduled
  fi
  echo "$outcome"
}

# Build in the folder $1 with the more flags $2..., run, and print the outcome.
try_in() {
  local outcome
  rm -f "$1/printed"
  if ! build_in "$@"; then
    grep -qE 'internal compiler error|terminated with signal' "$1/messages" &&
      echo crash || echo unbuilt
  elif [ "$1" = host ]; then
    run_in host ASAN_OPTIONS=detect_leaks=0 OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive
  else
    outcome=$(simulate_in "$1")
    if [[ $outcome =~ right|rescheduled ]] && grep -qE "$warning" "$1/messages"; then
      outcome=warning
    fi
    echo "$outcome"
  fi
}

# Print the first line in the folder $1 that tells of the outcome $2.
symptom() {
  local pattern='^(...sim|libgomp): |error|sorry|unresolved'
  [ "$2" != wrong ] || pattern='is wrong$'
  [ "$2" != warning ] || pattern=$warning
  grep -hs -iE -m1 "$pattern" "$1/printed" "$1/messages" | sed -n 1p | cut -c-200 || true
}

# Return true if the host compiler, with no plugin, crashes on the program or
# leaves one of its constants out of the device's code.
host_fails_p() {
  ! build_in stock -c ||
    { ! build_in stock && grep -q "hasn't been marked to be included" stock/messages; }
}

# Try the program $1, and print the outcome and the symptom.  $2 says how to load
# the plugin, and $3... are the flags.
judge() {
  local build i where=plugin more=("-fplugin=$plugin") outcome stock=''
  compose_for "../$1" "$target"
  for i in "${!build[@]}"; do
    case ${build[i]} in -save-temps | -g0 | -O2) unset 'build[i]' ;; esac
  done
  build+=("${@:3}")
  [ "$target" = nvptx-none ] || build+=(-foffload-options=-mgang-private-size=16384)
  case $2 in
  compile) more+=({,-foffload-options=}-fopt-info-omp-optimized=remarks) ;;
  unflattened) more+=(-fplugin-arg-gpuxform-flatten=no) ;;
  link) more=("-foffload-options=-fplugin=$plugin") ;;
  esac
  if $on_host; then
    where=host more=(-foffload=disable '-fsanitize=address,undefined'
      -fsanitize-undefined-trap-on-error)
    [ "$1" != program.f90 ] || more+=('-fcheck=bounds,do,pointer')
  fi
  outcome=$(try_in "$where" "${more[@]}")
  if ! $on_host && [[ $outcome =~ crash|unbuilt ]] && host_fails_p; then
    outcome=unbuildable
  elif ! [[ $outcome =~ right|rescheduled ]] && $with_stock; then
    stock=" (stock GCC: $(try_in stock))"
  fi
  echo "$outcome$stock $(symptom "$where" "$outcome")"
}

# Print the result $1 without what changes as a program gets smaller.
essence() {
  sed -E 's/ \(stock GCC: [a-z]+\)//; s/0x[0-9a-f]+|[^ ]*[0-9][^ ]*//g' <<<"$1"
}

# Return true if $seed, with the cuts $@, is a new program that has $result.
still_fails() {
  local recipe sum
  read -ra recipe <<<"$("$generator" "$seed" "$@")"
  sum=$(cksum <"${recipe[0]}")
  ! grep -qxF "$sum" tried && echo "$sum" >>tried &&
    [ "$(essence "$(judge "${recipe[@]}")")" = "$(essence "$result")" ]
}

# Make the program of $seed as small as it gets while it has $result.  Cuts of
# kernels, of statements and of expressions are tried in runs that halve.
reduce() {
  local with_stock=false made=() left line size i recipe
  mkdir reduced
  cksum <"$1" >reduced/tried
  cd reduced
  for line in 2 3 4; do
    for ((size = 64; size > 0; size /= 2)); do
      read -ra left < <("$generator" "$seed" "${made[@]}" | sed -n ${line}p)
      for ((i = 0; i < ${#left[@]}; i += size)); do
        if still_fails "${made[@]}" "${left[@]:i:size}"; then
          made+=("${left[@]:i:size}")
        fi
      done
    done
  done
  read -ra recipe <<<"$("$generator" "$seed" "${made[@]}")"
  judge "${recipe[@]}" >result
  rm tried
}

# Check the seed $1, and record the result.
check() {
  local seed=$1 recipe language model=OpenMP result=skipped mark='' blocks
  rm -rf "${out:?}/$seed"
  mkdir "$out/$seed"
  cd "$out/$seed"
  read -ra recipe <<<"$("$generator" "$seed")"
  case ${recipe[0]} in
  *.c) language=C ;;
  *.C) language=C++ ;;
  *) language=Fortran ;;
  esac
  [[ ${recipe[*]} == *-fopenmp* ]] || model=OpenACC
  if [ $language != Fortran ] || [ -n "$GFORTRAN" ]; then
    result=$(judge "${recipe[@]}")
  fi
  ! grep -qs 'flattened the region' plugin/remarks || mark=' [flattened]'
  blocks=$(grep -cs 'made a block kernel' plugin/remarks || true)
  [ "${blocks:-0}" -eq 0 ] || mark=" [blocks $blocks]$mark"
  ! grep -qs 'split-kernels' plugin/remarks || mark=' [split]'
  ! grep -qs 'vectorised the loop' plugin/remarks || mark=' [vectorised]'
  echo "$seed $language $model $result$mark" >>"$out/results.txt"
  case $result in
  right* | rescheduled* | skipped | unbuildable*) rm -rf "${out:?}/$seed" ;;
  *)
    echo "FAIL: seed $seed, $language, $model: $result"
    ! $reducing || reduce "${recipe[0]}"
    ;;
  esac
}

# Print the counts for the seeds from $1 to $2.  Fail unless each has a result,
# none is a failure, and some program ran.
summarize() {
  awk -v first="$1" -v last="$2" '
    $1 >= first && $1 <= last {
      count[$4, $2]++; count[$4, $3]++; all[$4]++
      flattened += $NF == "[flattened]"
      if ($4 == "right" && match($0, /\[blocks /)) blocks += substr($0, RSTART + RLENGTH)
      parted += $NF == "[split]"
      vectorised += $NF == "[vectorised]"
    }
    END {
      split("C C++ Fortran OpenMP OpenACC", columns)
      split("right rescheduled wrong stopped hang race fallback aborted crash unbuilt warning unbuildable skipped", rows)
      printf "%-12s", ""
      for (c = 1; c in columns; c++) printf "%9s", columns[c]
      printf "%9s\n", "all"
      for (r = 1; r in rows; r++) {
        if (!(rows[r] in all)) continue
        printf "%-12s", rows[r]
        for (c = 1; c in columns; c++) printf "%9d", count[rows[r], columns[c]]
        printf "%9d\n", all[rows[r]]
      }
      right = all["right"] + all["rescheduled"]
      failed = last - first + 1 - right - all["unbuildable"] - all["skipped"]
      printf "programs with a flat kernel: %d\n", flattened
      printf "block kernels in right programs: %d\n", blocks
      printf "programs with a split kernels region: %d\n", parted
      printf "programs with a vectorised loop: %d\n", vectorised
      printf "programs: %d right, %d failed\n", right, failed
      exit failed || !right
    }' "$out/results.txt"
}

with_stock=false reducing=false on_host=false
while getopts srH flag; do
  case $flag in
  s) with_stock=true ;;
  r) reducing=true ;;
  H) on_host=true ;;
  *) exit 2 ;;
  esac
done
shift $((OPTIND - 1))
[ $# -eq 6 ] || die "it needs FIRST COUNT GENERATOR PLUGIN SIMULATOR OUT"

first=$1 last=$(($1 + $2 - 1))
generator=$(realpath "$3") plugin=$(realpath "$4") simulator=$(realpath "$5")
identify_simulator "$simulator"
mkdir -p "$6"
out=$(realpath "$6")
subject="$on_host $(cat "$generator" "${plugin%.so}"*.so "$library" | cksum)"
if [ "$subject" != "$(cat "$out/subject" 2>/dev/null)" ]; then
  [ ! -f "$out/results.txt" ] ||
    cut -d' ' -f1 "$out/results.txt" | (cd "$out" && xargs rm -rf)
  : >"$out/results.txt"
  echo "$subject" >"$out/subject"
fi
for seed in $(seq "$first" "$last" | grep -vxFf <(cut -d' ' -f1 "$out/results.txt")); do
  in_background check "$seed"
done
wait
summarize "$first" "$last"
