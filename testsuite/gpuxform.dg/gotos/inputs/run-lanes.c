/* Run each generated program for every lane, on several inputs, and print what
   each probe saw wherever two lanes came to it in the same iteration:

     LINE STEP      the lanes' values were always STEP apart (0: uniform)
     LINE changes   they were evenly apart, but not always by one amount
     LINE uneven    otherwise  */

#include "gotos.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { LANES = 32, INPUTS = 12, MOST_STEPS = 150, MOST_CYCLES = 32 };
enum { RAN_LONG = 1, OVERFLOWED };

struct sample
{
  int line, lane, value;
  uint64_t iteration;
};

static struct sample samples[LANES * MOST_STEPS * 16];
static size_t n_samples;
static int lane, steps, counts[MOST_CYCLES];
static jmp_buf stop;

void
enter (unsigned around, int headed)
{
  if (++steps > MOST_STEPS)
    longjmp (stop, RAN_LONG);
  counts[headed]++;
  for (int cycle = 0; cycle < MOST_CYCLES; cycle++)
    if (!(around >> cycle & 1))
      counts[cycle] = 0;
}

void
probe (int line, int value)
{
  uint64_t iteration = 0;
  for (int cycle = 0; cycle < MOST_CYCLES; cycle++)
    iteration = iteration * 0x9e3779b97f4a7c15 + counts[cycle];
  samples[n_samples++] = (struct sample) { line, lane, value, iteration };
}

int
overflow (void)
{
  longjmp (stop, OVERFLOWED);
}

static int
compare (const void *left, const void *right)
{
  const struct sample *a = left, *b = right;
  if (a->line != b->line)
    return a->line - b->line;
  if (a->iteration != b->iteration)
    return a->iteration < b->iteration ? -1 : 1;
  return a->lane - b->lane;
}

enum verdict { UNSEEN, STEADY, CHANGES, UNEVEN };
static struct { enum verdict verdict; int64_t step; } lines[100000];

static void
judge (void)
{
  qsort (samples, n_samples, sizeof *samples, compare);
  int64_t last = 0;
  for (size_t i = 1, together = 1; i < n_samples; i++)
    {
      const struct sample *a = &samples[i - 1], *b = &samples[i];
      together = a->line == b->line && a->iteration == b->iteration ? together + 1 : 1;
      if (together == 1)
        continue;
      int64_t gap = (int64_t) b->value - a->value, step = gap / (b->lane - a->lane);
      enum verdict verdict
        = gap % (b->lane - a->lane) || (together > 2 && step != last) ? UNEVEN
          : lines[b->line].verdict && lines[b->line].step != step ? CHANGES : STEADY;
      if (verdict > lines[b->line].verdict)
        lines[b->line].verdict = verdict;
      lines[b->line].step = last = step;
    }
}

/* Return whether every lane ran without undefined behaviour.  */

static int
run_lanes (program *run, int n, const int *data)
{
  n_samples = 0;
  for (lane = 0; lane < LANES; lane++)
    {
      steps = 0;
      switch (setjmp (stop))
        {
        case 0:
          run (lane, n, data);
          break;
        case OVERFLOWED:
          return 0;
        }
    }
  return 1;
}

void
examine (program *run)
{
  uint32_t state = 1;
  for (int input = 0; input < INPUTS; input++)
    {
      int data[64];
      for (int i = 0; i < 64; i++)
        data[i] = (state = state * 1664525 + 1013904223) >> 27;
      if (run_lanes (run, input - 3, data))
        judge ();
    }
}

int
main (void)
{
  for (size_t line = 0; line < sizeof lines / sizeof *lines; line++)
    if (lines[line].verdict == STEADY)
      printf ("%zu %lld\n", line, (long long) lines[line].step);
    else if (lines[line].verdict)
      printf ("%zu %s\n", line, lines[line].verdict == CHANGES ? "changes" : "uneven");
  return 0;
}
