/* Turn the pieces of a split kernels region into a data region and launches.

   split.cc has left an empty kernels construct with the region's clauses, and
   after it the host's code with a kernels construct for each kernel.  The
   gimplifier has added the implicit clauses.  Now:

       kernels if(c) async(q) wait(w) copy(a)     if (c) wait(w) async(q)
       kernels copy(a) ...                        sync = c && !present (a)
       kernels copy(a) ...                        if (sync) wait(q)
                                                  data if(sync) copy(a)
                                                    parallel if(c) copy(a)
                                                      async(sync ? none : q)
                                                    ...

   The data region keeps the arrays on the device between the kernels, and is
   left out if there is only one.  It cannot be asynchronous.  So a region with
   "async" stays on its queue if its data is present already, and otherwise
   waits for the queue and then runs at once, as OpenACC allows.

   A scalar that a kernel only reads is not copied back.  One that is present
   already is used, where GCC's implicit clause would stop the program.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/split.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/split-objects.h"
#include "gimple/host/constructs.h"

namespace
{

/* The notes, by the clause "independent" that marks their construct.  No
   source can have that clause there, and the gimplifier keeps it.  */

hash_map<tree, gx_launch_note *> &
launch_notes ()
{
  static hash_map<tree, gx_launch_note *> notes;
  return notes;
}

/* Return the note on STMT, or null, and remove its mark.  */

std::unique_ptr<gx_launch_note>
take_note (gomp_target *stmt)
{
  for (tree *link = gimple_omp_target_clauses_ptr (stmt); *link;
       link = &OMP_CLAUSE_CHAIN (*link))
    if (gx_launch_note **note = launch_notes ().get (*link))
      {
        std::unique_ptr<gx_launch_note> taken (*note);
        launch_notes ().remove (
            std::exchange (*link, OMP_CLAUSE_CHAIN (*link)));
        return taken;
      }
  return nullptr;
}

bool
map_of_kind_p (tree c, gomp_map_kind kind)
{
  return c && OMP_CLAUSE_CODE (c) == OMP_CLAUSE_MAP
         && OMP_CLAUSE_MAP_KIND (c) == kind;
}

/* Return the variable that the implicit clause C copies.  */

tree
copied_scalar (tree c)
{
  tree decl = OMP_CLAUSE_DECL (c);
  for (tree next = OMP_CLAUSE_CHAIN (c);
       !DECL_P (OMP_CLAUSE_DECL (c))
       && (map_of_kind_p (next, GOMP_MAP_POINTER)
           || map_of_kind_p (next, GOMP_MAP_FIRSTPRIVATE_REFERENCE));
       next = OMP_CLAUSE_CHAIN (next))
    decl = OMP_CLAUSE_DECL (next);
  return DECL_P (decl) ? decl : NULL_TREE;
}

/* Adjust the implicit clauses for the scalars of STMT, which has NOTE.  */

