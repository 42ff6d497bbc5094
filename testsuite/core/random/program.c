/* Random functions, and programs of them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "writer.h"

static void
add_statements (struct writer *w, int count)
{
  while (count-- > 0)
    {
      int kind = roll (w->dice, 100);
      w->calm = chance (w->dice, 60);
      bool any = w->focus == FOCUS_NONE
                 || (w->focus == FOCUS_FLOW && !chance (w->dice, 40));
      if (any && kind < 15)
        add_probe (w);
      else if (any && kind < 55 && w->features & WITH_MEMORY)
        add_memory_statement (w);
      else if (any && kind >= 85 && w->features & WITH_CALLS)
        add_call (w);
      else
        add_focused_statement (w);
    }
}

static gx_id
initial_value (struct writer *w, enum type type)
{
  if (type == TYPE_POINTER)
    return emit_constant (w, type, 8192);
  bool plain = w->focus == FOCUS_FLOW || w->focus == FOCUS_JOINS;
  return !w->calm && !plain && chance (w->dice, 60) ? any_position (w, type)
                                                    : any_constant (w, type);
}

/* Give each variable a value, and then some of them the parameters.  Then
   fill the objects.  */

static void
add_prologue (struct writer *w)
{
  for (int variable = 0; variable < MAX_VARIABLES; variable++)
    {
      w->calm = variable % VARIABLES_PER_TYPE < VARIABLES_PER_TYPE / 2;
      gx_id value
          = initial_value (w, (enum type) (variable / VARIABLES_PER_TYPE));
      w->assigns.at[value] = variable;
    }
  for (gx_id i = 0; i < w->fn->n_params; i++)
    {
      enum type type = w->signatures[w->function].params[i];
      gx_id param = emit (w, GX_OP_PARAM, type, i, GX_NONE, GX_NONE, GX_NONE);
      w->calm = true;
      if (type == TYPE_64 && w->function && w->features & WITH_MEMORY)
        assign (w, TYPE_POINTER, param);
      for (int n = type == TYPE_POINTER && i == 0 ? 3 : 1; n > 0; n--)
        assign (w, type, param);
      if (type == TYPE_64 && w->function && w->fn->objects.count)
        receive_structure (w, param);
    }
  for (gx_id object = 0; object < w->fn->objects.count; object++)
    fill_object (w, object);
}

/* End the block with a test of 0 or 1, and say which edge each takes.  */

static void
add_test (struct writer *w, gx_id test)
{
  emit (w, GX_OP_BRANCH, N_TYPES, GX_ORIGIN_USER, test, GX_NONE, GX_NONE);
  int count = 0;
  for (gx_id e = 0; e < w->fn->edges.count && count < 2; e++)
    if (w->fn->edges.at[e].from == w->block)
      w->fn->edges.at[e].when = count++ ? GX_WHEN_OTHERWISE : GX_WHEN_EQUAL;
}

static void
add_branch (struct writer *w, int n_successors)
{
  bool test = w->focus == FOCUS_CONSTANTS && n_successors == 2
              && chance (w->dice, 55);
  gx_id condition = test       ? any_comparison (w)
                    : w->focus ? free_condition (w, n_successors)
                               : any_condition (w, n_successors);
  if (insn_of (w, condition)->op != GX_OP_PURE)
    add_test (w, condition);
  else
    emit (w, GX_OP_BRANCH, N_TYPES, GX_ORIGIN_USER, condition, GX_NONE,
          GX_NONE);
}

static void
add_ending (struct writer *w, int n_successors)
{
  enum type result = w->signatures[w->function].result;
  w->calm = chance (w->dice, w->calm_branches);
  if (n_successors > 1)
    add_branch (w, n_successors);
  else if (w->block == GX_EXIT_BLOCK)
    emit (w, GX_OP_RETURN, N_TYPES, 0,
          result == N_TYPES ? GX_NONE : any_variable (w, result), GX_NONE,
          GX_NONE);
}

static void
fill_block (struct writer *w, const struct shape_block *block)
{
  w->running = block->axes_in;
  if (w->block == GX_ENTRY_BLOCK)
    add_prologue (w);
  add_statements (w, roll (w->dice, w->block <= GX_EXIT_BLOCK ? 7 : 4));
  if (block->axes_in != block->axes_out)
    {
      emit (w, block->axes_out > block->axes_in ? GX_OP_FORK : GX_OP_JOIN,
            N_TYPES, __builtin_ctz (block->axes_in ^ block->axes_out), GX_NONE,
            GX_NONE, GX_NONE);
      w->running = block->axes_out;
      add_statements (w, roll (w->dice, 3));
    }
  add_ending (w, block->n_successors);
}

