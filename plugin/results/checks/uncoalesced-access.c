/* The check uncoalesced-access: an access to global memory that takes at least
   twice the sectors of a contiguous one.

       for i (vector)
         for j
           ... a[i * n + j] ...     lanes are N elements apart

   A symbolic stride is reported only if it is likely to be long: it has a
   factor that the user wrote, another index is the contiguous one, or the
   lanes run along a later subscript of a Fortran array. Fortran's
   assumed-shape arrays have a symbolic stride even along their first
   subscript, where it is nearly always one element.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region/facts.h"
#include "results/checks/advice.h"
#include "results/checks/partners.h"
#include "results/checks/strides.h"
#include "results/results.h"
#include "results/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Return the name of the variable of which VALUE is a constant multiple, or
   null.  Multiply *STEP by that constant.  */

static const char *
factor_name (const struct gx_function *fn, gx_id value, int64_t *step)
{
  while (value != GX_NONE)
    {
      const struct gx_insn *insn = &fn->insns.at[value];
      const struct gx_note *note = gx_note_of (fn, value);
      if (note->insn == value && note->name)
        return note->name;
      if (insn->op == GX_OP_LOAD)
        return note->whole ? note->base : NULL;
      if (insn->op == GX_OP_MUL
          && fn->insns.at[insn->operands[1]].op == GX_OP_CONST)
        *step = (int64_t) ((uint64_t) *step
                           * (uint64_t) fn->insns.at[insn->operands[1]].imm);
      else if (!gx_conversion_p (insn))
        break;
      value = insn->operands[0];
    }
  return NULL;
}

/* Whether NAME is a field of gfortran's array descriptors, which looks like a
   variable of the user's.  */

static bool
descriptor_field_p (const char *name)
{
  return strcmp (name, "stride") == 0 || strcmp (name, "span") == 0;
}

/* Word SLOPE, as in "4 * n bytes apart".  Return null if it is not worth
   reporting.  */

static const char *
spacing_words (struct gx_arena *arena, const struct gx_function *fn,
               struct gx_slope slope, const struct gx_access_words *words)
{
  if (slope.kind == GX_SLOPE_CONSTANT)
    return gx_format (arena, "%" PRId64 " bytes apart", slope.step);
  if (slope.kind == GX_SLOPE_LOADED)
    return words->contiguous ? "at offsets that they have loaded" : NULL;
  const char *factor = factor_name (fn, slope.factor, &slope.step);
  if (factor && fn->fortran && descriptor_field_p (factor))
    factor = NULL;
  if (factor && slope.step)
    return gx_format (arena, "%" PRId64 " * %s bytes apart", slope.step,
                      factor);
  if (factor)
    return gx_format (arena, "a multiple of %s apart", factor);
  return words->contiguous || words->across
                 || (slope.factor != GX_NONE && !fn->fortran)
             ? "a run-time stride apart"
             : NULL;
}

/* Whether the loop of FUNCTION around ACCESS has as many global accesses that
   are contiguous as not.  Choosing another vector loop would make those
   strided.  */

static bool
outweighed_p (struct gx_results *results,
              const struct gx_function_result *function,
              const struct gx_access_result *access)
{
  const gx_id *cycles = gx_model_flow (function->model)->cycles.innermost;
  const struct gx_insn *insns = function->fn->insns.at;
  int balance = 0;
  for (gx_id i = 0; i < function->accesses.count; i++)
    {
      const struct gx_access_result *other = &function->accesses.at[i];
      if (other->space == GX_MEMORY_GLOBAL && !gx_flat_p (other->slope)
          && cycles[insns[other->insn].block]
                 == cycles[insns[access->insn].block])
        balance += gx_contiguous_p (results, function, other) ? 1 : -1;
    }
  return balance >= 0;
}

/* Return the fix that moves the lanes to the index in WORDS, along which
   ACCESS of FUNCTION is contiguous; or why not; or an empty fix.  Loops can be
   interchanged if both are partitioned and they are perfectly nested.  */

