/* Split the members that partitioned loops store by name off a private
   aggregate.

   The host's scalar replacement of aggregates keeps members in registers, and
   stores them back before each use of the whole.  In a partitioned loop all
   threads then store where the source only reads, and they would race if they
   shared the aggregate.  Such stores cannot be told from the user's.  So each
   member with a constant offset that a loop stores becomes a scalar, of which
   each thread keeps a copy.  That is correct for the user's stores too, since
   a scalar is merged at the join if its value is needed.

       fork vector                      fork vector
         v.a[i] = ...;                    v.a[i] = ...;
         v.x = x_1;                =>     v$x = x_1;
         f (v);                           tmp = v;
                                          tmp.x = v$x;
                                          f (tmp);

   Only a variable whose address is not taken is split, so that all accesses
   are known.  A member stays if an access with a variable index may reach it,
   or if one overlaps it in part.  SRA replaces none of those either.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/private-function.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/lift/locals.h"

namespace
{

/* An operand that refers to the variable.  Its extent is in bits.  */
struct member_access
{
  gimple *stmt;
  tree *operand;
  tree type;
  int64_t offset, size; /* Of all that it may reach.  */
  bool exact_p, write_p;
};

/* A member to split off: a store to it, and the scalar that takes its place.
 */
struct split_member : member_access
{
  tree scalar;
};

}

/* Add to ACCESSES the references to DECL in STMT.  Return false if STMT is of
   a kind that cannot be rewritten.  */

static bool
find_member_accesses (gimple *stmt, tree decl, vec<member_access> &accesses)
{
  if (is_gimple_debug (stmt) || gimple_clobber_p (stmt))
    return true;
  if (!is_a<greturn *> (stmt)
      && (stmt_ends_bb_p (stmt) || gimple_has_volatile_ops (stmt)
          || !(gimple_assign_single_p (stmt) || is_gimple_call (stmt))))
    return false;
  for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
    if (tree op = gimple_op (stmt, i); op && get_base_address (op) == decl)
      {
        poly_int64 offset, size, most;
        bool reverse_p;
        if (get_ref_base_and_extent (op, &offset, &size, &most, &reverse_p)
                != decl
            || reverse_p || !known_size_p (most))
          return false;
        accesses.safe_push ({ stmt, gimple_op_ptr (stmt, i), TREE_TYPE (op),
                              offset.to_constant (), most.to_constant (),
                              known_eq (size, most),
                              i == 0 && !is_a<greturn *> (stmt) });
      }
  return true;
}

static bool
accesses_overlap_p (const member_access &a, const member_access &b)
{
  return ranges_maybe_overlap_p (a.offset, a.size, b.offset, b.size);
}

/* Whether ACCESS fills the bytes of its type, as a bit-field does not.  */

static bool
whole_bytes_p (const member_access &access)
{
  return access.offset % BITS_PER_UNIT == 0
         && access.size == int_size_in_bytes (access.type) * BITS_PER_UNIT;
}

/* Whether ACCESS can be rewritten if the member that STORE writes is split
   off: it is apart from that member, is the same, or is an aggregate that
   holds it.  */

static bool
allows_split_p (const member_access &access, const member_access &store)
{
  if (!accesses_overlap_p (access, store))
    return true;
  if (!access.exact_p
      || !known_subrange_p (store.offset, store.size, access.offset,
                            access.size))
    return false;
  if (!is_gimple_reg_type (access.type))
    return whole_bytes_p (access);
  if (whole_bytes_p (store))
    return access.size == store.size && whole_bytes_p (access);
  return access.size == store.size && INTEGRAL_TYPE_P (store.type)
         && TYPE_PRECISION (store.type) == store.size
         && types_compatible_p (access.type, store.type);
}

/* Return a reference of TYPE to the bytes at OFFSET in the variable BASE.  */

static tree
bytes_at (tree base, tree type, int64_t offset)
{
  unsigned alignment
      = least_bit_hwi (offset * BITS_PER_UNIT | DECL_ALIGN (base));
  if (alignment < TYPE_ALIGN (type))
    type = build_aligned_type (type, alignment);
  return build2 (MEM_REF, type, build_fold_addr_expr (base),
                 build_int_cst (ptr_type_node, offset));
}

/* Add to SEQ a copy of MEMBER from its scalar to the variable BASE, or if not
   TO_BASE_P the other way.  BASE stands for the bits from START on.  */

static void
copy_member (gimple_seq *seq, const split_member &member, tree base,
             int64_t start, bool to_base_p)
{
  tree type = TREE_TYPE (member.scalar), value = make_ssa_name (type);
  int64_t offset = member.offset - start;
  tree part = whole_bytes_p (member)
                  ? bytes_at (base, type, offset / BITS_PER_UNIT)
                  : build3 (BIT_FIELD_REF, type, base,
                            bitsize_int (member.size), bitsize_int (offset));
  gimple_seq_add_stmt (
      seq, gimple_build_assign (value, to_base_p ? member.scalar : part));
  gimple_seq_add_stmt (
      seq, gimple_build_assign (to_base_p ? part : member.scalar, value));
}

static gimple *
build_end_of_life (tree decl)
{
  return gimple_build_assign (
      decl, build_clobber (TREE_TYPE (decl), gx_end_of_storage));
}

