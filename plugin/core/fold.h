/* The value of an instruction whose operands are constants.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_FOLD_H
#define GX_CORE_FOLD_H

#include "core/ir.h"

/* Set *RESULT to the value of INSN, in FN, on the constants A and B, and
   return true; or return false if that cannot be told.  A conversion ignores
   B.  All three are sign-extended from their widths.  */
bool gx_fold (const struct gx_function *fn, const struct gx_insn *insn,
              int64_t a, int64_t b, int64_t *result);

/* Whether the comparison CODE holds of two values, of which the first is
   below, equal to or above the second as ORDER is to zero.  */
bool gx_holds_p (enum gx_code code, int order);

#endif
