/* The table of checks.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/checks.h"

const struct gx_check_info gx_checks[GX_N_CHECKS] = {
#define GX_DEFINE_CHECK(id, name, wrong_code, summary)                        \
  { name, summary, wrong_code },
#include "core/checks.def"
#undef GX_DEFINE_CHECK
};
