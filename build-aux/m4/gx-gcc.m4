# Find the host GCC's plugin headers and its source.
# SPDX-License-Identifier: GPL-3.0-or-later

# GX_HOST_GCC
# The plugin is built for $CC.  Set GCC_VERSION, GCC_MAJOR and HOST_INCLUDE.
AC_DEFUN([GX_HOST_GCC],
[AC_MSG_CHECKING([the version of GCC])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if !defined __GNUC__ || defined __clang__
#error not GCC
#endif
]])], [], [AC_MSG_ERROR([$CC is not GCC; set CC (Debian package gcc)])])
AC_SUBST([GCC_VERSION], [`$CC -dumpfullversion`])
GCC_MAJOR=${GCC_VERSION%%.*}
AC_MSG_RESULT([$GCC_VERSION])

AC_LANG_PUSH([C++])
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <new>]])], [],
  [GX_MISSING([a C++ compiler], [g++])])
AC_LANG_POP([C++])

AC_MSG_CHECKING([for GCC's plugin headers])
AC_SUBST([HOST_INCLUDE], [`$CC -print-file-name=plugin`/include])
AS_IF([test -f "$HOST_INCLUDE/gcc-plugin.h"],
  [AC_MSG_RESULT([$HOST_INCLUDE])],
  [AC_MSG_RESULT([no])
   GX_MISSING([GCC's plugin headers], [gcc-$GCC_MAJOR-plugin-dev])])
GX_CHECK_HEADER([gmp.h], [libgmp-dev])])

# GX_GCC_SOURCE
# Set GCC_SOURCE to a folder or a tarball, or to nothing.
AC_DEFUN([GX_GCC_SOURCE],
[AC_ARG_WITH([gcc-source],
  [AS_HELP_STRING([--with-gcc-source=DIR|TARBALL],
    [GCC's source, for the offload compilers' headers and "make check-corpus"
     @<:@default: the distribution's source package@:>@])],
  [], [with_gcc_source=yes])
AC_MSG_CHECKING([for GCC's source])
AS_CASE([$with_gcc_source],
  [no], [GCC_SOURCE=],
  [yes], [GCC_SOURCE=
    for gx_file in /usr/src/gcc-$GCC_MAJOR/gcc-$GCC_MAJOR*.tar.*; do
      test -f "$gx_file" && GCC_SOURCE=$gx_file
    done],
  [/*], [GCC_SOURCE=$with_gcc_source],
  [GCC_SOURCE=`pwd`/$with_gcc_source])
AC_MSG_RESULT([${GCC_SOURCE:-no}])
AS_IF([test -n "$GCC_SOURCE" && test ! -f "$GCC_SOURCE" \
       && test ! -f "$GCC_SOURCE/gcc/BASE-VER"],
  [AC_MSG_ERROR([$GCC_SOURCE is neither a tarball nor the top of a GCC source tree])])
AC_SUBST([GCC_SOURCE])])
