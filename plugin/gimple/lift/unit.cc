/* The unit that functions are lifted into: its table of them, and their
   source locations.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/lift.h"

#include "gimple/common/flat.h"
#include "gimple/lift/locals.h"
#include "gimple/lift/simt-regions.h"

extern "C"
{
#include "core/decompose/record.h"
#include "core/fences.h"
#include "core/lane-storage.h"
#include "core/privates.h"
#include "results/places.h"
}

gx_lifted_unit *
gx_current_unit ()
{
  static gx_lifted_unit *unit;
  if (!unit)
    {
      unit = new gx_lifted_unit ();
      unit->target
          = gx_rdna_p () ? &gx_amdgcn_rdna : gx_find_target (GX_MODULE_TARGET);
    }
  return unit;
}

gx_id
gx_function_id (gx_lifted_unit *unit, tree decl)
{
  if (cgraph_node *node = cgraph_node::get (decl))
    decl = node->ultimate_alias_target ()->decl;
  bool known_p;
  gx_id &id = unit->ids.get_or_insert (DECL_UID (decl), &known_p);
  if (!known_p)
    {
      id = gx_add_function (&unit->ir, fndecl_name (decl));
      tree dimensions = oacc_get_fn_attrib (decl);
      unit->ir.functions.at[id]->outlined = gx_outlined_p (decl);
      unit->ir.functions.at[id]->flat = gx_flat_p (decl);
      unit->ir.functions.at[id]->gang_routine
          = dimensions && oacc_fn_attrib_level (dimensions) == GOMP_DIM_GANG;
    }
  return id;
}

bool
gx_kernel_p (tree decl)
{
  return lookup_attribute ("omp target entrypoint", DECL_ATTRIBUTES (decl))
         || (gx_flat_p (decl)
             && lookup_attribute ("kernel", DECL_ATTRIBUTES (decl)));
}

/* A part that GCC splits from a region, such as f._omp_fn.0.part.0, is not. */

bool
gx_outlined_p (tree decl)
{
  static const char infix[] = "._omp_fn.";
  const char *found = strstr (fndecl_name (decl), infix);
  return found && !strchr (found + sizeof infix - 1, '.');
}

/* For walk_tree: if OPERAND is a function, give it unknown callers in UNIT. */

static tree
expose_function (tree *operand, int *, void *unit)
{
  if (TREE_CODE (*operand) == FUNCTION_DECL)
    gx_function_of (static_cast<gx_lifted_unit *> (unit), *operand)
        ->unknown_callers
        = true;
  return NULL_TREE;
}

void
gx_skip_function (gx_lifted_unit *unit, function *fun)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i :
         { gimple_stmt_iterator (gsi_start_phis (bb)), gsi_start_bb (bb) })
      for (; !gsi_end_p (i); gsi_next (&i))
        gx_walk_operands (gsi_stmt (i), expose_function, unit);
  gx_function_of (unit, fun->decl)->returns_forked
      = !gx_simt_regions (fun).entries.is_empty ();
  unit->fences.empty ();
}

/* Expand the location_t of PLACE.  A line that is set already is kept, as it
   is the more exact.  */

static void
resolve (gx_place &place)
{
  expanded_location expanded = expand_location (place.handle);
  place.file = expanded.file;
  if (place.line)
    return;
  place.line = expanded.line;
  place.column = expanded.column;
}

void
gx_resolve_places (gx_unit *unit)
{
  for (gx_id f = 0; f < unit->functions.count; f++)
    {
      gx_function *fn = unit->functions.at[f];
      resolve (fn->place);
      for (gx_id i = 0; i < fn->notes.count; i++)
        resolve (fn->notes.at[i].place);
      for (gx_id i = 0; fn->source && i < fn->source->notes.count; i++)
        resolve (fn->source->notes.at[i].place);
      for (gx_id i = 0; i < fn->privates.count; i++)
        {
          resolve (fn->privates.at[i].place);
          resolve (fn->privates.at[i].cause);
          resolve (fn->privates.at[i].read);
        }
      for (gx_id i = 0; i < fn->webs.count; i++)
        resolve (fn->webs.at[i].place);
      for (gx_id i = 0; i < fn->moves.count; i++)
        resolve (fn->moves.at[i].place);
      for (gx_id i = 0; i < fn->serial_loops.count; i++)
        resolve (fn->serial_loops.at[i].place);
      for (gx_id i = 0; fn->fences && i < fn->fences->fences.count; i++)
        resolve (fn->fences->fences.at[i].place);
      for (gx_id i = 0; fn->fences && i < fn->fences->writes.count; i++)
        resolve (fn->fences->writes.at[i].place);
    }
  gx_settle_places (unit);
}
