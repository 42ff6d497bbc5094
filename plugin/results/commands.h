/* What the command that runs the host compiler will make of the device code.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_COMMANDS_H
#define GX_RESULTS_COMMANDS_H

#include "results/sources.h"

struct gx_command
{
  bool links;    /* It makes a program or a shared library.  */
  bool disabled; /* It names no offload target.  */

  /* A flag with which a link does not run the offload compilers, or null.  */
  const char *obstacle;
};

/* Return the command of which GCC's driver says OPTIONS and TARGETS, in its
   variables COLLECT_GCC_OPTIONS and OFFLOAD_TARGET_NAMES.  Either may be null.
 */
struct gx_command gx_read_command (const char *options, const char *targets);

/* Return the first line of FILE that looks like the directive of a compute
   construct of MODEL, which is "omp" or "acc"; or 0.  */
int gx_first_region_line (struct gx_sources *sources, const char *file,
                          const char *model);

#endif
