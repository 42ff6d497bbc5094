/* Fatal errors.  The simulator ends the process, so that no caller of the
   driver can overlook the failure.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "common/stop.h"

#include <stdio.h>
#include <unistd.h>

void
sim_say (const char *format, va_list arguments)
{
  fflush (stdout);
  fprintf (stderr, "%s: ", sim_simulator_name);
  /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized) */
  vfprintf (stderr, format, arguments);
  fputc ('\n', stderr);
}

void
sim_quit (void)
{
  /* The exit handlers of libgomp would call the driver again.  */
  _exit (SIM_STOP_STATUS);
}

void
sim_stop (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  sim_say (format, arguments);
  va_end (arguments);
  sim_quit ();
}
