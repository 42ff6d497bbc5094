/* What gpuxform-sim prints of a run: its progress, and at its end a table of
   kernels and transfers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "command.h"

#include "common/environment.h"
#include "results/names.h"
#include "results/places.h"
#include "results/unicode.h"

#include <stdlib.h>
#include <strings.h>

/* The demangler of the C++ ABI, whose header is not C.  */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
char *__cxa_demangle (const char *symbol, char *buffer, size_t *size,
                      int *status);

enum
{
  MOST_ROWS = 30
};

/* Return COUNT as in "1,234".  */
static const char *
grouped (struct gx_arena *arena, uint64_t count)
{
  const char *rest = "";
  for (; count >= 1000; count /= 1000)
    rest = gx_format (arena, ",%03lu%s", count % 1000, rest);
  return gx_format (arena, "%lu%s", count, rest);
}

/* Return COUNT as in "1 copy" or "1,234 copies".  */
static const char *
counted (struct gx_arena *arena, uint64_t count, const char *one,
         const char *many)
{
  return gx_format (arena, "%s %s", grouped (arena, count),
                    count == 1 ? one : many);
}

/* Return the user's name for the function that holds KERNEL, which is in FILE
   unless that is null.  */
static const char *
host_function (struct gx_arena *arena, const char *kernel, const char *file)
{
  const char *stem = gx_copy_string (arena, kernel, strcspn (kernel, "."));
  const char *suffix = file ? strrchr (file, '.') : NULL;
  char *demangled = strncmp (stem, "_Z", 2) == 0
                        ? __cxa_demangle (stem, NULL, NULL, NULL)
                        : NULL;
  const char *name
      = gx_readable_function_name (arena, demangled ? demangled : stem,
                                   suffix && !strncasecmp (suffix, ".f", 2));
  free (demangled);
  return gx_short_name (arena, name);
}

/* Return the line at which KERNEL starts, or NULL if it has no lines.  A
   kernel that only starts a parallel region may have none of its own.  */
static const struct sim_line_counts *
first_line (const struct sim_kernel_counts *kernel)
{
  const struct sim_line_counts *first = NULL;
  size_t stem = strcspn (kernel->name, ".") + 1;
  for (gx_id i = 0; i < kernel->lines.count; i++)
    {
      const struct sim_line_counts *line = &kernel->lines.at[i];
      if (line->entry && line->file
          && strncmp (line->function, kernel->name, stem) == 0
          && (!first || line->line < first->line))
        first = line;
    }
  return first;
}

/* Return KERNEL as in "saxpy (a.c:4)", or without lines "saxpy (_omp_fn.0)".
 */
static const char *
kernel_title (struct gx_arena *arena, const struct sim_kernel_counts *kernel)
{
  const struct sim_line_counts *first = first_line (kernel);
  const char *name
      = host_function (arena, kernel->name, first ? first->file : NULL);
  const char *suffix = strchr (kernel->name, '.');
  if (first)
    name = gx_format (arena, "%s (%s:%d)", name, gx_base_name (first->file),
                      first->line);
  else if (suffix)
    name = gx_format (arena, "%s (%s)", name, suffix + 1);
  return gx_printable (arena, name);
}

void
sim_print_progress (struct sim_profile *profile, int seconds)
{
  struct gx_arena *arena = &profile->arena;
  const char *running = "";
  if (profile->running)
    running = gx_format (
        arena, "; a kernel in %s %s",
        gx_printable (arena, host_function (arena, profile->running, NULL)),
        profile->percent ? gx_format (arena, "has done %d%% of its blocks",
                                      profile->percent)
                         : "is running");
  sim_message ("%d s: %s done, with %s warp instructions%s", seconds,
               counted (arena, profile->launches, "launch", "launches"),
               grouped (arena, profile->instructions), running);
}

/* Return A / B with one decimal, or a dash.  */
static const char *
ratio (struct gx_arena *arena, uint64_t a, uint64_t b)
{
  return b ? gx_format (arena, "%.1f", (double) a / (double) b) : "-";
}

