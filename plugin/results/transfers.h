/* The table of transfers in the reports.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_TRANSFERS_H
#define GX_RESULTS_TRANSFERS_H

#include "core/transfers.h"

struct gx_mapping;
struct gx_results;

/* In the host compiler, which runs in FOLDER: add those of MAPPING to
   TRANSFERS.  */
void gx_note_transfers (struct gx_transfers *transfers,
                        const struct gx_mapping *mapping, const char *folder);

/* At the link, which runs in FOLDER: give RESULTS those of TRANSFERS that the
   option "only" keeps, once each and in the order of the source.  */
void gx_list_transfers (struct gx_results *results,
                        const struct gx_transfers *transfers,
                        const char *folder);

#endif
