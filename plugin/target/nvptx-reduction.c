/* The PTX that combines a reduction over all lanes of a flat kernel.

   1. Each warp combines its lanes by a butterfly of shuffles.
   2. The first warp of each block combines the block's warps in the same way,
      through shared memory.
   3. It stores the block's result, and counts the block as done.  The block
      that is done last combines the results of all.

   No atomic operation has to be retried, and the result does not depend on the
   order in which warps finish.  A compare-and-swap loop for each block would
   take time that grows with the square of their number, and most operators
   have no atomic instruction on the architecture that GCC compiles for by
   default.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/nvptx-reduction.h"

#include <string.h>

/* Return an instruction, without operands, for OP on numbers of KIND and BITS.
 */

static const char *
mnemonic (struct gx_arena *arena, enum gx_flat_operator op, char kind,
          int bits)
{
  static const char *const names[] = {
    [GX_FLAT_PLUS] = "add", [GX_FLAT_MULT] = "mul", [GX_FLAT_MIN] = "min",
    [GX_FLAT_MAX] = "max",  [GX_FLAT_AND] = "and",  [GX_FLAT_IOR] = "or",
    [GX_FLAT_XOR] = "xor"
  };
  return gx_format (arena, "%s%s.%c%d", names[op],
                    op == GX_FLAT_MULT && kind != 'f' ? ".lo" : "",
                    op >= GX_FLAT_AND ? 'b' : kind, bits);
}

/* Return instructions after which %v, of BITS, combines by COMBINE that of all
   lanes.  If PARTIAL, only the first lane gets the total, and only of those in
   %mask.  A shuffle moves 32 bits.  */

static const char *
shuffle_tree (struct gx_arena *arena, const char *combine, int bits,
              bool partial)
{
  const char *text = "", *mode = partial ? "down" : "bfly";
  for (int distance = GX_FLAT_WARP / 2; distance; distance /= 2)
    {
      const char *tail
          = gx_format (arena, "%d, %s;\n", distance,
                       partial ? "%%last, %%mask" : "31, 0xffffffff");
      const char *exchange
          = bits == 32 ? gx_format (
                arena, "\tshfl.sync.%s.b32 %%%%w, %%%%v, %s", mode, tail)
                       : gx_format (arena,
                                    "\tmov.b64 {%%%%i, %%%%n}, %%%%v;\n"
                                    "\tshfl.sync.%s.b32 %%%%i, %%%%i, %s"
                                    "\tshfl.sync.%s.b32 %%%%n, %%%%n, %s"
                                    "\tmov.b64 %%%%w, {%%%%i, %%%%n};\n",
                                    mode, tail, mode, tail);
      const char *guard
          = partial
                ? gx_format (arena,
                             "\tsetp.gt.u32 %%%%p, %%%%lanes, %d;\n\t@%%%%p ",
                             distance)
                : "\t";
      text = gx_format (arena, "%s%s%s%s %%%%v, %%%%v, %%%%w;\n", text,
                        exchange, guard, combine);
    }
  return text;
}

const char *
gx_fill_reduction (struct gx_arena *arena, const char *pattern,
                   enum gx_flat_operator op, char kind, int bits)
{
  const char *type = gx_format (arena, "%c%d", kind, bits);
  const char *combine = mnemonic (arena, op, kind, bits);
  const char *text = "", *rest = pattern;
  for (const char *mark; (mark = strchr (rest, '^')); rest = mark + 2)
    text = gx_format (arena, "%s%.*s%s", text, (int) (mark - rest), rest,
                      mark[1] == 'T'   ? type
                      : mark[1] == 'C' ? combine
                                       : shuffle_tree (arena, combine, bits,
                                                       mark[1] == 'F'));
  return gx_format (arena, "%s%s", text, rest);
}

static const char steps[]
    = "{\n"
      "\t.reg.^T %%v;\n\t.reg.^T %%w;\n\t.reg.u64 %%a;\n"
      "\t.reg.u32 %%lane;\n\t.reg.u32 %%i;\n\t.reg.u32 %%n;\n"
      "\t.reg.u32 %%last;\n\t.reg.pred %%first;\n\t.reg.pred %%p;\n"

      /* Step 1.  */
      "\tmov.^T %%v, %2;\n"
      "^B"
      "\tmov.u32 %%lane, %%tid.x;\n"
      "\tmov.u32 %%i, %%tid.y;\n"
      "\tsetp.eq.u32 %%first, %%lane, 0;\n"
      "\tmad.wide.u32 %%a, %%i, 8, %4;\n"
      "\t@%%first st.^T [%%a], %%v;\n"
      "\tbarrier.sync 0;\n"
      "\tmov.u32 %%last, 0;\n"
      "\tsetp.ne.u32 %%p, %%i, 0;\n"
      "\t@%%p bra $Lreduced%=;\n"

      /* Step 2.  */
      "\tmov.^T %%v, %3;\n"
      "\tmov.u32 %%n, %%ntid.y;\n"
      "\tsetp.lt.u32 %%p, %%lane, %%n;\n"
      "\tmad.wide.u32 %%a, %%lane, 8, %4;\n"
      "\t@%%p ld.^T %%v, [%%a];\n"
      "^B"

      /* Step 3.  The fences order the results before the count, and the loads
         after it.  */
      "\tmov.u32 %%i, %%ctaid.x;\n"
      "\tmad.wide.u32 %%a, %%i, 8, %5;\n"
      "\t@%%first st.volatile.^T [%%a], %%v;\n"
      "\tmembar.gl;\n"
      "\tmov.u32 %%n, %%nctaid.x;\n"
      "\tsub.u32 %%n, %%n, 1;\n"
      "\t@%%first atom.add.u32 %%i, [%6], 1;\n"
      "\tshfl.sync.idx.b32 %%i, %%i, 0, 31, 0xffffffff;\n"
      "\tsetp.ne.u32 %%p, %%i, %%n;\n"
      "\t@%%p bra $Lreduced%=;\n"
      "\tmembar.gl;\n"
      "\t@%%first st.volatile.u32 [%6], %%last;\n"
      "\tbar.warp.sync 0xffffffff;\n"
      "\tmov.^T %%v, %3;\n"
      "\tmov.u32 %%i, %%lane;\n"
      "$Lblocks%=:\n"
      "\tsetp.gt.u32 %%p, %%i, %%n;\n"
      "\t@%%p bra $Lloaded%=;\n"
      "\tmad.wide.u32 %%a, %%i, 8, %5;\n"
      "\tld.volatile.^T %%w, [%%a];\n"
      "\t^C %%v, %%v, %%w;\n"
      "\tadd.u32 %%i, %%i, 32;\n"
      "\tbra $Lblocks%=;\n"
      "$Lloaded%=:\n"
      "^B"
      "\tselp.u32 %%last, 1, 0, %%first;\n"
      "$Lreduced%=:\n"
      "\tmov.^T %0, %%v;\n"
      "\tmov.u32 %1, %%last;\n"
      "\t}";

const char *
gx_reduction_template (struct gx_arena *arena, enum gx_flat_operator op,
                       char kind, int bits)
{
  return gx_fill_reduction (arena, steps, op, kind, bits);
}

bool
gx_reduction_template_p (const char *text)
{
  return strstr (text, "$Lreduced%=:\n");
}
