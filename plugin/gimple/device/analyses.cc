/* Lift each function, and at the end of the unit analyse them all and write
   the diagnostics, reports and dumps.

   GCC compiles one function at a time and frees its body.  So the pass only
   lifts, just after the last optimisation, and everything that needs the
   callers waits for the end of the unit.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/stored-transfers.h"
#include "gimple/common/triage.h"
#include "gimple/common/unit.h"
#include "gimple/device/analyses.h"
#include "gimple/device/mark.h"
#include "gimple/device/privates.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "core/speed/selects.h"
#include "report/output-file.h"
#include "report/report.h"
#include "results/unicode.h"
}

static gx_claim_marks marks;

/* The dumps that are written from the results.  Each is a dump of GCC's, which
   -fdump-tree-all enables.  The option dump=KIND enables it too, and names its
   file.  */
static struct dump
{
  const char *kind;
  gx_dump_writer *write;
  unsigned bit;
  int phase;
} dumps[] = {
  { "uniformity", gx_dump_uniformity, GX_DUMP_UNIFORMITY, 0 },
  { "pressure", gx_dump_pressure, GX_DUMP_PRESSURE, 0 },
  { "resource-loops", gx_dump_resource_loops, GX_DUMP_RESOURCE_LOOPS, 0 },
  { "fences", gx_dump_fences, GX_DUMP_FENCES, 0 },
  { "decompose", gx_dump_webs, GX_DUMP_DECOMPOSE, 0 },
};

static dump_file_info *
gcc_dump (const dump &dump)
{
  return g->get_dumps ()->get_dump_file_info (dump.phase);
}

/* Return a new string with the path OUTPUT.TARGET.gpuxform.KIND.  */

static char *
output_path (const char *kind)
{
  char *path = gx_output_path (dump_base_name, gx_unit_options ()->out_dir,
                               gx_unit_target (), kind);
  if (!path)
    xmalloc_failed (0);
  return path;
}

/* Return OUTPUT without its folders, in ARENA.  */

static const char *
program_name (gx_arena *arena)
{
  char *path = output_path ("");
  const char *name = lbasename (path);
  name = gx_copy_string (
      arena, name, strlen (name) - strlen ("." GX_MODULE_TARGET ".gpuxform."));
  free (path);
  return name;
}

/* Make PATH, which is then freed, hold what WRITER prints of DATA.  On
   failure give an error, and leave the file as it was.  */

static void
write_output (char *path, void (*writer) (FILE *, const void *),
              const void *data)
{
  const char *folder = gx_unit_options ()->out_dir;
  int failure = gx_output_write (path, writer, data);
  if (failure && folder && startswith (path, folder))
    error_at (UNKNOWN_LOCATION,
              "gpuxform: cannot write %qs in out-dir %qs: %s",
              lbasename (path), folder, xstrerror (failure));
  else if (failure)
    error_at (UNKNOWN_LOCATION, "gpuxform: cannot write %qs: %s", path,
              xstrerror (failure));
  free (path);
}

/* Register the dumps.  Read the objects' records while all their symbols still
   exist, if anything will come of them.  */

GX_DEFINE_CALLBACK (prepare_output) (void *, void *)
{
  const gx_options *options = gx_unit_options ();
  for (dump &dump : dumps)
    {
      dump.phase = gx_register_dump (dump.kind);
      if (options->dump & dump.bit)
        {
          gcc_dump (dump)->pstate = -1;
          gcc_dump (dump)->pfilename = output_path (dump.kind);
        }
    }
  if (options->report || options->error || options->baseline)
    gx_load_records ();
  if (options->report)
    gx_load_transfers ();
  gx_load_ignores ();
  gx_unit_triage ();
}

