/* Give a construct its variables, by its clauses or by default.

   The first visit of a construct makes its plan: a use for each item of its
   clauses, and one for each other variable from outside that it names.  The
   defaults are those of GCC's gimplifier, which has not run yet:

                       target         parallel, serial    kernels
       a scalar        firstprivate   firstprivate        copy
       an aggregate    tofrom         copy                copy
       a pointer       looked up      looked up           looked up

   A scalar is mapped too if a combined construct or OpenACC reduces it, or if
   a data construct of OpenACC's around the region names it.

   A private variable is bound to a new object while the construct runs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

#include <string.h>

struct plan
{
  GX_VEC (struct gx_data_use *) uses;
};

/* The state of the search for the variables of the current construct.  A field
   of a binding holds STAMP if it is true of this search.  */
struct search
{
  struct interpreter *in;
  gx_id construct, end, item;
  gx_id stamp;
  GX_VEC (const struct gx_host_variable *) found;
};

/* A variable is shadowed up to an item: the end of the construct or loop that
   makes it private.  Items are counted from the stamp, to tell searches apart.
 */

static void
shadow_variable (struct search *s, const struct gx_host_variable *variable,
                 gx_id end)
{
  struct binding *binding = gx_binding_of (s->in, variable);
  gx_id until = s->stamp + end - s->construct;
  binding->shadowed = binding->shadowed > until ? binding->shadowed : until;
}

static void
note_variable (struct search *s, const struct gx_host_variable *variable)
{
  struct binding *binding = gx_binding_of (s->in, variable);
  if (binding->seen == s->stamp
      || binding->shadowed > s->stamp + s->item - s->construct
      || (variable->function == s->in->frame->function
          && variable->scope >= s->construct && variable->scope < s->end))
    return;
  binding->seen = s->stamp;
  GX_PUSH (s->in->arena, s->found, variable);
}

/* NOLINTBEGIN(misc-no-recursion): the lifter bounds the depth.  */

static void
note_variables (struct search *s, const struct gx_rvalue *rvalue)
{
  if (!rvalue)
    return;
  if (rvalue->variable)
    note_variable (s, rvalue->variable);
  for (int i = 0; i < 3; i++)
    if (rvalue->operands[i])
      note_variables (s, rvalue->operands[i]);
}

/* NOLINTEND(misc-no-recursion) */

/* Note the variables in the clauses of the construct S->ITEM, which is the one
   searched or lies within it.  */

static void
search_clauses (struct search *s)
{
  const struct gx_host_function *function = s->in->frame->function;
  const struct gx_item *item = &function->body.items.at[s->item];
  const struct gx_construct_effect *effect
      = function->effects[s->item].construct;
  bool combined = true;
  for (gx_id id = s->item; id != s->construct && combined;
       id = function->body.items.at[id].parent)
    combined = function->body.items.at[id].combined;
  for (gx_id i = 0; i < effect->list.count; i++)
    {
      const struct gx_list_item *entry = &effect->list.at[i];
      if (!entry->variable)
        continue;
      struct binding *binding = gx_binding_of (s->in, entry->variable);
      if (entry->sharing == GX_TREAT_RESULT)
        {
          if ((combined || gx_openacc_p (item))
              && binding->shadowed <= s->stamp + s->item - s->construct)
            binding->result = s->stamp;
          note_variable (s, entry->variable);
        }
      else if (s->item == s->construct)
        binding->named = s->stamp;
      else if (entry->sharing == GX_TREAT_PRIVATE)
        shadow_variable (s, entry->variable, item->end);
      else if (entry->sharing == GX_TREAT_FIRSTPRIVATE)
        note_variable (s, entry->variable);
    }
}

/* Search the current construct; its body too, if DEEP.  */

static struct search
search_construct (struct interpreter *in, bool deep)
{
  const struct gx_host_function *function = in->frame->function;
  struct search s = { .in = in,
                      .construct = in->frame->item,
                      .end = current_item (in)->end,
                      .stamp = ++in->clock };
  in->clock += s.end - s.construct;
  for (s.item = s.construct; s.item < (deep ? s.end : s.construct + 1);
       s.item++)
    {
      const struct gx_item *item = &function->body.items.at[s.item];
      const struct gx_effect *effect = &function->effects[s.item];
      if (item->kind == GX_ITEM_CONSTRUCT)
        search_clauses (&s);
      else if (item->loop.directed && effect->address
               && effect->address->variable)
        shadow_variable (&s, effect->address->variable, item->end);
      else
        note_variables (&s, effect->address);
    }
  return s;
}

