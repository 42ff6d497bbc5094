/* Tell whether a construct needs all of a structure, of which it names only
   sections:

       #pragma acc parallel loop copy(s.v[:s.n])
       for (int i = 0; i < s.n; i++)

   GCC gives the device only the pointer s.v, and the kernel reads s.n from
   whatever lies beside it.  The structure has no clause, so it is due an
   implicit one.  A data construct takes that for the kernels inside it, if
   nothing there can change the structure.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/constructs.h"
#include "gimple/host/member-items.h"

namespace
{

/* Finds what a construct's code does with the members that lead to none of its
   sections.  */
struct use_finder
{
  explicit use_finder (tree from) : origin (from) {}
  bool inside_p (tree ref) const;
  bool other_member_p (tree ref);
  bool may_overlap_p (tree ref);
  void note_store (tree ref);
  void read_kernel (tree directive);
  static tree visit (tree *at, int *walk_subtrees, void *data);

  tree origin;           /* The structure, or the pointer to it.  */
  hash_set<tree> fields; /* Those that lead to the sections.  */
  bool on_device_p = false;
  bool named_p = false, stored_p = false; /* By a kernel.  */
  bool exposed_p = false;      /* A kernel has the address of one.  */
  bool host_changes_p = false; /* Perhaps.  */
};

/* Whether T, a call or an asm, may change the program's variables.  Other
   repairs add calls of acc_is_present.  */

bool
may_store_p (tree t)
{
  tree callee = TREE_CODE (t) == CALL_EXPR ? get_callee_fndecl (t) : NULL_TREE;
  return TREE_SIDE_EFFECTS (t)
         && !(callee
              && (fndecl_built_in_p (callee, BUILT_IN_PRINTF)
                  || id_equal (DECL_NAME (callee), "acc_is_present")));
}

bool
use_finder::inside_p (tree ref) const
{
  return handled_component_p (ref)
         && operand_equal_p (gx_position_of (ref).origin, origin);
}

/* Whether REF is in the structure, and in none of the fields.  */

bool
use_finder::other_member_p (tree ref)
{
  ref = gx_bare_operand (ref);
  if (!inside_p (ref))
    return false;
  for (; handled_component_p (ref);
       ref = gx_bare_operand (TREE_OPERAND (ref, 0)))
    if (TREE_CODE (ref) == COMPONENT_REF
        && fields.contains (TREE_OPERAND (ref, 1)))
      return false;
  return true;
}

/* Whether a store to REF may change the structure, or the pointer to it.  */

bool
use_finder::may_overlap_p (tree ref)
{
  gx_member_position at = gx_position_of (ref);
  if (at.indirect_p)
    return !inside_p (at.origin) || other_member_p (at.origin);
  return at.origin == origin
         || (POINTER_TYPE_P (TREE_TYPE (origin))
             && AGGREGATE_TYPE_P (TREE_TYPE (at.origin))
             && !(DECL_P (at.origin) && DECL_ARTIFICIAL (at.origin)));
}

void
use_finder::note_store (tree ref)
{
  if (on_device_p)
    stored_p |= other_member_p (ref);
  else
    host_changes_p |= may_overlap_p (ref);
}

void
use_finder::read_kernel (tree directive)
{
  bool outer_p = std::exchange (on_device_p, true);
  tree code = gx_construct_code (directive);
  walk_tree_without_duplicates (&code, visit, this);
  on_device_p = outer_p;
}

/* A callback of walk_tree for the use_finder DATA.  */

tree
use_finder::visit (tree *at, int *walk_subtrees, void *data)
{
  auto &finder = *static_cast<use_finder *> (data);
  finder.exposed_p |= finder.on_device_p
                      && TREE_CODE (*at) == TREE_CODE (finder.origin)
                      && operand_equal_p (*at, finder.origin);
  switch (TREE_CODE (*at))
    {
    case OACC_PARALLEL:
    case OACC_KERNELS:
    case OACC_SERIAL:
      /* What stands for a data region is followed by its kernels.  */
      if (gx_construct_code (*at) == OMP_BODY (*at))
        finder.read_kernel (*at);
      *walk_subtrees = false;
      break;
    case COMPONENT_REF:
      if (!finder.inside_p (*at))
        break;
      finder.named_p |= finder.on_device_p && finder.other_member_p (*at);
      *walk_subtrees = TREE_SIDE_EFFECTS (*at);
      break;
    case MODIFY_EXPR:
    case INIT_EXPR:
    case PREINCREMENT_EXPR:
    case PREDECREMENT_EXPR:
    case POSTINCREMENT_EXPR:
    case POSTDECREMENT_EXPR:
      finder.note_store (TREE_OPERAND (*at, 0));
      break;
    case ADDR_EXPR:
      finder.exposed_p |= finder.on_device_p
                          && finder.other_member_p (TREE_OPERAND (*at, 0));
      break;
    case CALL_EXPR:
    case ASM_EXPR:
      finder.host_changes_p |= !finder.on_device_p && may_store_p (*at);
      break;
    default:
      break;
    }
  return NULL_TREE;
}

