/* The table of transfers in the reports.

   A clause is left out if its data is known to be present whenever it is
   reached.  So the table has all that may be copied.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/transfers.h"

#include "core/mapping.h"
#include "results/paths.h"
#include "results/results.h"

#include <stdlib.h>
#include <string.h>

void
gx_note_transfers (struct gx_transfers *transfers,
                   const struct gx_mapping *mapping, const char *folder)
{
  static const char *const directions[] = {
    [GX_MAP_TO] = "to", [GX_MAP_FROM] = "from", [GX_MAP_TOFROM] = "tofrom"
  };
  for (gx_id i = 0; i < mapping->transfers.count; i++)
    {
      const struct gx_data_use *use = mapping->transfers.at[i];
      const struct gx_item *items = use->site.function->body.items.at;
      struct gx_place place = items[use->site.item].place;
      if (use->item.name && place.file)
        gx_add_transfer (transfers,
                         (struct gx_data_transfer){
                             .place = place,
                             .folder = *place.file == '/' ? NULL : folder,
                             .function = items[0].name ? items[0].name : "",
                             .variable = use->item.name,
                             .direction = directions[use->copies],
                             .implicit = use->implicit || use->item.generated,
                             .bytes = use->bytes });
    }
}

static int
by_place_and_variable (const void *left, const void *right)
{
  const struct gx_data_transfer *a = left, *b = right;
  int order = gx_compare_places (&a->place, &b->place);
  order = order ? order : strcmp (a->variable, b->variable);
  return order ? order : strcmp (a->direction, b->direction);
}

/* The instances of a template, and the objects that include one header, have
   the same transfer; perhaps of different sizes.  */

void
gx_list_transfers (struct gx_results *results,
                   const struct gx_transfers *transfers, const char *folder)
{
  for (gx_id i = 0; i < transfers->all.count; i++)
    {
      struct gx_data_transfer transfer = transfers->all.at[i];
      struct gx_record where
          = { .place = transfer.place, .folder = transfer.folder };
      gx_respell_record (&results->arena, &where, folder);
      transfer.place = where.place;
      if (gx_only_matches_p (results->options, transfer.function,
                             transfer.place.file))
        GX_PUSH (&results->arena, results->transfers, transfer);
    }
  struct gx_data_transfer *all = results->transfers.at;
  gx_id count = results->transfers.count, kept = 0;
  if (count)
    qsort (all, (size_t) count, sizeof *all, by_place_and_variable);
  for (gx_id i = 0; i < count; i++)
    if (!kept || by_place_and_variable (&all[i], &all[kept - 1]) != 0)
      all[kept++] = all[i];
    else if (all[i].bytes != all[kept - 1].bytes)
      all[kept - 1].bytes = -1;
  results->transfers.count = kept;
}
