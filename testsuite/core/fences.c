/* Fence placement on random graphs, against a walk of their paths.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/fences.h"
#include "build.h"
#include "check.h"
#include "random/shape.h"
#include "target/target.h"

#include <string.h>

enum
{
  N_SEEDS = 4000,
  MAX_INSNS = 1024,
  N_TILES = 2, /* The address after them is a global one.  */
  BARRIER = GX_SYNC_LANES | GX_SYNC_WORKERS | GX_SYNC_FENCE
};

struct kernel
{
  struct gx_unit unit;
  struct gx_function *fn;
  struct shape shape;
  bool warps; /* As nvptx; else as amdgcn.  */
  gx_id addresses[N_TILES + 1];
};

static void
put_sync (struct gx_function *fn, gx_id block, enum gx_op op, int axis,
          int sync)
{
  gx_id id = put (fn, block, op, 0, axis, GX_NONE, GX_NONE);
  fn->insns.at[id].sync = (uint8_t) sync;
}

static void
put_events (struct kernel *k, struct dice *dice, gx_id block)
{
  while (chance (dice, 40) && k->fn->insns.count < MAX_INSNS / 2)
    {
      gx_id address = k->addresses[roll (dice, N_TILES + 1)];
      int kind = roll (dice, 10);
      if (kind < 4)
        put (k->fn, block, GX_OP_STORE, 0, 4, address, k->addresses[N_TILES]);
      else if (kind < 7)
        put (k->fn, block, GX_OP_LOAD, 32, 4, address, GX_NONE);
      else if (kind == 7)
        put_sync (k->fn, block, GX_OP_PURE, 0, GX_SYNC_FENCE);
      else if (!k->warps)
        put_sync (k->fn, block, GX_OP_PURE, 0, GX_SYNC_WORKERS);
    }
}

/* In GIMPLE a block that returns has no other way out.  */

static void
add_return_blocks (struct shape *shape)
{
  for (int b = shape->n_blocks - 1; b >= 0; b--)
    for (int i = 0; i < shape->blocks[b].n_successors; i++)
      if (shape->blocks[b].successors[i] == GX_EXIT_BLOCK)
        {
          shape->blocks[b].successors[i] = shape->n_blocks;
          shape->blocks[shape->n_blocks++]
              = (struct shape_block){ 1, { GX_EXIT_BLOCK }, GX_GANG, GX_GANG };
        }
}

static void
make_kernel (struct kernel *k, uint64_t seed)
{
  struct dice dice = make_dice (seed);
  *k = (struct kernel){ .warps = seed % 2 };
  int size = 3 + roll (&dice, 24);
  make_shape (&k->shape, &dice, (enum style) (seed / 2 % N_STYLES), size,
              GX_GANG, k->warps ? GX_WORKER | GX_LANE : 0);
  add_return_blocks (&k->shape);
  struct gx_function *fn = k->fn = new_function (&k->unit, 0, 0);
  copy_shape (fn, &k->shape);
  for (int i = 0; i < N_TILES; i++)
    k->addresses[i] = put (
        fn, GX_ENTRY_BLOCK, GX_OP_ADDRESS, 64,
        gx_add_object (fn, (struct gx_object){ .space = GX_SPACE_SHARED }),
        GX_NONE, GX_NONE);
  k->addresses[N_TILES] = constant (fn, 64, 4096);
  for (gx_id b = GX_EXIT_BLOCK + 1; b < k->shape.n_blocks; b++)
    {
      const struct shape_block *block = &k->shape.blocks[b];
      put_events (k, &dice, b);
      for (int axis = GX_AXIS_WORKER; axis < GX_N_AXES; axis++)
        if ((block->axes_in ^ block->axes_out) >> axis & 1)
          put_sync (fn, b,
                    block->axes_out >> axis & 1 ? GX_OP_FORK : GX_OP_JOIN,
                    axis, axis == GX_AXIS_WORKER ? BARRIER : 0);
      put_events (k, &dice, b);
      put (fn, b, block->n_successors > 1 ? GX_OP_BRANCH : GX_OP_PURE, 0, 0,
           GX_NONE, GX_NONE);
    }
  finish (fn, GX_NONE);
}