struct structure_lister : gx_mapped_items
{
  explicit structure_lister (tree directive) : gx_mapped_items (directive) {}
  tree run ();
};

tree
structure_lister::run ()
{
  if (!split_items ())
    return *m_clauses;
  for (const gx_mapped_item &item : m_items)
    note_coverage (item);
  tree clauses = *m_clauses;
  auto prepend = [&] (gomp_map_kind kind, tree operand) {
    tree clause
        = build_omp_clause (EXPR_LOCATION (m_directive), OMP_CLAUSE_MAP);
    OMP_CLAUSE_SET_MAP_KIND (clause, kind);
    OMP_CLAUSE_MAP_IMPLICIT (clause) = true;
    OMP_CLAUSE_DECL (clause) = operand;
    OMP_CLAUSE_CHAIN (clause) = std::exchange (clauses, clause);
  };
  for (const gx_mapped_item &item : m_items)
    if (item.pointer && !covered_p (gx_section_member (item)))
      {
        gx_member_position at = gx_position_of (gx_section_member (item));
        bool seen_p = m_whole_kinds.get (at.origin);
        gomp_map_kind kind = whole_structure_kind (at);
        if (seen_p || kind == GOMP_MAP_ALLOC)
          continue;
        if (gx_behind_member_p (at))
          prepend (GOMP_MAP_ATTACH_DETACH, at.origin);
        prepend (kind, gx_structure_of (gx_section_member (item)));
      }
  return clauses;
}

} // namespace

gomp_map_kind
gx_mapped_items::whole_structure_kind (const gx_member_position &at)
{
  if (m_enter_p || m_exit_p || m_origins.contains (at.origin)
      || (!m_compute_p && (!m_openacc_p || !DECL_P (at.origin))))
    return GOMP_MAP_ALLOC;

  /* In OpenMP a Fortran array is itself a member, which rules out an implicit
     clause.  Earlier versions of GCC give a variable of C's or C++'s one.  */
  if (!m_openacc_p
      && (lang_GNU_Fortran ()
          || (gx_in_variable_p (at) && !gx_sections_count_p (false))))
    return GOMP_MAP_ALLOC;
  if (gomp_map_kind *known = m_whole_kinds.get (at.origin))
    return *known;

  use_finder finder (at.origin);
  for (const gx_mapped_item &item : m_items)
    if (item.pointer)
      for (tree ref = gx_whole_array (gx_section_member (item));
           TREE_CODE (ref) == COMPONENT_REF;
           ref = gx_whole_array (gx_position_of (ref).origin))
        if (finder.inside_p (ref))
          {
            if (gx_position_of (ref).in_array_p)
              return GOMP_MAP_ALLOC;
            finder.fields.add (TREE_OPERAND (ref, 1));
          }
  if (m_compute_p)
    finder.read_kernel (m_directive);
  else
    walk_tree_without_duplicates (&OMP_BODY (m_directive), use_finder::visit,
                                  &finder);

  tree type = TREE_TYPE (at.origin);
  bool constant_p = TYPE_READONLY (at.indirect_p ? TREE_TYPE (type) : type);
  bool written_p = finder.stored_p || (finder.exposed_p && !constant_p);
  gomp_map_kind kind
      = !finder.named_p || finder.host_changes_p || (written_p && !m_compute_p)
            ? GOMP_MAP_ALLOC
        : written_p ? GOMP_MAP_TOFROM
                    : GOMP_MAP_TO;
  m_whole_kinds.put (at.origin, kind);
  return kind;
}

tree
gx_with_whole_structures (tree directive)
{
  return structure_lister (directive).run ();
}
