/* Decode machine instructions.

   The leading bits of the first word give the format, and a field of that the
   opcode.  The opcode's row in the tables says which operands there are, and
   the format where their fields lie.  Whatever is not understood, be it an
   opcode, an operand or a modifier, makes the instruction unknown.

   The layouts are those of the chapter "Microcode Formats" in AMD's "Vega
   Instruction Set Architecture".

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "program.h"

/* The codes of operands that are no scalar registers.  */
enum
{
  CODE_ZERO = 128,
  CODE_MINUS_1 = 193,
  CODE_MINUS_16 = 208,
  CODE_SHARED_BASE = 235,
  CODE_FIRST_REAL = 240,
  CODE_SDWA = 249,
  CODE_DPP,
  CODE_VCCZ,
  CODE_EXECZ,
  CODE_SCC,
  CODE_LITERAL = 255,
  CODE_V0,
  NO_BASE = 0x7f
};

const struct gcn_real gcn_reals[GCN_N_REALS]
    = { { "0.5", 0x3800, 0x3f000000, 0x3fe0000000000000 },
        { "-0.5", 0xb800, 0xbf000000, 0xbfe0000000000000 },
        { "1.0", 0x3c00, 0x3f800000, 0x3ff0000000000000 },
        { "-1.0", 0xbc00, 0xbf800000, 0xbff0000000000000 },
        { "2.0", 0x4000, 0x40000000, 0x4000000000000000 },
        { "-2.0", 0xc000, 0xc0000000, 0xc000000000000000 },
        { "4.0", 0x4400, 0x40800000, 0x4010000000000000 },
        { "-4.0", 0xc400, 0xc0800000, 0xc010000000000000 },
        { "0.15915494", 0x3118, 0x3e22f983, 0x3fc45f306dc9c882 } };

struct decoder
{
  const struct gcn_image *image;
  struct gcn_insn *insn;
  const char *kinds; /* The signature.  */
  uint32_t word, second;
  unsigned length; /* In words.  */
  bool known_p, zero_flags_p;
};

/* Return bits LOW to HIGH of WORD.  */
static unsigned
bits (uint32_t word, unsigned high, unsigned low)
{
  return word >> low & ((2U << (high - low)) - 1);
}

/* Return the lowest COUNT bits of VALUE as a signed number.  */
static uint64_t
sign_extend (uint64_t value, unsigned count)
{
  uint64_t sign = UINT64_C (1) << (count - 1);
  return ((value & (2 * sign - 1)) ^ sign) - sign;
}

static struct gcn_operand
constant (uint64_t value)
{
  return (struct gcn_operand){ .constant = value,
                               .index = GCN_ZERO,
                               .part = GCN_WHOLE };
}

/* Return the constant that CODE stands for in an operand of KIND.  */
static uint64_t
constant_of (struct decoder *d, unsigned code, char kind)
{
  if (code <= CODE_MINUS_16)
    return code < CODE_MINUS_1 ? code - CODE_ZERO
                               : (uint64_t) CODE_MINUS_1 - 1 - code;
  if (code - CODE_FIRST_REAL < GCN_N_REALS)
    {
      const struct gcn_real *real = &gcn_reals[code - CODE_FIRST_REAL];
      return kind == 'h'             ? real->half
             : gcn_words (kind) == 1 ? real->single
                                     : real->twice;
    }
  d->known_p &= code == CODE_LITERAL && d->insn->encoding <= GCN_E32;
  d->length = 2;
  return kind == 'd'   ? (uint64_t) d->second << 32
         : kind == 'L' ? sign_extend (d->second, 32)
                       : d->second;
}

