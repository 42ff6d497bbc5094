/* Start the analysis at each root, enter the functions of the unit, and model
   the others.

   A function of the unit is run where it is called, with its caller's state.
   That includes small ones from system headers, so a std::vector needs no
   rules.  The roots are "main", and then each function that can reach a
   directive and has not been visited.

   Each item that is lifted earns a fixed amount of fuel, and running one burns
   some.  Without fuel a callee counts as unknown, so the time is linear.

       callee       may map or update    may write
       unknown      all that is exposed  the same, and it exposes its arguments
       a library's  nothing              what its arguments point at

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

#include "core/assertions.h"

enum
{
  FIRST_FUEL = 20000,
  FUEL_PER_ITEM = 8,
  MAX_DEPTH = 16,
  MAX_LIBRARY_ITEMS = 80 /* Of a function that is entered.  */
};

enum model
{
  PASSIVE,      /* It reads and writes nothing that matters.  */
  ALLOCATES,    /* It returns SIZE bytes, or that times the argument DATA.  */
  ALLOCATES_TO, /* It stores their address at DATA.  */
  READS,        /* SIZE bytes at DATA.  */
  READS_ARRAY,  /* That of the descriptor DATA.  */
  WRITES,
  COPIES,  /* SIZE bytes from DATA to the first argument.  */
  PACKS,   /* It returns the array of the descriptor DATA, or a copy.  */
  RUNTIME, /* It may map, copy or register what it is given.  */
  SELECTS  /* It changes the device.  */
};

/* A name that ends in "*" stands for all that start so.  DATA and SIZE are the
   numbers of arguments, or -1.  */
static const struct library_function
{
  const char *name;
  enum model model;
  int data, size;
} library[] = {
  { "malloc", ALLOCATES, -1, 0 },
  { "calloc", ALLOCATES, 0, 1 },
  { "aligned_alloc", ALLOCATES, -1, 1 },
  { "memalign", ALLOCATES, -1, 1 },
  { "alloca", ALLOCATES, -1, 0 },
  { "operator new", ALLOCATES, -1, 0 },
  { "posix_memalign", ALLOCATES_TO, 0, 2 },
  { "free", PASSIVE, -1, -1 },
  { "operator delete*", PASSIVE, -1, -1 },
  { "printf", PASSIVE, -1, -1 },
  { "fprintf", PASSIVE, -1, -1 },
  { "memset", WRITES, 0, 2 },
  { "memcpy", COPIES, 1, 2 },
  { "memmove", COPIES, 1, 2 },
  { "_gfortran_transfer_real_write", READS, 1, 2 },
  { "_gfortran_transfer_integer_write", READS, 1, 2 },
  { "_gfortran_transfer_logical_write", READS, 1, 2 },
  { "_gfortran_transfer_complex_write", READS, 1, 2 },
  { "_gfortran_transfer_array_write", READS_ARRAY, 1, 2 },
  { "_gfortran_internal_pack", PACKS, 0, -1 },
  { "acc_init*", SELECTS, 0, -1 },
  { "acc_set_device*", SELECTS, 0, -1 },
  { "acc_shutdown*", SELECTS, 0, -1 },
  { "omp_set_default_device*", SELECTS, -1, -1 },
  { "omp_pause_resource*", SELECTS, -1, -1 },
  { "acc_*", RUNTIME, -1, -1 },
  { "omp_*", RUNTIME, -1, -1 },
  { "GOACC_*", RUNTIME, -1, -1 },
  { "GOMP_*", RUNTIME, -1, -1 },
  { "cuda*", RUNTIME, -1, -1 },
  { "cuMem*", RUNTIME, -1, -1 },
  { "hip*", RUNTIME, -1, -1 },
};

static const struct library_function *
find_library_function (const char *name)
{
  for (size_t i = 0; name && i < sizeof library / sizeof *library; i++)
    {
      const char *a = library[i].name, *b = name;
      while (*a && *a == *b)
        a++, b++;
      if (*a == '*' || (!*a && !*b))
        return &library[i];
    }
  return NULL;
}

