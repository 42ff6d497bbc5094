/* Read JSON: earlier reports, and what the simulator writes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_JSON_READER_H
#define GX_CORE_JSON_READER_H

#include "core/arena.h"

enum gx_json_kind
{
  GX_JSON_LITERAL, /* Null, false or true.  */
  GX_JSON_NUMBER,
  GX_JSON_STRING,
  GX_JSON_ARRAY,
  GX_JSON_OBJECT
};

struct gx_json
{
  enum gx_json_kind kind;
  const char *key;  /* In the object that holds it; otherwise null.  */
  const char *text; /* Of a string.  */
  int64_t number;   /* Without its fraction.  It is 1 for true.  */
  struct gx_json *first, *next; /* Its first element, and the one after it.  */
};

static inline const struct gx_json *
gx_json_first (const struct gx_json *list)
{
  return list ? list->first : NULL;
}

#define GX_FOR_JSON(element, list)                                            \
  for (const struct gx_json *(element) = gx_json_first (list); (element);     \
       (element) = (element)->next)

/* Return an array of the values that follow each other in TEXT; there is at
   least one.  If TEXT is not that, return null and set *ERROR to a clause such
   as "it is cut short".  */
const struct gx_json *gx_parse_json (struct gx_arena *arena, const char *text,
                                     const char **error);

/* The same for the file PATH.  */
const struct gx_json *gx_read_json (struct gx_arena *arena, const char *path,
                                    const char **error);

/* Return the member KEY of OBJECT if it is of KIND, and otherwise null. OBJECT
   may be null, or no object.  */
const struct gx_json *gx_json_get (const struct gx_json *object,
                                   const char *key, enum gx_json_kind kind);

/* The same for a string, with null for none; and for a number, with 0.  */
const char *gx_json_get_string (const struct gx_json *object, const char *key);
int64_t gx_json_get_number (const struct gx_json *object, const char *key);

#endif