/* Return the operand of KIND that has CODE.  */
static struct gcn_operand
operand (struct decoder *d, unsigned code, char kind)
{
  struct gcn_operand result = constant (0);
  unsigned words = gcn_words (kind);
  if (!words)
    return result;
  if (code >= CODE_V0)
    {
      code -= CODE_V0;
      if (code + words > d->insn->n_vgprs)
        d->insn->n_vgprs = (uint16_t) (code + words);
      result.index = (uint16_t) (GCN_V0 + code * GCN_LANES);
      result.spread = GCN_LANES - 1;
    }
  else if (code < CODE_ZERO)
    {
      /* Between these lie the registers of the trap handler.  */
      d->known_p &= code + words <= GCN_VCC + 2
                    || (code >= GCN_M0 && code + words <= CODE_ZERO);
      result.index = (uint16_t) code;
    }
  else if (code == CODE_SHARED_BASE && words == 2)
    result.index = GCN_SHARED_BASE;
  else if (code >= CODE_VCCZ && code <= CODE_SCC)
    {
      result.index = code == CODE_SCC    ? GCN_SCC
                     : code == CODE_VCCZ ? GCN_VCCZ
                                         : GCN_EXECZ;
      d->zero_flags_p |= code != CODE_SCC;
    }
  else
    result.constant
        = constant_of (d, code, kind) & (words == 1 ? UINT32_MAX : UINT64_MAX);
  return result;
}

/* Set source number I from CODE, if the opcode has that many.  */
static void
set_source (struct decoder *d, unsigned i, unsigned code)
{
  if (i + 1 < strlen (d->kinds))
    d->insn->sources[i] = operand (d, code, d->kinds[i + 1]);
}

static void
set_result (struct decoder *d, unsigned code)
{
  d->insn->result = operand (d, code, d->kinds[0]);
  d->known_p &= d->kinds[0] == '-' || code < CODE_ZERO || code >= CODE_V0;
}

/* Make an accumulation register of OPERAND, if it is a vector register.  */
static void
accumulate (struct decoder *d, struct gcn_operand *operand)
{
  d->known_p &= d->image->accumulators_p;
  if (operand->spread)
    operand->index += GCN_A0 - GCN_V0;
}

/* Do that to the data of an access.  */
static void
accumulate_data (struct decoder *d)
{
  accumulate (d, &d->insn->result);
  for (unsigned i = 1; i < 3; i++)
    accumulate (d, &d->insn->sources[i]);
}

/* Find the opcode CODE of FORMAT.  Return false if there is none.  */
static bool
look_up (struct decoder *d, enum gcn_format format, unsigned code)
{
  const struct gcn_opcode *row = format <= GCN_SOPP  ? gcn_scalar_opcodes
                                 : format == GCN_VOP ? gcn_vector_opcodes
                                                     : gcn_memory_opcodes;
  while (row->name && (row->code != code || row->format != format))
    row++;
  d->known_p
      &= row->name && (d->image->gfx9_p || !(row->flags & GCN_SINCE_GFX9));
  d->insn->opcode = row;
  d->insn->run = row->run;
  d->insn->vector_p = (format == GCN_VOP && !(row->flags & GCN_ONE_LANE))
                      || format == GCN_DS || format == GCN_FLAT;
  d->kinds = row->signature;
  return d->known_p;
}

/* Decode SOP1, SOP2 or SOPC, which have their operands in the same places.  */
static void
decode_salu (struct decoder *d, enum gcn_format format, unsigned code)
{
  if (!look_up (d, format, code))
    return;
  set_result (d, bits (d->word, 22, 16));
  set_source (d, 0, bits (d->word, 7, 0));
  set_source (d, 1, bits (d->word, 15, 8));
}

/* Decode SOPK or SOPP.  A register among the sources is the destination's.  */
static void
decode_immediate (struct decoder *d, enum gcn_format format, unsigned code)
{
  if (!look_up (d, format, code))
    return;
  set_result (d, bits (d->word, 22, 16));
  for (unsigned i = 0; d->kinds[i + 1]; i++)
    if (d->kinds[i + 1] == 'i')
      set_source (d, i, bits (d->word, 22, 16));
    else if (d->kinds[i + 1] == 'K')
      d->insn->sources[i] = constant (bits (d->word, 15, 0));
    else
      d->insn->sources[i] = constant ((uint32_t) sign_extend (d->word, 16));
  if (d->kinds[1] == 'j')
    d->known_p &= gcn_insn_at (d->image, gcn_offset_of (d->image, d->insn) + 4
                                             + 4 * sign_extend (d->word, 16))
                  != NULL;
}

