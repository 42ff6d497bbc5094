/* The phases that promote a function's memory to SSA values.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_UNIFORMITY_MEMORY_H
#define GX_CORE_UNIFORMITY_MEMORY_H

#include "core/uniformity/model.h"

/* An address within a root: an object, or the target of a parameter.  */
struct gx_pointer
{
  gx_id root; /* Or GX_NONE.  */
  bool fixed; /* OFFSET is known.  */
  int64_t offset;
};

/* The objects are the first roots, and the parameters follow.  */
struct gx_pointers
{
  gx_id n_objects, n_roots, n_values;
  struct gx_pointer *of; /* By value, for those that existed then.  */
  struct gx_root *roots;
};

/* The bytes from START up to END.  */
struct gx_byte_range
{
  int64_t start, end;
};

/* pointers.c.  */
struct gx_pointers gx_trace_pointers (struct gx_arena *scratch,
                                      struct gx_model *model);
gx_id gx_root_of (const struct gx_pointers *pointers, gx_id value);

/* The bytes of its root that ACCESS touches.  If those are not known, return
   false and all of them.  */
bool gx_access_extent (const struct gx_pointers *pointers,
                       const struct gx_insn *access,
                       struct gx_byte_range *extent);

/* references.c.  */
void gx_hoist_references (struct gx_model *model);
void gx_promote_references (struct gx_arena *scratch, struct gx_model *model,
                            const struct gx_pointers *pointers);

/* Return a new parameter of MODEL for REFERENCE, or GX_NONE if it has too
   many.  */
gx_id gx_add_reference (struct gx_model *model, struct gx_reference reference);

/* variables.c: SSA construction.  */
struct gx_variables
{
  struct gx_arena *scratch;
  struct gx_model *model;
  gx_id_vec initial;       /* By variable: its value on entry.  */
  gx_id_vec reads, writes; /* By instruction: a variable, or GX_NONE.  */
};

struct gx_variables gx_make_variables (struct gx_arena *scratch,
                                       struct gx_model *model);
gx_id gx_add_variable (struct gx_variables *variables, gx_id initial);

/* Give INSN one more operand, the value that VARIABLE has before it.  */
void gx_read_variable (struct gx_variables *variables, gx_id variable,
                       gx_id insn);

/* Make INSN the new value of VARIABLE.  */
void gx_write_variable (struct gx_variables *variables, gx_id variable,
                        gx_id insn);

/* Add the PHIs, and fill in the operands.  */
void gx_rename_variables (struct gx_variables *variables);

/* Add after *AFTER a value for what CALL writes through its operand number
   OPERAND, and return it; or return GX_NONE if the callee has no such output.
 */
gx_id gx_derive_output (struct gx_model *model, gx_id *after, gx_id call,
                        gx_id operand);

/* slots.c, outputs.c, state.c.  */
void gx_trace_objects (struct gx_variables *variables,
                       const struct gx_pointers *pointers);
void gx_trace_outputs (struct gx_variables *variables,
                       const struct gx_pointers *pointers);
void gx_thread_state (struct gx_variables *variables,
                      const struct gx_pointers *pointers);

#endif
