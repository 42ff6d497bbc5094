/* The check repeated-transfer: data crosses the bus in each trip of a host
   loop that does not touch it.

   core/mapping.h finds the faults.  The fix is a data construct around the
   loop, which leaves the clauses inside with nothing to copy.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/data-words.h"

#include <inttypes.h>
#include <string.h>

enum
{
  /* In statements, as all costs are; see doc/checks.md.  */
  COST_PER_BYTE = 1,
  UNKNOWN_BYTES = 1 << 16
};

/* Whether the loop at SITE can be the body of a construct: no jump leaves it,
   but for a break.  */

static bool
structured_p (const struct gx_data_site *site)
{
  const struct gx_item *items = site->function->body.items.at;
  gx_id end = items[site->item].end;
  for (gx_id id = site->item; id < end; id++)
    if (items[id].kind == GX_ITEM_JUMP
        && (items[id].target == GX_NONE || items[id].target > end))
      return false;
  return items[site->item].loop.index;
}

static void
describe_repeat (struct gx_host_checks *checks,
                 const struct gx_data_fault *fault, struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const struct gx_data_use *use = fault->use;
  const struct gx_data_site *loop = fault->other;
  const char *line = gx_line_words (checks, loop, finding->place);
  const struct gx_host_variable *variable = fault->variable;
  bool here = use->site.function == loop->function;
  bool named
      = !here && variable && variable->name && !use->item.section
        && (!variable->function || variable->function == loop->function);
  const char *item = named ? variable->name : gx_item_text (checks, use);

  finding->cause = gx_format (
      arena,
      "%s%s is copied %s in each trip of a loop in which the host does "
      "not use it",
      finding->subject,
      fault->amount
          ? gx_format (arena, ", of %" PRId64 " bytes,", fault->amount)
          : "",
      fault->copies == GX_MAP_TOFROM ? "to the device and back"
      : fault->copies == GX_MAP_TO   ? "to the device"
                                     : "from the device");
  finding->related = gx_item_at (loop)->place;
  finding->related_text = "this is the loop";
  finding->cost = (fault->amount ? fault->amount : UNKNOWN_BYTES)
                  * COST_PER_BYTE * (fault->copies == GX_MAP_TOFROM ? 2 : 1);
  if (fault->amount)
    finding->figures[0] = (struct gx_figure){ "bytes", fault->amount };

  if (fault->present)
    {
      finding->remedy = GX_FIX (arena, MOVE_UPDATE, finding->subject, line);
      return;
    }
  const char *words = gx_format (
      arena, "%s %s%s)",
      gx_openacc_p (gx_item_at (&use->site)) ? "acc data" : "omp target data",
      gx_clause_opening (&use->site, fault->copies), item);
  finding->remedy
      = GX_FIX (arena, MAP_AROUND, line, words,
                here || named ? "" : ", in the names that the data has there");

  if ((here || named) && !checks->unit->fortran && structured_p (loop)
      && !fault->queued && fault->outer_names)
    finding->edits = gx_insert_before_statement (
        &checks->editor, gx_item_at (loop)->place, words);
}

static void
check_repeated_transfer (struct gx_host_checks *checks)
{
  gx_report_faults (checks, GX_FAULT_REPEATED, GX_FAULT_REPEATED,
                    describe_repeat);
}

GX_DEFINE_CHECKER (REPEATED_TRANSFER)
    = { .run_on_unit = check_repeated_transfer };
