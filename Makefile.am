# The whole build.  Each folder describes its part in a fragment.
# SPDX-License-Identifier: GPL-3.0-or-later

# Keep the test suite's count as the last line of "make check".
AM_MAKEFLAGS = --no-print-directory

# Autoconf's PACKAGE_* macros would clash with those in GCC's headers.
DEFS = -DGX_VERSION='"$(VERSION)"' \
	-DGX_LAST_TESTED_GCC=$(lastword $(TESTED_GCC_MAJORS))

common_flags = -Wall -Wextra $(WERROR) -fPIC -fvisibility=hidden
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/plugin -I.
AM_CFLAGS = -std=c11 $(common_flags) -Wpedantic -Wshadow \
	-Wmissing-prototypes -Wstrict-prototypes
AM_CXXFLAGS = -std=gnu++17 $(common_flags) -fno-rtti -fno-exceptions
ARFLAGS = cr

noinst_HEADERS = include/gpuxform.h

EXTRA_DIST = .ci/run .clang-format .clang-tidy README.md doc quickstart \
	build-aux/debian-packages.sh build-aux/list-sources.sh \
	build-aux/nvptx-library.awk build-aux/offload-headers.sh

# For a second build.  Generating the offload compilers' headers once more would
# prove little.
same_compiler_flags = CC='$(CC)' CXX='$(CXX)' \
	CFLAGS='$(CFLAGS)' CXXFLAGS='$(CXXFLAGS)' \
	$(if $(NVPTX_INCLUDE),,--disable-nvptx) \
	$(if $(AMDGCN_INCLUDE),,--disable-amdgcn) \
	--with-gcc-source='$(or $(GCC_SOURCE),no)' \
	--with-offload-headers='$(abspath $(OFFLOAD_HEADERS))'
# The trial installation must leave GCC's own folder alone.
AM_DISTCHECK_CONFIGURE_FLAGS = $(same_compiler_flags) \
	--with-gcc-plugin-dir="$$dc_install_base/gcc-plugin"

# A new source file needs no line in a makefile.
include $(srcdir)/sources.am
$(srcdir)/sources.am: FORCE
	@cd $(srcdir) && build-aux/list-sources.sh

include $(srcdir)/plugin/plugin.am
include $(srcdir)/testsuite/testsuite.am
include $(srcdir)/build-aux/install/install.am
include $(srcdir)/build-aux/lint.am
