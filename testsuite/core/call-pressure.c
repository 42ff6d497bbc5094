/* External pressure and the bottom-up figures on seeded random call graphs,
   against a search of every chain; and occupancy on worked examples.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "check.h"
#include "random/dice.h"
#include "target/target.h"

enum
{
  SEEDS = 5000,
  FUNCTIONS = 7,
  MOST_SITES = 3,
  NO_CHAIN = -1
};

/* Function 0 is a kernel, and function 1 may be.  */
struct trial
{
  struct dice dice;
  struct gx_unit unit;
  int across[FUNCTIONS][MOST_SITES];
  bool reaches[FUNCTIONS][FUNCTIONS]; /* By one call or more.  */
  bool runs[FUNCTIONS];

  /* The most that a chain through just the set of functions brings to one.  */
  int best[1 << FUNCTIONS][FUNCTIONS];
};

/* A statement that defines one value, the call, and a use of the value.  */

static void
add_site (struct trial *t, gx_id f, bool cycles)
{
  struct gx_function *fn = t->unit.functions.at[f];
  int lowest = cycles || f < 2 ? 2 : f + 1;
  if (lowest == FUNCTIONS)
    return;
  int *across = &t->across[f][fn->sites.count];
  *across = roll (&t->dice, 10);
  struct gx_value value
      = { .statement = gx_add_statement (fn, GX_ENTRY_BLOCK, GX_NONE),
          .bytes = 4 * *across };
  struct gx_call_site site
      = { .statement = gx_add_statement (fn, GX_ENTRY_BLOCK, GX_NONE),
          .callee = lowest + roll (&t->dice, FUNCTIONS - lowest) };
  if (chance (&t->dice, 15))
    {
      site.kind = GX_SITE_INDIRECT;
      site.signature = (uint32_t) (site.callee % 2);
      site.callee = GX_NONE;
    }
  gx_add_site (fn, site);
  gx_id user = gx_add_statement (fn, GX_ENTRY_BLOCK, GX_NONE);
  gx_add_use (
      fn, (struct gx_use){ gx_add_value (fn, value), GX_ENTRY_BLOCK, user });
}

static void
make_unit (struct trial *t)
{
  bool cycles = chance (&t->dice, 50);
  for (gx_id f = 0; f < FUNCTIONS; f++)
    {
      gx_add_function (&t->unit, "f");
      struct gx_function *fn = t->unit.functions.at[f];
      gx_add_block (fn);
      gx_add_block (fn);
      fn->kind = f == 0 || (f == 1 && chance (&t->dice, 70)) ? GX_KERNEL
                                                             : GX_FUNCTION;
      fn->unknown_callers = f > 1 && chance (&t->dice, 25);
      fn->signature = (uint32_t) (f % 2);
      fn->frame_bytes = (int64_t) 8 * roll (&t->dice, 4);
      for (int count = roll (&t->dice, MOST_SITES + 1); count > 0; count--)
        add_site (t, f, cycles);
    }
}

static bool
leads_to_p (const struct trial *t, gx_id f, gx_id site, gx_id callee)
{
  const struct gx_call_site *call = &t->unit.functions.at[f]->sites.at[site];
  const struct gx_function *target = t->unit.functions.at[callee];
  return call->kind == GX_SITE_INDIRECT
             ? target->unknown_callers && target->signature == call->signature
             : call->callee == callee;
}

/* The most that F keeps live across a call of CALLEE, or NO_CHAIN.  */

static int
heaviest_call (const struct trial *t, gx_id f, gx_id callee)
{
  int most = NO_CHAIN;
  for (gx_id site = 0; site < t->unit.functions.at[f]->sites.count; site++)
    if (leads_to_p (t, f, site, callee) && t->across[f][site] > most)
      most = t->across[f][site];
  return most;
}

static void
close_calls (struct trial *t)
{
  for (int pair = 0; pair < FUNCTIONS * FUNCTIONS; pair++)
    t->reaches[pair / FUNCTIONS][pair % FUNCTIONS]
        = heaviest_call (t, pair / FUNCTIONS, pair % FUNCTIONS) != NO_CHAIN;
  for (int via = 0; via < FUNCTIONS; via++)
    for (int from = 0; from < FUNCTIONS; from++)
      for (int to = 0; to < FUNCTIONS; to++)
        t->reaches[from][to] |= t->reaches[from][via] && t->reaches[via][to];
  for (int from = 0; from < FUNCTIONS; from++)
    if (t->unit.functions.at[from]->kind == GX_KERNEL
        || t->unit.functions.at[from]->unknown_callers)
      for (int to = 0; to < FUNCTIONS; to++)
        t->runs[to] |= to == from || t->reaches[from][to];
}

static int
greater (int a, int b)
{
  return a > b ? a : b;
}

/* The most that any chain that repeats no function brings to CALLEE.  */

