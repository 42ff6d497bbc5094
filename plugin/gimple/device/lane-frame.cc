/* Give each lane a frame of its own, in a function that has simd loops.

   GCC puts the frame of OpenMP code on the soft stack, where the 32 lanes of a
   warp have one between them.  That is wrong for the locals of a simd loop,
   and for all the slots that expansion makes: copies of arguments, results of
   calls, and vectors that have no mode.

   So the frame as a whole moves to local memory, of which each lane has its
   own at the same address.  Only the variables that the lanes are meant to
   share stay behind:

       before expansion   each shared variable gets its slot at %frame
       after it           the frame that GCC has laid out for all the rest
                          becomes an array in local memory

   No statement is rewritten, so it does not matter how a variable is named or
   where the optimisers have put its uses.  To them and to the device alike, it
   is now what a register is.

   The frames of the loops' callees are in local memory already, in an array of
   a fixed size.  The last passes here give that array the size that is needed.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/simd-loops.h"

#include "gimple/common/pass.h"
#include "gimple/lift/lift.h"

static const char frame_symbol[] = "__gpuxform_lane_frame";

/* A part of the frame.  The alignment is in bytes.  */
struct area
{
  int64_t bytes = 0;
  unsigned alignment = 1;
};

/* Those of the current function.  */
static area shared_area, lane_area;
static int stock_reserve;

/* Of the variables that the optimisers make, only an array that was an alloca
   can be shared.  */

bool
gx_lane_variable_p (tree decl)
{
  gx_simd_function *simd = gx_current_simd_function ();
  if (!simd || !VAR_P (decl))
    return false;
  if (gx_owner *owner = simd->owners.get (DECL_UID (decl)))
    return owner->loop >= 0
           && simd->loops[owner->loop].state != gx_simd_loop::SERIAL;
  return simd->lane_frame
         && !(simd->had_alloca && TREE_CODE (TREE_TYPE (decl)) == ARRAY_TYPE);
}

bool
gx_may_need_slot_p (tree type)
{
  return !(INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type)
           || SCALAR_FLOAT_TYPE_P (type))
         || int_size_in_bytes (type) > UNITS_PER_WORD;
}

static gx_simd_function *
function_with_lane_frame ()
{
  gx_simd_function *simd = gx_current_simd_function ();
  return simd && simd->lane_frame ? simd : NULL;
}

/* Give the shared variables of FUN their slots.  These name the frame pointer
   itself, where expansion names a virtual register.  */

static void
place_shared_variables (function *fun)
{
  shared_area = lane_area = {};
  if (!function_with_lane_frame ())
    return;
  for (const gx_local *local : gx_locals (fun, gx_automatic_in_memory_p))
    if (tree decl = local->decl;
        !gx_lane_variable_p (decl) && gx_in_frame_p (*local))
      {
        unsigned alignment = LOCAL_DECL_ALIGNMENT (decl) / BITS_PER_UNIT;
        int64_t offset = ROUND_UP (shared_area.bytes, (int64_t) alignment);
        shared_area = { offset + MAX (tree_to_shwi (DECL_SIZE_UNIT (decl)), 1),
                        MAX (shared_area.alignment, alignment) };
        rtx home
            = gen_rtx_MEM (DECL_MODE (decl),
                           plus_constant (Pmode, frame_pointer_rtx, offset));
        set_mem_attributes (home, decl, true);
        SET_DECL_RTL (decl, home);
      }
}

static void
replace_frame (rtx *expression, rtx base)
{
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (i, array, expression, NONCONST)
  if (**i == virtual_stack_vars_rtx)
    **i = base;
}

/* Move the frame that expansion has laid out for FUN to local memory.  */

