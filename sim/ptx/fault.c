/* Report a fault in a running kernel.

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

/* Print that some lanes of WARP are at INSN in FRAME, and how they came.  */
static void
show_lanes (const struct sim_warp *warp, const struct sim_frame *frame,
            const struct sim_insn *insn)
{
  char lead[sizeof "block 4294967295, warp -2147483648, in"];
  snprintf (lead, sizeof lead, "block %u, warp %d, in", warp->block->id[0],
            warp->index);
  sim_show_place (lead, frame->function, insn);
  for (int i = 0; frame->caller && i < MAX_CALLERS_SHOWN;
       i++, frame = frame->caller)
    sim_show_place ("  called from", frame->caller->function, frame->call);
}

void
sim_complain (const struct sim_warp *warp, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  sim_say (format, arguments);
  va_end (arguments);
  show_lanes (warp, warp->frame, warp->insn);
}

void
sim_fault (const struct sim_warp *warp, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  sim_say (format, arguments);
  va_end (arguments);
  show_lanes (warp, warp->frame, warp->insn);
  sim_quit ();
}

void
sim_deadlock (const struct sim_launch *launch, const char *why)
{
  fflush (stdout);
  fprintf (stderr, "ptxsim: deadlock in %.*s: %s\n",
           SIM_TEXT (launch->kernel->name), why);
  for (gx_id i = 0; i < launch->n_resident; i++)
    for (gx_id j = 0; j < launch->n_warps; j++)
      {
        const struct sim_warp *warp = &launch->resident[i]->warps[j];
        for (gx_id k = 0; k < warp->n_paths; k++)
          show_lanes (warp, warp->paths[k].frame,
                      warp->paths[k].next - warp->waiting);
      }
  sim_quit ();
}
