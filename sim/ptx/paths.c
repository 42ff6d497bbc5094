/* Divergence and reconvergence of the lanes of a warp.

   A path is a set of lanes that run in lockstep.  A divergent branch makes two
   paths, and a join at its immediate post-dominator, where the first to arrive
   waits for the rest.  The end of a called function is a join too.  Joins
   nest, so they form a tree whose leaves are the paths.

   With a seed, lanes can leave a join without the rest, as the independent
   thread scheduling of sm_70 and later allows.  They are then no longer
   expected there, and head for the next join outwards.  Paths also reconverge
   at an instruction that synchronises them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

enum
{
  /* One in so many paths does not wait at a join that it may pass.  */
  IMPATIENCE = 8
};

void
sim_add_path (struct sim_warp *warp, const struct sim_insn *next,
              struct sim_join *join, sim_mask lanes)
{
  warp->paths[warp->n_paths++] = (struct sim_path){
    .next = next, .frame = join->frame, .join = join, .lanes = lanes
  };
}

static void
remove_path (struct sim_warp *warp, struct sim_path *path)
{
  *path = warp->paths[--warp->n_paths];
}

static bool
return_p (const struct sim_join *join)
{
  return join == &join->frame->end;
}

/* Let JOIN no longer expect LANES, and free it if it expects no others.  */
static void
forget (struct sim_warp *warp, struct sim_join *join, sim_mask lanes)
{
  join->lanes &= ~lanes;
  if (join->lanes)
    return;
  if (return_p (join))
    sim_free_frame (warp, join->frame);
  else
    {
      join->outer = warp->spare_joins;
      warp->spare_joins = join;
    }
}

/* Let the lanes that wait at JOIN go on.  */
static void
open_join (struct sim_warp *warp, struct sim_join *join)
{
  sim_mask lanes = join->arrived;
  join->arrived = 0;
  if (return_p (join))
    sim_return (warp, join->frame, lanes);
  else
    sim_add_path (warp, join->at, join->outer, lanes);
  forget (warp, join, lanes);
}

/* Take LANES out of the joins from JOIN outwards, up to KEPT.  */
static void
withdraw (struct sim_warp *warp, sim_mask lanes, struct sim_join *join,
          const struct sim_join *kept)
{
  for (struct sim_join *outer; join != kept; join = outer)
    {
      outer = join->outer;
      forget (warp, join, lanes);
      if (join->lanes && join->arrived == join->lanes)
        open_join (warp, join);
    }
}

void
sim_part (struct sim_warp *warp, struct sim_path *path, sim_mask lanes,
          const struct sim_insn *next, const struct sim_insn *until)
{
  if (path->join->at != until)
    {
      struct sim_join *join = warp->spare_joins;
      if (join)
        warp->spare_joins = join->outer;
      else
        join = GX_NEW (&sim_warp_arena, struct sim_join, 1);
      *join = (struct sim_join){ until, path->frame, path->join, path->lanes,
                                 0 };
      path->join = join;
    }
  path->lanes &= ~lanes;
  sim_add_path (warp, next, path->join, lanes);
}

/* GCC counts on the whole warp meeting at the end of a vector or simd loop,
   and on NVIDIA's compiler to see to that.  So by default only a join of a
   part of the warp is passed on a whim.  */
static bool
impatient_p (const struct sim_warp *warp, const struct sim_join *join)
{
  return warp->launch->at_random
         && (join->lanes != warp->alive || sim_settings.loose_joins)
         && sim_random (IMPATIENCE) == 0;
}

void
sim_join (struct sim_warp *warp, struct sim_path *path)
{
  struct sim_join *join = path->join;
  sim_mask lanes = path->lanes;
  bool returning = path->next != join->at;
  remove_path (warp, path);
  if (returning)
    {
      struct sim_join *end = &join->frame->end;
      withdraw (warp, lanes, join, end);
      join = end;
    }
  join->arrived |= lanes;
  if (join->arrived == join->lanes || impatient_p (warp, join))
    open_join (warp, join);
}

void
sim_retire (struct sim_warp *warp, struct sim_path *path, sim_mask lanes)
{
  struct sim_join *join = path->join;
  warp->alive &= ~lanes;
  path->lanes &= ~lanes;
  if (!path->lanes)
    remove_path (warp, path);
  withdraw (warp, lanes, join, NULL);
}

bool
sim_yield (struct sim_warp *warp, const struct sim_path *path)
{
  for (struct sim_join *join = path->join; join; join = join->outer)
    if (join->arrived)
      {
        open_join (warp, join);
        return true;
      }
  return false;
}

/* Return the innermost join that is A or outside it, and B or outside it.  */
static struct sim_join *
common_join (struct sim_join *a, const struct sim_join *b)
{
  for (;; a = a->outer)
    for (const struct sim_join *join = b; join; join = join->outer)
      if (join == a)
        return a;
}

struct sim_path *
sim_merge (struct sim_warp *warp, struct sim_path *a, struct sim_path *b)
{
  struct sim_path *kept = a < b ? a : b, *dropped = a < b ? b : a;
  const struct sim_path first = *a, second = *b;
  struct sim_join *join = common_join (a->join, b->join);
  kept->join = join;
  kept->lanes = first.lanes | second.lanes;
  kept->awaited = 0;
  remove_path (warp, dropped);
  withdraw (warp, first.lanes, first.join, join);
  withdraw (warp, second.lanes, second.join, join);
  return kept;
}
