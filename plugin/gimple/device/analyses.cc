/* The pass that lifts each function, and the analysis of the whole unit.

   GCC compiles one function at a time and frees its body.  So the pass only
   lifts, just after the last optimisation, and everything that needs the
   callers waits for the end of the unit.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/analyses.h"
#include "gimple/device/diagnose.h"
#include "gimple/device/mark.h"
#include "gimple/device/no-wrap.h"
#include "gimple/device/privates.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "report/fences.h"
#include "report/report.h"
#include "report/webs.h"
}

static gx_claim_marks marks;

/* Each is also a dump of GCC's, for -fdump-tree-all.  */
static struct dump
{
  const char *kind;
  void (*write) (FILE *, const void *);
  unsigned bit;
  int phase;
} dumps[] = {
  { "uniformity", gx_write_uniformity_dump, GX_DUMP_UNIFORMITY, 0 },
  { "pressure", gx_write_pressure_dump, GX_DUMP_PRESSURE, 0 },
  { "resource-loops", gx_write_resource_dump, GX_DUMP_RESOURCE_LOOPS, 0 },
  { "fences", gx_write_fences_dump, GX_DUMP_FENCES, 0 },
  { "decompose", gx_write_decompose_dump, GX_DUMP_DECOMPOSE, 0 },
};

static dump_file_info *
gcc_dump (const dump &dump)
{
  return g->get_dumps ()->get_dump_file_info (dump.phase);
}

/* GCC has acted on -fdump-tree-all before it loads a plugin.  */

void
gx_register_dumps ()
{
  gcc::dump_manager *manager = g->get_dumps ();
  for (dump &dump : dumps)
    {
      dump.phase
          = manager->dump_register (concat (".gpuxform-", dump.kind, NULL),
                                    concat ("tree-gpuxform-", dump.kind, NULL),
                                    NULL, DK_tree, OPTGROUP_NONE, true);
      if (manager->get_dump_file_info (TDI_tree_all)->pstate)
        gcc_dump (dump)->pstate = -1;
    }
}

bool
gx_dump_wanted_p (unsigned bit)
{
  for (const dump &dump : dumps)
    if (dump.bit & bit && gcc_dump (dump)->pstate)
      return true;
  return gx_unit_options ()->dump & bit;
}

static bool
any_dump_p ()
{
  return gx_dump_wanted_p (UINT_MAX);
}

/* The marks are PTX, and only there are lanes the threads of scalar code.  */

static bool
verifying_p ()
{
  const gx_options *options = gx_unit_options ();
  return options->verify && !options->analyze_only
         && !gx_current_target ()->vector_lanes;
}

static void
lift (function *fun)
{
  gx_lift_trace trace;
  gx_lift_function (gx_current_unit (), fun, any_dump_p (),
                    verifying_p () ? &trace : NULL);
  if (verifying_p ())
    gx_mark_function (gx_current_unit (), fun, trace, &marks);
}

static void
skip (function *fun)
{
  gx_skip_function (gx_current_unit (), fun);
}

/* The frame is known only once GCC has laid it out.  */

static void
measure_frame (function *fun)
{
  gx_function_of (gx_current_unit (), fun->decl)->frame_bytes
      += constant_lower_bound (get_frame_size ());
}

/* The option "arch", else the last device named on the command line, else the
   target's default.  PTX for an older device runs on any later one.  */

static const gx_architecture *
selected_architecture (const gx_options *options)
{
  const gx_architecture *selected = gx_current_target ()->architectures;
  for (unsigned i = 1; i < save_decoded_options_count; i++)
    {
      const char *text = save_decoded_options[i].orig_option_with_args_text;
      if (text
          && (startswith (text, "-misa=") || startswith (text, "-march=")
              || startswith (text, "-march-map=")))
        if (const gx_architecture *named = gx_find_architecture (
                gx_current_target (), strchr (text, '=') + 1))
          selected = named;
    }
  char name[sizeof "sm_4294967295"];
  snprintf (name, sizeof name, "sm_%u", options->arch);
  const gx_architecture *asked
      = gx_find_architecture (gx_current_target (), name);
  return asked ? asked : selected;
}

static void
write_dump (const dump &dump, const gx_options *options,
            const gx_results *results)
{
  if (options->dump & dump.bit)
    gx_unit_write (dump.kind, dump.write, results);
  if (FILE *out = dump_begin (dump.phase, NULL))
    {
      dump.write (out, results);
      dump_end (dump.phase, out);
    }
}

GX_DEFINE_CALLBACK (finish_unit) (void *, void *)
{
  gx_timer timer ("gpuxform-analyses");
  gx_finish_private_storage (&gx_current_unit ()->ir);
  const gx_options *options = gx_unit_options ();
  gx_device device = { gx_current_target (), selected_architecture (options),
                       flag_openacc ? GX_OPENACC : GX_OPENMP };
  unsigned checks
      = gx_checks_to_run (&gx_current_unit ()->ir, &device, options);
  bool whole_p = gx_current_unit ()->has_probes || verifying_p ()
                 || options->report || any_dump_p ()
                 || checks & GX_SPEED_CHECKS;
  if (!whole_p && !checks)
    return;

  gx_resolve_places (&gx_current_unit ()->ir);
  gx_results *results = gx_collect_results (&gx_current_unit ()->ir, device,
                                            options, checks, whole_p);
  results->records = gx_unit_records ();
  gx_diagnose (results);
  if (verifying_p ())
    gx_write_claims (asm_out_file, &marks, results);
  if (options->report & GX_REPORT_TEXT)
    gx_write_text (stderr, results);
  if (options->report & GX_REPORT_JSON)
    gx_unit_write ("json", gx_write_json, results);
  if (options->report & GX_REPORT_SARIF)
    gx_unit_write ("sarif", gx_write_sarif, results);
  if (options->report & GX_REPORT_HTML)
    gx_unit_write ("html", gx_write_html, results);
  for (const dump &dump : dumps)
    write_dump (dump, options, results);
  gx_results_release (results);
}

GX_DEFINE_PASS (lift) = { .run = lift, .skip = skip };
GX_DEFINE_PASS (frame) = { .run = measure_frame };