struct function_state *
gx_function_state (struct interpreter *in, const struct gx_host_function *f)
{
  while (in->functions.count <= f->id)
    GX_PUSH (in->arena, in->functions, NULL);
  GX_ASSERT (in->functions.at);
  struct function_state **known = &in->functions.at[f->id];
  if (!*known)
    {
      *known = GX_NEW (in->arena, struct function_state, 1);
      (*known)->call = GX_NONE;
    }
  return *known;
}

/* Store VALUE in VARIABLE, unless that is null.  */

static void
assign_variable (struct interpreter *in,
                 const struct gx_host_variable *variable, struct value value)
{
  if (!variable)
    return;
  struct value address = gx_address_of (in, variable);
  int64_t bytes = variable->size;
  if (variable->aggregate)
    gx_copy_values (in, address, value, bytes);
  else
    {
      /* Each call sets it anew, so a loop carries nothing in it.  */
      gx_id loop = in->plain_loop;
      in->plain_loop = 0;
      gx_store_value (in, address, bytes, value);
      in->plain_loop = loop;
    }
}

/* NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds the calls.  */

/* Run FUNCTION from CALL, which is null for a root, with the COUNT ARGUMENTS.
   Return its result; for a structure, the address of that.  */

static struct value
run_function (struct interpreter *in, const struct gx_host_function *function,
              const struct gx_data_site *call, const struct value *arguments,
              gx_id count)
{
  struct function_state *known = gx_function_state (in, function);
  gx_id items = function->body.items.count;
  if (!known->visited)
    {
      known->plans = GX_NEW (in->arena, struct plan *, items);
      known->cleared = GX_NEW (in->arena, unsigned, items);
      known->visited = true;
      in->fuel += (int64_t) FUEL_PER_ITEM * items;
    }
  struct frame *caller = in->frame;
  struct frame frame = { .function = function,
                         .known = known,
                         .call = call,
                         .started = known->call = ++in->clock,
                         .loop = GX_NONE };
  int repeated_doubt = in->repeated_doubt;
  if (call && repeated_doubt < 0)
    in->repeated_doubt = in->doubt;
  known->side = in->side;
  in->frame = &frame;
  in->depth++;
  for (gx_id i = 0; i < function->parameters.count; i++)
    {
      const struct gx_host_variable *parameter = function->parameters.at[i];
      struct value address = gx_address_of (in, parameter);
      address.object->blank = false;
      address.object->assigned = true;
      if (arguments && i < count)
        assign_variable (in, parameter, arguments[i]);
      if (parameter->array_parameter)
        {
          struct object *array
              = gx_load_value (in, address, sizeof (uint64_t), true).object;
          if (array && array->generation == GX_NONE && !array->lost)
            array->host_memory = true;
        }
    }
  for (gx_id i = function->parameters.count; arguments && i < count; i++)
    gx_lose_object (in, arguments[i].object);

  gx_run_body (in);
  struct value result = { 0 };
  const struct gx_host_variable *variable = function->result;
  if (variable)
    result = gx_address_of (in, variable);
  if (variable && !variable->aggregate)
    result = gx_load_value (in, result, variable->size,
                            variable->reference
                                || variable->category != GX_CATEGORY_SCALAR);
  in->depth--;
  in->frame = caller;
  in->repeated_doubt = repeated_doubt;
  known->call = GX_NONE;
  return result;
}

/* Whether CALL, with ARGUMENTS, can be followed into its callee.  */