static void
move_frame (function *fun)
{
  if (!function_with_lane_frame ())
    return;
  lane_area = { get_frame_size ().to_constant (),
                crtl->stack_alignment_needed / BITS_PER_UNIT };
  frame_offset = shared_area.bytes;
  crtl->stack_alignment_needed = MAX (crtl->stack_alignment_needed,
                                      shared_area.alignment * BITS_PER_UNIT);
  if (!lane_area.bytes)
    return;

  rtx base = gen_reg_rtx (Pmode);
  mark_reg_pointer (base, lane_area.alignment * BITS_PER_UNIT);
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (INSN_P (insn))
      {
        replace_frame (&PATTERN (insn), base);
        replace_frame (&REG_NOTES (insn), base);
        if (CALL_P (insn))
          replace_frame (&CALL_INSN_FUNCTION_USAGE (insn), base);
      }
  insert_insn_on_edge (gen_rtx_SET (base, gx_local_symbol (frame_symbol)),
                       single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun)));
  commit_edge_insertions ();
}

rtx
gx_text_pattern (const char *text)
{
  return gen_rtx_ASM_INPUT_loc (VOIDmode, ggc_strdup (text),
                                BUILTINS_LOCATION);
}

/* GCC starts the frames of a loop's callees at a multiple of 8, and they
   assume one of 16.  */

static void
align_callee_frames ()
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONJUMP_INSN_P (insn) && recog_memoized (insn) >= 0
        && startswith (get_insn_name (INSN_CODE (insn)), "omp_simt_enter"))
      insn = emit_insn_after (
          gx_text_pattern ("and.b64 %stack, %stack, -16;"
                           " st.shared.u64 [%sspslot], %stack;"),
          insn);
}

/* Declare the lanes' frame, set the room for their callees while FUN is
   printed, and note what it takes of the stacks.  */

static void
finish_frame (function *fun)
{
  gx_function *fn = gx_function_of (gx_current_unit (), fun->decl);
  gx_simd_function *simd = gx_current_simd_function ();
  bool leaf_p = leaf_function_p ();
  fn->stack.soft_bytes = ROUND_UP (get_frame_size ().to_constant (), 16)
                         + crtl->outgoing_args_size.to_constant ()
                         + (crtl->stack_alignment_needed > BIGGEST_ALIGNMENT
                                ? crtl->stack_alignment_needed / BITS_PER_UNIT
                                : 0);
  fn->stack.moves = !leaf_p && (fn->stack.soft_bytes || fn->stack.has_lanes);
  gx_fit_for_lanes (fn);

  stock_reserve = *gx_lane_reserve ();
  if (simd && (simd->lane_frame || simd->callee_bytes))
    *gx_lane_reserve () = simd->callee_bytes;
  if (simd && simd->callee_bytes && fn->stack.has_lanes && !leaf_p)
    align_callee_frames ();
  if (lane_area.bytes)
    {
      char *text
          = xasprintf (".local .align %u .b8 %s[%" PRId64 "];",
                       lane_area.alignment, frame_symbol, lane_area.bytes);
      emit_insn_after (gx_text_pattern (text), get_insns ());
      free (text);
    }
  fn->frame_bytes += lane_area.bytes;
  fn->lane_storage_bytes += lane_area.bytes;
  if (fn->stack.has_lanes)
    fn->stack.lane_bytes
        = fn->lane_storage_bytes + (leaf_p ? 0 : *gx_lane_reserve ());
}

static void
restore_reserve (function *)
{
  *gx_lane_reserve () = stock_reserve;
}

GX_DEFINE_PASS (shared_frame) = { .gate = gx_simd_lanes_p,
                                  .run = place_shared_variables,
                                  .skip = place_shared_variables };
GX_DEFINE_PASS (lane_frame) = { .gate = gx_simd_lanes_p, .run = move_frame };
GX_DEFINE_PASS (finish_frame)
    = { .gate = gx_simd_lanes_p, .run = finish_frame };
GX_DEFINE_PASS (restore_reserve)
    = { .gate = gx_simd_lanes_p, .run = restore_reserve };
