/* Run the checks of the host compiler.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_HOST_CHECKS_H
#define GX_RESULTS_HOST_CHECKS_H

#include "core/mapping.h"
#include "core/options.h"
#include "results/commands.h"
#include "results/edits.h"
#include "results/findings.h"

/* What a check works with.  Start with the first six members set. */
struct gx_host_checks
{
  struct gx_host_unit *unit;
  const struct gx_options *options;
  struct gx_arena *arena; /* For the strings of findings.  */
  struct gx_editor editor;
  bool openacc;
  struct gx_command command;

  struct gx_mapping mapping;
  const struct gx_uses *last_uses; /* See data-words.c.  */

  enum gx_check check;                       /* The one that is running.  */
  GX_VEC (struct gx_function_races *) races; /* See results/race-words.h.  */

  /* In the order of the source.  The OWNER of each is a function's id.  */
  GX_VEC (struct gx_record) findings;
};

/* Add FINDING, whose place is in FUNCTION, for the current check.  It needs a
   PLACE that is an item's, a CAUSE and a REMEDY.  Of several on one SUBJECT at
   one place, as in the instances of a template, the first is kept.  */
void gx_add_host_finding (struct gx_host_checks *checks,
                          const struct gx_host_function *function,
                          struct gx_record finding);

/* Fill in the findings of CHECKS.  */
void gx_run_host_checks (struct gx_host_checks *checks);

#endif
