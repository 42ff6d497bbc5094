#!/bin/sh
# Write sources.am, which lists the source files by folder, as Automake takes no
# wildcards.  An unchanged list is left alone.  Run it in the top folder.
# SPDX-License-Identifier: GPL-3.0-or-later

set -eu

# Print an assignment to the variable $1 of the sources in the folders $2...
list() {
  printf '%s =' "$1"
  shift
  find "$@" -name '[!.#]*.[ch]' -o -name '[!.#]*.cc' -o -name '[!.#]*.def' \
    -o -name '[!.#]*.css' -o -name '[!.#]*.js' |
    LC_ALL=C sort | xargs printf ' \\\n\t%s'
  echo
}

text=$(
  list loader_sources plugin/loader
  list library_sources plugin/core plugin/target plugin/results plugin/report
  list host_sources plugin/gimple/common plugin/gimple/host
  list device_sources plugin/gimple/common plugin/gimple/device plugin/gimple/lift
  list ptx_sources sim/common sim/ptx
  list gcn_sources sim/common sim/gcn
  list command_sources sim/command
)
[ "$text" = "$(cat sources.am 2>/dev/null)" ] || printf '%s\n' "$text" >sources.am
