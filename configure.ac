# Find the compilers that gpuxform is built for and the tools that test it.
# SPDX-License-Identifier: GPL-3.0-or-later

AC_PREREQ([2.69])
AC_INIT([gpuxform], [0.4.0])
AC_CONFIG_SRCDIR([plugin/loader/loader.c])
AC_CONFIG_AUX_DIR([build-aux/autotools])
AC_CONFIG_MACRO_DIRS([build-aux/m4])

dnl Automake reads the list, so it must be there when autoreconf gets to that.
m4_syscmd([build-aux/list-sources.sh])dnl
# There is no config.h, and "nostdinc" keeps the build folder off the include
# path: GCC's headers have a config.h of their own.  GNU make is required.
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects nostdinc tar-ustar
                  -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC([gcc])
GX_GCC_SIBLING([CXX], [g++])
AC_PROG_CXX([g++])
AM_PROG_AR
AC_PROG_RANLIB
AC_ARG_VAR([LDCONFIG], [the program that "make install" runs to renew the dynamic loader's cache])
AC_PATH_PROG([LDCONFIG], [ldconfig], [], [$PATH$PATH_SEPARATOR/sbin])
AC_SEARCH_LIBS([dladdr1], [dl], [],
  [AC_MSG_ERROR([gpuxform needs dladdr1, from the GNU C library])])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [turn compiler warnings into errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

# In a later version than these, the plugin changes no code.
AC_SUBST([TESTED_GCC_MAJORS], ['12 13 14 15 16'])
GX_HOST_GCC
GX_GCC_PLUGIN_DIR
GX_GCC_SOURCE
GX_OFFLOAD_INIT
GX_OFFLOAD_TARGET([NVPTX], [nvptx-none], [nvptx])
GX_OFFLOAD_TARGET([AMDGCN], [amdgcn-amdhsa], [amdgcn])
GX_OFFLOAD_FINISH
GX_TEST_TOOLS
GX_REPORT_MISSING

dnl Loading the shared C++ library would cost more than the passes do.
AC_CACHE_CHECK([whether a module can hold its own C++ library],
  [gx_cv_static_library],
  [AC_LANG_PUSH([C++])
   gx_saved_ldflags=$LDFLAGS
   LDFLAGS="$LDFLAGS -shared -fPIC -static-libstdc++ -static-libgcc"
   AC_LINK_IFELSE([AC_LANG_SOURCE([[int *f () { return new int; }]])],
     [gx_cv_static_library=yes], [gx_cv_static_library=no])
   LDFLAGS=$gx_saved_ldflags
   AC_LANG_POP([C++])])
AS_IF([test "$gx_cv_static_library" = yes],
  [MODULE_LDFLAGS='-static-libstdc++ -static-libgcc -Wl,--exclude-libs=ALL'])
AC_SUBST([MODULE_LDFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_MSG_NOTICE([gpuxform for GCC $GCC_VERSION, offload targets: $OFFLOAD_TARGETS])