/* Decode the second word of SDWA.  */
static void
decode_sdwa (struct decoder *d)
{
  struct gcn_insn *insn = d->insn;
  unsigned codes[] = { bits (d->second, 7, 0), bits (d->word, 16, 9) };
  for (unsigned i = 0; i < 2 && d->kinds[i + 1]; i++)
    {
      unsigned fields = bits (d->second, 23 + 8 * i, 16 + 8 * i);
      set_source (d, i, codes[i] + (bits (fields, 7, 7) ? 0 : CODE_V0));
      insn->sources[i].part = (uint8_t) bits (fields, 2, 0);
      insn->sources[i].sign_extends = bits (fields, 3, 3);
      d->known_p &= bits (fields, 2, 0) <= GCN_WHOLE && !bits (fields, 6, 4);
    }
  insn->result.part = (uint8_t) bits (d->second, 10, 8);
  insn->unused = (uint8_t) bits (d->second, 12, 11);
  d->known_p &= insn->result.part <= GCN_WHOLE
                && insn->unused <= GCN_UNUSED_PRESERVE
                && !bits (d->second, 15, 13);
}

/* Decode the second word of DPP.  */
static void
decode_dpp (struct decoder *d)
{
  struct gcn_insn *insn = d->insn;
  unsigned control = bits (d->second, 16, 8);
  set_source (d, 0, CODE_V0 + bits (d->second, 7, 0));
  insn->dpp_control = (uint16_t) control;
  insn->bound_control = bits (d->second, 19, 19);
  insn->bank_mask = (uint8_t) bits (d->second, 27, 24);
  insn->row_mask = (uint8_t) bits (d->second, 31, 28);
  d->known_p &= !bits (d->second, 23, 20)
                && ((control > GCN_ROW_SHR && control < GCN_ROW_SHR + 16)
                    || control == GCN_WAVE_ROR || control == GCN_ROW_BCAST_15
                    || control == GCN_ROW_BCAST_31);
}

/* Decode VOPC, VOP1 or VOP2, whose masks are all in VCC.  */
static void
decode_short_vop (struct decoder *d, unsigned code)
{
  struct gcn_insn *insn = d->insn;
  unsigned first = bits (d->word, 8, 0);
  if (!look_up (d, GCN_VOP, code))
    return;
  insn->encoding = first == CODE_SDWA  ? GCN_SDWA
                   : first == CODE_DPP ? GCN_DPP
                                       : GCN_E32;
  insn->carry = GCN_VCC;
  set_result (d, code < GCN_VOP2 ? GCN_VCC
                 : insn->opcode->flags & GCN_SCALAR_RESULT
                     ? bits (d->word, 24, 17)
                     : bits (d->word, 24, 17) + CODE_V0);
  if (insn->encoding != GCN_SDWA)
    set_source (d, 1, bits (d->word, 16, 9) + CODE_V0);
  set_source (d, 2, GCN_VCC);
  if (insn->encoding == GCN_E32)
    {
      set_source (d, 0, first);
      return;
    }
  d->length = 2;
  d->known_p
      &= d->kinds[0] == 'i' && d->kinds[1] == 'i' && insn->result.spread;
  insn->run = gcn_run_with_modifiers;
  if (insn->encoding == GCN_SDWA)
    decode_sdwa (d);
  else
    decode_dpp (d);
}

