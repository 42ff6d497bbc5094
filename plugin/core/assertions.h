/* Assertions for the C code.  The C++ code has gcc_assert.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_ASSERTIONS_H
#define GX_CORE_ASSERTIONS_H

/* Stop unless CONDITION holds.  It is always evaluated.  This is for faults of
   the plugin, and never for those of its input.  */
#define GX_ASSERT(condition)                                                  \
  ((condition) ? (void) 0                                                     \
               : gx_assertion_failed (#condition, __FILE__, __LINE__))

/* Report that CONDITION is false at LINE of FILE.  The library's own aborts.
   A module overrides it with one that calls GCC's internal_error.  */
__attribute__ ((noreturn)) void
gx_assertion_failed (const char *condition, const char *file, int line);

#endif
