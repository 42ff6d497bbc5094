/* The file that runs each check.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/list.h"

#include "results/checks/wrong-code.h"

const struct gx_checker gx_checkers[] = {
  { GX_CHECK_PRIVATE_RACE, false, gx_check_private_race,
    gx_private_race_possible_p },
  { GX_CHECK_PRIVATE_RACE, false, gx_check_unrepaired,
    gx_unrepaired_possible_p },
  { GX_CHECK_PRIVATE_RACE, true, gx_note_repairs, NULL },
  { GX_CHECK_LOST_PRIVATE, false, gx_check_lost_private,
    gx_lost_private_possible_p },
  { GX_CHECK_LOST_PRIVATE, true, gx_note_private_repairs, NULL },
  { GX_CHECK_SHARED_RACE, false, gx_check_shared_race,
    gx_shared_race_possible_p },
  { GX_CHECK_DIVERGENT_BARRIER, false, gx_check_divergent_barrier,
    gx_divergent_barrier_possible_p },
  { GX_CHECK_IDLE_LANES, false, gx_check_idle_lanes, NULL },
  { GX_CHECK_UNCOALESCED_ACCESS, false, gx_check_uncoalesced_access, NULL },
  { GX_CHECK_BANK_CONFLICT, false, gx_check_bank_conflict, NULL },
  { GX_CHECK_DIVERGENT_BRANCH, false, gx_check_divergent_branch, NULL },
  { GX_CHECK_REGISTER_PRESSURE, false, gx_check_register_pressure, NULL },
  { GX_CHECK_LOCAL_MEMORY, false, gx_check_local_memory, NULL },
  { GX_CHECK_RESOURCE_LOOP, false, gx_check_resource_loop, NULL },
  { GX_N_CHECKS, false, NULL, NULL },
};