void
adjust_scalars (gomp_target *stmt, gx_launch_note &note)
{
  bool whole_p = note.role == GX_LAUNCH_WHOLE;
  for (tree *link = gimple_omp_target_clauses_ptr (stmt); *link;
       link = &OMP_CLAUSE_CHAIN (*link))
    {
      tree c = *link;
      if (!map_of_kind_p (c, GOMP_MAP_FORCE_TOFROM))
        continue;
      tree decl = copied_scalar (c);
      bool unwritten_p = decl
                         && (DECL_UID (decl) > note.next_uid
                             || note.unwritten.contains (DECL_UID (decl)));
      bool pointer_p = decl == OMP_CLAUSE_DECL (c)
                       && TREE_CODE (TREE_TYPE (decl)) == POINTER_TYPE;
      if (pointer_p)
        {
          /* Either form is one that present-pointers.cc translates.  GCC
             cannot make a scalar pointer of Fortran's firstprivate.  */
          if (whole_p || !unwritten_p || lang_GNU_Fortran ())
            continue;
          *link = gx_new_clause (OMP_CLAUSE_LOCATION (c),
                                 OMP_CLAUSE_FIRSTPRIVATE, decl,
                                 OMP_CLAUSE_CHAIN (c));
          OMP_CLAUSE_FIRSTPRIVATE_IMPLICIT (*link) = true;
        }
      else if (!whole_p)
        OMP_CLAUSE_SET_MAP_KIND (c,
                                 unwritten_p ? GOMP_MAP_TO : GOMP_MAP_TOFROM);
      else if (unwritten_p && omp_privatize_by_reference (decl))
        {
          /* No other scalar can be a constant that GCC does not know of.  */
          OMP_CLAUSE_SET_MAP_KIND (c, GOMP_MAP_TO);
          gx_remark (current_function_decl, gimple_location (stmt), "repair",
                     true, "did not copy back '%s', which may be a constant",
                     lang_hooks.decl_printable_name (decl, 0));
        }
      else if (decl
               && (is_global_var (decl) || TREE_ADDRESSABLE (decl)
                   || omp_privatize_by_reference (decl)))
        {
          OMP_CLAUSE_SET_MAP_KIND (c, GOMP_MAP_TOFROM);
          gx_remark (current_function_decl, gimple_location (stmt), "repair",
                     true, "used the device's copy of '%s', if it has one",
                     lang_hooks.decl_printable_name (decl, 0));
        }
    }
}

/* The values of a region's clauses, which its kernels share.  Any may be null.
 */
struct launch_clauses
{
  tree condition, queue, gangs, lanes;
};

/* Return those of CLAUSES that keep data on the device.  Pointers are set, and
   scalars copied, by each kernel.  */

tree
data_clauses (tree clauses)
{
  tree kept = NULL_TREE, *link = &kept;
  unsigned HOST_WIDE_INT members = 0;
  for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
    {
      if (OMP_CLAUSE_CODE (c) != OMP_CLAUSE_MAP
          || map_of_kind_p (c, GOMP_MAP_FIRSTPRIVATE_POINTER)
          || map_of_kind_p (c, GOMP_MAP_FIRSTPRIVATE_REFERENCE))
        continue;
      gomp_map_kind kind = OMP_CLAUSE_MAP_KIND (c);
      tree decl = OMP_CLAUSE_DECL (c);
      if (members)
        members--;
      else if (gx_structure_map_p (kind))
        members = tree_to_uhwi (OMP_CLAUSE_SIZE (c));
      else if ((kind > GOMP_MAP_TOFROM && kind != GOMP_MAP_FORCE_PRESENT)
               || (DECL_P (decl) && is_gimple_reg (decl))
               || OMP_CLAUSE_MAP_MAYBE_ZERO_LENGTH_ARRAY_SECTION (c)
                      > !integer_zerop (OMP_CLAUSE_SIZE (c)))
        continue;
      *link = copy_node (c);
      link = &OMP_CLAUSE_CHAIN (*link);
      *link = NULL_TREE;
    }
  return kept;
}

/* Return the condition that some of the data of CLAUSES is not present.  */

tree
absent_data (tree clauses)
{
  tree absent = boolean_false_node;
  for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
    if (OMP_CLAUSE_MAP_KIND (c) <= GOMP_MAP_TOFROM)
      absent = fold_build2 (TRUTH_ORIF_EXPR, boolean_type_node, absent,
                            invert_truthvalue (gx_openacc_present_p (
                                OMP_CLAUSE_DECL (c), OMP_CLAUSE_SIZE (c))));
  return absent;
}

/* Return the condition that the device is AMD's.  There libgomp reads the
   values of an asynchronous launch only when its turn comes, and the host's
   temporaries may have changed by then.  */

tree
on_amd_device ()
{
  tree device_type = build_fn_decl (
      "acc_get_device_type",
      build_function_type_list (integer_type_node, NULL_TREE));
  return gx_binary (EQ_EXPR, build_call_expr (device_type, 0),
                    build_int_cst (integer_type_node, GOMP_DEVICE_GCN));
}

/* Add to SEQ the code that, on CONDITION, makes QUEUE wait for QUEUES.  */

