/* Translation of GIMPLE to the core IR.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_LIFT_LIFT_H
#define GX_GIMPLE_LIFT_LIFT_H

#include "gimple/common/compat.h"

extern "C"
{
#include "core/queries.h"
#include "target/target.h"
}

/* The functions lifted so far, and those that they refer to.  */
struct gx_lifted_unit
{
  gx_unit ir;
  const gx_target *target;
  hash_map<int_hash<unsigned, -1U, -2U>, gx_id> ids; /* By DECL_UID.  */
  hash_set<const gimple *> fences; /* Those added to the current function.  */
  bool has_probes;

  /* Unless null: whether each lane has its own copy of the local DECL of the
     current function, although the lanes share its frame.  */
  bool (*lane_variable_p) (tree decl);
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
  auto_vec<gx_id> values;        /* By SSA version.  */

  gx_draft (gx_lifted_unit *unit, function *fun, bool keep_text,
            bool with_values = false);
  ~gx_draft () { gx_arena_release (&fn.arena); }

  gimple *
  statement (gx_id note) const
  {
    return (unsigned) note < statements.length () ? statements[note] : NULL;
  }
};

/* What a pass can ask about the function FUN as it stands; see core/queries.h
   for what is assumed.  The answers hold until FUN changes.

       gx_queries queries (fun);
       if (queries.variation (name).axes & GX_LANE) ...  */
class gx_queries : public gx_draft
{
public:
  explicit gx_queries (function *fun);
  ~gx_queries () { gx_uniformity_release (m_uniformity); }

  /* Return how VALUE, an SSA name or a constant, may differ between threads
     where it is defined.  */
  gx_variation variation (tree value) const;

  /* Return the axes on which the branch that ends BB may diverge, and those on
     which only some threads may be running BB.  */
  gx_axes branch_axes (basic_block bb) const;
  gx_axes control_axes (basic_block bb) const;

  /* Return the peaks of FUN's register pressure.  */
  gx_demand demand () const;

private:
  gx_uniformity *m_uniformity;
  const gx_model *m_model;
};

enum gx_wrapping
{
  GX_MAY_WRAP,
  GX_NO_WRAP,
  GX_NO_WRAP_BUT_PARAMETERS /* Unless a signed parameter does.  */
};

/* Return whether the SSA name NAME may wrap from one lane to the next, from
   the marks that gimple/device/no-wrap.cc has left on it.  */
inline gx_wrapping
gx_wrapping_of (tree name)
{
  return !TREE_PRIVATE (name)    ? GX_MAY_WRAP
         : TREE_PROTECTED (name) ? GX_NO_WRAP_BUT_PARAMETERS
                                 : GX_NO_WRAP;
}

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

/* Return the name of the function DECL as its user wrote it, in ARENA.  */
const char *gx_function_name_for_users (gx_arena *arena, tree decl);

/* Give each place in UNIT its file, line and column.  */
void gx_resolve_places (gx_unit *unit);

#endif
