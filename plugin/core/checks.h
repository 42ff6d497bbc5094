/* The table of checks.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_CHECKS_H
#define GX_CORE_CHECKS_H

#include <stdbool.h>

enum gx_check
{
#define GX_DEFINE_CHECK(id, name, wrong_code, summary) GX_CHECK_##id,
#include "core/checks.def"
#undef GX_DEFINE_CHECK
  GX_N_CHECKS
};

/* Sets of checks have bit 1 << CHECK for each.  */
enum
{
  GX_ALL_CHECKS = (1 << GX_N_CHECKS) - 1,
#define GX_DEFINE_CHECK(id, name, wrong_code, summary)                        \
  | (wrong_code) << GX_CHECK_##id
  GX_WRONG_CODE_CHECKS = 0
#include "core/checks.def"
      ,
#undef GX_DEFINE_CHECK
  GX_SPEED_CHECKS = GX_ALL_CHECKS & ~GX_WRONG_CODE_CHECKS
};

struct gx_check_info
{
  const char *name, *summary;
  bool wrong_code; /* Else it is about speed.  */
};

extern const struct gx_check_info gx_checks[GX_N_CHECKS];

#endif
