/* Translation of GIMPLE to the core IR.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_LIFT_H
#define GX_GIMPLE_LIFT_H

#include "gimple/compat.h"

extern "C"
{
#include "target/target.h"
}

/* The functions lifted so far, and those that they refer to.  */
struct gx_lifted_unit
{
  gx_unit ir;
  const gx_target *target;
  hash_map<int_hash<unsigned, -1U, -2U>, gx_id> ids; /* By DECL_UID.  */
  bool has_probes;
};

/* The number of the function DECL in UNIT, to which it is added if new.  */
gx_id gx_function_id (gx_lifted_unit *unit, tree decl);

/* Add FUN to UNIT, with the text of its statements if KEEP_TEXT.  Nothing in
   GCC's IR changes.  */
void gx_lift_function (gx_lifted_unit *unit, function *fun, bool keep_text);

/* Null if CALL has a body in the unit, or is not known.  */
const gx_call_model *gx_model_of_call (const gx_target *target,
                                       const gcall *call);

/* Whether the function DECL is a region that GCC has outlined.  */
bool gx_outlined_p (tree decl);

/* Give each place in UNIT its file, line and column.  */
void gx_resolve_places (gx_unit *unit);

#endif
