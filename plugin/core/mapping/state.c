/* What is known at one point of the program, and its joins.

   A state maps cells to values, and objects to residences.  Each map is a
   persistent trie: a store copies one path of it.  So saving a state costs
   nothing, and a join visits only what has changed since the paths parted.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

/* A slot's digits are used from the lowest, until it has no more.  So the
   depth grows with the logarithm of the slot.  */
enum
{
  FANOUT = 8
};

struct node
{
  const struct entry *entry;
  const struct node *children[FANOUT];
};

struct entry
{
  gx_id generation;
  union
  {
    struct value value;
    struct residence residence;
  };
};

static const struct node empty_node;

static const struct entry *
find_entry (const struct node *node, gx_id slot)
{
  for (; node && slot; slot /= FANOUT)
    node = node->children[slot % FANOUT];
  return node ? node->entry : NULL;
}

/* Return ROOT with a copy of ENTRY in SLOT.  */

static const struct node *
with_entry (struct gx_arena *arena, const struct node *root, gx_id slot,
            const struct entry *entry)
{
  struct entry *copy = gx_take (arena, 1, sizeof *copy);
  *copy = *entry;
  for (const struct node **link = &root;; slot /= FANOUT)
    {
      struct node *node = gx_take (arena, 1, sizeof *node);
      *node = *(*link ? *link : &empty_node);
      *link = node;
      if (!slot)
        {
          node->entry = copy;
          return root;
        }
      link = &node->children[slot % FANOUT];
    }
}

/* Whether ENTRY, for OBJECT, holds in GENERATION.  */

static bool
valid_p (const struct entry *entry, const struct object *object,
         gx_id generation)
{
  return entry && (!object->exposed || entry->generation == generation);
}

const struct value *
gx_cell_value (const struct interpreter *in, const struct cell *cell)
{
  const struct entry *entry = find_entry (in->state.values, cell->slot);
  return valid_p (entry, cell->object, in->state.generation) ? &entry->value
                                                             : NULL;
}

void
gx_set_cell (struct interpreter *in, const struct cell *cell,
             struct value value)
{
  struct entry entry;
  entry.generation = in->state.generation;
  entry.value = value;
  in->state.values
      = with_entry (in->arena, in->state.values, cell->slot, &entry);
}

/* Return the residence that ENTRY, which may be null, gives OBJECT in
   GENERATION.  */

static struct residence
residence_in (const struct entry *entry, const struct object *object,
              gx_id generation)
{
  if (valid_p (entry, object, generation))
    return entry->residence;
  return (struct residence){
    .exact = !entry && object->generation != GX_NONE
             && (!object->exposed || object->generation == generation)
  };
}

struct residence
gx_residence_of (const struct interpreter *in, const struct object *object)
{
  return residence_in (find_entry (in->state.residences, object->slot), object,
                       in->state.generation);
}

void
gx_set_residence (struct interpreter *in, const struct object *object,
                  struct residence residence)
{
  struct entry entry = { in->state.generation, .residence = residence };
  in->state.residences
      = with_entry (in->arena, in->state.residences, object->slot, &entry);
}

/* Whether A and B say the same, if of different visits of one item.  */

static bool
same_cause_p (const struct cause *a, const struct cause *b)
{
  return a->kind == b->kind && a->use == b->use
         && gx_same_site_p (a->extent.site, b->extent.site);
}

/* Return the longest tail of A whose first cause B has too.  If there is none,
   but the first of each covers the same bytes, return that.  */

static const struct cause *
common_causes (struct interpreter *in, const struct cause *a,
               const struct cause *b)
{
  for (const struct cause *x = a; x; x = x->next)
    for (const struct cause *y = b; y; y = y->next)
      if (x == y || same_cause_p (x, y))
        return x->next == y->next ? x : gx_add_cause (in, *x, NULL);
  return a && b && a->kind == b->kind
                 && gx_covers_p (in, &b->extent, &a->extent)
             ? gx_add_cause (in, *a, NULL)
             : NULL;
}

