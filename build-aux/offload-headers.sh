#!/usr/bin/env bash
# Generate the plugin headers of offload compilers that were installed without
# them.  GCC itself is not built: only the programs that write its headers.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: offload-headers.sh OUT SOURCE HOST_INCLUDE TARGET=DRIVER...
#
# The headers of TARGET go to OUT/TARGET/include.  They are left alone while
# DRIVER and this script stay the same.  OUT/stamp is as new as the newest set.

set -euo pipefail

out=$1 source=$2 host_include=$3
shift 3

generated=(
  all-tree.def bversion.h case-cfn-macros.h config.h genrtl.h gtype-desc.h
  insn-codes.h insn-config.h insn-constants.h insn-flags.h insn-modes.h
  insn-modes-inline.h insn-opinit.h options.h pass-instances.def
  plugin-version.h target-hooks-def.h tm.h tm_p.h tree-check.h
)

# The sub-builds take nothing from the make that runs this script.
unset MAKEFLAGS MFLAGS MAKELEVEL CPPFLAGS LDFLAGS LIBS
export CFLAGS=-O0 CXXFLAGS=-O0
# From GCC 13 on, gcc/configure counts on the top-level one to have found this.
export ac_cv_prog_OBJDUMP=objdump
jobs=$(nproc)

die() {
  echo "offload-headers: $*" >&2
  exit 1
}

# Print what the headers for the driver $1 depend on.
identity() {
  LC_ALL=C "$1" -v 2>&1 | grep -E '^(Configured with|gcc version)'
  cksum <"$1"
  cksum <"$0"
}

# Print those configure options of the driver $1 that shape the headers.
configure_options() {
  LC_ALL=C "$1" -v 2>&1 | sed -n 's/^Configured with: //p' | tr ' ' '\n' |
    grep -E '^--(target|with-arch|enable-(as-accel|languages|checking)|.*sjlj)'
}

# Make $src a tree that holds the source.
unpack() {
  local gm2 algol68
  if [ -d "$source" ]; then
    src=$(realpath "$source")
    return
  fi
  src=$scratch/src
  mkdir "$src"
  tar -xf "$source" -C "$src" --strip-components=1 --exclude=gcc/testsuite \
    --exclude=po --exclude=libgo --exclude=libphobos --exclude=libstdc++-v3
  # Debian's GCC 12 has Modula-2, from a tarball of its own.  Its options and
  # its tree code shift the numbers of the others.
  for gm2 in "$(dirname "$source")"/gm2-*.tar.*; do
    if [ -f "$gm2" ] && [ ! -d "$src/gcc/m2" ]; then
      tar -xf "$gm2" -C "$src" --strip-components=1 gm2/gcc/m2
    fi
  done
  # Its GCC 15 has Algol 68, from a patch.
  algol68=$(dirname "$source")/debian/patches/algol68.diff
  if [ -f "$algol68" ] && [ ! -d "$src/gcc/algol68" ]; then
    filterdiff -i '*/gcc/algol68/*' -i '*/gcc/common.opt' "$algol68" |
      patch -s -p2 -d "$src"
  fi
}

# Stop unless $src is the source of the driver $1.
check_version() {
  local have want
  [ -f "$src/gcc/BASE-VER" ] || die "$source does not hold GCC's source"
  have=$(<"$src/gcc/BASE-VER")
  want=$("$1" -dumpfullversion)
  [ "${have%%.*}" = "${want%%.*}" ] ||
    die "$source is GCC $have, but $1 is GCC $want"
}

# Run the command $2... in the folder $1, and keep its output in $log.
step() {
  mkdir -p "$1"
  (cd "$1" && "${@:2}") >>"$log" 2>&1 && return
  tail -n 20 "$log" >&2
  die "${2##*/} failed; its whole output is in $log"
}

build_libiberty() {
  local log=$out/libiberty.log
  : >"$log"
  step "$scratch/libiberty" "$src/libiberty/configure" --disable-multilib
  step "$scratch/libiberty" make -j"$jobs" libiberty.a
}

# Fill the folder $3 with the headers of the target $1, generated in $2.  The
# host's installed headers come first, since they carry the distribution's
# patches.  The source only fills gaps.
collect() {
  local cpu=${1%%-*} header
  cpu=${cpu#amd}
  cp -RL "$host_include" "$3"
  rm -f "$3"/insn-*.h
  cp "$2"/*.h "$2"/*.def "$3"
  mkdir -p "$3/config/$cpu"
  cp "$src/gcc/config/$cpu"/*.{h,def} "$3/config/$cpu"
  for header in "$src"/gcc/config/*.h; do
    [ -f "$3/config/${header##*/}" ] || cp "$header" "$3/config"
  done
}

# Generate the headers of the target $1, whose driver is $2.
generate() {
  local log=$out/$1.log obj=$scratch/$1/gcc options as
  : >"$log"
  mapfile -t options < <(configure_options "$2")
  # The amdgcn port will not configure unless it can question its assembler.
  as=$("$2" -print-prog-name=as)
  step "$obj" "$src/gcc/configure" "${options[@]}" --enable-plugin \
    --with-system-zlib --without-isl gcc_cv_as="$as"
  step "$obj" make -j"$jobs" "${generated[@]}" \
    BUILD_LIBIBERTY="$scratch/libiberty/libiberty.a"
  rm -rf "${out:?}/$1"
  mkdir "$out/$1"
  collect "$1" "$obj" "$out/$1/include"
  identity "$2" >"$out/$1/identity"
  touch "$out/stamp"
}

mkdir -p "$out"
out=$(realpath "$out")
[ -f "$out/stamp" ] || touch "$out/stamp"

stale=()
for pair in "$@"; do
  identity "${pair#*=}" | cmp -s - "$out/${pair%%=*}/identity" ||
    stale+=("$pair")
done
[ ${#stale[@]} -gt 0 ] || exit 0

echo "  GEN      plugin headers for ${stale[*]%%=*} (once; about a minute)"
# GCC cannot be configured in a path with spaces, which OUT may have.
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
unpack
check_version "${stale[0]#*=}"
build_libiberty

pids=()
for pair in "${stale[@]}"; do
  generate "${pair%%=*}" "${pair#*=}" &
  pids+=($!)
done
for pid in "${pids[@]}"; do
  wait "$pid"
done
