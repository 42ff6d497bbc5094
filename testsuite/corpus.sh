#!/usr/bin/env bash
# Build libgomp's offload tests with and without the plugin, and compare.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: corpus.sh [-q] [-s N] [-m PATTERN] [-r REPORTS] GCC-SOURCE PLUGIN OUT
#
#   -q          try stock GCC and analyze-only just where the plugin's build is amiss
#   -s N        take every Nth test
#   -m PATTERN  take the tests whose path matches
#   -r REPORTS  keep the plugin's reports and dumps in this folder
#
# Whatever stock GCC builds must build with every transformation on, with a
# valid report and no warning of wrong code but those in corpus-warnings.txt.  If
# ptxas is on PATH, it must accept what it accepted before.  If the device code
# has changed, analyze-only must give stock GCC's.  OUT gets results.txt and a
# folder for each failure, and keeps stock GCC's device code for the next run.
# The environment gives CC, CXX, GFORTRAN, JQ and OFFLOAD_TARGETS.

set -euo pipefail
export LC_ALL=C
unset GPUXFORM_OPTIONS
# shellcheck source=testsuite/libgomp-tests.sh
. "$(dirname "$0")/libgomp-tests.sh"

# Print the path of the device assembly for the target $1 in the folder $2.
# Fail if it defines nothing: from GCC 13 on, data mapping alone gives one.
assembly() {
  local files=("$2/app.x$1.mkoffload.1.s")
  [ "$1" != nvptx-none ] || files=("$2/app.x$1".mkoffload*.s)
  grep -qsE '\.(func|entry|global|const|type)\b' "${files[0]}" && echo "${files[0]}"
}

true_warnings=$(realpath "$(dirname "$0")/corpus-warnings.txt")
option=-fplugin-arg-gpuxform

# Succeed if ptxas accepts the PTX in the folder $1.
assembles() {
  (cd "$1" && ptxas -c -O0 -arch=sm_80 app.xnvptx-none.mkoffload*.o \
    -o app.cubin) >"$1/ptxas-output" 2>&1
}

# Print what is amiss with the output for the target $1 in the folder $2, of
# the test $3.
find_fault() {
  local base=$2/app.$1.gpuxform kind
  for kind in uniformity pressure resource-loops fences decompose; do
    [ -f "$base.$kind" ] || echo "the dump $kind is missing"
  done
  grep -q "^gpuxform: $1: " "$2/messages" || echo "the text report is missing"
  grep -qs '</html>$' "$base.html" || echo "the HTML report is missing"
  "$JQ" -se '.[0].runs[0].results' "$base.sarif" >/dev/null 2>&1 ||
    echo "the SARIF report is missing or not valid"
  # shellcheck disable=SC2016 # The variable is jq's.
  "$JQ" -sr --arg known "$(awk -v test="$3" '$1 == test { print $2 }' "$true_warnings")" \
    '.[0].findings[] | select(.level == "warning" and (.check | inside($known) | not))
            | "it draws \(.check) at line \(.line)"' "$base.json" 2>/dev/null ||
    echo "the JSON report is missing or not valid"
}

# Build in the folder $1 with every transformation, report and dump.
build_with_plugin() {
  build_in "$1" "-fplugin=$plugin" $option-report=text,json,sarif,html \
    $option-dump $option-fences=order,exit
}

# Succeed if $build is faultless with the plugin, for the target $1, in the
# folder $2.  $3 is the test.
passes_alone() {
  build_with_plugin "$2" && assembly "$1" "$2" >/dev/null &&
    [ -z "$(find_fault "$@")" ] &&
    { [ "$1" != nvptx-none ] || ! command -v ptxas >/dev/null || assembles "$2"; }
}

