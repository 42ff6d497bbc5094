/* Read the items of a directive's data clauses.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/member-items.h"

tree
gx_bare_operand (tree t)
{
  for (;;)
    if (CONVERT_EXPR_P (t) || TREE_CODE (t) == NON_LVALUE_EXPR
        || TREE_CODE (t) == SAVE_EXPR || location_wrapper_p (t))
      t = TREE_OPERAND (t, 0);
    else if (TREE_CODE (t) == COMPOUND_EXPR)
      t = TREE_OPERAND (t, 1);
    else
      return t;
}

tree
gx_whole_array (tree ref)
{
  for (ref = gx_bare_operand (ref); TREE_CODE (ref) == ARRAY_REF;)
    ref = gx_bare_operand (TREE_OPERAND (ref, 0));
  return ref;
}

bool
gx_member_ref_p (tree ref)
{
  return TREE_CODE (gx_whole_array (ref)) == COMPONENT_REF;
}

tree
gx_structure_of (tree ref)
{
  for (ref = gx_whole_array (ref); TREE_CODE (ref) == COMPONENT_REF;)
    ref = gx_bare_operand (TREE_OPERAND (ref, 0));
  return ref;
}

bool
gx_dereference_p (tree t)
{
  return INDIRECT_REF_P (t) || TREE_CODE (t) == MEM_REF;
}

gx_member_position
gx_position_of (tree ref)
{
  gx_member_position at = {};
  auto add_offset = [&at] (tree bytes) {
    bytes = fold_convert (sizetype, bytes);
    if (TREE_CODE (bytes) == INTEGER_CST)
      at.offset += int_cst_value (bytes);
    else
      at.variable_offset
          = at.variable_offset
                ? size_binop (PLUS_EXPR, at.variable_offset, bytes)
                : bytes;
  };
  for (ref = gx_whole_array (ref);;
       ref = gx_bare_operand (TREE_OPERAND (ref, 0)))
    if (TREE_CODE (ref) == COMPONENT_REF)
      add_offset (byte_position (TREE_OPERAND (ref, 1)));
    else if (TREE_CODE (ref) == ARRAY_REF)
      {
        add_offset (size_binop (MULT_EXPR,
                                fold_convert (sizetype, TREE_OPERAND (ref, 1)),
                                array_ref_element_size (ref)));
        at.in_array_p = true;
      }
    else
      break;

  at.indirect_p = gx_dereference_p (ref);
  if (TREE_CODE (ref) == MEM_REF)
    add_offset (TREE_OPERAND (ref, 1));
  if (at.indirect_p)
    for (ref = gx_bare_operand (TREE_OPERAND (ref, 0));
         TREE_CODE (ref) == POINTER_PLUS_EXPR;
         ref = gx_bare_operand (TREE_OPERAND (ref, 0)))
      {
        add_offset (TREE_OPERAND (ref, 1));
        at.in_array_p = true;
      }
  at.origin = ref;
  return at;
}

bool
gx_descriptor_data_p (tree pointer)
{
  return lang_GNU_Fortran () && TREE_CODE (pointer) == COMPONENT_REF
         && id_equal (DECL_NAME (TREE_OPERAND (pointer, 1)), "data")
         && TREE_OPERAND (pointer, 1)
                == TYPE_FIELDS (DECL_CONTEXT (TREE_OPERAND (pointer, 1)))
         && VOID_TYPE_P (TREE_TYPE (TREE_TYPE (pointer)));
}

bool
gx_in_variable_p (const gx_member_position &at)
{
  return DECL_P (at.origin)
         && (!at.indirect_p
             || TREE_CODE (TREE_TYPE (at.origin)) == REFERENCE_TYPE);
}

bool
gx_behind_member_p (const gx_member_position &at)
{
  return at.indirect_p && gx_member_ref_p (at.origin)
         && !gx_descriptor_data_p (at.origin);
}

bool
gx_trailing_clause_p (tree clause)
{
  if (!clause || OMP_CLAUSE_CODE (clause) != OMP_CLAUSE_MAP)
    return false;
  switch (OMP_CLAUSE_MAP_KIND (clause))
    {
    case GOMP_MAP_POINTER:
    case GOMP_MAP_ALWAYS_POINTER:
    case GOMP_MAP_FIRSTPRIVATE_POINTER:
    case GOMP_MAP_FIRSTPRIVATE_REFERENCE:
    case GOMP_MAP_ATTACH_DETACH:
    case GOMP_MAP_ATTACH_ZERO_LENGTH_ARRAY_SECTION:
    case GOMP_MAP_POINTER_TO_ZERO_LENGTH_ARRAY_SECTION:
      return true;
    default:
      return gx_descriptor_clause_p (clause);
    }
}

bool
gx_bare_attachment_p (tree clause)
{
  return OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_ATTACH
         || OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_DETACH;
}

bool
gx_listed_member_p (const gx_mapped_item &item)
{
  return !item.pointer && item.last == item.data
         && !gx_bare_attachment_p (item.data)
         && gx_member_ref_p (OMP_CLAUSE_DECL (item.data));
}

tree
gx_section_member (const gx_mapped_item &item)
{
  tree ref = gx_bare_operand (OMP_CLAUSE_DECL (item.pointer));
  return gx_descriptor_data_p (ref) ? TREE_OPERAND (ref, 0) : ref;
}

/* Whether only members lead from a variable to the member REF.  */