void
add_wait (gimple_seq *seq, tree condition, tree queue, const vec<tree> &queues)
{
  auto_vec<tree, 8> arguments;
  arguments.safe_push (queue);
  arguments.safe_push (build_int_cst (integer_type_node, queues.length ()));
  arguments.safe_splice (queues);
  tree call = build_call_expr_loc_array (
      input_location, builtin_decl_explicit (BUILT_IN_GOACC_WAIT),
      arguments.length (), arguments.address ());
  gimplify_and_add (
      build3 (COND_EXPR, void_type_node, condition, call, NULL_TREE), seq);
}

/* Add to SEQ the code that comes before the launches of the region STMT, which
   has NOTE.  Set SHARED, and return the clauses of the data region or null. */

tree
start_region (gimple_seq *seq, gomp_target *stmt, const gx_launch_note &note,
              launch_clauses &shared)
{
  auto hold = [&] (tree type, tree value) {
    return get_initialized_tmp_var (fold_convert (type, value), seq, NULL,
                                    false);
  };
  tree clauses = gimple_omp_target_clauses (stmt);
  auto_vec<tree> awaited;
  for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
    {
      omp_clause_code code = OMP_CLAUSE_CODE (c);
      tree *value = code == OMP_CLAUSE_IF              ? &shared.condition
                    : code == OMP_CLAUSE_ASYNC         ? &shared.queue
                    : code == OMP_CLAUSE_NUM_GANGS     ? &shared.gangs
                    : code == OMP_CLAUSE_VECTOR_LENGTH ? &shared.lanes
                    : code == OMP_CLAUSE_WAIT ? awaited.safe_push (NULL_TREE)
                                              : nullptr;
      if (!value)
        continue;
      *value = fold_convert (code == OMP_CLAUSE_IF ? boolean_type_node
                                                   : integer_type_node,
                             OMP_CLAUSE_OPERAND (c, 0));
      if (!CONSTANT_CLASS_P (*value))
        *value = hold (TREE_TYPE (*value), *value);
    }
  tree at_once = build_int_cst (integer_type_node, GOMP_ASYNC_SYNC);
  tree offloads = shared.condition ? shared.condition : boolean_true_node;
  if (!awaited.is_empty ())
    add_wait (seq, offloads, shared.queue ? shared.queue : at_once, awaited);

  tree data = note.repeats ? data_clauses (clauses) : NULL_TREE;
  if (shared.queue)
    {
      tree waits = note.synchronous
                       ? boolean_true_node
                       : fold_build2 (TRUTH_ORIF_EXPR, boolean_type_node,
                                      on_amd_device (), absent_data (data));
      offloads = hold (
          boolean_type_node,
          fold_build2 (TRUTH_ANDIF_EXPR, boolean_type_node, offloads, waits));
      awaited.truncate (0);
      awaited.safe_push (shared.queue);
      add_wait (seq, offloads, at_once, awaited);
      shared.queue
          = hold (integer_type_node, build3 (COND_EXPR, integer_type_node,
                                             offloads, at_once, shared.queue));
    }
  return data && offloads != boolean_true_node
             ? gx_new_clause (input_location, OMP_CLAUSE_IF, offloads, data)
             : data;
}

/* Make STMT a parallel construct with the clauses SHARED.  */

void
finish_launch (gomp_target *stmt, bool parallel_p,
               const launch_clauses &shared)
{
  const std::pair<omp_clause_code, tree> all[] = {
    { OMP_CLAUSE_IF, shared.condition },
    { OMP_CLAUSE_ASYNC, shared.queue },
    { OMP_CLAUSE_NUM_GANGS, parallel_p ? shared.gangs : integer_one_node },
    { OMP_CLAUSE_VECTOR_LENGTH, parallel_p ? shared.lanes : NULL_TREE }
  };
  tree *clauses = gimple_omp_target_clauses_ptr (stmt);
  for (auto [code, value] : all)
    if (value)
      *clauses = gx_new_clause (gimple_location (stmt), code, value, *clauses);
  gimple_omp_target_set_kind (stmt, GF_OMP_TARGET_KIND_OACC_PARALLEL);
}

