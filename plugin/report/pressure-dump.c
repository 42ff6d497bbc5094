/* The dump of register pressure: GIMPLE with what is live.  doc/pressure.md
   shows how to read it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/report.h"

#include <inttypes.h>
#include <stdlib.h>

static int
compare_ids (const void *a, const void *b)
{
  return *(const gx_id *) a - *(const gx_id *) b;
}

static void
write_set (FILE *out, const char *title, const struct gx_function *fn,
           gx_id_vec set)
{
  if (set.count)
    qsort (set.at, (size_t) set.count, sizeof *set.at, compare_ids);
  fprintf (out, "  ;; %s:", title);
  for (gx_id i = 0; i < set.count; i++)
    fprintf (out, " %s", fn->values.at[set.at[i]].label);
  putc ('\n', out);
}

static void
write_files (FILE *out, const struct gx_allocator *allocator,
             const int64_t *files)
{
  fprintf (out, "%" PRId64 " %s, %" PRId64 " %s", files[GX_MAIN_FILE],
           allocator->file_names[GX_MAIN_FILE], files[GX_SIDE_FILE],
           allocator->file_names[GX_SIDE_FILE]);
}

static void
write_blocks (FILE *out, const struct gx_allocator *allocator,
              const struct gx_function_pressure *figures)
{
  struct gx_arena scratch = { 0 };
  const struct gx_liveness *liveness = &figures->liveness;
  const struct gx_function *fn = liveness->fn;
  struct gx_live_sets sets = gx_live_sets (&scratch, liveness, GX_NONE);
  for (gx_id block = 0; block < fn->blocks.count; block++)
    {
      if (block == GX_EXIT_BLOCK || liveness->rank[block] == GX_NONE)
        continue;
      fprintf (out, "\n<bb %d>:\n", block);
      write_set (out, "live in", fn, sets.in[block]);
      GX_FOR_GROUP (statement, liveness->statements, block)
        {
          const struct gx_note *note
              = &fn->notes.at[fn->statements.at[statement].note];
          const int64_t *load = liveness->at[statement].of;
          fprintf (out, "  [%d:%d] %s  ;; ", note->place.line,
                   note->place.column, note->text);
          write_files (out, allocator, load);
          fprintf (out,
                   "; %" PRId64 " uniform and %" PRId64 " varying bytes%s\n",
                   load[GX_UNIFORM_BYTES], load[GX_VARYING_BYTES],
                   statement == figures->peaks[GX_MAIN_FILE] ? "; peak" : "");
        }
      write_set (out, "live out", fn, sets.out[block]);
    }
  gx_arena_release (&scratch);
}

static void
write_call (FILE *out, const char *title, const struct gx_allocator *allocator,
            const struct gx_call_result *call)
{
  fprintf (out, ";; %s [%d:%d] %s -> %s%s: ", title, call->place.line,
           call->place.column, call->caller->name,
           call->callee ? call->callee : "(indirect)",
           call->unknown ? " (unknown)" : "");
  write_files (out, allocator, call->across.of);
  fputs (" live across\n", out);
}

void
gx_dump_pressure (FILE *out, const struct gx_results *results,
                  const struct gx_function_result *function)
{
  const struct gx_allocator *allocator = &results->device.target->allocator;
  const struct gx_register_result *result = &function->registers;
  const struct gx_function_pressure *figures = result->figures;
  fputs (";; Own pressure: ", out);
  write_files (out, allocator, figures->demand.own);
  fprintf (out,
           "; at most %" PRId64
           " vary or are floating-point\n;; External pressure: ",
           figures->demand.pinned);
  write_files (out, allocator, figures->external);
  fprintf (out, "%s%s\n;; Estimate, with callees: ",
           figures->recursive ? "; recursive" : "",
           figures->callers_unknown ? "; incomplete" : "");
  write_files (out, allocator, figures->registers);
  fprintf (out, "; %" PRId64 " bytes of stack%s\n", figures->stack_bytes,
           figures->callees_unknown ? "; incomplete" : "");
  for (gx_id i = 0; i < result->from_callers.count; i++)
    write_call (out, "Chain", allocator, &result->from_callers.at[i]);
  for (gx_id i = 0; i < result->calls.count; i++)
    write_call (out, "Call", allocator, &result->calls.at[i]);
  write_blocks (out, allocator, figures);
}
