# shellcheck shell=bash disable=SC2034 # The callers use the variables.
# Functions to find libgomp's offload tests in GCC's source $source, and build
# them.  A tarball is unpacked into the folder $out.
# SPDX-License-Identifier: GPL-3.0-or-later

# shellcheck source=testsuite/helpers.sh
. "$(dirname "${BASH_SOURCE[0]}")/helpers.sh"

# Set $tree to a folder with GCC's libgomp and include.
unpack() {
  tree=$source
  [ ! -d "$source" ] || return 0
  tree=$out/source
  if ! cksum <"$source" | cmp -s - "$tree/identity"; then
    rm -rf "$tree"
    mkdir -p "$tree"
    tar -xf "$source" -C "$tree" --strip-components=1 --wildcards \
      --no-wildcards-match-slash '*/libgomp' '*/include'
    cksum <"$source" >"$tree/identity"
  fi
}

# Print the tests that have an offload region, or include a test that may: of
# those whose path matches $1, every $2th.
list_tests() {
  local region='omp +target|acc +(parallel|kernels|serial)'
  (cd "$tree/libgomp/testsuite" &&
    grep -rliE "$region|# *include \".*\.(c|f90)\"" libgomp.*) |
    grep -E '\.(c|C|[fF](90|95|03|08)?)$' | grep -E -- "$1" | sort |
    awk -v step="$2" '(NR - 1) % step == 0'
}

# Print the words of the directives $1 in the file $2, leaving out those that
# hold only for some targets.
directive_words() {
  sed -nE "s/.*\{ *dg-($1) +(\"([^\"]*)\"|\{([^{}]*)\}|([^ \"{}]+)) *\}.*/\3\4\5/p" \
    "$2" | xargs -r printf '%s\n' 2>/dev/null || true
}

# Set the array $build to the stock command for the test $1 and the target $2.
compose() {
  local file=$tree/libgomp/testsuite/$1 word device=radeon flags=(-fopenmp)
  [ "$2" != nvptx-none ] || device=nvidia
  if [[ $1 == libgomp.oacc* ]]; then
    flags=(-fopenacc "-DACC_DEVICE_TYPE_$device=1" -DACC_MEM_SHARED=0)
  fi
  while read -r word; do
    flags+=("${file%/*}/$word")
  done < <(directive_words additional-sources "$file")
  while read -r word; do
    flags+=("$word")
  done < <(directive_words 'options|additional-options' "$file")
  compose_for "$file" "$2" "-I$tree/libgomp" "-I$tree/include" "${flags[@]}"
}

# Set $source and $out from $1 and $2, and $tests as list_tests does for $3 and
# $4.  Forget the last run, but for what the same GCC built without the plugin.
start_corpus() {
  local identity
  [ -n "$1" ] || die "no GCC source; configure with --with-gcc-source=DIR|TARBALL"
  [ -n "$JQ" ] || die "jq is missing (Debian package jq)"
  [ -n "$GFORTRAN" ] || die "gfortran is missing (Debian package gfortran)"
  source=$(realpath "$1") out=$(realpath "$2")
  identity="$source $($CC --version)"
  [ "$identity" = "$(cat "$out/stock/identity" 2>/dev/null)" ] || rm -rf "$out/stock"
  rm -rf "$out/work"
  mkdir -p "$out/work" "$out/stock"
  echo "$identity" >"$out/stock/identity"
  : >"$out/results.txt"
  unpack
  mapfile -t tests < <(list_tests "$3" "$4")
  [ ${#tests[@]} -gt 0 ] || die "found no tests in $source"
}

# Run $build in the folder $1, unless just that has succeeded there before.  Of
# its products, keep those whose names match the expression $2.
build_stock() {
  if [ ! -f "$1/built" ] || ! printf '%q ' "${build[@]}" | cmp -s - "$1/command"; then
    rm -rf "$1"
    build_in "$1" || return
    find "$1" -regextype posix-extended -type f \
      ! -regex ".*/(command|messages|$2)" -delete
    touch "$1/built"
  fi
}

# Print how many results match the expression $1.
count_results() {
  grep -cE "$1" "$out/results.txt" || true
}