/* Return what the current construct does with VARIABLE, which is in none of
   its clauses.  REDUCED says whether it must bring a result back.  */

static struct gx_list_item
implicit_item (const struct interpreter *in,
               const struct gx_host_variable *variable, bool reduced)
{
  const struct gx_item *construct = current_item (in);
  struct gx_default given
      = current_effect (in)->construct->defaults[variable->category];
  struct gx_list_item item = { .sharing = GX_TREAT_MAP,
                               .map = GX_MAP_TOFROM,
                               .variable = variable,
                               .name = variable->name,
                               .address = variable->data,
                               .bytes = variable->bytes };
  if (!gx_compute_construct_p (construct))
    item.sharing = reduced ? GX_TREAT_SHARED : given.sharing;
  else if (variable->category == GX_CATEGORY_OTHER)
    item.sharing = GX_TREAT_OTHER;
  else if (variable->on_device && !variable->descriptor)
    item.sharing = GX_TREAT_SHARED;
  else if (variable->category == GX_CATEGORY_POINTER)
    item.sharing = given.given ? GX_TREAT_OTHER : GX_TREAT_ATTACH;
  else if (given.given && !reduced)
    {
      item.sharing = given.sharing;
      item.map = given.map;
    }
  else if (variable->category == GX_CATEGORY_SCALAR && !reduced
           && !(variable->name && gx_construct_p (construct, "acc kernels")))
    item.sharing = GX_TREAT_FIRSTPRIVATE;
  if (variable->constant)
    item.map &= ~(unsigned) GX_MAP_FROM;
  return item;
}

static void
add_use (struct interpreter *in, struct plan *plan, struct gx_list_item item,
         bool implicit)
{
  struct gx_data_use *use = GX_NEW (&in->unit->arena, struct gx_data_use, 1);
  use->site
      = (struct gx_data_site){ in->frame->function, in->frame->item, NULL };
  use->item = item;
  use->implicit = implicit;
  GX_PUSH (in->arena, plan->uses, use);
}

/* Whether a clause of EFFECT's own directive reduces VARIABLE.  Only then does
   GCC make a "copy" of another data clause.  */

static bool
reduces_p (const struct gx_construct_effect *effect,
           const struct gx_host_variable *variable)
{
  for (gx_id i = 0; i < effect->list.count; i++)
    if (effect->list.at[i].variable == variable
        && effect->list.at[i].sharing == GX_TREAT_RESULT)
      return true;
  return false;
}

/* Return the plan of the current construct.  */

static const struct plan *
plan_construct (struct interpreter *in)
{
  struct plan **known = &in->frame->known->plans[in->frame->item];
  if (*known)
    return *known;
  const struct gx_item *construct = current_item (in);
  const struct gx_construct_effect *effect = current_effect (in)->construct;
  struct plan *plan = *known = GX_NEW (in->arena, struct plan, 1);
  bool compute = gx_compute_construct_p (construct);
  bool defaults = compute || effect->defaults[GX_CATEGORY_SCALAR].given;
  bool copies = false;
  for (gx_id i = 0; i < effect->list.count; i++)
    copies |= effect->list.at[i].sharing == GX_TREAT_FIRSTPRIVATE;
  struct search s = search_construct (in, defaults || copies);

  for (gx_id i = 0; i < effect->list.count; i++)
    {
      struct gx_list_item item = effect->list.at[i];
      struct binding *binding
          = item.variable ? gx_binding_of (in, item.variable) : NULL;
      bool reduced = binding && binding->result == s.stamp;
      if (reduced && item.sharing == GX_TREAT_FIRSTPRIVATE
          && !gx_openacc_p (construct))
        {
          binding->named = 0;
          continue;
        }
      if (reduced && compute && gx_openacc_p (construct)
          && !(item.map & GX_MAP_PRESENT)
          && (gx_construct_p (construct, "acc kernels")
              || reduces_p (effect, item.variable)))
        item.map |= GX_MAP_TOFROM;

      /* GCC drops the map of a whole variable that the region does not name.
       */
      if (!compute || item.sharing != GX_TREAT_MAP || !binding
          || binding->seen == s.stamp || item.map & GX_MAP_ALWAYS
          || item.address != item.variable->data
          || item.variable->data->kind != GX_RVALUE_ADDRESS || item.section)
        add_use (in, plan, item, false);
    }
  for (gx_id i = 0; defaults && i < s.found.count; i++)
    {
      const struct binding *binding = gx_binding_of (in, s.found.at[i]);
      if (binding->named != s.stamp)
        add_use (in, plan,
                 implicit_item (in, s.found.at[i], binding->result == s.stamp),
                 true);
    }
  return plan;
}