static bool
plain_path_p (tree ref)
{
  tree origin = gx_position_of (ref).origin;
  while (gx_member_ref_p (origin))
    origin = gx_position_of (origin).origin;
  if (!gx_dereference_p (origin))
    return DECL_P (origin);
  tree reference = gx_bare_operand (TREE_OPERAND (origin, 0));
  return DECL_P (reference) && omp_privatize_by_reference (reference);
}

gx_mapped_items::gx_mapped_items (tree directive) : m_directive (directive)
{
  tree_code code = TREE_CODE (directive);
  m_compute_p = code == OMP_TARGET || code == OACC_PARALLEL
                || code == OACC_KERNELS || code == OACC_SERIAL;
  m_enter_p = code == OMP_TARGET_ENTER_DATA || code == OACC_ENTER_DATA;
  m_exit_p = code == OMP_TARGET_EXIT_DATA || code == OACC_EXIT_DATA;
  m_openacc_p = code != OMP_TARGET && code != OMP_TARGET_DATA
                && code != OMP_TARGET_ENTER_DATA
                && code != OMP_TARGET_EXIT_DATA;
  m_clauses = m_enter_p || m_exit_p ? &OMP_STANDALONE_CLAUSES (directive)
                                    : &OMP_CLAUSES (directive);
}

bool
gx_mapped_items::split_items ()
{
  for (tree c = *m_clauses; c; c = OMP_CLAUSE_CHAIN (c))
    {
      if (gx_beyond_model_p (c) && OMP_CLAUSE_CODE (c) == OMP_CLAUSE_MAP)
        return false;
      if (OMP_CLAUSE_CODE (c) != OMP_CLAUSE_MAP)
        {
          m_others.safe_push (c);
          if (OMP_CLAUSE_CODE (c) <= OMP_CLAUSE__CACHE_)
            m_named.add (OMP_CLAUSE_DECL (c));
          continue;
        }
      gx_mapped_item item = { c, c, NULL_TREE, NULL_TREE };
      m_named.add (gx_bare_operand (OMP_CLAUSE_DECL (c)));
      int others = 0;
      while (gx_trailing_clause_p (OMP_CLAUSE_CHAIN (c)))
        {
          item.last = c = OMP_CLAUSE_CHAIN (c);
          gomp_map_kind kind = OMP_CLAUSE_MAP_KIND (c);
          tree operand = gx_bare_operand (OMP_CLAUSE_DECL (c));
          m_named.add (operand);
          if (gx_descriptor_clause_p (c))
            item.descriptor = c;
          else if (!item.pointer && gx_member_ref_p (operand)
                   && (kind == GOMP_MAP_ATTACH_DETACH
                       || kind == GOMP_MAP_ALWAYS_POINTER)
                   && (!gx_descriptor_data_p (operand)
                       || gx_member_ref_p (TREE_OPERAND (operand, 0))))
            item.pointer = c;
          else
            others++;
        }
      if (item.pointer && others)
        return false;

      /* gfortran also attaches a section of an array that is the member.  */
      if (item.pointer
          && !POINTER_TYPE_P (TREE_TYPE (OMP_CLAUSE_DECL (item.pointer))))
        item = { item.data, item.data, NULL_TREE, NULL_TREE };
      if ((item.pointer || gx_listed_member_p (item))
          && OMP_CLAUSE_MAP_KIND (item.data) == GOMP_MAP_IF_PRESENT)
        return false;
      if (tree member = item.pointer ? item.pointer : item.data;
          (item.pointer || gx_listed_member_p (item))
          && !plain_path_p (OMP_CLAUSE_DECL (member)))
        return false;
      m_items.safe_push (item);
    }
  return true;
}

void
gx_mapped_items::note_coverage (const gx_mapped_item &item)
{
  if (gx_bare_attachment_p (item.data))
    return;
  tree object = gx_whole_array (OMP_CLAUSE_DECL (item.data));
  if (gx_listed_member_p (item))
    m_origins.add (gx_position_of (object).origin);
  if (item.pointer)
    m_pointers.add (gx_bare_operand (OMP_CLAUSE_DECL (item.pointer)));
  else if (!gx_dereference_p (object))
    m_objects.add (object);
  else
    m_pointers.add (gx_position_of (object).origin);
}

bool
gx_mapped_items::covered_p (tree ref)
{
  for (ref = gx_whole_array (ref); handled_component_p (ref);)
    {
      ref = gx_bare_operand (TREE_OPERAND (ref, 0));
      if (m_objects.contains (ref))
        return true;
    }
  return gx_dereference_p (ref)
         && m_pointers.contains (gx_position_of (ref).origin);
}

bool
gx_mapped_items::joined_p (tree ref)
{
  return covered_p (ref) || m_origins.contains (gx_position_of (ref).origin);
}