static void
decode_vop3 (struct decoder *d)
{
  struct gcn_insn *insn = d->insn;
  d->length = 2;
  if (!look_up (d, GCN_VOP, bits (d->word, 25, 16)))
    return;
  unsigned flags = insn->opcode->flags;
  if (flags & (GCN_READS_ACC | GCN_WRITES_ACC))
    {
      /* These are packed instructions, whose other fields mean nothing.  */
      set_result (d, bits (d->word, 7, 0) + CODE_V0);
      set_source (d, 0, bits (d->second, 8, 0));
      return;
    }
  unsigned absolute = flags & GCN_CARRY_OUT ? 0 : bits (d->word, 14, 8);
  unsigned negated = bits (d->second, 31, 29);
  insn->encoding = GCN_E64;
  set_result (d, d->kinds[0] == 'm' || flags & GCN_SCALAR_RESULT
                     ? bits (d->word, 7, 0)
                     : bits (d->word, 7, 0) + CODE_V0);
  if (flags & GCN_CARRY_OUT)
    insn->carry = operand (d, bits (d->word, 14, 8), 'm').index;
  for (unsigned i = 0; i < 3; i++)
    {
      set_source (d, i, bits (d->second, 9 * i + 8, 9 * i));
      insn->sources[i].absolute = absolute >> i & 1;
      insn->sources[i].negated = negated >> i & 1;
    }
  if (absolute | negated)
    insn->run = gcn_run_with_modifiers;

  /* There is no op_sel, clamp or omod.  */
  d->known_p &= !((absolute | negated) >> (strlen (d->kinds) - 1))
                && !bits (d->word, 15, 15) && !bits (d->second, 28, 27);
}

static void
decode_smem (struct decoder *d)
{
  struct gcn_insn *insn = d->insn;
  d->length = 2;
  if (!look_up (d, GCN_SMEM, bits (d->word, 25, 18)))
    return;
  insn->glc = bits (d->word, 16, 16);
  set_result (d, bits (d->word, 12, 6));
  if (!d->kinds[1])
    return;
  set_source (d, 0, 2 * bits (d->word, 5, 0));
  set_source (d, 1, bits (d->word, 12, 6));
  insn->base = constant (d->image->gfx9_p ? sign_extend (d->second, 21)
                                          : bits (d->second, 19, 0));

  /* The offset is in no register.  */
  d->known_p &= bits (d->word, 17, 17) && !bits (d->word, 14, 14);
}

static void
decode_ds (struct decoder *d)
{
  d->length = 2;
  if (!look_up (d, GCN_DS, bits (d->word, 24, 17)))
    return;
  set_result (d, bits (d->second, 31, 24) + CODE_V0);
  for (unsigned i = 0; i < 3; i++)
    set_source (d, i, bits (d->second, 8 * i + 7, 8 * i) + CODE_V0);
  d->insn->base = constant (bits (d->word, 15, 0));
  d->known_p &= !bits (d->word, 16, 16); /* It is not for GDS.  */
  if (bits (d->word, 25, 25))
    accumulate_data (d);
}

/* Decode FLAT or GLOBAL.  With a scalar base the address is 32 bits.  */
static void
decode_flat (struct decoder *d)
{
  enum
  {
    FLAT_SEGMENT = 0,
    GLOBAL_SEGMENT = 4,
    FIRST_ATOMIC = 0x40
  };
  struct gcn_insn *insn = d->insn;
  unsigned segment = bits (d->word, 15, 13), base = bits (d->second, 22, 16);
  bool global_p = segment == GLOBAL_SEGMENT;
  d->length = 2;
  if (!look_up (d, GCN_FLAT, bits (d->word, 24, 18)))
    return;
  insn->encoding = global_p ? GCN_GLOBAL : GCN_PLAIN;
  insn->glc = bits (d->word, 16, 16);
  if (insn->opcode->code < FIRST_ATOMIC || insn->glc)
    set_result (d, bits (d->second, 31, 24) + CODE_V0);
  if (global_p && base != NO_BASE)
    insn->base = operand (d, base, 'l');
  insn->sources[0] = operand (d, bits (d->second, 7, 0) + CODE_V0,
                              insn->base.index == GCN_ZERO ? 'l' : 'i');
  set_source (d, 1, bits (d->second, 15, 8) + CODE_V0);
  if (global_p)
    insn->base.constant = sign_extend (d->word, 13);
  else if (d->image->gfx9_p)
    insn->base.constant = bits (d->word, 11, 0);
  d->known_p &= global_p ? d->image->gfx9_p : segment == FLAT_SEGMENT;
  if (bits (d->second, 23, 23))
    accumulate_data (d);
}

