/* What the reports say of a web of vector values.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_DECOMPOSE_RECORD_H
#define GX_CORE_DECOMPOSE_RECORD_H

#include "core/ir.h"

/* Why a web is left as it is.  */
enum gx_refusal
{
  GX_NOT_REFUSED,
  GX_REFUSED_DENSE,
  GX_REFUSED_NO_GAIN,
  GX_REFUSED_VARIABLE_INDEX,
  GX_REFUSED_OUT_OF_BOUNDS,
  GX_REFUSED_VOLATILE,
  GX_REFUSED_ASM,
  GX_REFUSED_WHOLE_MASK,
  GX_REFUSED_ABNORMAL_EDGE,
  GX_REFUSED_TOO_WIDE,
  GX_REFUSED_SPILL,
  GX_REFUSED_LAUNCH,
  GX_REFUSED_UNBOUNDED,
  GX_REFUSED_STACK,
  GX_REFUSED_LIMIT,
  GX_REFUSED_DISABLED
};

/* The name of REFUSAL in JSON, and a clause that explains it.  Both are null
   for GX_NOT_REFUSED.  */
const char *gx_refusal_name (enum gx_refusal refusal);
const char *gx_refusal_reason (enum gx_refusal refusal);

/* Whether REFUSAL says that the web is as good as it gets.  */
static inline bool
gx_harmless_refusal_p (enum gx_refusal refusal)
{
  return refusal == GX_REFUSED_DENSE || refusal == GX_REFUSED_NO_GAIN;
}

/* What a web takes from one lane.  Registers and predicates are peaks.  */
struct gx_web_cost
{
  int64_t frame_bytes, register_bytes, predicates;
};

struct gx_web_record
{
  struct gx_place place; /* Of the cause of a refusal, else of the web.  */
  const char *name;      /* The user's name for a vector in it, or null.  */
  const char *listing;   /* Its values and parts, kept only for dumps.  */
  enum gx_refusal refusal;
  int32_t elements; /* Of its longest vector.  */
  int32_t parts, dead_parts, selects, rebuilds;
  struct gx_web_cost before, after;
  bool reads_unwritten;
  bool repaired; /* It would race, had it not been decomposed.  */

  /* Inside a SIMT region, it writes a vector that stays in the frame that the
     lanes share: it was refused, or a call needs the vector whole.  */
  bool races;
};

/* Whether the outcome in WEB will stand if its function is examined again.  */
static inline bool
gx_web_settled_p (const struct gx_web_record *web)
{
  return !web->refusal
         || (!web->races && gx_harmless_refusal_p (web->refusal));
}

void gx_record_web (struct gx_function *fn, struct gx_web_record web);

/* Before FN is examined again, forget the refusals and races that will be
   found anew if they still hold.  */
void gx_reopen_webs (struct gx_function *fn);

#endif
