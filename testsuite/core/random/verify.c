/* Check each claim of the uniformity analysis against a trace.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "trace.h"

#include <inttypes.h>

/* What some of the threads saw of one value or use.  */
struct samples
{
  uint32_t threads;
  int64_t of[MAX_THREADS];
};

struct verifier
{
  const struct trace *trace;
  struct tally *tally;

  /* The sets of threads that differ only on each axis.  */
  int n_lines[GX_N_AXES];
  uint32_t lines[GX_N_AXES][MAX_THREADS];
};

static bool
several_p (uint32_t threads)
{
  return threads & (threads - 1);
}

static bool
all_equal_p (const struct samples *samples, uint32_t threads)
{
  int64_t first = samples->of[__builtin_ctz (threads)];
  for (; threads; threads &= threads - 1)
    if (samples->of[__builtin_ctz (threads)] != first)
      return false;
  return true;
}

static int64_t
lane_of (const struct verifier *v, int thread)
{
  const struct launch *launch = &v->trace->launch;
  return launch->lanes[index_on (launch, thread, GX_AXIS_LANE)];
}

/* Whether the values of THREADS have the stride STEP.  Below 64 bits they are
   small, so no product may overflow.  */

static bool
stride_p (const struct verifier *v, const struct samples *samples,
          uint32_t threads, int64_t step, unsigned bits)
{
  int first = __builtin_ctz (threads);
  for (; threads; threads &= threads - 1)
    {
      int thread = __builtin_ctz (threads);
      int64_t expected;
      if ((__builtin_mul_overflow (
               step, lane_of (v, thread) - lane_of (v, first), &expected)
           && bits < 64)
          || (uint64_t) samples->of[thread] - (uint64_t) samples->of[first]
                 != (uint64_t) expected)
        return false;
    }
  return true;
}

/* The inverse of ODD modulo 2^64, by Newton's method.  */

static uint64_t
inverse (uint64_t odd)
{
  uint64_t x = odd;
  for (int i = 0; i < 5; i++)
    x *= 2 - odd * x;
  return x;
}

/* The stride of THREADS, if they have one.  Modulo 2^64, the two lanes whose
   distance has the fewest factors of two say most about it.  */

static int64_t
guess_stride (const struct verifier *v, const struct samples *samples,
              uint32_t threads, unsigned bits)
{
  int first = __builtin_ctz (threads), zeros = 63;
  uint64_t distance = 1, difference = 0;
  while (threads &= threads - 1)
    {
      int thread = __builtin_ctz (threads);
      uint64_t lanes = (uint64_t) (lane_of (v, thread) - lane_of (v, first));
      if (__builtin_ctzll (lanes) >= zeros)
        continue;
      zeros = __builtin_ctzll (lanes);
      distance = lanes;
      difference
          = (uint64_t) samples->of[thread] - (uint64_t) samples->of[first];
    }
  return bits < 64
             ? (int64_t) difference / (int64_t) distance
             : (int64_t) ((difference >> zeros) * inverse (distance >> zeros));
}

static const char *
refute_stride (const struct verifier *v, const struct samples *samples,
               uint32_t threads, struct gx_variation claim, unsigned bits)
{
  if (claim.stride == GX_STRIDE_UNKNOWN)
    return NULL;
  if (claim.stride == GX_STRIDE_CONSTANT)
    {
      v->tally->constant_strides++;
      return stride_p (v, samples, threads, claim.step, bits)
                 ? NULL
                 : "a constant stride";
    }
  v->tally->symbolic_strides++;
  return stride_p (v, samples, threads,
                   guess_stride (v, samples, threads, bits), bits)
             ? NULL
             : "a symbolic stride";
}

static const char *
refute_variation (const struct verifier *v, const struct samples *samples,
                  struct gx_variation claim, unsigned bits)
{
  static const char *const uniform[GX_N_AXES]
      = { "gang-uniform", "worker-uniform", "lane-uniform" };
  for (int axis = 0; axis < GX_N_AXES; axis++)
    for (int line = 0; line < v->n_lines[axis]; line++)
      {
        uint32_t threads = samples->threads & v->lines[axis][line];
        const char *wrong = NULL;
        if (!several_p (threads))
          continue;
        if (!(claim.axes >> axis & 1))
          {
            v->tally->uniform++;
            wrong = all_equal_p (samples, threads) ? NULL : uniform[axis];
          }
        else if (axis == GX_AXIS_LANE)
          wrong = refute_stride (v, samples, threads, claim, bits);
        if (wrong)
          return wrong;
      }
  return NULL;
}

/* Where control does not diverge, every thread comes that is still going.  */

static const char *
refute_control (const struct verifier *v, uint32_t threads, gx_axes converged)
{
  for (int axis = 0; axis < GX_N_AXES; axis++)
    for (int i = 0; converged >> axis & 1 && i < v->n_lines[axis]; i++)
      if (threads & v->lines[axis][i])
        {
          v->tally->control++;
          if (v->lines[axis][i] & ~threads & ~v->trace->stopped)
            return "control that does not diverge";
        }
  return NULL;
}

