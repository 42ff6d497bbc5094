/* Arenas: allocation by bumping a pointer through chunks from malloc, which
   are freed together.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/arena.h"

#include <stdarg.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer, nothing of a chunk may be touched but what has been
   handed out, and a gap follows each piece.  */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define GAP 16
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void) 0)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void) 0)
#define GAP 0
#endif

struct gx_chunk
{
  struct gx_chunk *previous;
  size_t size;
  max_align_t bytes[];
};

enum
{
  SMALLEST_CHUNK = 2048,
  LARGEST_CHUNK = 1 << 20
};

static _Noreturn void
out_of_memory (void)
{
  (void) fputs ("gpuxform: out of memory\n", stderr);
  exit (EXIT_FAILURE);
}

/* Add a chunk of BYTES to ARENA, and return its start.  */

static char *
new_chunk (struct gx_arena *arena, size_t bytes)
{
  struct gx_chunk *chunk = malloc (sizeof *chunk + bytes);
  if (!chunk)
    out_of_memory ();
  chunk->previous = arena->chunks;
  arena->chunks = chunk;
  arena->total += chunk->size = bytes;
  ASAN_POISON_MEMORY_REGION (chunk->bytes, bytes);
  return (char *) chunk->bytes;
}

/* Return BYTES from ARENA.  Chunks grow with the arena, so that the many small
   functions of a program stay small.  A large request gets a chunk of its own.
 */

static void *
take (struct gx_arena *arena, size_t bytes)
{
  if (bytes > arena->left)
    {
      size_t chunk = arena->total / 4 + SMALLEST_CHUNK;
      chunk = chunk < LARGEST_CHUNK ? chunk : LARGEST_CHUNK;
      if (bytes > chunk / 2)
        return new_chunk (arena, bytes);
      arena->next = new_chunk (arena, chunk);
      arena->left = chunk;
    }
  void *result = arena->next;
  arena->next += bytes;
  arena->left -= bytes;
  return result;
}

void *
gx_take (struct gx_arena *arena, size_t count, size_t size)
{
  const size_t align = alignof (int64_t);
  if (size && count > SIZE_MAX / 2 / size)
    out_of_memory ();
  size_t bytes
      = count && size ? (count * size + align - 1) & ~(align - 1) : align;
  void *result = take (arena, bytes + GAP);
  ASAN_UNPOISON_MEMORY_REGION (result, count * size);
  return result;
}

void *
gx_alloc (struct gx_arena *arena, size_t count, size_t size)
{
  return memset (gx_take (arena, count, size), 0, count * size);
}

void
gx_arena_release (struct gx_arena *arena)
{
  for (struct gx_chunk *chunk = arena->chunks, *previous; chunk;
       chunk = previous)
    {
      previous = chunk->previous;
      ASAN_UNPOISON_MEMORY_REGION (chunk->bytes, chunk->size);
      free (chunk);
    }
  *arena = (struct gx_arena){ 0 };
}

gx_id *
gx_new_ids (struct gx_arena *arena, gx_id count)
{
  return memset (gx_take (arena, (size_t) count, sizeof (gx_id)), 0xff,
                 (size_t) count * sizeof (gx_id));
}

char *
gx_copy_string (struct gx_arena *arena, const char *text, size_t length)
{
  return memcpy (gx_alloc (arena, length + 1, 1), text, length);
}

void *
gx_grow (struct gx_arena *arena, const void *elements, gx_id *capacity,
         size_t size)
{
  size_t count = (size_t) *capacity;
  if (*capacity > INT32_MAX / 2)
    out_of_memory ();
  *capacity = count ? *capacity * 2 : 8;
  void *larger = gx_take (arena, (size_t) *capacity, size);
  return count ? memcpy (larger, elements, count * size) : larger;
}

const char *
gx_format (struct gx_arena *arena, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  int length = vsnprintf (NULL, 0, format, arguments);
  va_end (arguments);

  size_t size = length > 0 ? (size_t) length + 1 : 1;
  char *text = gx_alloc (arena, size, 1);
  va_start (arguments, format);
  vsnprintf (text, size, format, arguments);
  va_end (arguments);
  return text;
}
