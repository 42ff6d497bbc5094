/* The file that runs each check.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/checks/list.h"

#include "report/checks/wrong-code.h"

const struct gx_checker gx_checkers[] = {
  { GX_CHECK_PRIVATE_RACE, gx_check_private_race, gx_private_race_possible_p,
    false },
  { GX_CHECK_PRIVATE_RACE, gx_check_unrepaired, gx_unrepaired_possible_p,
    false },
  { GX_CHECK_PRIVATE_RACE, gx_note_repairs, NULL, true },
  { GX_CHECK_LOST_PRIVATE, gx_check_lost_private, gx_lost_private_possible_p,
    false },
  { GX_CHECK_SHARED_RACE, gx_check_shared_race, gx_shared_race_possible_p,
    false },
  { GX_CHECK_DIVERGENT_BARRIER, gx_check_divergent_barrier,
    gx_divergent_barrier_possible_p, false },
  { GX_CHECK_IDLE_LANES, gx_check_idle_lanes, NULL, false },
  { GX_CHECK_UNCOALESCED_ACCESS, gx_check_uncoalesced_access, NULL, false },
  { GX_CHECK_BANK_CONFLICT, gx_check_bank_conflict, NULL, false },
  { GX_CHECK_DIVERGENT_BRANCH, gx_check_divergent_branch, NULL, false },
  { GX_CHECK_REGISTER_PRESSURE, gx_check_register_pressure, NULL, false },
  { GX_CHECK_LOCAL_MEMORY, gx_check_local_memory, NULL, false },
  { GX_CHECK_RESOURCE_LOOP, gx_check_resource_loop, NULL, false },
  { GX_N_CHECKS, NULL, NULL, false },
};
