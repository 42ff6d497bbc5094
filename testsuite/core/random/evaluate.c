/* The meaning of the instructions that compute, load and store.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "thread.h"

/* An address this near to an object was made from that object's.  */
#define NEAR (UINT64_C (1) << 32)

int
project (const struct thread *thread, gx_axes axes)
{
  int id = 0;
  for (int axis = 0; axis < GX_N_AXES; axis++)
    if (axes >> axis & 1)
      id += index_on (thread->launch, thread->id, axis)
            * spacing (thread->launch, axis);
  return id;
}

/* The SIZE bytes at ADDRESS, or null if they are not in an object.  */

static uint8_t *
locate (struct thread *thread, int64_t address, int64_t size, bool write)
{
  for (int depth = 0; depth <= thread->depth; depth++)
    {
      struct frame *frame = &thread->frames[depth];
      const struct gx_function *fn = function_of (thread, frame);
      for (gx_id i = 0; i < fn->objects.count; i++)
        {
          uint64_t offset = (uint64_t) address - frame->addresses[i];
          if (offset + NEAR >= 2 * NEAR)
            continue;
          gx_axes shared = frame->shared | (gx_axes) ~fn->objects.at[i].copies;
          thread->broken |= offset > (uint64_t) (OBJECT_SIZE - size)
                            || (write && thread->running & shared);
          return thread->broken ? NULL : &frame->objects[i][offset];
        }
    }
  return NULL;
}

/* Global memory is noise, which is the same for threads that run together.  */

static uint64_t
load (struct thread *thread, gx_id id, const struct gx_insn *insn,
      int64_t address)
{
  uint64_t value = hash (thread->launch->seed, (uint64_t) address);
  if (insn->flags & GX_INSN_CONSTANT)
    return value;
  if (address == MAILBOX)
    return (uint64_t) thread->mailbox;
  const uint8_t *bytes = locate (thread, address, insn->bits / 8, false);
  if (!bytes)
    return hash (hash (value, thread->epoch),
                 thread->frames[thread->depth].key + (uint64_t) id);
  value = 0;
  for (int i = insn->bits / 8; i-- > 0;)
    value = value << 8 | bytes[i];
  return insn->flags & GX_INSN_PARTIAL ? value & 15 : value;
}

static void
store (struct thread *thread, int64_t address, int64_t size, uint64_t value)
{
  if (address == MAILBOX)
    thread->mailbox = (int64_t) value;
  uint8_t *bytes = locate (thread, address, size, true);
  for (int64_t i = 0; bytes && i < size; i++, value >>= 8)
    bytes[i] = (uint8_t) value;
}

static void
run_store (struct thread *thread, const struct gx_insn *insn,
           const struct gx_insn *value, const int64_t *args)
{
  if (!(insn->flags & GX_INSN_PARTIAL))
    {
      store (thread, args[0], insn->imm ? insn->imm : value->bits / 8,
             (uint64_t) args[1]);
      return;
    }
  uint8_t *byte = locate (thread, args[0], 1, true);
  if (byte)
    *byte = (uint8_t) ((*byte & ~15) | (args[1] & 15));
}

/* Unknown code leaves something different for each thread.  */

static uint64_t
run_foreign (struct thread *thread, const struct gx_insn *insn,
             int64_t address)
{
  uint64_t noise
      = hash (thread->frames[thread->depth].key, (uint64_t) thread->id);
  store (thread, address, 4, noise);
  if (insn->flags & GX_INSN_RETAINS)
    thread->mailbox = address;
  if (insn->flags & GX_INSN_ACQUIRES)
    thread->epoch = hash (1, (uint64_t) thread->id);
  return noise >> 58;
}

static uint64_t
arithmetic (struct thread *thread, const struct gx_insn *insn, int64_t a,
            int64_t b)
{
  int64_t result;
  bool overflowed
      = insn->op == GX_OP_ADD   ? __builtin_add_overflow (a, b, &result)
        : insn->op == GX_OP_SUB ? __builtin_sub_overflow (a, b, &result)
                                : __builtin_mul_overflow (a, b, &result);
  if (insn->flags & GX_INSN_NO_WRAP)
    thread->broken
        |= overflowed || gx_wrap ((uint64_t) result, insn->bits) != result;
  return (uint64_t) result;
}

static uint64_t
pure (gx_id id, const struct gx_insn *insn, const int64_t *args)
{
  uint64_t value = (uint64_t) id;
  for (gx_id i = 0; i < insn->n_operands; i++)
    {
      value = (value ^ (uint64_t) args[i]) * PURE_FACTOR;
      value ^= value >> 32;
    }
  return insn->imm ? value % (uint64_t) insn->imm : value;
}

