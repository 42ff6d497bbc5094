#!/bin/sh
# Install those of the named Debian packages that are missing.
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Usage: debian-packages.sh PACKAGE...
#
# Where it cannot install, it says so and succeeds: configure then names what
# is really needed.  It never removes a package to make room.

set -eu

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian; these packages, or their like, are needed: $*" >&2
  exit 0
fi

for package; do
  shift
  case $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) in
  *" installed") ;;
  *) set -- "$@" "$package" ;;
  esac
done
[ $# -gt 0 ] || exit 0

as_root='env'
if [ "$(id -u)" -ne 0 ]; then
  if ! command -v sudo >/dev/null; then
    echo "As root, run: apt-get install $*" >&2
    exit 0
  fi
  as_root='sudo'
fi

echo "Installing $*"
# One broken source among several need not stop the installation.
$as_root apt-get -qq update || true
$as_root DEBIAN_FRONTEND=noninteractive apt-get -qq install \
  --no-install-recommends --no-remove "$@" >/dev/null ||
  echo "Going on without: $*" >&2