static void
decode_by_format (struct decoder *d)
{
  uint32_t word = d->word;
  if (bits (word, 31, 25) == 0x3e)
    decode_short_vop (d, bits (word, 24, 17));
  else if (bits (word, 31, 25) == 0x3f)
    {
      d->known_p = bits (word, 16, 9) < GCN_VOP3 - GCN_VOP1;
      decode_short_vop (d, GCN_VOP1 + bits (word, 16, 9));
    }
  else if (bits (word, 31, 31) == 0)
    decode_short_vop (d, GCN_VOP2 + bits (word, 30, 25));
  else if (bits (word, 31, 23) == 0x17d)
    decode_salu (d, GCN_SOP1, bits (word, 15, 8));
  else if (bits (word, 31, 23) == 0x17e)
    decode_salu (d, GCN_SOPC, bits (word, 22, 16));
  else if (bits (word, 31, 23) == 0x17f)
    decode_immediate (d, GCN_SOPP, bits (word, 22, 16));
  else if (bits (word, 31, 28) == 0xb)
    decode_immediate (d, GCN_SOPK, bits (word, 27, 23));
  else if (bits (word, 31, 30) == 2)
    decode_salu (d, GCN_SOP2, bits (word, 29, 23));
  else if (bits (word, 31, 26) == 0x30)
    decode_smem (d);
  else if (bits (word, 31, 26) == 0x34)
    decode_vop3 (d);
  else if (bits (word, 31, 26) == 0x36)
    decode_ds (d);
  else if (bits (word, 31, 26) == 0x37)
    decode_flat (d);
  else
    {
      d->length = 2;
      d->known_p = bits (word, 31, 26) == 0x38;
      look_up (d, GCN_MUBUF, bits (word, 24, 18));
    }
}

struct gcn_insn *
gcn_insn_at (const struct gcn_image *image, uint64_t offset)
{
  return offset >= image->code_start && offset < image->code_end
                 && offset % 4 == 0
             ? &image->insns[(offset - image->code_start) / 4]
             : NULL;
}

bool
gcn_decode (struct gcn_image *image, struct gcn_insn *insn)
{
  uint32_t offset = gcn_offset_of (image, insn), words[2] = { 0, 0 };
  uint32_t left = image->code_end - offset;
  memcpy (words, image->bytes + offset,
          left < sizeof words ? left : sizeof words);
  struct decoder d = { image, insn, "", words[0], words[1], 1, true, false };
  struct gcn_operand none = constant (0);
  *insn = (struct gcn_insn){ .result = none,
                             .sources = { none, none, none },
                             .base = none };
  decode_by_format (&d);
  if (d.known_p && insn->opcode->flags & GCN_READS_ACC)
    accumulate (&d, &insn->sources[0]);
  if (d.known_p && insn->opcode->flags & GCN_WRITES_ACC)
    accumulate (&d, &insn->result);
  if (!d.known_p || 4 * d.length > left
      || (d.zero_flags_p && insn->run != insn->opcode->run))
    {
      insn->run = NULL;
      return false;
    }
  if (d.zero_flags_p)
    insn->run = gcn_run_with_zero_flags;
  insn->next = insn + d.length;
  insn->counts = GX_NEW (&image->arena, uint64_t, SIM_N_COUNTERS);
  GX_PUSH (&image->arena, image->decoded, (gx_id) (insn - image->insns));
  return true;
}