/* A division by zero, or a shift by too much, stops THREAD.  */

static uint64_t
coded (struct thread *thread, const struct gx_insn *insn, int64_t a, int64_t b)
{
  bool sign = insn->flags & GX_INSN_SIGNED;
  uint64_t mask = UINT64_MAX >> (64 - insn->bits);
  uint64_t x = (uint64_t) a & mask, y = (uint64_t) b & mask;
  bool less = sign ? a < b : x < y;
  if (insn->code == GX_CODE_RSHIFT
          ? y >= insn->bits
          : (insn->code == GX_CODE_DIV || insn->code == GX_CODE_MOD)
                && (!y || (sign && b == -1)))
    {
      thread->broken = true;
      return 0;
    }
  switch (insn->code)
    {
    case GX_CODE_MULT:
      return x * y;
    case GX_CODE_DIV:
      return sign ? (uint64_t) (a / b) : x / y;
    case GX_CODE_MOD:
      return sign ? (uint64_t) (a % b) : x % y;
    case GX_CODE_RSHIFT:
      return x >> y | (sign && a < 0 ? ~(mask >> y) : 0);
    case GX_CODE_MIN:
      return less ? x : y;
    case GX_CODE_MAX:
      return less ? y : x;
    case GX_CODE_AND:
      return x & y;
    default:
      return insn->code == GX_CODE_IOR ? x | y : x ^ y;
    }
}

static uint64_t
position (const struct thread *thread, int axis)
{
  int index = index_on (thread->launch, thread->id, axis);
  return (uint64_t) (axis == GX_AXIS_LANE ? thread->launch->lanes[index]
                                          : index);
}

static uint64_t
compute (struct thread *thread, gx_id id, const int64_t *args)
{
  const struct frame *frame = &thread->frames[thread->depth];
  const struct gx_insn *insns = function_of (thread, frame)->insns.at;
  const struct gx_insn *insn = &insns[id];
  switch (insn->op)
    {
    case GX_OP_CONST:
      return (uint64_t) insn->imm;
    case GX_OP_PARAM:
      return (uint64_t) frame->arguments[insn->imm];
    case GX_OP_ADDRESS:
      return frame->addresses[insn->imm];
    case GX_OP_POSITION:
      return position (thread, __builtin_ctz (insn->adds));
    case GX_OP_COPY:
    case GX_OP_SIGN_EXTEND:
    case GX_OP_TRUNCATE:
      return (uint64_t) args[0];
    case GX_OP_ZERO_EXTEND:
      return (uint64_t) args[0]
             & ((UINT64_C (1) << insns[insn->operands[0]].bits) - 1);
    case GX_OP_ADD:
    case GX_OP_SUB:
    case GX_OP_MUL:
      return arithmetic (thread, insn, args[0], args[1]);
    case GX_OP_EQUAL:
      return args[0] == args[1];
    case GX_OP_ORDER:
      return insn->flags & GX_INSN_SIGNED
                 ? args[0] < args[1]
                 : (uint64_t) args[0] < (uint64_t) args[1];
    case GX_OP_SELECT:
      return (uint64_t) args[args[0] ? 1 : 2];
    case GX_OP_PURE:
      if (insn->code)
        return coded (thread, insn, args[0], args[1]);
      return insn->imm == DISGUISE ? (uint64_t) args[0]
                                   : pure (id, insn, args);
    case GX_OP_LOAD:
      return load (thread, id, insn, args[0]);
    case GX_OP_STORE:
      run_store (thread, insn, &insns[insn->operands[1]], args);
      return 0;
    case GX_OP_ATOMIC:
    case GX_OP_EXTERN:
      return run_foreign (thread, insn, args[0]);
    default:
      return 0;
    }
}

int64_t
evaluate (struct thread *thread, gx_id id, const int64_t *args)
{
  const struct gx_insn *insn
      = &function_of (thread, &thread->frames[thread->depth])->insns.at[id];
  int64_t value = gx_wrap (compute (thread, id, args), insn->bits);
  thread->broken |= insn->flags & GX_INSN_NON_NEGATIVE && value < 0;
  thread->broken |= insn->op == GX_OP_POSITION && insn->imm
                    && position (thread, __builtin_ctz (insn->adds))
                           >= (uint64_t) insn->imm;
  return value;
}
