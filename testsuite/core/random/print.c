/* Print a unit of the core IR, for whoever must read a failure.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "program.h"

#include <inttypes.h>

static const char *const op_names[GX_OP_FIRST_FREE] = {
  [GX_OP_CONST] = "const",
  [GX_OP_PARAM] = "param",
  [GX_OP_ADDRESS] = "address",
  [GX_OP_POSITION] = "position",
  [GX_OP_PHI] = "phi",
  [GX_OP_COPY] = "copy",
  [GX_OP_ADD] = "add",
  [GX_OP_SUB] = "sub",
  [GX_OP_MUL] = "mul",
  [GX_OP_SIGN_EXTEND] = "sign-extend",
  [GX_OP_ZERO_EXTEND] = "zero-extend",
  [GX_OP_TRUNCATE] = "truncate",
  [GX_OP_EQUAL] = "equal",
  [GX_OP_ORDER] = "order",
  [GX_OP_SELECT] = "select",
  [GX_OP_PURE] = "pure",
  [GX_OP_LOAD] = "load",
  [GX_OP_STORE] = "store",
  [GX_OP_ATOMIC] = "atomic",
  [GX_OP_EXTERN] = "extern",
  [GX_OP_CALL] = "call",
  [GX_OP_SPAWN] = "spawn",
  [GX_OP_FORK] = "fork",
  [GX_OP_JOIN] = "join",
  [GX_OP_PROBE] = "probe",
  [GX_OP_BRANCH] = "branch",
  [GX_OP_RETURN] = "return",
};

static const char *const flag_names[]
    = { "no-wrap",  "non-negative", "signed", "integer",  "pointer", "wide",
        "constant", "partial",      "death",  "acquires", "retains" };

static void
print_axes (FILE *stream, const char *label, gx_axes axes)
{
  if (axes)
    fprintf (stream, " %s%s%s%s", label, axes & GX_GANG ? ":gang" : "",
             axes & GX_WORKER ? ":worker" : "", axes & GX_LANE ? ":lane" : "");
}

static void
print_insn (FILE *stream, gx_id id, const struct gx_insn *insn)
{
  fprintf (stream, "    v%d = %s", id, op_names[insn->op]);
  if (insn->bits)
    fprintf (stream, ".%d", insn->bits);
  if (insn->imm || insn->op <= GX_OP_ADDRESS)
    fprintf (stream, " #%" PRId64, insn->imm);
  for (gx_id i = 0; i < insn->n_operands; i++)
    fprintf (stream, " v%d", insn->operands[i]);
  for (int flag = 0; flag < LENGTH (flag_names); flag++)
    if (insn->flags >> flag & 1)
      fprintf (stream, " %s", flag_names[flag]);
  print_axes (stream, "adds", insn->adds);
  fputc ('\n', stream);
}

/* The edges in are printed in the order of the PHIs' operands.  */

static void
print_block (FILE *stream, const struct gx_function *fn, gx_id block)
{
  fprintf (stream, "  b%d: from", block);
  for (gx_id e = 0; e < fn->edges.count; e++)
    if (fn->edges.at[e].to == block)
      fprintf (stream, " b%d", fn->edges.at[e].from);
  fputs (", to", stream);
  for (gx_id e = 0; e < fn->edges.count; e++)
    if (fn->edges.at[e].from == block)
      fprintf (stream, " b%d%s", fn->edges.at[e].to,
               fn->edges.at[e].idle ? " (idle)" : "");
  fputc ('\n', stream);
  GX_FOR_INSNS (id, fn, block)
    print_insn (stream, id, &fn->insns.at[id]);
}

void
print_unit (FILE *stream, const struct gx_unit *unit)
{
  for (gx_id f = 0; f < unit->functions.count; f++)
    {
      const struct gx_function *fn = unit->functions.at[f];
      fprintf (stream, "function #%d, %s", f, fn->name);
      print_axes (stream, "entry", fn->entry_axes);
      fputs (fn->unknown_callers ? " unknown-callers\n" : "\n", stream);
      for (gx_id i = 0; i < fn->objects.count; i++)
        {
          fprintf (stream, "  object #%d", i);
          print_axes (stream, "copies", fn->objects.at[i].copies);
          fputs (fn->objects.at[i].traceable ? " traceable\n" : "\n", stream);
        }
      for (gx_id block = 0; block < fn->blocks.count; block++)
        print_block (stream, fn, block);
    }
}
