/* The scalar instructions: those of scalar.def, and the flow of control.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"
#include "numbers.h"

/* Return the zeros above the highest one of VALUE, or -1 if there is none.  */
static inline int
leading_zeros (uint64_t value)
{
  return value ? __builtin_clzll (value) : -1;
}

#define SALU(name, format, code, kinds, value, condition)                     \
  static struct gcn_insn *name (struct gcn_wave *wave, struct gcn_insn *insn) \
  {                                                                           \
    uint64_t a = scalar (wave, &insn->sources[0], (kinds)[1]);                \
    uint64_t b = scalar (wave, &insn->sources[1], (kinds)[2]);                \
    uint64_t scc = wave->r[GCN_SCC], d = (uint64_t) (value);                  \
    (void) b, (void) scc;                                                     \
    d = set_scalar (wave, &insn->result, (kinds)[0], d);                      \
    (void) d;                                                                 \
    wave->r[GCN_SCC] = (uint32_t) (condition);                                \
    return insn->next;                                                        \
  }

/* Return the value of OPERAND, which is of KIND.  */
static inline uint64_t
scalar (const struct gcn_wave *wave, const struct gcn_operand *operand,
        char kind)
{
  return operand->constant
         + (gcn_words (kind) == 2 ? gcn_pair (wave, operand->index)
                                  : wave->r[operand->index]);
}

/* Set it to VALUE, and return what it then holds.  */
static inline uint64_t
set_scalar (struct gcn_wave *wave, const struct gcn_operand *operand,
            char kind, uint64_t value)
{
  if (gcn_words (kind) == 1)
    return wave->r[operand->index] = (uint32_t) value;
  if (gcn_words (kind) == 2)
    gcn_set_pair (wave, operand->index, value);
  return value;
}

#include "scalar.def"
#undef SALU

struct gcn_insn *
gcn_run_with_zero_flags (struct gcn_wave *wave, struct gcn_insn *insn)
{
  wave->r[GCN_VCCZ] = !gcn_pair (wave, GCN_VCC);
  wave->r[GCN_EXECZ] = !gcn_pair (wave, GCN_EXEC);
  return insn->opcode->run (wave, insn);
}

#define BRANCH(name, condition)                                               \
  static struct gcn_insn *name (struct gcn_wave *wave, struct gcn_insn *insn) \
  {                                                                           \
    (void) wave;                                                              \
    return (condition) ? insn->next + i32 (insn->sources[0].constant)         \
                       : insn->next;                                          \
  }

BRANCH (s_branch, true)
BRANCH (s_cbranch_scc0, !wave->r[GCN_SCC])
BRANCH (s_cbranch_scc1, wave->r[GCN_SCC])
BRANCH (s_cbranch_vccz, !gcn_pair (wave, GCN_VCC))
BRANCH (s_cbranch_vccnz, gcn_pair (wave, GCN_VCC))
BRANCH (s_cbranch_execz, !gcn_pair (wave, GCN_EXEC))
BRANCH (s_cbranch_execnz, gcn_pair (wave, GCN_EXEC))

static struct gcn_insn *
s_getpc_b64 (struct gcn_wave *wave, struct gcn_insn *insn)
{
  const struct gcn_image *image = wave->launch->image;
  gcn_set_pair (wave, insn->result.index,
                image->base + gcn_offset_of (image, insn->next));
  return insn->next;
}

/* Return the instruction whose address is the source of INSN.  */
static struct gcn_insn *
target_of (const struct gcn_wave *wave, const struct gcn_insn *insn)
{
  const struct gcn_image *image = wave->launch->image;
  uint64_t address = scalar (wave, &insn->sources[0], 'l');
  struct gcn_insn *target = gcn_insn_at (image, address - image->base);
  if (!target)
    gcn_fault (wave, insn, "wild call: %#lx is no address of code", address);
  return target;
}

