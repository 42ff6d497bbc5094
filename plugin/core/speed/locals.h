/* Why each local variable stays in memory.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_SPEED_LOCALS_H
#define GX_CORE_SPEED_LOCALS_H

#include "core/speed/work.h"

/* What keeps a variable in memory.  Each is harder to remove than the
   last.  */
enum gx_pin
{
  GX_PIN_NONE,
  GX_PIN_COUNTER, /* A subscript follows the counter of a loop.  */
  GX_PIN_CALL,    /* Its address is passed to a function.  */
  GX_PIN_DATA     /* A subscript is some other variable.  */
};

struct gx_local
{
  enum gx_pin pin;
  gx_id insn;   /* The most frequent access or call that pins it so.  */
  int64_t uses; /* How often it is accessed or passed.  */

  /* One block stores constants at fixed offsets, and nothing else writes it.
   */
  bool table;
};

/* By object of FN.  */
struct gx_local *gx_find_locals (struct gx_arena *arena,
                                 const struct gx_function *fn,
                                 const struct gx_flow *flow,
                                 const struct gx_function_work *work);

#endif
