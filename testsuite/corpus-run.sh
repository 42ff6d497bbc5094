#!/usr/bin/env bash
# Run libgomp's offload tests on the simulator, without and with the plugin.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: corpus-run.sh [OPTION...] GCC-SOURCE PLUGIN SIMULATOR OUT
#
#   -n          do not verify: run the code just as the plugin gives it to users
#   -q          try stock GCC only on a test that the plugin does not get right
#   -r SEED     run with the schedule of that seed, and not in step
#   -s N        take every Nth test
#   -m PATTERN  take the tests whose path matches
#
# A test that passes with stock GCC must pass with the plugin, with no new race
# and no false claim.  One that does not pass with stock GCC must have a known
# cause.  SIMULATOR is the folder of either simulator, and chooses the target.
# OUT gets results.txt and a folder for each failure, and keeps the stock
# programs for the next run.  The
# environment gives CC, CXX, GFORTRAN, JQ and OFFLOAD_TARGETS.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
# shellcheck source=testsuite/libgomp-tests.sh
. "$(dirname "$0")/libgomp-tests.sh"
causes=$(realpath "$(dirname "$0")/corpus-causes.txt")

# Run the program that was built from $file in the folder $1, and print what
# became of it: "right" if it did as the test expects.
run_in() {
  local status=0 settings limit patience=${CORPUS_PATIENCE:-1800}
  rm -f "$1/counters"
  mapfile -t settings < <(sed -nE \
    's/.*\{ *dg-set-target-env-var +"?([A-Z_0-9]+)"? +("([^"]*)"|([^ "]+)) *\}.*/\1=\3\4/p' "$file")
  # A test has this where libgomp deadlocks as it reports the expected failure.
  limit=$(sed -nE 's/.*\{ *dg-timeout +([0-9]+) .*offload_device.*/\1/p' "$file")
  # It does after an exception too, where the tests have no limit.
  ! grep -qE 'dg-require-effective-target +exceptions' "$file" || patience=20
  # ptxas takes minutes over the hundreds of kernels in each of these.
  [[ $file != */for-[0-9]* ]] || settings+=(PTXSIM_PTXAS=none)
  (cd "$1" && env LD_LIBRARY_PATH="$simulator" ACC_DEVICE_TYPE="$vendor" \
    "${prefix}_RACES=1" "${prefix}_COUNTERS=counters" "${prefix}_SEED=$seed" \
    "${settings[@]}" timeout "${limit:-$patience}" ./app || exit) \
    >"$1/output" 2>&1 </dev/null || status=$?
  if grep -a '^...sim: ' "$1/output" | grep -av -m 1 '^...sim: race'; then
    return
  elif [ "$status" -eq 124 ] && [ -z "$limit" ]; then
    echo "it runs out of time"
  elif grep -qE '\{ *dg-shouldfail' "$file"; then
    [ "$status" -ne 0 ] && echo right || echo "it does not fail"
  else
    [ "$status" -eq 0 ] && echo right || echo "exit status $status"
  fi
}

races_in() {
  grep -aqs '^...sim: race' "$1/output"
}

# Print the cause that the list has for the test $1 under one of the words $2, or
# fail.
listed_cause() {
  sed -nE "s#^${1//+/[+]} +($2) +##p" "$causes" | grep .
}

# Print why the test $1 does not pass with stock GCC, or fail.
known_cause() {
  if grep -qE 'dg-xfail-run-if' "$file"; then
    echo "the test is marked as failing on a device"
  elif grep -qE 'dg-require-effective-target +offload_device_shared_as' "$file"; then
    echo "the test needs a device that shares the host's memory"
  elif grep -qE 'dg-require-effective-target +omp_(usm|managedmem)' "$file"; then
    echo "the test needs unified or managed memory"
  elif grep -qiE 'omp +requires.*reverse_offload' "$file"; then
    echo "the test needs reverse offload"
  elif grep -qE 'dg-do +run.*! *offload_device|dg-skip-if.*! *openacc_host_selected' "$file"; then
    echo "the test is for a machine with no device"
  elif grep -qE 'dg-require-effective-target +exceptions' "$file"; then
    echo "the test throws an exception on the device"
  elif grep -qE 'dg-shouldfail.*nonshared_as' "$file"; then
    echo "the test is meant to fault"
  elif [ "$target" != nvptx-none ] &&
    grep -qE 'dg-(do|shouldfail|require-eff).*(openacc_nvidia_accel|offload_(device|target)_nvptx)' "$file"; then
    echo "the test is for NVIDIA's devices"
  elif [ "$target" != nvptx-none ] && grep -qE 'dg-skip-if.*[{] *openacc_radeon_accel' "$file"; then
    echo "the test is marked as unfit for AMD's devices"
  else
    listed_cause "$1" "any|${target%-*}"
  fi
}

claims_in() {
  echo "$("$JQ" -n '[inputs.claims_checked] | add' "$1/counters") claims checked"
}

