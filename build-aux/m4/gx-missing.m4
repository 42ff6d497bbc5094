# Collect what is missing, so that one run of configure names all of it.
# SPDX-License-Identifier: GPL-3.0-or-later

# GX_MISSING(WHAT, PACKAGE)
# Note that the build cannot do without WHAT, which PACKAGE supplies.
AC_DEFUN([GX_MISSING],
[gx_missing="$gx_missing
  $1 (Debian package $2)"])

# GX_REPORT_MISSING
# Stop if anything was noted.
AC_DEFUN([GX_REPORT_MISSING],
[AS_IF([test -n "$gx_missing"],
  [AC_MSG_ERROR([gpuxform cannot be built without:$gx_missing])])])

# GX_CHECK_HEADER(HEADER, PACKAGE)
AC_DEFUN([GX_CHECK_HEADER],
[AC_CHECK_HEADER([$1], [], [GX_MISSING([$1], [$2])])])

# GX_TEST_TOOL(VARIABLE, PROGRAM, PACKAGE)
# Find a program that only the tests need.
AC_DEFUN([GX_TEST_TOOL],
[AC_ARG_VAR([$1], [a program for the tests, from the package $3])
AC_CHECK_PROGS([$1], [$2])
AS_IF([test -z "$$1"],
  [AC_MSG_WARN([the tests need $2 (Debian package $3)])])])

# GX_TEST_TOOLS
AC_DEFUN([GX_TEST_TOOLS],
[GX_TEST_TOOL([DEJAGNU_RUNTEST], [runtest], [dejagnu])
GX_TEST_TOOL([JQ], [jq], [jq])
GX_TEST_TOOL([CMAKE], [cmake], [cmake])
GX_TEST_TOOL([PKG_CONFIG], [pkg-config], [pkgconf])
GX_GCC_SIBLING([GFORTRAN], [gfortran])
GX_TEST_TOOL([GFORTRAN], [gfortran-$GCC_MAJOR], [gfortran-$GCC_MAJOR])])
