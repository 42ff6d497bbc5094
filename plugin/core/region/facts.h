/* What the link knows of the source: a digest of the host's model, by place.

   The optimisers replace loop indices by pointers and a[i] by MEM[_16], but
   leave most statements their locations.  So the host compiler records what
   the user wrote at each location, and the reports look it up.

   Every query takes null for FACTS, which is what a function has if its object
   carries none.  Where several facts fit and they disagree, as in a macro, the
   answer is null.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_REGION_FACTS_H
#define GX_CORE_REGION_FACTS_H

#include "core/region.h"

/* Objects hold these values; see doc/loading.md.  */
enum gx_source_fact_kind
{
  GX_FACT_DIRECTIVE = 'D',
  GX_FACT_LOOP = 'L',
  GX_FACT_LOAD = 'R',
  GX_FACT_STORE = 'W'
};

enum gx_source_fact_flag
{
  GX_FACT_COLLAPSED_SIMD = 1 << 0, /* Of a directive.  */
  GX_FACT_POINTER = 1 << 1,        /* It loads a member that is a pointer.  */
  GX_FACT_LATER_PART = 1 << 2, /* Of a combined construct.  GCC may locate it
                                 at the loop, or at the end of the body.  */

  /* The loops of an OpenMP directive are those of "simd", "distribute" or
     "for".  */
  GX_FACT_SIMD = 1 << 3,
  GX_FACT_TEAMS = 1 << 4,
  GX_FACT_THREADS = 1 << 5,

  /* Of an access with a LEADING index: a constant is added to that; and
     another variable chooses the row.  */
  GX_FACT_SHIFTED = 1 << 6,
  GX_FACT_ROWS = 1 << 7
};

/* Any of the strings may be null.  The examples are for p%a(j, i + k).  */
struct gx_source_fact
{
  const char *file; /* Without its folders, which the link may respell.  */
  enum gx_source_fact_kind kind;
  int line, column;
  int flags;

  /* The index of a loop; of the innermost loop that a directive binds; or of
     the innermost loop around an access.  */
  const char *index;

  const char *text;     /* The access.  */
  const char *variable; /* "p".  */
  const char *array;    /* "p%a": what comes before the first subscript.  */
  const char *leading;  /* "j": the index of a loop around it that steps its
                           fastest subscript by one.  */
  const char *across;   /* " i k ": the variables that only the later ones of
                           several subscripts have.  */

  /* Of a loop, or those that a directive binds; each is 0 if it is not known.
   */
  int trips; /* Their iterations, in all.  */
  int chunk; /* How many of those their schedule hands out at once.  */
  int inner; /* The line of the one directive that they hold.  */
  int nest;  /* How many loops the two would collapse, if they can merge.  */
};

/* In the order of their lines.  A zeroed one is empty.  */
struct gx_source_facts
{
  GX_VEC (struct gx_source_fact) all;
};

/* The words of a stored attribute.  */
typedef GX_VEC (const char *) gx_word_vec;

/* digest.c.  Return the facts on REGION.  */
struct gx_source_facts gx_digest_region (struct gx_arena *arena,
                                         const struct gx_host_region *region);

/* facts.c.  */

/* Add FACT to FACTS, which are then out of order until gx_sort_facts.  */
void gx_add_source_fact (struct gx_arena *arena, struct gx_source_facts *facts,
                         struct gx_source_fact fact);
void gx_sort_facts (struct gx_source_facts *facts);

gx_word_vec gx_encode_facts (struct gx_arena *arena,
                             const struct gx_source_facts *facts);

/* Add those in the COUNT WORDS to FACTS, as gx_add_source_fact does.  If the
   words are malformed, add none and return false.  */
bool gx_decode_facts (struct gx_arena *arena, struct gx_source_facts *facts,
                      const char *const *words, gx_id count);

/* Return the index for the directive on the line of PLACE, or else for the
   loop whose test is there.  */
const char *gx_index_at (const struct gx_source_facts *facts,
                         struct gx_place place);

/* Return the iterations of the loop over INDEX that is nearest above PLACE, or
   0 if they are not known.  */
int gx_trips_above (const struct gx_source_facts *facts, struct gx_place place,
                    const char *index);

/* Whether NAME is the index of a loop, or there are no FACTS to tell.  */
bool gx_may_be_index_p (const struct gx_source_facts *facts, const char *name);

/* Return the nearest directive that binds a loop, at or above PLACE.  */
const struct gx_source_fact *
gx_directive_above (const struct gx_source_facts *facts,
                    struct gx_place place);

/* Return the one directive in the loops of OUTER, which is among FACTS.  */
const struct gx_source_fact *
gx_directive_within (const struct gx_source_facts *facts,
                     const struct gx_source_fact *outer);

bool gx_has_collapsed_simd_p (const struct gx_source_facts *facts);

/* Return the access of KIND at PLACE.  The load of "a[i] += x" is located at
   its operand, and is found too.  */
const struct gx_source_fact *gx_access_at (const struct gx_source_facts *facts,
                                           enum gx_source_fact_kind kind,
                                           struct gx_place place);

/* Return the access of KIND to an element of VARIABLE on the line of PLACE.
   Unless ACROSS is null, return instead the first that has this index in a
   later subscript, and not in its leading one.  */
const struct gx_source_fact *
gx_element_on_line (const struct gx_source_facts *facts,
                    enum gx_source_fact_kind kind, struct gx_place place,
                    const char *variable, const char *across);

/* Return an array of which an iteration of the loop over INDEX uses the
   elements of its neighbours, in a row or across rows; or null.  */
const char *gx_stencil_along (const struct gx_source_facts *facts,
                              const char *index);

/* Return the pointers within VARIABLE that the line of PLACE loads, as in
   "a(i)%v or a(i)%w": gfortran gives a whole statement one location.  Null if
   there are none, or too many to list.  */
const char *gx_pointers_on_line (struct gx_arena *arena,
                                 const struct gx_source_facts *facts,
                                 struct gx_place place, const char *variable);

#endif
