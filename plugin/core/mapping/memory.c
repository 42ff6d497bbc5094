/* Objects, and the integers and pointers in them.

   A value at a constant offset has a cell, and the state says what that holds.
   That serves variables, members and the fields of descriptors alike.

   An address must never reach a place where it is not seen, or a write through
   it would be missed.  So one that goes into an unknown computation, or to an
   unknown offset, makes its object lost.  Where two paths leave different
   addresses in a cell, that waits until the cell is read, as most never are.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

enum
{
  MAX_CELLS = 256 /* Of one object.  */
};

static const struct value unknown_value;

struct object *
gx_new_object (struct interpreter *in, bool fresh)
{
  struct object *object = GX_NEW (in->arena, struct object, 1);
  object->slot = GX_PUSH (in->arena, in->objects, object);
  object->born = ++in->clock;
  object->generation = fresh ? in->state.generation : GX_NONE;
  object->local = fresh && in->side == DEVICE;
  object->host_memory = fresh && !object->local;
  object->exposed = object->foreign_pointers = !fresh;
  object->assigned = true;
  return object;
}

struct binding *
gx_binding_of (struct interpreter *in, const struct gx_host_variable *variable)
{
  while (in->bindings.count <= variable->id)
    GX_PUSH (in->arena, in->bindings, (struct binding){ 0 });
  return &in->bindings.at[variable->id];
}

/* Whether the automatic VARIABLE is declared in code that the device runs.  */

static bool
declared_on_device_p (struct interpreter *in,
                      const struct gx_host_variable *variable)
{
  const struct gx_item *items = variable->function->body.items.at;
  for (gx_id id = variable->scope; id > 0; id = items[id].parent)
    if (gx_compute_construct_p (&items[id]))
      return true;
  return gx_function_state (in, variable->function)->side == DEVICE;
}

/* Return a new object for VARIABLE, whose function's running call started at
   CALL if it is automatic.  */

static struct object *
create_variable (struct interpreter *in,
                 const struct gx_host_variable *variable, gx_id call)
{
  bool own = variable->automatic && call != GX_NONE;
  struct object *object = gx_new_object (in, true);
  object->variable = variable;
  object->born = own ? call : in->first_root;
  object->blank = own;
  object->assigned = !own;
  object->holders = variable->on_device;
  object->local = own && declared_on_device_p (in, variable);
  object->host_memory = !object->local;
  if (!own)
    {
      /* Until "main" calls unknown code, nothing can have mapped it.  */
      bool of_main = variable->function && variable->function->is_main;
      object->exposed = object->foreign_pointers = !of_main || !in->in_main;
      object->generation
          = in->in_main && !variable->foreign ? in->first_root : GX_NONE;
    }
  if (variable->overlaid)
    gx_lose_object (in, object);
  if (variable->size)
    object->bytes = gx_constant_sum (in->arena, variable->size);
  return object;
}

struct value
gx_address_of (struct interpreter *in, const struct gx_host_variable *variable)
{
  gx_id call = !variable->automatic ? in->first_root
               : variable->function == in->frame->function
                   ? in->frame->started
                   : gx_function_state (in, variable->function)->call;
  struct binding *binding = gx_binding_of (in, variable);
  gx_id stamp = call == GX_NONE ? in->first_root : call;
  if (binding->call != stamp)
    {
      binding->object = create_variable (in, variable, call);
      binding->call = stamp;
    }
  if (variable->name)
    binding->object->name = variable->name;
  return (struct value){ binding->object, &gx_zero_sum, NULL };
}

/* Make OBJECT and all that it reaches LOST, or else exposed.  */

static void
mark_reachable (struct interpreter *in, struct object *object, bool lost)
{
  GX_VEC (struct object *) work = { 0 };
  for (;; object = work.at[--work.count])
    {
      if (object && !object->lost && (lost || !object->exposed))
        {
          object->exposed = object->foreign_pointers = true;
          object->lost = lost;
          object->untracked |= lost;
          for (gx_id i = 0; i < object->targets.count; i++)
            GX_PUSH (in->arena, work, object->targets.at[i]);
          for (int i = 0; i < 2 && object->either[i]; i++)
            GX_PUSH (in->arena, work, object->either[i]);
          if (object->copy)
            object->copy->read = true;
        }
      if (!work.count)
        return;
    }
}

void
gx_lose_object (struct interpreter *in, struct object *object)
{
  mark_reachable (in, object, true);
}

void
gx_expose_object (struct interpreter *in, struct object *object)
{
  mark_reachable (in, object, false);
}

void
gx_abandon_object (struct interpreter *in, struct object *object)
{
  if (!object)
    return;
  gx_lose_object (in, object);
  object->host_memory = false;
  for (gx_id i = 0; i < object->targets.count; i++)
    object->targets.at[i]->host_memory = false;
}

/* A pointer that may be null is taken for the other, since nothing can be
   reached through a null one.  */

