/* Describe to the core what a simd loop would keep on its lanes' stacks.

   The frame is laid out only by expansion, which is too late to choose the
   other version of a loop.  So its size is bounded here, as if no two things
   shared a slot.  core/lane-storage.c adds the callees, and decides.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/simd-loops.h"

#include "gimple/lift/lift.h"

extern "C"
{
#include "target/nvptx-library.h"
}

/* Whether STMT, which writes to memory, always writes the same bytes.  */

static bool
stores_constant_p (const gimple *stmt)
{
  if (!gimple_assign_single_p (stmt))
    return false;
  tree value = gimple_assign_rhs1 (stmt), base = get_base_address (value);
  poly_int64 offset;
  return CONSTANT_CLASS_P (value)
         || (base && VAR_P (base) && is_global_var (base)
             && TREE_READONLY (base)
             && get_addr_base_and_unit_offset (value, &offset));
}

/* No byte may get two values, even one after the other: diverged lanes could
   see each other's first.  */

bool
gx_constant_table_p (const gx_simd_view &view, const gx_local &local)
{
  if (TREE_ADDRESSABLE (local.decl))
    return false;
  auto_vec<std::pair<int64_t, int64_t>> ranges;
  for (gimple *stmt : local.uses)
    {
      if (is_a<gasm *> (stmt))
        return false;
      tree target = gimple_get_lhs (stmt);
      if (!view.inside_p (stmt) || !target
          || get_base_address (target) != local.decl)
        continue;
      poly_int64 offset;
      int64_t bytes = int_size_in_bytes (TREE_TYPE (target));
      if (!stores_constant_p (stmt) || bytes <= 0
          || contains_bitfld_component_ref_p (target)
          || !get_addr_base_and_unit_offset (target, &offset))
        return false;
      ranges.safe_push (
          { offset.to_constant (), offset.to_constant () + bytes });
    }
  std::sort (ranges.begin (), ranges.end ());
  for (unsigned i = 1; i < ranges.length (); i++)
    if (ranges[i].first < ranges[i - 1].second)
      return false;
  return true;
}

static int64_t
slot_bytes (tree type, unsigned alignment)
{
  return ROUND_UP (MAX (int_size_in_bytes (type), 1), (int64_t) 8)
         + (alignment > 8 ? alignment - 8 : 0);
}

/* Call VISIT on the type of each value of STMT for which GCC may use a slot.
 */

template <typename visitor>
static void
for_wide_values (const gimple *stmt, visitor visit)
{
  if (is_a<const gphi *> (stmt))
    {
      tree type = TREE_TYPE (gimple_phi_result (stmt));
      if (!VOID_TYPE_P (type) && gx_may_need_slot_p (type))
        visit (type);
    }
  else if ((is_gimple_assign (stmt) && !gimple_clobber_p (stmt))
           || is_gimple_call (stmt))
    for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
      if (tree operand = gimple_op (stmt, i))
        {
          if (handled_component_p (operand)
              && !DECL_P (get_base_address (operand))
              && !REFERENCE_CLASS_P (get_base_address (operand)))
            operand = get_base_address (operand);
          if (gx_may_need_slot_p (TREE_TYPE (operand)))
            visit (TREE_TYPE (operand));
        }
  if (const gcall *call = dyn_cast<const gcall *> (stmt))
    if (tree type = gimple_call_lhs (call) || gimple_call_internal_p (call)
                        ? void_type_node
                        : gimple_call_return_type (call);
        !VOID_TYPE_P (type) && gx_may_need_slot_p (type))
      visit (type);
}

static bool
has_wide_value_p (const gimple *stmt)
{
  bool found_p = false;
  for_wide_values (stmt, [&found_p] (tree) { found_p = true; });
  return found_p;
}

/* A bound on the slots that expansion makes for the statements in LIVE.  Those
   of one statement serve for the next, if they have the same type.  */

