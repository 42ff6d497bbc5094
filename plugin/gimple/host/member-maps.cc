/* Repair the directives that map the members of a structure one by one.

   libgomp gives such members one allocation, with the host's layout, if they
   follow an entry GOMP_MAP_STRUCT in the order of their addresses.  A section
   of what a member points to is mapped apart, and then attached to that
   member, which must be on the device by then.  GCC 12's gimplifier gets that
   right for few directives.  It leaves the pointer out, does not sort members
   that are behind a pointer, copies no Fortran descriptor, and sometimes
   crashes.  Later ones still fail on data regions, on elements of arrays and
   on chains of pointers.  So the list is made here:

       map(to: p->v[:n], p->n)   =>   map(struct: *p) map(firstprivate: p)
                                      map(to: p->n) map(to: p->v)
                                      map(to: p->v[:n]) map(attach: p->v)

   1. The hook group_members splits the clauses into the user's items, and
      finds the structure of each member and of each section's pointer.
   2. It adds the pointers that lead to a mapped item to their structures.
   3. It writes the list from the outermost structure inwards, and hides it
      from the gimplifier, which so finds nothing to group or to sort.

   A directive is left alone if member-faults.cc finds GCC's list right, or if
   it has an item of an unknown form, such as a section behind a reference to a
   pointer.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/host/hidden-maps.h"
#include "gimple/host/hooks.h"
#include "gimple/host/member-items.h"

namespace
{

/* The members that a directive maps in one structure.  */
struct member_group
{
  gx_member_position position;                      /* Of any of them.  */
  auto_vec<std::pair<HOST_WIDE_INT, tree>> members; /* Offsets and clauses.  */
  bool listed_p = false; /* The user has named one.  */
  bool idle_p = false;   /* It only counts references, so needs no link.  */
};

/* Rewrites the clauses of one directive.  */
class member_grouper : gx_mapped_items
{
public:
  explicit member_grouper (tree directive) : gx_mapped_items (directive) {}
  bool run ();

private:
  member_group *group_of (const gx_member_position &position, bool create_p);
  void add_member (tree clause, bool listed_p);
  bool add_listed_member (tree clause);
  void add_pointer (tree ref, bool needed_p);
  void add_count (tree ref);
  bool pointer_needed_p (const gx_mapped_item &section);
  void add_pointers ();
  bool groups_fit_p ();
  tree new_clause (gomp_map_kind kind, tree operand, tree size);
  void emit (int rank, tree clause);
  void emit_link (int rank, gomp_map_kind kind, tree pointer, tree bias);
  void emit_items ();
  void emit_group (member_group &group);
  bool used_p (tree decl);

  const bool m_final_p = omp_find_clause (*m_clauses, OMP_CLAUSE_FINALIZE);
  auto_delete_vec<member_group> m_groups;
  hash_map<tree_operand_hash, member_group *> m_group_at;
  hash_set<tree> m_body;                 /* All trees in the construct.  */
  auto_vec<std::pair<int, tree>> m_list; /* Ranks and clauses.  */
};

/* Return how many pointers lead from a variable to REF.  */

int
indirections (tree ref)
{
  int count = 0;
  for (gx_member_position at = gx_position_of (ref); at.indirect_p;
       at = gx_position_of (at.origin))
    count++;
  return count;
}

/* Return the variable through which a kernel reaches AT, if no member lies on
   the way.  Otherwise return null.  */

tree
leading_variable (const gx_member_position &at)
{
  if (DECL_P (at.origin))
    return at.origin;
  tree inner = gx_dereference_p (at.origin)
                   ? gx_bare_operand (TREE_OPERAND (at.origin, 0))
                   : at.origin;
  return DECL_P (inner) && omp_privatize_by_reference (inner) ? inner
                                                              : NULL_TREE;
}

/* Return the distance in bytes from what POINTER points at to REF.  */

tree
distance_to (tree ref, tree pointer)
{
  tree address = build_fold_addr_expr (unshare_expr (ref));
  return size_binop (MINUS_EXPR, fold_convert (sizetype, address),
                     fold_convert (sizetype, unshare_expr (pointer)));
}

