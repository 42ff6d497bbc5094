/* What each check means, for a reader who has not seen the manual.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_HELP_H
#define GX_RESULTS_HELP_H

#include "core/checks.h"

/* Return a few sentences on why the findings of CHECK matter, and on the usual
   cure; or null if its summary is all that there is.  */
const char *gx_check_help (enum gx_check check);

#endif
