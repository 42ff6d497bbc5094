/* Recover the user's names from GCC's names of functions and variables.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_NAMES_H
#define GX_RESULTS_NAMES_H

#include "core/arena.h"

/* NAME has no clone suffix, and is demangled if it is C++.  FORTRAN says that
   it is the symbol of a Fortran procedure.  */
const char *gx_readable_function_name (struct gx_arena *arena,
                                       const char *name, bool fortran);

/* Return NAME, which is readable, without the result type and the parameters
   of a C++ function, and with "<...>" for a long list of template arguments.
 */
const char *gx_short_name (struct gx_arena *arena, const char *name);

/* Null if NAME is one that the compiler or an annotation made.  */
const char *gx_readable_variable_name (struct gx_arena *arena,
                                       const char *name);

#endif
