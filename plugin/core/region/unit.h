/* The host's model of a whole translation unit, for the checks.

   A function is one region whose item 0 is the function, so its host code, its
   data directives and its compute constructs are items of one tree.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_REGION_UNIT_H
#define GX_CORE_REGION_UNIT_H

#include "core/region.h"

struct gx_host_function
{
  gx_id id; /* In the unit.  */
  bool offloadable;
  bool has_directives; /* It has a compute construct or a data directive.  */

  /* Empty unless it is offloadable or has directives.  */
  struct gx_host_region body;
};

struct gx_host_unit
{
  struct gx_arena arena;
  GX_VEC (struct gx_host_function *) functions;
};

/* Whether ITEM is the construct NAME, as in "omp target data".  */
bool gx_construct_p (const struct gx_item *item, const char *name);

/* Whether ITEM is a construct that runs on the device.  */
bool gx_compute_construct_p (const struct gx_item *item);

/* Whether the construct ITEM is OpenACC's.  */
static inline bool
gx_openacc_p (const struct gx_item *item)
{
  return item->name[0] == 'a';
}

#endif
