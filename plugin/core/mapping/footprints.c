/* Compare the bytes that accesses and sections cover.

   An access in loops covers a lattice: a start, and a stride and a count for
   each loop.  This is the linear memory access descriptor of Paek, Hoeflinger
   and Padua.

       a[i * m + j + 1], 0 <= i < n, 0 <= j < m    start 4
                                                   stride 4 * m, count n
                                                   stride 4, count m

   Two of those overlap if a byte can be named that is in both.  That is tried
   with numbers for the unknown values: small ones in both orders, and large
   ones.  It must succeed each time.  So a write of a[0:n] meets a read of a[3]
   or of a[n / 2], but not one of a[k], nor do the even elements meet the odd.

   Whether an access leaves a section is decided on the sums themselves.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

enum
{
  MAX_LOOPS = 6,
  MAX_SAMPLE_BITS = 30 /* Of a stride or a count, so that nothing overflows. */
};

struct footprint
{
  const struct gx_sum *start, *bytes;
  int rank;
  const struct gx_sum *strides[MAX_LOOPS], *counts[MAX_LOOPS];
};

/* Return an atom of SUM that counts trips, GX_NONE if one varies in another
   way, or else 0.  */

static gx_id
counting_atom (const struct interpreter *in, const struct gx_sum *sum)
{
  gx_id found = 0;
  GX_FOR_EACH_ATOM (id, sum)
  {
    if (in->atoms.at[id].varying)
      return GX_NONE;
    found = in->atoms.at[id].trips ? id : found;
  }
  return found;
}

/* Fill in the FOOTPRINT of EXTENT, and return whether it has one.  */

static bool
find_footprint (struct interpreter *in, const struct extent *extent,
                struct footprint *footprint)
{
  footprint->start = extent->offset;
  footprint->bytes = extent->bytes;
  footprint->rank = 0;
  if (!extent->offset || !extent->bytes || counting_atom (in, extent->bytes))
    return false;
  for (gx_id atom; (atom = counting_atom (in, footprint->start));)
    {
      if (atom == GX_NONE || footprint->rank == MAX_LOOPS)
        return false;
      const struct gx_sum *stride = gx_split_sum (in->arena, footprint->start,
                                                  atom, &footprint->start);
      if (counting_atom (in, stride))
        return false;
      footprint->strides[footprint->rank] = stride;
      footprint->counts[footprint->rank++] = in->atoms.at[atom].trips;
    }
  return true;
}

/* A footprint in numbers.  Its strides are positive, and descend.  */
struct lattice
{
  int64_t start, bytes;
  int rank;
  int64_t strides[MAX_LOOPS], counts[MAX_LOOPS];
};

static bool
small_p (int64_t value, int bits)
{
  return value < (int64_t) 1 << bits && -((int64_t) 1 << bits) < value;
}

/* Fill in the LATTICE of FOOTPRINT in sample S.  Return false if it is empty,
   or too large.  */

static bool
sample_footprint (const struct interpreter *in,
                  const struct footprint *footprint, int s,
                  struct lattice *lattice)
{
  *lattice
      = (struct lattice){ .start = gx_sample_of (in, footprint->start, s),
                          .bytes = gx_sample_of (in, footprint->bytes, s) };
  if (!small_p (lattice->start, 2 * MAX_SAMPLE_BITS)
      || !small_p (lattice->bytes, 2 * MAX_SAMPLE_BITS))
    return false;
  for (int d = 0; d < footprint->rank; d++)
    {
      int64_t stride = gx_sample_of (in, footprint->strides[d], s);
      int64_t count = gx_sample_of (in, footprint->counts[d], s);
      if (count < 1 || !small_p (count, MAX_SAMPLE_BITS + 1)
          || !small_p (stride, MAX_SAMPLE_BITS - 2))
        return false;
      if (stride < 0)
        lattice->start -= (stride = -stride) * (count - 1);
      if (!stride)
        continue;
      int at = lattice->rank++;
      for (; at && lattice->strides[at - 1] < stride; at--)
        {
          lattice->strides[at] = lattice->strides[at - 1];
          lattice->counts[at] = lattice->counts[at - 1];
        }
      lattice->strides[at] = stride;
      lattice->counts[at] = count;
    }
  return lattice->bytes > 0;
}