/* Collect OPERAND of INSN, or its value if that is GX_NONE.  */

static void
collect (struct samples *samples, const struct trace *trace,
         const struct meeting *meeting, const struct gx_insn *insn,
         gx_id operand, unsigned bits)
{
  bool phi = insn->op == GX_OP_PHI, value = operand == GX_NONE;
  uint64_t mask = ~UINT64_C (0);
  if (insn->op == GX_OP_PROBE && !(insn->flags & GX_INSN_SIGNED) && bits)
    mask >>= 64 - bits;
  samples->threads = 0;
  for (int i = meeting->first; i >= 0; i = trace->events[i].next)
    {
      const struct event *event = &trace->events[i];
      if (phi && !value && event->slot != operand)
        continue;
      samples->threads |= UINT32_C (1) << event->thread;
      samples->of[event->thread]
          = phi || value
                ? event->value
                : (int64_t) ((uint64_t) event->operands[operand] & mask);
    }
}

/* Just the uses that vary have a reason, and it leads to where that began.  */

static bool
explained_p (const struct gx_model *model, gx_id insn, gx_id operand,
             gx_axes axes)
{
  struct gx_reason reason = gx_explain_use (model, insn, operand);
  if (reason.count == 0)
    return !axes;
  return axes >> reason.axis & 1 && reason.count <= GX_MAX_STEPS
         && reason.steps[reason.count - 1].kind >= GX_STEP_SOURCE;
}

static void
refute_meeting (const struct verifier *v, const struct gx_function *fn,
                const struct gx_model *model, struct refutation *r)
{
  const struct meeting *meeting = &v->trace->meetings[r->meeting];
  const struct gx_insn *insn = &fn->insns.at[r->insn];
  struct samples samples;
  collect (&samples, v->trace, meeting, insn, GX_NONE, insn->bits);
  if (!gx_called_p (model))
    r->claim = "a function that no kernel reaches";
  else if (meeting->running & ~gx_active_axes (model, r->insn))
    r->claim = "an axis that does not run";
  else
    r->claim = refute_control (v, samples.threads,
                               meeting->running
                                   & ~gx_control_axes (model, insn->block));
  if (r->claim || !several_p (samples.threads))
    return;

  if (insn->bits)
    r->claim = refute_variation (
        v, &samples, gx_value_variation (model, r->insn), insn->bits);
  while (!r->claim && ++r->operand < insn->n_operands)
    {
      unsigned bits = fn->insns.at[insn->operands[r->operand]].bits;
      collect (&samples, v->trace, meeting, insn, r->operand, bits);
      if (!several_p (samples.threads))
        continue;
      struct gx_variation claim
          = gx_use_variation (model, r->insn, r->operand);
      r->claim = explained_p (model, r->insn, r->operand, claim.axes)
                     ? refute_variation (v, &samples, claim, bits)
                     : "a reason";
    }
}

static void
find_lines (struct verifier *v)
{
  const struct launch *launch = &v->trace->launch;
  for (int axis = 0; axis < GX_N_AXES; axis++)
    for (int thread = 0; thread < n_threads (launch); thread++)
      if (launch->sizes[axis] > 1 && index_on (launch, thread, axis) == 0)
        {
          uint32_t *line = &v->lines[axis][v->n_lines[axis]++];
          for (int i = 0; i < launch->sizes[axis]; i++)
            *line |= UINT32_C (1) << (thread + i * spacing (launch, axis));
        }
}

struct refutation
verify (const struct trace *trace, const struct program *program,
        const struct gx_uniformity *uniformity, struct tally *tally)
{
  struct verifier v = { .trace = trace, .tally = tally };
  find_lines (&v);
  struct refutation r = { 0 };
  for (int i = 0; i < trace->n_meetings && !r.claim; i++)
    {
      const struct meeting *meeting = &trace->meetings[i];
      r = (struct refutation){ NULL, meeting->function, meeting->insn, GX_NONE,
                               i };
      refute_meeting (&v, program->unit.functions.at[r.function],
                      gx_model_of (uniformity, r.function), &r);
    }
  return r;
}

void
print_refutation (FILE *stream, const struct trace *trace, struct refutation r)
{
  const struct launch *launch = &trace->launch;
  fprintf (stream, "false claim of %s: function #%d, v%d", r.claim, r.function,
           r.insn);
  if (r.operand != GX_NONE)
    fprintf (stream, ", operand %d", r.operand);
  fputc ('\n', stream);
  for (int i = trace->meetings[r.meeting].first; i >= 0;
       i = trace->events[i].next)
    {
      const struct event *event = &trace->events[i];
      fprintf (stream, "  gang %d worker %d lane %d: %" PRId64 " from",
               index_on (launch, event->thread, GX_AXIS_GANG),
               index_on (launch, event->thread, GX_AXIS_WORKER),
               launch->lanes[index_on (launch, event->thread, GX_AXIS_LANE)],
               event->value);
      for (int j = 0; j < MAX_OPERANDS; j++)
        fprintf (stream, " %" PRId64, event->operands[j]);
      fprintf (stream, ", slot %d\n", event->slot);
    }
}
