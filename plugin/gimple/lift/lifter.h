/* What the parts of the lifter share.

     lift.cc       functions, blocks, PHIs and branches
     unit.cc       the table of functions
     value.cc      operands and arithmetic
     memory.cc     addresses, loads and stores
     call.cc       calls
     asm.cc        asms and annotations
     simt.cc       whether lanes are uniform again after a simd loop
     registers.cc  sizes, uses and call sites, for register pressure
     locate.cc     a source line and an origin for each statement
     describe.cc   names and text

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_LIFT_LIFTER_H
#define GX_GIMPLE_LIFT_LIFTER_H

#include "gimple/lift/locals.h"
#include "gimple/lift/lift.h"

#include <initializer_list>

/* What the lifter knows of an SSA name.  */
struct gx_ssa_info
{
  gx_id value = GX_NONE;
  gx_id holder = GX_NONE; /* Its gx_value.  */

  /* The statement that shares out work, if the value comes from one; the
     latest, if from several.  */
  gx_id schedule = GX_NONE;

  /* The user's name for what the value points into, or null.  */
  tree base = NULL_TREE;
};

/* The state for one function.  The functions below take it as L.  */
struct gx_lifter
{
  gx_lifted_unit *unit;
  const gx_target *target;
  function *fun;
  gx_function *fn;
  bool keep_text;
  bool draft_p;
  vec<gimple *> *statements; /* To be filled by note, unless null.  */
  gx_axes frame_copies;
  bool lanes_stay_apart_p;

  auto_vec<gx_ssa_info> names; /* By SSA version.  */
  hash_map<tree_operand_hash, gx_id> constants;
  hash_map<tree, gx_id> objects; /* The address of each local.  */
  hash_map<tree, const char *> strings;
  hash_map<tree, gx_id> instances; /* By the BLOCK of an inlined call.  */
  std::unique_ptr<hash_set<tree>>
      small_in_frame; /* Found when first needed.  */
  auto_vec<gx_id> signed_parameters;
  auto_vec<location_t> directives;
  location_t last_location = UNKNOWN_LOCATION;
  int64_t lane_storage_bytes = 0;
  gx_id undefined = GX_NONE, shared_memory = GX_NONE;

  /* The statement in hand.  */
  gx_id block = GX_ENTRY_BLOCK;
  gx_id note = GX_NONE;
  bool located_p = false;
  bool on_lanes_p = false; /* It works on vectors whose elements are lanes.  */

  gx_insn &
  insn (gx_id id) const
  {
    return fn->insns.at[id];
  }
};

/* value.cc.  A null TYPE stands for an address.  */
bool gx_lanes_type_p (const gx_lifter &l, tree type);

/* The number of lanes that hold such a vector, or 0 for any other TYPE.  */
unsigned gx_lanes_of (const gx_lifter &l, tree type);
void gx_set_type (const gx_lifter &l, gx_id id, tree type);
gx_id gx_emit (gx_lifter &l, gx_op op, tree type,
               std::initializer_list<gx_id> operands = {});
gx_id gx_emit (gx_lifter &l, gx_op op, tree type, const vec<gx_id> &operands);
gx_id gx_emit_varying (gx_lifter &l, tree type, gx_axes axes);
gx_id gx_emit_marker (gx_lifter &l, gx_op op, gx_axis axis);
gx_id gx_emit_position (gx_lifter &l, tree type, gx_axes axis);
gx_id gx_emit_constant (gx_lifter &l, int64_t value);
gx_id gx_undefined (gx_lifter &l);

/* VALUE, of the integer or pointer type FROM, as one of type TO.  */
gx_id gx_emit_conversion (gx_lifter &l, gx_id value, tree from, tree to);

/* An SSA name or a constant; and any of those or an address.  */
gx_id gx_lift_leaf (gx_lifter &l, tree operand);
gx_id gx_lift_value (gx_lifter &l, tree operand);

gx_id gx_lift_comparison (gx_lifter &l, tree_code code, tree type, tree a,
                          tree b);

/* The right side of ASSIGN, which is an operation on values.  */
gx_id gx_lift_operation (gx_lifter &l, gassign *assign);

/* memory.cc.  */
gx_id gx_lift_address (gx_lifter &l, tree reference);

/* The address of new storage.  */
gx_id gx_emit_storage (gx_lifter &l, gx_axes copies, bool traceable,
                       gx_space space);

/* The same address, known to differ by gang if TYPE is a pointer into the
   memory that a gang shares.  */
gx_id gx_widen_pointer (gx_lifter &l, gx_id address, tree type);

/* The addresses of the elements of the vector of TYPE at ADDRESS.  */
gx_id gx_emit_lane_addresses (gx_lifter &l, gx_id address, tree type);
gx_id gx_emit_access (gx_lifter &l, gx_op op, tree type, int64_t size,
                      std::initializer_list<gx_id> operands);

/* Read OPERAND, a value or a reference.  */
gx_id gx_lift_read (gx_lifter &l, tree operand);

/* Give VALUE to DESTINATION, an SSA name, a reference or null.  Return the
   instruction that stands for this.  */
gx_id gx_lift_write (gx_lifter &l, tree destination, gx_id value);
gx_id gx_lift_assignment (gx_lifter &l, gassign *assign);

/* call.cc, asm.cc.  */
gx_id gx_lift_call (gx_lifter &l, gcall *call);
gx_id gx_lift_asm (gx_lifter &l, gasm *stmt);

/* Whether STMT is an asm that stands for a function of libm.  */
bool gx_math_asm_p (const gimple *stmt);

/* Whether STMT reads the lane's position for the loop of a flat kernel.  */
bool gx_flat_position_p (const gx_lifter &l, const gasm *stmt);

/* registers.cc.  STMT has been lifted, to the instructions from FIRST on.
   NAME is the parameter's SSA name, or null.  */
void gx_record_statement (gx_lifter &l, gimple *stmt, gx_id first);
void gx_record_parameter (gx_lifter &l, tree name);
void gx_record_phi_uses (gx_lifter &l, gphi *phi);
void gx_record_variable (gx_lifter &l, tree decl, gx_storage storage);
void gx_record_lane_storage (gx_lifter &l, gcall *call);
void gx_record_function (gx_lifter &l);

/* simt.cc.  */
bool gx_lanes_stay_apart_p (const gx_lifter &l);

/* describe.cc.  */
bool gx_fortran_p (tree decl);
void gx_name_function (gx_lifter &l);
const char *gx_user_name (gx_lifter &l, tree name);
const char *gx_text_of (gx_lifter &l, gimple *stmt);

/* Say what the statement in hand is: PREFIX, NAME and SUFFIX together.  */
void gx_describe (gx_lifter &l, const char *prefix, const char *name = "",
                  const char *suffix = "");

/* locate.cc.  */
void gx_find_directives (gx_lifter &l);

/* Start the note of STMT, or of the parameter DECL.  */
void gx_begin_statement (gx_lifter &l, gimple *stmt);
void gx_begin_parameter (gx_lifter &l, tree decl);

/* STMT, in hand, decides which work a thread does; on AXIS, if that is one. */
void gx_note_schedule (gx_lifter &l, gcall *stmt, int axis);
gx_origin gx_locate_branch (gx_lifter &l, gimple *branch);

#endif