/* Return what KIND is under OpenACC's "finalize".  */

gomp_map_kind
finalized_kind (gomp_map_kind kind)
{
  return kind == GOMP_MAP_FROM      ? GOMP_MAP_FORCE_FROM
         : kind == GOMP_MAP_RELEASE ? GOMP_MAP_DELETE
         : kind == GOMP_MAP_DETACH  ? GOMP_MAP_FORCE_DETACH
                                    : kind;
}

/* Return the group of the member at POSITION.  If there is none, make one if
   CREATE_P, and otherwise return null.  */

member_group *
member_grouper::group_of (const gx_member_position &position, bool create_p)
{
  /* Any pair of operands will do for a key.  */
  tree key = position.variable_offset
                 ? build2 (COMPLEX_EXPR, sizetype, position.origin,
                           position.variable_offset)
                 : position.origin;
  if (member_group **known = m_group_at.get (key))
    return *known;
  if (!create_p)
    return nullptr;
  m_groups.safe_push (new member_group{ position, {} });
  m_group_at.put (key, m_groups.last ());
  return m_groups.last ();
}

/* Put CLAUSE into the group of its member, which the user has named if
   LISTED_P.  */

void
member_grouper::add_member (tree clause, bool listed_p)
{
  gx_member_position at = gx_position_of (OMP_CLAUSE_DECL (clause));
  member_group *group = group_of (at, true);
  group->members.safe_push ({ at.offset, clause });
  group->listed_p |= listed_p;
  group->idle_p = false;
}

/* Likewise for a member that the user has named.  Named twice, it is copied
   both ways that are asked for.  Return false if that cannot be done.  */

bool
member_grouper::add_listed_member (tree clause)
{
  if (member_group *group
      = group_of (gx_position_of (OMP_CLAUSE_DECL (clause)), false))
    for (auto [offset, other] : group->members)
      if (operand_equal_p (OMP_CLAUSE_DECL (clause), OMP_CLAUSE_DECL (other)))
        {
          unsigned both
              = OMP_CLAUSE_MAP_KIND (clause) | OMP_CLAUSE_MAP_KIND (other);
          OMP_CLAUSE_SET_MAP_KIND (other, both);
          return both <= GOMP_MAP_TOFROM
                 && TREE_CODE (gx_bare_operand (OMP_CLAUSE_DECL (clause)))
                        == COMPONENT_REF;
        }

  /* Among other members, libgomp would not find one of no length again.  */
  OMP_CLAUSE_MAP_MAYBE_ZERO_LENGTH_ARRAY_SECTION (clause) = false;
  add_member (clause, true);
  return true;
}

/* Map the member REF, a pointer or a descriptor, unless it is already.  Unless
   NEEDED_P, do so only if the user has named others of its structure.  */

void
member_grouper::add_pointer (tree ref, bool needed_p)
{
  member_group *group = group_of (gx_position_of (ref), false);
  if (covered_p (ref) || m_objects.contains (gx_whole_array (ref))
      || !(needed_p || (group && group->listed_p)))
    return;
  m_objects.add (ref);
  tree clause
      = new_clause (m_exit_p ? GOMP_MAP_RELEASE : GOMP_MAP_TO, ref, NULL_TREE);

  /* "finalize" would remove the structure, which only a named member may.  */
  if (m_exit_p && !(group && group->listed_p))
    gx_hide_map_kind (clause);
  add_member (clause, false);
}

/* Count a reference to the structure of the pointer REF, as GCC's own list
   would.  OpenMP's maps nothing if that is absent.  */

void
member_grouper::add_count (tree ref)
{
  gx_member_position at = gx_position_of (ref);
  member_group *group = group_of (at, false);
  bool idle_p = !group || group->idle_p;
  if (m_openacc_p)
    add_pointer (ref, true);
  else if (!group)
    {
      tree clause = new_clause (GOMP_MAP_ALLOC, ref, size_zero_node);
      OMP_CLAUSE_MAP_MAYBE_ZERO_LENGTH_ARRAY_SECTION (clause) = true;
      add_member (clause, false);
    }
  group = group_of (at, false);
  if (group)
    group->idle_p = idle_p;
}