# Print the verdict on $build for the target $1, working in the folder $2.  Stock
# GCC builds in the folder $3.  $4 is the test.
judge() {
  local stock fault
  if $quick && passes_alone "$1" "$2/plugin" "$4"; then
    echo "PASS not compared with stock GCC"
  elif ! build_stock "$3" 'app\.x(nvptx.*mkoffload.*\.[so]|.*\.1\.s)'; then
    echo "SKIP stock GCC does not build it"
  elif ! stock=$(assembly "$1" "$3"); then
    echo "SKIP it has no device code"
  elif ! build_with_plugin "$2/plugin"; then
    echo "FAIL it does not build with the plugin"
  elif fault=$(find_fault "$1" "$2/plugin" "$4") && [ -n "$fault" ]; then
    echo "FAIL ${fault%%$'\n'*}"
  elif cmp -s "$stock" "$(assembly "$1" "$2/plugin")"; then
    echo "PASS same device code"
  elif [ "$1" = nvptx-none ] && command -v ptxas >/dev/null &&
    ! assembles "$2/plugin" && assembles "$3"; then
    echo "FAIL ptxas no longer accepts it"
  elif ! build_in "$2/analyzed" "-fplugin=$plugin" $option-report \
    $option-dump $option-analyze-only ||
    ! cmp -s "$stock" "$(assembly "$1" "$2/analyzed")"; then
    echo "FAIL analyze-only does not give the same device code"
  else
    echo "PASS transformed"
  fi
}

# Copy the output of the test $1 for the target $2 from the folder $3.
keep_reports() {
  local file
  mkdir -p "$(dirname "$reports/$1")"
  cp "$3/messages" "$reports/$1.$2.gpuxform.text"
  for file in "$3/app.$2".gpuxform.*; do
    cp "$file" "$reports/$1${file##*/app}"
  done
}

# Check the test $1 for the target $2, and record the result.
check() {
  local name=${1//\//_}.$2 build verdict reason
  local folder=$out/work/$name
  compose "$1" "$2"
  read -r verdict reason < <(judge "$2" "$folder" "$out/stock/$name" "$1")
  echo "$verdict: $1 $2: $reason" >>"$out/results.txt"
  if [ "$verdict" = FAIL ]; then
    echo "FAIL: $1 $2: $reason; see $folder"
    return
  fi
  if [ "$verdict" = PASS ] && [ -n "$reports" ]; then
    keep_reports "$1" "$2" "$folder/plugin"
  fi
  rm -rf "$folder"
}

check_all() {
  local test target
  for test in "${tests[@]}"; do
    for target in "${targets[@]}"; do
      in_background check "$test" "$target"
    done
  done
  wait
}

# Print the counts.  Fail unless each build has a verdict, none is a failure,
# and each target has a pass.
summarize() {
  local target passed changed skipped failed
  sort -o "$out/results.txt" "$out/results.txt"
  passed=$(count_results ^PASS) skipped=$(count_results ^SKIP)
  changed=$(count_results ': transformed$')
  failed=$((${#tests[@]} * ${#targets[@]} - passed - skipped))
  echo "corpus: passes: $passed, of which transformed: $changed;" \
    "failures: $failed; skipped: $skipped (see $out/results.txt)"
  command -v ptxas >/dev/null ||
    echo "corpus: ptxas is not on PATH, so no PTX was assembled"
  [ "$failed" -eq 0 ] || exit 1
  for target in "${targets[@]}"; do
    grep -q "^PASS: .* $target: " "$out/results.txt" ||
      die "stock GCC built none of the tests for $target"
  done
}

step=1 quick=false match='' reports=''
while getopts qs:m:r: flag; do
  case $flag in
  q) quick=true ;;
  s) step=$OPTARG ;;
  m) match=$OPTARG ;;
  r) reports=$OPTARG ;;
  *) exit 2 ;;
  esac
done
shift $((OPTIND - 1))

plugin=$(realpath "$2")
read -ra targets <<<"$OFFLOAD_TARGETS"
start_corpus "$1" "$3" "$match" "$step"
echo "corpus: building ${#tests[@]} tests for ${targets[*]}"
check_all
summarize
