/* Arenas, and the integer ids that index the arrays kept in them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_ARENA_H
#define GX_CORE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int32_t gx_id;
#define GX_NONE ((gx_id) -1)

/* Memory that is released all at once.  A zeroed arena is empty.  Allocation
   never fails: without memory the process ends with a message.  */
struct gx_arena
{
  struct gx_chunk *chunks;
  char *next;
  size_t left;
  size_t total;
};

/* Return COUNT zeroed objects of SIZE bytes.  */
void *gx_alloc (struct gx_arena *arena, size_t count, size_t size);
void gx_arena_release (struct gx_arena *arena);

/* The same, not zeroed.  Pages that are never written cost no time.  */
void *gx_take (struct gx_arena *arena, size_t count, size_t size);

/* Return COUNT ids, each GX_NONE.  */
gx_id *gx_new_ids (struct gx_arena *arena, gx_id count);
char *gx_copy_string (struct gx_arena *arena, const char *text, size_t length);

/* A new string in ARENA.  */
__attribute__ ((format (printf, 2, 3))) const char *
gx_format (struct gx_arena *arena, const char *format, ...);

/* Return room for COUNT ids.  */
static inline gx_id *
gx_spare_ids (struct gx_arena *arena, gx_id count)
{
  return (gx_id *) gx_take (arena, (size_t) count, sizeof (gx_id));
}

#define GX_NEW(arena, type, count)                                            \
  ((type *) gx_alloc (arena, (size_t) (count), sizeof (type)))

/* An array that grows.  A zeroed one is empty.  GX_PUSH may move the
   elements, so no pointer to one may be kept across it, and VALUE must not
   itself push on VEC.  */
#define GX_VEC(type)                                                          \
  struct                                                                      \
  {                                                                           \
    type *at;                                                                 \
    gx_id count, capacity;                                                    \
  }
#define GX_PUSH(arena, vec, value)                                            \
  ((vec).at = (vec).count < (vec).capacity                                    \
                  ? (vec).at                                                  \
                  : gx_grow (arena, (vec).at, &(vec).capacity,                \
                             sizeof (__typeof__ (*(vec).at))),                \
   (vec).at[(vec).count] = (value), (vec).count++)

/* Make room for COUNT elements in VEC, which is empty.  */
#define GX_RESERVE(arena, vec, count)                                         \
  ((vec).capacity = (count),                                                  \
   (vec).at = (__typeof__ ((vec).at)) gx_take (                               \
       arena, (size_t) (vec).capacity, sizeof (__typeof__ (*(vec).at))))

void *gx_grow (struct gx_arena *arena, const void *elements, gx_id *capacity,
               size_t size);

typedef GX_VEC (gx_id) gx_id_vec;

#endif
