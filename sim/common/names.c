/* Tables that map text to ids: hashing with linear probes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "common/names.h"

struct sim_name
{
  struct sim_text key;
  gx_id id;
};

/* Return the slot that holds NAME, or the empty one where it belongs.  */
static struct sim_name *
probe (const struct sim_names *names, struct sim_text name)
{
  uint32_t hash = 2166136261U;
  for (int i = 0; i < name.length; i++)
    hash = (hash ^ (unsigned char) name.at[i]) * 16777619U;
  for (;; hash++)
    {
      struct sim_name *slot
          = &names->slots[hash & (uint32_t) (names->capacity - 1)];
      if (!slot->key.at || sim_text_equal_p (slot->key, name))
        return slot;
    }
}

static void
grow (struct gx_arena *arena, struct sim_names *names)
{
  struct sim_names old = *names;
  names->capacity = old.capacity ? 4 * old.capacity : 32;
  names->slots = GX_NEW (arena, struct sim_name, names->capacity);
  for (gx_id i = 0; i < old.capacity; i++)
    if (old.slots[i].key.at)
      *probe (names, old.slots[i].key) = old.slots[i];
}

gx_id
sim_find_name (const struct sim_names *names, struct sim_text name)
{
  if (names->count == 0)
    return GX_NONE;
  const struct sim_name *slot = probe (names, name);
  return slot->key.at ? slot->id : GX_NONE;
}

gx_id
sim_bind_name (struct gx_arena *arena, struct sim_names *names,
               struct sim_text name, gx_id id)
{
  if (2 * names->count >= names->capacity)
    grow (arena, names);
  struct sim_name *slot = probe (names, name);
  gx_id old = slot->key.at ? slot->id : GX_NONE;
  names->count += !slot->key.at;
  *slot = (struct sim_name){ name, id };
  return old;
}