static struct gx_fix
reorder_fix (struct gx_results *results,
             const struct gx_function_result *function,
             const struct gx_access_result *access,
             const struct gx_access_words *words)
{
  const char *index = words->named ? words->contiguous
                      : words->collapsed
                          ? "the one with the contiguous index"
                          : "the loop with the contiguous index";
  struct gx_fix interchange = GX_FIX (&results->arena, INTERCHANGE, index);
  if (words->collapsed)
    return gx_keep_directive_partner (
        results, function,
        gx_directive_above (function->fn->facts, access->place), interchange);
  struct gx_source_loop loop
      = gx_loop_along (results, function, access, words->contiguous);

  /* A simd loop would not take the lanes from the threads of a block kernel.
   */
  if (function->kernel && function->kernel->fn->team_threads)
    return (struct gx_fix){ 0 };
  if (function->fn->flat)
    return gx_collapse_fix (results, loop);

  /* A short loop would leave most lanes idle.  */
  int trips
      = gx_trips_above (function->fn->facts, access->place, words->contiguous);
  if (trips && 2 * trips <= results->device.target->allocator.lanes)
    return results->device.language == GX_OPENACC && loop.nest
                   && !gx_loop_of (loop)->shared
               ? gx_collapse_fix (results, loop)
               : (struct gx_fix){ 0 };
  if (loop.nest && gx_interchangeable_p (loop.nest, loop.cycle))
    return gx_keep_partner (results, loop, interchange);
  return gx_move_lanes_fix (results, loop, index);
}

/* Return the fix for ACCESS of FUNCTION.  Transposing keeps the result, but
   is not possible for rows of unequal length.  */

static struct gx_fix
remedy_for (struct gx_results *results,
            const struct gx_function_result *function,
            const struct gx_access_result *access,
            const struct gx_access_words *words)
{
  struct gx_arena *arena = &results->arena;
  struct gx_fix transpose
      = gx_transpose_fix (results, function, access, words);
  bool rows = words->across || access->slope.kind == GX_SLOPE_SYMBOLIC;
  if (!words->contiguous)
    return (rows && gx_none_p (&transpose)) || (words->across && words->array)
               ? transpose
               : gx_layout_remedy (arena, words);
  struct gx_fix fix = reorder_fix (results, function, access, words);
  if (access->slope.kind != GX_SLOPE_LOADED)
    {
      if (!fix.text || gx_none_p (&fix)
          || outweighed_p (results, function, access))
        fix = transpose;
      else if (!gx_none_p (&transpose))
        fix = gx_join_fixes (arena, fix, "; or ", transpose);
    }
  else if (!fix.text || gx_none_p (&fix))
    return gx_layout_remedy (arena, words);
  if (words->named && !gx_none_p (&fix))
    fix.text = gx_format (arena, "the contiguous index is %s: %s",
                          words->contiguous, fix.text);
  return fix;
}

/* Whether OTHER is a copy of ACCESS, in another block, that is contiguous.  */

static bool
better_copy_p (const struct gx_function *fn,
               const struct gx_access_result *access,
               const struct gx_access_result *other)
{
  const struct gx_insn *a = &fn->insns.at[access->insn];
  const struct gx_insn *b = &fn->insns.at[other->insn];
  return a->op == b->op && a->block != b->block
         && fn->notes.at[a->note].base == fn->notes.at[b->note].base
         && other->slope.kind == GX_SLOPE_CONSTANT
         && other->slope.step == other->bytes;
}

/* Whether ACCESS of FUNCTION is an artefact of loop versioning.  At -O3 GCC
   copies a loop for the case that some length is 1, and in that copy an
   otherwise contiguous access has a stride.  */

