/* The reductions of a flat version or a block version.

   Each lane reduces its iterations into a private copy.  The device combines
   the copies, and hands the total to one lane, which alone updates the
   original:

       result = .UNIQUE (UNSPEC, GX_FLAT_REDUCE, GX_FLAT_PLUS, 0, sum);
       if (IMAGPART_EXPR <result> != 0)
         original = original + REALPART_EXPR <result>;

   The device combines only numbers of 32 and 64 bits.  So narrow integers are
   extended, truth values become 0 and 1, and a complex sum is two real ones.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/flatten-builder.h"

tree
gx_reduction_type (tree clause)
{
  tree decl = OMP_CLAUSE_DECL (clause), type = TREE_TYPE (decl);
  return TYPE_MAIN_VARIANT (
      omp_privatize_by_reference (decl) ? TREE_TYPE (type) : type);
}

bool
gx_register_reduction_p (tree clause)
{
  tree decl = OMP_CLAUSE_DECL (clause);
  tree type = DECL_P (decl) ? gx_reduction_type (clause) : void_type_node;
  tree_code code = OMP_CLAUSE_REDUCTION_CODE (clause);
  if (TREE_CODE (type) == COMPLEX_TYPE
      && (code == PLUS_EXPR || code == MINUS_EXPR))
    type = TREE_TYPE (type);
  bool scalar_p
      = INTEGRAL_TYPE_P (type)
            ? TYPE_PRECISION (type) <= 64
            : TYPE_MODE (type) == TYPE_MODE (float_type_node)
                  || TYPE_MODE (type) == TYPE_MODE (double_type_node);
  return scalar_p && !AGGREGATE_TYPE_P (type)
         && !OMP_CLAUSE_REDUCTION_PLACEHOLDER (clause)
         && !OMP_CLAUSE_REDUCTION_TASK (clause)
         && !OMP_CLAUSE_REDUCTION_INSCAN (clause);
}

/* Return a reference to the variable of the reduction CLAUSE.  Inside the
   worksharing construct that is the lane's copy, and outside the original.  */

static tree
reduced_scalar (gx_flat_builder &b, tree clause)
{
  tree decl = OMP_CLAUSE_DECL (clause);
  return omp_privatize_by_reference (decl)
             ? build_simple_mem_ref (b.copy (decl))
             : decl;
}

void
gx_start_reduction (gx_flat_builder &b, tree clause)
{
  b.assign (reduced_scalar (b, clause),
            omp_reduction_init (clause, gx_reduction_type (clause)));
}

tree
gx_reduction_share (gx_flat_builder &b, tree clause)
{
  return b.copy (reduced_scalar (b, clause));
}

/* How the device combines a reduction.  */
struct flat_combination
{
  gx_flat_operator op;
  tree_code code; /* The same, for GCC.  */

  /* For a logical operator, the comparison with zero that gives a lane's
     number; else ERROR_MARK.  */
  tree_code test;
};

/* Return how to combine a reduction with the operator CODE on TYPE.  */

static flat_combination
combination_of (tree_code code, tree type)
{
  bool truth_p = TREE_CODE (type) == BOOLEAN_TYPE;
  switch (code)
    {
    case PLUS_EXPR:
    case MINUS_EXPR:
      if (!truth_p)
        return { GX_FLAT_PLUS, PLUS_EXPR, ERROR_MARK };
      [[fallthrough]];
    case TRUTH_ORIF_EXPR:
      return { GX_FLAT_IOR, BIT_IOR_EXPR, NE_EXPR };
    case TRUTH_ANDIF_EXPR:
      return { GX_FLAT_AND, BIT_AND_EXPR, NE_EXPR };
    case NE_EXPR:
    case EQ_EXPR:
      /* With .EQV., each false operand inverts the result.  */
      return { GX_FLAT_XOR, BIT_XOR_EXPR, code };
    case MULT_EXPR:
      return { GX_FLAT_MULT, code, ERROR_MARK };
    case MIN_EXPR:
      return { GX_FLAT_MIN, code, ERROR_MARK };
    case MAX_EXPR:
      return { GX_FLAT_MAX, code, ERROR_MARK };
    case BIT_AND_EXPR:
      return { GX_FLAT_AND, code, ERROR_MARK };
    case BIT_IOR_EXPR:
      return { GX_FLAT_IOR, code, ERROR_MARK };
    case BIT_XOR_EXPR:
      return { GX_FLAT_XOR, code, ERROR_MARK };
    default:
      gcc_unreachable ();
    }
}