static struct gx_fence_plan *
run (struct kernel *k)
{
  struct gx_summaries summaries = { .unit = &k->unit };
  struct gx_fence_settings settings
      = { .text = { "order", "exit" },
          .sync
          = { k->warps ? GX_SYNC_LANES : GX_SYNC_FENCE, GX_SYNC_FENCE } };
  return gx_insert_fences (&k->fn->arena, k->fn, &summaries, settings, true);
}

/* What a path has done with an access so far.  */
enum state
{
  PENDING,
  HANDED_OVER,
  N_STATES,
  SAFE = N_STATES,
  FAULT
};

typedef enum state (*rule) (const struct kernel *k, enum state state,
                            const struct gx_insn *insn,
                            const struct gx_insn *access);

static bool
accesses_p (const struct gx_insn *insn)
{
  return insn->op == GX_OP_LOAD || insn->op == GX_OP_STORE;
}

static enum state
exit_rule (const struct kernel *k, enum state state,
           const struct gx_insn *insn, const struct gx_insn *access)
{
  if (access->op != GX_OP_STORE || access->operands[0] == k->addresses[N_TILES]
      || insn->sync & GX_SYNC_FENCE)
    return SAFE;
  return insn->op == GX_OP_RETURN ? FAULT : state;
}

static enum state
order_rule (const struct kernel *k, enum state state,
            const struct gx_insn *insn, const struct gx_insn *access)
{
  bool lanes = insn->imm == GX_AXIS_LANE;
  /* A read of any memory is ordered before a later write, but only a warp's
     lanes need a fence for that.  */
  if (insn->sync & GX_SYNC_LANES || (access->op == GX_OP_LOAD && !k->warps))
    return SAFE;
  if (state == HANDED_OVER)
    return accesses_p (insn) && insn->operands[0] == access->operands[0]
                   && (insn->op == GX_OP_STORE || access->op == GX_OP_STORE)
               ? FAULT
               : state;
  if (k->warps ? insn->op == GX_OP_FORK && lanes : insn->sync & GX_SYNC_FENCE)
    return SAFE;
  return (insn->op == GX_OP_JOIN && lanes) || insn->sync & GX_SYNC_WORKERS
             ? HANDED_OVER
             : state;
}

/* The same on a device where lanes meet at a branch that one of them decides,
   if a vector loop depends on it.  Only the reads of lanes are promised an
   order.  */

static enum state
device_rule (const struct kernel *k, enum state state,
             const struct gx_insn *insn, const struct gx_insn *access)
{
  const struct shape_block *home = &k->shape.blocks[access->block];
  if (access->op == GX_OP_LOAD && !(home->axes_in & home->axes_out & GX_LANE))
    return SAFE;
  if (insn->op == GX_OP_BRANCH
      && !(k->shape.blocks[insn->block].axes_out & GX_LANE))
    {
      block_set cycle = cycle_around (&k->shape, insn->block, UINT64_MAX);
      for (int b = 0; b < k->shape.n_blocks; b++)
        if (member_p (cycle, b) && k->shape.blocks[b].axes_out & GX_LANE)
          return SAFE;
    }
  return order_rule (k, state, insn, access);
}

/* Whether some path from the load or store ACCESS breaks the rule.  */

static bool
faulty_path_p (const struct kernel *k, gx_id access, rule next)
{
  static bool seen[MAX_INSNS * N_STATES];
  static int open[MAX_INSNS * N_STATES * MAX_SUCCESSORS];
  const struct gx_insn *insns = k->fn->insns.at;
  memset (seen, 0, sizeof seen);
  int count = 0;
  open[count++] = insns[access].next * N_STATES + PENDING;
  while (count)
    {
      int at = open[--count];
      if (seen[at])
        continue;
      seen[at] = true;
      const struct gx_insn *insn = &insns[at / N_STATES];
      const struct shape_block *block = &k->shape.blocks[insn->block];
      enum state state
          = next (k, (enum state) (at % N_STATES), insn, &insns[access]);
      if (state == FAULT)
        return true;
      if (state != SAFE && insn->next != GX_NONE)
        open[count++] = insn->next * N_STATES + (int) state;
      else if (state != SAFE)
        for (int i = 0; i < block->n_successors; i++)
          open[count++]
              = k->fn->blocks.at[block->successors[i]].first * N_STATES
                + (int) state;
    }
  return false;
}