/* NOLINTBEGIN(misc-no-recursion): regions do not nest.  */

tree finish_construct (gimple_stmt_iterator *at, bool *handled_p,
                       walk_stmt_info *info);

/* Replace the construct at AT, which has NOTE and stands for a data region,
   and the statements after it.  */

void
finish_region (gimple_stmt_iterator *at, const gx_launch_note &note)
{
  auto *stmt = as_a<gomp_target *> (gsi_stmt (*at));
  location_t outer = std::exchange (input_location, gimple_location (stmt));
  gimple_seq seq = NULL;
  gimple_seq body
      = gsi_one_before_end_p (*at) ? NULL : gsi_split_seq_after (*at);
  launch_clauses shared = {};
  push_gimplify_context ();
  tree clauses = start_region (&seq, stmt, note, shared);
  annotate_all_with_location (seq, input_location);
  walk_stmt_info info = {};
  info.info = &shared;
  walk_gimple_seq_mod (&body, finish_construct, NULL, &info);
  if (clauses)
    {
      gimple_seq end = NULL, inside = NULL;
      gimple_seq_add_stmt (
          &end, gimple_build_call (
                    builtin_decl_explicit (BUILT_IN_GOACC_DATA_END), 0));
      gimple_seq_add_stmt (&inside,
                           gimple_build_try (body, end, GIMPLE_TRY_FINALLY));
      gimple *data = gimple_build_omp_target (
          inside, GF_OMP_TARGET_KIND_OACC_DATA, clauses);
      gimple_set_location (data, input_location);
      gimple_seq_add_stmt (&seq, data);
    }
  else
    gimple_seq_add_seq (&seq, body);
  gbind *bind = gimple_build_bind (NULL_TREE, seq, NULL_TREE);
  pop_gimplify_context (bind);
  gsi_replace (at, bind, false);
  input_location = outer;
  gx_note_split_object ();
}

tree
finish_construct (gimple_stmt_iterator *at, bool *handled_p,
                  walk_stmt_info *info)
{
  auto *stmt = dyn_cast<gomp_target *> (gsi_stmt (*at));
  std::unique_ptr<gx_launch_note> note = stmt ? take_note (stmt) : nullptr;
  *handled_p = note != nullptr;
  if (note && note->role == GX_LAUNCH_DATA)
    finish_region (at, *note);
  else if (note)
    adjust_scalars (stmt, *note);
  if (note && note->role >= GX_LAUNCH_SERIAL)
    finish_launch (stmt, note->role == GX_LAUNCH_PARALLEL,
                   *static_cast<launch_clauses *> (info->info));
  return NULL_TREE;
}

/* NOLINTEND(misc-no-recursion) */

void
finish_launches (function *fun)
{
  if (launch_notes ().is_empty ())
    return;
  walk_stmt_info info = {};
  gimple_seq body = gimple_body (fun->decl);
  walk_gimple_seq_mod (&body, finish_construct, NULL, &info);
  gimple_set_body (fun->decl, body);
}

} // namespace

gx_launch_note &
gx_note_launch (tree region, gx_launch_role role)
{
  auto *note = new gx_launch_note;
  note->role = role;
  note->next_uid = allocate_decl_uid ();
  OMP_CLAUSES (region)
      = gx_new_clause (EXPR_LOCATION (region), OMP_CLAUSE_INDEPENDENT,
                       NULL_TREE, OMP_CLAUSES (region));
  launch_notes ().put (OMP_CLAUSES (region), note);
  return *note;
}

tree
gx_construct_code (tree directive)
{
  tree mark
      = omp_find_clause (OMP_CLAUSES (directive), OMP_CLAUSE_INDEPENDENT);
  gx_launch_note **note = mark ? launch_notes ().get (mark) : nullptr;
  return note && (*note)->code ? (*note)->code : OMP_BODY (directive);
}

GX_DEFINE_PASS (split_launches) = { .run = finish_launches };