/* Bind VARIABLE to a new object until the end of ENVIRONMENT.  Return its
   address.  */

static struct value
rebind_variable (struct interpreter *in, struct environment *environment,
                 const struct gx_host_variable *variable)
{
  struct object *outer = gx_address_of (in, variable).object;
  struct object *object = gx_new_object (in, true);
  object->variable = variable;
  object->local = object->blank = true;
  object->host_memory = false;
  gx_binding_of (in, variable)->object = object;
  GX_PUSH (in->arena, environment->bindings,
           ((struct saved_binding){ variable, outer, NULL }));
  return (struct value){ object, &gx_zero_sum, NULL };
}

/* Give the variable of USE a private copy.  */

static void
privatize (struct interpreter *in, struct environment *environment,
           const struct gx_data_use *use)
{
  const struct gx_host_variable *variable = use->item.variable;
  struct value original = gx_evaluate (in, variable->data);
  struct value data = rebind_variable (in, environment, variable);
  if (variable->descriptor || variable->category == GX_CATEGORY_OTHER)
    {
      /* A Fortran pointer's copy has the same target.  */
      gx_lose_object (in, original.object);
      return;
    }
  if (variable->reference)
    {
      struct value holder = data;
      data.object = gx_new_object (in, true);
      data.object->local = true;
      data.object->host_memory = false;
      gx_store_value (in, holder, sizeof (uint64_t), data);
    }
  if (use->item.sharing == GX_TREAT_FIRSTPRIVATE)
    {
      const struct gx_rvalue *size = variable->bytes;
      int64_t bytes
          = size && size->kind == GX_RVALUE_CONSTANT ? size->value : 0;
      if (variable->category == GX_CATEGORY_AGGREGATE)
        gx_copy_values (in, data, original, bytes);
      else if (bytes <= (int64_t) sizeof (uint64_t))
        gx_store_value (
            in, data, bytes,
            gx_load_value (in, original, bytes,
                           variable->category == GX_CATEGORY_POINTER));
    }
  data.object->copy = GX_NEW (in->arena, struct private_copy, 1);
  *data.object->copy = (struct private_copy){ .original = original,
                                              .side = in->side,
                                              .doubt = in->doubt,
                                              .use = use,
                                              .blank_read = GX_NONE };
  environment->bindings.at[environment->bindings.count - 1].copy = data.object;
}

/* Give a compute construct its own copy of the pointer of USE.  KIND is the
   fault if the device cannot follow it.  */

static void
pass_pointer (struct interpreter *in, struct environment *environment,
              const struct gx_data_use *use, enum gx_fault_kind kind)
{
  const struct gx_host_variable *variable = use->item.variable;
  struct value holder = gx_evaluate (in, variable->data);
  struct value pointer = gx_load_value (in, holder, sizeof (uint64_t), true);
  struct origin *origin = GX_NEW (in->arena, struct origin, 1);
  *origin = (struct origin){ .kind = kind,
                             .use = use,
                             .at_start
                             = gx_same_sum_p (pointer.number, &gx_zero_sum) };

  /* A clause around the region may have mapped the pointer in its place.  */
  const struct section *section
      = holder.object && holder.object->holders
            ? gx_residence_of (in, holder.object).section
            : NULL;
  if (use->implicit && section && pointer.object)
    {
      struct residence residence = gx_residence_of (in, pointer.object);
      if (tracked_p (in, pointer.object)
          && absent_p (pointer.object, &residence))
        {
          origin->kind = GX_FAULT_BARE_POINTER;
          origin->use = section->use;
        }
    }
  if (kind == GX_FAULT_BARE_POINTER && pointer.object
      && !pointer.object->host_memory)
    gx_lose_object (in, pointer.object);
  pointer.origin = pointer.object ? origin : NULL;

  struct value copy = rebind_variable (in, environment, variable);
  if (variable->reference)
    {
      struct value reference = copy;
      copy.object = gx_new_object (in, true);
      copy.object->local = true;
      gx_store_value (in, reference, sizeof (uint64_t), copy);
    }
  gx_store_value (in, copy, sizeof (uint64_t), pointer);
}

