#!/usr/bin/env bash
# Run the DejaGnu drivers side by side, and add up their results.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: run-drivers.sh SRCDIR OUT [RUNTEST-ARGUMENT...]
#
# OUT holds site.exp, and gets gpuxform.sum and gpuxform.log.  With arguments
# for runtest there is a single run.  The environment gives RUNTEST, JQ and
# OFFLOAD_TARGETS.

set -euo pipefail
# shellcheck source=testsuite/helpers.sh
. "$(dirname "$0")/helpers.sh"

srcdir=$1 out=$2
shift 2
results=$out/results
jobs=$(nproc)
failure='^(FAIL|XPASS|UNRESOLVED|ERROR): '

# Call runtest with the arguments $2... in a new folder named $1.
run() {
  local status=0
  mkdir -p "$results/$1"
  cp "$out/site.exp" "$results/$1"
  cd "$results/$1"
  "$RUNTEST" --tool gpuxform --srcdir "$srcdir" "${@:2}" >output 2>&1 \
    </dev/null || status=$?
  touch gpuxform.sum gpuxform.log
  if [ "$status" -ne 0 ] && ! grep -qE "$failure" gpuxform.sum; then
    cat output >>gpuxform.log
    echo "ERROR: runtest $1 ended with status $status" >>gpuxform.sum
  fi
  echo "$1: $(grep -c '^PASS: ' gpuxform.sum) passes"
}

# As run, in the background, once a core is free.
start() {
  while [ "$(jobs -rp | wc -l)" -ge "$jobs" ]; do
    wait -n || true
  done
  run "$@" &
}

# Drivers under gpuxform.dg take longest, and get a run for each target.
start_all() {
  local driver name target
  while read -r driver; do
    name=$(basename "$driver" .exp)
    if [[ $driver == "$srcdir"/gpuxform.dg/* ]]; then
      for target in $OFFLOAD_TARGETS; do
        start "$name.$target" "$name.exp" "ONLY_TARGET=$target"
      done
    else
      start "$name" "$name.exp"
    fi
  done < <(find "$srcdir"/gpuxform.* -name '*.exp' | LC_ALL=C sort)
}

[ -n "$RUNTEST" ] ||
  die "The tests need runtest (Debian package dejagnu); then configure again."
[ -n "$JQ" ] || die "The tests need jq (Debian package jq); then configure again."
[[ $srcdir$PWD != *' '* ]] || die "DejaGnu cannot work in a path with spaces."
[ -n "$OFFLOAD_TARGETS" ] || die "The tests need an offload compiler."

rm -rf "$results"
if [ $# -gt 0 ]; then
  start selected "$@"
else
  start_all
fi
wait

cat "$results"/*/gpuxform.sum >"$out/gpuxform.sum"
cat "$results"/*/gpuxform.log >"$out/gpuxform.log"
passed=$(grep -c '^PASS: ' "$out/gpuxform.sum" || true)
failed=$(grep -cE "$failure" "$out/gpuxform.sum" || true)

grep -E "$failure|^(UNSUPPORTED|UNTESTED|XFAIL): " "$out/gpuxform.sum" || true
[ "$failed" -eq 0 ] || echo "See $(realpath "$out/gpuxform.log")."
[ $((passed + failed)) -gt 0 ] || echo "No test was run."
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
