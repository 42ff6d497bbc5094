/* The record of what a transformation did or declined.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_REMARKS_H
#define GX_CORE_REMARKS_H

#include "core/ir.h"

struct gx_record
{
  struct gx_place place;
  const char *function;
  const char *pass; /* The option that turns the transformation off.  */
  bool done;
  const char *reason;
};

struct gx_records
{
  struct gx_arena arena;
  GX_VEC (struct gx_record) all;
};

void gx_add_record (struct gx_records *records, struct gx_record record);

#endif
