/* The transfers, core/transfers.h, in an object.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_STORED_TRANSFERS_H
#define GX_GIMPLE_COMMON_STORED_TRANSFERS_H

#include "gimple/common/compat.h"

extern "C"
{
#include "results/transfers.h"
}

/* Return those of this compilation or link.  */
gx_transfers *gx_unit_transfers ();

/* In a host compiler, attach them to the object.  In an offload compiler, read
   those of all objects.  */
void gx_store_transfers ();
void gx_load_transfers ();

#endif
