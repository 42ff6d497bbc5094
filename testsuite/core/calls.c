/* The call graph: each kind of edge, and on seeded random graphs its walks and
   the propagation of summaries, against a transitive closure.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "build.h"
#include "check.h"
#include "core/traits.h"
#include "random/dice.h"

enum
{
  SEEDS = 2000,
  FUNCTIONS = 8
};

/* Return, as a set of bits, what WAY leads to from FUNCTION in CALLS.  */

static unsigned
followed (struct gx_arena *arena, const struct gx_call_graph *calls,
          gx_id function, enum gx_way way)
{
  gx_id_vec found = gx_follow_calls (arena, calls, function, way);
  unsigned set = 0;
  for (gx_id i = 0; i < found.count; i++)
    set += 1U << found.at[i];
  return set;
}

/* A kernel has a site of each kind.  The bodies of both tasks have unknown
   callers and the signature of its indirect call, but it starts only one.  */

static void
check_kinds (void)
{
  enum
  {
    KERNEL,
    CALLED,
    SPAWNED,
    TASK,
    OTHER_TASK,
    POINTED_TO,
    MISFIT,
    COUNT
  };
  struct gx_unit unit = { 0 };
  for (int f = 0; f < COUNT; f++)
    {
      struct gx_function *fn = new_function (&unit, 0, 2);
      fn->outlined = f >= SPAWNED && f <= OTHER_TASK;
      fn->unknown_callers = f >= TASK;
      fn->signature = f == MISFIT;
    }
  static const struct
  {
    enum gx_site_kind kind;
    gx_id callee, reached;
    const char *name;
  } sites[] = { { GX_SITE_DIRECT, CALLED, CALLED, "direct" },
                { GX_SITE_SPAWN, SPAWNED, SPAWNED, "spawn" },
                { GX_SITE_TASK, TASK, TASK, "task" },
                { GX_SITE_INDIRECT, GX_NONE, POINTED_TO, "indirect" },
                { GX_SITE_EXTERNAL, GX_NONE, KERNEL, "external" } };
  const size_t count = sizeof sites / sizeof *sites;
  for (size_t i = 0; i < count; i++)
    gx_add_site (unit.functions.at[KERNEL],
                 (struct gx_call_site){ .kind = sites[i].kind,
                                        .callee = sites[i].callee });
  for (size_t i = 0; i < count; i++)
    {
      struct gx_call_graph calls
          = gx_unit_call_graph (&unit.arena, &unit, 1U << sites[i].kind);
      check (followed (&unit.arena, &calls, KERNEL, GX_TO_CALLEES)
                 == (1U << KERNEL | 1U << sites[i].reached),
             "where the %s edge leads", sites[i].name);
    }

  gx_add_site (unit.functions.at[TASK],
               (struct gx_call_site){ .kind = GX_SITE_TASK, .callee = TASK });
  gx_add_site (
      unit.functions.at[POINTED_TO],
      (struct gx_call_site){ .kind = GX_SITE_INDIRECT, .callee = GX_NONE });
  struct gx_call_graph calls
      = gx_unit_call_graph (&unit.arena, &unit, GX_ALL_CALLS);
  check (gx_recursive_p (&calls, TASK) && gx_recursive_p (&calls, POINTED_TO)
             && !gx_recursive_p (&calls, KERNEL),
         "recursion through a task and through a pointer");
  gx_unit_release (&unit);
}

struct trial
{
  struct gx_arena arena;
  GX_VEC (struct gx_call) edges;
  struct gx_traits own[FUNCTIONS];
  bool calls[FUNCTIONS][FUNCTIONS], reaches[FUNCTIONS][FUNCTIONS];
};