tree
member_grouper::new_clause (gomp_map_kind kind, tree operand, tree size)
{
  tree clause = build_omp_clause (OMP_CLAUSE_LOCATION (m_items[0].data),
                                  OMP_CLAUSE_MAP);
  OMP_CLAUSE_SET_MAP_KIND (clause, kind);
  OMP_CLAUSE_DECL (clause) = operand;
  OMP_CLAUSE_SIZE (clause) = size;
  return clause;
}

/* Add CLAUSE, with an opaque operand, to the new list at the end of RANK.  */

void
member_grouper::emit (int rank, tree clause)
{
  tree &operand = OMP_CLAUSE_DECL (clause);
  if (!OMP_CLAUSE_SIZE (clause))
    OMP_CLAUSE_SIZE (clause) = TYPE_SIZE_UNIT (TREE_TYPE (operand));
  operand = gx_opaque_operand (operand);

  /* gfortran maps descriptors even where the data leaves.  */
  if (m_exit_p
      && (OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_TO
          || OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_ALLOC))
    OMP_CLAUSE_SET_MAP_KIND (clause, GOMP_MAP_RELEASE);
  if (m_exit_p)
    OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P (clause) = false;
  if (m_final_p && !TREE_TYPE (clause))
    OMP_CLAUSE_SET_MAP_KIND (clause,
                             finalized_kind (OMP_CLAUSE_MAP_KIND (clause)));
  gx_hide_map_kind (clause);
  m_list.safe_push ({ rank, clause });
}

/* Emit at RANK what makes POINTER, or undoes its making, point BIAS bytes
   before the last thing that was emitted.  KIND is the front end's for it.  */

void
member_grouper::emit_link (int rank, gomp_map_kind kind, tree pointer,
                           tree bias)
{
  if (kind == GOMP_MAP_ATTACH_DETACH)
    kind = m_exit_p ? GOMP_MAP_DETACH : GOMP_MAP_ATTACH;
  else if (m_exit_p)
    return;
  else if (m_enter_p)
    {
      /* libgomp enters the items one by one, and the pointer would be parted
         from its data.  After a pointer set, it looks the data up.  */
      tree set = gx_descriptor_data_p (pointer) ? TREE_OPERAND (pointer, 0)
                                                : pointer;
      emit (rank, new_clause (GOMP_MAP_TO_PSET, set, NULL_TREE));
    }
  emit (rank, new_clause (kind, pointer, bias));
}

/* Whether the directive is a compute construct whose body names DECL.  */

bool
member_grouper::used_p (tree decl)
{
  if (m_compute_p && m_body.is_empty ())
    walk_tree (
        &OMP_BODY (m_directive),
        [] (tree *, int *, void *) { return tree (); }, NULL, &m_body);
  return decl && m_body.contains (decl);
}

/* Emit GROUP, and what lets a kernel find it.  */

