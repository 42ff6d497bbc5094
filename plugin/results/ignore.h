/* The comments "gpuxform: ignore CHECK,...".

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_IGNORE_H
#define GX_RESULTS_IGNORE_H

#include "core/region/facts.h"
#include "core/region/unit.h"
#include "results/sources.h"

/* A comment that names no check, or one that there is not.  */
struct gx_bad_comment
{
  struct gx_place place;
  const char *name; /* It may be empty.  */
};

/* What the comments of some files silence.  Start with only the arena of
   SOURCES set.  */
struct gx_ignores
{
  struct gx_sources sources;
  GX_VEC (struct gx_ignored_file *) files;
  GX_VEC (struct gx_bad_comment) mistakes;
};

/* Return the set of checks that are silenced at PLACE.  Its file is read the
   first time, unless an object has spoken for it.  */
unsigned gx_ignored_at (struct gx_ignores *ignores, struct gx_place place);

/* Let each comment on a directive of UNIT hold for all of its construct.  */
void gx_ignore_constructs (struct gx_ignores *ignores,
                           const struct gx_host_unit *unit);

/* The words that stand for IGNORES in an object; see doc/loading.md.  Decoding
   skips what is malformed, and the names of unknown checks.  */
gx_word_vec gx_encode_ignores (struct gx_ignores *ignores);
void gx_decode_ignores (struct gx_ignores *ignores, const char *const *words,
                        gx_id count);

#endif
