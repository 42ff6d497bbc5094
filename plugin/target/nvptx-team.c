/* The PTX by which the threads of a block kernel's team work together.

   A block is 32 lanes by some warps, and a team is its first threads.  The
   others end at once, and PTX's barriers do not wait for a thread that has.

   A parallel region may take only some of the team.  A hardware barrier can be
   told how many warps to wait for, but it waits for all lanes of each.  So
   where the last warp also has idle lanes, the warps meet at a counter.  Each
   adds to it, the amounts sum to 2^31, and each waits for the top bit to flip.
   Only a warp's first lane waits, and only for other warps.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/nvptx-team.h"

#include "target/nvptx-reduction.h"

/* Declare the registers, and set %lane and %warp.  */
#define BEGIN                                                                 \
  "{\n"                                                                       \
  "\t.reg.u32 %%lane;\n\t.reg.u32 %%warp;\n\t.reg.u32 %%lanes;\n"             \
  "\t.reg.u32 %%mask;\n\t.reg.u32 %%i;\n\t.reg.u32 %%n;\n\t.reg.pred %%p;\n"  \
  "\tmov.u32 %%lane, %%tid.x;\n"                                              \
  "\tmov.u32 %%warp, %%tid.y;\n"

/* Set %lanes to how many of the first THREADS are in this warp.  */
#define COUNT_LANES(threads)                                                  \
  "\tshl.b32 %%i, %%warp, 5;\n"                                               \
  "\tsub.u32 %%lanes, " threads ", %%i;\n"                                    \
  "\tmin.u32 %%lanes, %%lanes, 32;\n"

/* Set %mask to the first %lanes.  */
#define MAKE_MASK                                                             \
  "\tsub.u32 %%i, 32, %%lanes;\n"                                             \
  "\tshr.u32 %%mask, 0xffffffff, %%i;\n"

const char gx_narrow_template[]
    = BEGIN "\tmad.lo.u32 %%i, %%warp, 32, %%lane;\n"
            "\tsetp.ge.u32 %%p, %%i, %1;\n"
            "\t@%%p exit;\n"
            "\tmov.u32 %0, %1;\n"
            "\t}";

const char gx_among_template[] = "set.lt.u32.u32 %0, %1, %2;";

const char gx_filler_template[] = "// reconverged";

const char gx_block_barrier_template[] = "barrier.sync 0;";

/* clang-format off */
const char gx_team_barrier_template[] = BEGIN
    "\tadd.u32 %%n, %0, 31;\n"
    "\tand.b32 %%n, %%n, -32;\n"
    "\tmin.u32 %%i, %%n, %1;\n"
    "\tsetp.ne.u32 %%p, %%i, %0;\n"
    "\t@%%p bra $Lcount%=;\n"
    "\tbarrier.sync 1, %%n;\n"
    "\tbra $Lpassed%=;\n"
    "$Lcount%=:\n"
    COUNT_LANES ("%0") MAKE_MASK
    "\tbar.warp.sync %%mask;\n"
    "\tsetp.ne.u32 %%p, %%lane, 0;\n"
    "\t@%%p bra $Lmet%=;\n"
    "\tshr.u32 %%n, %%n, 5;\n"
    "\tsub.u32 %%n, 0x80000001, %%n;\n"
    "\tsetp.eq.u32 %%p, %%warp, 0;\n"
    "\tselp.u32 %%n, %%n, 1, %%p;\n"
    "\tmembar.cta;\n"
    "\tatom.add.u32 %%n, [%2], %%n;\n"
    "$Lwait%=:\n"
    "\tatom.add.u32 %%i, [%2], 0;\n"
    "\txor.b32 %%i, %%i, %%n;\n"
    "\tsetp.ge.s32 %%p, %%i, 0;\n"
    "\t@%%p bra $Lwait%=;\n"
    "\tmembar.cta;\n"
    "$Lmet%=:\n"
    "\tbar.warp.sync %%mask;\n"
    "$Lpassed%=:\n"
    "\t}";
/* clang-format on */

const char gx_lock_template[] = "{\n"
                                "\t.reg.u32 %%i;\n\t.reg.pred %%p;\n"
                                "$Llock%=:\n"
                                "\tatom.cas.b32 %%i, [%0], 0, 1;\n"
                                "\tsetp.ne.u32 %%p, %%i, 0;\n"
                                "\t@%%p bra $Llock%=;\n"
                                "\tmembar.gl;\n"
                                "\t}";

const char gx_unlock_template[] = "{\n"
                                  "\t.reg.u32 %%i;\n"
                                  "\tmembar.gl;\n"
                                  "\tatom.exch.b32 %%i, [%0], 0;\n"
                                  "\t}";

/* clang-format off */
static const char first_step[] = BEGIN
    "\t.reg.^T %%v;\n\t.reg.^T %%w;\n\t.reg.u64 %%a;\n\t.reg.u32 %%last;\n"
    COUNT_LANES ("%2") MAKE_MASK
    "\tsub.u32 %%last, %%lanes, 1;\n"
    "\tsub.u32 %%lanes, %%lanes, %%lane;\n"
    "\tmov.^T %%v, %1;\n"
    "^F"
    "\tsetp.eq.u32 %%p, %%lane, 0;\n"
    "\tmad.wide.u32 %%a, %%warp, 8, %3;\n"
    "\t@%%p st.^T [%%a], %%v;\n"
    "\tmov.^T %0, %%v;\n"
    "\t}";

static const char second_step[] = BEGIN
    "\t.reg.^T %%v;\n\t.reg.^T %%w;\n\t.reg.u64 %%a;\n\t.reg.u32 %%last;\n"
    "\tmov.^T %%v, %1;\n"
    "\tadd.u32 %%lanes, %2, 31;\n"
    "\tshr.u32 %%lanes, %%lanes, 5;\n"
    "\tmad.lo.u32 %%i, %%warp, 32, %%lane;\n"
    "\tsetp.ge.u32 %%p, %%i, %%lanes;\n"
    "\t@%%p bra $Lcombined%=;\n"
    MAKE_MASK
    "\tsub.u32 %%last, %%lanes, 1;\n"
    "\tsub.u32 %%lanes, %%lanes, %%lane;\n"
    "\tmad.wide.u32 %%a, %%lane, 8, %3;\n"
    "\tld.^T %%v, [%%a];\n"
    "^F"
    "$Lcombined%=:\n"
    "\tmov.^T %0, %%v;\n"
    "\t}";
/* clang-format on */

const char *
gx_team_reduction_template (struct gx_arena *arena, bool second,
                            enum gx_flat_operator op, char kind, int bits)
{
  return gx_fill_reduction (arena, second ? second_step : first_step, op, kind,
                            bits);
}
