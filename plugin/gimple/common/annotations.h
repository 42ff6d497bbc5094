/* Recognise the asm statements that the macros of gpuxform.h expand to.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_ANNOTATIONS_H
#define GX_GIMPLE_COMMON_ANNOTATIONS_H

#include "gimple/common/compat.h"

#include "../../../include/gpuxform.h"

/* Return the GPUXFORM_TAG_ of STMT if it is an annotation, and otherwise 0.  A
   probe's inputs are its value, its tag and a serial number.  The gimplifier
   turns the "+g" operand of the others into an output and a last input.  */

inline unsigned
gx_annotation_tag (const gasm *stmt)
{
  const char *text = gimple_asm_string (stmt);
  bool overrules_p = gimple_asm_noutputs (stmt) == 1;
  if (text[strspn (text, "\n")] || gimple_asm_noutputs (stmt) > 1
      || gimple_asm_ninputs (stmt) != (overrules_p ? 2 : 3))
    return 0;
  tree input = TREE_VALUE (gimple_asm_input_op (stmt, overrules_p ? 0 : 1));
  auto tag = tree_fits_uhwi_p (input) ? tree_to_uhwi (input) : 0;
  return (overrules_p
              ? tag == GPUXFORM_TAG_UNIFORM || tag == GPUXFORM_TAG_DIVERGENT
              : tag == GPUXFORM_TAG_SHOW || tag == GPUXFORM_TAG_EXPECT_UNIFORM)
             ? tag
             : 0;
}

#endif
