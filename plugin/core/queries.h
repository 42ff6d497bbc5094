/* Uniformity and register pressure of one function, for a pass that cannot
   wait for the end of the unit.

   Nothing is assumed of any other function.  So the arguments vary, unless it
   is a kernel, and each call is one of unknown code.  The answers are sound,
   and may be less precise than those of the reports.  A GIMPLE pass asks
   through gx_queries, in gimple/lift/lift.h.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_QUERIES_H
#define GX_CORE_QUERIES_H

#include "core/pressure.h"
#include "core/uniformity.h"

/* Return the uniformity of FN, as function number 0 of a unit of its own.  */
struct gx_uniformity *gx_analyse_alone (const struct gx_function *fn);

/* Return what FN asks of ALLOCATOR.  OPENMP says that it is OpenMP's code.
   MODEL says which values vary by lane; if it is null, all do.  */
struct gx_demand gx_find_demand (const struct gx_allocator *allocator,
                                 const struct gx_function *fn, bool openmp,
                                 const struct gx_model *model);

#endif
