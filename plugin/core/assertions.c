/* What a failed assertion does outside a compiler.  The linker takes this file
   from the library only for a program that lacks such a function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/assertions.h"

#include <stdio.h>
#include <stdlib.h>

void
gx_assertion_failed (const char *condition, const char *file, int line)
{
  (void) fprintf (stderr, "%s:%d: assertion '%s' failed\n", file, line,
                  condition);
  abort ();
}
