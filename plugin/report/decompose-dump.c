/* Write the dump of decomposition: each web of vector values, and what became
   of their elements.  doc/decomposition.md shows how to read it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose.h"
#include "report/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *
fate_of (const struct gx_part *part)
{
  return part->unwritten ? "read but never written"
         : part->live    ? "live"
                         : "dead";
}

/* Write the run of like parts that starts at FIRST, and return its end.  */

static gx_id
list_run (FILE *out, const struct gx_web_plan *plan, gx_id first,
          int32_t element_bits)
{
  const struct gx_part *part = &plan->parts.at[first];
  int64_t bits = gx_shape_bits (part->shape);
  gx_id end = first + 1;
  while (end < plan->parts.count && plan->parts.at[end].value == part->value
         && gx_shape_bits (plan->parts.at[end].shape) == bits
         && strcmp (fate_of (&plan->parts.at[end]), fate_of (part)) == 0)
    end++;
  int64_t low = part->offset / element_bits;
  int64_t high = low + (end - first) * bits / element_bits - 1;
  fprintf (out, "%s [%" PRId64, part->offset ? "," : ":", low);
  if (high > low)
    fprintf (out, "..%" PRId64, high);
  fprintf (out, "] %s", fate_of (part));
  if (bits > element_bits)
    fprintf (out, " in parts of %" PRId64, bits / element_bits);
  return end;
}

static void
list_value (FILE *out, const struct gx_vector *value, char *label)
{
  static const char *const kinds[] = { [GX_VECTOR_NAME] = "",
                                       [GX_VECTOR_LOCAL] = "local ",
                                       [GX_VECTOR_KEPT] = "whole ",
                                       [GX_VECTOR_GIVEN] = "given " };
  fprintf (out, "  %s%s, %d ", kinds[value->kind], label, value->shape.count);
  if (value->shape.element == GX_TRUTH)
    fputs ("conditions", out);
  else
    fprintf (out, "x %d bits", value->shape.bits);
  free (label);
}

const char *
gx_list_web (struct gx_arena *arena, const struct gx_vector_function *fn,
             const struct gx_web_plan *plan,
             char *(*label) (const void *, gx_id), const void *data)
{
  char *text = NULL;
  size_t length = 0;
  FILE *out = open_memstream (&text, &length);
  if (!out)
    return NULL;
  gx_id n_parts = plan->record.refusal ? 0 : plan->parts.count;
  for (gx_id i = 0, part = 0; i < plan->n_values; i++)
    {
      gx_id id = plan->values[i];
      const struct gx_vector *value = &fn->values.at[id];
      if (!value->shape.count || value->kind > GX_VECTOR_GIVEN)
        continue;
      list_value (out, value, label (data, id));
      while (part < n_parts && plan->parts.at[part].value < id)
        part++;
      while (part < n_parts && plan->parts.at[part].value == id)
        part = list_run (out, plan, part, value->shape.bits);
      putc ('\n', out);
    }
  const char *copy
      = fclose (out) == 0 ? gx_copy_string (arena, text, length) : NULL;
  free (text);
  return copy;
}

static void
write_cost (FILE *out, const char *title, struct gx_web_cost cost)
{
  fprintf (out,
           ";; %s: frame bytes %" PRId64 ", register bytes %" PRId64
           ", predicates %" PRId64 "\n",
           title, cost.frame_bytes, cost.register_bytes, cost.predicates);
}

static void
write_web (FILE *out, const struct gx_web_record *web)
{
  fprintf (out, "\n;; Web [%d:%d] %s%sof %d elements: ", web->place.line,
           web->place.column, web->name ? web->name : "", web->name ? " " : "",
           web->elements);
  if (web->refusal)
    fprintf (out, "refused (%s): %s\n", gx_refusal_name (web->refusal),
             gx_refusal_reason (web->refusal));
  else
    fprintf (out, "decomposed; parts %d, dead %d, selects %d, rebuilds %d\n",
             web->parts, web->dead_parts, web->selects, web->rebuilds);
  write_cost (out, "Before", web->before);
  write_cost (out, "After", web->after);
  if (web->races)
    fputs (";; A vector stays in the frame that the lanes share\n", out);
  if (web->listing)
    fputs (web->listing, out);
}

void
gx_dump_webs (FILE *out, const struct gx_results *results,
              const struct gx_function_result *function)
{
  (void) results;
  const struct gx_function *fn = function->fn;
  for (gx_id i = 0; i < fn->webs.count; i++)
    write_web (out, &fn->webs.at[i]);
}
