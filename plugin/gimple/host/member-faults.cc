/* Tell which directives with members GCC's gimplifier may get wrong.

   Its list is right for members of variables alone.  In C and C++ it is also
   right for sections alone, if their structure is mapped before them or is a
   variable, and if the kernels use nothing else of it.  Where gfortran
   attaches OpenMP's sections, the list is right unless a structure has a
   variable subscript or is behind a member; and gfortran has its own rules for
   the structures in an allocatable array.

   In later versions of gcc and g++, "enter data" and "exit data" of a section
   alone count a reference to its structure.  One that also names the structure
   counts only one in all.  So this never copies s back:

       enter data map(to: s, s.v[:n])
       exit data map(from: s.v[:n])
       exit data map(from: s)

   The section alone must keep its count wherever its partner may be in another
   object.  So it is wrong only if the type is defined in the main source file
   and is passed to no other, and if all that the unit has in the other
   direction names the structure too.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/member-items.h"

namespace
{

/* Whether a Fortran descriptor lies on the way to AT.  */

bool
behind_descriptor_p (gx_member_position at)
{
  for (; at.indirect_p; at = gx_position_of (at.origin))
    if (gx_descriptor_data_p (at.origin))
      return true;
  return false;
}

/* How the unit's standalone directives move the sections behind one type of
   structure.  The index is whether they exit.  */
struct section_moves
{
  bool alone_p[2];
  bool joined_p[2]; /* With some or all of the structure.  */
  bool shared_p;    /* A function of another unit may be passed one.  */
};

typedef hash_map<int_hash<unsigned, 0>, section_moves> moves_by_type;

tree
section_field (const gx_mapped_item &item)
{
  return TREE_OPERAND (gx_whole_array (gx_section_member (item)), 1);
}

/* Return the TYPE_UID of the structure that ITEM's section is behind.  */

unsigned
structure_id (const gx_mapped_item &item)
{
  return TYPE_UID (TYPE_MAIN_VARIANT (DECL_CONTEXT (section_field (item))));
}

struct move_reader : gx_mapped_items
{
  explicit move_reader (tree directive) : gx_mapped_items (directive) {}

  void
  add_to (moves_by_type &moves)
  {
    if (!split_items ())
      return;
    for (const gx_mapped_item &item : m_items)
      note_coverage (item);
    for (const gx_mapped_item &item : m_items)
      if (item.pointer)
        {
          section_moves &known = moves.get_or_insert (structure_id (item));
          (shares_count_p (gx_section_member (item)) ? known.joined_p
                                                     : known.alone_p)[m_exit_p]
              = true;
        }
  }
};

/* Note in MOVES the structures whose addresses CALL passes to another unit. */

void
note_arguments (tree call, moves_by_type &moves)
{
  tree callee = get_callee_fndecl (call);
  if (callee && (DECL_INITIAL (callee) || fndecl_built_in_p (callee)))
    return;
  for (int i = 0; i < call_expr_nargs (call); i++)
    if (tree type = TREE_TYPE (CALL_EXPR_ARG (call, i));
        POINTER_TYPE_P (type) && TREE_CODE (TREE_TYPE (type)) == RECORD_TYPE)
      moves.get_or_insert (TYPE_UID (TYPE_MAIN_VARIANT (TREE_TYPE (type))))
          .shared_p
          = true;
}

/* Return the moves of the whole unit.  The first call must come before any
   function with such a directive is gimplified.  */

moves_by_type &
unit_moves ()
{
  static moves_by_type *moves;
  if (moves)
    return *moves;
  moves = new moves_by_type;
  auto read = [] (tree *node, int *, void *) {
    if (TREE_CODE (*node) == OMP_TARGET_ENTER_DATA
        || TREE_CODE (*node) == OMP_TARGET_EXIT_DATA
        || TREE_CODE (*node) == OACC_ENTER_DATA
        || TREE_CODE (*node) == OACC_EXIT_DATA)
      move_reader (*node).add_to (*moves);
    else if (TREE_CODE (*node) == CALL_EXPR)
      note_arguments (*node, *moves);
    return NULL_TREE;
  };
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (DECL_SAVED_TREE (node->decl))
      walk_tree_without_duplicates (&DECL_SAVED_TREE (node->decl), read, NULL);
  return *moves;
}

} // namespace

gx_section_count
gx_mapped_items::section_count (const gx_mapped_item &section)
{
  if (!gx_sections_count_p (m_openacc_p) || !(m_enter_p || m_exit_p)
      || lang_GNU_Fortran ())
    return GX_COUNT_NONE;
  const section_moves *moves = unit_moves ().get (structure_id (section));
  if (shares_count_p (gx_section_member (section)))
    return GX_COUNT_NONE;
  const char *file = DECL_SOURCE_FILE (section_field (section));
  return file && strcmp (file, main_input_filename) == 0 && moves
                 && !moves->shared_p && moves->joined_p[!m_exit_p]
                 && !moves->alone_p[!m_exit_p]
             ? GX_COUNT_DROPPED
             : GX_COUNT_KEPT;
}

bool
gx_mapped_items::gcc_is_wrong_p ()
{
  bool members_p = false, sections_p = false, wrong_p = false;
  bool remote_p = false, described_p = false;
  auto_vec<tree> uncovered; /* The pointers that no earlier item maps.  */
  for (const gx_mapped_item &item : m_items)
    {
      if (item.pointer || gx_listed_member_p (item))
        {
          tree ref = OMP_CLAUSE_DECL (item.pointer ? item.pointer : item.data);
          gx_member_position at = gx_position_of (ref);
          remote_p |= at.variable_offset || gx_behind_member_p (at);
          described_p |= behind_descriptor_p (at);
          (item.pointer ? sections_p : members_p) = true;
          if (!item.pointer)
            wrong_p |= at.indirect_p || at.in_array_p
                       || gx_trailing_clause_p (OMP_CLAUSE_CHAIN (item.data));
          else if (!covered_p (ref))
            uncovered.safe_push (ref);
        }
      note_coverage (item);
    }
  if (gx_gfortran_attaches_p && lang_GNU_Fortran () && !m_openacc_p)
    return remote_p && !described_p;
  for (const gx_mapped_item &item : m_items)
    wrong_p |= item.pointer && section_count (item) == GX_COUNT_DROPPED;
  for (tree pointer : uncovered)
    if (gx_member_position at = gx_position_of (pointer); m_enter_p)
      wrong_p |= m_openacc_p && covered_p (pointer);
    else if (!m_exit_p)
      wrong_p |= !gx_in_variable_p (at) || at.in_array_p
                 || whole_structure_kind (at) != GOMP_MAP_ALLOC;
  return wrong_p || (sections_p && (members_p || lang_GNU_Fortran ()));
}
