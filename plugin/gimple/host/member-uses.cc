/* Tell whether a construct needs all of a structure, of which it names only
   sections:

       #pragma acc parallel loop copy(s.v[:s.n])
       for (int i = 0; i < s.n; i++)

   GCC gives the device only the pointer s.v, and the kernel reads s.n from
   whatever lies beside it.  The structure has no clause, so it is due an
   implicit one.  A data construct takes that for the kernels inside it, unless
   the host code between them could tell.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/member-items.h"

namespace
{

/* What some code does with the members that lead to no mapped section.  */
struct member_uses
{
  bool named_p = false;
  bool changed_p = false; /* Perhaps, and perhaps without naming them.  */
};

struct use_finder
{
  tree origin;           /* The structure, or the pointer to it.  */
  hash_set<tree> fields; /* Those that lead to the sections.  */
  member_uses host, device;
  bool on_device_p = false;

  explicit use_finder (tree from) : origin (from) {}
  bool inside_p (tree ref) const;
  bool other_member_p (tree ref);
  void read_kernel (tree directive);
  static tree visit (tree *at, int *walk_subtrees, void *data);
};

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

void
use_finder::read_kernel (tree directive)
{
  bool outer_p = std::exchange (on_device_p, true);
  walk_tree_without_duplicates (&OMP_BODY (directive), visit, this);
  on_device_p = outer_p;
}

/* A callback of walk_tree for the use_finder DATA.  */

tree
use_finder::visit (tree *at, int *walk_subtrees, void *data)
{
  auto &finder = *static_cast<use_finder *> (data);
  member_uses &uses = finder.on_device_p ? finder.device : finder.host;
  uses.changed_p |= TREE_CODE (*at) == TREE_CODE (finder.origin)
                    && operand_equal_p (*at, finder.origin);
  switch (TREE_CODE (*at))
    {
    case OACC_PARALLEL:
    case OACC_KERNELS:
    case OACC_SERIAL:
      finder.read_kernel (*at);
      *walk_subtrees = false;
      break;
    case COMPONENT_REF:
      if (!finder.inside_p (*at))
        break;
      uses.named_p |= finder.other_member_p (*at);
      uses.changed_p |= TREE_SIDE_EFFECTS (*at);
      *walk_subtrees = false;
      break;
    case MODIFY_EXPR:
    case INIT_EXPR:
    case PREINCREMENT_EXPR:
    case PREDECREMENT_EXPR:
    case POSTINCREMENT_EXPR:
    case POSTDECREMENT_EXPR:
    case ADDR_EXPR:
      uses.changed_p |= finder.other_member_p (TREE_OPERAND (*at, 0));
      break;
    case CALL_EXPR:
      if (tree callee = get_callee_fndecl (*at);
          !finder.on_device_p && CALL_EXPR_FN (*at))
        uses.changed_p |= !(callee && fndecl_built_in_p (callee))
                          && !(call_expr_flags (*at) & (ECF_CONST | ECF_PURE));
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
  for (const gx_mapped_item &item : m_items)
    if (item.pointer && !covered_p (gx_section_member (item)))
      {
        gx_member_position at = gx_position_of (gx_section_member (item));
        bool seen_p = m_whole_kinds.get (at.origin);
        gomp_map_kind kind = whole_structure_kind (at);
        if (seen_p || kind == GOMP_MAP_ALLOC)
          continue;
        tree clause
            = build_omp_clause (EXPR_LOCATION (m_directive), OMP_CLAUSE_MAP);
        OMP_CLAUSE_SET_MAP_KIND (clause, kind);
        OMP_CLAUSE_MAP_IMPLICIT (clause) = true;
        OMP_CLAUSE_DECL (clause) = gx_structure_of (gx_section_member (item));
        OMP_CLAUSE_CHAIN (clause) = std::exchange (clauses, clause);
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
  bool written_p = finder.device.changed_p && !constant_p;
  gomp_map_kind kind = !finder.device.named_p || finder.host.changed_p
                               || (written_p && finder.host.named_p)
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
