/* The functions of libm for which the plugin has PTX of its own.

   Each is the template of an asm statement without side effects, which makes
   no call and needs no frame.  Every operation in it is one of IEEE's and
   names its rounding, so neither GCC nor ptxas can fuse or reorder what a
   compensated sum depends on, and all devices give the same bits.  No result
   is off by a unit in the last place (ulp), and errno is not set.

   target/math/ has the files; builder.h there describes their notation.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TARGET_NVPTX_MATH_H
#define GX_TARGET_NVPTX_MATH_H

#include "core/arena.h"

struct gx_ptx;

struct gx_math_function
{
  const char *name; /* That of the form for doubles.  */
  void (*build) (struct gx_ptx *);
  bool reduces_angle; /* It reads the table of gx_two_over_pi.  */
};

/* Return the function NAME, in either precision, or null.  "cexpi" has two
   results, the cosine and the sine.  */
const struct gx_math_function *gx_find_math_function (const char *name);

/* Return the template of FUNCTION for numbers of BITS, in ARENA.  Its results
   come before its arguments.  RESULT_BITS is the width of an integer result.
 */
const char *gx_math_template (struct gx_arena *arena,
                              const struct gx_math_function *function,
                              int bits, int result_bits);

/* Whether TEXT is such a template.  */
bool gx_math_template_p (const char *text);

/* Whether the template TEXT evaluates a polynomial or a root, and so needs
   many registers of its own.  */
bool gx_math_routine_p (const char *text);

/* Return the PTX that defines the digits of 2/pi for the templates.  */
const char *gx_two_over_pi (struct gx_arena *arena);

#endif
