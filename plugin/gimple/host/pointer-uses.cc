/* Find what a compute construct does with pointers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/pointer-uses.h"

/* Return A CODE B, where CODE adds, subtracts or multiplies.  */

static gx_first_value
combine_values (tree_code code, gx_first_value a, gx_first_value b)
{
  const int most_operations = 16;
  if (!a.offset || !b.offset || b.pointer || (a.pointer && code == MULT_EXPR)
      || a.size + b.size >= most_operations)
    return {};
  tree offset = size_binop (code, a.offset, b.offset);
  return { a.pointer, offset,
           TREE_CONSTANT (offset) ? 0 : a.size + b.size + 1 };
}

gx_pointer_uses::gx_pointer_uses (gomp_target *region)
{
  for (tree c = gimple_omp_target_clauses (region); c;
       c = OMP_CLAUSE_CHAIN (c))
    if (OMP_CLAUSE_CODE (c) == OMP_CLAUSE_FIRSTPRIVATE
        || OMP_CLAUSE_CODE (c) == OMP_CLAUSE_MAP)
      {
        tree decl = OMP_CLAUSE_DECL (c);
        if (!DECL_P (decl) || TREE_THIS_VOLATILE (decl))
          continue;
        if (POINTER_TYPE_P (TREE_TYPE (decl)))
          m_values.put (decl, { decl, size_zero_node, 0 });
        else if (INTEGRAL_TYPE_P (TREE_TYPE (decl))
                 && is_gimple_omp_oacc (region))
          m_values.put (decl, { NULL_TREE, fold_convert (sizetype, decl), 1 });
      }
  walk (gimple_omp_body (region));
}

/* Return the representative of VARIABLE's set.  */

tree
gx_pointer_uses::leader (tree variable)
{
  while (tree *parent = m_parents.get (variable))
    {
      if (tree *grandparent = m_parents.get (*parent))
        *parent = *grandparent;
      variable = *parent;
    }
  return variable;
}

/* Return the variable that holds the address which OPERAND is or contains.
   Return null if there is none, or if it is in memory behind a pointer.  */

tree
gx_pointer_uses::carrier (tree operand)
{
  if (!operand
      || !(POINTER_TYPE_P (TREE_TYPE (operand))
           || AGGREGATE_TYPE_P (TREE_TYPE (operand))))
    return NULL_TREE;
  bool address_p = TREE_CODE (operand) == ADDR_EXPR;
  tree base
      = get_base_address (address_p ? TREE_OPERAND (operand, 0) : operand);
  if (base && TREE_CODE (base) == MEM_REF)
    {
      base = TREE_OPERAND (base, 0);
      if (!address_p && TREE_CODE (TREE_TYPE (base)) != REFERENCE_TYPE)
        return NULL_TREE;
    }
  else if (base && address_p)
    m_assigned.add (base);
  return base && SSA_VAR_P (base) ? base : NULL_TREE;
}

/* Note that an address may flow between the operands A and B.  */

void
gx_pointer_uses::unite (tree a, tree b)
{
  a = carrier (a);
  b = carrier (b);
  if (!a || !b || (a = leader (a)) == (b = leader (b)))
    return;
  m_parents.put (a, b);
  if (m_dereferenced.contains (a))
    m_dereferenced.add (b);
}

bool
gx_pointer_uses::dereferenced_p (tree pointer)
{
  return m_dereferenced.contains (leader (pointer));
}

gx_first_value
gx_pointer_uses::value_of (tree operand)
{
  if (TREE_CODE (operand) == INTEGER_CST)
    return { NULL_TREE, fold_convert (sizetype, operand), 0 };
  gx_first_value *known = m_values.get (operand);
  return known ? *known : gx_first_value{};
}

/* Return the address of REF.  An unknown subscript is taken to be 0.  */

gx_first_value
gx_pointer_uses::address_of (tree ref)
{
  gx_first_value offset = value_of (size_zero_node);
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    if (TREE_CODE (ref) == COMPONENT_REF)
      offset = combine_values (
          PLUS_EXPR, offset, value_of (byte_position (TREE_OPERAND (ref, 1))));
    else if (TREE_CODE (ref) == ARRAY_REF)
      {
        gx_first_value step
            = combine_values (MULT_EXPR, value_of (TREE_OPERAND (ref, 1)),
                              value_of (array_ref_element_size (ref)));
        if (step.offset)
          offset = combine_values (PLUS_EXPR, offset, step);
      }
  if (TREE_CODE (ref) != MEM_REF)
    return {};
  offset
      = combine_values (PLUS_EXPR, offset, value_of (TREE_OPERAND (ref, 1)));
  return combine_values (PLUS_EXPR, value_of (TREE_OPERAND (ref, 0)), offset);
}

/* A callback of walk_stmt_load_store_ops for the access REF.  */

