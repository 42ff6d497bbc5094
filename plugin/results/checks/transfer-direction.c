/* The check transfer-direction: one side reads data that was never copied to
   it.

   core/mapping.h finds the faults.  Where a clause has mapped or unmapped the
   data without copying it, the fix changes that clause.  Where the data stays
   mapped in between, the fix is an update just before the read.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/data-words.h"

#include "core/assertions.h"

#include <string.h>

/* Return the site on the way to SITE that lies in FUNCTION, or null.  */

static const struct gx_data_site *
site_within (const struct gx_data_site *site,
             const struct gx_host_function *function)
{
  while (site && site->function != function)
    site = site->caller;
  return site;
}

/* Whether the item ID of FUNCTION may write data, or move it.  */

static bool
moves_data_p (const struct gx_host_function *function, gx_id id)
{
  const struct gx_item *item = &function->body.items.at[id];
  const struct gx_call_effect *call = function->effects[id].call;
  return gx_device_directive_p (item)
         || (call && call->callee && call->callee->reaches_directives);
}

/* Return the item before which an update for the host's read at SITE belongs:
   the outermost loop or parallel construct around it that moves no data.  */

static struct gx_data_site
anchor_of (struct gx_data_site site)
{
  const struct gx_item *items = site.function->body.items.at;
  gx_id first = site.item, end = site.item + 1;
  for (gx_id id = items[site.item].parent; id > 0; id = items[id].parent)
    {
      for (; first > id; first--)
        if (moves_data_p (site.function, first - 1))
          return site;
      for (; end < items[id].end; end++)
        if (moves_data_p (site.function, end))
          return site;
      if (items[id].kind == GX_ITEM_CONSTRUCT || items[id].loop.index)
        site.item = id;
    }
  return site;
}

/* Whether the variable of FAULT can be named whole at SITE.  */

static bool
visible_p (const struct gx_data_fault *fault, const struct gx_data_site *site)
{
  const struct gx_host_variable *variable = fault->variable;
  return variable && variable->name
         && (!variable->function || variable->function == site->function)
         && !(fault->mapping && fault->mapping->item.section);
}

/* Make it the fix of FINDING to update the copy that FAULT reads.  */

static void
advise_update (struct gx_host_checks *checks,
               const struct gx_data_fault *fault, struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const struct gx_data_site *read = fault->region ? fault->region : fault->at;
  const struct gx_data_site *site = NULL, *model = fault->region;
  const char *item = finding->subject;
  GX_ASSERT (fault->at);

  /* The section is that of a clause in a function on the way.  */
  for (int i = 0; i < 2 && !site; i++)
    {
      const struct gx_data_use *use = i ? fault->mapping : fault->use;
      if (use && use->item.name
          && (site = site_within (read, use->site.function)))
        item = gx_item_text (checks, use);
      model = use ? &use->site : model;
    }
  for (const struct gx_data_site *at = read; at && !site; at = at->caller)
    if (visible_p (fault, at))
      site = at, item = fault->variable->name;
  if (!site && checks->unit->fortran && fault->at->function == read->function
      && !(fault->mapping && fault->mapping->item.section))
    site = read;

  bool openacc = model ? gx_openacc_p (gx_item_at (model)) : checks->openacc;
  const char *words = gx_format (
      arena, "%s(%s)",
      openacc ? (fault->host_copy ? "acc update self" : "acc update device")
      : fault->host_copy ? "omp target update from"
                         : "omp target update to",
      item);
  if (fault->both_dirty || !site)
    {
      finding->remedy
          = GX_FIX (arena, UPDATE_PART, words,
                    gx_line_words (checks, fault->other, finding->place));
      return;
    }
  struct gx_data_site anchor = fault->region ? *site : anchor_of (*site);
  finding->remedy = GX_FIX (arena, ADD_UPDATE, words,
                            gx_line_words (checks, &anchor, finding->place),
                            fault->queued ? ", after a wait" : "");

  /* A callee may write the data itself, before it reads it.  */
  if (fault->queued
      || (site != read && site_within (fault->other, site->function)
          && site_within (fault->other, site->function)->item == site->item))
    return;
  finding->edits
      = gx_item_at (&anchor)->kind == GX_ITEM_CONSTRUCT
            ? gx_insert_before_directive (&checks->editor,
                                          gx_directive_at (&anchor), words)
            : gx_insert_before_statement (&checks->editor,
                                          gx_item_at (&anchor)->place, words);
}