void
member_grouper::emit_group (member_group &group)
{
  std::stable_sort (
      group.members.begin (), group.members.end (),
      [] (const auto &a, const auto &b) { return a.first < b.first; });
  const gx_member_position &at = group.position;
  tree first = OMP_CLAUSE_DECL (group.members[0].second);
  tree last = OMP_CLAUSE_DECL (group.members.last ().second);
  int rank = 2 * indirections (first) + 1;

  /* The structure gives the allocation its alignment.  */
  tree structure = gx_structure_of (first);
  tree variable = leading_variable (at);
  bool passed_p = used_p (variable) && !m_named.contains (variable);
  if (gomp_map_kind kind = whole_structure_kind (at); kind != GOMP_MAP_ALLOC)
    {
      tree whole = new_clause (kind, last = structure, NULL_TREE);
      OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P (whole) = true;
      group.members.truncate (1);
      group.members[0].second = whole;
    }
  tree head = new_clause (GOMP_MAP_STRUCT, structure,
                          size_int (group.members.length ()));
  if (passed_p && !at.indirect_p)
    {
      OMP_CLAUSE_DECL (head) = variable;
      gx_hide_map_kind (head);
      m_list.safe_push ({ rank, head });
    }
  else if (!m_exit_p)
    emit (rank, head);

  /* A kernel uses the device's own copy of a pointer that has one.  */
  bool resident_p
      = variable && at.indirect_p && m_compute_p
        && (m_objects.contains (variable)
            || (VAR_P (variable) && is_global_var (variable)
                && varpool_node::get_create (variable)->offloadable));
  if (passed_p && at.indirect_p && !resident_p)
    {
      gomp_map_kind kind
          = variable == at.origin && omp_privatize_by_reference (variable)
                ? GOMP_MAP_FIRSTPRIVATE_REFERENCE
                : GOMP_MAP_FIRSTPRIVATE_POINTER;
      tree bias = at.in_array_p ? distance_to (structure, at.origin)
                                : size_zero_node;
      m_list.safe_push ({ rank, new_clause (kind, variable, bias) });
    }

  for (auto [offset, clause] : group.members)
    emit (rank, clause);

  if (resident_p
      || (gx_behind_member_p (at) && !group.idle_p
          && (covered_p (at.origin) || m_objects.contains (at.origin)
              || m_objects.contains (gx_whole_array (at.origin))
              || used_p (leading_variable (gx_position_of (at.origin))))))
    emit_link (rank,
               lang_GNU_Fortran () && !m_openacc_p ? GOMP_MAP_ALWAYS_POINTER
                                                   : GOMP_MAP_ATTACH_DETACH,
               at.origin, distance_to (last, at.origin));
}

/* Emit the clauses that are in no group, and put all in their order.  */

void
member_grouper::emit_items ()
{
  for (const gx_mapped_item &item : m_items)
    if (item.pointer)
      {
        tree pointer = gx_bare_operand (OMP_CLAUSE_DECL (item.pointer));
        int rank = 2 * indirections (pointer) + 2;
        emit (rank, item.data);
        emit_link (rank, OMP_CLAUSE_MAP_KIND (item.pointer), pointer,
                   OMP_CLAUSE_SIZE (item.pointer));
      }
    else if (!gx_listed_member_p (item))
      {
        /* What is attached to something else comes last.  */
        bool late_p
            = gx_bare_attachment_p (item.data)
              || (item.last != item.data && !item.descriptor
                  && !DECL_P (gx_bare_operand (OMP_CLAUSE_DECL (item.last))));
        for (tree c = item.data; c != OMP_CLAUSE_CHAIN (item.last);
             c = OMP_CLAUSE_CHAIN (c))
          m_list.safe_push ({ late_p ? INT_MAX : 0, c });
      }
    else if (tree ref = OMP_CLAUSE_DECL (item.data); covered_p (ref))
      emit (2 * indirections (ref) + 2, item.data);

  std::stable_sort (
      m_list.begin (), m_list.end (),
      [] (const auto &a, const auto &b) { return a.first < b.first; });
  tree *link = m_clauses;
  for (tree clause : m_others)
    link = &OMP_CLAUSE_CHAIN (*link = clause);
  for (auto [rank, clause] : m_list)
    {
      if (!m_openacc_p && OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_ALLOC)
        gx_hide_map_kind (clause);
      link = &OMP_CLAUSE_CHAIN (*link = clause);
    }
  *link = NULL_TREE;
}

/* Whether the pointer to SECTION must be mapped, even if no other member of
   its structure is.  */

bool
member_grouper::pointer_needed_p (const gx_mapped_item &section)
{
  gx_member_position at = gx_position_of (gx_section_member (section));
  if (lang_GNU_Fortran () || whole_structure_kind (at) != GOMP_MAP_ALLOC
      || OMP_CLAUSE_MAP_KIND (section.pointer) == GOMP_MAP_ALWAYS_POINTER)
    return true;

  /* OpenMP maps a variable whole if it has no clause.  */
  if (!m_openacc_p)
    return m_compute_p && !gx_in_variable_p (at);
  return !(m_enter_p || m_exit_p) || (gx_in_variable_p (at) && !at.in_array_p);
}

