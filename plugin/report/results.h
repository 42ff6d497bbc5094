/* The one model of the results, from which every output is written.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_RESULTS_H
#define GX_REPORT_RESULTS_H

#include "core/options.h"
#include "core/uniformity.h"
#include "report/excerpt.h"
#include "report/findings.h"
#include "report/places.h"
#include "report/registers.h"
#include "report/resource-loops.h"

#include <stdio.h>

/* An annotation, with all the copies that the optimisers made of it.  */
struct gx_probe_result
{
  struct gx_place place;
  enum gx_probe kind;
  struct gx_variation variation;
  gx_axes control;
  const char *reason; /* Null if it is uniform.  */
  const char *message;
  bool superseded; /* In a function that never runs, but inlined into one that
                      does. */
};

struct gx_branch_result
{
  struct gx_place place;
  enum gx_origin origin;
  gx_axes axes, control;
  const char *reason;
};

struct gx_access_result
{
  struct gx_place place;
  const char *kind;
  int64_t bytes; /* Or 0 if unknown.  */
  struct gx_variation address;
  gx_axes control;
};

/* The records are in source order.  */
struct gx_function_result
{
  const struct gx_function *fn;
  gx_id id; /* In the unit.  */
  const struct gx_model *model;
  bool selected; /* By the option "only".  */
  gx_axes axes;  /* All on which it runs anywhere.  */
  GX_VEC (struct gx_probe_result) probes;
  GX_VEC (struct gx_branch_result) branches;
  GX_VEC (struct gx_access_result) accesses;
  struct gx_register_result registers;
  struct gx_resource_result resources;
};

struct gx_results
{
  struct gx_arena arena;
  const struct gx_unit *unit;
  const struct gx_options *options;
  struct gx_sources sources;
  struct gx_device device;
  struct gx_uniformity *uniformity;
  struct gx_pressure *pressure;
  GX_VEC (struct gx_function_result) functions; /* In source order.  */
  GX_VEC (struct gx_finding) findings;          /* By rank.  */
};

/* Run the analyses and the set CHECKS on UNIT.  The results refer to UNIT and
   OPTIONS.  Unless WHOLE, they hold only what the wrong-code checks need.  */
struct gx_results *gx_collect_results (const struct gx_unit *unit,
                                       struct gx_device device,
                                       const struct gx_options *options,
                                       unsigned checks, bool whole);
void gx_results_release (struct gx_results *results);

/* DATA is a struct gx_results.  */
void gx_write_text (FILE *out, const void *data);
void gx_write_json (FILE *out, const void *data);
void gx_write_uniformity_dump (FILE *out, const void *data);
void gx_write_pressure_dump (FILE *out, const void *data);
void gx_write_resource_dump (FILE *out, const void *data);

/* Parts of the reports.  */
void gx_write_pressure_json (FILE *out, const struct gx_results *results,
                             const struct gx_function_result *function);
void gx_write_resource_json (FILE *out,
                             const struct gx_function_result *function);
void gx_write_place (FILE *out, const struct gx_place *place);
void gx_write_pressure_text (FILE *out, const struct gx_results *results,
                             const struct gx_function_result *function);

#endif