bool
gx_pointer_uses::visit_access (gimple *, tree base, tree ref, void *self)
{
  gx_pointer_uses &uses = *static_cast<gx_pointer_uses *> (self);
  if (TREE_CODE (base) != MEM_REF)
    return false;

  /* Loading the pointer that a reference is bound to is no use of it.  */
  tree pointer = TREE_OPERAND (base, 0);
  if (TREE_CODE (TREE_TYPE (pointer)) == REFERENCE_TYPE
      && POINTER_TYPE_P (TREE_TYPE (TREE_TYPE (pointer))))
    return false;
  if (tree variable = uses.carrier (pointer))
    uses.m_dereferenced.add (uses.leader (variable));
  if (gx_first_value address = uses.address_of (ref); address.pointer)
    uses.m_offsets.get_or_insert (address.pointer).safe_push (address.offset);
  return false;
}

void
gx_pointer_uses::scan_assignment (gassign *stmt)
{
  tree lhs = gimple_assign_lhs (stmt), first = gimple_assign_rhs1 (stmt);
  tree second = gimple_assign_rhs2 (stmt);
  unite (lhs, first);
  unite (lhs, second);
  unite (lhs, gimple_assign_rhs3 (stmt));
  unite (first, second);

  gx_first_value value = {};
  switch (tree_code code = gimple_assign_rhs_code (stmt))
    {
    case POINTER_PLUS_EXPR:
      code = PLUS_EXPR;
      [[fallthrough]];
    case PLUS_EXPR:
    case MINUS_EXPR:
    case MULT_EXPR:
      value = combine_values (code, value_of (first), value_of (second));
      break;
    case ADDR_EXPR:
      value = address_of (TREE_OPERAND (first, 0));
      break;
    case MEM_REF:
      if (tree from = TREE_OPERAND (first, 0);
          TREE_CODE (TREE_TYPE (from)) == REFERENCE_TYPE
          && POINTER_TYPE_P (TREE_TYPE (first)))
        value = value_of (from);
      break;
    default:
      if (gimple_assign_single_p (stmt) || CONVERT_EXPR_CODE_P (code))
        value = value_of (first);
    }
  if (SSA_VAR_P (lhs))
    m_values.put (lhs, value);
}

/* A callback of walk_gimple_seq for the statement at AT.  */

tree
gx_pointer_uses::visit (gimple_stmt_iterator *at, bool *handled_p,
                        walk_stmt_info *info)
{
  gx_pointer_uses &uses = *static_cast<gx_pointer_uses *> (info->info);
  gimple *stmt = gsi_stmt (*at);
  auto passed = [&uses] (tree argument) {
    if (tree variable = uses.carrier (argument))
      uses.m_dereferenced.add (uses.leader (variable));
  };
  if (is_gimple_assign (stmt) || is_gimple_call (stmt))
    {
      walk_stmt_load_store_ops (stmt, &uses, visit_access, visit_access);
      if (tree lhs = gimple_get_lhs (stmt))
        uses.m_assigned.add (lhs);
    }

  if (gassign *assignment = dyn_cast<gassign *> (stmt))
    uses.scan_assignment (assignment);
  else if (gcall *call = dyn_cast<gcall *> (stmt))
    {
      for (unsigned i = 0; i < gimple_call_num_args (call); i++)
        passed (gimple_call_arg (call, i));
      if (tree lhs = gimple_call_lhs (call))
        uses.m_values.remove (lhs);
    }
  else if (is_a<gcond *> (stmt))
    uses.unite (gimple_cond_lhs (stmt), gimple_cond_rhs (stmt));
  else if (gomp_atomic_load *load = dyn_cast<gomp_atomic_load *> (stmt))
    passed (gimple_omp_atomic_load_rhs (load));
  else if (is_a<gomp_for *> (stmt))
    {
      uses.walk (gimple_omp_for_pre_body (stmt));
      for (unsigned i = 0; i < gimple_omp_for_collapse (stmt); i++)
        {
          tree index = gimple_omp_for_index (stmt, i);
          tree first = gimple_omp_for_initial (stmt, i);
          tree bound = gimple_omp_for_final (stmt, i);
          if (TREE_CODE (first) == TREE_VEC || TREE_CODE (bound) == TREE_VEC)
            continue;
          uses.unite (index, first);
          uses.unite (index, bound);
          uses.m_values.put (index, uses.value_of (first));
        }
      uses.walk (gimple_omp_body (stmt));
      *handled_p = true;
    }
  return NULL_TREE;
}

void
gx_pointer_uses::walk (gimple_seq body)
{
  walk_stmt_info info = {};
  info.info = this;
  walk_gimple_seq (body, visit, NULL, &info);
}

auto_vec<tree>
gx_pointer_uses::offsets_from (tree pointer)
{
  const unsigned most_offsets = 3;
  auto_vec<tree> distinct;
  auto_vec<tree> *all = m_offsets.get (pointer);
  if (!all || std::any_of (all->begin (), all->end (), integer_zerop))
    return distinct;
  for (tree offset : *all)
    if (distinct.length () < most_offsets
        && std::none_of (distinct.begin (), distinct.end (), [=] (tree other) {
             return operand_equal_p (offset, other);
           }))
      distinct.safe_push (offset);
  return distinct;
}