/* Add the pointers to the sections, and those on the way to each structure. */

void
member_grouper::add_pointers ()
{
  for (const gx_mapped_item &item : m_items)
    if (item.pointer)
      {
        add_pointer (gx_section_member (item), pointer_needed_p (item));
        if (section_count (item) == GX_COUNT_KEPT)
          add_count (gx_section_member (item));
      }
  for (const gx_mapped_item &item : m_items)
    if (item.pointer || gx_listed_member_p (item))
      for (gx_member_position at = gx_position_of (
               OMP_CLAUSE_DECL (item.pointer ? item.pointer : item.data));
           gx_behind_member_p (at); at = gx_position_of (at.origin))
        add_pointer (at.origin, m_compute_p
                                    && (lang_GNU_Fortran () || m_openacc_p
                                        || !gx_in_variable_p (
                                            gx_position_of (at.origin))));
}

/* Whether libgomp and the kernel can take the groups as they are.  */

bool
member_grouper::groups_fit_p ()
{
  /* A kernel has one address for each variable, and none for a stand-in.  */
  hash_set<tree> variables;
  for (member_group *group : m_groups)
    if (tree variable = leading_variable (group->position);
        used_p (variable)
        && (DECL_HAS_VALUE_EXPR_P (variable) || variables.add (variable)))
      return false;

  /* libgomp takes the members of one structure only in one list.  */
  hash_set<tree_operand_hash> origins;
  for (member_group *group : m_groups)
    if (!group->position.variable_offset)
      origins.add (group->position.origin);
  for (member_group *group : m_groups)
    if (group->position.variable_offset
        && origins.contains (group->position.origin))
      return false;
  return true;
}

/* Rewrite the clauses if they need it and allow it.  Return whether so.  */

bool
member_grouper::run ()
{
  if (!split_items () || !gcc_is_wrong_p ())
    return false;

  for (const gx_mapped_item &item : m_items)
    if (gx_listed_member_p (item) && !covered_p (OMP_CLAUSE_DECL (item.data)))
      if (!add_listed_member (copy_node (item.data)))
        return false;

  add_pointers ();
  if (!groups_fit_p ())
    return false;

  hash_set<tree_operand_hash> descriptors;
  for (const gx_mapped_item &item : m_items)
    if (item.pointer && !POINTER_TYPE_P (TREE_TYPE (gx_section_member (item))))
      descriptors.add (gx_section_member (item));
  for (member_group *group : m_groups)
    {
      for (auto [offset, clause] : group->members)
        if (!m_exit_p && OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_ALLOC
            && descriptors.contains (OMP_CLAUSE_DECL (clause)))
          OMP_CLAUSE_SET_MAP_KIND (clause, GOMP_MAP_TO);
      emit_group (*group);
    }

  emit_items ();
  return true;
}

/* A callback of walk_tree that repairs the directive at NODE, in the function
   DATA.  */

tree
group_directive_members (tree *node, int *, void *data)
{
  switch (TREE_CODE (*node))
    {
    case OMP_TARGET:
    case OMP_TARGET_DATA:
    case OACC_PARALLEL:
    case OACC_KERNELS:
    case OACC_SERIAL:
    case OACC_DATA:
    case OMP_TARGET_ENTER_DATA:
    case OMP_TARGET_EXIT_DATA:
    case OACC_ENTER_DATA:
    case OACC_EXIT_DATA:
      if (member_grouper (*node).run ())
        gx_remark (static_cast<tree> (data), EXPR_LOCATION (*node), "repair",
                   true,
                   "mapped the members of each structure together, with the"
                   " pointers to their sections");
      break;
    default:
      break;
    }
  return NULL_TREE;
}

} // namespace

GX_DEFINE_HOOK (group_members) (tree function)
{
  if (gx_function_changes (function).repair)
    walk_tree_without_duplicates (&DECL_SAVED_TREE (function),
                                  group_directive_members, function);
}
