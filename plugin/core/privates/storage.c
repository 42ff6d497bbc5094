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

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/privates.h"

#include "core/pressure/calls.h"

enum
{
  MOST_WORKERS = 32,
  PADDING = 128,         /* Allowed for the alignment of a variable.  */
  POOL_BYTES = 16 << 20, /* Unless one slot needs more.  */
  POOL_GANGS = 512       /* About as many as a large device runs at once.  */
};

struct placer
{
  const struct gx_unit *unit;
  struct gx_call_graph calls;
  int64_t room;
  int64_t *used; /* By kernel: its shared memory, or -1 if not yet known.  */
};

int
gx_most_workers (const int *launch)
{
  if (launch[GX_AXIS_WORKER])
    return launch[GX_AXIS_WORKER];
  return launch[GX_AXIS_LANE] ? GX_MAX_LANES / launch[GX_AXIS_LANE]
                              : MOST_WORKERS;
}

/* The functions that GRAPH leads to from START, which is among them.  */

static gx_id_vec
reach (struct gx_arena *arena, const struct placer *p,
       const struct gx_graph *graph, gx_id start)
{
  struct gx_search search = gx_depth_first (arena, graph, start);
  gx_id_vec functions = { 0 };
  for (gx_id i = 0; i < search.n_reached; i++)
    if (search.order[i] < p->calls.n_functions)
      GX_PUSH (arena, functions, search.order[i]);
  return functions;
}

/* The count of the shared memory that KERNEL and its callees have.  */

static int64_t *
used_by (struct placer *p, gx_id kernel)
{
  int64_t *used = &p->used[kernel];
  if (*used >= 0)
    return used;
  struct gx_arena arena = { 0 };
  gx_id_vec callees = reach (&arena, p, &p->calls.graph, kernel);
  *used = 0;
  for (gx_id i = 0; i < callees.count; i++)
    {
      const struct gx_function *fn = p->unit->functions.at[callees.at[i]];
      for (gx_id k = 0; k < fn->variables.count; k++)
        if (fn->variables.at[k].storage == GX_STORAGE_SHARED)
          *used += fn->variables.at[k].bytes + PADDING;
    }
  gx_arena_release (&arena);
  return used;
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

/* Put the storage of FN, to which CALLERS lead, in shared memory, with slots
   for all the takers of one gang.  Or return why it cannot be there.  */

static const char *
share (struct placer *p, struct gx_function *fn, gx_id_vec callers)
{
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
  for (gx_id i = 0; i < callers.count; i++)
    if (p->unit->functions.at[callers.at[i]]->kind == GX_KERNEL
        && *used_by (p, callers.at[i]) + bytes + storage->alignment > p->room)
      return "shared memory has no room for it";
  for (gx_id i = 0; i < callers.count; i++)
    if (p->unit->functions.at[callers.at[i]]->kind == GX_KERNEL)
      *used_by (p, callers.at[i]) += bytes + storage->alignment;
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
  struct gx_graph back = gx_reverse_graph (&p->calls.graph);
  bool recursive = p->calls.cyclic[p->calls.component[function]];
  storage->reason = recursive
                        ? "the function is recursive"
                        : share (p, fn, reach (&arena, p, &back, function));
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
  struct gx_pressure pressure = { .unit = unit };
  struct placer p = { .unit = unit, .room = room };
  gx_make_call_graph (&p.calls, &pressure);
  p.used = GX_NEW (&p.calls.arena, int64_t, unit->functions.count);
  for (gx_id f = 0; f < unit->functions.count; f++)
    p.used[f] = -1;
  for (gx_id f = 0; f < unit->functions.count; f++)
    if (unit->functions.at[f]->storage)
      place (&p, f);
  gx_arena_release (&p.calls.arena);
}
