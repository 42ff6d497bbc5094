/* Scalar replacement of the local objects that do not escape.

   As in SRA, an object is cut into slots wherever an access at a constant
   offset begins or ends, and each slot becomes an SSA variable.  A store that
   covers a slot replaces its value; a store at an unknown offset is a weak
   update of all of them.  So the fields of a Fortran descriptor are tracked
   separately, and sync dependence and temporal divergence apply to memory as
   they do to registers.  Such an object is said to be "traced".

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/memory.h"

#include <stdlib.h>

/* An object that would have more slots than this has one.  */
enum
{
  MAX_SLOTS = 128
};

/* Slot I is the bytes from CUTS[I] up to CUTS[I + 1].  */
struct object
{
  bool loaded, traced;
  GX_VEC (int64_t) cuts;
  gx_id first_variable;
  gx_id undefined;
};

struct tracer
{
  struct gx_variables *variables;
  struct gx_model *model;
  const struct gx_pointers *pointers;
  struct object *objects;
  gx_id block, after; /* Where the next new value goes.  */
};

/* The number of the object that ADDRESS points into, or GX_NONE.  */

static gx_id
object_at (const struct tracer *t, gx_id address)
{
  gx_id root = gx_root_of (t->pointers, address);
  return root < t->pointers->n_objects ? root : GX_NONE;
}

static void
note_access (struct tracer *t, const struct gx_insn *access)
{
  gx_id id = object_at (t, access->operands[0]);
  if (id == GX_NONE)
    return;
  struct object *object = &t->objects[id];
  struct gx_byte_range extent;
  object->loaded |= access->op == GX_OP_LOAD;
  if (gx_access_extent (t->pointers, access, &extent))
    {
      GX_PUSH (t->variables->scratch, object->cuts, extent.start);
      GX_PUSH (t->variables->scratch, object->cuts, extent.end);
    }
}

static int
compare_cuts (const void *left, const void *right)
{
  int64_t a = *(const int64_t *) left, b = *(const int64_t *) right;
  return (a > b) - (a < b);
}

/* Sort the cuts of OBJECT, which has BYTES bytes or an unknown size if that is
   0, and remove duplicates.  */

static void
sort_cuts (struct gx_arena *scratch, struct object *object, int64_t bytes)
{
  GX_PUSH (scratch, object->cuts, bytes ? 0 : INT64_MIN);
  GX_PUSH (scratch, object->cuts, bytes ? bytes : INT64_MAX);
  int64_t *cuts = object->cuts.at;
  qsort (cuts, (size_t) object->cuts.count, sizeof *cuts, compare_cuts);
  gx_id slots = 0;
  for (gx_id i = 1; i < object->cuts.count; i++)
    if (cuts[i] != cuts[slots])
      cuts[++slots] = cuts[i];
  if (slots > MAX_SLOTS)
    {
      cuts[1] = cuts[slots];
      slots = 1;
    }
  object->cuts.count = slots + 1;
}

/* Make variables for the slots of object ID, if it can be traced.  */

static void
make_slots (struct tracer *t, gx_id id)
{
  struct gx_model *model = t->model;
  struct object *object = &t->objects[id];
  if (!object->loaded || !model->fn.objects.at[id].traceable
      || (t->pointers->roots[id].escapes && gx_rule_p (model, GX_RULE_ESCAPE)))
    return;
  sort_cuts (t->variables->scratch, object, model->fn.objects.at[id].bytes);
  gx_id slots = object->cuts.count - 1;
  if (!gx_afford_p (model, (int64_t) slots * model->fn.edges.count))
    return;

  gx_id start = GX_NONE;
  object->traced = true;
  object->undefined
      = gx_derive (model, GX_ENTRY_BLOCK, &start, GX_OP_PURE, 0, NULL);
  object->first_variable = t->variables->initial.count;
  while (slots-- > 0)
    gx_add_variable (t->variables, object->undefined);
}

static gx_id
derive (struct tracer *t, unsigned op, gx_id n_operands, const gx_id *operands)
{
  return gx_derive (t->model, t->block, &t->after, op, n_operands, operands);
}

static bool
overlaps_p (const struct object *object, gx_id slot,
            struct gx_byte_range extent)
{
  return object->cuts.at[slot] < extent.end
         && extent.start < object->cuts.at[slot + 1];
}

/* Whether ACCESS moves one integer that is exactly SLOT.  */

