# Report on divergence.c with an installed gpuxform, found by pkg-config.
# SPDX-License-Identifier: GPL-3.0-or-later

CC = gcc
PKG_CONFIG = pkg-config

override CFLAGS += -O2 -fopenacc $(shell $(PKG_CONFIG) --cflags gpuxform) \
	-fplugin-arg-gpuxform-report
override LDFLAGS += -fopenacc -no-pie

divergence: divergence.o