static void
make_trial (struct trial *t, struct dice *dice)
{
  for (gx_id f = 0; f < FUNCTIONS; f++)
    t->own[f] = (struct gx_traits){ chance (dice, 20) << GX_TRAIT_ASM,
                                    roll (dice, 100) };
  for (int count = roll (dice, 12); count > 0; count--)
    {
      struct gx_call call = { roll (dice, FUNCTIONS), roll (dice, FUNCTIONS),
                              GX_SITE_DIRECT, GX_NONE, 0 };
      GX_PUSH (&t->arena, t->edges, call);
      t->calls[call.caller][call.callee] = true;
      t->reaches[call.caller][call.callee] = true;
    }
  for (int via = 0; via < FUNCTIONS; via++)
    for (int from = 0; from < FUNCTIONS; from++)
      for (int to = 0; to < FUNCTIONS; to++)
        t->reaches[from][to] |= t->reaches[from][via] && t->reaches[via][to];
}

/* Whether CALLS and the propagated summaries FOUND are right for F in T.  */

static bool
right_p (struct trial *t, const struct gx_call_graph *calls,
         const struct gx_reached_traits *found, gx_id f)
{
  unsigned callees = 0, callers = 0, traits = 0;
  int64_t deepest = 0;
  bool ordered = true;
  for (gx_id g = 0; g < FUNCTIONS; g++)
    {
      callers |= (unsigned) (g == f || t->reaches[g][f]) << g;
      if (g != f && !t->reaches[f][g])
        continue;
      callees |= 1U << g;
      traits |= t->own[g].set | t->reaches[g][g] << GX_TRAIT_RECURSION;
      if (t->calls[f][g] && found[g].all.frame_bytes > deepest)
        deepest = found[g].all.frame_bytes;
      ordered &= g == f || t->reaches[g][f]
                     ? calls->component[f] == calls->component[g]
                     : calls->component[f] < calls->component[g];
    }
  gx_id culprit = found[f].culprits[GX_TRAIT_ASM];
  return ordered && gx_recursive_p (calls, f) == t->reaches[f][f]
         && followed (&t->arena, calls, f, GX_TO_CALLEES) == callees
         && followed (&t->arena, calls, f, GX_TO_CALLERS) == callers
         && found[f].all.set == traits
         && (traits >> GX_TRAIT_ASM & 1
                 ? callees >> culprit & 1 && t->own[culprit].set
                 : culprit == GX_NONE)
         && found[f].all.frame_bytes
                == (traits >> GX_TRAIT_RECURSION & 1
                        ? GX_ENDLESS
                        : t->own[f].frame_bytes + deepest);
}

static void
check_random_graphs (void)
{
  int wrong = 0, recursive = 0;
  for (unsigned seed = 0; seed < SEEDS; seed++)
    {
      struct dice dice = { seed };
      struct trial t = { 0 };
      make_trial (&t, &dice);
      struct gx_call_graph calls = gx_build_call_graph (
          &t.arena, FUNCTIONS, t.edges.at, t.edges.count, GX_ALL_CALLS);
      const struct gx_reached_traits *found
          = gx_propagate_traits (&t.arena, &calls, t.own);
      for (gx_id f = 0; f < FUNCTIONS; f++)
        {
          wrong += !right_p (&t, &calls, found, f);
          recursive += t.reaches[f][f];
        }
      gx_arena_release (&t.arena);
    }
  check (!wrong, "walks and summaries agree with the closure");
  check (recursive > SEEDS / 2, "many of the functions are recursive");
}

static void
check_stored_words (void)
{
  struct gx_traits read
      = gx_parse_traits ((const char *[]){ "48", "escape", "asm" }, 3);
  check (read.frame_bytes == 48
             && read.set == (1U << GX_TRAIT_ESCAPE | 1U << GX_TRAIT_ASM),
         "stored words are read");
  static const char *const bad[][2] = { { "8", "later-trait" },
                                        { "", "asm" },
                                        { "-8", "asm" },
                                        { "8x", "asm" },
                                        { "99999999999999999999", "asm" } };
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
    check (gx_trait_p (gx_parse_traits (bad[i], 2), GX_TRAIT_NO_SUMMARY),
           "'%s' '%s' is no summary", bad[i][0], bad[i][1]);
}

int
main (void)
{
  check_kinds ();
  check_random_graphs ();
  check_stored_words ();
  return check_status ();
}
