/* Check the uniformity analysis's claims against the values of a real run.

   At a mark, each lane's value goes into a table, keyed by the claim and the
   lane's history of calls and iterations; see marks.c.  It is compared with
   those of the first two lanes that had the same key.  So lanes are compared
   exactly when the analysis takes them to be converged, whether or not they
   run in lockstep.  The table is a cache: a lane that is far behind may find
   nothing in it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include <stdio.h>

enum
{
  CACHE_SIZE = 1 << 14
};

struct sample
{
  int64_t lane;
  uint64_t value;
};

static struct meeting
{
  uint64_t key;
  sim_mask lanes;
  struct sample first, second;
} cache[CACHE_SIZE];

static void
refute (const struct sim_warp *warp, struct sim_claim *claim, struct sample a,
        struct sample b)
{
  char claimed[sizeof "has the stride -9223372036854775808"] = "is uniform";
  if (claim->refuted)
    return;
  claim->refuted = true;
  if (claim->stride)
    snprintf (claimed, sizeof claimed, "has the stride %ld",
              (int64_t) claim->stride);
  sim_complain (warp,
                "false claim: %.*s %s, but lane %ld has %ld and lane %ld has "
                "%ld",
                SIM_TEXT (claim->subject),
                claim->symbolic ? "has a stride" : claimed, a.lane,
                (int64_t) a.value, b.lane, (int64_t) b.value);
}

/* Whether CLAIM can hold for NOW and the lanes that MEETING has seen.  */
static bool
consistent_p (const struct sim_claim *claim, const struct meeting *meeting,
              struct sample now)
{
  struct sample first = meeting->first, second = meeting->second;
  uint64_t rise = now.value - first.value;
  uint64_t run = (uint64_t) (now.lane - first.lane);
  if (!claim->symbolic)
    return rise == claim->stride * run;
  return rise * (uint64_t) (second.lane - first.lane)
         == (second.value - first.value) * run;
}

/* Record NOW under KEY.  Return true if there was something to compare
   with.  */
static bool
compare_and_record (const struct sim_warp *warp, struct sim_claim *claim,
                    uint64_t key, struct sample now)
{
  struct meeting *meeting = &cache[key % CACHE_SIZE];
  sim_mask self = UINT32_C (1) << now.lane;
  if (meeting->key != key || meeting->lanes & self)
    {
      *meeting = (struct meeting){ key, self, now, now };
      return false;
    }
  if (meeting->second.lane == meeting->first.lane)
    meeting->second = now;
  meeting->lanes |= self;
  if (!consistent_p (claim, meeting, now))
    refute (warp, claim, meeting->first, now);
  return true;
}

void
sim_check_claim (struct sim_warp *warp, sim_mask mask)
{
  const struct sim_insn *insn = warp->insn;
  const struct sim_frame *frame = warp->frame;
  const struct sim_operand context = { SIM_CONTEXT_REGISTER, 0 };
  struct sim_claim *claim = frame->function->object->claims.at[insn->target];
  struct sim_values values = sim_read (frame, &insn->operands[0]);
  struct sim_values iterations = sim_read (frame, &insn->operands[1]);
  struct sim_values contexts = sim_read (frame, &context);

  /* Of lanes that are alike in everything, two stand for all.  */
  if (!(values.spread | iterations.spread | contexts.spread))
    {
      sim_mask rest = mask & (mask - 1);
      mask &= ~(rest & (rest - 1));
    }
  bool compared = false;
  SIM_FOR_LANES (lane, mask)
    {
      uint64_t key = sim_mix (sim_mix (sim_mix (0, sim_lane (contexts, lane)),
                                       sim_lane (iterations, lane)),
                              (uint64_t) insn->target);
      struct sample now
          = { lane, sim_extend (claim->type, sim_lane (values, lane)) };
      compared |= compare_and_record (warp, claim, key, now);
    }
  warp->launch->n_claims_checked += compared;
}

/* A call that has no mark is made by a library.  Nothing is known of its
   loops, so each such call counts as a new one.  */
void
sim_pass_context (struct sim_frame *caller, struct sim_frame *callee)
{
  static uint64_t n_calls;
  const struct sim_operand context = { SIM_CONTEXT_REGISTER, 0 };
  const struct sim_operand call = { SIM_CALL_REGISTER, 0 };
  uint64_t contexts[SIM_LANES];
  n_calls++;
  SIM_FOR_LANES (lane, callee->lanes)
    {
      uint64_t marked = caller ? sim_lane (sim_read (caller, &call), lane) : 0;
      uint64_t outer
          = caller ? sim_lane (sim_read (caller, &context), lane) : 0;
      contexts[lane] = marked ? marked : sim_mix (sim_mix (0, outer), n_calls);
    }
  sim_write_row (callee, SIM_CONTEXT_REGISTER, callee->lanes, contexts);
  if (caller)
    sim_write_common (caller, SIM_CALL_REGISTER, callee->lanes, 0);
}
