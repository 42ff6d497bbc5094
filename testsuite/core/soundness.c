/* The uniformity analysis makes no false claim about random programs, and this
   test would notice if any one of its rules were missing.

   Usage: soundness [COUNT [FIRST-SEED]]

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "check.h"
#include "random/trace.h"

#include <inttypes.h>

enum
{
  DEFAULT_COUNT = 6000,
  MOST_SEEDS_FOR_A_RULE = 100000
};

static const char *const rule_names[GX_N_RULES] = {
  [GX_RULE_JOIN] = "joins",
  [GX_RULE_LATCH_JOIN] = "joins at a loop's header",
  [GX_RULE_EXIT_JOIN] = "joins of a loop's exits",
  [GX_RULE_DIRECT_EXIT] = "exits at a divergent branch",
  [GX_RULE_LATER_EXIT] = "exits after a divergent branch",
  [GX_RULE_OUTER_EXIT] = "exits from an outer loop",
  [GX_RULE_USE_AFTER_EXIT] = "uses after an exit",
  [GX_RULE_USE_ON_EXIT] = "uses on an exit",
  [GX_RULE_USE_AFTER_INNER_EXIT] = "uses after an inner loop's exit",
  [GX_RULE_CYCLE_ENTRY] = "entries to an irreducible cycle",
  [GX_RULE_CYCLE_JOIN] = "branches in an irreducible cycle",
  [GX_RULE_USE_IN_CYCLE] = "uses in an irreducible cycle",
  [GX_RULE_WRAP] = "wrapping",
  [GX_RULE_OWN_MEMORY] = "a thread's own memory",
  [GX_RULE_ESCAPE] = "escaping addresses",
  [GX_RULE_ARGUMENTS] = "arguments",
  [GX_RULE_RESULT] = "results",
  [GX_RULE_LOOP_CONTROL] = "control in a loop with a divergent exit",
  [GX_RULE_TWO_CONSTANTS] = "a value with two constants",
  [GX_RULE_ALIGNMENT] = "the alignment of a counter",
  [GX_RULE_LEAF] = "the leaves of a result's formula",
  [GX_RULE_FIELD] = "the time at which a structure is passed",
};

static struct program program;
static struct trace trace;

static struct recipe
any_recipe (struct dice *dice)
{
  struct recipe recipe = { .style = (enum style) roll (dice, N_STYLES) };
  recipe.focus = (enum focus) roll (dice, N_FOCUSES);
  if (recipe.focus == FOCUS_MEMORY
      || chance (dice, recipe.focus == FOCUS_NONE ? 80 : 30))
    recipe.features = (unsigned) roll (dice, WITH_EVERYTHING + 1);
  recipe.size = 6 + roll (dice, chance (dice, 85) ? 16 : 48);
  if (recipe.focus == FOCUS_JOINS && recipe.style == STYLE_STRUCTURED)
    recipe.style = STYLE_IRREDUCIBLE;
  if (recipe.focus == FOCUS_MEMORY)
    recipe.features |= WITH_MEMORY | WITH_CALLS;
  if (recipe.focus == FOCUS_STRIDES && chance (dice, 40))
    recipe.features |= WITH_CALLS;
  if (recipe.focus == FOCUS_MEMORY || recipe.focus == FOCUS_STRIDES)
    recipe.size /= 3;
  return recipe;
}

/* Lanes are mostly neighbours, and sometimes far apart so that more wraps.  */

static struct launch
any_launch (struct dice *dice)
{
  struct launch launch = { .fuel = 600, .seed = roll_bits (dice) };
  launch.sizes[GX_AXIS_GANG] = program.axes & GX_GANG ? 2 : 1;
  launch.sizes[GX_AXIS_WORKER] = program.axes & GX_WORKER ? 2 : 1;
  int n_lanes = launch.sizes[GX_AXIS_LANE] = program.axes == GX_LANE ? 6 : 3;
  int gap = chance (dice, 75) ? 1 : (GX_MAX_LANES - 1) / (n_lanes - 1);
  for (int i = 1; i < n_lanes; i++)
    launch.lanes[i] = launch.lanes[i - 1] + 1 + roll (dice, gap);
  return launch;
}

/* Make the program of SEED and run it.  Return a work limit too small for it.
 */

