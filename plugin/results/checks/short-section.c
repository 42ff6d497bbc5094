/* The check short-section: the device accesses an element outside the section
   that is mapped.

   core/mapping.h finds the faults.  The fix is the section that the regions
   within the clause's construct use.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/data-words.h"

#include "results/words.h"

#include <string.h>

/* Whether all that uses NAME under the directive at SITE is in the subscripts
   of its own regions: no other clause names it, and no callee has directives.
 */

static bool
self_contained_p (const struct gx_data_site *site, const char *name)
{
  const struct gx_host_function *function = site->function;
  for (gx_id id = site->item + 1; id < gx_item_at (site)->end; id++)
    {
      const struct gx_effect *effect = &function->effects[id];
      if (effect->call && !effect->call->library
          && (!effect->call->callee
              || effect->call->callee->reaches_directives))
        return false;
      for (gx_id i = 0; effect->construct && i < effect->construct->list.count;
           i++)
        if (effect->construct->list.at[i].name
            && strcmp (effect->construct->list.at[i].name, name) == 0)
          return false;
    }
  return true;
}

/* Give FINDING the fix for FAULT.  */

static void
advise_bounds (struct gx_host_checks *checks,
               const struct gx_data_fault *fault, struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const struct gx_data_use *use = fault->use;
  const struct gx_expr *array = gx_array_of (gx_item_at (fault->at)->expr);
  const char *name = use->item.name ? use->item.name : finding->subject;
  const char *line = gx_line_words (checks, &use->site, finding->place);
  const char *old = gx_item_text (checks, use);
  bool same_function = fault->at->function == use->site.function
                       && fault->region->function == use->site.function;
  bool encloses = same_function
                  && gx_holds_p (use->site.function->body.items.at,
                                 use->site.item, fault->at->item);
  const char *section = NULL;

  /* What is copied back must not grow by elements that nothing writes.  */
  if (array && same_function && strcmp (name, finding->subject) == 0)
    section = gx_array_use_at (
                  checks, encloses ? &use->site : fault->region, array,
                  use->item.map & GX_MAP_TO
                      && (strstr (old, "[0:") || strstr (old, "[:")))
                  .section;
  if (fault->out_of_data)
    finding->remedy = GX_FIX (arena, STAY_INSIDE, finding->subject);
  else if (!section)
    finding->remedy = GX_FIX (arena, WIDEN_SECTION, old, line);
  else
    {
      section = gx_format (arena, "%s%s%s", name, section,
                           use->item.variable ? use->item.variable->rows : "");
      finding->remedy = GX_FIX (arena, WRITE_SECTION, section, old, line);
      if (encloses
          && (use->site.item == fault->region->item
              || self_contained_p (&use->site, name)))
        finding->edits = gx_replace_list_item (
            &checks->editor, gx_directive_at (&use->site), name, section);
    }
}

static void
describe_short (struct gx_host_checks *checks,
                const struct gx_data_fault *fault, struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const char *old = gx_item_text (checks, fault->use);
  finding->cause
      = gx_format (arena, "%s reaches %s%s%s of the section %s",
                   gx_access_text (checks, fault->at, finding->subject),
                   fault->amount ? gx_count_words (arena, fault->amount,
                                                   "element", "elements")
                                 : "",
                   fault->amount ? " " : "",
                   fault->kind == GX_FAULT_BEFORE_SECTION ? "before the start"
                                                          : "past the end",
                   old);
  finding->related = gx_item_at (&fault->use->site)->place;
  finding->related_text
      = gx_format (arena, "this maps only %s%s", old,
                   fault->unproven ? ", unless a caller has mapped more" : "");
  advise_bounds (checks, fault, finding);
}

static void
check_short_section (struct gx_host_checks *checks)
{
  gx_report_faults (checks, GX_FAULT_BEFORE_SECTION, GX_FAULT_AFTER_SECTION,
                    describe_short);
}

GX_DEFINE_CHECKER (SHORT_SECTION) = { .run_on_unit = check_short_section };
