/* The table of claims, against which a simulator can check a run.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_CLAIMS_H
#define GX_REPORT_CLAIMS_H

#include "report/report.h"

/* What starts each comment of the assembly that is meant for the simulator. */
#define GX_MARK_PREFIX "// gpuxform: "

/* A place in the code where a register shows what an instruction of the core
   IR stands for: its value, or its first operand.  */
struct gx_claim_mark
{
  gx_id function, insn;
  bool operand;
  uint8_t bits;
};

/* A mark's number is its index.  A zeroed list is empty.  */
struct gx_claim_marks
{
  struct gx_arena arena;
  GX_VEC (struct gx_claim_mark) list;
};

gx_id gx_add_claim_mark (struct gx_claim_marks *marks,
                         struct gx_claim_mark mark);

/* Write what RESULTS claim of the lanes at each of MARKS, as PTX.  */
void gx_write_claims (FILE *out, const struct gx_claim_marks *marks,
                      const struct gx_results *results);

#endif