static void
describe_stale (struct gx_host_checks *checks,
                const struct gx_data_fault *fault, struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const char *name = finding->subject;
  const char *writer = fault->host_copy ? "device" : "host";
  finding->cause
      = fault->host_copy && fault->region
            ? gx_format (arena,
                         "the region gets the host's %s, as a scalar in "
                         "no clause, but the device has changed its own",
                         name)
            : gx_format (arena,
                         "the %s reads %s, but what the %s has written "
                         "was not copied %s",
                         fault->host_copy ? "host" : "device",
                         gx_access_text (checks, fault->at, name), writer,
                         fault->host_copy ? "back" : "in");
  finding->related_text = gx_format (
      arena, "the %s writes %s here%s", writer,
      gx_access_text (checks, fault->other, name),
      fault->use && fault->present ? gx_format (
          arena,
          "; the clause on %s copies nothing, as the data "
          "%s mapped",
          gx_line_words (checks, &fault->use->site, finding->related),
          fault->host_copy ? "stays" : "is already")
                                   : "");
  if (fault->host_copy && fault->region)
    gx_advise_clause (checks, finding, fault->region,
                      gx_clause_opening (fault->region, GX_MAP_TOFROM), name);
  else
    advise_update (checks, fault, finding);
}

static bool
standalone_p (const struct gx_data_use *use)
{
  const char *name = gx_item_at (&use->site)->name;
  return strstr (name, "enter") || strstr (name, "exit");
}

static void
describe_undefined (struct gx_host_checks *checks,
                    const struct gx_data_fault *fault,
                    struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const struct gx_data_use *use = fault->use;
  const char *access = gx_access_text (checks, fault->at, finding->subject);
  finding->cause
      = fault->host_copy
            ? gx_format (arena,
                         "the host reads %s, which was copied back from "
                         "device memory that nothing had written",
                         access)
            : gx_format (arena,
                         "the device reads %s, which was never copied in "
                         "or written there",
                         access);
  finding->related = gx_item_at (&use->site)->place;
  finding->related_text
      = gx_format (arena,
                   "this allocates %s on the device, and copies nothing "
                   "in",
                   gx_item_text (checks, use));

  if (use->item.sharing == GX_TREAT_PRIVATE)
    {
      const struct gx_item *item = gx_item_at (&use->site);
      while (item->combined)
        item = &use->site.function->body.items.at[item->parent];
      finding->related = item->place;
      finding->related_text = gx_format (
          arena, "this makes %s private, with no value", use->item.name);
      finding->remedy = GX_FIX (arena, GIVE_VALUE, use->item.name);
      return;
    }

  /* The clause would copy what the host had when it began.  */
  if (fault->late_write && !fault->host_copy)
    advise_update (checks, fault, finding);
  else
    gx_advise_direction (checks, finding, use, use->item.map | GX_MAP_TO);
}

static void
describe_direction (struct gx_host_checks *checks,
                    const struct gx_data_fault *fault,
                    struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const char *access = gx_access_text (checks, fault->at, finding->subject);
  const char *written
      = gx_access_text (checks, fault->other, finding->subject);
  finding->related = gx_item_at (fault->other)->place;
  if (fault->kind == GX_FAULT_UNDEFINED)
    describe_undefined (checks, fault, finding);
  else if (fault->kind == GX_FAULT_STALE)
    describe_stale (checks, fault, finding);
  else if (fault->kind == GX_FAULT_OVERWRITTEN)
    {
      const char *line
          = gx_line_words (checks, &fault->use->site, finding->place);
      finding->cause = gx_format (
          arena,
          "the host reads %s, but the clause on %s has copied the "
          "device's older values over it",
          access, line);
      finding->related_text = gx_format (
          arena, "the host writes %s here, while it is mapped", written);
      finding->remedy = GX_FIX (arena, WRITE_OUTSIDE, finding->subject);
    }
  else
    {
      finding->cause = gx_format (
          arena,
          "the %s reads %s, but what %s has written was never copied back",
          fault->host_copy ? "host" : "device", access,
          fault->host_copy ? "the device" : "an earlier region");
      finding->related_text
          = gx_format (arena, "the device writes %s here", written);
      gx_advise_direction (
          checks, finding, fault->use,
          standalone_p (fault->use)
                  || (fault->whole && !(fault->use->item.map & GX_MAP_TO))
              ? GX_MAP_FROM
              : GX_MAP_TOFROM);
    }
}

static void
check_transfer_direction (struct gx_host_checks *checks)
{
  gx_report_faults (checks, GX_FAULT_UNDEFINED, GX_FAULT_DISCARDED,
                    describe_direction);
}

GX_DEFINE_CHECKER (TRANSFER_DIRECTION)
    = { .run_on_unit = check_transfer_direction };