static int
longest_chain (struct trial *t, gx_id callee)
{
  int longest = 0;
  for (int set = 1; set < 1 << FUNCTIONS; set++)
    for (int last = 0; last < FUNCTIONS; last++)
      {
        int rest = set & ~(1 << last), best = rest ? NO_CHAIN : 0;
        for (int f = 0; f < FUNCTIONS && rest != set; f++)
          if (rest >> f & 1 && t->best[rest][f] != NO_CHAIN
              && (t->runs[f] || !t->runs[last])
              && heaviest_call (t, f, last) != NO_CHAIN)
            best = greater (best,
                            t->best[rest][f] + heaviest_call (t, f, last));
        t->best[set][last] = best;
        longest = last == callee ? greater (longest, best) : longest;
      }
  return longest;
}

/* Whether the chain that was kept for F is a real one, with F's figure.  */

static bool
chain_holds_p (const struct trial *t, const struct gx_function_pressure *all,
               gx_id f)
{
  int64_t left = all[f].external[GX_MAIN_FILE];
  gx_id length = all[f].chain_length;
  for (unsigned seen = 1U << f; all[f].caller.function != GX_NONE; length--)
    {
      struct gx_link link = all[f].caller;
      if (!leads_to_p (t, link.function, link.site, f)
          || seen >> link.function & 1)
        return false;
      left -= t->across[link.function][link.site];
      seen |= 1U << (f = link.function);
    }
  return left == 0 && length == 0;
}

/* Below recursion the figure is that of some chain, and is at least what any
   caller outside the function's own cycle brings, also to another member.  */

static bool
external_holds_p (struct trial *t, const struct gx_function_pressure *all,
                  gx_id f)
{
  bool below_cycle = false, enough = true;
  int64_t external = all[f].external[GX_MAIN_FILE];
  for (gx_id g = 0; g < FUNCTIONS; g++)
    {
      if (t->runs[f] && !t->runs[g])
        continue;
      below_cycle |= t->reaches[g][g] && t->reaches[g][f];
      for (gx_id entry = 0; entry < FUNCTIONS && !t->reaches[f][g]; entry++)
        if ((entry == f || (t->reaches[entry][f] && t->reaches[f][entry]))
            && heaviest_call (t, g, entry) != NO_CHAIN)
          enough &= external >= all[g].external[GX_MAIN_FILE]
                                    + heaviest_call (t, g, entry);
    }
  return enough && chain_holds_p (t, all, f)
         && all[f].recursive == t->reaches[f][f]
         && (below_cycle
                 ? all[f].callers_unknown && external <= longest_chain (t, f)
                 : external == longest_chain (t, f));
}

static bool
totals_hold_p (const struct trial *t, const struct gx_function_pressure *all,
               gx_id f)
{
  int64_t registers = 0, deepest = 0;
  bool cycle = false;
  for (gx_id g = 0; g < FUNCTIONS; g++)
    if (g == f || t->reaches[f][g])
      {
        int64_t files[GX_N_FILES];
        gx_nvptx.allocator.estimate (&all[g].demand, files);
        registers = files[GX_MAIN_FILE] > registers ? files[GX_MAIN_FILE]
                                                    : registers;
        deepest = g != f && all[g].stack_bytes > deepest ? all[g].stack_bytes
                                                         : deepest;
        cycle |= t->reaches[g][g];
      }
  return all[f].registers[GX_MAIN_FILE] == registers
         && (cycle ? all[f].callees_unknown && all[f].stack_bytes >= deepest
                   : all[f].stack_bytes
                         == t->unit.functions.at[f]->frame_bytes + deepest);
}

static bool
always_p (const void *data, gx_id function, gx_id insn)
{
  (void) data, (void) function, (void) insn;
  return true;
}

static void
check_call_graphs (void)
{
  static struct trial t;
  int external = 0, totals = 0, recursive = 0;
  for (uint64_t seed = 0; seed < SEEDS; seed++)
    {
      t = (struct trial){ .dice = make_dice (seed) };
      make_unit (&t);
      close_calls (&t);
      struct gx_pressure *pressure
          = gx_analyse_pressure (&t.unit, &gx_nvptx.allocator, false,
                                 (struct gx_lane_oracle){ always_p, NULL });
      for (gx_id f = 0; f < FUNCTIONS; f++)
        {
          if (!external_holds_p (&t, pressure->functions, f) && external++ < 5)
            printf ("seed %d: external pressure of function %d\n", (int) seed,
                    f);
          if (!totals_hold_p (&t, pressure->functions, f) && totals++ < 5)
            printf ("seed %d: totals of function %d\n", (int) seed, f);
          recursive += t.reaches[f][f];
        }
      gx_pressure_release (pressure);
      gx_unit_release (&t.unit);
    }
  check (external == 0, "external pressure holds in %d call graphs", SEEDS);
  check (totals == 0, "registers and stack hold in them");
  check (recursive > SEEDS / 2, "many of their functions are recursive");
}

