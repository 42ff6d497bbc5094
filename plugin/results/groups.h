/* Findings and remarks that say the same, for the lists that people read.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_GROUPS_H
#define GX_RESULTS_GROUPS_H

#include "core/remarks.h"

typedef GX_VEC (const struct gx_record *) gx_record_list;
typedef GX_VEC (gx_record_list) gx_record_groups;

/* What the records of a group have in common.  */
enum gx_likeness
{
  GX_SAME_WORDS, /* All but their places.  */

  /* One change would mend them, if they are in one region.  Findings on wrong
     code stay apart.  */
  GX_SAME_CAUSE
};

/* Return the groups of RECORDS by LIKENESS.  The groups, and the records of
   each, keep the order of RECORDS.  */
gx_record_groups gx_group_records (struct gx_arena *arena,
                                   gx_record_list records,
                                   enum gx_likeness likeness);

/* Return where the later records of GROUP are, as in "and 3 more like it, at
   lines 12, 14"; or null if it has only one.  */
const char *gx_others_words (struct gx_arena *arena, gx_record_list group);

#endif
