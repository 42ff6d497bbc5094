/* Resource loops in seeded random code: the marks are well formed, no run
   needs its own results, a slow reading of the rules gives the same marks, and
   the count after reordering can be reached.

   Usage: resource-runs [SEEDS]

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "check.h"
#include "random/accesses.h"

#include <string.h>

enum
{
  DEFAULT_SEEDS = 4000,
  MAX_ACTS = 60,
  MAX_STATEMENTS = MAX_ACTS + 4
};

struct sample
{
  struct code code;
  struct gx_resource_loops loops;
  const struct truth *truths;
  gx_id count;
  bool needs[MAX_STATEMENTS][MAX_STATEMENTS]; /* Directly or not.  */
};

static gx_id
block_of (const struct sample *s, gx_id id)
{
  return s->code.fn->statements.at[id].block;
}

static bool
uses_p (const struct sample *s, gx_id user, gx_id id)
{
  return s->truths[user].operands[0] == id
         || s->truths[user].operands[1] == id;
}

/* The resource through which ID makes an access that a run can hold.  */

static gx_id
resource_of (const struct sample *s, gx_id id)
{
  const struct truth *truth = &s->truths[id];
  if (truth->act == ACT_CALL_POINTER)
    return s->truths[truth->operands[0]].original;
  return truth->act <= ACT_COPY_MEMORY && truth->act != ACT_LOAD_NARROW
             ? s->truths[truth->operands[0]].resource
             : GX_NONE;
}

static enum act
kind_of (const struct sample *s, gx_id id)
{
  return s->truths[id].act <= ACT_LOAD_NARROW ? ACT_LOAD : s->truths[id].act;
}

/* Whether ID takes apart a vector that has no other kind of use, and that was
   loaded from statement FIRST on.  */

static bool
free_extract_p (const struct sample *s, gx_id first, gx_id id)
{
  gx_id vector = s->truths[id].operands[0];
  if (s->truths[id].act != ACT_EXTRACT || vector < first
      || s->truths[vector].feeds_phi)
    return false;
  for (gx_id user = 0; user < s->count; user++)
    if (uses_p (s, user, vector) && s->truths[user].act != ACT_EXTRACT)
      return false;
  return true;
}

/* Whether ID depends on an access from statement FIRST on.  */

static bool
depends_p (const struct sample *s, gx_id first, gx_id id)
{
  for (gx_id access = first; access < id; access++)
    if (resource_of (s, access) != GX_NONE && s->needs[id][access])
      return true;
  return false;
}

static bool
may_stand_before_p (const struct sample *s, gx_id first, gx_id id,
                    gx_id access)
{
  enum act act = s->truths[id].act;
  if (free_extract_p (s, first, id))
    return true;
  if (act <= ACT_CALL || act == ACT_UNIFORM || act == ACT_COMPARE
      || depends_p (s, first, id) || s->truths[id].feeds_phi)
    return false;
  for (gx_id user = access + 1; user < s->count; user++)
    if (uses_p (s, user, id))
      return false;
  return true;
}

static bool
joins_p (const struct sample *s, gx_id first, gx_id last, gx_id id)
{
  if (first == GX_NONE || block_of (s, first) != block_of (s, id)
      || resource_of (s, first) != resource_of (s, id)
      || kind_of (s, first) != kind_of (s, id)
      || kind_of (s, id) == ACT_COPY_MEMORY || depends_p (s, first, id))
    return false;
  for (gx_id between = last + 1; between < id; between++)
    if (!may_stand_before_p (s, first, between, id))
      return false;
  return true;
}

static bool
matches_reference_p (const struct sample *s)
{
  uint8_t marks[MAX_STATEMENTS] = { 0 };
  gx_id first = GX_NONE, last = GX_NONE;
  for (gx_id id = 0; id < s->count; id++)
    {
      if (resource_of (s, id) == GX_NONE)
        continue;
      bool joined = joins_p (s, first, last, id);
      if (joined)
        {
          marks[last] = last == first ? 1 : 2;
          memset (marks + last + 1, 2, (size_t) (id - last - 1));
        }
      marks[id] = joined ? 6 : 5;
      first = joined ? first : id;
      last = id;
    }
  return memcmp (marks, s->loops.marks, (size_t) s->count) == 0;
}

/* Each block's marks match (0 | 5 | 1 2* 6)*.  */

static bool
well_formed_p (const struct sample *s)
{
  bool open = false;
  for (gx_id id = 0; id < s->count; id++)
    {
      unsigned mark = s->loops.marks[id];
      if (open ? (mark != 2 && mark != 6)
                     || block_of (s, id) != block_of (s, id - 1)
               : mark != 0 && mark != 1 && mark != 5)
        return false;
      open = mark == 1 || mark == 2;
    }
  return !open;
}

static bool
runs_match_marks_p (const struct sample *s)
{
  gx_id starts = 0;
  for (gx_id id = 0; id < s->count; id++)
    starts += s->loops.marks[id] & GX_MARK_START;
  for (gx_id r = 0; r < s->loops.runs.count; r++)
    {
      const struct gx_run *run = &s->loops.runs.at[r];
      gx_id accesses = 0;
      for (gx_id id = run->first; id <= run->last; id++)
        accesses += resource_of (s, id) != GX_NONE;
      if (accesses != run->accesses
          || !(s->loops.marks[run->first] & GX_MARK_START)
          || !(s->loops.marks[run->last] & GX_MARK_END))
        return false;
    }
  return starts == s->loops.runs.count;
}

/* The rules make one exception, for extracts.  */

