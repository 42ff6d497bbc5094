/* Put a function that assigns to variables into SSA form.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_SSA_H
#define GX_TESTSUITE_SSA_H

#include "shape.h"

enum
{
  MAX_VARIABLES = 16
};

/* The operand that reads VARIABLE, and the reverse.  */
#define READ(variable) (-2 - (variable))

/* Instruction I of FN assigns to the variable ASSIGNS[I], unless that is
   GX_NONE.  The entry block assigns to every variable before it is read.  With
   SPARE_PHIS, PHIs also go where none is needed, as in loop-closed form.  */
void make_ssa (struct gx_function *fn, const struct shape *shape,
               const gx_id *assigns, block_set spare_phis);

#endif
