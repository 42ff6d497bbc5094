/* Loop-carried dependences, on the host's model of regions.

   The question is whether two iterations of one loop can access the same
   memory, one of them to write it, while all loops around it stand still.  It
   can be asked of any GX_ITEM_LOOP, whatever its directive:

       const struct gx_uses *uses = gx_index_uses (arena, region);
       struct gx_carried found = gx_test_loop (arena, uses, loop);

       for (i = 1; i < n; i++)
         a[i * m] += t;            unknown: m may be 0
         b[i] = b[i - 1];          dependent: i = 1 and i = 2, if n = 3
         c[i] = d[i];              unknown; independent if c and d are apart
         t = e[i], s += t;         independent; t is private, s a reduction

   "Independent" is a proof, and "dependent" comes with a witness that has been
   checked.  The arithmetic is exact, and follows the wrapping of types that
   are narrower than an address.  Both answers take it that the program is
   valid: no signed overflow, no subscript beyond its dimension, no access that
   breaks the rules on types or on "restrict", and no address that wraps.

   The conditions of branches are not in the model, so an access that depends
   on one is never part of a witness.  Atomic constructs, locks and barriers
   are not looked at, nor is any clause but "private" on constructs within the
   loop: a user that accepts a conflict for such a reason passes over it.

   core/dependence.h asks much the same of the core IR, at the link, for the
   advice in reports.  core/carried/tester.h describes the method.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_CARRIED_H
#define GX_CORE_CARRIED_H

#include "core/region/uses.h"

enum gx_carried_answer
{
  GX_CARRIED_INDEPENDENT, /* There is no conflict and no overlap.  */
  GX_CARRIED_DEPENDENT,   /* Some conflict has a witness.  */
  GX_CARRIED_UNKNOWN
};

/* The value of an index, or of a variable or a load that the loop does not
   change.  */
struct gx_binding
{
  const struct gx_expr *expr;
  int64_t value;
};

typedef GX_VEC (struct gx_binding) gx_binding_vec;

/* What a witness takes for the sizes that are in its subscripts.  */
#define GX_SAMPLE_SIZE 8

/* Two iterations that conflict.  */
struct gx_iteration_pair
{
  /* The indices at the write, and at the other access.  That of the tested
     loop comes first, then those of the loops within it.  */
  gx_binding_vec write, other;

  /* The values that this takes for outer indices and for invariants, the least
     that will do.  The program need never give them these values; but one that
     stays in the difference of the subscripts is also in a bound of a loop, so
     a[i + k] = a[i] has no witness.  */
  gx_binding_vec given;
};

enum gx_conflict_kind
{
  GX_CONFLICT_MEMORY, /* WRITE and OTHER, which may be the same access.  */
  GX_CONFLICT_SCALAR, /* Likewise, and OTHER may read an older value.  */
  GX_CONFLICT_ALIAS,  /* One of them is through a pointer that varies.  */

  /* These have no WRITE.  */
  GX_CONFLICT_CALL, /* The call OTHER may access anything.  */
  GX_CONFLICT_JUMP, /* The jump or label OTHER leaves or enters the loop.  */
  GX_CONFLICT_FORM, /* The iterations cannot be counted before they start.  */
  GX_CONFLICT_SIZE  /* There are too many accesses to compare.  */
};

/* A reason why the iterations are not known to be independent.  */
struct gx_conflict
{
  enum gx_conflict_kind kind;
  gx_id write, other;                      /* Items.  */
  const struct gx_iteration_pair *witness; /* Or null.  */

  /* Unless this is null, it has the accesses in question.  It is bounded, and
     each iteration moves all of it by one distance, as in a[i * n + j].  So
     the conflict is not real if the first iteration's range of addresses is
     apart from the second's.  */
  const struct gx_footprint *rows;
};

/* No access in more loops than this, with the tested one, is bounded.  */
#define GX_MAX_FOOTPRINT_DEPTH 4

/* Accesses that start from one variable, or from one invariant pointer.  */
struct gx_footprint
{
  gx_id_vec accesses; /* No two are written alike in the same loop.  */

  /* Each address is linear in the indices, and can be computed before the
     loop.  So it is least and greatest at corners of the iteration space.  */
  bool bounded;
};

/* Two footprints that conflict only if they overlap in memory.  */
struct gx_overlap
{
  gx_id written, other;
};

struct gx_carried
{
  enum gx_carried_answer answer;

  /* At most one for each two variables or pointers, and one for each of the
     other kinds.  If there is none, the loop is independent unless one of the
     OVERLAPS is real.  */
  GX_VEC (struct gx_conflict) conflicts;
  GX_VEC (struct gx_overlap) overlaps;
  GX_VEC (struct gx_footprint) footprints;

  /* The scalars that an iteration writes, other than the index and those that
     are declared within the loop or are "private" there or on its directive.
     One that is GX_SCALAR_WRITTEN_FIRST or GX_SCALAR_REDUCTION is no conflict:
     the answer holds once it is made private, or a reduction.  Nor is one that
     the directive names in "reduction".  */
  gx_scalar_vec scalars;
};

/* Test the item LOOP of the region that USES indexes.  The result is in ARENA.
   The work on the pairs of accesses has a fixed limit.  */
struct gx_carried gx_test_loop (struct gx_arena *arena,
                                const struct gx_uses *uses, gx_id loop);

/* Whether a conflict of FOUND has ROWS.  */
bool gx_tests_rows_p (const struct gx_carried *found);

/* What a transformation needs to know of a loop besides.  */
struct gx_loop_shape
{
  bool counted;  /* As for GX_CONFLICT_FORM.  */
  bool closed;   /* As for GX_CONFLICT_JUMP.  */
  int64_t trips; /* Or -1, if that is not a constant.  */
};

struct gx_loop_shape gx_loop_shape (const struct gx_uses *uses, gx_id loop);

/* Whether the loop INNER has the same iterations in each of the loop OUTER. */
bool gx_rectangular_p (const struct gx_uses *uses, gx_id outer, gx_id inner);

/* Whether LOOP may write what one of the items from FIRST up to END reads.  */
bool gx_clobbers_p (const struct gx_uses *uses, gx_id loop, gx_id first,
                    gx_id end);

/* Return how many accesses in LOOP move to a neighbouring element with its
   index, less those that move further.  */
int gx_contiguity (const struct gx_uses *uses, gx_id loop);

/* Return CONFLICT in the user's terms, as in "'a[i]' is written at i = 1 and
   read as 'a[i - 1]' at i = 2".  */
const char *gx_describe_conflict (struct gx_arena *arena,
                                  const struct gx_host_region *region,
                                  const struct gx_conflict *conflict);

/* Return the access ID of REGION in quotes, or else some words for it.  */
const char *gx_quote_access (struct gx_arena *arena,
                             const struct gx_host_region *region, gx_id id);

#endif
