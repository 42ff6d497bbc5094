/* Provenance: a flow-insensitive points-to analysis, with a bit for each part
   of memory.

   The analysis ignores the order of instructions and the contents of single
   objects.  An address is followed through every operation, also while an
   integer holds it.  Once stored, it has escaped, and any pointer that is
   loaded may be it.

   A plain number counts as a pointer into global memory, and gives way when it
   is added to an address:

       &tile + i          tile
       c ? &tile : a      tile or global memory
       &tile + (a - &tile), in integers
                          tile or global memory: the difference is "mixed",
                          and a mixed number does not give way

   Each function is then summarised for its callers, in the order in which GCC
   compiled them, which is mostly callees first.  A callee that comes later, as
   in recursion, counts as unknown, so one pass is enough.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/provenance.h"

#include "core/assertions.h"
#include "core/dataflow.h"

enum
{
  MIXED = 1 << 5,    /* An address went into it other than by addition.  */
  WINDOW = 1 << 6,   /* The start of shared memory.  */
  UNFENCED = 1 << 7, /* No memory: it flows from the entry up to a fence.  */
  NO_ADDRESS = GX_MEMORY_GLOBAL | MIXED
};

/* Return the bit for NUMBER among the COUNT from FIRST on.  The last of them
   stands for all higher numbers.  */

static gx_memory
numbered (int first, int count, int64_t number)
{
  return UINT64_C (1) << (first + (number < count ? number : count - 1));
}

static gx_memory
operand (const struct gx_provenance *p, const struct gx_insn *insn, gx_id k)
{
  return insn->operands[k] == GX_NONE ? 0 : p->of[insn->operands[k]];
}

/* The union of INSN's operands from FIRST on.  */

static gx_memory
operands_from (const struct gx_provenance *p, const struct gx_insn *insn,
               gx_id first)
{
  gx_memory all = 0;
  for (gx_id k = first; k < insn->n_operands; k++)
    all |= operand (p, insn, k);
  return all;
}

static gx_memory
addresses (gx_memory memory)
{
  return memory & ~(gx_memory) NO_ADDRESS;
}

/* Return what a number may point into that is computed, other than by
   addition, from values that point into MEMORY.  */

static gx_memory
mix (gx_memory memory)
{
  return addresses (memory) ? memory | NO_ADDRESS : memory;
}

/* Whether adding to VALUE is pointer arithmetic, which stays in its object. A
   cast of an integer is not trusted, as the loop optimisers make those.  */

static bool
base_p (const struct gx_insn *value)
{
  return value->op == GX_OP_ADDRESS
         || (value->op == GX_OP_PURE && !value->n_operands && !value->adds
             && value->bits)
         || (value->flags & GX_INSN_POINTER && value->op != GX_OP_COPY);
}

/* Return what the addition INSN may point into.  */

static gx_memory
sum (const struct gx_provenance *p, const struct gx_insn *insn)
{
  gx_memory a = operand (p, insn, 0), b = operand (p, insn, 1);
  if (a & WINDOW)
    return addresses (b) | (b & GX_MEMORY_GLOBAL ? GX_MEMORY_BUFFER : 0);
  if (base_p (&p->fn->insns.at[insn->operands[0]]))
    return a;
  return (a | b) & MIXED ? a | b
                         : addresses (a | b) | (a & b & GX_MEMORY_GLOBAL);
}

/* Translate MEMORY from the terms of CALL's callee to those of P's function.
 */

static gx_memory
at_call (const struct gx_provenance *p, const struct gx_insn *call,
         gx_memory memory)
{
  gx_memory here = memory & ~GX_MEMORY_CALLERS;
  if (memory & GX_MEMORY_ESCAPED)
    here |= p->escaped;
  for (gx_id k = 0; k < call->n_operands; k++)
    if (memory
        & numbered (GX_MEMORY_FIRST_PARAMETER, GX_MEMORY_N_PARAMETERS, k))
      here |= operand (p, call, k);
  return here;
}

/* Return the summary of CALL, in the callee's terms.  Code outside the unit
   can reach shared memory only through pointers.  */

