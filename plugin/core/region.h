/* The host compiler's model of offload regions.

   The core IR is made after GCC has outlined and optimised a region, when its
   directives, loop indices and subscripts are gone.  This model keeps them, in
   the same form for C, C++ and Fortran:

       #pragma acc parallel loop         acc parallel
       for (i = 0; i < n; i++)             acc loop
         s += a[i + 1];                      for i = 0; i < n; step 1
                                               read a[i + 1]
                                               update s +

   A region is a tree of items, kept as an array in preorder.  So a subtree is
   a range of ids, and straight-line code runs in the order of the ids.
   Expressions are kept only for what locates data and counts iterations: not
   for other values that are stored, nor for the conditions of branches.

   gimple/host/lift-items.cc builds the model from GENERIC.  Whatever it cannot
   express is GX_EXPR_UNKNOWN.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_REGION_H
#define GX_CORE_REGION_H

#include "core/ir.h"

#include <stdio.h>

/* Which other names may reach the storage of a variable.  */
enum gx_aliases
{
  GX_ALIASES_ANY,       /* Any: it may be a part of another variable.  */
  GX_ALIASES_FORBIDDEN, /* None, by the rules on Fortran's arguments.  */
  GX_ALIASES_POINTERS,  /* Pointers, and the code of other functions.  */
  GX_ALIASES_NONE       /* None, and it ends with the function.  */
};

/* A variable.  There is one for each declaration, so compare their addresses.
 */
struct gx_symbol
{
  const char *name; /* The user's, or null if the compiler made it.  */
  bool scalar;      /* It is neither an array nor a structure.  */
  bool reference;   /* It is bound to an object that may have other names.  */
  enum gx_aliases aliases;
  bool argument;   /* It is a parameter that keeps the caller's value.  */
  bool automatic;  /* It is no reference, and only its name reaches it.  */
  bool arithmetic; /* It is a number of a type that every device has.  */
  int bits;        /* Of an integer; otherwise 0.  */
  bool is_unsigned;

  /* For a temporary that is assigned once: what it is assigned, as of that
     time.  Otherwise null.  */
  const struct gx_expr *value;
};

enum gx_expr_kind
{
  GX_EXPR_UNKNOWN,
  GX_EXPR_CONSTANT, /* VALUE.  */
  GX_EXPR_SYMBOL,   /* SYMBOL.  */

  /* Two operands.  Division truncates.  */
  GX_EXPR_ADD,
  GX_EXPR_SUB,
  GX_EXPR_MUL,
  GX_EXPR_DIV,
  GX_EXPR_MOD,
  GX_EXPR_SHL,
  GX_EXPR_SHR,
  GX_EXPR_AND,
  GX_EXPR_IOR,
  GX_EXPR_XOR,
  GX_EXPR_MIN,
  GX_EXPR_MAX,

  /* One operand.  */
  GX_EXPR_NEGATE,

  /* To the type NAME, which is null if no bits are lost.  VALUE is 1 if an
     integer is made from a value that is none.  */
  GX_EXPR_CONVERT,
  GX_EXPR_ADDRESS,
  GX_EXPR_TARGET, /* What a Fortran pointer or a C++ reference is bound to.  */
  GX_EXPR_DEREF,  /* What a pointer of C points at.  */
  GX_EXPR_MEMBER, /* The member NAME of a structure.  */

  /* An array or a pointer, then its subscripts in the order of the source.
     C's a[i][j] is an element of an element.  */
  GX_EXPR_ELEMENT,

  /* A Fortran array, then the distance in elements from its first.  This
     stands for an element whose subscripts cannot be told apart.  */
  GX_EXPR_OFFSET,

  /* The arguments of the function NAME, with any object first.  VALUE is 1 if
     there is such an object.  */
  GX_EXPR_CALL
};

/* An expression that would have more nodes is unknown.  This bounds the depth
   of all recursion on expressions.  */
#define GX_MAX_EXPR_SIZE 200

