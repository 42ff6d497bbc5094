/* Lift asm statements.

   The annotations of gpuxform.h are asms, and become probes or overrule the
   analysis.  Any other asm is unknown code: its outputs vary on every axis.
   Its text is read only to recognise a barrier or a fence.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/lifter.h"

#include "gimple/common/annotations.h"

/* Lift STMT, a probe of KIND.  */

static gx_id
lift_probe (gx_lifter &l, const gasm *stmt, gx_probe kind)
{
  tree operand = TREE_VALUE (gimple_asm_input_op (stmt, 0));
  tree serial = TREE_VALUE (gimple_asm_input_op (stmt, 2));
  tree type = TREE_TYPE (operand);
  gx_id id = gx_emit (l, GX_OP_PROBE, type, { gx_lift_read (l, operand) });
  gx_insn &probe = l.insn (id);
  probe.imm = kind;
  probe.flags |= probe.bits ? GX_INSN_INTEGER : 0;
  probe.flags |= probe.bits && !TYPE_UNSIGNED (type) ? GX_INSN_SIGNED : 0;
  l.fn->notes.at[l.note].name = gx_user_name (l, operand);
  l.fn->notes.at[l.note].serial
      = tree_fits_shwi_p (serial) ? tree_to_shwi (serial) : 0;
  l.unit->has_probes = true;
  return id;
}

/* Lift STMT, which is GPUXFORM_UNIFORM if UNIFORM_P and else
 * GPUXFORM_DIVERGENT.
 */

static gx_id
lift_overruling (gx_lifter &l, gasm *stmt, bool uniform_p)
{
  tree output = TREE_VALUE (gimple_asm_output_op (stmt, 0));
  gx_id value = gx_lift_read (l, TREE_VALUE (gimple_asm_input_op (stmt, 1)));
  gx_id id = gx_emit (l, GX_OP_PURE, TREE_TYPE (output), { value });
  l.insn (id).adds = uniform_p ? 0 : GX_ALL_AXES;
  l.insn (id).drops |= uniform_p ? GX_LANE : 0;
  gx_describe (l, uniform_p ? "GPUXFORM_UNIFORM" : "GPUXFORM_DIVERGENT");
  return gx_lift_write (l, output, id);
}

static gx_id
lift_unknown_asm (gx_lifter &l, gasm *stmt)
{
  auto_vec<gx_id, 8> operands;
  for (unsigned i = 0; i < gimple_asm_ninputs (stmt); i++)
    {
      tree input = TREE_VALUE (gimple_asm_input_op (stmt, i));
      operands.safe_push (is_gimple_val (input) ? gx_lift_value (l, input)
                                                : gx_lift_address (l, input));
    }
  gx_id effect = gx_emit (l, GX_OP_EXTERN, NULL_TREE, operands), last = effect;
  l.insn (effect).adds = GX_ALL_AXES;
  l.insn (effect).sync = gx_sync_of_statement (l.target, stmt);
  if (gimple_vdef (stmt))
    l.insn (effect).flags |= GX_INSN_ACQUIRES | GX_INSN_RETAINS;
  gx_describe (l, "an asm statement");

  for (unsigned i = 0; i < gimple_asm_noutputs (stmt); i++)
    {
      tree output = TREE_VALUE (gimple_asm_output_op (stmt, i));
      gx_id value = gx_emit (l, GX_OP_PURE, TREE_TYPE (output), { effect });
      last = gx_lift_write (l, output, value);
    }
  return last;
}

/* Lift STMT, one of the plugin's own fences.  It adds no divergence.  */

static gx_id
lift_fence (gx_lifter &l, const gasm *stmt)
{
  gx_id id = gx_emit (l, GX_OP_PURE, void_type_node);
  l.insn (id).sync = gx_sync_of_statement (l.target, stmt);
  return id;
}

/* If STMT only reads one of nvptx's registers for the thread's position or for
   the size of the launch, as a flat kernel does, lift it.  Otherwise return
   GX_NONE.  */

static gx_id
lift_special_register (gx_lifter &l, gasm *stmt)
{
  static const char *const reads[GX_N_AXES][2]
      = { { "mov.u32 %0, %%ctaid.x;", "mov.u32 %0, %%nctaid.x;" },
          { "mov.u32 %0, %%tid.y;", "mov.u32 %0, %%ntid.y;" },
          { "mov.u32 %0, %%tid.x;", "mov.u32 %0, %%ntid.x;" } };
  for (int axis = 0; axis < GX_N_AXES; axis++)
    for (bool size_p : { false, true })
      if (gimple_asm_noutputs (stmt) == 1
          && strcmp (gimple_asm_string (stmt), reads[axis][size_p]) == 0)
        {
          tree output = TREE_VALUE (gimple_asm_output_op (stmt, 0));
          tree type = TREE_TYPE (output);
          if (size_p)
            return gx_lift_write (l, output, gx_emit (l, GX_OP_PURE, type));
          if (TREE_CODE (output) == SSA_NAME)
            l.names[SSA_NAME_VERSION (output)].schedule = l.note;
          gx_describe (l, "the parallel loop");
          return gx_lift_write (l, output,
                                gx_emit_position (l, type, 1 << axis));
        }
  return GX_NONE;
}

gx_id
gx_lift_asm (gx_lifter &l, gasm *stmt)
{
  if (l.unit->fences.contains (stmt))
    return lift_fence (l, stmt);
  if (gx_id id = lift_special_register (l, stmt); id != GX_NONE)
    return id;
  switch (unsigned HOST_WIDE_INT tag = gx_annotation_tag (stmt))
    {
    case GPUXFORM_TAG_SHOW:
    case GPUXFORM_TAG_EXPECT_UNIFORM:
      return lift_probe (l, stmt,
                         tag == GPUXFORM_TAG_SHOW ? GX_PROBE_SHOW
                                                  : GX_PROBE_EXPECT_UNIFORM);
    case GPUXFORM_TAG_UNIFORM:
    case GPUXFORM_TAG_DIVERGENT:
      return lift_overruling (l, stmt, tag == GPUXFORM_TAG_UNIFORM);
    default:
      return lift_unknown_asm (l, stmt);
    }
}
