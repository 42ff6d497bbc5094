/* The dump of the uniformity analysis: GIMPLE, with a mark on each definition
   and branch.  doc/reports.md shows how to read it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/report.h"
#include "results/words.h"

#include <inttypes.h>
#include <string.h>

struct dumper
{
  FILE *out;
  const struct gx_function *fn;
  const struct gx_model *model;
  const struct gx_flow *flow;
};

static void
write_axes (FILE *out, gx_axes axes)
{
  for (int axis = 0; axis < GX_N_AXES; axis++)
    if (axes >> axis & 1)
      fprintf (out, " %s", gx_axis_name ((enum gx_axis) axis));
}

static void
write_variation (FILE *out, struct gx_variation variation)
{
  fputs (variation.axes ? "varies:" : "uniform", out);
  write_axes (out, variation.axes);
  if (variation.stride == GX_STRIDE_SYMBOLIC)
    fputs (", stride symbolic", out);
  else if (variation.stride == GX_STRIDE_CONSTANT && variation.step)
    fprintf (out, ", stride %" PRId64, variation.step);
}

/* The length of the SSA name that TEXT defines, which starts at *NAME, or 0.
 */

static int
defined_name (const char *text, const char **name)
{
  *name = text + (strncmp (text, "# ", 2) == 0 ? 2 : 0);
  size_t length = strcspn (*name, " ");
  return strncmp (*name + length, " =", 2) == 0 ? (int) length : 0;
}

static void
write_exit_uses (const struct dumper *d, gx_id id)
{
  const struct gx_insn *insn = &d->fn->insns.at[id];
  for (gx_id i = 0; i < insn->n_operands; i++)
    {
      gx_axes axes = gx_use_exit_axes (d->model, id, i);
      if (!axes)
        continue;
      gx_id note = d->fn->insns.at[insn->operands[i]].note;
      const char *name = NULL;
      int length = note != GX_NONE && d->fn->notes.at[note].text
                       ? defined_name (d->fn->notes.at[note].text, &name)
                       : 0;
      fprintf (d->out, "    ;; use of %.*s after a divergent exit varies:",
               length ? length : -1, length ? name : "a value");
      write_axes (d->out, axes);
      putc ('\n', d->out);
    }
}

static void
write_mark (const struct dumper *d, gx_id id, const char *text)
{
  const struct gx_insn *insn = &d->fn->insns.at[id];
  const char *name;
  if (insn->op == GX_OP_BRANCH || insn->op == GX_OP_PROBE)
    {
      if (insn->op == GX_OP_BRANCH)
        fprintf (d->out, "  ;; %s branch ",
                 gx_origin_name ((enum gx_origin) insn->imm));
      else
        fputs ("  ;; probe ", d->out);
      write_variation (d->out, gx_use_variation (d->model, id, 0));
      return;
    }

  bool access = (insn->op == GX_OP_LOAD || insn->op == GX_OP_STORE
                 || insn->op == GX_OP_ATOMIC)
                && !(insn->flags & GX_INSN_CLOBBER);
  bool defines
      = insn->op != GX_OP_STORE
        && (defined_name (text, &name) || strstr (text, "\"=") != NULL);
  if (defines || access)
    fputs ("  ;; ", d->out);
  if (defines)
    write_variation (d->out, gx_value_variation (d->model, id));
  if (access)
    {
      fputs (defines ? "; address " : "address ", d->out);
      write_variation (d->out, gx_use_variation (d->model, id, 0));
    }
}

static void
write_statement (const struct dumper *d, gx_id first, gx_id id, bool reachable)
{
  const struct gx_note *note = gx_note_of (d->fn, id);
  fprintf (d->out, "  [%d:%d] %s", note->place.line, note->place.column,
           note->text);
  if (reachable)
    write_mark (d, id, note->text);
  putc ('\n', d->out);
  for (; reachable && first != d->fn->insns.at[id].next;
       first = d->fn->insns.at[first].next)
    write_exit_uses (d, first);
}

static void
write_block (const struct dumper *d, gx_id block)
{
  bool reachable = gx_reachable_p (d->flow, block);
  gx_axes control = reachable ? gx_control_axes (d->model, block) : 0;
  fprintf (d->out, "\n<bb %d>:", block);
  if (!reachable)
    fputs ("  ;; run only by idle workers, or never", d->out);
  if (control)
    fputs ("  ;; under divergent control:", d->out);
  write_axes (d->out, control);
  putc ('\n', d->out);

  gx_id first = d->fn->blocks.at[block].first;
  GX_FOR_INSNS (id, d->fn, block)
    {
      gx_id note = d->fn->insns.at[id].note;
      if (note == GX_NONE || d->fn->notes.at[note].insn != id
          || !d->fn->notes.at[note].text)
        continue;
      write_statement (d, first, id, reachable);
      first = d->fn->insns.at[id].next;
    }

  gx_id last = d->fn->blocks.at[block].last;
  if (last == GX_NONE || d->fn->insns.at[last].op != GX_OP_BRANCH)
    GX_FOR_GROUP (edge, d->flow->graph.out, block)
      if (d->flow->graph.to[edge] != GX_EXIT_BLOCK)
        fprintf (d->out, "  goto <bb %d>;\n", d->flow->graph.to[edge]);
}

static void
write_divergent_exits (const struct dumper *d)
{
  const struct gx_cycles *cycles = &d->flow->cycles;
  for (gx_id e = 0; e < d->fn->edges.count; e++)
    {
      const struct gx_edge *edge = &d->fn->edges.at[e];
      gx_axes axes = gx_exit_axes (d->model, e);
      if (!axes)
        continue;
      gx_id inner = cycles->innermost[edge->from];
      gx_id cycle
          = gx_tree_toward (&cycles->nesting,
                            gx_tree_common (&cycles->nesting, inner,
                                            cycles->innermost[edge->to]),
                            inner);
      fprintf (d->out,
               ";; %s at <bb %d> has a divergent exit, <bb %d> to <bb %d>:",
               cycles->irreducible[cycle] ? "Irreducible cycle" : "Loop",
               cycles->header[cycle], edge->from, edge->to);
      write_axes (d->out, axes);
      putc ('\n', d->out);
    }
}

void
gx_dump_uniformity (FILE *out, const struct gx_results *results,
                    const struct gx_function_result *function)
{
  (void) results;
  const struct gx_function *fn = function->fn;
  struct dumper d
      = { out, fn, function->model, gx_model_flow (function->model) };
  fprintf (out, ";; A %s at %s:%d; axes:", gx_function_kind_name (fn->kind),
           fn->place.file ? fn->place.file : "<unknown>", fn->place.line);
  write_axes (out, function->axes);
  fputs (function->axes ? "\n" : " none\n", out);
  if (!gx_called_p (d.model))
    fputs (";; No kernel calls it, so its arguments are unknown.\n", out);
  else if (fn->unknown_callers)
    fputs (";; It may be called indirectly, so its arguments are unknown.\n",
           out);
  if (gx_coarse_p (d.model))
    fputs (";; The work limit was reached, so the answers are coarse.\n", out);
  write_divergent_exits (&d);
  for (gx_id block = 0; block < fn->blocks.count; block++)
    if (block != GX_EXIT_BLOCK
        && (gx_reachable_p (d.flow, block)
            || fn->blocks.at[block].first != GX_NONE))
      write_block (&d, block);
}