static struct gx_summary
summary_of_call (const struct gx_provenance *p, const struct gx_insn *call)
{
  const struct gx_summaries *summaries = p->summaries;
  gx_memory reach = GX_MEMORY_CALLERS;
  bool retains = call->op != GX_OP_EXTERN || call->flags & GX_INSN_RETAINS;
  if (retains || call->flags & GX_INSN_READ_ONLY)
    reach |= GX_MEMORY_GLOBAL;
  if (call->op != GX_OP_EXTERN)
    {
      if (call->imm < summaries->of.count && summaries->of.at[call->imm].known)
        return summaries->of.at[call->imm];
      if (summaries->unit->functions.at[call->imm]->gang_routine)
        reach |= GX_MEMORY_FOREIGN;
    }
  gx_memory writes = call->flags & GX_INSN_READ_ONLY ? 0 : reach;
  return (struct gx_summary){ .result = reach | GX_MEMORY_GLOBAL,
                              .escapes = retains ? GX_MEMORY_PARAMETERS : 0,
                              .touches = reach,
                              .writes = writes,
                              .atomics = call->op == GX_OP_CALL ? reach : 0,
                              .pending = writes };
}

/* The transfer function: return what instruction ID may point into, from what
   P knows of its operands.  */

static gx_memory
transfer (const struct gx_provenance *p, gx_id id)
{
  const struct gx_insn *insn = &p->fn->insns.at[id];
  bool wide = insn->flags & GX_INSN_WIDE;
  if (!wide && !insn->bits)
    return GX_MEMORY_GLOBAL;
  switch (insn->op)
    {
    case GX_OP_ADDRESS:
      return p->of[id];
    case GX_OP_PARAM:
      return wide && p->fn->kind != GX_KERNEL ? numbered (
                 GX_MEMORY_FIRST_PARAMETER, GX_MEMORY_N_PARAMETERS, insn->imm)
                                              : GX_MEMORY_GLOBAL;
    case GX_OP_PHI:
    case GX_OP_COPY:
    case GX_OP_SIGN_EXTEND:
    case GX_OP_ZERO_EXTEND:
    case GX_OP_TRUNCATE:
      return operands_from (p, insn, 0);
    case GX_OP_UNWRAPPED:
      return operand (p, insn, 0);
    case GX_OP_SELECT:
      return operands_from (p, insn, 1);
    case GX_OP_ADD:
      return sum (p, insn);
    case GX_OP_SUB:
      return addresses (operand (p, insn, 1))
                 ? mix (operands_from (p, insn, 0))
                 : operand (p, insn, 0);
    case GX_OP_MUL:
    case GX_OP_PURE:
      if (insn->flags & GX_INSN_POINTER && insn->n_operands == 1)
        return operand (p, insn, 0);
      return mix (operands_from (p, insn, 0)) | GX_MEMORY_GLOBAL;
    case GX_OP_LOAD:
    case GX_OP_ATOMIC:
      return GX_MEMORY_GLOBAL
             | (wide && !(insn->flags & GX_INSN_CONSTANT) ? p->escaped : 0);
    case GX_OP_EXTERN:
    case GX_OP_CALL:
      return wide ? at_call (p, insn, summary_of_call (p, insn).result)
                  : GX_MEMORY_GLOBAL;
    default:
      return GX_MEMORY_GLOBAL;
    }
}

/* Return the memory whose address INSN lets escape.  */

static gx_memory
let_escape (const struct gx_provenance *p, const struct gx_insn *insn)
{
  switch (insn->op)
    {
    case GX_OP_STORE:
    case GX_OP_ATOMIC:
      return addresses (operands_from (p, insn, 1));
    case GX_OP_EXTERN:
    case GX_OP_CALL:
    case GX_OP_SPAWN:
      return addresses (at_call (p, insn, summary_of_call (p, insn).escapes));
    default:
      return 0;
    }
}

/* Set OBJECTS to the bit of each object of P's function.  Those in the space
   NAMED get the variables' bits.  */