/* Whether a data construct of OpenACC's, around the current one, names the
   scalar of USE.  */

static bool
held_scalar_p (struct interpreter *in, const struct gx_data_use *use)
{
  if (!use->implicit || !gx_openacc_p (current_item (in)))
    return false;
  const struct object *object = gx_evaluate (in, use->item.address).object;
  return object && object->holding_call == in->frame->started;
}

/* Carry out USE, if it is one that moves data.  */

static void
move_data (struct interpreter *in, struct environment *environment,
           struct gx_data_use *use, bool certain)
{
  const char *name = current_item (in)->name;
  enum gx_treatment sharing = use->item.sharing;
  if (sharing == GX_TREAT_OTHER)
    gx_abandon_object (in, gx_evaluate (in, use->item.address).object);
  else if (!certain && sharing != GX_TREAT_PRIVATE)
    gx_lose_object (in, gx_evaluate (in, use->item.address).object);
  if (sharing != GX_TREAT_MAP)
    return;
  if (strstr (name, "update"))
    gx_update_data (in, use);
  else if (strstr (name, "exit data"))
    gx_exit_data (in, use);
  else if (strstr (name, "enter data"))
    gx_map_data (in, use, false);
  else
    {
      struct held_data data = gx_map_data (in, use, true);
      GX_PUSH (in->arena, environment->held, data);
    }
}

/* Carry out USE, if it gives the construct a variable of its own.  */

static void
bind_variable (struct interpreter *in, struct environment *environment,
               const struct gx_data_use *use)
{
  const struct gx_host_variable *variable = use->item.variable;
  enum gx_treatment sharing = use->item.sharing;
  bool compute = gx_compute_construct_p (current_item (in));
  bool pointer = variable && variable->category == GX_CATEGORY_POINTER;
  if (!variable)
    return;
  if (compute && pointer
      && (sharing == GX_TREAT_ATTACH || sharing == GX_TREAT_FIRSTPRIVATE
          || sharing == GX_TREAT_DEVICE_POINTER))
    pass_pointer (in, environment, use,
                  sharing == GX_TREAT_ATTACH ? GX_FAULT_ABSENT
                                             : GX_FAULT_BARE_POINTER);
  else if (sharing == GX_TREAT_DEVICE_POINTER)
    gx_lose_object (in, gx_evaluate (in, variable->data).object);
  else if (sharing == GX_TREAT_PRIVATE
           || (sharing == GX_TREAT_FIRSTPRIVATE && !held_scalar_p (in, use)))
    privatize (in, environment, use);
}

/* Carry out USE, which attaches a pointer.  If that is a member, and nothing
   of its structure is mapped, a construct maps it alone; but "target data"
   does not in C.  */

static void
attach_pointer (struct interpreter *in, struct environment *environment,
                struct gx_data_use *use)
{
  const struct gx_item *construct = current_item (in);
  struct value address = gx_evaluate (in, use->item.address);
  if (use->item.member && tracked_p (in, address.object)
      && (gx_compute_construct_p (construct)
          || gx_construct_p (construct, "acc data")
          || (in->unit->fortran
              && gx_construct_p (construct, "omp target data"))))
    {
      struct residence residence = gx_residence_of (in, address.object);
      if (absent_p (address.object, &residence))
        {
          struct held_data data = gx_map_data (in, use, true);
          GX_PUSH (in->arena, environment->held, data);
        }
    }
  gx_attach_pointer (in, address);
}

/* Add a fault for each structure of which the current construct, with PLAN,
   names a member that is present and one that is not.  libgomp has no room for
   that one, and stops.  */

