/* The file that runs each check.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/checks/list.h"

const struct gx_checker gx_checkers[] = {
  { GX_CHECK_DIVERGENT_BRANCH, gx_check_divergent_branch, NULL },
  { GX_N_CHECKS, NULL, NULL },
};
