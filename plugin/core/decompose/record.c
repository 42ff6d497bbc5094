/* The words for each refusal to decompose a web.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/record.h"

static const struct
{
  const char *name, *reason;
} refusals[] = {
  [GX_NOT_REFUSED] = { NULL, NULL },
  [GX_REFUSED_DENSE]
  = { "dense", "its vectors fill the device's vector registers already" },
  [GX_REFUSED_NO_GAIN]
  = { "no-gain", "its parts would take no less room than the whole" },
  [GX_REFUSED_VARIABLE_INDEX]
  = { "variable-index", "a variable index chooses among too many elements" },
  [GX_REFUSED_OUT_OF_BOUNDS]
  = { "out-of-bounds", "an access lies outside the vector" },
  [GX_REFUSED_VOLATILE] = { "volatile", "an access is volatile" },
  [GX_REFUSED_ASM] = { "asm", "a vector is an operand of an asm" },
  [GX_REFUSED_WHOLE_MASK]
  = { "whole-mask", "the result of a comparison is needed whole" },
  [GX_REFUSED_ABNORMAL_EDGE]
  = { "abnormal-edge", "a vector is live across a computed or nonlocal jump" },
  [GX_REFUSED_TOO_WIDE] = { "too-wide", "a vector has too many elements" },
  [GX_REFUSED_SPILL]
  = { "spill", "its parts would not fit in the device's registers" },
  [GX_REFUSED_LAUNCH] = { "launch", "its parts would take more registers than "
                                    "the kernel's block leaves a thread" },
  [GX_REFUSED_UNBOUNDED]
  = { "unbounded", "the kernel's block may be large, and its calls keep its "
                   "registers from being bounded" },
  [GX_REFUSED_STACK]
  = { "stack", "a chain of calls could overflow the stack with its parts" },
  [GX_REFUSED_LIMIT] = { "limit", "decompose-limit has been reached" },
  [GX_REFUSED_DISABLED] = { "disabled", "decomposition is turned off" },
};

const char *
gx_refusal_name (enum gx_refusal refusal)
{
  return refusals[refusal].name;
}

const char *
gx_refusal_reason (enum gx_refusal refusal)
{
  return refusals[refusal].reason;
}

void
gx_record_web (struct gx_function *fn, struct gx_web_record web)
{
  GX_PUSH (&fn->arena, fn->webs, web);
}

void
gx_reopen_webs (struct gx_function *fn)
{
  gx_id kept = 0;
  for (gx_id i = 0; i < fn->webs.count; i++)
    {
      struct gx_web_record web = fn->webs.at[i];
      if (!gx_web_settled_p (&web))
        continue;
      web.races = false;
      fn->webs.at[kept++] = web;
    }
  fn->webs.count = kept;
}