static bool
independent_p (const struct sample *s)
{
  for (gx_id r = 0; r < s->loops.runs.count; r++)
    {
      const struct gx_run *run = &s->loops.runs.at[r];
      for (gx_id id = run->first; id <= run->last; id++)
        if (depends_p (s, run->first, id)
            && !free_extract_p (s, run->first, id))
          return false;
    }
  return true;
}

static bool
may_share_p (const struct sample *s, gx_id first, gx_id last)
{
  for (gx_id id = first; id <= last; id++)
    if (kind_of (s, id) != ACT_LOAD && kind_of (s, id) <= ACT_CALL)
      return false;
  return block_of (s, first) == block_of (s, last)
         && resource_of (s, first) == resource_of (s, last);
}

/* Whether the loops have an order.  LOOPS has that of each access.  */

static bool
orderable_p (const struct sample *s, const gx_id *loops)
{
  bool waits[MAX_STATEMENTS][MAX_STATEMENTS] = { 0 };
  gx_id count = s->loops.runs.count;
  for (gx_id a = 0; a < s->count; a++)
    for (gx_id b = 0; b < a; b++)
      if (loops[a] != GX_NONE && loops[b] != GX_NONE)
        waits[loops[a]][loops[b]] |= s->needs[a][b];
  for (gx_id via = 0; via < count; via++)
    for (gx_id a = 0; a < count; a++)
      for (gx_id b = 0; b < count && waits[a][via]; b++)
        waits[a][b] |= waits[via][b];
  for (gx_id a = 0; a < count; a++)
    if (waits[a][a])
      return false;
  return true;
}

static bool
reordering_reachable_p (const struct sample *s)
{
  const struct gx_run *runs = s->loops.runs.at;
  gx_id loops[MAX_STATEMENTS], leaders = 0;
  for (gx_id id = 0; id < MAX_STATEMENTS; id++)
    loops[id] = GX_NONE;
  for (gx_id r = 0; r < s->loops.runs.count; r++)
    {
      gx_id leader = runs[r].leader;
      leaders += leader == r;
      if (leader > r || runs[leader].leader != leader
          || (leader < r
              && !may_share_p (s, runs[leader].first, runs[r].last)))
        return false;
      for (gx_id id = runs[r].first; id <= runs[r].last; id++)
        loops[id] = resource_of (s, id) != GX_NONE ? leader : GX_NONE;
    }
  return leaders == s->loops.after_reordering && orderable_p (s, loops);
}

static void
make_sample (struct sample *s, uint64_t seed)
{
  struct dice dice = make_dice (seed);
  begin_code (&s->code);
  add_act (&s->code, ACT_LOAD_POINTER, TABLE, GX_NONE);
  for (int left = roll (&dice, MAX_ACTS); left > 0; left--)
    if (chance (&dice, 3))
      begin_block (&s->code);
    else
      add_random_act (&s->code, &dice);
  end_code (&s->code);
  s->loops = mark_code (&s->code);
  s->truths = s->code.truths.at;
  s->count = s->code.truths.count;
  memset (s->needs, 0, sizeof s->needs);
  for (gx_id user = 0; user < s->count; user++)
    for (gx_id id = 0; id < user; id++)
      for (gx_id further = 0; further <= id && uses_p (s, user, id); further++)
        s->needs[user][further] |= further == id || s->needs[id][further];
}

static const struct
{
  const char *name;
  bool (*holds_p) (const struct sample *);
} properties[] = {
  { "the marks are well formed", well_formed_p },
  { "the runs are those of the marks", runs_match_marks_p },
  { "no run depends on its own results", independent_p },
  { "the marks are the reference's", matches_reference_p },
  { "the count after reordering can be reached", reordering_reachable_p },
};

/* What the samples have held, so that the properties are not empty.  */
struct coverage
{
  int ends[GX_END_COMPOUND + 1];
  int shared[GX_ACCESS_CALL + 1]; /* Runs of several accesses.  */
  int extracts_inside, saved;
};

static void
cover (struct coverage *seen, const struct sample *s)
{
  for (gx_id r = 0; r < s->loops.runs.count; r++)
    {
      const struct gx_run *run = &s->loops.runs.at[r];
      seen->ends[run->end]++;
      seen->shared[run->kind] += run->accesses > 1;
      seen->saved += run->leader != r;
      for (gx_id id = run->first; id < run->last; id++)
        seen->extracts_inside += free_extract_p (s, run->first, id);
    }
}

static void
check_coverage (const struct coverage *seen)
{
  for (int end = 0; end < LENGTH (seen->ends); end++)
    check (seen->ends[end] > 0, "some run has end %d", end);
  for (int kind = 0; kind < LENGTH (seen->shared); kind++)
    check (seen->shared[kind] > 0, "accesses of kind %d share a run", kind);
  check (seen->extracts_inside > 0, "extracts stand inside runs");
  check (seen->saved > 0, "reordering saves loops");
}

int
main (int argc, char **argv)
{
  static struct sample sample;
  struct coverage seen = { 0 };
  long seeds = argc > 1 ? strtol (argv[1], NULL, 10) : DEFAULT_SEEDS;
  long failed[LENGTH (properties)] = { 0 };
  for (long seed = 1; seed <= seeds; seed++)
    {
      make_sample (&sample, (uint64_t) seed);
      for (int i = 0; i < LENGTH (properties); i++)
        if (!failed[i] && !properties[i].holds_p (&sample))
          failed[i] = seed;
      cover (&seen, &sample);
      gx_unit_release (&sample.code.unit);
    }
  for (int i = 0; i < LENGTH (properties); i++)
    if (!check (!failed[i], "%s", properties[i].name))
      printf ("first with seed %ld\n", failed[i]);
  check_coverage (&seen);
  return check_status ();
}