static bool
same_pieces_p (const struct piece *a, const struct piece *b)
{
  while (a && b && a->object == b->object)
    a = a->next, b = b->next;
  return a == b;
}

static struct residence
join_residences (struct interpreter *in, struct object *object,
                 struct residence a, struct residence b)
{
  a.exact &= b.exact && a.count == b.count;
  a.count = a.count < b.count ? a.count : b.count;
  a.read |= b.read;
  a.fetched |= b.fetched;
  if (!a.section || !b.section || a.section->use != b.section->use
      || !gx_same_sum_p (a.section->extent.offset, b.section->extent.offset))
    a.section = a.section == b.section ? a.section : NULL;

  /* With no section, all of it would count as present.  */
  object->untracked |= !same_pieces_p (a.pieces, b.pieces)
                       || (object->split && !a.section && a.count);
  for (enum side side = HOST; side <= DEVICE; side++)
    {
      a.dirty[side] |= b.dirty[side];
      a.stale[side] = common_causes (in, a.stale[side], b.stale[side]);
      a.missed[side] = a.missed[side] ? a.missed[side] : b.missed[side];
    }
  return a;
}

/* One join of the current state with OTHER.  */
struct join
{
  struct interpreter *in;
  gx_id generations[2];
  bool residences; /* Which of the two maps is being joined.  */
};

/* Return the entry for SLOT, given those of the two states.  */

static const struct entry *
join_entries (const struct join *join, gx_id slot, const struct entry *a,
              const struct entry *b)
{
  struct interpreter *in = join->in;
  const struct cell *cell = join->residences ? NULL : in->cells.at[slot];
  struct object *object = cell ? cell->object : in->objects.at[slot];
  if (cell && object->blank && !object->exposed && (!a || !b))
    return a ? a : b;

  /* An entry of a past generation is void, and is not the same as none.  */
  struct entry *entry = GX_NEW (in->arena, struct entry, 1);
  entry->generation = join->generations[0];
  if (!cell)
    entry->residence = join_residences (
        in, object, residence_in (a, object, join->generations[0]),
        residence_in (b, object, join->generations[1]));
  else
    entry->value = gx_either_value (
        in, valid_p (a, object, join->generations[0]) ? a->value : cell->unset,
        valid_p (b, object, join->generations[1]) ? b->value : cell->unset);
  return entry;
}

/* NOLINTBEGIN(misc-no-recursion): a slot has 11 digits at most.  */

/* Return the join of A and B, which are for SLOT.  The next digit has the
   weight UNIT.  */

static const struct node *
join_nodes (const struct join *join, const struct node *a,
            const struct node *b, int64_t slot, int64_t unit)
{
  if (a == b)
    return a;
  a = a ? a : &empty_node;
  b = b ? b : &empty_node;
  struct node *node = gx_take (join->in->arena, 1, sizeof *node);
  node->entry = a->entry == b->entry
                    ? a->entry
                    : join_entries (join, (gx_id) slot, a->entry, b->entry);
  for (int i = 0; i < FANOUT; i++)
    node->children[i] = a->children[i] == b->children[i]
                            ? a->children[i]
                            : join_nodes (join, a->children[i], b->children[i],
                                          slot + i * unit, unit * FANOUT);
  return node;
}

/* NOLINTEND(misc-no-recursion) */

/* In plain code the residences and the generation only move forwards, in the
   order of the items, whichever path is taken.  */

void
gx_resume_state (struct interpreter *in, struct state saved)
{
  if (in->plain)
    {
      saved.residences = in->state.residences;
      saved.generation = in->state.generation;
    }
  in->state = saved;
}

void
gx_join_state (struct interpreter *in, struct state other)
{
  struct state *state = &in->state;
  if (other.dead)
    return;
  if (state->dead)
    {
      gx_resume_state (in, other);
      return;
    }
  struct join join = { in, { state->generation, other.generation }, false };
  state->values = join_nodes (&join, state->values, other.values, 0, 1);
  if (in->plain)
    return;
  join.residences = true;
  state->residences
      = join_nodes (&join, state->residences, other.residences, 0, 1);
  if (state->generation != other.generation)
    state->generation = ++in->clock;
}
