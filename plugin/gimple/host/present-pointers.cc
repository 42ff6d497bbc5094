/* Give a region the device's address for a pointer that is in no clause.

   In OpenACC, GCC passes the value of such a pointer as it is, unless a data
   construct around the region names it.  Other compilers look it up, and
   programs count on that.  libgomp has a kind of entry for "host_data
   if_present", which translates an address if it is mapped, and leaves any
   other, such as one of the device's, alone.  That is used here:

       parallel firstprivate(p)   =>   parallel map(if present: p[:0])
         p[i] = 0;                       p[i] = 0;

   The mapped data need not begin where the pointer points: it may be a section
   p[5:n], or some members of a structure.  So if the pointer itself is not
   present, the addresses of the region's first accesses are tried.  In OpenMP,
   where GCC looks pointers up by itself, that is done for members only.

   1. The pass present_pointers walks a region once, in order.  It unites the
      variables between which an address may flow, and evaluates the first
      iteration of each loop symbolically.
   2. It gives each pointer that is dereferenced a section of no length.
   3. The pass pointer_lookups sets the kind, which omplower does not accept,
      in the table that omplower has made for libgomp.

   A pointer that is only compared or stored keeps the host's value, as does
   one in an explicit firstprivate clause.  Data that the region's own clauses
   bring to the device is not found: libgomp looks these pointers up first.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

namespace
{

/* A value in the first iteration, which the host can compute: OFFSET, plus the
   variable POINTER unless that is null.  */
struct first_value
{
  tree pointer;
  tree offset; /* Of sizetype; null if the value is unknown.  */
  int size;    /* Its number of operations.  */
};

/* What a region does with pointers.  */
class pointer_uses
{
public:
  explicit pointer_uses (gomp_target *region);

  /* Whether the variable POINTER may be dereferenced, or may bound one that
     is.  */
  bool dereferenced_p (tree pointer);

  /* Whether the region may change the variable POINTER.  */
  bool
  assigned_p (tree pointer)
  {
    return m_assigned.contains (pointer);
  }

  /* Return the distances from POINTER of some accesses through it.  There are
     none if one of them is zero.  */
  auto_vec<tree> offsets_from (tree pointer);

private:
  static tree visit (gimple_stmt_iterator *at, bool *handled_p,
                     walk_stmt_info *info);
  static bool visit_access (gimple *, tree, tree ref, void *self);
  void walk (gimple_seq body);
  void scan_assignment (gassign *stmt);
  tree leader (tree variable);
  tree carrier (tree operand);
  void unite (tree a, tree b);
  first_value value_of (tree operand);
  first_value address_of (tree ref);

  hash_map<tree, tree> m_parents; /* A forest of disjoint sets.  */
  hash_set<tree> m_dereferenced;  /* Their leaders, and former leaders.  */
  hash_set<tree> m_assigned;
  hash_map<tree, first_value> m_values;
  hash_map<tree, auto_vec<tree>> m_offsets;
};

/* Return A CODE B, where CODE adds, subtracts or multiplies.  */

first_value
combine_values (tree_code code, first_value a, first_value b)
{
  const int most_operations = 16;
  if (!a.offset || !b.offset || b.pointer || (a.pointer && code == MULT_EXPR)
      || a.size + b.size >= most_operations)
    return {};
  tree offset = size_binop (code, a.offset, b.offset);
  return { a.pointer, offset,
           TREE_CONSTANT (offset) ? 0 : a.size + b.size + 1 };
}

pointer_uses::pointer_uses (gomp_target *region)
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
pointer_uses::leader (tree variable)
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
pointer_uses::carrier (tree operand)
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
pointer_uses::unite (tree a, tree b)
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
pointer_uses::dereferenced_p (tree pointer)
{
  return m_dereferenced.contains (leader (pointer));
}

first_value
pointer_uses::value_of (tree operand)
{
  if (TREE_CODE (operand) == INTEGER_CST)
    return { NULL_TREE, fold_convert (sizetype, operand), 0 };
  first_value *known = m_values.get (operand);
  return known ? *known : first_value{};
}

/* Return the address of REF.  An unknown subscript is taken to be 0.  */

