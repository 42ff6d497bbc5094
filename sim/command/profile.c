/* Sum the launches and events of a run, and write the sums as JSON.
   doc/gpuxform-sim.md defines the file, and results/profile.c reads it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "command.h"

#include "core/json-reader.h"
#include "report/json-syntax.h"

#include <stdlib.h>

static const char *const counter_names[] = SIM_COUNTER_NAMES;
static const char *const event_names[] = SIM_EVENT_NAMES;

/* Return GCC's name for the function SYMBOL.  PTX has a dollar for each dot,
   and keeps the body of an OpenMP kernel apart from its entry.  */
static const char *
gcc_name (struct gx_arena *arena, const char *symbol)
{
  const char *body = strstr (symbol, "$impl");
  char *name = gx_copy_string (
      arena, symbol, body ? (size_t) (body - symbol) : strlen (symbol));
  for (char *at = name; (at = strchr (at, '$'));)
    *at = '.';
  return name;
}

static const char *
keep (struct sim_profile *profile, const char *text)
{
  return text ? gx_copy_string (&profile->arena, text, strlen (text)) : NULL;
}

static void
add_counts (uint64_t *sums, const struct gx_json *record)
{
  for (int i = 0; i < SIM_N_COUNTERS; i++)
    sums[i] += (uint64_t) gx_json_get_number (record, counter_names[i]);
}

static struct sim_kernel_counts *
find_kernel (struct sim_profile *profile, const char *name)
{
  gx_id id = sim_find_name (&profile->kernel_ids, sim_text_of (name));
  if (id == GX_NONE)
    {
      name = keep (profile, name);
      id = GX_PUSH (&profile->arena, profile->kernels,
                    (struct sim_kernel_counts){ .name = name });
      sim_bind_name (&profile->arena, &profile->kernel_ids, sim_text_of (name),
                     id);
    }
  return &profile->kernels.at[id];
}

/* Add RECORD, an element of a launch's "lines", to KERNEL of PROFILE.  */
static void
add_line (struct sim_profile *profile, struct sim_kernel_counts *kernel,
          const struct gx_json *record, struct gx_arena *scratch)
{
  const char *symbol = gx_json_get_string (record, "function");
  struct sim_line_counts line
      = { .function = gcc_name (scratch, symbol ? symbol : ""),
          .file = gx_json_get_string (record, "file"),
          .line = (int) gx_json_get_number (record, "line"),
          .entry = gx_json_get (record, "entry", GX_JSON_LITERAL) };
  const char *key = gx_format (scratch, "%s %d %s", line.function, line.line,
                               line.file ? line.file : "");
  gx_id id = sim_find_name (&kernel->line_ids, sim_text_of (key));
  if (id == GX_NONE)
    {
      line.function = keep (profile, line.function);
      line.file = keep (profile, line.file);
      id = GX_PUSH (&profile->arena, kernel->lines, line);
      sim_bind_name (&profile->arena, &kernel->line_ids,
                     sim_text_of (keep (profile, key)), id);
    }
  add_counts (kernel->lines.at[id].counts, record);
}

static void
add_launch (struct sim_profile *profile, const char *symbol,
            const struct gx_json *record, struct gx_arena *scratch)
{
  struct sim_kernel_counts *kernel
      = find_kernel (profile, gcc_name (scratch, symbol));
  kernel->launches++;
  add_counts (kernel->counts, record);
  GX_FOR_JSON (line, gx_json_get (record, "lines", GX_JSON_ARRAY))
    add_line (profile, kernel, line, scratch);
  profile->launches++;
  profile->instructions += (uint64_t) gx_json_get_number (
      record, counter_names[SIM_INSTRUCTIONS]);
  profile->running = NULL;
}

