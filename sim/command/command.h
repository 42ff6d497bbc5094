/* What the parts of gpuxform-sim share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_COMMAND_H
#define SIM_COMMAND_H

#include "common/counters.h"
#include "common/events.h"

/* The exit statuses of its own failures, which are those of env(1).  */
enum
{
  SIM_FAILED = 125,
  SIM_CANNOT_RUN = 126,
  SIM_NOT_FOUND = 127
};

/* A simulated device.  */
struct sim_device
{
  const char *name;    /* For --device.  */
  const char *target;  /* GCC's name.  */
  const char *library; /* With its folder.  */
  const char *marker;  /* Text that a program has only with code for it.  */
  const char *prefix;  /* Of its variables.  */
};

/* The counts of a function, or of one line in it.  */
struct sim_line_counts
{
  const char *function; /* GCC's name.  */
  const char *file;     /* Null without debug information.  */
  int line;
  bool entry; /* The function starts here.  */
  uint64_t counts[SIM_N_COUNTERS];
};

/* The sums over all launches of a kernel.  */
struct sim_kernel_counts
{
  const char *name;
  uint64_t launches, counts[SIM_N_COUNTERS];
  GX_VEC (struct sim_line_counts) lines;
  struct sim_names line_ids;
};

/* All that is known of a run.  */
struct sim_profile
{
  struct gx_arena arena;
  const struct sim_device *device;
  const char *program;
  GX_VEC (struct sim_kernel_counts) kernels;
  struct sim_names kernel_ids;
  uint64_t launches, instructions;
  uint64_t events[SIM_N_EVENT_KINDS], amounts[SIM_N_EVENT_KINDS];

  /* The kernel that is running, or null, and the share of its blocks that are
     done.  */
  const char *running;
  int percent;
};

/* profile.c  */

/* Add to PROFILE the launch or the event that the line TEXT tells of.  */
void sim_add_to_profile (struct sim_profile *profile, const char *text);

/* Put the kernels of PROFILE in order, with the most instructions first.
   Nothing can be added afterwards.  */
void sim_rank_kernels (struct sim_profile *profile);

/* Write DATA, which is a struct sim_profile, as JSON.  */
void sim_write_profile (FILE *out, const void *data);

/* summary.c  */

void sim_print_progress (struct sim_profile *profile, int seconds);
void sim_print_summary (struct sim_profile *profile);

/* Say why PROFILE has no launch.  HAS_CODE says whether its program has code
   for the device.  */
void sim_print_no_launch (struct sim_profile *profile, bool has_code);

/* devices.c  */

/* Return the device NAME, or NULL.  */
const struct sim_device *sim_find_device (const char *name);

/* Whether the command PROGRAM has code for DEVICE in its own file.  */
bool sim_has_code_p (const char *program, const struct sim_device *device);

/* Return the first device that PROGRAM has code for, or else the default.  */
const struct sim_device *sim_choose_device (const char *program);

/* Set the variable of DEVICE that ends in SUFFIX to VALUE.  */
void sim_set_variable (const struct sim_device *device, const char *suffix,
                       const char *value);

/* Set the environment so that a program finds DEVICE, which is to add its
   lines to the file LOG and, if CHECKS, to check memory.  Return false, after
   a message, if DEVICE cannot be found.  */
bool sim_offer_device (const struct sim_device *device, const char *log,
                       bool checks);

/* main.c  */

/* Print a line on standard error, after the command's name.  */
__attribute__ ((format (printf, 1, 2))) void sim_message (const char *format,
                                                          ...);

#endif
