/* Keep the functions that lanes call from writing the soft stack's pointer.

   That pointer is one word for the whole warp, so diverged lanes would race on
   it; see core/lane-storage.c.  GCC writes it in each function that has a
   frame and makes calls.  Two changes remove the need:

   - If it is known how much a function's callees take, it leaves them that
     much room and puts its own frame below, with the pointer unchanged:

         pointer ->  +---------+                pointer ->  +---------+
                     | f       |                            | callees |
         in f    ->  +---------+        =>                  +---------+
                     | callees |                            | f       |

   - A call of one of libm's functions that has a frame, or reaches one,
     goes to a copy that keeps its frame in local memory.  GCC installs such a
     build of libm for OpenACC.

   Both are right for a caller without lanes too.  They are made only in a
   function that has a simd loop, or is called by one that has.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/simd-loops.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/call-graph.h"

/* The pieces of PTX that the link needs, in the order of their first use.  */
static vec<const char *> needed_texts;

/* Whether the body of NODE has a simd loop that GCC may give lanes.  Unless
   its summary rules that out, the body is read, a little earlier than GCC
   would, and nothing is done to it.  */

static bool
has_simd_loop_p (cgraph_node *node)
{
  gx_traits own = gx_link_calls ().summary (node).own;
  if (!gx_trait_p (own, GX_TRAIT_SIMD_LOOP)
      && !gx_trait_p (own, GX_TRAIT_NO_SUMMARY))
    return false;
  while (node->clone_of)
    node = node->clone_of;
  if (!node->has_gimple_body_p () || TREE_ASM_WRITTEN (node->decl))
    return false;
  node->get_untransformed_body ();
  function *fun = DECL_STRUCT_FUNCTION (node->decl);
  return fun && !(fun->curr_properties & PROP_gimple_lomp_dev);
}

bool
gx_called_near_lanes_p (cgraph_node *node)
{
  gx_link_graph &graph = gx_link_calls ();
  gx_id id = graph.id_of (node);
  if (id != GX_NONE)
    for (gx_id caller : graph.follow_direct_calls (id, GX_TO_CALLERS))
      if (caller != id && graph.nodes[caller]
          && has_simd_loop_p (graph.nodes[caller]))
        return true;
  return false;
}

/* If CALL is of a library function that has a copy, return where it names that
   function, and set *FUNCTION.  */

static rtx *
copied_callee (rtx_insn *call, const gx_library_function **function)
{
  rtx *callee = &XEXP (XEXP (get_call_rtx_from (call), 0), 0);
  if (!SYMBOL_REF_P (*callee)
      || (SYMBOL_REF_DECL (*callee)
          && !DECL_EXTERNAL (SYMBOL_REF_DECL (*callee))))
    return NULL;
  *function = gx_find_library_function (
      gx_unit_stacks ()->library,
      targetm.strip_name_encoding (XSTR (*callee, 0)));
  return *function && (*function)->copy ? callee : NULL;
}

/* A reference to the copy of FUNCTION.  Its declaration is not external, so
   that GCC writes none.  */

static rtx
symbol_of_copy (const gx_library_function *function)
{
  for (const char *const *text = function->copy; *text; text++)
    if (!needed_texts.contains (*text))
      needed_texts.safe_push (*text);
  char *spelling = concat (GX_COPY_PREFIX, function->symbol, NULL);
  tree name = get_identifier (spelling);
  free (spelling);
  rtx symbol = gen_rtx_SYMBOL_REF (Pmode, IDENTIFIER_POINTER (name));
  SYMBOL_REF_FLAGS (symbol) = SYMBOL_FLAG_FUNCTION;
  tree decl
      = build_decl (BUILTINS_LOCATION, FUNCTION_DECL, name,
                    build_function_type_list (void_type_node, NULL_TREE));
  SET_DECL_ASSEMBLER_NAME (decl, name);
  SET_SYMBOL_REF_DECL (symbol, decl);
  return symbol;
}

/* Put the frame of the current function, whose record is FN, below those of
   its callees, if their size is known.  The back end leaves the pointer alone
   in what it takes for a leaf.  */

static void
leave_room_for_callees (gx_function *fn)
{
  int64_t bytes = gx_callee_frame_bytes (gx_unit_stacks (), fn);
  if (fn->stack.has_lanes)
    return;
  if (bytes < 0 || fn->frame_grows)
    return gx_remark (current_function_decl, UNKNOWN_LOCATION, "repair", false,
                      "did not make the function safe for the lanes of a simd"
                      " loop to call: %s",
                      fn->frame_grows
                          ? "it uses alloca or an array of variable length"
                          : "a callee moves the stack pointer, or may take any"
                            " amount of stack");
  gx_remark (current_function_decl, UNKNOWN_LOCATION, "repair", true,
             "kept the function from moving the stack pointer that the lanes"
             " of a simd loop share");
  frame_offset = ROUND_UP (get_frame_size ().to_constant (), 16) + bytes;
  crtl->is_leaf = true;
  fn->stack.moves = false;

  /* Nothing is known of a function that ends the program.  */
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (CALL_P (insn) && find_reg_note (insn, REG_NORETURN, NULL))
      emit_insn_before (gx_text_pattern ("st.shared.u64 [%sspslot], %stack;"),
                        insn);
}

void
gx_call_library_copy (rtx_insn *call)
{
  const gx_library_function *function;
  if (rtx *callee = copied_callee (call, &function))
    *callee = symbol_of_copy (function);
}

void
gx_fit_for_lanes (gx_function *fn)
{
  auto_vec<rtx_insn *> calls;
  const gx_library_function *function;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (CALL_P (insn) && copied_callee (insn, &function))
      calls.safe_push (insn);
  if ((calls.is_empty () && !fn->stack.moves)
      || !gx_function_changes (current_function_decl).repair
      || (!fn->stack.has_lanes
          && !gx_called_near_lanes_p (
              cgraph_node::get (current_function_decl))))
    return;

  fn->stack.calls_copies = true;
  for (rtx_insn *call : calls)
    {
      rtx *callee = copied_callee (call, &function);
      *callee = symbol_of_copy (function);
      gx_remark (current_function_decl, INSN_LOCATION (call), "repair", true,
                 "called a copy of '%s' that is safe for the lanes of a simd"
                 " loop",
                 function->symbol);
    }
  if (fn->stack.moves)
    leave_room_for_callees (fn);
}

GX_DEFINE_CALLBACK (write_library_copies) (void *, void *)
{
  for (const char *text : needed_texts)
    fputs (text, asm_out_file);
}