static void
add_event (struct sim_profile *profile, const char *name,
           const struct gx_json *record)
{
  const char *subject = gx_json_get_string (record, "subject");
  int64_t amount = gx_json_get_number (record, "amount");
  for (int kind = 0; kind < SIM_N_EVENT_KINDS; kind++)
    if (strcmp (name, event_names[kind]) == 0)
      {
        profile->events[kind]++;
        profile->amounts[kind] += (uint64_t) amount;
        if (kind == SIM_EVENT_PROGRESS && subject)
          {
            profile->running = gcc_name (&profile->arena, subject);
            profile->percent = (int) amount;
          }
      }
}

/* A process that is killed can leave half a line, which is skipped.  */
void
sim_add_to_profile (struct sim_profile *profile, const char *text)
{
  struct gx_arena scratch = { 0 };
  const char *error;
  GX_FOR_JSON (record, gx_parse_json (&scratch, text, &error))
    {
      const char *kernel = gx_json_get_string (record, "kernel");
      const char *event = gx_json_get_string (record, "event");
      if (kernel)
        add_launch (profile, kernel, record, &scratch);
      else if (event)
        add_event (profile, event, record);
    }
  gx_arena_release (&scratch);
}

static int
by_instructions (const void *left, const void *right)
{
  const struct sim_kernel_counts *a = left, *b = right;
  uint64_t m = a->counts[SIM_INSTRUCTIONS], n = b->counts[SIM_INSTRUCTIONS];
  return m != n ? (m < n) - (m > n) : strcmp (a->name, b->name);
}

void
sim_rank_kernels (struct sim_profile *profile)
{
  if (profile->kernels.count)
    qsort (profile->kernels.at, (size_t) profile->kernels.count,
           sizeof *profile->kernels.at, by_instructions);
}

static void
write_counts (FILE *out, const uint64_t *counts)
{
  for (int i = 0; i < SIM_N_COUNTERS; i++)
    gx_json_integer (out, counter_names[i], (int64_t) counts[i]);
}

static void
write_kernel (FILE *out, const struct sim_kernel_counts *kernel)
{
  fputs ("\n  {\"kernel\": ", out);
  gx_json_string (out, kernel->name);
  gx_json_integer (out, "launches", (int64_t) kernel->launches);
  write_counts (out, kernel->counts);
  fputs (",\n   \"lines\": [", out);
  for (gx_id i = 0; i < kernel->lines.count; i++)
    {
      const struct sim_line_counts *line = &kernel->lines.at[i];
      fprintf (out, "%s\n    {\"function\": ", i ? "," : "");
      gx_json_string (out, line->function);
      if (line->file)
        {
          gx_json_member (out, "file", line->file);
          gx_json_integer (out, "line", line->line);
        }
      write_counts (out, line->counts);
      putc ('}', out);
    }
  fputs ("]}", out);
}

static void
write_transfers (FILE *out, const struct sim_profile *profile, const char *key,
                 enum sim_event_kind kind)
{
  fprintf (out, ",\n \"%s\": {\"copies\": %lu, \"bytes\": %lu}", key,
           profile->events[kind], profile->amounts[kind]);
}

void
sim_write_profile (FILE *out, const void *data)
{
  const struct sim_profile *profile = data;
  fputs ("{\"profile_format\": 1", out);
  gx_json_member (out, "target", profile->device->target);
  gx_json_member (out, "program", profile->program);
  gx_json_integer (out, "races", (int64_t) profile->events[SIM_EVENT_RACE]);
  gx_json_integer (out, "unwritten_reads",
                   (int64_t) profile->events[SIM_EVENT_UNWRITTEN]);
  write_transfers (out, profile, "to_device", SIM_EVENT_TO_DEVICE);
  write_transfers (out, profile, "from_device", SIM_EVENT_FROM_DEVICE);
  fputs (",\n \"kernels\": [", out);
  for (gx_id i = 0; i < profile->kernels.count; i++)
    {
      fputs (i ? "," : "", out);
      write_kernel (out, &profile->kernels.at[i]);
    }
  fputs ("]}\n", out);
}
