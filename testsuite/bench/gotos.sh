#!/usr/bin/env bash
# Compare the precision of GCC with the plugin against Clang with LLVM's
# uniformity analysis, on the C programs of gpuxform.dg/gotos.exp.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: gotos.sh GENERATOR PLUGIN
# The environment gives CC and JQ, and may give CLANG and OPT.

set -euo pipefail
export LC_ALL=C
here=$(dirname "$(realpath "$0")")
inputs=$here/../gpuxform.dg/gotos/inputs
generator=$(realpath "$1") plugin=$(realpath "$2")
clang=${CLANG:-clang-22} opt=${OPT:-opt-22}
read -ra cc <<<"$CC"
files=20 programs=30

for tool in "$clang" "$opt"; do
  if ! command -v "$tool" >/dev/null; then
    echo "SKIPPED: $tool is not installed; set CLANG and OPT"
    exit 0
  fi
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Each of these prints "LINE 1" for a probe proved uniform, and else "LINE 0".
ask_gpuxform() {
  "${cc[@]}" -O2 -fopenacc "-fplugin=$plugin" -fplugin-arg-gpuxform-report=json \
    -foffload=nvptx-none -foffload-options=-Wa,--no-verify "-I$inputs" \
    "-I$here/../../include" gotos.c main.c -o app 2>/dev/null
  "$JQ" -r '.functions[].probes[]
    | "\(.line) \(if .lane_stride == 0 then 1 else 0 end)"' app.nvptx-none.gpuxform.json
}

# After the optimisers each probe becomes a named copy of its value.
ask_llvm() {
  "$clang" -O2 -w --target=amdgcn-amd-amdhsa -nogpulib -S -emit-llvm -DFOR_LLVM \
    "-I$inputs" gotos.c -o - |
    awk 'match($0, /call void @probe\(i32 noundef [0-9]+, i32 noundef [^)]*/) {
           n = split(substr($0, RSTART, RLENGTH), word, /[ ,]+/)
           $0 = "  %probe." word[5] "." ++count " = freeze i32 " word[n]
         } { print }' |
    "$opt" -passes='print<uniformity>' -disable-output 2>&1 |
    awk '/^UniformityInfo/ { listing = 0 } /^BLOCK/ { listing = 1 }
         listing && match($0, /%probe\.[0-9]+\.[0-9]+ = /) {
           split(substr($0, RSTART, RLENGTH), part, ".")
           print part[2], !/DIVERGENT/
         }'
}

echo 'int main (void) { return 0; }' >main.c
for seed in $(seq "$files"); do
  "$generator" "$seed" "$programs" >gotos.c
  "${cc[@]}" -DON_HOST "-I$inputs" gotos.c "$inputs/run-lanes.c" -o truth
  ./truth | sed "s/^/truth $seed:/"
  ask_gpuxform | sed "s/^/gpuxform $seed:/"
  ask_llvm | sed "s/^/LLVM $seed:/"
done >answers

# A line counts if the host saw it and both compilers kept it.  It is proved if
# all its copies are.
awk -v programs=$((files * programs)) '
  $1 == "truth" { uniform[$2] = $3 == "0"; next }
  { proved[$1, $2] = $3 && (!(($1, $2) in proved) || proved[$1, $2]) }
  END {
    split("gpuxform LLVM", tools)
    for (line in uniform)
      if (("gpuxform", line) in proved && ("LLVM", line) in proved) {
        seen += uniform[line]
        for (t = 1; t <= 2; t++)
          claims[t, uniform[line]] += proved[tools[t], line]
      }
    print programs " programs, " seen " probes seen uniform"
    for (t = 1; t <= 2; t++)
      printf "%-8s proves %.1f%%, with %d false claims\n", tools[t],
        100 * claims[t, 1] / seen, claims[t, 0]
  }' answers