first_value
pointer_uses::address_of (tree ref)
{
  first_value offset = value_of (size_zero_node);
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    if (TREE_CODE (ref) == COMPONENT_REF)
      offset = combine_values (
          PLUS_EXPR, offset, value_of (byte_position (TREE_OPERAND (ref, 1))));
    else if (TREE_CODE (ref) == ARRAY_REF)
      {
        first_value step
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
pointer_uses::visit_access (gimple *, tree base, tree ref, void *self)
{
  pointer_uses &uses = *static_cast<pointer_uses *> (self);
  if (TREE_CODE (base) != MEM_REF)
    return false;

  /* Loading the pointer that a reference is bound to is no use of it.  */
  tree pointer = TREE_OPERAND (base, 0);
  if (TREE_CODE (TREE_TYPE (pointer)) == REFERENCE_TYPE
      && POINTER_TYPE_P (TREE_TYPE (TREE_TYPE (pointer))))
    return false;
  if (tree variable = uses.carrier (pointer))
    uses.m_dereferenced.add (uses.leader (variable));
  if (first_value address = uses.address_of (ref); address.pointer)
    uses.m_offsets.get_or_insert (address.pointer).safe_push (address.offset);
  return false;
}

void
pointer_uses::scan_assignment (gassign *stmt)
{
  tree lhs = gimple_assign_lhs (stmt), first = gimple_assign_rhs1 (stmt);
  tree second = gimple_assign_rhs2 (stmt);
  unite (lhs, first);
  unite (lhs, second);
  unite (lhs, gimple_assign_rhs3 (stmt));
  unite (first, second);

  first_value value = {};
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
pointer_uses::visit (gimple_stmt_iterator *at, bool *handled_p,
                     walk_stmt_info *info)
{
  pointer_uses &uses = *static_cast<pointer_uses *> (info->info);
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
pointer_uses::walk (gimple_seq body)
{
  walk_stmt_info info = {};
  info.info = this;
  walk_gimple_seq (body, visit, NULL, &info);
}

auto_vec<tree>
pointer_uses::offsets_from (tree pointer)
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

/* Return a call of the function NAME of libgomp, which returns an int, with
   the arguments A and B if they are not null.  */

tree
libgomp_call (const char *name, tree a = NULL_TREE, tree b = NULL_TREE)
{
  tree type = build_function_type_list (
      integer_type_node, a ? TREE_TYPE (a) : NULL_TREE,
      b ? TREE_TYPE (b) : NULL_TREE, NULL_TREE);
  return build_call_expr (build_fn_decl (name, type), !!a + !!b, a, b);
}

/* Return the distance from ADDRESS at which REGION's device has data: 0 or one
   of OFFSETS.  It is also 0 if there is none.  */

tree
distance_to_data (gomp_target *region, tree address, const vec<tree> &offsets)
{
  tree clauses = gimple_omp_target_clauses (region);
  auto present_p = [=] (tree offset) {
    tree at = fold_build_pointer_plus (address, unshare_expr (offset));
    tree device = omp_find_clause (clauses, OMP_CLAUSE_DEVICE);
    tree call = is_gimple_omp_oacc (region)
                    ? libgomp_call ("acc_is_present", at, size_one_node)
                    : libgomp_call (
                        "omp_target_is_present", at,
                        device ? fold_convert (integer_type_node,
                                               OMP_CLAUSE_DEVICE_ID (device))
                               : libgomp_call ("omp_get_default_device"));
    return build2 (NE_EXPR, boolean_type_node, call, integer_zero_node);
  };
  tree distance = size_zero_node;
  for (unsigned i = offsets.length (); i-- > 0;)
    distance = build3 (COND_EXPR, sizetype, present_p (offsets[i]),
                       unshare_expr (offsets[i]), distance);
  distance = build3 (COND_EXPR, sizetype, present_p (size_zero_node),
                     size_zero_node, distance);
  if (tree condition = omp_find_clause (clauses, OMP_CLAUSE_IF))
    distance = build3 (COND_EXPR, sizetype, OMP_CLAUSE_IF_EXPR (condition),
                       distance, size_zero_node);
  return distance;
}

/* Whether CLAUSE and the next are what GCC makes to look a pointer up.  */

bool
lookup_clauses_p (tree clause)
{
  tree next = OMP_CLAUSE_CHAIN (clause);
  return OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_MAP
         && OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_ALLOC
         && OMP_CLAUSE_MAP_MAYBE_ZERO_LENGTH_ARRAY_SECTION (clause)
         && integer_zerop (OMP_CLAUSE_SIZE (clause)) && next
         && OMP_CLAUSE_CODE (next) == OMP_CLAUSE_MAP
         && OMP_CLAUSE_MAP_KIND (next) == GOMP_MAP_FIRSTPRIVATE_POINTER
         && integer_zerop (OMP_CLAUSE_SIZE (next));
}

/* Return the type of DECL if it is a pointer to data, or of the pointer that
   it is a reference to.  Otherwise return null.  */

tree
data_pointer_type (tree decl)
{
  tree type = TREE_TYPE (decl);
  if (TREE_CODE (type) == REFERENCE_TYPE)
    type = TREE_TYPE (type);
  return DECL_P (decl) && TREE_CODE (type) == POINTER_TYPE
                 && !FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type))
             ? type
             : NULL_TREE;
}

/* Whether CLAUSE of REGION is what GCC adds for a pointer in no clause.  */

bool
unlisted_pointer_p (gomp_target *region, tree clause)
{
  bool implicit_p
      = OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_FIRSTPRIVATE
            ? OMP_CLAUSE_FIRSTPRIVATE_IMPLICIT (clause)
            : OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_MAP
                  && OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_FORCE_TOFROM;
  return implicit_p && is_gimple_omp_oacc (region)
         && data_pointer_type (OMP_CLAUSE_DECL (clause))
         && !lookup_attribute ("omp declare target",
                               DECL_ATTRIBUTES (OMP_CLAUSE_DECL (clause)));
}

/* Rewrites the clauses of one compute construct.  */
class pointer_translator
{
public:
  /* DISPLACED_P says that a section in a data construct around REGION may not
     begin at 0.  */
  pointer_translator (gomp_target *region, bool displaced_p)
      : m_region (region), m_displaced_p (displaced_p)
  {
  }

  void run (gimple_stmt_iterator *at);

private:
  pointer_uses &uses ();
  tree compute (tree value);
  void set_lookup (tree section, tree pointer);
  tree new_lookup (tree decl, tree rest);
  bool misses_data_p (tree decl);

  gomp_target *m_region;
  bool m_displaced_p;
  std::unique_ptr<pointer_uses> m_uses;
  gimple_seq m_before = NULL;
  auto_vec<tree> m_biases; /* The clauses that pass them.  */
};

pointer_uses &
pointer_translator::uses ()
{
  if (!m_uses)
    m_uses = std::make_unique<pointer_uses> (m_region);
  return *m_uses;
}

/* Return a variable that is given VALUE just before the region.  */

tree
pointer_translator::compute (tree value)
{
  tree variable = create_tmp_var (TREE_TYPE (value));
  gimplify_assign (variable, value, &m_before);
  return variable;
}

/* Make the clause SECTION look up the data of the variable in the clause
   POINTER.  */

void
pointer_translator::set_lookup (tree section, tree pointer)
{
  tree decl = OMP_CLAUSE_DECL (pointer);
  tree address = compute (fold_convert (
      ptr_type_node, TREE_CODE (TREE_TYPE (decl)) == REFERENCE_TYPE
                         ? build_simple_mem_ref (decl)
                         : decl));
  OMP_CLAUSE_SIZE (pointer) = size_zero_node;
  if (auto_vec<tree> offsets = uses ().offsets_from (decl);
      !offsets.is_empty ())
    {
      tree bias = compute (distance_to_data (m_region, address, offsets));
      address = compute (fold_build_pointer_plus (address, bias));
      OMP_CLAUSE_SIZE (pointer) = bias;

      bool openacc_p = is_gimple_omp_oacc (m_region);
      tree passed = build_omp_clause (OMP_CLAUSE_LOCATION (section),
                                      openacc_p ? OMP_CLAUSE_MAP
                                                : OMP_CLAUSE_FIRSTPRIVATE);
      if (openacc_p)
        {
          OMP_CLAUSE_SET_MAP_KIND (passed, GOMP_MAP_TO);
          OMP_CLAUSE_SIZE (passed) = TYPE_SIZE_UNIT (sizetype);
        }
      OMP_CLAUSE_DECL (passed) = bias;
      m_biases.safe_push (passed);
    }
  OMP_CLAUSE_DECL (section)
      = build2 (MEM_REF, char_type_node, address,
                build_int_cst (build_pointer_type (char_type_node), 0));
}

/* Return clauses that look up the pointer DECL, followed by REST.  The first
   has a type, by which the pass pointer_lookups knows it.  */

tree
pointer_translator::new_lookup (tree decl, tree rest)
{
  location_t location = gimple_location (m_region);
  tree section = build_omp_clause (location, OMP_CLAUSE_MAP);
  tree pointer = build_omp_clause (location, OMP_CLAUSE_MAP);
  TREE_TYPE (section) = TREE_TYPE (decl);
  OMP_CLAUSE_SET_MAP_KIND (section, GOMP_MAP_ALLOC);
  OMP_CLAUSE_MAP_MAYBE_ZERO_LENGTH_ARRAY_SECTION (section) = true;
  OMP_CLAUSE_SIZE (section) = size_zero_node;
  OMP_CLAUSE_CHAIN (section) = pointer;
  OMP_CLAUSE_SET_MAP_KIND (pointer, GOMP_MAP_FIRSTPRIVATE_POINTER);
  OMP_CLAUSE_DECL (pointer) = decl;
  OMP_CLAUSE_CHAIN (pointer) = rest;
  set_lookup (section, pointer);
  gx_remark (current_function_decl, location, "repair", true,
             "passed the device's address for the pointer '%s', if its data is"
             " present",
             lang_hooks.decl_printable_name (decl, 0));
  return section;
}

/* Whether GCC's own lookup of DECL may miss data that the region needs.  */

bool
pointer_translator::misses_data_p (tree decl)
{
  tree type = data_pointer_type (decl);
  return type && (TREE_CODE (TREE_TYPE (type)) == RECORD_TYPE || m_displaced_p)
         && !uses ().offsets_from (decl).is_empty ();
}

/* Rewrite the region, which is at AT.  */

void
pointer_translator::run (gimple_stmt_iterator *at)
{
  push_gimplify_context ();
  auto_vec<tree> unlisted;
  tree *clauses = gimple_omp_target_clauses_ptr (m_region);
  for (tree *link = clauses; tree c = *link;)
    if (unlisted_pointer_p (m_region, c)
        && uses ().dereferenced_p (OMP_CLAUSE_DECL (c))
        && !(OMP_CLAUSE_CODE (c) == OMP_CLAUSE_MAP
             && uses ().assigned_p (OMP_CLAUSE_DECL (c))))
      {
        unlisted.safe_push (OMP_CLAUSE_DECL (c));
        *link = OMP_CLAUSE_CHAIN (c);
      }
    else
      {
        if (lookup_clauses_p (c)
            && misses_data_p (OMP_CLAUSE_DECL (OMP_CLAUSE_CHAIN (c))))
          set_lookup (c, OMP_CLAUSE_CHAIN (c));
        link = &OMP_CLAUSE_CHAIN (c);
      }

  /* libgomp takes these only before anything that it has to allocate.  */
  for (tree decl : unlisted)
    *clauses = new_lookup (decl, *clauses);
  while (*clauses)
    clauses = &OMP_CLAUSE_CHAIN (*clauses);
  for (tree clause : m_biases)
    clauses = &OMP_CLAUSE_CHAIN (*clauses = clause);

  gbind *bind = NULL;
  if (m_before)
    {
      annotate_all_with_location (m_before, gimple_location (m_region));
      bind = gimple_build_bind (NULL_TREE, m_before, NULL_TREE);
      gsi_replace (at, bind, false);
      gimple_bind_add_stmt (bind, m_region);
    }
  pop_gimplify_context (bind);
}

/* Whether CLAUSE maps a section that may not begin where its pointer points.
 */

bool
displaced_section_p (tree clause)
{
  if (OMP_CLAUSE_CODE (clause) != OMP_CLAUSE_MAP
      || TREE_CODE (OMP_CLAUSE_DECL (clause)) != MEM_REF)
    return false;
  tree address = TREE_OPERAND (OMP_CLAUSE_DECL (clause), 0);
  return !integer_zerop (TREE_OPERAND (OMP_CLAUSE_DECL (clause), 1))
         || (TREE_CODE (address) == SSA_NAME
             && !gimple_assign_single_p (SSA_NAME_DEF_STMT (address)));
}

/* A callback of walk_gimple_seq that rewrites the construct at AT.  INFO says
   whether an earlier one had a displaced section.  */

tree
translate_pointers_at (gimple_stmt_iterator *at, bool *handled_p,
                       walk_stmt_info *info)
{
  bool &displaced_p = *static_cast<bool *> (info->info);
  gomp_target *stmt = dyn_cast<gomp_target *> (gsi_stmt (*at));
  if (!stmt)
    return NULL_TREE;
  *handled_p = is_gimple_omp_offloaded (stmt);
  tree clauses = gimple_omp_target_clauses (stmt);
  tree device = omp_find_clause (clauses, OMP_CLAUSE_DEVICE);
  if (*handled_p && !(device && OMP_CLAUSE_DEVICE_ANCESTOR (device)))
    pointer_translator (stmt, displaced_p).run (at);
  else if (gimple_omp_target_kind (stmt) == GF_OMP_TARGET_KIND_OACC_DATA)
    for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
      displaced_p |= displaced_section_p (c);
  return NULL_TREE;
}

/* Fortran has no such pointers, and a device cannot ask what is present.  */

bool
pointers_repaired_p (function *fun)
{
  return (flag_openacc || flag_openmp) && !lang_GNU_Fortran ()
         && !cgraph_node::get (fun->decl)->offloadable
         && gx_function_changes (fun->decl).repair;
}

void
translate_pointers (function *fun)
{
  if (!pointers_repaired_p (fun))
    return;
  bool displaced_p = false;
  gimple_seq body = gimple_body (fun->decl);
  walk_stmt_info info = {};
  info.info = &displaced_p;
  walk_gimple_seq_mod (&body, translate_pointers_at, NULL, &info);
  gimple_set_body (fun->decl, body);
}

/* A callback of walk_gimple_seq that sets the kinds of the lookups of the
   construct at AT.  Theirs are the first entries of its table.  */

tree
set_lookup_kinds_at (gimple_stmt_iterator *at, bool *, walk_stmt_info *)
{
  gomp_target *stmt = dyn_cast<gomp_target *> (gsi_stmt (*at));
  if (!stmt || !gimple_omp_target_data_arg (stmt))
    return NULL_TREE;
  tree kinds = TREE_VEC_ELT (gimple_omp_target_data_arg (stmt), 2);
  tree type = TREE_TYPE (TREE_TYPE (kinds));
  tree kind = build_int_cst (type, GOMP_MAP_USE_DEVICE_PTR_IF_PRESENT);
  unsigned entry = 0;
  for (tree c = gimple_omp_target_clauses (stmt);
       c && OMP_CLAUSE_CODE (c) == OMP_CLAUSE_MAP; c = OMP_CLAUSE_CHAIN (c))
    {
      if (OMP_CLAUSE_MAP_KIND (c) == GOMP_MAP_FIRSTPRIVATE_POINTER)
        continue;
      if (TREE_TYPE (c) && TREE_STATIC (kinds))
        CONSTRUCTOR_ELT (DECL_INITIAL (kinds), entry)->value = kind;
      else if (TREE_TYPE (c))
        gsi_insert_before (
            at,
            gimple_build_assign (
                build4 (ARRAY_REF, type, kinds, size_int (entry), NULL, NULL),
                kind),
            GSI_SAME_STMT);
      entry++;
    }
  return NULL_TREE;
}

void
set_lookup_kinds (function *fun)
{
  if (!flag_openacc || !pointers_repaired_p (fun))
    return;
  gimple_seq body = gimple_body (fun->decl);
  walk_stmt_info info = {};
  walk_gimple_seq_mod (&body, set_lookup_kinds_at, NULL, &info);
  gimple_set_body (fun->decl, body);
}

} // namespace

GX_DEFINE_PASS (present_pointers) = { .run = translate_pointers };
GX_DEFINE_PASS (pointer_lookups) = { .run = set_lookup_kinds };
