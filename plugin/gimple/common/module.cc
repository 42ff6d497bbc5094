/* Describe the compiler whose headers this module is built on, for the
   loader's fit check.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/module.h"

extern "C"
{
#include "loader/module.h"
}

/* This defines variables, so compat.h leaves it out.  */
#include <plugin-version.h>

static constexpr gx_extent extents[] = {
  { "cl_options", "options", N_OPTS, sizeof cl_options[0] },
  { "mode_name", "machine modes", NUM_MACHINE_MODES, sizeof mode_name[0] },
  { "mode_size", "machine modes", NUM_MACHINE_MODES, sizeof mode_size[0] },
  { "tree_contains_struct", "tree codes", MAX_TREE_CODES,
    sizeof tree_contains_struct[0] },
  { "gimple_code_name", "statement codes", LAST_AND_UNUSED_GIMPLE_CODE,
    sizeof gimple_code_name[0] },
  { "builtin_info", "built-in functions", END_BUILTINS,
    sizeof builtin_info[0] },
  { "internal_fn_name_array", "internal functions", IFN_LAST + 1,
    sizeof internal_fn_name_array[0] },
  { "global_trees", "bytes", sizeof global_trees, 1 },
  { "global_options", "bytes", sizeof global_options, 1 },
  { "lang_hooks", "bytes", sizeof lang_hooks, 1 },
  { "targetm", "bytes", sizeof targetm, 1 },
};

static constexpr gx_enumerator tree_codes[] = {
#define DEFTREECODE(CODE, NAME, CLASS, LENGTH) { CODE, NAME },
#define END_OF_BASE_TREE_CODES
#include <all-tree.def>
#undef DEFTREECODE
#undef END_OF_BASE_TREE_CODES
};

/* The headers do not spell out the names of options and modes.  These samples
   are spread over the tables, so that a shift moves at least one.  */
static constexpr gx_enumerator sample_options[] = {
  { OPT_O, "-O" },
  { OPT_Wall, "-Wall" },
  { OPT_foffload_options_, "-foffload-options=" },
  { OPT_fopenacc, "-fopenacc" },
  { OPT_fplugin_arg_, "-fplugin-arg-" },
  { OPT_g, "-g" },
  { OPT_w, "-w" },
};

static constexpr gx_enumerator sample_modes[] = {
  { E_QImode, "QI" },
  { E_DImode, "DI" },
  { E_DFmode, "DF" },
  { E_DCmode, "DC" },
};

static const char *
name_of_tree_code (unsigned value)
{
  return get_tree_code_name (static_cast<tree_code> (value));
}

static const char *
name_of_option (unsigned value)
{
  return cl_options[value].opt_text;
}

static const char *
name_of_mode (unsigned value)
{
  return GET_MODE_NAME (value);
}

static constexpr gx_enumeration enumerations[] = {
  { "tree code", tree_codes, ARRAY_SIZE (tree_codes), name_of_tree_code },
  { "option", sample_options, ARRAY_SIZE (sample_options), name_of_option },
  { "machine mode", sample_modes, ARRAY_SIZE (sample_modes), name_of_mode },
};

extern "C" const struct gx_module gx_module
    __attribute__ ((visibility ("default")));

const struct gx_module gx_module = {
  .gpuxform_version = GX_VERSION,
  .gcc_version = basever,
  .target = GX_MODULE_TARGET,
  .extents = extents,
  .n_extents = ARRAY_SIZE (extents),
  .enumerations = enumerations,
  .n_enumerations = ARRAY_SIZE (enumerations),
  .start = gx_module_start,
};
