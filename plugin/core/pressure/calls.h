/* The call graph, as register pressure sees it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_PRESSURE_CALLS_H
#define GX_CORE_PRESSURE_CALLS_H

#include "core/pressure.h"

/* The nodes are the functions, then one for each signature, which stands
   between the indirect calls and the functions that fit them, and last a root
   with an edge to each.  */
struct gx_call_graph
{
  struct gx_pressure *pressure;
  struct gx_arena arena;
  gx_id n_functions, root;
  struct gx_graph graph;
  gx_id *sites; /* By edge; GX_NONE unless it leaves a function.  */

  /* The strongly connected components, callers first.  */
  gx_id n_components;
  gx_id *component; /* By node.  */
  struct gx_groups members;
  bool *cyclic; /* By component.  */

  bool *runs; /* By node: a kernel, or code outside the unit, can reach it.  */
};

void gx_make_call_graph (struct gx_call_graph *calls,
                         struct gx_pressure *pressure);

/* external.c, totals.c.  */
void gx_find_external_pressure (struct gx_call_graph *calls);
void gx_find_totals (struct gx_call_graph *calls);

#endif