# Print the verdict on the plugin's program in the folder $2, which had the
# outcome $3, given that the stock one in the folder $1 is right.
compare() {
  local outcome=$3 races=''
  ! races_in "$1" || races='; a race with stock GCC only'
  ! races_in "$2" || races='; a race with and without the plugin'
  if [ "$outcome" = unbuilt ]; then
    echo "FAIL it does not build with the plugin"
  elif [ "$outcome" != right ]; then
    echo "FAIL with the plugin: $outcome"
  elif races_in "$2" && ! races_in "$1" &&
    ! races="; $(listed_cause "${file#*/libgomp/testsuite/}" race)"; then
    echo "FAIL with the plugin it has a race"
  elif [ ! -f "$1/counters" ]; then
    echo "PASS it launches no kernel"
  elif [ ! -f "$2/counters" ]; then
    echo "FAIL with the plugin it falls back to the host"
  else
    echo "PASS $(claims_in "$2")$races"
  fi
}

# Build the test with the plugin in the folder $1, run it, and print the outcome.
try_plugin() {
  if build_in "$1" "-fplugin=$plugin" "${options[@]}"; then
    run_in "$1"
  else
    echo unbuilt
  fi
}

# Print the verdict on the test $1.  The folders $2 and $3 are for its programs
# without and with the plugin.
judge() {
  local outcome cause ours
  if grep -qE '\{ *dg-do +(compile|assemble|link)' "$file"; then
    echo "SKIP it is not a run test"
  elif $quick && ours=$(try_plugin "$3") && [ "$ours" = right ] &&
    [ -f "$3/counters" ] && ! races_in "$3"; then
    echo "PASS $(claims_in "$3")"
  elif ! build_stock "$2" app; then
    echo "SKIP stock GCC does not build it"
  elif outcome=$(run_in "$2") && [ "$outcome" != right ]; then
    cause=$(known_cause "$1") && echo "XFAIL $cause" ||
      echo "FAIL with stock GCC, in $2: $outcome"
  else
    compare "$2" "$3" "${ours-$(try_plugin "$3")}"
  fi
}

# Check the test $1, and record the result.
check() {
  local file=$tree/libgomp/testsuite/$1 folder=$out/work/${1//\//_}
  local build verdict reason i
  compose "$1" "$target"
  for i in "${!build[@]}"; do
    [ "${build[i]}" != -save-temps ] || unset 'build[i]'
  done
  read -r verdict reason < <(judge "$1" "$out/stock/${1//\//_}" "$folder")
  echo "$verdict: $1: $reason" >>"$out/results.txt"
  if [ "$verdict" = FAIL ]; then
    echo "FAIL: $1: $reason; see $folder"
  else
    rm -rf "$folder"
  fi
}

# Print the counts and the causes.  Fail unless each test has a verdict, none is
# a failure, and some claim was checked.
summarize() {
  local passed known skipped hosted failed claims
  sort -o "$out/results.txt" "$out/results.txt"
  passed=$(count_results ^PASS) known=$(count_results ^XFAIL)
  skipped=$(count_results ^SKIP) hosted=$(count_results 'no kernel$')
  failed=$((${#tests[@]} - passed - known - skipped))
  claims=$(awk '/^PASS/ { n += $3 } END { printf "%.0f", n }' "$out/results.txt")
  sed -nE 's/^XFAIL: ([^:]*): (.*)/\2: \1/p' "$out/results.txt" | sort
  echo "corpus-run: pass: $passed, of which $hosted launch no" \
    "kernel; fail with stock GCC for a known cause: $known; failures: $failed;" \
    "skipped: $skipped; claims checked: $claims (see $out/results.txt)"
  [ "$failed" -eq 0 ] || exit 1
  [ "$passed" -gt 0 ] || die "no test passed"
  [ ${#options[@]} -eq 0 ] || [ "$claims" -gt 0 ] || die "no claim was checked"
}

step=1 quick=false match='' seed='' options=(-fplugin-arg-gpuxform-verify)
while getopts nqr:s:m: flag; do
  case $flag in
  n) options=() ;;
  q) quick=true ;;
  r) seed=$OPTARG ;;
  s) step=$OPTARG ;;
  m) match=$OPTARG ;;
  *) exit 2 ;;
  esac
done
shift $((OPTIND - 1))

[[ $seed =~ ^[0-9]*$ ]] || die "the seed must be a number, not '$seed'"
plugin=$(realpath "$2") simulator=$(realpath "$3") vendor=nvidia
identify_simulator "$simulator"
[[ $OFFLOAD_TARGETS == *$target* ]] ||
  die "the offload compiler for $target is missing"
# No claim can be checked on amdgcn, where no scalar varies by lane.
[ "$target" = nvptx-none ] || vendor=radeon options=()
start_corpus "$1" "$4" "$match" "$step"
echo "corpus-run: running ${#tests[@]} tests${seed:+, with the seed $seed}"
for test in "${tests[@]}"; do
  in_background check "$test"
done
wait
summarize