static bool
contains_p (const struct lattice *lattice, int64_t byte)
{
  byte -= lattice->start;
  for (int d = 0; d < lattice->rank && byte >= 0; d++)
    {
      int64_t steps = byte / lattice->strides[d];
      byte -= lattice->strides[d]
              * (steps < lattice->counts[d] ? steps : lattice->counts[d] - 1);
    }
  return byte >= 0 && byte < lattice->bytes;
}

enum
{
  N_PROBES = 4
};

/* Return how many of a few bytes of B, from its first to its last, A has.  */

static int
count_shared (const struct lattice *a, const struct lattice *b)
{
  int shared = 0;
  for (int probe = 0; probe < N_PROBES; probe++)
    {
      int64_t byte = b->start + (b->bytes - 1) * probe / (N_PROBES - 1);
      for (int d = 0; d < b->rank; d++)
        byte += b->strides[d] * ((b->counts[d] - 1) * probe / (N_PROBES - 1));
      shared += contains_p (a, byte);
    }
  return shared;
}

/* Whether, in each sample, A has ALL the probes of B; or else one of them has
   one of the other's.  */

static bool
probe_extents (struct interpreter *in, const struct extent *a,
               const struct extent *b, bool all)
{
  struct footprint first, second;
  if (!find_footprint (in, a, &first) || !find_footprint (in, b, &second))
    return false;
  for (int s = 0; s < N_SAMPLES; s++)
    {
      struct lattice x, y;
      if (!sample_footprint (in, &first, s, &x)
          || !sample_footprint (in, &second, s, &y)
          || (all ? count_shared (&x, &y) < N_PROBES
                  : !count_shared (&x, &y) && !count_shared (&y, &x)))
        return false;
    }
  return true;
}

bool
gx_covers_p (struct interpreter *in, const struct extent *a,
             const struct extent *b)
{
  return probe_extents (in, a, b, true);
}

/* An access that is conditional, or at an unknown place, may touch any of its
   bytes and no other.  So the other access must have them all.  */

bool
gx_overlap_p (struct interpreter *in, const struct extent *a,
              const struct extent *b, const struct extent *whole)
{
  if (a->exact && b->exact && probe_extents (in, a, b, false))
    return true;
  for (int i = 0; i < 2; i++)
    {
      const struct extent *x = i ? b : a, *y = i ? a : b;
      struct footprint unused;
      if ((x->exact || !y->exact) && gx_covers_p (in, x, y))
        return true;
      if (x->exact && whole && gx_covers_p (in, x, whole)
          && (!find_footprint (in, y, &unused) || !whole->site))
        return true;
    }
  return false;
}

/* Whether SUM is positive if each atom that lengthens a loop of FOOTPRINT is 2
   or more.  It must have no other atom.  */

static bool
positive_p (struct interpreter *in, const struct gx_sum *sum,
            const struct footprint *footprint)
{
  const struct gx_sum *shifted = sum;
  if (!sum)
    return false;
  GX_FOR_EACH_ATOM (id, sum)
  {
    int sign = 0;
    bool first = true;
    for (int d = 0; d < footprint->rank && sign >= 0; d++)
      {
        const struct gx_sum *rest;
        const struct gx_sum *factor
            = gx_split_sum (in->arena, footprint->counts[d], id, &rest);
        sign = !factor->count ? sign : gx_sign_of_sum (factor) > 0 ? 1 : -1;
      }
    if (sign <= 0)
      return false;
    for (gx_id at = 0; at < id_at; at++)
      first &= sum->at[at / GX_MAX_FACTORS].atoms[at % GX_MAX_FACTORS] != id;
    if (first)
      shifted = gx_replace_atom (
          in->arena, shifted, id,
          gx_offset_sum (in->arena, gx_atom_sum (in->arena, id), 2));
  }

  /* n * m - n is 2 at the least, and n * n - 2 * n - 1 is not positive.  */
  return gx_sign_of_sum (shifted) > 0
         && !shifted->at[shifted->count - 1].atoms[0];
}