static void
add_objects (struct writer *w)
{
  int count = roll (w->dice, MAX_OBJECTS + 1);
  if (w->focus == FOCUS_MEMORY)
    count = w->function ? count / 3 : 2;
  while (count-- > 0)
    {
      struct gx_object object = { .name = "local",
                                  .copies = GX_ALL_AXES,
                                  .traceable = chance (w->dice, 90) };
      object.bytes = count % 2 ? OBJECT_SIZE : 0;
      if (!(w->fn->entry_axes & GX_LANE) && chance (w->dice, 40))
        object.copies = GX_GANG | GX_WORKER;
      gx_add_object (w->fn, object);
    }
}

static void
add_idle_edge (struct writer *w, const struct shape *shape)
{
  int from = roll (w->dice, shape->n_blocks);
  int to = 1 + roll (w->dice, shape->n_blocks - 1);
  if (shape->blocks[from].n_successors < 2)
    return;
  gx_id edge = gx_add_edge (w->fn, from, to);
  w->fn->edges.at[edge].idle = true;
}

static void
define_function (struct writer *w, gx_id id, struct recipe recipe)
{
  struct shape *shape = &w->program->shapes[id];
  w->function = id;
  w->fn = w->program->unit.functions.at[id];
  w->assigns = (gx_id_vec){ 0 };
  make_shape (shape, w->dice, recipe.style,
              id ? 2 + roll (w->dice, recipe.size / 2 + 1) : recipe.size,
              w->fn->entry_axes, w->program->axes & ~w->fn->entry_axes);
  copy_shape (w->fn, shape);
  if (w->features & WITH_FORKS)
    add_idle_edge (w, shape);
  if (w->features & WITH_MEMORY)
    add_objects (w);

  for (w->block = 0; w->block < shape->n_blocks; w->block++)
    fill_block (w, &shape->blocks[w->block]);
  block_set spare_phis = chance (w->dice, 20) ? roll_bits (w->dice) : 0;
  make_ssa (w->fn, shape, w->assigns.at, spare_phis);
}

static enum type
any_passed_type (struct writer *w, int pointers)
{
  return w->features & WITH_MEMORY && chance (w->dice, pointers)
             ? TYPE_POINTER
             : any_integer_type (w);
}

static void
declare_kernel (struct writer *w, struct gx_function *fn)
{
  fn->kind = GX_KERNEL;
  fn->n_params = MAX_OPERANDS;
  fn->entry_axes = w->program->axes;
  if (w->features & WITH_FORKS)
    fn->entry_axes &= chance (w->dice, 70) ? GX_GANG : GX_GANG | GX_WORKER;
  w->signatures[0].result = N_TYPES;
}

static void
declare_function (struct writer *w, gx_id id, struct gx_function *fn)
{
  struct signature *signature = &w->signatures[id];
  fn->n_params = roll (w->dice, MAX_OPERANDS + 1);
  fn->unknown_callers = chance (w->dice, 3);
  if (!(w->features & WITH_FORKS) || chance (w->dice, 50))
    return;
  fn->entry_axes = GX_GANG | GX_WORKER;
  if (w->program->axes & GX_WORKER && chance (w->dice, 50))
    {
      fn->kind = GX_PARALLEL_BODY;
      fn->n_params = 1;
      *signature = (struct signature){ N_TYPES, { TYPE_POINTER } };
    }
}

static void
declare (struct writer *w)
{
  static const char *const names[MAX_FUNCTIONS] = { "kernel", "f", "g", "h" };
  struct gx_unit *unit = &w->program->unit;
  gx_id id = gx_add_function (unit, names[unit->functions.count]);
  w->signatures[id].result
      = chance (w->dice, 85) ? any_passed_type (w, 25) : N_TYPES;
  for (int i = 0; i < MAX_OPERANDS; i++)
    w->signatures[id].params[i] = any_passed_type (w, id ? 65 : 10);
  if (id == 0)
    declare_kernel (w, unit->functions.at[id]);
  else
    declare_function (w, id, unit->functions.at[id]);
}

void
make_program (struct program *program, struct dice *dice, struct recipe recipe)
{
  static const gx_axes axes[]
      = { GX_ALL_AXES, GX_GANG | GX_LANE, GX_WORKER | GX_LANE };
  struct writer w
      = { .program = program, .dice = dice, .features = recipe.features };
  program->unit = (struct gx_unit){ 0 };
  program->axes
      = w.features & WITH_AXES ? axes[roll (dice, LENGTH (axes))] : GX_LANE;
  w.favourite = (enum type) roll (dice, TYPE_POINTER);
  w.focus = recipe.focus;
  w.calm_branches = w.focus ? 80 : 50 + roll (dice, 45);

  int count = w.features & WITH_CALLS ? 2 + roll (dice, MAX_FUNCTIONS - 1) : 1;
  if (w.features & WITH_MEMORY)
    {
      w.extras = (unsigned) roll_bits (dice);
      w.storer = roll (dice, 2) ? count - 1 : roll (dice, count);
    }
  if (w.focus == FOCUS_STRIDES)
    w.favourite = TYPE_32;
  for (gx_id id = 0; id < count; id++)
    declare (&w);
  for (gx_id id = 0; id < count; id++)
    define_function (&w, id, recipe);
}
