/* Write the text report, and the frame that all dumps share.

   The report has a few lines for each source region, the costliest first.
   A report on a few regions also says where their registers and memory go.
   One on many keeps to a heading, the first findings and the refusals of
   each, and gives a fix only the first time.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/report.h"
#include "results/names.h"
#include "results/pressure-words.h"
#include "results/regions.h"
#include "results/triage.h"
#include "results/unicode.h"
#include "results/words.h"

#include <inttypes.h>
#include <string.h>

enum
{
  FEW_REGIONS = 6,
  FIRST_FINDINGS = 3,
  FIRST_REMARKS = 2,
  FEW_REMARKS = 10,
  FEW_TRANSFERS = 24
};

struct writer
{
  FILE *out;
  struct gx_arena *arena;
  const struct gx_results *results;
  bool brief;
  GX_VEC (const char *) remedies; /* Given so far, if brief.  */
};

/* Write TEXT, unless it is null, after INDENT spaces and PLACE, if any.  */

static void
write_line (struct writer *w, int indent, const struct gx_place *place,
            const char *text)
{
  if (!text)
    return;
  fprintf (w->out, "%*s", indent, "");
  if (place)
    gx_write_place (w->out, place);
  fprintf (w->out, "%s\n", gx_printable (w->arena, text));
}

static void
write_heading (struct writer *w, const struct gx_region *region)
{
  const struct gx_results *results = w->results;
  const struct gx_function_result *lead = region->lead;
  const char *text
      = gx_format (w->arena, "%s (%s)",
                   gx_region_title (w->arena, region, results->options->only),
                   results->device.target->name);
  if (lead->fn->kind == GX_KERNEL)
    text = gx_format (w->arena, "%s %s", text,
                      gx_usage_words (w->arena, results, lead));
  const char *changes = gx_changes_words (w->arena, region);
  text = changes ? gx_format (w->arena, "%s; changed by %s", text, changes)
                 : gx_format (w->arena, "%s; unchanged", text);
  if (lead->fn->kind == GX_KERNEL && w->brief)
    text = gx_format (
        w->arena, "%s; %" PRId64 " %s, occupancy %d%%", text,
        lead->registers.figures->registers[GX_MAIN_FILE],
        results->device.target->allocator.file_names[GX_MAIN_FILE],
        gx_occupancy_percent (results, lead));
  if (lead->fn->kind == GX_KERNEL && results->triage->profile)
    text = !region->instructions
               ? gx_format (w->arena, "%s; not run in the profile", text)
               : gx_format (w->arena, "%s; %d%% of the profile's instructions",
                            text, gx_profile_percent (results, region));
  write_line (w, 0, &lead->fn->place, text);
  if (region->followers)
    write_line (w, 2, NULL,
                gx_format (w->arena, "it sets the register count of %s",
                           gx_count_words (w->arena, region->followers,
                                           "other kernel", "other kernels")));
}

/* Whether REMEDY has not been given yet.  From now on it has.  */

static bool
new_remedy_p (struct writer *w, const char *remedy)
{
  for (gx_id i = w->remedies.count; i-- > 0;)
    if (strcmp (w->remedies.at[i], remedy) == 0)
      return false;
  GX_PUSH (w->arena, w->remedies, remedy);
  return true;
}

/* Return CAUSE, with only the first two links and the last of a long chain of
   dependences unless "only" is given.  */

static const char *
abridge (struct writer *w, const char *cause)
{
  static const char link[] = ", which ";
  const char *second = strstr (cause, link);
  const char *third = second ? strstr (second + 1, link) : NULL;
  const char *last = third;
  for (const char *at = third; at; at = strstr (at + 1, link))
    last = at;
  return last == third || w->results->options->only
             ? cause
             : gx_format (w->arena, "%.*s, ...%s", (int) (third - cause),
                          cause, last);
}

/* Write the first finding of GROUP, and where the others are.  */