/* Return the offset of the first byte of FOOTPRINT if LOW, and otherwise that
   of the byte after its last; or null.  */

static const struct gx_sum *
edge_of (struct gx_arena *arena, const struct footprint *footprint, bool low)
{
  const struct gx_sum *edge = footprint->start;
  for (int d = 0; d < footprint->rank; d++)
    {
      int sign = gx_sign_of_sum (footprint->strides[d]);
      if (!sign)
        return NULL;
      if ((sign < 0) == low)
        edge = gx_add_sums (
            arena, edge, 1,
            gx_multiply_sums (
                arena, footprint->strides[d],
                gx_offset_sum (arena, footprint->counts[d], -1)));
    }
  return low ? edge : gx_add_sums (arena, edge, 1, footprint->bytes);
}

static const struct gx_sum *
end_of (struct gx_arena *arena, const struct extent *section)
{
  return gx_add_sums (arena, section->offset, 1, section->bytes);
}

const struct gx_sum *
gx_excess (struct interpreter *in, const struct extent *access,
           const struct extent *section, bool before)
{
  struct gx_arena *arena = in->arena;
  struct footprint footprint;
  if (!find_footprint (in, access, &footprint))
    return NULL;
  const struct gx_sum *edge = edge_of (arena, &footprint, before);
  const struct gx_sum *excess
      = before ? gx_add_sums (arena, section->offset, -1, edge)
               : gx_add_sums (arena, edge, -1, end_of (arena, section));
  return positive_p (in, excess, &footprint) ? excess : NULL;
}

/* Whether A is less than B, or may be EQUAL to it, if no atom is negative.  */

static bool
ordered_p (struct gx_arena *arena, const struct gx_sum *a,
           const struct gx_sum *b, bool equal)
{
  const struct gx_sum *difference = gx_add_sums (arena, b, -1, a);
  return difference
         && (difference->count ? gx_sign_of_sum (difference) > 0 : equal);
}

struct extent
gx_first_access (struct interpreter *in, const struct extent *extent)
{
  struct footprint footprint;
  struct extent first = *extent;
  first.offset
      = find_footprint (in, extent, &footprint) ? footprint.start : NULL;
  return first;
}

bool
gx_within_p (struct interpreter *in, const struct extent *a,
             const struct extent *section)
{
  struct gx_arena *arena = in->arena;
  struct footprint f;
  return find_footprint (in, a, &f)
         && ordered_p (arena, section->offset, edge_of (arena, &f, true), true)
         && ordered_p (arena, edge_of (arena, &f, false),
                       end_of (arena, section), true);
}

bool
gx_protrudes_p (struct interpreter *in, const struct extent *a,
                const struct extent *section)
{
  struct gx_arena *arena = in->arena;
  return ordered_p (arena, a->offset, section->offset, false)
         || ordered_p (arena, end_of (arena, section), end_of (arena, a),
                       false);
}

bool
gx_apart_p (struct interpreter *in, const struct extent *a,
            const struct extent *section)
{
  struct gx_arena *arena = in->arena;
  struct footprint f;
  return find_footprint (in, a, &f)
         && (ordered_p (arena, edge_of (arena, &f, false), section->offset,
                        true)
             || ordered_p (arena, end_of (arena, section),
                           edge_of (arena, &f, true), true));
}

bool
gx_starts_in_p (struct interpreter *in, const struct extent *a,
                const struct extent *section)
{
  struct footprint f;
  if (!find_footprint (in, a, &f))
    return false;
  for (int d = 0; d < f.rank; d++)
    if (ordered_p (in->arena, section->bytes, f.strides[d], false))
      return false;
  struct extent first = { f.start, f.bytes, true, NULL };
  return gx_within_p (in, &first, section);
}
