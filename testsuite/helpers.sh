# shellcheck shell=bash disable=SC2034 # The callers use the variables.
# Functions that the test and benchmark scripts share.
# SPDX-License-Identifier: GPL-3.0-or-later

embedder=$(realpath "$(dirname "${BASH_SOURCE[0]}")/embed")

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
  # These shorten the time to embed the image.
  *) build+=("-foffload-options=-Wl,--strip-debug" "-B$embedder/") ;;
  esac
  build+=(-O2 "$1" "${@:3}" "-foffload=$2" "-foffload-options=-fchecking -frandom-seed=1 -lm" -g0
    -no-pie -frandom-seed=1 -save-temps -lm -o app)
}

# Set $target, and $prefix for the simulator's variables, from the simulator in
# the folder $1.  Set $library to its file.
identify_simulator() {
  target=nvptx-none prefix=PTXSIM library=$1/libcuda.so.1
  [ -f "$library" ] ||
    target=amdgcn-amdhsa prefix=GCNSIM library=$1/libhsa-runtime64.so.1
  [ -f "$library" ] || die "no simulator is in $1"
  unset HSA_RUNTIME_LIB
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
  # In GCC 13 and 14, mkoffload takes 8 bytes of stack for each byte of PTX.
  (cd "$1" && ulimit -s hard && timeout 3600 "${build[@]}" "${@:2}") >"$1/messages" 2>&1 </dev/null
}

# Assemble the linked PTX of the current folder for the architecture $1, and
# print the name of each object.  NUL bytes separate its modules.  The objects
# stay in the folder $2, so that the libraries' are assembled only once.
assemble_nvptx() {
  local module cubin
  rm -f module*.ptx
  split -t '\0' -l 1 -d -a 4 --filter="tr -d '\0' >\$FILE.ptx" \
    app.xnvptx-none.mkoffload module
  for module in module*.ptx; do
    [ -s "$module" ] || continue
    cubin=$2/$(sha256sum <"$module" | cut -c1-32).cubin
    if [ ! -f "$cubin" ]; then
      ptxas -c "-arch=$1" "$module" -o module.cubin || return 1
      mv module.cubin "$cubin"
    fi
    echo "$cubin"
  done
}

die() {
  echo "$(basename "$0" .sh): $*" >&2
  exit 1
}
