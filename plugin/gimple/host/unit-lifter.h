/* Translation of a unit's GENERIC to the model of core/region/unit.h.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_UNIT_LIFTER_H
#define GX_GIMPLE_HOST_UNIT_LIFTER_H

#include "gimple/host/region-lifter.h"

extern "C"
{
#include "core/region/unit.h"
}

struct gx_unit_lifter
{
  /* Lift the unit, none of which may have been gimplified.  */
  gx_unit_lifter ();
  ~gx_unit_lifter () { gx_arena_release (&unit.arena); }

  gx_host_unit unit = {};
  auto_vec<tree> decls; /* Of the functions, by id.  */
  bool has_offload_code_p = false;
};

#endif