static void
check_occupancy (void)
{
  static const struct
  {
    const struct gx_target *target;
    const char *architecture;
    int64_t registers[GX_N_FILES], shared;
    int block_warps, warps;
    enum gx_limit limit;
  } cases[] = {
    { &gx_nvptx, "sm_80", { 32, 0 }, 0, 8, 64, GX_LIMIT_NONE },
    { &gx_nvptx, "sm_80", { 33, 0 }, 0, 8, 48, GX_LIMIT_MAIN_FILE },
    { &gx_nvptx, "sm_80", { 74, 0 }, 396, 8, 24, GX_LIMIT_MAIN_FILE },
    { &gx_nvptx, "sm_80", { 255, 0 }, 0, 1, 8, GX_LIMIT_MAIN_FILE },
    { &gx_nvptx, "sm_80", { 255, 0 }, 0, 16, 0, GX_LIMIT_MAIN_FILE },
    { &gx_nvptx, "sm_80", { 24, 0 }, 0, 1, 32, GX_LIMIT_BLOCK_SIZE },
    { &gx_nvptx, "sm_80", { 24, 0 }, 0, 24, 48, GX_LIMIT_BLOCK_SIZE },
    { &gx_nvptx, "sm_75", { 24, 0 }, 0, 1, 16, GX_LIMIT_BLOCK_SIZE },
    { &gx_nvptx, "sm_70", { 24, 0 }, 40000, 4, 8, GX_LIMIT_SHARED_MEMORY },
    { &gx_nvptx, "sm_90", { 24, 0 }, 40000, 4, 20, GX_LIMIT_SHARED_MEMORY },
    { &gx_amdgcn, "gfx906", { 24, 62 }, 1536, 4, 40, GX_LIMIT_NONE },
    { &gx_amdgcn, "gfx906", { 65, 62 }, 1536, 4, 12, GX_LIMIT_MAIN_FILE },
    { &gx_amdgcn, "gfx900", { 24, 102 }, 1536, 4, 28, GX_LIMIT_SIDE_FILE },
    /* A group of several wavefronts takes one of 16 barriers, or of 32.  */
    { &gx_amdgcn, "fiji", { 24, 62 }, 0, 1, 40, GX_LIMIT_NONE },
    { &gx_amdgcn, "fiji", { 24, 62 }, 0, 2, 32, GX_LIMIT_BLOCK_SIZE },
    { &gx_amdgcn, "fiji", { 24, 62 }, 1536, 8, 40, GX_LIMIT_NONE },
    { &gx_amdgcn, "gfx1030", { 24, 62 }, 0, 1, 64, GX_LIMIT_NONE },
    /* Four times the waves of a SIMD that LLVM 22's llc gives for 97 VGPRs. */
    { &gx_amdgcn, "gfx908", { 97, 0 }, 0, 4, 8, GX_LIMIT_MAIN_FILE },
    { &gx_amdgcn, "gfx90a", { 97, 0 }, 0, 4, 16, GX_LIMIT_MAIN_FILE },
    { &gx_amdgcn, "gfx1030", { 97, 0 }, 0, 4, 16, GX_LIMIT_MAIN_FILE },
    { &gx_amdgcn, "gfx1100", { 97, 0 }, 0, 4, 28, GX_LIMIT_MAIN_FILE },
    { &gx_amdgcn, "gfx1103", { 97, 0 }, 0, 4, 16, GX_LIMIT_MAIN_FILE },
  };
  for (int i = 0; i < LENGTH (cases); i++)
    {
      struct gx_occupancy found = gx_find_occupancy (
          gx_find_architecture (cases[i].target, cases[i].architecture),
          cases[i].registers, cases[i].shared, cases[i].block_warps, false);
      check (found.warps == cases[i].warps && found.limit == cases[i].limit,
             "occupancy %d, on %s", i, cases[i].architecture);
    }
}

static int
amd_workers (const char *architecture, enum gx_language language, int gangs)
{
  return gx_default_workers (&gx_amdgcn,
                             gx_find_architecture (&gx_amdgcn, architecture),
                             language, gangs);
}

static void
check_default_workers (void)
{
  check (amd_workers ("gfx906", GX_OPENACC, 0) == 8, "a gang has 8 workers");
  check (amd_workers ("gfx906", GX_OPENACC, 4) == 16,
         "or 16 if gangs are few");
  check (amd_workers ("gfx906", GX_OPENMP, 0) == 16, "a team has 16 threads");
  check (amd_workers ("gfx900", GX_OPENMP, 0) == 4, "or 4 on gfx900");
}

int
main (void)
{
  check_call_graphs ();
  check_occupancy ();
  check_default_workers ();
  return check_status ();
}