static bool
enter_p (struct interpreter *in, const struct gx_call_effect *call,
         const struct value *arguments)
{
  struct gx_host_function *callee = call->callee;
  if (!callee || in->depth == MAX_DEPTH
      || gx_function_state (in, callee)->call != GX_NONE
      || (in->fuel < 0 && gx_function_state (in, callee)->visited)
      || in->blind)
    return false;

  /* A library matters only for what it does with data that is followed.  */
  bool matters = !callee->library || in->frame->function->library;
  for (gx_id i = 0; i < call->arguments.count; i++)
    matters |= arguments[i].object && !arguments[i].object->lost
               && !(arguments[i].object->variable
                    && arguments[i].object->variable->foreign);
  if (matters)
    in->unit->lift (in->unit, callee);
  return matters
         && (!callee->library
             || callee->body.items.count <= MAX_LIBRARY_ITEMS);
}

/* Return a new allocation of BYTES.  */

static struct value
allocate (struct interpreter *in, const struct gx_sum *bytes)
{
  struct object *object = gx_new_object (in, true);
  object->allocation = gx_current_site (in);
  object->bytes = bytes;
  return (struct value){ object, &gx_zero_sum, NULL };
}

/* Carry out a call of FUNCTION with its COUNT ARGUMENTS.  Return its result.
 */

static struct value
run_model (struct interpreter *in, const struct library_function *function,
           const struct value *arguments, gx_id count)
{
  struct value none = { 0 };
  struct value data = function->data >= 0 ? arguments[function->data] : none;
  const struct gx_sum *size
      = function->size >= 0 ? arguments[function->size].number : NULL;
  int64_t bytes = 0;
  switch (function->model)
    {
    case ALLOCATES:
      return allocate (in,
                       function->data < 0
                           ? size
                           : gx_multiply_sums (in->arena, size, data.number));
    case ALLOCATES_TO:
      gx_store_value (in, data, sizeof (uint64_t), allocate (in, size));
      break;
    case READS_ARRAY:
      data = gx_load_value (in, data, sizeof (uint64_t), true);
      /* Fall through.  */
    case READS:
      gx_judge_access (in, GX_ITEM_READ, data, size, false);
      break;
    case COPIES:
      /* A copy of a region's input is often kept, to check its results.  */
      if (in->side == HOST && data.object
          && gx_residence_of (in, data.object).read)
        data.object->touched = in->clock;
      else
        gx_judge_access (in, GX_ITEM_READ, data, size, false);
      /* Fall through.  */
    case WRITES:
      gx_judge_access (in, GX_ITEM_WRITE, arguments[0], size, false);
      gx_constant_sum_p (size, &bytes);
      gx_copy_values (in, arguments[0],
                      function->model == COPIES ? data : none,
                      bytes < 0 ? 0 : bytes);
      return arguments[0];
    case PACKS:
      return gx_load_value (in, data, sizeof (uint64_t), true);
    case SELECTS:
      /* OpenACC's acc_device_host is 2.  */
      in->blind |= in->mapped_any
                   || (gx_constant_sum_p (data.number, &bytes) && bytes == 2);
      break;
    case RUNTIME:
      for (gx_id i = 0; i < count; i++)
        gx_abandon_object (in, arguments[i].object);
      break;
    case PASSIVE:
      break;
    }
  return none;
}

/* A function of a library may write what ARGUMENT points at.  Fortran's leave
   the descriptor of an array alone, once that has its data.  */

static void
pass_to_library (struct interpreter *in, struct value argument)
{
  struct object *object = argument.object;
  if (!object)
    return;
  gx_touch_object (in, object);
  if (in->unit->fortran && object->targets.count)
    {
      for (gx_id i = 0; i < object->targets.count; i++)
        gx_touch_object (in, object->targets.at[i]);
      if (gx_load_value (in, argument, sizeof (uint64_t), true).object)
        return;
    }
  for (gx_id i = 0; i < object->targets.count; i++)
    gx_lose_object (in, object->targets.at[i]);
  object->foreign_pointers = true;
  gx_clobber_values (in, argument, 0);
}

/* Carry out CALL, whose callee is not followed, with ARGUMENTS.  Return its
   result.  */