bool
gx_dump_wanted_p (unsigned bit)
{
  for (const dump &dump : dumps)
    if (dump.bit & bit && gcc_dump (dump)->pstate)
      return true;
  return false;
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

/* The frame, and which branches are left, are known only from the final RTL.
 */

static void
measure_frame (function *fun)
{
  gx_function *fn = gx_function_of (gx_current_unit (), fun->decl);
  fn->frame_bytes += constant_lower_bound (get_frame_size ());
  fn->stack_limit = gx_wavefront_stack_bytes ();
  if (!gx_unit_options ()->report && !gx_unit_options ()->error)
    return;
  auto_vec<uint64_t> jumps;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (JUMP_P (insn) && !simplejump_p (insn))
      jumps.safe_push (LOCATION_LOCUS (INSN_LOCATION (insn)));
  gx_unlist_selects (fn, jumps.address (), jumps.length ());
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

/* Give the answer to the annotation PROBE.  */

static void
answer_probe (const gx_probe_result &probe, gx_arena *arena)
{
  location_t location = probe.place.handle;
  const char *message = gx_printable (arena, probe.message);
  if (probe.kind == GX_PROBE_SHOW)
    inform (location, "%s: %s", gx_unit_target (), message);
  else if (probe.variation.axes & GX_LANE)
    warning_at (location, 0, "%s: expected a uniform value, but %s",
                gx_unit_target (), message);
}

/* Give the notes, warnings and errors of RESULTS.  The host compiler has given
   the warnings for its own findings.  */

static void
diagnose_results (gx_results *results)
{
  for (gx_id f = 0; f < results->functions.count; f++)
    for (gx_id i = 0; i < results->functions.at[f].probes.count; i++)
      if (!results->functions.at[f].probes.at[i].superseded)
        answer_probe (results->functions.at[f].probes.at[i], &results->arena);
  for (gx_id i = 0; i < results->findings.count; i++)
    {
      const gx_record &finding = results->findings.at[i];
      if (!finding.repeated
          && (!finding.from_host || finding.level == GX_LEVEL_ERROR))
        gx_diagnose_finding (finding);
    }
}

/* Analyse the unit and write all output.  A link that asks for nothing runs
   only the checks for wrong code that may find something, and usually none. */

GX_DEFINE_CALLBACK (finish_unit) (void *, void *)
{
  gx_timer timer ("gpuxform-analyses");
  gx_finish_private_storage (&gx_current_unit ()->ir);
  const gx_options *options = gx_unit_options ();
  gx_device device = { gx_current_target (), selected_architecture (options),
                       flag_openacc ? GX_OPENACC : GX_OPENMP };
  unsigned checks = gx_checks_to_run (&gx_current_unit ()->ir,
                                      gx_unit_records (), &device, options);
  bool whole_p = gx_current_unit ()->has_probes || verifying_p ()
                 || options->report || any_dump_p () || options->profile
                 || checks & GX_SPEED_CHECKS;
  if (!whole_p && !checks && !options->baseline)
    return;

  gx_resolve_places (&gx_current_unit ()->ir);
  if (!gx_check_triage (&gx_current_unit ()->ir))
    return;
  gx_results *results = gx_collect_results (
      &gx_current_unit ()->ir, gx_unit_records (), device, options,
      gx_unit_triage (), checks, whole_p);
  results->program = program_name (&results->arena);
  gx_list_transfers (results, gx_unit_transfers (), get_src_pwd ());
  diagnose_results (results);
  if (verifying_p ())
    gx_write_claims (asm_out_file, &marks, results);
  if (options->report & GX_REPORT_TEXT)
    gx_write_text (stderr, results);
  if (options->report & GX_REPORT_JSON)
    write_output (output_path ("json"), gx_write_json, results);
  if (options->report & GX_REPORT_SARIF)
    write_output (output_path ("sarif"), gx_write_sarif, results);
  if (options->report & GX_REPORT_HTML)
    write_output (output_path ("html"), gx_write_html, results);
  if (options->report & GX_REPORT_PATCH)
    write_output (output_path ("patch"), gx_write_patch, results);
  for (const dump &dump : dumps)
    if (char *path = g->get_dumps ()->get_dump_file_name (dump.phase))
      {
        gx_dump_request request = { results, dump.write };
        write_output (path, gx_write_dump, &request);
      }
  gx_results_release (results);
}

GX_DEFINE_PASS (lift) = { .run = lift, .skip = skip };
GX_DEFINE_PASS (frame) = { .run = measure_frame };
