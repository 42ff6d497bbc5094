# shellcheck shell=bash disable=SC2154 # The caller sets $source and $out.
# Functions to find libgomp's offload tests in GCC's source $source, and build
# them.  A tarball is unpacked into the folder $out.
# SPDX-License-Identifier: GPL-3.0-or-later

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

# Set the array $build to the stock command for the file $1 and the target $2,
# with the flags $3...
compose_for() {
  case $1 in
  *.c) read -ra build <<<"$CC" ;;
  *.C) read -ra build <<<"$CXX" ;;
  *) read -ra build <<<"$GFORTRAN -foffload-options=-lgfortran" ;;
  esac
  case $2 in
  nvptx-*) build+=("-foffload-options=-Wa,--no-verify -latomic") ;;
  # The libraries' debug information would double the time to embed the image.
  *) build+=("-foffload-options=-Wl,--strip-debug") ;;
  esac
  build+=(-O2 "$1" "${@:3}" "-foffload=$2" "-foffload-options=-fchecking -lm" -g0
    -no-pie -frandom-seed=0 -save-temps -lm -o app)
}

# The same for the test $1.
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

# Start the command $@ as soon as a processor is free.
in_background() {
  while [ "$(jobs -rp | wc -l)" -ge "$(nproc)" ]; do
    wait -n || true
  done
  "$@" &
}

# Run $build, with the more flags $2..., in the new folder $1.  That gets the
# files "command" and "messages".
build_in() {
  mkdir -p "$1"
  printf '%q ' "${build[@]}" "${@:2}" >"$1/command"
  (cd "$1" && timeout 3600 "${build[@]}" "${@:2}") >"$1/messages" 2>&1 </dev/null
}

die() {
  echo "$(basename "$0" .sh): $*" >&2
  exit 1
}
