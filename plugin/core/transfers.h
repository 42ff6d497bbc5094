/* What the directives of a program copy between the host and the device.

   The host compiler finds that out, and an object carries it to the reports.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_TRANSFERS_H
#define GX_CORE_TRANSFERS_H

#include "core/ir.h"

/* What one directive copies of one variable or section.  */
struct gx_data_transfer
{
  struct gx_place place;
  const char *folder;   /* Where the host compiler ran; may be null.  */
  const char *function; /* The user's name for the one that PLACE is in.  */
  const char *variable;
  const char *direction; /* "to", "from" or "tofrom".  */
  bool implicit;         /* No clause asks for it.  */
  int64_t bytes;         /* Negative if that is not a constant.  */
};

/* Transfers, with the memory for their strings.  A zeroed list is empty.  */
struct gx_transfers
{
  struct gx_arena arena;
  GX_VEC (struct gx_data_transfer) all;
};

/* Add a copy of TRANSFER and of its strings to TRANSFERS.  */
void gx_add_transfer (struct gx_transfers *transfers,
                      struct gx_data_transfer transfer);

/* Return the words that stand for TRANSFERS in an object, which a null pointer
   ends.  doc/loading.md defines them.  */
const char **gx_encode_transfers (struct gx_transfers *transfers);

/* Add to TRANSFERS those that the COUNT WORDS stand for, as far as they are
   whole and have a direction.  */
void gx_decode_transfers (struct gx_transfers *transfers,
                          const char *const *words, size_t count);

#endif
