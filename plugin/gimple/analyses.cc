/* The pass that lifts each function, and the analysis of the whole unit.

   GCC compiles one function at a time and frees its body.  So the pass only
   lifts, just after the last optimisation, and everything that needs the
   callers waits for the end of the unit.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/compat.h"

#include "gimple/analyses.h"
#include "gimple/lift.h"
#include "gimple/no-wrap.h"
#include "gimple/unit.h"

extern "C"
{
#include "report/results.h"
}

static gx_lifted_unit *unit;

static const pass_data uniformity_pass_data = {
  GIMPLE_PASS,           /* type */
  "gpuxform-uniformity", /* name */
  OPTGROUP_NONE,         /* optinfo_flags */
  TV_PLUGIN_RUN,         /* tv_id */
  PROP_cfg | PROP_ssa,   /* properties_required */
  0,                     /* properties_provided */
  0,                     /* properties_destroyed */
  0,                     /* todo_flags_start */
  0                      /* todo_flags_finish */
};

class uniformity_pass : public gimple_opt_pass
{
public:
  uniformity_pass () : gimple_opt_pass (uniformity_pass_data, g) {}

  unsigned int
  execute (function *fun) final
  {
    gx_lift_function (
        unit, fun, dump_file || gx_unit_options ()->dump & GX_DUMP_UNIFORMITY);
    return 0;
  }
};

static void
diagnose (const gx_probe_result &probe)
{
  location_t location = probe.place.handle;
  const char *target = unit->target->name;
  if (probe.superseded)
    return;
  if (probe.kind == GX_PROBE_SHOW)
    inform (location, "%s: %s", target, probe.message);
  else if (probe.variation.axes & GX_LANE)
    warning_at (location, 0, "%s: expected a uniform value, but %s", target,
                probe.message);
}

/* GCC has written each function to the pass's own dump file, unannotated.
   Start that file again.  */

static void
write_gcc_dump (int phase, const gx_results *results)
{
  g->get_dumps ()->get_dump_file_info (phase)->pstate = -1;
  if (FILE *out = dump_begin (phase, NULL))
    {
      gx_write_uniformity_dump (out, results);
      dump_end (phase, out);
    }
}

static void
write_outputs (const gx_options *options, const gx_results *results)
{
  if (options->report & GX_REPORT_TEXT)
    gx_write_text (stderr, results);
  if (options->report & GX_REPORT_JSON)
    gx_unit_write ("json", gx_write_json, results);
  if (options->dump & GX_DUMP_UNIFORMITY)
    gx_unit_write ("uniformity", gx_write_uniformity_dump, results);
}

static void
finish_unit (void *, void *data)
{
  int phase = static_cast<opt_pass *> (data)->static_pass_number;
  const gx_options *options = gx_unit_options ();
  bool gcc_dump_p = g->get_dumps ()->get_dump_file_info (phase)->pstate;
  if (!unit->has_probes && !options->report && !options->dump && !gcc_dump_p)
    return;

  gx_resolve_places (&unit->ir);
  gx_uniformity *uniformity = gx_analyse_uniformity (&unit->ir, {});
  gx_results *results = gx_collect_results (&unit->ir, uniformity,
                                            unit->target->name, options->only);
  for (gx_id f = 0; f < results->functions.count; f++)
    for (gx_id i = 0; i < results->functions.at[f].probes.count; i++)
      diagnose (results->functions.at[f].probes.at[i]);
  write_outputs (options, results);
  if (gcc_dump_p)
    write_gcc_dump (phase, results);
  gx_results_release (results);
  gx_uniformity_release (uniformity);
}

void
gx_analyses_register (const char *plugin_name)
{
  unit = new gx_lifted_unit ();
  unit->target = gx_find_target (gx_unit_target ());
  gx_no_wrap_register (plugin_name, unit->target);
  register_pass_info pass
      = { new uniformity_pass (), "optimized", 1, PASS_POS_INSERT_AFTER };
  register_callback (plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &pass);
  register_callback (plugin_name, PLUGIN_FINISH_UNIT, finish_unit, pass.pass);
}