/* How a reference gets from its first operand to the object that it names. */
enum gx_route
{
  GX_ROUTE_PART,     /* The object is a part of the operand.  */
  GX_ROUTE_OVERLAID, /* A part that shares storage: of a union, a bit-field. */
  GX_ROUTE_OWNED,    /* Its own storage elsewhere, as of an allocatable.  */
  GX_ROUTE_RESTRICT, /* The operand is a pointer with "restrict".  */
  GX_ROUTE_POINTER,  /* The operand is any other pointer.  */
  GX_ROUTE_PUNNED    /* Likewise, and is taken for one to another array.  */
};

struct gx_expr
{
  enum gx_expr_kind kind;
  enum gx_route route;
  bool is_unsigned;
  int bits;   /* Of an integer result, or 0 if it is exact or no integer.  */
  bool wraps; /* It is computed modulo 2 to the BITS.  */
  int size;   /* The number of nodes, with those of temporaries' values.  */
  int64_t value;
  const struct gx_symbol *symbol;
  const char *name;
  int n_operands;
  const struct gx_expr *const *operands;
};

struct gx_clause
{
  const char *name;     /* GCC's, as in "collapse".  A data clause is "map". */
  const char *modifier; /* A map's kind or a reduction's operator; or null.  */
  const struct gx_expr
      *operand;                /* Or null.  A section is its first element. */
  const struct gx_expr *bytes; /* The size of a section, or null.  */
};

enum gx_item_kind
{
  /* These hold other items.  */
  GX_ITEM_FUNCTION,  /* The offloadable function NAME.  */
  GX_ITEM_CONSTRUCT, /* NAME, as in "omp teams".  A combined one is nested. */
  GX_ITEM_LOOP,
  GX_ITEM_ARM, /* Code that may or may not run.  */

  /* These access EXPR.  */
  GX_ITEM_READ,
  GX_ITEM_WRITE,
  GX_ITEM_UPDATE,  /* EXPR = EXPR CODE something.  */
  GX_ITEM_ADDRESS, /* Its address is taken.  */

  GX_ITEM_CALL, /* Of NAME, which is null for an asm or through a pointer.  */
  GX_ITEM_JUMP, /* A goto, break, continue or return.  */
  GX_ITEM_LABEL /* No jump to it comes before the item FIRST_JUMP.  */
};

/* The iterations of a loop: INDEX = FIRST; INDEX TEST BOUND; INDEX += STEP.
   The step of a pointer is in bytes.  Whether the body changes what BOUND and
   STEP read is for the user of the model to find out.  */
struct gx_iterations
{
  const struct gx_symbol *index; /* If this is null, so are the others.  */
  const struct gx_expr *first, *bound, *step;
  enum gx_code test; /* GX_CODE_OTHER if BOUND is unknown.  */
  bool directed; /* It is one of those that the directive around it binds.  */
};

struct gx_item
{
  enum gx_item_kind kind;
  gx_id parent;          /* GX_NONE for item 0.  */
  gx_id end;             /* The id after the last item that it holds.  */
  struct gx_place place; /* That of a loop is its test's.  */
  const char *name;
  const struct gx_expr *expr;
  enum gx_code code;
  bool pointer;   /* EXPR is a pointer, or an array with a descriptor.  */
  bool combined;  /* It is a later part of a combined construct of OpenMP's. */
  bool pure;      /* The call only computes a value from values.  */
  bool aloof;     /* It is known that the callee waits for no other thread. */
  int levels;     /* How many levels of parallelism the callee takes.  */
  bool otherwise; /* The arm runs just when the arm before it does not.  */

  /* By the rules on types, accesses of different classes cannot overlap.  One
     of class 0 can overlap any.  Those of pointers and reals are odd.  */
  int type_class;
  const struct gx_expr *value; /* What a write gives an integer variable.  */
  gx_id target; /* The label of a jump, or GX_NONE if that is not here.  */
  gx_id first_jump;
  struct gx_iterations loop;
  GX_VEC (struct gx_clause) clauses;
};

/* An automatic variable that is declared within the item SCOPE.  */
struct gx_declaration
{
  const struct gx_symbol *symbol;
  gx_id scope;
};