static struct gcn_insn *
s_setpc_b64 (struct gcn_wave *wave, struct gcn_insn *insn)
{
  /* GCC keeps the return address here, and makes long jumps with others.  */
  enum
  {
    LINK_REGISTER = 18
  };
  struct gcn_insn *target = target_of (wave, insn);
  if (insn->sources[0].index == LINK_REGISTER && wave->depth)
    wave->callers[--wave->depth % GCN_MAX_CALLERS] = NULL;
  return target;
}

static struct gcn_insn *
s_swappc_b64 (struct gcn_wave *wave, struct gcn_insn *insn)
{
  struct gcn_insn *target = target_of (wave, insn);
  s_getpc_b64 (wave, insn);
  wave->callers[wave->depth++ % GCN_MAX_CALLERS] = insn;
  return target;
}

static struct gcn_insn *
s_nop (struct gcn_wave *wave, struct gcn_insn *insn)
{
  (void) wave;
  return insn->next;
}

static struct gcn_insn *
s_sleep (struct gcn_wave *wave, struct gcn_insn *insn)
{
  return gcn_yield (wave, insn);
}

static struct gcn_insn *
s_trap (struct gcn_wave *wave, struct gcn_insn *insn)
{
  gcn_fault (wave, insn, "trap");
}

static struct gcn_insn *
s_endpgm (struct gcn_wave *wave, struct gcn_insn *insn)
{
  wave->state = GCN_ENDED;
  wave->group->n_live--;
  gcn_try_barrier (wave->launch, wave->group);
  return gcn_yield (wave, insn);
}

static struct gcn_insn *
s_barrier (struct gcn_wave *wave, struct gcn_insn *insn)
{
  wave->pc = insn->next;
  wave->state = GCN_AT_BARRIER;
  wave->group->n_waiting++;
  gcn_try_barrier (wave->launch, wave->group);
  return NULL;
}

/* Only a wait for a count of zero is taken to complete any store.  */
static struct gcn_insn *
s_waitcnt (struct gcn_wave *wave, struct gcn_insn *insn)
{
  enum
  {
    VMCNT_BITS = 0xc00f,
    LGKMCNT_BITS = 0x0f00
  };
  if (!(insn->sources[0].constant & VMCNT_BITS))
    wave->pending[GCN_VMCNT].count = 0;
  if (!(insn->sources[0].constant & LGKMCNT_BITS))
    wave->pending[GCN_LGKMCNT].count = 0;
  return insn->next;
}

#define ROW(name, format, code, kinds)                                        \
  { #name, GCN_##format,                                                      \
    code,  kinds,                                                             \
    name,  GCN_##format == GCN_SOP2 && (code) >= 0x2c ? GCN_SINCE_GFX9 : 0 },
#define SALU(name, format, code, kinds, value, condition)                     \
  ROW (name, format, code, kinds)

/* clang-format off */
const struct gcn_opcode gcn_scalar_opcodes[] = {
#include "scalar.def"
  ROW (s_getpc_b64,      SOP1, 0x1c, "l")
  ROW (s_setpc_b64,      SOP1, 0x1d, "-l")
  ROW (s_swappc_b64,     SOP1, 0x1e, "ll")
  ROW (s_nop,            SOPP, 0x00, "-K")
  ROW (s_endpgm,         SOPP, 0x01, "-")
  ROW (s_branch,         SOPP, 0x02, "-j")
  ROW (s_cbranch_scc0,   SOPP, 0x04, "-j")
  ROW (s_cbranch_scc1,   SOPP, 0x05, "-j")
  ROW (s_cbranch_vccz,   SOPP, 0x06, "-j")
  ROW (s_cbranch_vccnz,  SOPP, 0x07, "-j")
  ROW (s_cbranch_execz,  SOPP, 0x08, "-j")
  ROW (s_cbranch_execnz, SOPP, 0x09, "-j")
  ROW (s_barrier,        SOPP, 0x0a, "-")
  ROW (s_waitcnt,        SOPP, 0x0c, "-K")
  ROW (s_sleep,          SOPP, 0x0e, "-K")
  ROW (s_trap,           SOPP, 0x12, "-K")
  { .name = NULL }
};
/* clang-format on */
