/* The segments of a strip-mined loop, and the indices in them.  vectorize.h
   has the whole plan.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_VECTORIZE_INDICES_H
#define GX_GIMPLE_DEVICE_VECTORIZE_INDICES_H

#include "gimple/common/compat.h"

/* Whether VALUE is set outside LOOP.  */
bool gx_invariant_p (class loop *loop, tree value);

/* The inner loop that runs a segment, while it is being made.  */
struct gx_segment
{
  edge entry, again; /* To its header.  */

  /* What is done before a segment, and what ends each iteration.  */
  gimple_seq head = NULL, foot = NULL;

  /* The values that some of the loop's names have in the first iteration.  */
  hash_map<tree, tree> starts{};

  /* Return a new PHI that starts at START and adds STEP.  Set *NEXT to the
     sum, unless that is null.  */
  tree add_counter (tree start, HOST_WIDE_INT step, tree *next = NULL);
};

/* The indices of a loop that count up or down in a type in which they may
   wrap.  */
class gx_segment_indices
{
public:
  /* Note that NAME goes up by the constant STEP within a segment.  */
  void add_counter (tree name, tree step);

  /* Find the indices of LOOP that are computed from those names.  */
  void find (class loop *loop);

  bool
  may_wrap_p () const
  {
    return !m_uses.is_empty ();
  }

  /* Give each index a counter of its own in SEGMENT, which has the starts of
     those names.  Return TRIPS, lowered so that no index wraps.  */
  tree straighten (gx_segment &segment, tree trips);

private:
  /* A value that goes up by STEP, modulo the size of its type.  */
  struct line
  {
    HOST_WIDE_INT step;
    bool exact_p; /* GCC can tell that it does not wrap.  */
  };

  /* An OPERAND of STMT that is to be a counter of TYPE.  That is right while
     its value, taken as a NARROW, does not wrap.  */
  struct use
  {
    gimple *stmt;
    tree *operand;
    tree type, narrow;
    HOST_WIDE_INT step;
  };

  const line *line_of (tree value);
  bool add_use (gimple *stmt, tree *operand, tree type, tree narrow);
  void follow (gassign *stmt);
  void examine_subscripts (gimple *stmt, tree reference);

  class loop *m_loop = NULL;
  hash_map<tree, line> m_lines;
  auto_vec<gassign *> m_steps; /* Those that compute them, in order.  */
  auto_vec<use> m_uses;
};

#endif