static void
check_late_members (struct interpreter *in, const struct plan *plan)
{
  gx_id stamp = ++in->clock;
  for (int late = 0; late < 2; late++)
    for (gx_id i = 0; i < plan->uses.count; i++)
      {
        const struct gx_data_use *use = plan->uses.at[i];
        if (!use->item.member || use->item.generated || !use->item.name)
          continue;
        struct value address = gx_evaluate (in, use->item.member_address);
        struct object *object = address.object;
        if (!tracked_p (in, object) || !object->split)
          continue;
        struct places places = gx_places_of (in, object);
        struct extent member
            = { address.number,
                gx_evaluate (in, use->item.member_bytes).number, true, NULL };
        if (!gx_missing_member_p (in, object, places, &member))
          object->named = late ? object->named : stamp;
        else if (late && object->named == stamp)
          {
            struct gx_data_fault *fault
                = gx_add_fault (in, GX_FAULT_LATE_MEMBER, object);
            fault->use = use;
            fault->mapping = gx_residence_of (in, places.at[0]).section->use;
            object->untracked = true;
          }
      }
}

/* Pointers are attached when all data has been mapped, and variables are bound
   last, as the clauses' bounds are those outside.  */

struct environment
gx_enter_construct (struct interpreter *in, bool certain)
{
  struct environment environment = { 0 };
  const struct plan *plan = plan_construct (in);
  if (certain && gx_compute_construct_p (current_item (in)))
    check_late_members (in, plan);
  for (gx_id i = 0; i < plan->uses.count; i++)
    move_data (in, &environment, plan->uses.at[i], certain);
  for (gx_id i = 0; i < plan->uses.count; i++)
    if (plan->uses.at[i]->item.sharing == GX_TREAT_ATTACH
        && !plan->uses.at[i]->implicit)
      attach_pointer (in, &environment, plan->uses.at[i]);
    else if (plan->uses.at[i]->item.sharing == GX_TREAT_MAP
             && plan->uses.at[i]->implicit
             && plan->uses.at[i]->item.variable->descriptor)
      gx_attach_pointer (
          in, gx_evaluate (in, plan->uses.at[i]->item.address->operands[0]));
  for (gx_id i = 0; i < plan->uses.count; i++)
    bind_variable (in, &environment, plan->uses.at[i]);
  return environment;
}

/* The private COPY ends.  If it has a store that was not asked to stay in it,
   the original lacks that.  A clause asks so, unless nothing reads the store
   or the original has no value.  */

static void
drop_copy (struct interpreter *in, const struct private_copy *copy)
{
  struct object *original = copy->original.object;
  if (!copy->store || !tracked_p (in, original) || !copy->use->item.name
      || (copy->read && (original->assigned || original->exposed)
          && !(copy->use->implicit
               && copy->use->item.sharing == GX_TREAT_FIRSTPRIVATE)))
    return;
  if (original->copy && !original->copy->store && !original->copy->read)
    original->copy->store = copy->store;
  struct cause cause = { GX_FAULT_LOST_STORE, *copy->store, copy->use, NULL };
  if (original->local)
    {
      if (!copy->use->implicit && !original->copy)
        original->lost_store = gx_add_cause (in, cause, NULL);
      return;
    }
  struct residence residence = gx_residence_of (in, original);
  for (enum side side = HOST;
       side <= (present_p (original, &residence) ? DEVICE : HOST); side++)
    if (!residence.stale[side])
      residence.stale[side] = gx_add_cause (in, cause, NULL);
  gx_set_residence (in, original, residence);

  /* A test of the old value may end the program, and would hide what follows.
   */
  gx_clobber_values (in, copy->original, 0);
}

void
gx_leave_construct (struct interpreter *in,
                    const struct environment *environment)
{
  for (gx_id i = environment->bindings.count; i--;)
    {
      const struct saved_binding *saved = &environment->bindings.at[i];
      gx_binding_of (in, saved->variable)->object = saved->outer;
      const struct private_copy *copy = saved->copy ? saved->copy->copy : NULL;
      if (copy && !saved->copy->lost)
        drop_copy (in, copy);

      /* A read that may be skipped is a fault if nothing assigns the copy.  */
      if (copy && copy->blank_read != GX_NONE)
        in->candidates.at[copy->blank_read].dropped
            |= copy->written || saved->copy->exposed;
    }
  for (gx_id i = environment->held.count; i--;)
    gx_unmap_data (in, environment->held.at[i]);
}