/* Return a construct that runs UPDATE on a private copy of the variable of the
   reduction CLAUSE, which GCC then combines into the original atomically.  */

static gimple *
build_atomic_update (tree clause, gimple_seq update)
{
  tree clauses = copy_node (clause);
  OMP_CLAUSE_CHAIN (clauses)
      = build_omp_clause (OMP_CLAUSE_LOCATION (clause), OMP_CLAUSE_NOWAIT);
  return gimple_build_omp_scope (update, clauses);
}

/* Do as gx_finish_reduction, but only for PART of a complex number, unless
   that is ERROR_MARK.  */

static void
combine (gx_flat_builder &b, tree clause, tree share, gx_flat_marker kind,
         bool atomic_p, tree_code part)
{
  tree_code code = OMP_CLAUSE_REDUCTION_CODE (clause);
  auto part_of = [&] (tree_code which, tree x) {
    return which == ERROR_MARK
               ? x
               : b.copy (build1 (which, TREE_TYPE (TREE_TYPE (x)), x));
  };
  tree value = part_of (part, share), type = TREE_TYPE (value);
  flat_combination how = combination_of (code, type);
  bool logical_p = how.test != ERROR_MARK;

  /* Only a comparison needs the sign, and without one nothing overflows.  */
  bool signed_p
      = (code == MIN_EXPR || code == MAX_EXPR) && !TYPE_UNSIGNED (type);
  tree number = logical_p ? unsigned_type_node
                : SCALAR_FLOAT_TYPE_P (type)
                    ? type
                    : build_nonstandard_integer_type (
                        TYPE_PRECISION (type) > 32 ? 64 : 32, !signed_p);
  auto to_number = [&] (tree x, tree_code test) {
    return b.convert (
        number, logical_p ? b.binary (test, x, build_zero_cst (type)) : x);
  };
  tree result
      = b.marker (build_complex_type (number), kind,
                  build_int_cst (integer_type_node, how.op),
                  omp_reduction_init_op (UNKNOWN_LOCATION, how.code, number),
                  to_number (value, how.test));

  tree done = b.new_label ();
  b.jump (b.binary (NE_EXPR, part_of (IMAGPART_EXPR, result),
                    build_zero_cst (number)),
          false, done);
  gimple_seq before = std::exchange (b.seq, nullptr);
  tree original = b.copy (reduced_scalar (b, clause));
  tree total
      = b.binary (how.code, to_number (part_of (part, original), NE_EXPR),
                  part_of (REALPART_EXPR, result));
  total = b.compute (
      type, logical_p && SCALAR_FLOAT_TYPE_P (type) ? FLOAT_EXPR : NOP_EXPR,
      total);
  if (part != ERROR_MARK)
    total = b.compute (
        TREE_TYPE (share), COMPLEX_EXPR,
        part == REALPART_EXPR ? total : part_of (REALPART_EXPR, original),
        part == IMAGPART_EXPR ? total : part_of (IMAGPART_EXPR, original));
  b.assign (reduced_scalar (b, clause), total);
  gimple_seq update = std::exchange (b.seq, before);
  if (atomic_p)
    b.add (build_atomic_update (clause, update));
  else
    gimple_seq_add_seq_without_update (&b.seq, update);
  b.add (gimple_build_label (done));
}

void
gx_finish_reduction (gx_flat_builder &b, tree clause, tree share,
                     gx_flat_marker kind, bool atomic_p)
{
  if (TREE_CODE (TREE_TYPE (share)) != COMPLEX_TYPE)
    combine (b, clause, share, kind, atomic_p, ERROR_MARK);
  else
    for (tree_code part : { REALPART_EXPR, IMAGPART_EXPR })
      combine (b, clause, share, kind, atomic_p, part);
}