static int64_t
temporary_bytes (const vec<gimple *> &live)
{
  int64_t bytes = 0;
  hash_map<tree, int> most;
  for (const gimple *stmt : live)
    {
      tree result = gimple_get_lhs (stmt);
      if (result && TREE_CODE (result) == SSA_NAME
          && TYPE_MODE (TREE_TYPE (result)) == BLKmode)
        bytes += slot_bytes (TREE_TYPE (result),
                             TYPE_ALIGN_UNIT (TREE_TYPE (result)));
      if (!is_gimple_call (stmt))
        continue;

      /* A result that goes straight to its variable needs none, and nor does
         an exchange in place.  */
      const gcall *call = as_a<const gcall *> (stmt);
      if (gx_exchange_p (call) && result == gimple_call_arg (call, 0))
        continue;
      auto_vec<tree, 8> types;
      for_wide_values (stmt, [&types] (tree type) {
        types.safe_push (TYPE_MAIN_VARIANT (type));
      });
      if (result && gimple_call_return_slot_opt_p (const_cast<gcall *> (call))
          && !is_gimple_reg (result))
        types.ordered_remove (0);
      for (tree type : types)
        if (int &count = most.get_or_insert (type);
            count < std::count (types.begin (), types.end (), type))
          {
            count++;
            bytes += slot_bytes (type, TYPE_ALIGN_UNIT (type));
          }
    }
  return bytes;
}

/* The statements that will be in the function if the loop of VIEW gets lanes,
   and those that are undecided do not.  Their other versions stand for the
   latter, and are no smaller.  */

static auto_vec<gimple *>
live_statements (const gx_simd_view &view)
{
  auto_vec<gimple *> live;
  auto_bitmap seen;
  auto_vec<basic_block, 16> open;
  for (open.quick_push (ENTRY_BLOCK_PTR_FOR_FN (cfun)); !open.is_empty ();)
    for (edge e : open.pop ()->succs)
      if (e->dest->index != EXIT_BLOCK && gx_choice_allows_p (e, view.index)
          && bitmap_set_bit (seen, e->dest->index))
        {
          open.safe_push (e->dest);
          for (gimple_stmt_iterator i :
               { gimple_stmt_iterator (gsi_start_phis (e->dest)),
                 gsi_start_bb (e->dest) })
            for (; !gsi_end_p (i); gsi_next (&i))
              live.safe_push (gsi_stmt (i));
        }
  return live;
}

/* A bound on the lanes' frame, if the loop of VIEW gets lanes.  Add the size
   of the variables that stay on the soft stack to *SHARED.  */

static int64_t
frame_bytes (const gx_simd_view &view, const vec<gimple *> &live,
             int64_t *shared)
{
  hash_set<gimple *> is_live;
  for (gimple *stmt : live)
    is_live.add (stmt);
  int64_t bytes = temporary_bytes (live);
  for (const gx_local *local : view.locals)
    if (gx_in_frame_p (*local)
        && std::any_of (local->uses.begin (), local->uses.end (),
                        [&] (gimple *use) { return is_live.contains (use); }))
      {
        tree decl = local->decl;
        int loop = view.simd.owner_of (decl);
        bool own_p = loop < 0 ? !view.simd.owners.get (DECL_UID (decl))
                     : loop == view.index
                         ? !gx_constant_table_p (view, *local)
                         : view.simd.loops[loop].state == gx_simd_loop::LANES;
        *(own_p ? &bytes : shared)
            += slot_bytes (TREE_TYPE (decl), DECL_ALIGN_UNIT (decl));
      }
  return bytes;
}

/* Whether the lanes of VIEW's loop may write to the frame.  */

static bool
needs_frame_p (const gx_simd_view &view)
{
  for (const gx_local *local : view.locals)
    {
      tree decl = local->decl;
      bool own_p = view.simd.owners.get (DECL_UID (decl))
                       ? view.simd.owner_of (decl) == view.index
                             && !gx_constant_table_p (view, *local)
                       : std::any_of (local->uses.begin (), local->uses.end (),
                                      [&view] (const gimple *use) {
                                        return view.inside_p (use);
                                      });
      if (own_p)
        return true;
    }
  return std::any_of (view.statements.begin (), view.statements.end (),
                      has_wide_value_p);
}

/* A parameter of the current function whose address is taken, and which GCC
   copies into the frame; or null.  */

static tree
parameter_in_frame ()
{
  for (tree decl = DECL_ARGUMENTS (current_function_decl); decl;
       decl = DECL_CHAIN (decl))
    if (TREE_ADDRESSABLE (decl) && !AGGREGATE_TYPE_P (TREE_TYPE (decl))
        && !VECTOR_TYPE_P (TREE_TYPE (decl)))
      return decl;
  return NULL_TREE;
}

/* The obstacle that the call STMT, which is in a loop, is by its form.  */

