/* How many of the values that are uniform when random kernels run can each of
   gpuxform and LLVM prove so?

   Usage: precision print|score mixed|flow FIRST END

   "print" prints the kernels of the seeds from FIRST up to END as LLVM IR, and
   "score" reads what print<uniformity> said of them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../core/random/trace.h"
#include "llvm.h"

#include <stdlib.h>
#include <string.h>

enum
{
  N_RUNS = 8,
  N_LANES = 32
};

enum tool
{
  GPUXFORM,
  LLVM,
  N_TOOLS
};

/* What is known of one value.  */
struct verdict
{
  bool met;    /* Two lanes ran it together.  */
  bool varied; /* Two such lanes got different values.  */
  bool called_varying[N_TOOLS];
};

struct score
{
  long kernels, uniform, varying;
  long proved[N_TOOLS], false_claims[N_TOOLS];
};

static struct program program;
static struct trace trace;

static struct gx_function *
make_kernel (int seed, enum focus focus)
{
  struct dice dice = make_dice ((uint64_t) seed);
  struct recipe recipe = { .style = (enum style) (seed % N_STYLES),
                           .size = 8 + roll (&dice, 41),
                           .focus = focus };
  gx_unit_release (&program.unit);
  make_program (&program, &dice, recipe);
  return program.unit.functions.at[0];
}

static void
observe (struct verdict *verdicts, uint64_t seed)
{
  struct launch launch = { .sizes = { 1, 1, N_LANES },
                           .fuel = MAX_EVENTS / N_LANES / 2,
                           .seed = seed };
  for (int lane = 0; lane < N_LANES; lane++)
    launch.lanes[lane] = lane;
  run_program (&trace, &program, &launch);
  for (int i = 0; i < trace.n_meetings; i++)
    {
      struct verdict *verdict = &verdicts[trace.meetings[i].insn];
      const struct event *first = &trace.events[trace.meetings[i].first];
      for (int at = first->next; at >= 0; at = trace.events[at].next)
        {
          verdict->met = true;
          verdict->varied |= trace.events[at].value != first->value;
        }
    }
}

static void
ask_gpuxform (struct verdict *verdicts)
{
  struct gx_uniformity *uniformity = gx_analyse_uniformity (
      &program.unit, (struct gx_uniformity_settings){ 0 });
  const struct gx_model *model = gx_model_of (uniformity, 0);
  GX_FOR_BLOCKS (block, gx_model_flow (model))
    GX_FOR_INSNS (id, program.unit.functions.at[0], block)
      verdicts[id].called_varying[GPUXFORM]
          = gx_value_variation (model, id).axes & GX_LANE;
  gx_uniformity_release (uniformity);
}

/* Read up to and including the heading of the next kernel, and say whether
   there is one.  On the way, note which of COUNT values are divergent.  */

static bool
read_llvm (struct verdict *verdicts, gx_id count)
{
  static const char heading[] = "UniformityInfo for function";
  static const char divergent[] = "  DIVERGENT:   %v";
  char line[BUFSIZ];
  while (fgets (line, sizeof line, stdin))
    if (strncmp (line, heading, strlen (heading)) == 0)
      return true;
    else if (strncmp (line, divergent, strlen (divergent)) == 0)
      {
        long id = strtol (line + strlen (divergent), NULL, 10);
        if (0 <= id && id < count)
          verdicts[id].called_varying[LLVM] = true;
      }
  return false;
}

static void
add_verdicts (struct score *score, const struct gx_function *fn,
              const struct verdict *verdicts)
{
  score->kernels++;
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      const struct verdict *verdict = &verdicts[id];
      if (!verdict->met || !llvm_value_p (&fn->insns.at[id]))
        continue;
      ++*(verdict->varied ? &score->varying : &score->uniform);
      for (int tool = 0; tool < N_TOOLS; tool++)
        (verdict->varied ? score->false_claims : score->proved)[tool]
            += !verdict->called_varying[tool];
    }
}

static void
print_scores (const struct score *scores)
{
  static const char *const names[N_STYLES + 1]
      = { "structured", "goto", "irreducible", "all" };
  puts ("| Kernels | Number | Values seen to vary | Seen uniform | gpuxform "
        "proves | LLVM proves | False, gpuxform | False, LLVM |\n"
        "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
  for (int i = 0; i <= N_STYLES; i++)
    {
      const struct score *s = &scores[i];
      double percent = s->uniform ? 100.0 / (double) s->uniform : 0;
      printf ("| %s | %ld | %ld | %ld | %.1f%% | %.1f%% | %ld | %ld |\n",
              names[i], s->kernels, s->varying, s->uniform,
              percent * (double) s->proved[GPUXFORM],
              percent * (double) s->proved[LLVM], s->false_claims[GPUXFORM],
              s->false_claims[LLVM]);
    }
}

/* Jumps to anywhere often leave a graph reducible, and then it counts as one
   with gotos.  */

static enum style
style_of (int seed)
{
  enum style style = (enum style) (seed % N_STYLES);
  return style == STYLE_IRREDUCIBLE && reducible_p (&program.shapes[0])
             ? STYLE_GOTO
             : style;
}

static int
score_all (enum focus focus, int seed, int end)
{
  struct score scores[N_STYLES + 1] = { 0 };
  bool more = read_llvm (NULL, 0);
  for (; seed < end && more; seed++)
    {
      struct gx_function *fn = make_kernel (seed, focus);
      struct verdict *verdicts
          = GX_NEW (&fn->arena, struct verdict, fn->insns.count);
      for (int run = 0; run < N_RUNS; run++)
        observe (verdicts, hash ((uint64_t) seed, (uint64_t) run));
      ask_gpuxform (verdicts);
      more = read_llvm (verdicts, fn->insns.count);
      add_verdicts (&scores[style_of (seed)], fn, verdicts);
      add_verdicts (&scores[N_STYLES], fn, verdicts);
    }
  if (seed < end || more)
    {
      fputs ("precision: the input is not about these kernels\n", stderr);
      return EXIT_FAILURE;
    }
  print_scores (scores);
  return scores[N_STYLES].false_claims[GPUXFORM] ? EXIT_FAILURE : EXIT_SUCCESS;
}

static bool
either_p (const char *word, const char *a, const char *b)
{
  return strcmp (word, a) == 0 || strcmp (word, b) == 0;
}

int
main (int argc, char **argv)
{
  int first = argc == 5 ? (int) strtol (argv[3], NULL, 10) : -1;
  if (first < 0 || !either_p (argv[1], "print", "score")
      || !either_p (argv[2], "mixed", "flow"))
    {
      fputs ("usage: precision print|score mixed|flow FIRST END\n", stderr);
      return EXIT_FAILURE;
    }
  int end = (int) strtol (argv[4], NULL, 10);
  enum focus focus = strcmp (argv[2], "flow") ? FOCUS_NONE : FOCUS_FLOW;
  if (strcmp (argv[1], "score") == 0)
    return score_all (focus, first, end);
  print_llvm_header ();
  for (int seed = first; seed < end; seed++)
    print_llvm_kernel (make_kernel (seed, focus), seed);
  return EXIT_SUCCESS;
}