static struct value
skip_call (struct interpreter *in, const struct gx_call_effect *call,
           const struct value *arguments)
{
  struct value result = { 0 };
  bool known
      = call->library && !(call->callee && call->callee->reaches_directives);
  in->blind |= call->callee && call->callee->nested;
  for (gx_id i = 0; i < call->arguments.count; i++)
    {
      struct object *object = arguments[i].object;
      if (known || in->side == DEVICE || (object && object->copy))
        pass_to_library (in, arguments[i]);
      else
        gx_expose_object (in, object);
      if (object && call->result
          && (call->result->reference
              || call->result->category != GX_CATEGORY_SCALAR))
        result = gx_either_value (in, result, arguments[i]);
    }
  if (!known)
    in->state.generation = ++in->clock;

  /* A structure that is returned may hold any of those pointers too.  */
  if (call->result && call->result->aggregate)
    gx_lose_object (in, result.object);
  return result;
}

/* Add a fault if the device makes a virtual call on the object at THIS, which
   the host has constructed.  */

static void
check_virtual_call (struct interpreter *in, struct value this)
{
  struct object *object = this.object;
  if (in->side != DEVICE || !tracked_p (in, object) || !object->host_memory
      || (object->variable && object->variable->on_device))
    return;
  struct residence residence = gx_residence_of (in, object);
  if (residence.exact && residence.section && present_p (object, &residence)
      && !residence.dirty[DEVICE] && !object->attached)
    gx_add_fault (in, GX_FAULT_VIRTUAL_CALL, object)->use
        = residence.section->use;
}

void
gx_run_call (struct interpreter *in)
{
  const struct gx_call_effect *call = current_effect (in)->call;
  gx_id count = call->arguments.count;
  struct value *arguments = GX_NEW (in->arena, struct value, count + 1),
               result;
  for (gx_id i = 0; i < count; i++)
    arguments[i] = gx_evaluate (in, call->arguments.at[i]);
  if (call->is_virtual)
    check_virtual_call (in, arguments[0]);

  const struct library_function *function
      = call->library ? find_library_function (call->name) : NULL;
  if (function && function->data < count && function->size < count)
    result = run_model (in, function, arguments, count);
  else if (enter_p (in, call, arguments))
    {
      struct gx_data_site *site = gx_take (&in->unit->arena, 1, sizeof *site);
      *site = (struct gx_data_site){ in->frame->function, in->frame->item,
                                     in->frame->call };
      result = run_function (in, call->callee, site, arguments, count);
    }
  else
    result = skip_call (in, call, arguments);
  assign_variable (in, call->result, result);
  in->state.dead |= call->noreturn;
}

/* NOLINTEND(misc-no-recursion) */

static void
run_root (struct interpreter *in, struct gx_host_function *function)
{
  in->unit->lift (in->unit, function);
  in->first_root = ++in->clock;
  in->state = (struct state){ .generation = in->first_root };
  in->in_main = function->is_main;
  in->blind = in->unit->unified_memory;
  in->queued = in->mapped_any = false;
  in->device = NULL;
  in->repeated_doubt = in->plain_doubt = -1;
  in->cells.count = in->objects.count = in->copies.count = 0;
  in->fuel = in->fuel < 0 ? 0 : in->fuel;
  run_function (in, function, NULL, NULL, 0);
  gx_settle_faults (in);
}

struct gx_mapping
gx_follow_data (struct gx_host_unit *unit)
{
  struct gx_arena arena = { 0 };
  struct interpreter in
      = { .unit = unit, .arena = &arena, .fuel = FIRST_FUEL };

  /* First "main", then those with no caller here, then any that are left.  */
  for (int round = 0; round < 3; round++)
    for (gx_id f = 0; f < unit->functions.count; f++)
      {
        struct gx_host_function *function = unit->functions.at[f];
        if ((round == 0   ? function->is_main && function->reaches_directives
             : round == 1 ? !function->called && function->reaches_directives
                          : function->has_directives)
            && !gx_function_state (&in, function)->visited)
          run_root (&in, function);
      }
  gx_arena_release (&arena);
  return in.result;
}