static void
write_finding (struct writer *w, gx_record_list group)
{
  const struct gx_record *finding = group.at[0];
  write_line (w, 2, &finding->place,
              gx_format (w->arena, "%s%s [%s]", gx_record_prefix (finding),
                         abridge (w, finding->cause),
                         gx_checks[finding->check].name));
  write_line (w, 4, &finding->related, finding->related_text);
  write_line (w, 4, NULL, gx_others_words (w->arena, group));
  if (new_remedy_p (w, finding->remedy.text))
    write_line (w, 4, NULL,
                gx_format (w->arena, "fix: %s", finding->remedy.text));
}

/* Write the findings of REGION, grouped by cause unless "only" is given.  A
   brief report leaves out the later ones on speed.  */

static void
write_findings (struct writer *w, const struct gx_region *region)
{
  if (w->results->options->only)
    {
      for (gx_id i = 0; i < region->findings.count; i++)
        write_finding (w, (gx_record_list){ &region->findings.at[i], 1, 1 });
      return;
    }
  gx_record_groups groups
      = gx_group_records (w->arena, region->findings, GX_SAME_CAUSE);
  gx_id left_out = 0;
  for (gx_id i = 0; i < groups.count; i++)
    if (!w->brief || i < FIRST_FINDINGS
        || gx_checks[groups.at[i].at[0]->check].wrong_code)
      write_finding (w, groups.at[i]);
    else
      left_out += groups.at[i].count;
  if (left_out)
    write_line (
        w, 2, NULL,
        gx_count_words (w->arena, left_out, "more finding", "more findings"));
}

/* Write the register pressure of FUNCTION, a member of REGION.  */

static void
write_function (struct writer *w, const struct gx_region *region,
                const struct gx_function_result *function)
{
  const char *peak = gx_peak_words (w->arena, w->results, function);
  if (function != region->lead && function->fn->kind == GX_FUNCTION)
    peak = gx_format (w->arena, "in %s, %s",
                      gx_short_name (w->arena, function->fn->source_name),
                      peak);
  write_line (w, 2, &function->registers.peak, peak);
  write_line (w, 4, NULL, gx_external_words (w->arena, function));
}

/* Whether a finding of REGION has already given its estimate and its peak.  */

static bool
registers_told_p (const struct gx_region *region)
{
  for (gx_id i = 0; i < region->findings.count; i++)
    if (region->findings.at[i]->check == GX_CHECK_REGISTER_PRESSURE
        && region->findings.at[i]->related_text)
      return true;
  return false;
}

/* Write where the registers and memory of REGION go.  Without "only", that
   covers two functions: those with the highest own and external pressure.  */

static void
write_details (struct writer *w, const struct gx_region *region)
{
  const struct gx_function_result *lead = region->lead;
  const struct gx_function_result *heaviest
      = gx_heaviest_function (w->results, lead);
  bool told = registers_told_p (region);
  if (lead->fn->kind == GX_KERNEL && !told)
    {
      write_line (w, 2, NULL, gx_estimate_words (w->arena, w->results, lead));
      write_line (w, 4, NULL,
                  gx_register_source_words (w->arena, w->results, lead));
    }
  if (!told)
    write_function (w, region, heaviest);
  for (gx_id i = 0; i < region->members.count; i++)
    {
      const struct gx_function_result *member = region->members.at[i];
      if ((member != heaviest || told)
          && (member == region->deepest
              || (w->results->options->only
                  && member->fn->kind == GX_FUNCTION)))
        write_function (w, region, member);
    }
  write_line (w, 2, NULL, gx_stack_words (w->arena, lead));
  write_line (w, 2, NULL, gx_shared_words (w->arena, lead));
}

/* List the remarks of REGION, or only count them if there would be too much to
   read.  A brief report leaves what was done to the heading.  */

