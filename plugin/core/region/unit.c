/* Tell the constructs of the host's model apart.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region/unit.h"

#include <string.h>

bool
gx_construct_p (const struct gx_item *item, const char *name)
{
  return item->kind == GX_ITEM_CONSTRUCT && strcmp (item->name, name) == 0;
}

bool
gx_compute_construct_p (const struct gx_item *item)
{
  return gx_construct_p (item, "omp target")
         || gx_construct_p (item, "acc parallel")
         || gx_construct_p (item, "acc kernels")
         || gx_construct_p (item, "acc serial");
}

bool
gx_device_directive_p (const struct gx_item *item)
{
  return item->kind == GX_ITEM_CONSTRUCT
         && (gx_compute_construct_p (item) || strstr (item->name, "data")
             || strstr (item->name, "update"));
}
