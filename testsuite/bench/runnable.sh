# shellcheck shell=bash
# Functions to build the benchmarks that can be run.  The environment gives CC.
# SPDX-License-Identifier: GPL-3.0-or-later

runnable=$(realpath "$(dirname "${BASH_SOURCE[0]}")/kernels/runnable")

# Build each program of the list in the folder $2, as NAME.stock and, with the
# plugin $1, as NAME.plugin.  Write a line "NAME FUNCTION" to $2/list for each
# benchmark.
build_runnable() {
  local source flag functions name function compile
  mkdir -p "$2"
  grep -v '^#' "$runnable/list" | while read -r source flag functions; do
    name=$(basename "$source" .c)
    read -ra compile <<<"$CC -O2 $flag -foffload=nvptx-none -no-pie -rdynamic -s"
    compile+=("-foffload-options=-Wa,--no-verify -lm" "$runnable/main.c"
      "$runnable/$source" -Dmain=unused_main -lm)
    "${compile[@]}" -o "$2/$name.stock"
    "${compile[@]}" "-fplugin=$1" -fplugin-arg-gpuxform-no-warn=all \
      -o "$2/$name.plugin"
    for function in $functions; do
      echo "$name $function"
    done
  done >"$2/list"
}