struct value
gx_either_value (struct interpreter *in, struct value a, struct value b)
{
  if (a.object == b.object)
    return (struct value){ a.object,
                           gx_same_sum_p (a.number, b.number) ? a.number
                           : a.object                         ? NULL
                                      : gx_new_atom (in, NULL),
                           a.origin == b.origin ? a.origin : NULL };
  if (null_value_p (a) || null_value_p (b))
    return a.object ? a : b;
  struct object *either = gx_new_object (in, false);
  either->exposed = false;
  either->either[0] = a.object ? a.object : b.object;
  either->either[1] = b.object;
  return (struct value){ either, NULL, NULL };
}

struct cell *
gx_cell_at (struct interpreter *in, struct value address, int64_t bytes)
{
  struct object *object = address.object;
  int64_t offset;
  if (!object || object->lost || bytes <= 0
      || !gx_constant_sum_p (address.number, &offset))
    return NULL;
  struct cell *cell = object->cells;
  while (cell && (cell->offset != offset || cell->bytes != bytes))
    cell = cell->next;
  if (cell || object->n_cells == MAX_CELLS)
    return cell;
  cell = GX_NEW (in->arena, struct cell, 1);
  *cell = (struct cell){ .object = object,
                         .next = object->cells,
                         .offset = offset,
                         .bytes = bytes,
                         .generation = GX_NONE };
  cell->slot = GX_PUSH (in->arena, in->cells, cell);
  object->n_cells++;
  return object->cells = cell;
}

static void
lose_targets (struct interpreter *in, struct object *object)
{
  for (; object->targets.count; object->targets.count--)
    gx_lose_object (in, object->targets.at[object->targets.count - 1]);
}

/* Note that HOLDER has held a pointer to TARGET.  */

static void
add_target (struct interpreter *in, struct object *holder,
            struct object *target)
{
  holder->foreign_pointers |= !target->host_memory;
  if (!holder->targets.count
      || holder->targets.at[holder->targets.count - 1] != target)
    GX_PUSH (in->arena, holder->targets, target);
  if (holder->lost)
    gx_lose_object (in, target);
  else if (holder->exposed)
    gx_expose_object (in, target);
}

/* Return what stands for the targets of all pointers in HOLDER, which are lost
   from now on.  */

static struct object *
any_target (struct interpreter *in, struct object *holder)
{
  if (holder->targets.count && !holder->rows)
    {
      holder->rows = gx_new_object (in, false);
      holder->rows->allocation = holder->targets.at[0]->allocation;
      holder->rows->host_memory = true;
      gx_lose_object (in, holder->rows);
    }
  lose_targets (in, holder);
  return holder->foreign_pointers ? NULL : holder->rows;
}

/* Return the value of CELL, which holds a POINTER or not, where nothing has
   been stored to it.  */

static struct value
unset_value (struct interpreter *in, struct cell *cell, bool pointer)
{
  struct object *holder = cell->object;
  gx_id generation = holder->exposed ? in->state.generation : 0;
  if (cell->generation != generation)
    {
      cell->generation = generation;
      cell->unset
          = (struct value){ pointer ? gx_new_object (in, false) : NULL,
                            pointer ? &gx_zero_sum : gx_invariant_atom (in),
                            NULL };
      if (pointer)
        add_target (in, holder, cell->unset.object);
    }
  return cell->unset;
}

/* Return why the device cannot follow POINTER, from CELL of HOLDER, which it
   has just loaded; or null if it may be able to.  CELL may be null.  */

static const struct origin *
loaded_origin (struct interpreter *in, struct object *holder,
               const struct cell *cell, struct value pointer)
{
  struct origin origin
      = { .kind = GX_FAULT_CONTAINER,
          .at_start = gx_same_sum_p (pointer.number, &gx_zero_sum) };
  origin.attached = cell && cell->attached;
  if (holder->attached || in->blind || (holder->local && !holder->copy))
    return NULL;
  for (const struct cell *c = holder->cells; c && !cell; c = c->next)
    if (c->attached)
      return NULL;
  if (holder->copy)
    {
      if (holder->copy->side == DEVICE || holder->copy->written)
        return NULL;
      origin.use = holder->copy->use;
    }
  else
    {
      struct residence residence = gx_residence_of (in, holder);
      origin.use = residence.section ? residence.section->use : NULL;
      if (!in->frame->function->container && !origin.attached
          && (holder->untracked || !residence.exact
              || absent_p (holder, &residence)))
        return NULL;

      /* The device may have constructed it, or given it new elements.  So it
         may with one that no clause maps, and whose source is unknown.  */
      if (in->frame->function->container
          && (residence.dirty[DEVICE]
              || (!origin.use && !holder->host_memory && !holder->variable)))
        return NULL;
    }
  if (!in->frame->function->container)
    origin.kind = pointer_variable_p (holder) && origin.use && !origin.attached
                      ? GX_FAULT_BARE_POINTER
                      : GX_FAULT_UNATTACHED;
  origin.load
      = holder->pointer_read ? holder->pointer_read : gx_current_site (in);
  origin.holder = origin.use && origin.use->item.name ? origin.use->item.name
                                                      : holder->name;
  struct origin *copy = GX_NEW (in->arena, struct origin, 1);
  *copy = origin;
  return copy;
}