static void
write_remarks (struct writer *w, const struct gx_region *region)
{
  bool all = !w->brief || !region->lead;
  gx_id count = 0;
  for (gx_id i = 0; i < region->remarks.count; i++)
    count += all || !region->remarks.at[i].first->done;
  if (count > (w->brief ? FIRST_REMARKS : FEW_REMARKS)
      && !w->results->options->only)
    {
      write_line (w, 2, NULL, gx_remark_counts (w->arena, region, 1));
      return;
    }
  for (gx_id i = 0; i < region->remarks.count; i++)
    {
      const struct gx_record *remark = region->remarks.at[i].first;
      if (remark->done && !all)
        continue;
      int others = region->remarks.at[i].places - 1;
      write_line (w, 2, &remark->place,
                  gx_format (w->arena, "%s%s%s [%s]",
                             gx_record_prefix (remark), remark->cause,
                             others
                                 ? gx_format (w->arena, " (and at %s)",
                                              gx_count_words (w->arena, others,
                                                              "other place",
                                                              "other places"))
                                 : "",
                             remark->pass));
    }
}

static void
write_region (struct writer *w, const struct gx_region *region)
{
  if (w->brief && region->lead->fn->kind != GX_KERNEL && !region->remarks.count
      && !region->findings.count)
    return;
  write_heading (w, region);
  write_findings (w, region);
  write_remarks (w, region);
  if (!w->brief)
    {
      write_details (w, region);
      w->remedies.count = 0;
    }
}

static void
write_summary (struct writer *w, const char *text)
{
  fprintf (w->out, "gpuxform: %s: %s\n", w->results->device.target->name,
           text);
}

/* Write a line for each directive that copies data, or only count them if
   there would be too much to read.  */

static void
write_transfers (struct writer *w)
{
  const struct gx_data_transfer *all = w->results->transfers.at;
  gx_id count = w->results->transfers.count, implicit = 0;
  for (gx_id i = 0; i < count; i++)
    implicit += all[i].implicit;
  if (count > FEW_TRANSFERS && !w->results->options->only)
    {
      write_summary (w,
                     gx_format (w->arena,
                                "the directives may make %d copies, "
                                "%d of them implicit; the other formats list "
                                "them",
                                count, implicit));
      return;
    }
  if (count)
    write_summary (w, "what the directives copy, unless it is present:");
  for (gx_id i = 0; i < count; i++)
    write_line (w, 2, &all[i].place,
                gx_format (w->arena, "%-6s %s%s%s", all[i].direction,
                           all[i].variable,
                           all[i].bytes < 0
                               ? ""
                               : gx_format (w->arena, ", %" PRId64 " bytes",
                                            all[i].bytes),
                           all[i].implicit ? ", implicit" : ""));
}

void
gx_write_text (FILE *out, const void *data)
{
  struct gx_arena arena = { 0 };
  struct writer w = { .out = out, .arena = &arena, .results = data };
  struct gx_regions regions = gx_group_regions (&arena, w.results);
  w.brief = regions.all.count > FEW_REGIONS && !w.results->options->only;
  for (gx_id i = 0; i < regions.all.count; i++)
    write_region (&w, &regions.all.at[i]);
  if (regions.host->findings.count || regions.host->remarks.count)
    write_summary (&w, "outside the regions and functions above:");
  write_findings (&w, regions.host);
  write_remarks (&w, regions.host);
  write_transfers (&w);
  if (w.brief)
    write_summary (&w, "each fix is given once; only=NAME shows all of a "
                       "function or file");
  write_summary (&w, gx_found_words (&arena, &regions.totals));
  write_summary (&w, gx_done_words (&arena, &regions));
  gx_arena_release (&arena);
}

void
gx_write_dump (FILE *out, const void *data)
{
  const struct gx_dump_request *request = data;
  const struct gx_results *results = request->results;
  for (gx_id f = 0; f < results->functions.count; f++)
    if (results->functions.at[f].selected)
      {
        fprintf (out, ";; Function %s\n", results->functions.at[f].fn->name);
        request->writer (out, results, &results->functions.at[f]);
        putc ('\n', out);
      }
}
