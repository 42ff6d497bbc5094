/* Translation of GIMPLE to the core IR.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_LIFT_LIFT_H
#define GX_GIMPLE_LIFT_LIFT_H

#include "gimple/common/compat.h"

extern "C"
{
#include "results/sources.h"
#include "target/target.h"
}

/* The functions lifted so far, and those that they refer to.  */
struct gx_lifted_unit
{
  gx_unit ir;
  const gx_target *target;
  gx_sources sources = { &ir.arena, {} };
  hash_map<int_hash<unsigned, -1U, -2U>, gx_id> ids; /* By DECL_UID.  */
  hash_set<const gimple *> fences; /* Those added to the current function.  */
  bool has_probes;
};

/* The core IR of the link so far.  A pass that runs before a function is
   lifted leaves its records for the reports in that function's gx_function. */
gx_lifted_unit *gx_current_unit ();

/* The device that this compiler is for.  */
inline const gx_target *
gx_current_target ()
{
  return gx_current_unit ()->target;
}

/* The way from a function's GIMPLE to its core IR, good while both stand.  */
struct gx_lift_trace
{
  auto_vec<gimple *> statements; /* By note; null for one of no statement.  */
  auto_vec<gx_id> values;        /* By SSA version.  */
};

/* The number of the function DECL in UNIT, to which it is added if new.  */
gx_id gx_function_id (gx_lifted_unit *unit, tree decl);

inline gx_function *
gx_function_of (gx_lifted_unit *unit, tree decl)
{
  gx_id id = gx_function_id (unit, decl);
  return unit->ir.functions.at[id];
}

/* Add FUN to UNIT, with the text of its statements if KEEP_TEXT.  Nothing in
   GCC's IR changes.  Fill TRACE, unless it is null.  */
void gx_lift_function (gx_lifted_unit *unit, function *fun, bool keep_text,
                       gx_lift_trace *trace = nullptr);

/* Keep a draft of FUN, which has not been optimised for the device yet, as the
   SOURCE of its function in UNIT.  */
void gx_lift_source (gx_lifted_unit *unit, function *fun);

/* Leave FUN without a body in UNIT, as unknown code that may call whatever it
   names.  */
void gx_skip_function (gx_lifted_unit *unit, function *fun);

/* A function as it stands, lifted for a pass that is about to change it.  Of
   what register pressure needs, it has only the calls, unless WITH_VALUES.  */
struct gx_draft
{
  gx_function fn = {};
  hash_map<tree, gx_id> addresses; /* Of each declaration that it names.  */
  auto_vec<gimple *> statements; /* By note; null for one of no statement.  */

  gx_draft (gx_lifted_unit *unit, function *fun, bool keep_text,
            bool with_values = false);
  ~gx_draft () { gx_arena_release (&fn.arena); }

  gimple *
  statement (gx_id note) const
  {
    return (unsigned) note < statements.length () ? statements[note] : NULL;
  }
};

/* The bits of gx_sync for STMT, unless it is a marker of OpenACC's.  */
uint8_t gx_sync_of_statement (const gx_target *target, const gimple *stmt);

/* Return GX_SITE_SPAWN or GX_SITE_TASK if the external function DECL runs the
   body of such a region, and otherwise GX_SITE_EXTERNAL.  */
gx_site_kind gx_library_call_kind (tree decl);

/* Null if CALL has a body in the unit, or is not known.  */
const gx_call_model *gx_model_of_call (const gx_target *target,
                                       const gcall *call);

/* Whether the function DECL is a kernel, or any region that GCC has outlined.
 */
bool gx_kernel_p (tree decl);
bool gx_outlined_p (tree decl);

/* Give each place in UNIT its file, line and column.  */
void gx_resolve_places (gx_unit *unit);

#endif