struct value
gx_load_value (struct interpreter *in, struct value address, int64_t bytes,
               bool pointer)
{
  struct object *holder = address.object;
  struct cell *cell = gx_cell_at (in, address, bytes);
  const struct value *stored = cell ? gx_cell_value (in, cell) : NULL;
  struct value value = unknown_value;
  if (holder && holder->variable && holder->variable->value && !holder->local
      && bytes == holder->variable->size)
    return (struct value){
      NULL, gx_constant_sum (in->arena, holder->variable->value->value), NULL
    };
  if (!holder || holder->lost)
    return value;
  if (stored && (stored->object || !pointer || null_value_p (*stored)))
    value = *stored;
  else if (pointer && (!cell || holder->rows))
    value.object = any_target (in, holder);
  else if (stored)
    {
      /* It has been overwritten with an unknown pointer.  */
      value = (struct value){ gx_new_object (in, false), &gx_zero_sum, NULL };
      add_target (in, holder, value.object);
      gx_set_cell (in, cell, value);
    }
  else if (cell)
    value = unset_value (in, cell, pointer);

  if (value.object && value.object->either[0])
    gx_lose_object (in, value.object);
  if (value.object && holder->variable && holder->variable->name)
    value.object->name = holder->variable->name;
  if (value.object && in->side == DEVICE && !value.origin)
    value.origin = loaded_origin (in, holder, cell, value);
  return value;
}

/* Forget the cells that overlap the BYTES at ADDRESS, other than KEPT.  */

static void
clobber_cells (struct interpreter *in, struct value address, int64_t bytes,
               const struct cell *kept)
{
  int64_t offset = 0;
  bool all = !bytes || !gx_constant_sum_p (address.number, &offset);
  for (struct cell *cell = address.object->cells; cell; cell = cell->next)
    if (cell != kept
        && (all
            || (cell->offset - offset < bytes
                && offset - cell->offset < cell->bytes)))
      gx_set_cell (in, cell,
                   (struct value){ NULL, gx_new_atom (in, NULL), NULL });
}

void
gx_clobber_values (struct interpreter *in, struct value address, int64_t bytes)
{
  if (!address.object || address.object->lost)
    return;
  address.object->blank = false;
  clobber_cells (in, address, bytes, NULL);
}

void
gx_clobber_integers (struct interpreter *in, struct object *object)
{
  if (object->lost)
    return;
  object->blank = false;
  for (struct cell *cell = object->cells; cell; cell = cell->next)
    {
      const struct value *value = gx_cell_value (in, cell);
      if (!(value ? value : &cell->unset)->object)
        gx_set_cell (in, cell,
                     (struct value){ NULL, gx_new_atom (in, NULL), NULL });
    }
}

/* Plain code stands for all of its iterations, and the device's for many
   threads.  So neither can say what an integer that outlives it will hold, and
   a pointer that it retargets is lost.  */

void
gx_store_value (struct interpreter *in, struct value address, int64_t bytes,
                struct value value)
{
  struct object *holder = address.object;
  if (holder && value.object)
    {
      add_target (in, holder, value.object);
      holder->attached |= in->side == DEVICE && !holder->local;
    }
  struct cell *cell = gx_cell_at (in, address, bytes);
  if (!cell)
    {
      gx_clobber_values (in, address, bytes);
      if (holder && value.object)
        any_target (in, holder);
      gx_lose_object (in, value.object);
      return;
    }
  const struct value *old = gx_cell_value (in, cell);
  if (in->plain_loop && old && old->object && old->object != value.object
      && holder->born < in->plain_loop)
    {
      gx_lose_object (in, old->object);
      gx_lose_object (in, value.object);
    }
  if ((in->side == DEVICE && !holder->local)
      || (holder->born < in->plain_loop && cell->widened < in->plain_loop))
    value.number = NULL;
  if (!value.number && !value.object)
    value.number = gx_new_atom (in, NULL);
  if (holder->n_cells > 1)
    clobber_cells (in, address, bytes, cell);
  gx_set_cell (in, cell, value);
}

void
gx_copy_values (struct interpreter *in, struct value to, struct value from,
                int64_t bytes)
{
  int64_t start = 0;
  struct object *source = from.object;
  if (source && source == to.object && gx_same_sum_p (to.number, from.number))
    return;
  gx_clobber_values (in, to, bytes);
  if (to.object)
    to.object->foreign_pointers |= !source || source->foreign_pointers;
  if (!source || source->lost)
    return;
  if (!bytes || source == to.object || source->rows
      || !gx_constant_sum_p (from.number, &start))
    {
      lose_targets (in, source);
      if (to.object)
        to.object->foreign_pointers = true;
      return;
    }
  for (struct cell *cell = source->cells; cell; cell = cell->next)
    if (cell->offset >= start && cell->offset - start + cell->bytes <= bytes
        && (gx_cell_value (in, cell) || cell->generation != GX_NONE))
      {
        const struct value *stored = gx_cell_value (in, cell);
        struct value part = to;
        part.number
            = gx_offset_sum (in->arena, to.number, cell->offset - start);
        gx_store_value (in, part, cell->bytes,
                        stored ? *stored
                               : unset_value (in, cell, cell->unset.object));
      }
}