static bool
whole_slot_p (const struct object *object, gx_id slot,
              struct gx_byte_range extent, const struct gx_insn *access,
              unsigned bits)
{
  return object->cuts.at[slot] == extent.start
         && object->cuts.at[slot + 1] == extent.end && bits / 8 == access->imm
         && bits % 8 == 0 && bits && !(access->flags & GX_INSN_PARTIAL);
}

/* Return a value that depends on each slot of OBJECT that EXTENT overlaps.  */

static gx_id
mix_slots (struct tracer *t, const struct object *object,
           struct gx_byte_range extent)
{
  gx_id mixed = object->undefined;
  for (gx_id slot = 0; slot < object->cuts.count - 1; slot++)
    if (overlaps_p (object, slot, extent))
      {
        mixed = derive (t, GX_OP_PURE, 1, &mixed);
        gx_read_variable (t->variables, object->first_variable + slot, mixed);
      }
  return mixed;
}

/* Give the load ID one more operand, the content of the slots of OBJECT_ID
   that it reads.  The stride survives only if it reads exactly one slot.  */

static void
trace_load (struct tracer *t, gx_id id, gx_id object_id)
{
  const struct object *object = &t->objects[object_id];
  const struct gx_insn load = *gx_insn (t->model, id);
  struct gx_byte_range extent;
  gx_access_extent (t->pointers, &load, &extent);

  gx_id slot = 0, content;
  while (!overlaps_p (object, slot, extent))
    slot++;
  gx_axes copies = t->model->fn.objects.at[object_id].copies;
  if (copies & GX_LANE
      && whole_slot_p (object, slot, extent, &load, load.bits))
    {
      content = derive (t, GX_OP_COPY, 0, NULL);
      gx_read_variable (t->variables, object->first_variable + slot, content);
    }
  else
    content = mix_slots (t, object, extent);

  /* Threads that share the object see the same content, whoever wrote it.
     Lanes are the exception: GCC wrongly puts variables of a simd loop in the
     frame that lanes share, so those may vary, with no stride.  */
  gx_insn (t->model, content)->drops = (GX_GANG | GX_WORKER) & ~copies;
  gx_add_operand (&t->model->fn, id, content);
  gx_insn (t->model, id)->flags |= GX_INSN_TRACED;
}

/* ADDRESS less the address of its object.  */

static gx_id
offset_of (struct tracer *t, gx_id address, const struct object *object)
{
  gx_id offset
      = derive (t, GX_OP_SUB, 2, (gx_id[]){ address, object->undefined });
  gx_insn (t->model, offset)->flags |= GX_INSN_ONE_OBJECT;
  return offset;
}

/* STORE covers SLOT of OBJECT, and more, from the byte START on.  If it stores
   a parameter, return one for just that part of it; else GX_NONE.  */

static gx_id
field_of_parameter (struct tracer *t, const struct gx_insn *store,
                    int64_t start, const struct object *object, gx_id slot)
{
  const struct gx_insn *value = gx_insn (t->model, store->operands[1]);
  int64_t size = object->cuts.at[slot + 1] - object->cuts.at[slot];
  if (value->op != GX_OP_PARAM || size == store->imm || !t->model->param_roots
      || t->model->fn.unknown_callers)
    return GX_NONE;
  return gx_add_reference (
      t->model, (struct gx_reference){
                    (gx_id) value->imm, object->cuts.at[slot] - start, size,
                    store->imm, (uint8_t) (size <= 8 ? 8 * size : 0) });
}

/* Define a new value for each slot of OBJECT that the store ID overlaps.  One
   that it may not cover also depends on its old value and on the offset.  */

static void
trace_store (struct tracer *t, gx_id id, const struct object *object)
{
  const struct gx_insn store = *gx_insn (t->model, id);
  bool clobber = store.flags & GX_INSN_CLOBBER;
  gx_id value = clobber ? object->undefined : store.operands[1];
  struct gx_byte_range extent;
  bool sure = (gx_access_extent (t->pointers, &store, &extent) || clobber)
              && !(store.flags & GX_INSN_PARTIAL);
  gx_id operands[] = { value, offset_of (t, store.operands[0], object) };

  for (gx_id slot = 0; slot < object->cuts.count - 1; slot++)
    if (overlaps_p (object, slot, extent))
      {
        gx_id variable = object->first_variable + slot;
        bool covered = sure && extent.start <= object->cuts.at[slot]
                       && object->cuts.at[slot + 1] <= extent.end;
        bool copy = covered
                    && (clobber
                        || whole_slot_p (object, slot, extent, &store,
                                         gx_insn (t->model, value)->bits));
        gx_id field
            = covered && !clobber
                  ? field_of_parameter (t, &store, extent.start, object, slot)
                  : GX_NONE;
        if (field != GX_NONE)
          derive (t, GX_OP_COPY, 1, &field);
        else
          derive (t, copy ? GX_OP_COPY : GX_OP_PURE, covered ? 1 : 2,
                  operands);
        if (!covered)
          gx_read_variable (t->variables, variable, t->after);
        gx_write_variable (t->variables, variable, t->after);
      }
  gx_insn (t->model, id)->flags |= GX_INSN_TRACED;
}

