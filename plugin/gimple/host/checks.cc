/* Run the checks of the host compiler, and give their warnings.

   When GCC gimplifies its first function, all of the unit has been parsed and
   is still GENERIC, and no hook has rewritten any of it.  So that is when the
   unit is lifted and checked, once.  The findings and the transfers go into
   the object, for the reports of the link.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/remarks.h"
#include "gimple/common/stored-transfers.h"
#include "gimple/common/triage.h"
#include "gimple/common/unit.h"
#include "gimple/host/device-code.h"
#include "gimple/host/hooks.h"
#include "gimple/host/unit-lifter.h"

extern "C"
{
#include "results/host-checks.h"
}

/* Return an editor for the language and source form of this compilation.  */

static gx_editor
make_editor (gx_arena *arena)
{
  gx_editor editor = {};
  editor.sources.arena = arena;

  /* Only gfortran has this variable, in which 1 stands for fixed form.  */
  if (auto *form
      = static_cast<int *> (dlsym (RTLD_DEFAULT, "gfc_current_form")))
    {
      editor.form = *form == 1 ? GX_FORM_FIXED : GX_FORM_FREE;
      editor.line_limit
          = *form == 1 ? flag_fixed_line_length : flag_free_line_length;
    }
  return editor;
}

GX_DEFINE_HOOK (check_unit) (tree function)
{
  static bool done_p;
  if (symtab->state != CONSTRUCTION || std::exchange (done_p, true))
    return;
  gx_unit_lifter lifter;
  if (!lifter.has_offload_code_p)
    return;

  gx_read_ignore_comments (&lifter.unit);
  gx_host_checks checks = {};
  checks.unit = &lifter.unit;
  checks.options = gx_unit_options ();
  checks.arena = &lifter.unit.arena;
  checks.editor = make_editor (checks.arena);
  checks.openacc = flag_openacc;
  checks.command = gx_current_command ();
  gx_run_host_checks (&checks);
  gx_note_transfers (gx_unit_transfers (), &checks.mapping, get_src_pwd ());

  /* A diagnostic says that it is in the current function.  */
  for (gx_id i = 0; i < checks.findings.count; i++)
    {
      gx_record &finding = checks.findings.at[i];
      finding.line_limit = checks.editor.line_limit;
      finding.fixed_form = checks.editor.form == GX_FORM_FIXED;
      current_function_decl = lifter.decls[finding.owner];
      gx_host_finding (current_function_decl, finding.place.handle, finding);
    }
  current_function_decl = function;
}
