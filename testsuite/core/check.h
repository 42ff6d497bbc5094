/* Report the checks of a core test in the form that core.exp reads.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_CHECK_H
#define GX_TESTSUITE_CHECK_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool check_failed_p;

/* Report whether the check that FORMAT names HOLDS, and return HOLDS.  */

__attribute__ ((format (printf, 2, 3))) static inline bool
check (bool holds, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  fputs (holds ? "PASS: " : "FAIL: ", stdout);
  vprintf (format, arguments);
  putchar ('\n');
  va_end (arguments);
  /* Keep the results so far if the program goes on to crash.  */
  fflush (stdout);
  check_failed_p |= !holds;
  return holds;
}

/* Return the program's exit status.  */

static inline int
check_status (void)
{
  return check_failed_p ? EXIT_FAILURE : EXIT_SUCCESS;
}

#endif