/* Rewrite ACCESS to DECL, which overlaps the split MEMBERS.  If FORKED_P,
   other threads may use DECL at the same time, so a read must not store in
   it.  */

static void
rewrite_member_access (const member_access &access, tree decl,
                       const vec<split_member> &members, bool forked_p)
{
  gimple_seq before = NULL, after = NULL;
  if (is_gimple_reg_type (access.type))
    {
      tree scalar = members[0].scalar;
      *access.operand = types_compatible_p (access.type, TREE_TYPE (scalar))
                            ? scalar
                            : bytes_at (scalar, access.type, 0);
    }
  else if (access.write_p || !forked_p)
    for (const split_member &member : members)
      copy_member (access.write_p ? &after : &before, member, decl, 0,
                   !access.write_p);
  else
    {
      tree copy = create_tmp_var (TYPE_MAIN_VARIANT (access.type));
      gimple_seq_add_stmt (&before,
                           gimple_build_assign (copy, *access.operand));
      for (const split_member &member : members)
        copy_member (&before, member, copy, access.offset, true);
      gimple_seq_add_stmt (&after, build_end_of_life (copy));
      *access.operand = copy;
    }
  if (gimple_assign_single_p (access.stmt))
    gimple_assign_set_rhs_code (access.stmt,
                                TREE_CODE (gimple_assign_rhs1 (access.stmt)));
  update_stmt (access.stmt);
  gimple_seq_set_location (before, gimple_location (access.stmt));
  gimple_seq_set_location (after, gimple_location (access.stmt));
  gimple_stmt_iterator at = gsi_for_stmt (access.stmt);
  gsi_insert_seq_before (&at, before, GSI_SAME_STMT);
  gsi_insert_seq_after (&at, after, GSI_SAME_STMT);
}

/* Return a scalar of TYPE, in memory, with the name and the scope of V.  Enter
   it in SCOPES.  */

static tree
make_member_scalar (gx_private_scopes &scopes, const gx_frame_variable &v,
                    tree type)
{
  tree scalar = create_tmp_var (TYPE_MAIN_VARIANT (type));
  TREE_ADDRESSABLE (scalar) = true;
  DECL_NAME (scalar) = DECL_NAME (v.decl);
  DECL_ARTIFICIAL (scalar) = DECL_ARTIFICIAL (v.decl);
  DECL_SOURCE_LOCATION (scalar) = DECL_SOURCE_LOCATION (v.decl);
  suppress_warning (scalar);
  if (unsigned *loop = scopes.loops.get (DECL_UID (v.decl)))
    scopes.loops.put (DECL_UID (scalar), unsigned (*loop));
  if (!VAR_P (v.decl) || scopes.outermost.contains (v.decl))
    scopes.outermost.add (scalar);
  for (gimple *stmt : v.mentions)
    if (gimple_clobber_p (stmt) && gimple_assign_lhs (stmt) == v.decl)
      {
        gimple_stmt_iterator at = gsi_for_stmt (stmt);
        gsi_insert_before (&at, build_end_of_life (scalar), GSI_SAME_STMT);
      }
  return scalar;
}

/* Return those of MEMBERS that ACCESS overlaps.  */

static auto_vec<split_member>
members_in (const member_access &access, const vec<split_member> &members)
{
  auto_vec<split_member> found;
  for (const split_member &member : members)
    if (accesses_overlap_p (access, member))
      found.safe_push (member);
  return found;
}

bool
gx_split_private_members (gx_private_draft &d, const gx_frame_variable &v,
                          gx_id scope, gimple_seq *on_entry)
{
  if (TREE_ADDRESSABLE (v.decl) || !AGGREGATE_TYPE_P (TREE_TYPE (v.decl)))
    return false;
  auto_vec<member_access> accesses;
  for (gimple *stmt : v.mentions)
    if (!find_member_accesses (stmt, v.decl, accesses))
      return false;
  auto forked_p = [&] (const member_access &access) {
    return d.under_p (access.stmt, scope) && d.nest_of (access.stmt) != scope;
  };
  auto_vec<split_member> members;
  for (const member_access &store : accesses)
    if (store.write_p && is_gimple_reg_type (store.type) && forked_p (store)
        && members_in (store, members).is_empty ()
        && std::all_of (accesses.begin (), accesses.end (),
                        [&] (const member_access &access) {
                          return allows_split_p (access, store);
                        }))
      members.safe_push (
          { store, make_member_scalar (d.scopes, v, store.type) });
  if (members.is_empty ())
    return false;

  for (const member_access &access : accesses)
    if (auto_vec<split_member> reached = members_in (access, members);
        !reached.is_empty ())
      rewrite_member_access (access, v.decl, reached, forked_p (access));
  if (TREE_CODE (v.decl) == PARM_DECL)
    for (const split_member &member : members)
      copy_member (on_entry, member, v.decl, 0, false);
  gx_remark (
      current_function_decl, DECL_SOURCE_LOCATION (v.decl), "repair", true,
      "split %u member%s off %s, so that threads do not race to"
      " store %s",
      members.length (), members.length () == 1 ? "" : "s",
      gx_quoted_name (cfun, v.decl), members.length () == 1 ? "it" : "them");
  return true;
}