static gx_lane_verdict
judge_call (const gimple *stmt)
{
  if (gimple_alloca_call_p (stmt))
    return { GX_LANES_UNBOUNDED, NULL, 0, 0 };
  tree decl = gimple_call_fndecl (stmt);
  if (!gimple_call_internal_p (stmt) && stdarg_p (gimple_call_fntype (stmt))
      && !(gimple_call_flags (stmt) & (ECF_NORETURN | ECF_CONST))
      && !(decl && is_inexpensive_builtin (decl)))
    return { GX_LANES_VARIADIC, decl ? fndecl_name (decl) : NULL, 0, 0 };
  return {};
}

static bool
real_call_p (const gimple *stmt)
{
  return is_gimple_call (stmt) && !gimple_call_internal_p (stmt);
}

/* The role of each note of DRAFT in the loop of VIEW.  */

static auto_vec<uint8_t>
roles_of (const gx_simd_view &view, const gx_draft &draft, bool lane_frame_p)
{
  auto_vec<uint8_t> roles;
  roles.safe_grow_cleared (draft.fn.notes.count);
  for (unsigned note = 0; note < roles.length (); note++)
    if (gimple *stmt = draft.statement (note))
      {
        if (view.inside_p (stmt))
          roles[note] = GX_ROLE_INSIDE;
        else if (lane_frame_p && is_gimple_call (stmt)
                 && has_wide_value_p (stmt))
          roles[note] = GX_ROLE_LENDS;
      }
  return roles;
}

gx_stacks *
gx_unit_stacks ()
{
  static gx_stacks stacks;
  stacks.unit = &gx_current_unit ()->ir;
  stacks.allocator = &gx_current_target ()->allocator;
  stacks.library = &gx_nvptx_library;
  return &stacks;
}

/* Wide values can gain slots, a sine and a cosine become one call with two,
   and a statement without side effects can sink into the region.  */

bool
gx_lane_needs_unsettled_p (const gx_simd_view &view)
{
  for (gimple *stmt : live_statements (view))
    {
      tree result = gimple_get_lhs (stmt), callee = NULL_TREE;
      if ((!view.inside_p (stmt)
           && (!result || TREE_CODE (result) != SSA_NAME
               || gimple_has_side_effects (stmt) || gimple_vdef (stmt))))
        continue;
      if (has_wide_value_p (stmt))
        return true;
      if (real_call_p (stmt) && (callee = gimple_call_fndecl (stmt))
          && !gimple_vdef (stmt) && !is_inexpensive_builtin (callee)
          && !startswith (fndecl_name (callee), "omp_get_")
          && !startswith (fndecl_name (callee), "__builtin_omp_get_"))
        return true;
    }
  return false;
}

gx_lane_needs
gx_judge_lane_stack (const gx_simd_view &view)
{
  /* Of the 128 KiB that a warp has.  Shared variables share no slots here.  */
  const int64_t most_shared_bytes = INT64_C (96) * 1024;

  gx_lane_needs needs = {};
  for (const gimple *stmt : view.statements)
    if (is_gimple_call (stmt) && !needs.verdict.cause)
      needs.verdict = judge_call (stmt);
  needs.frame_p = needs_frame_p (view);
  if (needs.verdict.cause
      || (!needs.frame_p
          && std::none_of (view.statements.begin (), view.statements.end (),
                           real_call_p)))
    return needs;

  bool lane_frame_p = needs.frame_p || view.simd.lane_frame;
  int64_t shared_bytes = 0;
  int64_t bytes = lane_frame_p ? frame_bytes (view, live_statements (view),
                                              &shared_bytes)
                               : 0;
  if (tree parameter = needs.frame_p ? parameter_in_frame () : NULL_TREE;
      parameter || shared_bytes > most_shared_bytes)
    {
      needs.verdict
          = { GX_LANES_SHARED_FRAME,
              parameter ? gx_variable_name (cfun, parameter) : NULL, 0, 0 };
      return needs;
    }

  gx_lifted_unit *unit = gx_current_unit ();
  gx_draft draft (unit, cfun, false, true);
  draft.fn.stack.calls_copies = true;
  auto_vec<uint8_t> roles = roles_of (view, draft, lane_frame_p);
  gx_lane_code code
      = { &draft.fn, roles.address (), bytes, view.simd.callee_bytes };
  needs.verdict = gx_judge_lanes (gx_unit_stacks (), &code, &needs.calls);
  if (const char *subject = needs.verdict.subject)
    needs.verdict.subject
        = gx_copy_string (&unit->ir.arena, subject, strlen (subject));
  return needs;
}
