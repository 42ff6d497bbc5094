# Find the offload compilers, and decide where their headers come from.
# SPDX-License-Identifier: GPL-3.0-or-later

# GX_OFFLOAD_INIT
# Set OFFLOAD_HEADERS, the folder for generated headers.
AC_DEFUN([GX_OFFLOAD_INIT],
[AC_ARG_WITH([offload-headers],
  [AS_HELP_STRING([--with-offload-headers=DIR],
    [keep the generated headers in DIR, which several builds may share
     @<:@default: offload-headers in the build folder@:>@])],
  [], [with_offload_headers=offload-headers])
AS_CASE([$with_offload_headers], [yes | no | ''],
  [AC_MSG_ERROR([--with-offload-headers needs a folder])])
AC_SUBST([OFFLOAD_HEADERS], [$with_offload_headers])
AC_SUBST([OFFLOAD_TARGETS], [''])
AC_SUBST([OFFLOAD_GENERATE], [''])
gx_machine=`$CC -dumpmachine`
gx_gcc_dir=`AS_DIRNAME(["$CC"])`])

# GX_OFFLOAD_TARGET(NAME, TARGET, SHORT-NAME)
# If $CC can offload to TARGET, set the conditional NAME, set NAME_INCLUDE,
# and add TARGET to OFFLOAD_TARGETS.  If its headers must be generated, add
# TARGET=DRIVER to OFFLOAD_GENERATE.
AC_DEFUN([GX_OFFLOAD_TARGET],
[AC_ARG_ENABLE([$3],
  [AS_HELP_STRING([--disable-$3], [build no module for $2])])
AC_SUBST([$1_INCLUDE], [''])
AS_IF([test "$enable_$3" != no],
  [AS_IF([test -x "`$CC -print-prog-name=accel/$2/mkoffload`"],
    [AC_PATH_PROGS([$1_GCC],
      [$gx_machine-accel-$2-gcc-$GCC_MAJOR $gx_machine-accel-$2-gcc], [],
      [$gx_gcc_dir$PATH_SEPARATOR$PATH])])
   AS_IF([test -n "$$1_GCC"], [_GX_OFFLOAD_HEADERS([$1], [$2])],
     [test "$enable_$3" = yes],
     [GX_MISSING([the offload compiler for $2], [gcc-$GCC_MAJOR-offload-$3])],
     [AC_MSG_WARN([no offload compiler for $2 (Debian package gcc-$GCC_MAJOR-offload-$3)])])])
AM_CONDITIONAL([$1], [test -n "$$1_INCLUDE"])])

# _GX_OFFLOAD_HEADERS(NAME, TARGET)
AC_DEFUN([_GX_OFFLOAD_HEADERS],
[OFFLOAD_TARGETS="${OFFLOAD_TARGETS:+$OFFLOAD_TARGETS }$2"
AC_MSG_CHECKING([for the plugin headers of $2])
$1_INCLUDE=`"$$1_GCC" -print-file-name=plugin`/include
AS_IF([grep '^#define ACCEL_COMPILER' "$$1_INCLUDE/auto-host.h" >/dev/null 2>&1],
  [AC_MSG_RESULT([$$1_INCLUDE])],
  [AC_MSG_RESULT([to be generated])
   $1_INCLUDE=$OFFLOAD_HEADERS/$2/include
   OFFLOAD_GENERATE="$OFFLOAD_GENERATE $2=$$1_GCC"])])

# GX_OFFLOAD_FINISH
# Check that there is a target, and what generating its headers needs.
AC_DEFUN([GX_OFFLOAD_FINISH],
[AS_IF([test -z "$OFFLOAD_TARGETS"],
  [GX_MISSING([an offload compiler],
    [gcc-$GCC_MAJOR-offload-nvptx or gcc-$GCC_MAJOR-offload-amdgcn])])
AS_IF([test -n "$OFFLOAD_GENERATE"],
  [AS_CASE([$GCC_SOURCE],
    [''], [GX_MISSING([GCC's source, or --with-gcc-source=DIR|TARBALL],
             [gcc-$GCC_MAJOR-source])],
    [*.xz], [AC_CHECK_PROG([XZ], [xz], [xz])
             AS_IF([test -z "$XZ"], [GX_MISSING([xz], [xz-utils])])])
   GX_CHECK_HEADER([mpfr.h], [libmpfr-dev])
   GX_CHECK_HEADER([mpc.h], [libmpc-dev])])])
