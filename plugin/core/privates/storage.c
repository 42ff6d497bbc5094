/* The memory for the private variables that have left their frames.

   Shared memory is the fastest, but a kernel that needs too much of it cannot
   be loaded, and what else it needs is known only at the end of the unit.  So
   a function just calls for its storage, and the choice is made here:

     shared memory  if each kernel that can reach the function has the room;
     a pool         else.  A thread may have to wait for a slot.  The holders
                    are running, and themselves wait only for the pools of
                    their callees, so the wait ends;
     the heap       where that does not hold: for a recursive function, and
                    for lanes, which wait for one another.

   The linker gives a variable that several kernels use the same offset in all
   of them, which leaves holes.  So every kernel is charged for all such.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/privates.h"

#include "core/calls.h"

enum
{
  SEVERAL = GX_NONE - 1,
  MOST_WORKERS = 32,
  PADDING = 128,         /* Allowed for the alignment of a variable.  */
  POOL_BYTES = 16 << 20, /* Unless one slot needs more.  */
  POOL_GANGS = 512       /* About as many as a large device runs at once.  */
};

struct placer
{
  const struct gx_unit *unit;
  struct gx_arena arena;
  struct gx_call_graph calls;
  int64_t room;
  gx_id *users; /* By function: the kernel that reaches it, SEVERAL, or
                   GX_NONE.  */

  /* The shared memory of the functions that several kernels reach; by kernel,
     that of the others; and the most of those.  */
  int64_t common, *own, most_own;
};

int
gx_most_workers (const int *launch)
{
  if (launch[GX_AXIS_WORKER])
    return launch[GX_AXIS_WORKER];
  return launch[GX_AXIS_LANE] ? GX_MAX_LANES / launch[GX_AXIS_LANE]
                              : MOST_WORKERS;
}

/* The most shared memory of a kernel that is charged for FUNCTION.  */

static int64_t
charge_of (const struct placer *p, gx_id function)
{
  gx_id user = p->users[function];
  return p->common
         + (user == SEVERAL   ? p->most_own
            : user == GX_NONE ? 0
                              : p->own[user]);
}

/* Count BYTES more of shared memory for FUNCTION.  */

static void
charge (struct placer *p, gx_id function, int64_t bytes)
{
  gx_id user = p->users[function];
  if (user == SEVERAL)
    p->common += bytes;
  else if (user != GX_NONE)
    {
      p->own[user] += bytes;
      p->most_own = p->own[user] > p->most_own ? p->own[user] : p->most_own;
    }
}

/* Find each function's user, and count the variables that are in shared
   memory already.  */

static void
survey (struct placer *p)
{
  gx_id count = p->unit->functions.count;
  p->users = gx_new_ids (&p->arena, count);
  p->own = GX_NEW (&p->arena, int64_t, count);
  for (gx_id f = 0; f < count; f++)
    if (p->unit->functions.at[f]->kind == GX_KERNEL)
      {
        struct gx_arena arena = { 0 };
        gx_id_vec callees
            = gx_follow_calls (&arena, &p->calls, f, GX_TO_CALLEES);
        for (gx_id i = 0; i < callees.count; i++)
          p->users[callees.at[i]]
              = p->users[callees.at[i]] == GX_NONE ? f : SEVERAL;
        gx_arena_release (&arena);
      }
  for (gx_id f = 0; f < count; f++)
    {
      const struct gx_function *fn = p->unit->functions.at[f];
      for (gx_id k = 0; k < fn->variables.count; k++)
        if (fn->variables.at[k].storage == GX_STORAGE_SHARED)
          charge (p, f, fn->variables.at[k].bytes + PADDING);
    }
}

/* How many threads of one gang of KERNEL may hold STORAGE at once.  */

static int64_t
takers_in (const struct gx_function *kernel,
           const struct gx_private_storage *storage)
{
  if (storage->taker == GX_AXIS_GANG)
    return 1;
  int64_t workers = gx_most_workers (kernel->launch);
  return storage->taker == GX_AXIS_WORKER
             ? workers
             : workers * kernel->launch[GX_AXIS_LANE];
}

/* Put the storage of FUNCTION, to which CALLERS lead, in shared memory, with
   slots for all the takers of one gang.  Or return why it cannot be there.  */

static const char *
share (struct placer *p, gx_id function, gx_id_vec callers)
{
  struct gx_function *fn = p->unit->functions.at[function];
  struct gx_private_storage *storage = fn->storage;
  bool unknown = false;
  storage->slots = 1;
  for (gx_id i = 0; i < callers.count; i++)
    {
      const struct gx_function *caller = p->unit->functions.at[callers.at[i]];
      if (caller->kind != GX_KERNEL)
        unknown |= caller->unknown_callers;
      else if (storage->slots < takers_in (caller, storage))
        storage->slots = takers_in (caller, storage);
    }
  if (unknown)
    return "not all callers of the function are known";

  int64_t bytes = storage->slots * storage->bytes;
  if (charge_of (p, function) + bytes + storage->alignment > p->room)
    return "shared memory has no room for it";
  charge (p, function, bytes + storage->alignment);
  gx_add_variable_in_memory (
      fn, (struct gx_variable){ NULL, GX_STORAGE_SHARED, bytes });
  return NULL;
}

static void
place (struct placer *p, gx_id function)
{
  struct gx_function *fn = p->unit->functions.at[function];
  struct gx_private_storage *storage = fn->storage;
  struct gx_arena arena = { 0 };
  bool recursive = gx_recursive_p (&p->calls, function);
  storage->reason = recursive
                        ? "the function is recursive"
                        : share (p, function,
                                 gx_follow_calls (&arena, &p->calls, function,
                                                  GX_TO_CALLERS));
  gx_arena_release (&arena);
  if (!storage->reason)
    storage->memory = GX_IN_SHARED_MEMORY;
  else if (recursive || storage->taker == GX_AXIS_LANE)
    storage->memory = GX_IN_HEAP;
  else
    {
      int64_t fitting = (POOL_BYTES + storage->bytes - 1) / storage->bytes;
      storage->memory = GX_IN_POOL;
      storage->slots *= POOL_GANGS;
      storage->slots = storage->slots < fitting ? storage->slots : fitting;
    }
}

void
gx_place_storage (const struct gx_unit *unit, int64_t room)
{
  struct placer p = { .unit = unit, .room = room };
  p.calls = gx_unit_call_graph (&p.arena, unit, GX_ALL_CALLS);
  survey (&p);
  for (gx_id f = 0; f < unit->functions.count; f++)
    if (unit->functions.at[f]->storage)
      place (&p, f);
  gx_arena_release (&p.arena);
}
