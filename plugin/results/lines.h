/* Gather what the results say of each source line.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_LINES_H
#define GX_RESULTS_LINES_H

#include "results/regions.h"

enum gx_line_fact
{
  GX_LINE_PRESSURE, /* VALUE is the number of live registers.  */
  GX_LINE_BRANCH,   /* VALUE says whether it varies by lane.  */
  GX_LINE_STRIDE,   /* VALUE is in bytes.  */
  GX_LINE_SYMBOLIC_STRIDE,
  GX_LINE_NO_STRIDE,
  GX_LINE_FINDING, /* VALUE is its index in the results.  */
  GX_LINE_REMARK   /* Likewise.  */
};

struct gx_line_mark
{
  struct gx_place place; /* With no column.  */
  enum gx_line_fact kind;
  int64_t value;
};

struct gx_lines
{
  struct gx_arena *arena;
  GX_VEC (struct gx_line_mark)
  marks; /* Distinct, and sorted by all members.  */
  int64_t highest_pressure;
};

/* Return the marks for the REGIONS of RESULTS, in ARENA.  */
struct gx_lines gx_mark_lines (struct gx_arena *arena,
                               const struct gx_results *results,
                               const struct gx_regions *regions);

#endif