/* Item 0 is a compute construct or an offloadable function.  */
struct gx_host_region
{
  bool fortran;
  GX_VEC (struct gx_item) items;
  GX_VEC (struct gx_declaration) declarations;
};

/* region/expr.c.  */

extern const struct gx_expr gx_unknown_expr;

/* Return a copy of SHAPE in ARENA, with its own copy of the operands.  */
const struct gx_expr *gx_make_expr (struct gx_arena *arena,
                                    struct gx_expr shape);
const struct gx_expr *gx_constant_expr (struct gx_arena *arena, int64_t value);

/* Return A KIND B, in exact arithmetic, with the trivial cases folded.  KIND
   is GX_EXPR_ADD, GX_EXPR_SUB or GX_EXPR_MUL.  */
const struct gx_expr *gx_fold_expr (struct gx_arena *arena,
                                    enum gx_expr_kind kind,
                                    const struct gx_expr *a,
                                    const struct gx_expr *b);

/* Whether A and B are known, and written alike.  */
bool gx_same_expr_p (const struct gx_expr *a, const struct gx_expr *b);

/* Return the variable that the reference EXPR starts from, or null.  */
const struct gx_symbol *gx_root_symbol (const struct gx_expr *expr);

/* Return the longest part of the reference EXPR that ends in a member and has
   only constant subscripts, or null.  EXPR may be null.  */
const struct gx_expr *gx_member_of (const struct gx_expr *expr);

/* region/subscripts.c.  */

struct gx_division
{
  const struct gx_expr *quotient, *remainder;
};

/* Write EXPR as QUOTIENT * DIVISOR + REMAINDER, where the quotient comes from
   those terms of EXPR that visibly have DIVISOR as a factor.  */
struct gx_division gx_divide_expr (struct gx_arena *arena,
                                   const struct gx_expr *expr,
                                   const struct gx_expr *divisor);

/* Return EXPR / DIVISOR, or unknown if that leaves a remainder.  */
const struct gx_expr *gx_exact_quotient (struct gx_arena *arena,
                                         const struct gx_expr *expr,
                                         const struct gx_expr *divisor);

#define GX_MAX_RANK 15

/* Fortran stores the element with subscripts S at OFFSET plus the sum of
   S[D] * STRIDES[D].  LOWER holds the lower bounds.  */
struct gx_array_layout
{
  int rank;
  const struct gx_expr *offset, *strides[GX_MAX_RANK], *lower[GX_MAX_RANK];
};

/* Return the element of ARRAY, which has LAYOUT, that is stored at POSITION.
 */
const struct gx_expr *gx_delinearize (struct gx_arena *arena,
                                      const struct gx_expr *array,
                                      const struct gx_array_layout *layout,
                                      const struct gx_expr *position);

/* region/scalars.c.  */

/* What some code does with a scalar variable, by that name.  */
enum gx_scalar_use
{
  GX_SCALAR_UNUSED,
  GX_SCALAR_READ_ONLY,
  GX_SCALAR_WRITTEN_FIRST, /* Every read comes after a write.  */
  GX_SCALAR_REDUCTION,     /* It is only updated, and with one operator.  */
  GX_SCALAR_READ_WRITE,    /* It is written, and may be read before.  */
  GX_SCALAR_ESCAPES        /* Its address is taken.  */
};

/* Return the use of SYMBOL by the items that ITEM of REGION holds; in a loop,
   by one iteration.  For a reduction, set *CODE to the operator.  */
enum gx_scalar_use gx_use_of_scalar (const struct gx_host_region *region,
                                     gx_id item,
                                     const struct gx_symbol *symbol,
                                     enum gx_code *code);

/* region/print.c.  */

/* Return EXPR as the source of C or of FORTRAN would have it.  Return null if
   a part of it is unknown, or has no name of the user's.  */
const char *gx_spell_expr (struct gx_arena *arena, const struct gx_expr *expr,
                           bool fortran);

void gx_dump_host_region (FILE *out, const struct gx_host_region *region);

#endif