/* Operand number OPERAND of CALL points into OBJECT.  The callee can load any
   address that the object holds, which is an effect on the state of memory.
   If it writes the object, each slot may get the callee's output.  Where there
   is none, or lanes share the object, reload all slots after the call.  */

static void
trace_argument (struct tracer *t, gx_id call, gx_id operand,
                const struct object *object)
{
  const struct gx_byte_range all = { INT64_MIN, INT64_MAX };
  gx_id content = mix_slots (t, object, all);
  derive (t, GX_OP_EFFECT, 1, &content);
  gx_insn (t->model, t->after)->imm = GX_EFFECT_STORE_OWN;

  const struct gx_insn *insn = gx_insn (t->model, call);
  const struct gx_root *params = gx_callee (t->model, insn)->param_roots;
  if (!params || !params[operand].written)
    return;
  gx_id address = insn->operands[operand], after = call;
  gx_axes copies = t->model->fn.objects.at[object - t->objects].copies;
  gx_id output = copies & GX_LANE
                     ? gx_derive_output (t->model, &t->after, call, operand)
                     : GX_NONE;
  if (output != GX_NONE)
    {
      gx_id operands[] = { output, offset_of (t, address, object) };
      for (gx_id slot = 0; slot < object->cuts.count - 1; slot++)
        {
          gx_derive (t->model, t->block, &after, GX_OP_PURE, 2, operands);
          gx_read_variable (t->variables, object->first_variable + slot,
                            after);
          gx_write_variable (t->variables, object->first_variable + slot,
                             after);
        }
      return;
    }
  gx_id left = gx_derive (t->model, t->block, &after, GX_OP_LOAD, 1, &address);
  for (gx_id slot = 0; slot < object->cuts.count - 1; slot++)
    gx_write_variable (
        t->variables, object->first_variable + slot,
        gx_derive (t->model, t->block, &after, GX_OP_COPY, 1, &left));
}

static void
trace_insn (struct tracer *t, gx_id id)
{
  const struct gx_insn insn = *gx_insn (t->model, id);
  bool call = insn.op == GX_OP_CALL || insn.op == GX_OP_SPAWN;
  gx_id n_addresses = call ? gx_callee (t->model, &insn)->fn.n_params
                           : insn.op == GX_OP_LOAD || insn.op == GX_OP_STORE;
  for (gx_id i = 0; i < n_addresses; i++)
    {
      gx_id object = object_at (t, insn.operands[i]);
      if (object == GX_NONE || !t->objects[object].traced)
        continue;
      if (call)
        trace_argument (t, id, i, &t->objects[object]);
      else if (insn.op == GX_OP_LOAD)
        trace_load (t, id, object);
      else
        trace_store (t, id, &t->objects[object]);
    }
}

void
gx_trace_objects (struct gx_variables *variables,
                  const struct gx_pointers *pointers)
{
  struct gx_model *model = variables->model;
  struct tracer t
      = { .variables = variables, .model = model, .pointers = pointers };
  if (pointers->n_objects == 0)
    return;
  t.objects = GX_NEW (variables->scratch, struct object, pointers->n_objects);
  for (gx_id id = 0; id < pointers->n_values; id++)
    {
      const struct gx_insn *insn = gx_insn (model, id);
      if ((insn->op == GX_OP_LOAD || insn->op == GX_OP_STORE)
          && insn->n_operands)
        note_access (&t, insn);
    }
  for (gx_id id = 0; id < pointers->n_objects; id++)
    make_slots (&t, id);

  GX_FOR_BLOCKS (block, &model->flow)
    {
      t.block = block;
      t.after = GX_NONE;
      GX_FOR_INSNS (id, &model->fn, block)
        {
          if (id < pointers->n_values)
            trace_insn (&t, id);
          t.after = id;
        }
    }
}
