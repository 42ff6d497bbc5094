/* Print a decoded instruction in the syntax of LLVM, for messages and so that
   the decoder can be compared with llvm-objdump.  Everything comes from the
   fields that the interpreter uses.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "program.h"

struct printer
{
  FILE *out;
  const struct gcn_insn *insn;
  const char *separator; /* To go before the next operand.  */
};

static void
print_constant (FILE *out, uint64_t value, char kind)
{
  bool wide_p = gcn_words (kind) > 1;
  int64_t number = wide_p ? (int64_t) value : (int32_t) value;
  if (kind == 'k' || kind == 'K' || kind == 'j')
    {
      fprintf (out, kind == 'j' ? "%u" : "0x%x", (uint16_t) value);
      return;
    }
  for (int i = 0; i < GCN_N_REALS; i++)
    if (value == (wide_p ? gcn_reals[i].twice : gcn_reals[i].single))
      {
        fputs (gcn_reals[i].text, out);
        return;
      }
  if (number >= -16 && number <= 64)
    fprintf (out, "%ld", number);
  else
    fprintf (out, "0x%x", (uint32_t) (kind == 'd' ? value >> 32 : value));
}

static void
print_register (FILE *out, unsigned index, unsigned words)
{
  static const char *const names[GCN_SCRATCH]
      = { [GCN_VCC - 4] = "flat_scratch",
          [GCN_VCC] = "vcc",
          [GCN_M0] = "m0",
          [GCN_EXEC] = "exec",
          [GCN_SCC] = "src_scc",
          [GCN_VCCZ] = "src_vccz",
          [GCN_EXECZ] = "src_execz",
          [GCN_SHARED_BASE] = "src_shared_base" };
  char file = index >= GCN_A0 ? 'a' : index >= GCN_V0 ? 'v' : 's';
  unsigned number
      = file == 's' ? index
                    : (index - (file == 'a' ? GCN_A0 : GCN_V0)) / GCN_LANES;
  const char *name = file == 's' ? names[index & ~1U] : NULL;
  bool half_p = words == 1 && index != GCN_M0 && index < GCN_ZERO;
  if (name)
    fprintf (out, "%s%s", name, !half_p ? "" : index % 2 ? "_hi" : "_lo");
  else if (words == 1)
    fprintf (out, "%c%u", file, number);
  else
    fprintf (out, "%c[%u:%u]", file, number, number + words - 1);
}

static void
start_operand (struct printer *p)
{
  fputs (p->separator, p->out);
  p->separator = ", ";
}

static void
print_operand (struct printer *p, struct gcn_operand operand, char kind)
{
  bool call_p
      = operand.negated && operand.index == GCN_ZERO && !operand.absolute;
  if (!gcn_words (kind))
    return;
  start_operand (p);
  fputs (operand.sign_extends ? "sext("
         : call_p             ? "neg("
         : operand.negated    ? "-"
                              : "",
         p->out);
  fputs (operand.absolute ? "|" : "", p->out);
  if (operand.index == GCN_ZERO)
    print_constant (p->out, operand.constant, kind);
  else
    print_register (p->out, operand.index, gcn_words (kind));
  fputs (operand.absolute                 ? "|"
         : operand.sign_extends || call_p ? ")"
                                          : "",
         p->out);
}

static void
print_name (FILE *out, const struct gcn_image *image,
            const struct gcn_insn *insn)
{
  static const char *const suffixes[]
      = { "", "_e32", "_e64", "_sdwa", "_dpp" };
  const struct gcn_opcode *opcode = insn->opcode;
  const char *name = opcode->name, *carry = strstr (name, "_co_");
  if (insn->encoding == GCN_GLOBAL)
    fprintf (out, "global%s", name + strlen ("flat"));
  else if (carry && !image->gfx9_p)
    fprintf (out, "%.*s%s", (int) (carry - name), name,
             carry + strlen ("_co"));
  else
    fputs (name, out);
  if (insn->encoding < sizeof suffixes / sizeof *suffixes
      && opcode->format == GCN_VOP && opcode->code < GCN_VOP3
      && !(opcode->flags & (GCN_SCALAR_RESULT | GCN_WRITES_ACC)))
    fputs (suffixes[insn->encoding], out);
}