static void
number_objects (struct gx_provenance *p, enum gx_space named,
                gx_memory *objects)
{
  static const gx_memory spaces[] = { [GX_SPACE_FRAME] = GX_MEMORY_PRIVATE,
                                      [GX_SPACE_BUFFER] = GX_MEMORY_BUFFER,
                                      [GX_SPACE_WINDOW] = WINDOW,
                                      [GX_SPACE_SHARED] = GX_MEMORY_FOREIGN };
  for (int i = 0; i < GX_MEMORY_N_VARIABLES; i++)
    p->variables[i] = GX_NONE;
  for (gx_id object = 0, count = 0; object < p->fn->objects.count; object++)
    if (p->fn->objects.at[object].space != named)
      objects[object] = spaces[p->fn->objects.at[object].space];
    else
      {
        if (count < GX_MEMORY_N_VARIABLES - 1)
          p->variables[count] = object;
        objects[object] = numbered (GX_MEMORY_FIRST_VARIABLE,
                                    GX_MEMORY_N_VARIABLES, count++);
      }
}

static struct gx_provenance
find (struct gx_arena *arena, const struct gx_function *fn,
      const struct gx_summaries *summaries, enum gx_space named)
{
  struct gx_provenance p
      = { .fn = fn,
          .summaries = summaries,
          .of = GX_NEW (arena, gx_memory, fn->insns.count),
          .escaped = fn->kind == GX_KERNEL ? 0 : GX_MEMORY_ESCAPED };
  struct gx_arena scratch = { 0 };
  gx_memory *objects = GX_NEW (&scratch, gx_memory, fn->objects.count);
  number_objects (&p, named, objects);
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (fn->insns.at[id].op == GX_OP_ADDRESS)
      p.of[id] = objects[fn->insns.at[id].imm];

  /* Each round follows the values to a fixed point, with what has escaped so
     far.  That can grow only once for each bit.  */
  struct gx_graph uses = gx_make_use_graph (&scratch, fn);
  struct gx_queue queue = gx_make_queue (&scratch, fn->insns.count);
  gx_memory before;
  do
    {
      before = p.escaped;
      for (gx_id id = 0; id < fn->insns.count; id++)
        gx_enqueue (&queue, id);
      while (queue.count)
        {
          gx_id id = gx_dequeue (&queue);
          gx_memory grown = p.of[id] | transfer (&p, id);
          p.escaped |= let_escape (&p, &fn->insns.at[id]);
          if (grown != p.of[id])
            GX_FOR_GROUP (use, uses.out, id)
              gx_enqueue (&queue, uses.to[use]);
          p.of[id] = grown;
        }
    }
  while (p.escaped != before);
  gx_arena_release (&scratch);
  return p;
}

struct gx_provenance
gx_find_provenance (struct gx_arena *arena, const struct gx_function *fn,
                    const struct gx_summaries *summaries)
{
  return find (arena, fn, summaries, GX_SPACE_SHARED);
}

struct gx_provenance
gx_find_frame_provenance (struct gx_arena *arena, const struct gx_function *fn,
                          const struct gx_summaries *summaries)
{
  return find (arena, fn, summaries, GX_SPACE_FRAME);
}

gx_memory
gx_points_into (const struct gx_provenance *provenance, gx_id value)
{
  return provenance->of[value] & ~(gx_memory) MIXED;
}

gx_id
gx_only_variable (const struct gx_provenance *provenance, gx_memory memory)
{
  if (!(memory & GX_MEMORY_VARIABLES) || memory & (memory - 1))
    return GX_NONE;
  return provenance
      ->variables[__builtin_ctzll (memory) - GX_MEMORY_FIRST_VARIABLE];
}

static struct gx_summary
effect_of_access (const struct gx_provenance *p, const struct gx_insn *insn)
{
  struct gx_summary effect = { 0 };
  if (!(insn->flags & (GX_INSN_CLOBBER | GX_INSN_CONSTANT)))
    effect.touches = gx_points_into (p, insn->operands[0]);
  if (insn->op != GX_OP_LOAD && !(insn->flags & GX_INSN_READ_ONLY))
    effect.writes = effect.touches;
  if (insn->op == GX_OP_ATOMIC)
    effect.atomics = effect.touches;
  if (!(insn->flags & GX_INSN_COMPLETE))
    effect.pending = effect.writes;
  return effect;
}

