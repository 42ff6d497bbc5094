# shellcheck shell=bash
# Functions to build the benchmarks that can be run.  The environment gives CC.
# SPDX-License-Identifier: GPL-3.0-or-later

runnable=$(realpath "$(dirname "${BASH_SOURCE[0]}")/kernels/runnable")

# Build each program of the list in the folder $2, as NAME.stock and, with the
# plugin $1, as NAME.plugin.  Write a line "NAME FUNCTION" to $2/list for each
# benchmark.
build_runnable() {
  local source flags functions name function compile
  mkdir -p "$2"
  grep -v '^#' "$runnable/list" | while read -r source flags functions; do
    name=$(basename "$source" .c)
    read -ra compile <<<"$CC -O2 ${flags//,/ } -foffload=nvptx-none -no-pie -rdynamic -s"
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

# Add to the folder $1 the other compilers' versions that can be built here:
# NAME.cuda for a source with a twin NAME.cu, and NAME.clang for one in OpenMP.
# The environment may give CLANG, and CLANG_ARCHS for its --offload-arch.
build_rivals() {
  local source flags name compile
  grep -v '^#' "$runnable/list" | while read -r source flags _; do
    name=$1/$(basename "$source" .c) source=$runnable/$source
    compile=(-O2 -rdynamic -s -w "$runnable/main.c" "$source" -lm)
    if [ -f "${source%.c}.cu" ] && command -v nvcc >/dev/null; then
      nvcc -ptx "${source%.c}.cu" -o "$name.ptx"
      { od -An -v -tu1 "$name.ptx" | sed 's/[0-9][0-9]*/&,/g' && echo 0; } >"$name.inc"
      $CC "-DTWIN=\"$name.inc\"" "${compile[@]}" -o "$name.cuda"
      rm "$name.ptx" "$name.inc"
    fi
    if [ "$flags" = -fopenmp ] && command -v "${CLANG:=clang-19}" >/dev/null; then
      "$CLANG" -fopenmp "--offload-arch=${CLANG_ARCHS:-sm_80,sm_90}" -foffload-lto \
        "${compile[@]}" -o "$name.clang" || echo "$CLANG cannot build $source"
    fi
  done
}