static bool
faulty_p (const struct kernel *k, rule next)
{
  block_set live = reach (&k->shape, GX_ENTRY_BLOCK, UINT64_MAX);
  for (gx_id id = 0; id < k->fn->insns.count; id++)
    if (accesses_p (&k->fn->insns.at[id])
        && member_p (live, k->fn->insns.at[id].block)
        && faulty_path_p (k, id, next))
      return true;
  return false;
}

/* Whether a path breaks the policy of FENCE, were that gone.  */

static bool
needed_p (struct kernel *k, const struct gx_fence *fence)
{
  uint8_t *sync = &k->fn->insns.at[fence->insn].sync, before = *sync;
  *sync = 0;
  bool needed = faulty_p (k, exit_rule);
  *sync = before;
  return needed;
}

struct tally
{
  int unfenced, unordered, on_cycle, idle, repeated, several;
  int had_exit_fault, had_order_fault, hoisted, at_return;
};

static void
try_seed (uint64_t seed, struct tally *t)
{
  struct kernel k;
  make_kernel (&k, seed);
  bool order_fault = faulty_p (&k, order_rule);
  t->had_order_fault += faulty_p (&k, device_rule);
  t->had_exit_fault += faulty_p (&k, exit_rule);
  const struct gx_fence_plan *plan = run (&k);
  t->unfenced += faulty_p (&k, exit_rule);
  t->unordered += faulty_p (&k, device_rule);
  int exits = 0;
  for (gx_id i = 0; i < plan->fences.count; i++)
    {
      const struct gx_fence *fence = &plan->fences.at[i];
      if (fence->policy == GX_POLICY_ORDER)
        {
          t->idle += !order_fault;
          continue;
        }
      exits += fence->reason != GX_AT_RETURN;
      t->on_cycle += cycle_around (&k.shape, fence->block, UINT64_MAX) != 0;
      t->idle += !needed_p (&k, fence);
      t->hoisted += fence->reason == GX_AFTER_LOOP;
      t->at_return += fence->reason == GX_AT_RETURN;
    }
  t->several += exits > 1;
  t->repeated += run (&k)->fences.count != 0;
  gx_unit_release (&k.unit);
}

/* GCC 12 has no device from gfx10 on, so no compiler test sees these.  */
static void
check_rdna (void)
{
  const struct gx_target *rdna = &gx_amdgcn_rdna;
  check (gx_sync_of_asm (rdna, rdna->fences.order) == GX_SYNC_FENCE
             && strstr (rdna->fences.order, "s_waitcnt_vscnt"),
         "from gfx10 on, the fence waits for the counter of stores");
  check (!gx_sync_of_asm (rdna, gx_amdgcn.fences.order),
         "and the older wait is no fence");
}

int
main (void)
{
  const int often = N_SEEDS / 50;
  struct tally t = { 0 };
  for (uint64_t seed = 0; seed < N_SEEDS; seed++)
    try_seed (seed, &t);
  check (t.had_exit_fault > often && t.had_order_fault > often,
         "the walk finds faults where there are no fences");
  check (t.hoisted > often && t.at_return > 0,
         "exit fences leave loops, and some reach the returns");
  check (!t.unfenced, "no path leaves with an unfenced write");
  check (!t.unordered, "no access is handed over unordered");
  check (!t.on_cycle, "no exit fence is on a cycle");
  check (!t.several, "there is one exit fence, unless at the returns");
  check (!t.idle, "no fence stands without a fault that needs it");
  check (!t.repeated, "a second run adds nothing");
  check_rdna ();
  return check_status ();
}