static void
print_sdwa (FILE *out, const struct gcn_insn *insn)
{
  static const char *const parts[] = { "BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3",
                                       "WORD_0", "WORD_1", "DWORD" };
  static const char *const rests[] = { "PAD", "SEXT", "PRESERVE" };
  fprintf (out, " dst_sel:%s dst_unused:UNUSED_%s", parts[insn->result.part],
           rests[insn->unused]);
  for (unsigned i = 0; i < 2 && insn->opcode->signature[i + 1]; i++)
    fprintf (out, " src%u_sel:%s", i, parts[insn->sources[i].part]);
}

static void
print_dpp (FILE *out, const struct gcn_insn *insn)
{
  unsigned control = insn->dpp_control;
  if (control < GCN_WAVE_ROR)
    fprintf (out, " row_shr:%u", control - GCN_ROW_SHR);
  else
    fputs (control == GCN_WAVE_ROR       ? " wave_ror:1"
           : control == GCN_ROW_BCAST_15 ? " row_bcast:15"
                                         : " row_bcast:31",
           out);
  fprintf (out, " row_mask:0x%x bank_mask:0x%x%s", insn->row_mask,
           insn->bank_mask, insn->bound_control ? " bound_ctrl:1" : "");
}

/* Print the operands of an instruction that has an address.  */
static void
print_access (struct printer *p)
{
  const struct gcn_insn *insn = p->insn;
  const char *kinds = insn->opcode->signature;
  int64_t offset = (int64_t) insn->base.constant;
  bool based_p = insn->base.index != GCN_ZERO;
  if (insn->opcode->format == GCN_SMEM)
    {
      print_operand (p, kinds[2] ? insn->sources[1] : insn->result,
                     kinds[kinds[2] ? 2 : 0]);
      print_operand (p, insn->sources[0], 'l');
      fprintf (p->out, offset < 0 ? ", -0x%lx" : ", 0x%lx",
               (uint64_t) (offset < 0 ? -offset : offset));
    }
  else
    {
      if (insn->result.index != GCN_ZERO)
        print_operand (p, insn->result, kinds[0]);
      print_operand (p, insn->sources[0], based_p ? 'i' : kinds[1]);
      for (unsigned i = 1; kinds[i + 1]; i++)
        print_operand (p, insn->sources[i], kinds[i + 1]);
      if (based_p)
        print_operand (p, insn->base, 'l');
      else if (insn->encoding == GCN_GLOBAL)
        fputs (", off", p->out);
      if (offset)
        fprintf (p->out, " offset:%ld", offset);
    }
  fputs (insn->glc ? " glc" : "", p->out);
}

void
gcn_print_insn (FILE *out, const struct gcn_image *image,
                const struct gcn_insn *insn)
{
  struct printer p = { out, insn, " " };
  const struct gcn_opcode *opcode = insn->opcode;
  const char *kinds = opcode->signature;
  print_name (out, image, insn);
  if (opcode->format > GCN_SOPP && opcode->format != GCN_VOP && kinds[1])
    {
      print_access (&p);
      return;
    }
  if (opcode->format != GCN_SOPK || kinds[1] != 'i')
    print_operand (&p, insn->result, kinds[0]);
  if (opcode->flags & GCN_CARRY_OUT)
    print_operand (&p, (struct gcn_operand){ .index = insn->carry }, 'm');
  for (unsigned i = 0; kinds[i + 1]; i++)
    print_operand (&p, insn->sources[i], kinds[i + 1]);
  if (insn->encoding == GCN_SDWA)
    print_sdwa (out, insn);
  else if (insn->encoding == GCN_DPP)
    print_dpp (out, insn);
}