static bool
special_copy_p (const struct gx_function_result *function,
                const struct gx_access_result *access)
{
  const int versioning = 3;
  const struct gx_access_result *other = access, *all = function->accesses.at;
  if (function->fn->intent.optimization < versioning)
    return false;
  while (other > all
         && gx_compare_places (&other[-1].place, &access->place) == 0)
    other--;
  for (; other < all + function->accesses.count
         && gx_compare_places (&other->place, &access->place) == 0;
       other++)
    if (better_copy_p (function->fn, access, other))
      return true;
  return false;
}

/* Whether ACCESS of FUNCTION is to a part of an element, such as a complex
   number, whose other parts are accessed beside it.  Together they take no
   more sectors than they must.  */

static bool
whole_element_p (const struct gx_function_result *function,
                 const struct gx_access_result *access)
{
  const gx_id window = 32;
  const struct gx_function *fn = function->fn;
  const struct gx_insn *insn = &fn->insns.at[access->insn];
  const struct gx_flow *flow = gx_model_flow (function->model);
  const gx_id *cycles = flow->cycles.innermost;
  int64_t size = llabs (access->slope.step);
  if (size > GX_WIDEST_ACCESS)
    return false;
  struct gx_split_address own = gx_split_address (fn, flow, access->insn);
  gx_id index = (gx_id) (access - function->accesses.at);
  uint32_t covered = 0;
  for (gx_id i = index > window ? index - window : 0;
       i < function->accesses.count && i <= index + window; i++)
    {
      const struct gx_access_result *other = &function->accesses.at[i];
      const struct gx_insn *its = &fn->insns.at[other->insn];
      if (its->op != insn->op || cycles[its->block] != cycles[insn->block])
        continue;
      struct gx_split_address address
          = gx_split_address (fn, flow, other->insn);
      int64_t offset = (int64_t) (address.constant - own.constant);
      if (address.variable == own.variable && offset > -size && offset < size)
        for (int64_t k = 0; k < other->bytes && k < size; k++)
          covered |= 1U << (offset + k + size) % size;
    }
  return covered == (1U << size) - 1;
}

static void
check_access (struct gx_results *results,
              const struct gx_function_result *function,
              const struct gx_access_result *access)
{
  const struct gx_target *target = results->device.target;
  struct gx_memory_system memory = gx_memory_system_of (target);
  bool known = access->slope.kind == GX_SLOPE_CONSTANT;
  int least = gx_count_sectors (&memory, access->bytes, (int) access->bytes);
  int sectors = known ? access->sectors : memory.lanes;
  if (sectors < 2 * least
      || (known
          && (special_copy_p (function, access)
              || whole_element_p (function, access))))
    return;

  struct gx_arena *arena = &results->arena;
  struct gx_access_words words
      = gx_describe_access (results, function, access);
  const char *spacing
      = spacing_words (arena, function->fn, access->slope, &words);
  if (spacing)
    gx_add_finding (
        results,
        (struct gx_record){
            .place = access->place,
            .subject = words.array,
            .cause = gx_format (
                arena,
                "in %s neighbouring lanes are %s, so a request takes %s%d %s "
                "where %d would do",
                words.text, spacing, known ? "" : "up to ", sectors,
                target->sector_name, least),
            .remedy = remedy_for (results, function, access, &words),
            .cost = gx_insn_runs (function, access->insn) * (sectors - least)
                    * GX_SECTOR_COST,
            .figures
            = { { "sectors", sectors },
                { "least_sectors", least },
                { known ? "lane_stride" : NULL, access->slope.step } } });
}

static void
check_uncoalesced_access (struct gx_results *results,
                          const struct gx_function_result *function)
{
  for (gx_id i = 0; i < function->accesses.count; i++)
    {
      const struct gx_access_result *access = &function->accesses.at[i];
      if (access->space == GX_MEMORY_GLOBAL && access->bytes
          && access->bytes <= GX_WIDEST_ACCESS
          && access->slope.kind != GX_SLOPE_UNKNOWN)
        check_access (results, function, access);
    }
}

GX_DEFINE_CHECKER (UNCOALESCED_ACCESS) = { .run = check_uncoalesced_access };
