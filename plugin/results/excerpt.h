/* Quoting the source.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_EXCERPT_H
#define GX_RESULTS_EXCERPT_H

#include "core/ir.h"
#include "results/sources.h"

/* Return the argument of the annotation at PLACE, as it is written but for any
   comments.  Null if there is none, or if it is long or goes on below.  */
const char *gx_excerpt_annotated (struct gx_sources *sources,
                                  struct gx_place place);

#endif