/* Return what CALL does to memory, in the terms of P's function.  A library
   function that is handed no pointer touches nothing.  */

static struct gx_summary
effect_of_call (const struct gx_provenance *p, const struct gx_insn *call)
{
  struct gx_summary effect = summary_of_call (p, call);
  bool pointers
      = call->op != GX_OP_EXTERN || effect.touches & GX_MEMORY_GLOBAL;
  for (gx_id k = 0; k < call->n_operands; k++)
    pointers |= p->fn->insns.at[call->operands[k]].bits == 64
                || p->fn->insns.at[call->operands[k]].flags & GX_INSN_WIDE;
  gx_memory kept = pointers ? ~(gx_memory) MIXED : 0;
  effect.touches = at_call (p, call, effect.touches) & kept;
  effect.writes = at_call (p, call, effect.writes) & kept;
  effect.atomics = at_call (p, call, effect.atomics) & kept;
  effect.pending = at_call (p, call, effect.pending) & kept;
  return effect;
}

struct gx_summary
gx_effect_of (const struct gx_provenance *provenance, gx_id id)
{
  const struct gx_insn *insn = &provenance->fn->insns.at[id];
  if (insn->op == GX_OP_LOAD || insn->op == GX_OP_STORE
      || insn->op == GX_OP_ATOMIC)
    return effect_of_access (provenance, insn);
  if (insn->op == GX_OP_CALL || insn->op == GX_OP_SPAWN
      || (insn->op == GX_OP_EXTERN && !insn->sync))
    return effect_of_call (provenance, insn);
  return (struct gx_summary){ .fences = insn->sync & GX_SYNC_FENCE };
}

/* Return MEMORY as a caller sees it: the function's own shared variables are
   foreign, and its frame is gone.  */

static gx_memory
for_callers (gx_memory memory)
{
  return (memory & ~(GX_MEMORY_VARIABLES | GX_MEMORY_PRIVATE))
         | (memory & GX_MEMORY_VARIABLES ? GX_MEMORY_FOREIGN : 0);
}

/* Return the summary of FN, given the SUMMARIES of its callees.  */

static struct gx_summary
summarise (const struct gx_function *fn, const struct gx_summaries *summaries)
{
  struct gx_arena arena = { 0 };
  struct gx_provenance provenance = gx_find_provenance (&arena, fn, summaries);
  struct gx_summary summary
      = { .known = true, .escapes = for_callers (provenance.escaped) };
  struct gx_transfer *steps
      = GX_NEW (&arena, struct gx_transfer, fn->insns.count);
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      struct gx_summary effect = gx_effect_of (&provenance, id);
      summary.touches |= for_callers (effect.touches);
      summary.writes |= for_callers (effect.writes);
      summary.atomics |= for_callers (effect.atomics);
      steps[id] = (struct gx_transfer){ effect.pending, effect.fences };
    }

  struct gx_flow flow = gx_make_whole_flow (&arena, fn);
  gx_id end = fn->blocks.at[GX_EXIT_BLOCK].last;
  uint64_t left = gx_solve_dataflow (&arena, fn, &flow, GX_FORWARD, steps,
                                     UNFENCED)[end];
  summary.fences = !(left & UNFENCED);
  summary.pending = for_callers (left & ~(gx_memory) UNFENCED);
  if (fn->insns.at[end].n_operands)
    summary.result
        = for_callers (provenance.of[fn->insns.at[end].operands[0]]);
  gx_arena_release (&arena);
  return summary;
}

void
gx_update_summaries (struct gx_summaries *summaries,
                     const struct gx_unit *unit)
{
  GX_ASSERT (!summaries->unit || summaries->unit == unit);
  summaries->unit = unit;
  while (summaries->of.count < unit->functions.count)
    GX_PUSH (&summaries->arena, summaries->of, (struct gx_summary){ 0 });
  for (; summaries->n_seen < unit->compiled.count; summaries->n_seen++)
    {
      gx_id id = unit->compiled.at[summaries->n_seen];
      if (unit->functions.at[id]->kind != GX_KERNEL)
        summaries->of.at[id] = summarise (unit->functions.at[id], summaries);
    }
}
