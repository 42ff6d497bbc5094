/* Messages about a running kernel.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include <stdio.h>

enum
{
  MAX_CALLERS_SHOWN = 8
};

void
sim_show_place (const char *lead, const struct sim_function *function,
                const struct sim_insn *insn)
{
  struct sim_text text = sim_rest_of_line (insn->text);
  fprintf (stderr, "  %s %.*s", lead, SIM_TEXT (function->name));
  if (insn->line)
    fprintf (stderr, " (%.*s:%d)",
             SIM_TEXT (function->object->files.at[insn->file]), insn->line);
  fprintf (stderr, ": %.*s\n", SIM_TEXT (text));
}

static void
show_warp (const struct sim_warp *warp)
{
  char lead[sizeof "block 4294967295, warp -2147483648, in"];
  snprintf (lead, sizeof lead, "block %u, warp %d, in",
            warp->launch->block_id[0], warp->index);
  sim_show_place (lead, warp->frame->function, warp->insn);
  for (gx_id i = 2; i <= warp->depth && i < 2 + MAX_CALLERS_SHOWN; i++)
    {
      const struct sim_frame *caller = &warp->frames.at[warp->depth - i];
      sim_show_place ("  called from", caller->function, caller->call);
    }
}

void
sim_complain (const struct sim_warp *warp, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  sim_say (format, arguments);
  va_end (arguments);
  show_warp (warp);
}

void
sim_fault (const struct sim_warp *warp, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  sim_say (format, arguments);
  va_end (arguments);
  show_warp (warp);
  sim_quit ();
}

void
sim_deadlock (const struct sim_launch *launch, const char *why)
{
  fflush (stdout);
  fprintf (stderr, "ptxsim: deadlock in %.*s: %s\n",
           SIM_TEXT (launch->kernel->name), why);
  for (gx_id i = 0; i < launch->n_warps; i++)
    if (launch->warps[i].alive)
      show_warp (&launch->warps[i]);
  sim_quit ();
}
