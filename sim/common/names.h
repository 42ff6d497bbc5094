/* Pieces of text, and tables that map them to ids.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_NAMES_H
#define SIM_NAMES_H

#include "core/arena.h"

#include <string.h>

struct sim_text
{
  const char *at;
  int length;
};

/* The arguments for "%.*s".  */
#define SIM_TEXT(text) (text).length, (text).at

static inline struct sim_text
sim_text_of (const char *string)
{
  return (struct sim_text){ string, (int) strlen (string) };
}

static inline bool
sim_text_equal_p (struct sim_text a, struct sim_text b)
{
  return a.length == b.length && memcmp (a.at, b.at, (size_t) a.length) == 0;
}

static inline bool
sim_text_is (struct sim_text text, const char *string)
{
  return sim_text_equal_p (text, sim_text_of (string));
}

/* A zeroed table is empty.  It does not copy its keys.  */
struct sim_names
{
  struct sim_name *slots;
  gx_id count, capacity;
};

/* Return the id of NAME, or GX_NONE.  */
gx_id sim_find_name (const struct sim_names *names, struct sim_text name);

/* Give NAME the id ID.  Return the one that it had, or GX_NONE.  */
gx_id sim_bind_name (struct gx_arena *arena, struct sim_names *names,
                     struct sim_text name, gx_id id);

#endif
