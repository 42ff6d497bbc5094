/* Carry the table of transfers inside an object file.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/stored-transfers.h"

#include "gimple/common/stored.h"

static const gx_stored_format transfers_format = { "gpuxform transfers", "1" };

gx_transfers *
gx_unit_transfers ()
{
  static gx_transfers transfers;
  return &transfers;
}

void
gx_store_transfers ()
{
  auto_vec<const char *> words;
  for (const char **word = gx_encode_transfers (gx_unit_transfers ()); *word;
       word++)
    words.safe_push (*word);
  gx_store_in_object (transfers_format, words);
}

void
gx_load_transfers ()
{
  for (symtab_node *node : gx_object_symbols (transfers_format))
    {
      auto_vec<const char *> words;
      if (gx_load (node->decl, transfers_format, &words))
        gx_decode_transfers (gx_unit_transfers (), words.address (),
                             words.length ());
    }
}
