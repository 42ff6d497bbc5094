/* Say so if the regions of this unit will not reach the device.

   If the command that compiles also links, the check no-device-code reads its
   flags.  A later link that drops the device code runs no compiler, and so no
   plugin.  But only a link that has run the offload compilers defines
   __OFFLOAD_TABLE__, so the object can tell:

   - Under error=no-device-code it refers to that symbol, and the link fails.
   - Otherwise it gets a constructor, which warns when the program starts:

       if (!&__OFFLOAD_TABLE__ && !gpuxform.warned++)
         dprintf (2, "gpuxform: warning: ...");

   Where the flags of the compilation ask for no device code, only a report
   says so.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/device-code.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

extern "C"
{
#include "core/remarks.h"
}

#define OFFLOAD_TABLE "__OFFLOAD_TABLE__"

gx_command
gx_current_command ()
{
  return gx_read_command (getenv ("COLLECT_GCC_OPTIONS"),
                          getenv ("OFFLOAD_TARGET_NAMES"));
}

/* The driver names the targets here.  omp_max_simt_vf reads them too, but only
   when optimising.  */

bool
gx_offloads_to_p (const char *name)
{
  const char *targets = getenv ("OFFLOAD_TARGET_NAMES");
  return targets && strstr (targets, name);
}

static bool
names_check_p (unsigned checks)
{
  return checks >> GX_CHECK_NO_DEVICE_CODE & 1;
}

/* Return the first region that GCC has outlined, or null.  */

static tree
first_kernel ()
{
  return vec_safe_is_empty (offload_funcs) ? NULL_TREE : (*offload_funcs)[0];
}

/* Whether a link is still to be watched.  */

static bool
guard_wanted_p ()
{
  gx_command command = gx_current_command ();
  return first_kernel () && !command.disabled
         && !(command.links && command.obstacle)
         && !names_check_p (gx_unit_options ()->no_warn);
}

/* Return a new weak and hidden integer with the assembler name NAME.  */

static tree
weak_integer (const char *name, bool defined_p)
{
  tree decl = build_decl (BUILTINS_LOCATION, VAR_DECL, get_identifier (name),
                          integer_type_node);
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  TREE_PUBLIC (decl) = DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = 1;
  TREE_STATIC (decl) = defined_p;
  DECL_EXTERNAL (decl) = !defined_p;
  DECL_VISIBILITY (decl) = VISIBILITY_HIDDEN;
  DECL_VISIBILITY_SPECIFIED (decl) = 1;
  DECL_WEAK (decl) = TREE_USED (decl) = 1;
  DECL_ATTRIBUTES (decl)
      = tree_cons (get_identifier ("weak"), NULL_TREE, NULL_TREE);
  if (defined_p)
    {
      varpool_node::add (decl);
      varpool_node::get (decl)->analyze ();
    }
  return decl;
}

GX_DEFINE_CALLBACK (add_start_warning) (void *, void *)
{
  static const char text[]
      = "gpuxform: warning: this program runs its offload regions on the host,"
        " as its link made no device code; link it without -fuse-ld=lld,"
        " -fuse-ld=mold, -fno-lto and -foffload=disable, and with an offload"
        " compiler installed [no-device-code]\n";
  const gx_options *options = gx_unit_options ();
  if (!guard_wanted_p () || names_check_p (options->error)
      || options->analyze_only)
    return;

  tree print = build_fn_decl ("dprintf",
                              build_varargs_function_type_list (
                                  integer_type_node, integer_type_node,
                                  build_pointer_type (build_qualified_type (
                                      char_type_node, TYPE_QUAL_CONST)),
                                  NULL_TREE));
  SET_DECL_ASSEMBLER_NAME (print, DECL_NAME (print));
  tree table = build_fold_addr_expr (weak_integer (OFFLOAD_TABLE, false));
  tree count = build2 (POSTINCREMENT_EXPR, integer_type_node,
                       weak_integer ("gpuxform.warned", true),
                       build_int_cst (integer_type_node, 1));
  tree test = build2 (TRUTH_ANDIF_EXPR, boolean_type_node,
                      build2 (EQ_EXPR, boolean_type_node, table,
                              build_int_cst (TREE_TYPE (table), 0)),
                      build2 (EQ_EXPR, boolean_type_node, count,
                              build_int_cst (integer_type_node, 0)));
  tree call = build_call_expr (
      print, 2, build_int_cst (integer_type_node, STDERR_FILENO),
      build_string_literal (sizeof text, text));
  cgraph_build_static_cdtor (
      'I', build3 (COND_EXPR, void_type_node, test, call, NULL_TREE),
      DEFAULT_INIT_PRIORITY);
  symtab->process_new_functions ();
}

/* Under "report", say why the unit has no device code, if it has regions. With
   the wrong flag its directives are only comments, so the source is read.  */

static void
explain_missing_report ()
{
  gx_arena arena = {};
  gx_sources sources = {};
  sources.arena = &arena;
  if (first_kernel () && gx_current_command ().disabled)
    inform (DECL_SOURCE_LOCATION (first_kernel ()), "%s",
            "with -foffload=disable this region gets no device code, and"
            " there is no report [no-device-code]");
  for (int openacc = 0; openacc < 2 && !g->have_offload; openacc++)
    if (int line = (openacc ? flag_openacc : flag_openmp)
                       ? 0
                       : gx_first_region_line (&sources, main_input_filename,
                                               openacc ? "acc" : "omp"))
      inform (gx_location_for_place ({ main_input_filename, line, 1, 0 }),
              "without %s this directive is ignored, so there is no device"
              " code and no report [no-device-code]",
              openacc ? "-fopenacc" : "-fopenmp");
  gx_arena_release (&arena);
}

/* The linkers name the section in their error.  Its flag R keeps it from
   --gc-sections.  */

GX_DEFINE_CALLBACK (demand_device_code) (void *, void *)
{
  const gx_options *options = gx_unit_options ();
  if (options->report && !names_check_p (options->no_warn))
    explain_missing_report ();
  if (guard_wanted_p () && names_check_p (options->error) && asm_out_file)
    fputs ("\t.pushsection .gpuxform.no-device-code,\"aR\"\n"
           "\t.hidden " OFFLOAD_TABLE "\n"
           "\t.long " OFFLOAD_TABLE " - .\n"
           "\t.popsection\n",
           asm_out_file);
}
