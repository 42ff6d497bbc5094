/* The dump of resource loops: each block that has an access through a
   resource, with the mark of each statement.  doc/resource-loops.md shows how
   to read it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/report.h"

struct dumper
{
  FILE *out;
  const struct gx_function *fn;
  const struct gx_resource_loops *marked;
  const struct gx_resource_loop_result **loops; /* By run.  */
  gx_id run;                                    /* The next to end.  */
};

static const struct gx_note *
note_of (const struct dumper *d, gx_id statement)
{
  return &d->fn->notes.at[d->fn->statements.at[statement].note];
}

static void
write_start (const struct dumper *d)
{
  const struct gx_resource_loop_result *loop = d->loops[d->run];
  fprintf (d->out, "  ;; Run %d at %d:%d: %d %s%s through %s, which %s\n",
           d->run + 1, loop->place.line, loop->place.column, loop->accesses,
           loop->kind, loop->accesses == 1 ? "" : "s", loop->resource,
           loop->reason);
}

static void
write_end (const struct dumper *d)
{
  const struct gx_run *run = &d->marked->runs.at[d->run];
  fprintf (d->out, "  ;; Run %d ends because %s", d->run + 1,
           gx_run_end_words (run->end));
  if (run->ender != GX_NONE)
    fprintf (d->out, ": %s", note_of (d, run->ender)->text);
  putc ('\n', d->out);
  if (run->leader != d->run)
    fprintf (d->out, "  ;; Reordered, it could share the loop of run %d\n",
             run->leader + 1);
}

static void
write_statement (struct dumper *d, gx_id statement)
{
  unsigned mark = d->marked->marks[statement];
  if (mark & GX_MARK_START)
    write_start (d);
  fprintf (d->out, "  [%u] %s\n", mark, note_of (d, statement)->text);
  if (mark & GX_MARK_END)
    {
      write_end (d);
      d->run++;
    }
}

static void
write_blocks (struct dumper *d, struct gx_arena *scratch)
{
  const struct gx_statement *statements = d->fn->statements.at;
  bool *shown = GX_NEW (scratch, bool, d->fn->blocks.count);
  for (gx_id i = 0; i < d->marked->runs.count; i++)
    shown[statements[d->marked->runs.at[i].first].block] = true;
  for (gx_id i = 0; i < d->marked->narrow_loads.count; i++)
    shown[statements[d->marked->narrow_loads.at[i]].block] = true;
  for (gx_id s = 0; s < d->fn->statements.count; s++)
    {
      gx_id block = statements[s].block;
      if (!shown[block])
        continue;
      if (s == 0 || statements[s - 1].block != block)
        fprintf (d->out, "\n<bb %d>:\n", block);
      write_statement (d, s);
    }
}

static void
write_why_none (FILE *out, const struct gx_target *target,
                const struct gx_function_result *function)
{
  const struct gx_resource_loops *marked = &function->resources.marked;
  fputs (";; No resource loops: ", out);
  if (marked->narrow_loads.count)
    fputs ("each access through a resource loads elements under 32 bits", out);
  else if (target->vector_lanes)
    fprintf (out, "only vectors vary by lane, and GCC has made %s",
             marked->indexed_accesses
                 ? "each vector access from one scalar base"
                 : "no gather, scatter or other access of one");
  else if (!(function->axes & GX_LANE))
    fputs ("the function does not run by lane", out);
  else if (marked->indexed_accesses)
    fputs ("addresses vary by lane, but no base is chosen by lane here", out);
  else
    fputs ("no address and no call's target varies by lane", out);
  fputs (".\n", out);
}

void
gx_dump_resource_loops (FILE *out, const struct gx_results *results,
                        const struct gx_function_result *function)
{
  const struct gx_resource_result *result = &function->resources;
  struct gx_arena scratch = { 0 };
  struct dumper d = { out, function->fn, &result->marked,
                      GX_NEW (&scratch, const struct gx_resource_loop_result *,
                              result->loops.count),
                      0 };
  for (gx_id i = 0; i < result->loops.count; i++)
    d.loops[result->loops.at[i].run] = &result->loops.at[i];

  if (result->loops.count)
    fprintf (out,
             ";; Resource loops: %d; with independent loads reordered: %d\n",
             result->loops.count, result->marked.after_reordering);
  else
    write_why_none (out, results->device.target, function);
  write_blocks (&d, &scratch);
  gx_arena_release (&scratch);
}
