/* The interprocedural phases of the analysis of register pressure.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_PRESSURE_UNIT_H
#define GX_CORE_PRESSURE_UNIT_H

#include "core/calls.h"
#include "core/pressure.h"

/* Each adds its figures to PRESSURE, whose unit has the graph CALLS.  */
void gx_find_external_pressure (struct gx_pressure *pressure,
                                const struct gx_call_graph *calls);
void gx_find_totals (struct gx_pressure *pressure,
                     const struct gx_call_graph *calls);

#endif
