/* Write the table of claims for the option "verify".  The analysis ends after
   the code has been written, so the code has only numbered marks (see
   gimple/device/mark.cc), and this table follows it:

     // gpuxform: .claim 12 signed 32 4 "saxpy.c:9: the value of i";

   says that at mark 12 neighbouring lanes differ by 4, read as signed 32-bit
   numbers.  The stride may also be "symbolic".  A mark at which nothing is
   claimed has no line.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/claims.h"

#include <inttypes.h>

gx_id
gx_add_claim_mark (struct gx_claim_marks *marks, struct gx_claim_mark mark)
{
  return GX_PUSH (&marks->arena, marks->list, mark);
}

/* Write TEXT with an underscore for each character that would not survive the
   assembler and a C string.  */

static void
write_plainly (FILE *out, const char *text)
{
  for (; *text; text++)
    putc (*text < ' ' || *text > '~' || *text == '"' || *text == '\\'
                  || *text == '?'
              ? '_'
              : *text,
          out);
}

static const char *
subject_of (const struct gx_insn *insn, struct gx_claim_mark mark)
{
  if (!mark.operand || insn->op == GX_OP_PROBE)
    return "value";
  return insn->op == GX_OP_BRANCH ? "condition" : "address";
}

static void
write_subject (FILE *out, const struct gx_function *fn,
               struct gx_claim_mark mark)
{
  const struct gx_insn *insn = &fn->insns.at[mark.insn];
  const struct gx_note *note = &fn->notes.at[insn->note];
  write_plainly (out, note->place.file ? note->place.file : fn->name);
  fprintf (out, ":%d: the %s", note->place.line, subject_of (insn, mark));
  if (note->name && (!mark.operand || insn->op == GX_OP_PROBE))
    {
      fputs (" of ", out);
      write_plainly (out, note->name);
    }
  if (note->text)
    {
      fputs (" [", out);
      write_plainly (out, note->text);
      putc (']', out);
    }
}

/* Write what RESULTS have proved at MARK, which has NUMBER, if anything.  */

static void
write_claim (FILE *out, const struct gx_results *results,
             struct gx_claim_mark mark, gx_id number)
{
  const struct gx_function *fn = results->unit->functions.at[mark.function];
  const struct gx_model *model
      = gx_model_of (results->uniformity, mark.function);
  if (!gx_answered_p (model, mark.insn))
    return;
  struct gx_variation variation = mark.operand
                                      ? gx_use_variation (model, mark.insn, 0)
                                      : gx_value_variation (model, mark.insn);
  if (variation.stride == GX_STRIDE_UNKNOWN)
    return;

  const struct gx_insn *insn = &fn->insns.at[mark.insn];
  bool is_unsigned
      = mark.bits == 1
        || (insn->op == GX_OP_PROBE && !(insn->flags & GX_INSN_SIGNED));
  fprintf (out, GX_MARK_PREFIX ".claim %d %s %d ", number,
           is_unsigned ? "unsigned" : "signed", mark.bits);
  if (variation.stride == GX_STRIDE_SYMBOLIC)
    fputs ("symbolic \"", out);
  else
    fprintf (out, "%" PRId64 " \"", variation.step);
  write_subject (out, fn, mark);
  fputs ("\";\n", out);
}

/* The assembler keeps comments only with what follows them, and counts those
   in a row modulo 4096.  So the table is cut into parts, with a variable after
   each.  The first ends GCC's own list of kernels, which is comments too.  */

static void
end_part (FILE *out, gx_id part)
{
  fprintf (out,
           "// BEGIN VAR DEF: __gpuxform_claims_%d\n"
           "\t.global .u8 __gpuxform_claims_%d[1];\n",
           part, part);
}

void
gx_write_claims (FILE *out, const struct gx_claim_marks *marks,
                 const struct gx_results *results)
{
  const gx_id marks_per_part = 4000;
  gx_id part = 0;
  for (gx_id i = 0; i < marks->list.count; i++)
    {
      if (i % marks_per_part == 0)
        end_part (out, part++);
      write_claim (out, results, marks->list.at[i], i);
    }
  end_part (out, part);
}
