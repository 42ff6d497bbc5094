/* Print the plugin's help, for the man page.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdio.h>

#include "core/options.h"

int
main (void)
{
  gx_options_print_help (stdout);
  return fclose (stdout) != 0;
}