static int64_t
start_seed (uint64_t seed)
{
  struct dice dice = make_dice (seed);
  gx_unit_release (&program.unit);
  make_program (&program, &dice, any_recipe (&dice));
  struct launch launch = any_launch (&dice);
  run_program (&trace, &program, &launch);
  return 1 + roll (&dice, 8 * program.unit.functions.at[0]->edges.count);
}

/* A series of programs under one way of running the analysis.  */
struct series
{
  struct gx_uniformity_settings settings;
  struct tally tally;
  int64_t n_coarse, n_refuted;
};

static struct refutation
put_to_test (struct series *series)
{
  struct gx_uniformity *uniformity
      = gx_analyse_uniformity (&program.unit, series->settings);
  struct refutation r = verify (&trace, &program, uniformity, &series->tally);
  series->n_coarse += gx_coarse_p (gx_model_of (uniformity, 0));
  series->n_refuted += r.claim != NULL;
  gx_uniformity_release (uniformity);
  return r;
}

/* Only the first failure of a series is printed whole.  */

static void
expect_sound (struct series *series, uint64_t seed)
{
  struct refutation r = put_to_test (series);
  if (!r.claim)
    return;
  printf ("seed %" PRIu64 ", work limit %" PRId64 ", %d instructions: %s\n",
          seed, series->settings.work_limit,
          program.unit.functions.at[0]->insns.count, r.claim);
  if (series->n_refuted > 1)
    return;
  print_refutation (stdout, &trace, r);
  print_unit (stdout, &program.unit);
}

static void
check_series (const struct series *series, const char *name, int64_t count)
{
  const struct tally *tally = &series->tally;
  printf ("%s: %" PRId64 " programs, %" PRId64 " coarse; checked %" PRId64
          " claims of uniformity, %" PRId64 " of constant strides, %" PRId64
          " of symbolic strides, %" PRId64 " of control\n",
          name, count, series->n_coarse, tally->uniform,
          tally->constant_strides, tally->symbolic_strides, tally->control);
  check (series->n_refuted == 0, "no false claim %s", name);
  if (count >= DEFAULT_COUNT)
    check (tally->uniform > count && tally->constant_strides > count
               && tally->symbolic_strides > count / 4
               && tally->control > count,
           "claims of every kind are tested %s", name);
}

static void
check_soundness (uint64_t first, int64_t count)
{
  struct series full = { 0 }, limited = { 0 };
  for (uint64_t seed = first; seed - first < (uint64_t) count; seed++)
    {
      limited.settings.work_limit = start_seed (seed);
      expect_sound (&full, seed);
      expect_sound (&limited, seed);
    }
  check_series (&full, "by default", count);
  check_series (&limited, "under small work limits", count);
  if (count >= DEFAULT_COUNT)
    check (full.n_coarse == 0 && limited.n_coarse > count / 8,
           "only small work limits make the analysis coarse");
}

static void
check_rules (void)
{
  struct series without[GX_N_RULES] = { 0 };
  int left = GX_N_RULES;
  for (int seed = 0; left > 0 && seed < MOST_SEEDS_FOR_A_RULE; seed++)
    {
      start_seed ((uint64_t) seed);
      for (int rule = 0; rule < GX_N_RULES; rule++)
        {
          without[rule].settings.rules_off = UINT32_C (1) << rule;
          if (without[rule].n_refuted || !put_to_test (&without[rule]).claim)
            continue;
          printf ("seed %d needs the rule for %s\n", seed, rule_names[rule]);
          left--;
        }
    }
  for (int rule = 0; rule < GX_N_RULES; rule++)
    check (without[rule].n_refuted > 0,
           "a false claim without the rule for %s", rule_names[rule]);
}

int
main (int argc, char **argv)
{
  int64_t count = argc > 1 ? strtoll (argv[1], NULL, 10) : DEFAULT_COUNT;
  if (argc > 3 || count <= 0)
    {
      fputs ("usage: soundness [COUNT [FIRST-SEED]]\n", stderr);
      return EXIT_FAILURE;
    }
  check_soundness (argc > 2 ? strtoull (argv[2], NULL, 10) : 0, count);
  if (argc == 1)
    check_rules ();
  gx_unit_release (&program.unit);
  return check_status ();
}
