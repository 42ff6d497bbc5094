# Find the host GCC's plugin headers and its source.
# SPDX-License-Identifier: GPL-3.0-or-later

# GX_GCC_SIBLING(VARIABLE, PROGRAM)
# Unless VARIABLE is given, set it to the PROGRAM that belongs to $CC, if there
# is one: gcc-12 gives g++-12.
AC_DEFUN([GX_GCC_SIBLING],
[gx_sibling=`AS_ECHO(["$CC"]) | sed 's|gcc\([[^/]]*\)$|$2\1|'`
AS_IF([test -z "$$1" && test "$gx_sibling" != "$CC" \
       && $gx_sibling --version >/dev/null 2>&1], [$1=$gx_sibling])])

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
AC_SUBST([GCC_MAJOR], [${GCC_VERSION%%.*}])
AC_MSG_RESULT([$GCC_VERSION])
_GX_CHECK_VERSION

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
dnl GCC's headers need GMP's, and the dependence test needs the library.
GX_CHECK_HEADER([gmp.h], [libgmp-dev])
AC_CHECK_LIB([gmp], [__gmpz_roinit_n], [AC_SUBST([GMP_LIBS], [-lgmp])],
  [GX_MISSING([GMP 6 or later], [libgmp-dev])])])

# _GX_CHECK_VERSION
# Refuse a GCC that is older than TESTED_GCC_MAJORS, and warn of a newer one.
AC_DEFUN([_GX_CHECK_VERSION],
[AS_IF([test "$GCC_MAJOR" -lt "${TESTED_GCC_MAJORS%% *}"],
  [AC_MSG_ERROR([$CC is GCC $GCC_VERSION, which is too old; set CC to one of the versions $TESTED_GCC_MAJORS])],
  [test "$GCC_MAJOR" -gt "${TESTED_GCC_MAJORS##* }"],
  [AC_MSG_WARN([$CC is GCC $GCC_VERSION, and gpuxform is tested only with the versions $TESTED_GCC_MAJORS.
The plugin will analyse, and change no code; doc/install.md says how to test and enable the rest.])])])

# GX_GCC_PLUGIN_DIR
# Set gccplugindir, which gets the link for -fplugin=gpuxform, or leave it empty.
AC_DEFUN([GX_GCC_PLUGIN_DIR],
[AC_ARG_WITH([gcc-plugin-dir],
  [AS_HELP_STRING([--with-gcc-plugin-dir=DIR],
    [where "make install" puts the link for -fplugin=gpuxform
     @<:@default: GCC's own folder of plugins@:>@])],
  [], [with_gcc_plugin_dir=yes])
AS_CASE([$with_gcc_plugin_dir],
  [no], [gccplugindir=],
  [yes], [gccplugindir=`realpath -m "${HOST_INCLUDE%/include}"`],
  [/* | '$'*], [gccplugindir=$with_gcc_plugin_dir],
  [AC_MSG_ERROR([--with-gcc-plugin-dir needs an absolute path])])
AC_SUBST([gccplugindir])])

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