static void
print_kernels (struct sim_profile *profile)
{
  struct gx_arena *arena = &profile->arena;
  static const char row[] = "%6s %15s %9s %6s %8s  %s\n";
  fprintf (stderr, row, "share", "instructions", "launches", "lanes",
           "sectors", "kernel in");
  gx_id shown = profile->kernels.count;
  shown = shown > MOST_ROWS + 1 ? MOST_ROWS : shown;
  struct sim_kernel_counts rest = { 0 };
  for (gx_id i = shown; i < profile->kernels.count; i++)
    {
      rest.launches += profile->kernels.at[i].launches;
      for (int k = 0; k < SIM_N_COUNTERS; k++)
        rest.counts[k] += profile->kernels.at[i].counts[k];
    }
  for (gx_id i = 0; i < shown + (rest.launches > 0); i++)
    {
      const struct sim_kernel_counts *kernel
          = i < shown ? &profile->kernels.at[i] : &rest;
      const uint64_t *counts = kernel->counts;
      uint64_t instructions = counts[SIM_INSTRUCTIONS];
      fprintf (
          stderr, row,
          gx_format (arena, "%s%%",
                     ratio (arena, 100 * instructions, profile->instructions)),
          grouped (arena, instructions), grouped (arena, kernel->launches),
          ratio (arena, counts[SIM_ACTIVE_LANES] - counts[SIM_REPEATING_LANES],
                 instructions),
          ratio (arena, counts[SIM_SECTORS], counts[SIM_GLOBAL_REQUESTS]),
          i < shown ? kernel_title (arena, kernel)
                    : gx_format (arena, "%d others, which -o lists",
                                 profile->kernels.count - shown));
    }
}

static void
print_transfers (struct sim_profile *profile, const char *direction,
                 enum sim_event_kind kind)
{
  struct gx_arena *arena = &profile->arena;
  sim_message ("transfers %s the device: %s in %s", direction,
               counted (arena, profile->amounts[kind], "byte", "bytes"),
               counted (arena, profile->events[kind], "copy", "copies"));
}

void
sim_print_summary (struct sim_profile *profile)
{
  struct gx_arena *arena = &profile->arena;
  uint64_t races = profile->events[SIM_EVENT_RACE];
  uint64_t reads = profile->events[SIM_EVENT_UNWRITTEN];
  if (profile->launches)
    {
      sim_message ("%s: %s, %s, %s warp instructions", profile->device->target,
                   counted (arena, (uint64_t) profile->kernels.count, "kernel",
                            "kernels"),
                   counted (arena, profile->launches, "launch", "launches"),
                   grouped (arena, profile->instructions));
      print_kernels (profile);
    }
  if (profile->events[SIM_EVENT_TO_DEVICE]
      || profile->events[SIM_EVENT_FROM_DEVICE])
    {
      print_transfers (profile, "to", SIM_EVENT_TO_DEVICE);
      print_transfers (profile, "from", SIM_EVENT_FROM_DEVICE);
    }
  if (races || reads)
    sim_message ("found %s and %s of unwritten memory; see above",
                 counted (arena, races, "race", "races"),
                 counted (arena, reads, "read", "reads"));
  bool has_lines = false;
  for (gx_id i = 0; i < profile->kernels.count; i++)
    has_lines |= first_line (&profile->kernels.at[i]) != NULL;
  if (profile->launches && !has_lines)
    sim_message ("compile with -g to see source lines");
}

/* Return the variable of the environment that keeps regions on the host, or
   NULL.  */
static const char *
host_variable (void)
{
  static const char *const settings[][2]
      = { { "OMP_TARGET_OFFLOAD", "disabled" },
          { "ACC_DEVICE_TYPE", "host" } };
  for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
    {
      const char *value = sim_variable (settings[i][0]);
      if (value && strcasecmp (value, settings[i][1]) == 0)
        return settings[i][0];
    }
  return NULL;
}

void
sim_print_no_launch (struct sim_profile *profile, bool has_code)
{
  const char *program = gx_printable (&profile->arena, profile->program);
  const struct sim_device *device = profile->device;
  if (!has_code && !profile->events[SIM_EVENT_LOAD])
    sim_message ("%s has no device code for %s, so all of it ran on the host; "
                 "compile and link it with -fopenmp or -fopenacc, and "
                 "-foffload=%s",
                 program, device->name, device->target);
  else if (host_variable ())
    sim_message ("no kernel ran: %s keeps the regions on the host",
                 host_variable ());
  else if (!profile->events[SIM_EVENT_OPEN])
    sim_message ("no kernel ran: %s reached no offload region, or libgomp's "
                 "plugin for %s is not installed",
                 program, device->name);
  else
    sim_message ("no kernel ran: %s reached no offload region, or chose the "
                 "host for each",
                 program);
}
