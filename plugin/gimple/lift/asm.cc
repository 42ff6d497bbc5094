/* Lift asm statements.

   The annotations of gpuxform.h are asms, and become probes or overrule the
   analysis.  Any other asm is unknown code: its outputs vary on every axis.
   Its text is read only to recognise a barrier or a fence, the asms of a flat
   kernel or a block kernel, and those that stand for libm.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/lifter.h"

#include "gimple/common/annotations.h"
#include "gimple/common/flat.h"

extern "C"
{
#include "target/nvptx-math.h"
#include "target/nvptx-reduction.h"
#include "target/nvptx-team.h"
}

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

/* The asms by which a flat kernel reads the thread's position on each axis,
   and the size of the launch there.  */
static const char *const position_reads[GX_N_AXES]
    = { "mov.u32 %0, %%ctaid.x;", "mov.u32 %0, %%tid.y;",
        "mov.u32 %0, %%tid.x;" };
static const char *const size_reads[GX_N_AXES]
    = { "mov.u32 %0, %%nctaid.x;", "mov.u32 %0, %%ntid.y;",
        "mov.u32 %0, %%ntid.x;" };

/* Return the axis for which STMT, in a flat kernel, is one of READS; or -1. */

static int
axis_read (const gx_lifter &l, const gasm *stmt, const char *const *reads)
{
  for (int axis = 0; l.fn->flat && axis < GX_N_AXES; axis++)
    if (gimple_asm_noutputs (stmt) == 1
        && strcmp (gimple_asm_string (stmt), reads[axis]) == 0)
      return axis;
  return -1;
}

bool
gx_flat_position_p (const gx_lifter &l, const gasm *stmt)
{
  return axis_read (l, stmt, position_reads) >= 0;
}

/* Note that OUTPUT, of the statement in hand, decides which work a lane does.
   WHAT is the user's term for that statement.  */

static void
note_scheduling_output (gx_lifter &l, tree output, const char *what)
{
  if (TREE_CODE (output) == SSA_NAME)
    l.names[SSA_NAME_VERSION (output)].schedule = l.note;
  gx_describe (l, what);
}

/* Return the result of STMT, whose text is gx_flat_lane_template.  */

static gx_id
emit_lane_index (gx_lifter &l, gasm *stmt, tree type)
{
  auto input = [&] (unsigned i) {
    return gx_lift_value (l, TREE_VALUE (gimple_asm_input_op (stmt, i)));
  };
  gx_id warp = gx_lift_value (l, build_int_cst (type, GX_FLAT_WARP));
  gx_id first = gx_emit (l, GX_OP_PURE, type, { input (0), warp });
  l.insn (first).code = GX_CODE_MULT;
  gx_id id = gx_emit (l, GX_OP_ADD, type, { first, input (1) });
  l.insn (id).flags |= GX_INSN_NON_NEGATIVE;
  return id;
}

/* If STMT is one of the asms for the teams of a block kernel, lift it.
   Otherwise return GX_NONE.  A barrier orders memory for the whole team, so
   unlike a lock it does not make threads see different values.  */

static gx_id
lift_team_asm (gx_lifter &l, gasm *stmt)
{
  auto is_p = [stmt] (const char *text) {
    return strcmp (gimple_asm_string (stmt), text) == 0;
  };
  if (is_p (gx_block_barrier_template) || is_p (gx_team_barrier_template))
    {
      gx_id id = gx_emit (l, GX_OP_EXTERN, void_type_node);
      l.insn (id).sync = gx_sync_of_statement (l.target, stmt);
      l.fn->has_barrier = true;
      gx_describe (l, "the barrier");
      return id;
    }
  if (is_p (gx_filler_template))
    return gx_emit (l, GX_OP_PURE, void_type_node);
  if (!is_p (gx_narrow_template) && !is_p (gx_among_template))
    return GX_NONE;

  tree output = TREE_VALUE (gimple_asm_output_op (stmt, 0));
  tree count
      = TREE_VALUE (gimple_asm_input_op (stmt, gimple_asm_ninputs (stmt) - 1));
  gx_id id = gx_emit (l, GX_OP_PURE, TREE_TYPE (output),
                      { gx_lift_value (l, count) });
  l.insn (id).code = GX_CODE_TEAM_SIZE;
  if (is_p (gx_among_template))
    {
      l.insn (id).code = GX_CODE_AMONG;
      l.insn (id).adds = GX_WORKER | GX_LANE;
      note_scheduling_output (l, output, "the choice of threads");
    }
  return gx_lift_write (l, output, id);
}

/* If STMT is one of the asms that flat-lower.cc puts into a flat kernel, lift
   it.  Otherwise return GX_NONE.  The last output of a reduction picks the
   lane that stores the total.  */

static gx_id
lift_flat_asm (gx_lifter &l, gasm *stmt)
{
  unsigned n_outputs = gimple_asm_noutputs (stmt);
  if (!n_outputs)
    return GX_NONE;
  tree output = TREE_VALUE (gimple_asm_output_op (stmt, n_outputs - 1));
  tree type = TREE_TYPE (output);
  const char *what = l.fn->kind == GX_KERNEL && !gx_block_threads (l.fun->decl)
                         ? "the parallel loop"
                     : axis_read (l, stmt, position_reads) == GX_AXIS_GANG
                         ? "the team number"
                         : "the thread number";
  if (axis_read (l, stmt, size_reads) >= 0)
    return gx_lift_write (l, output, gx_emit (l, GX_OP_PURE, type));
  if (int axis = axis_read (l, stmt, position_reads); axis >= 0)
    {
      note_scheduling_output (l, output, what);
      gx_id id = gx_emit_position (l, type, 1 << axis);
      l.insn (id).imm = axis == GX_AXIS_LANE ? GX_FLAT_WARP : 0;
      return gx_lift_write (l, output, id);
    }
  if (strcmp (gimple_asm_string (stmt), gx_flat_lane_template) == 0)
    {
      note_scheduling_output (l, output, what);
      return gx_lift_write (l, output, emit_lane_index (l, stmt, type));
    }
  if (!gx_reduction_template_p (gimple_asm_string (stmt)))
    return GX_NONE;
  gx_id id = lift_unknown_asm (l, stmt);
  note_scheduling_output (l, output, "the reduction");
  return id;
}

/* Lift STMT, which stands for a function of libm.  */

static gx_id
lift_math (gx_lifter &l, gasm *stmt)
{
  auto_vec<gx_id, 2> operands;
  for (unsigned i = 0; i < gimple_asm_ninputs (stmt); i++)
    operands.safe_push (
        gx_lift_value (l, TREE_VALUE (gimple_asm_input_op (stmt, i))));
  gx_id last = GX_NONE;
  for (unsigned i = 0; i < gimple_asm_noutputs (stmt); i++)
    {
      tree output = TREE_VALUE (gimple_asm_output_op (stmt, i));
      last = gx_lift_write (
          l, output, gx_emit (l, GX_OP_PURE, TREE_TYPE (output), operands));
    }
  return last;
}

bool
gx_math_asm_p (const gimple *stmt)
{
  const gasm *assembly = dyn_cast<const gasm *> (stmt);
  return assembly && gx_math_template_p (gimple_asm_string (assembly));
}

gx_id
gx_lift_asm (gx_lifter &l, gasm *stmt)
{
  if (gx_math_asm_p (stmt))
    return lift_math (l, stmt);
  if (l.unit->fences.contains (stmt))
    return lift_fence (l, stmt);
  if (l.fn->flat)
    for (auto lift : { lift_flat_asm, lift_team_asm })
      if (gx_id id = lift (l, stmt); id != GX_NONE)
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
