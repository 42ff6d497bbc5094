/* List the device functions in each kind of output.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/compat.h"

#include "gimple/analyses.h"
#include "gimple/unit.h"

struct listed_function
{
  const char *name;
  const char *kind;
};

static vec<listed_function> functions;

static void
list_function (void *, void *)
{
  bool kernel_p = lookup_attribute ("omp target entrypoint",
                                    DECL_ATTRIBUTES (cfun->decl));
  functions.safe_push (
      { xstrdup (function_name (cfun)), kernel_p ? "kernel" : "function" });
}

static void
write_json (FILE *out, const void *)
{
  fprintf (out, "{\"format\": 1, \"target\": \"%s\", \"functions\": [",
           gx_unit_target ());
  for (unsigned i = 0; i < functions.length (); i++)
    fprintf (out, "%s{\"name\": \"%s\", \"kind\": \"%s\"}", i ? ", " : "",
             functions[i].name, functions[i].kind);
  fputs ("]}\n", out);
}

static void
write_dump (FILE *out, const void *)
{
  for (const listed_function &listed : functions)
    fprintf (out, ";; Function %s\n", listed.name);
}

static void
finish_unit (void *, void *)
{
  const gx_options *options = gx_unit_options ();
  if (options->report & GX_REPORT_JSON)
    gx_unit_write ("json", write_json, NULL);
  if (options->dump & GX_DUMP_UNIFORMITY)
    gx_unit_write ("uniformity", write_dump, NULL);
  if (options->report & GX_REPORT_TEXT)
    fprintf (stderr, "gpuxform: %s: %u functions\n", gx_unit_target (),
             functions.length ());
}

void
gx_analyses_register (const char *plugin_name)
{
  register_callback (plugin_name, PLUGIN_ALL_PASSES_START, list_function,
                     NULL);
  register_callback (plugin_name, PLUGIN_FINISH_UNIT, finish_unit, NULL);
}
