/* Turn the text of a function into instructions.  This file reads its
   parameters, declarations, scopes and labels.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "decoder.h"

#include <stdio.h>

/* Bind NAME, in the current scope, to new registers.  */
static gx_id
declare (struct sim_decoder *decoder, struct sim_binding binding)
{
  if (binding.space != SIM_LOCAL)
    {
      binding.place = decoder->function->n_registers;
      decoder->function->n_registers += binding.n_elements;
    }
  binding.hidden = sim_bind_name (&decoder->scratch, &decoder->names,
                                  binding.name, decoder->bindings.count);
  GX_PUSH (&decoder->scratch, decoder->bindings, binding);
  return binding.place;
}

/* Declare each register of "NAME<COUNT>", after the "<".  */
static void
declare_range (struct sim_decoder *decoder, struct sim_binding binding)
{
  struct sim_text stem = binding.name;
  uint64_t count = sim_expect_number (&decoder->lexer);
  if (count > UINT16_MAX)
    sim_reject (&decoder->lexer, "too many registers");
  sim_expect (&decoder->lexer, ">");
  for (unsigned i = 0; i < count; i++)
    {
      size_t size = (size_t) stem.length + sizeof "65535";
      char *name = gx_take (&decoder->scratch, size, 1);
      snprintf (name, size, "%.*s%u", SIM_TEXT (stem), i);
      binding.name = sim_text_of (name);
      declare (decoder, binding);
    }
}

static struct sim_binding
read_binding_type (struct sim_decoder *decoder, enum sim_space space)
{
  struct sim_binding binding
      = { .space = space, .n_elements = sim_accept_vector (&decoder->lexer) };
  if (!sim_accept_type (&decoder->lexer, &binding.type)
      || (space == SIM_PARAM && binding.n_elements > 1))
    sim_reject (&decoder->lexer, "unknown type");
  return binding;
}

static void
read_registers (struct sim_decoder *decoder, enum sim_space space)
{
  struct sim_binding binding = read_binding_type (decoder, space);
  do
    {
      binding.name = sim_expect_word (&decoder->lexer);
      if (sim_accept (&decoder->lexer, "<"))
        declare_range (decoder, binding);
      else
        declare (decoder, binding);
    }
  while (sim_accept (&decoder->lexer, ","));
  sim_expect (&decoder->lexer, ";");
}

/* Give OBJECT, which is in a frame of FUNCTION, a region.  Its START is an
   offset so far.  Return the lasting copy.  */
static const struct sim_frame_object *
add_frame_object (const struct sim_function *function,
                  struct sim_frame_object object)
{
  struct sim_module *module = function->module;
  struct sim_frame_object *copy
      = GX_NEW (&module->arena, struct sim_frame_object, 1);
  *copy = object;
  copy->function = function;
  copy->start += sim_add_frame_object (copy) + SIM_FRAME_BIAS;
  GX_PUSH (&module->arena, module->frame_objects, copy);
  return copy;
}

void
sim_expect_allocations (struct sim_decoder *decoder)
{
  struct sim_function *function = decoder->function;
  if (!function->allocations)
    function->allocations = add_frame_object (
        function,
        (struct sim_frame_object){ .name = sim_text_of ("the alloca blocks"),
                                   .space = SIM_LOCAL });
}

static void
read_local (struct sim_decoder *decoder)
{
  struct sim_function *function = decoder->function;
  struct sim_declaration local = sim_parse_declaration (&decoder->lexer);
  uint64_t offset = sim_align (function->local_size, local.alignment);
  if (offset + local.size > INT32_MAX)
    sim_stop ("%.*s is too large", SIM_TEXT (local.name));
  function->local_size = (uint32_t) (offset + local.size);
  if (function->local_alignment < local.alignment)
    function->local_alignment = (uint32_t) local.alignment;
  const struct sim_frame_object *object = add_frame_object (
      function, (struct sim_frame_object){ .name = local.name,
                                           .space = SIM_LOCAL,
                                           .start = offset,
                                           .size = local.size });
  declare (decoder, (struct sim_binding){
                        .name = local.name,
                        .space = SIM_LOCAL,
                        .address = object->start - sim_window (SIM_LOCAL) });
  sim_expect (&decoder->lexer, ";");
}

static struct sim_binding
read_formal (struct sim_decoder *decoder)
{
  sim_expect (&decoder->lexer, ".param");
  struct sim_binding binding = read_binding_type (decoder, SIM_PARAM);
  binding.name = sim_expect_word (&decoder->lexer);
  binding.place = declare (decoder, binding);
  return binding;
}

static void
read_signature (struct sim_decoder *decoder)
{
  struct sim_function *function = decoder->function;
  struct sim_lexer *lexer = &decoder->lexer;
  function->result = GX_NONE;
  if (sim_accept (lexer, "("))
    {
      function->result = read_formal (decoder).place;
      sim_expect (lexer, ")");
    }
  sim_expect_word (lexer);
  function->first_parameter = function->n_registers;
  if (!sim_accept (lexer, "(") || sim_accept (lexer, ")"))
    return;
  do
    GX_PUSH (&function->module->arena, function->parameters,
             read_formal (decoder).type);
  while (sim_accept (lexer, ","));
  sim_expect (lexer, ")");
}

static void
read_location (struct sim_decoder *decoder)
{
  struct sim_lexer *lexer = &decoder->lexer;
  uint64_t file = sim_expect_number (lexer);
  if (file >= (uint64_t) decoder->function->object->files.count)
    sim_reject (lexer, "unknown file in .loc");
  decoder->file = (gx_id) file;
  decoder->line = (gx_id) sim_expect_number (lexer);
  sim_expect_number (lexer);
}

/* Return the register NAME, or GX_NONE.  */
static gx_id
find_register (const struct sim_decoder *decoder, const char *name)
{
  gx_id id = sim_find_name (&decoder->names, sim_text_of (name));
  return id == GX_NONE || decoder->bindings.at[id].space != SIM_GENERIC
             ? GX_NONE
             : decoder->bindings.at[id].place;
}

/* GCC declares "%sspprev" last of the registers of a soft frame.  */
static void
notice_soft_frame (struct sim_decoder *decoder)
{
  struct sim_function *function = decoder->function;
  if (function->stack_register != GX_NONE
      || find_register (decoder, "%sspprev") == GX_NONE)
    return;
  function->stack_register = find_register (decoder, "%stack");
  decoder->frame_pointer = find_register (decoder, "%frame");
  decoder->caller_stack_pointer = find_register (decoder, "%sspprev");
  if (function->stack_register == GX_NONE || decoder->frame_pointer == GX_NONE)
    sim_reject (&decoder->lexer, "a soft frame lacks a register");
  for (int in_lane = 0; in_lane < 2; in_lane++)
    function->soft_frames[in_lane] = add_frame_object (
        function,
        (struct sim_frame_object){ .name = sim_text_of ("the frame"),
                                   .space = in_lane ? SIM_LOCAL : SIM_GLOBAL,
                                   .soft = true });
}

/* If the last instruction moves a soft frame, add one that tells frames.c.  */
static void
follow_soft_frame (struct sim_decoder *decoder)
{
  struct sim_function *function = decoder->function;
  if (function->stack_register == GX_NONE)
    return;
  struct sim_insn insn = function->insns.at[function->insns.count - 1];
  if (insn.op == SIM_STORE && function->insns.count > 1
      && function->insns.at[function->insns.count - 2].op == SIM_MOVE_SOFT)
    function->moves_pointer = true;
  if (insn.op != SIM_COMPUTE && insn.op != SIM_LOAD)
    return;
  insn.operands[0] = insn.operands[insn.op == SIM_LOAD];
  if (insn.operands[0].reg == function->stack_register)
    insn.op = SIM_MOVE_SOFT;
  else if (insn.operands[0].reg == decoder->frame_pointer
           && insn.operands[1].reg == decoder->caller_stack_pointer)
    insn.op = SIM_OPEN_SOFT;
  else
    return;
  insn.continued = true;
  GX_PUSH (&function->module->arena, function->insns, insn);
}

static void
read_directive (struct sim_decoder *decoder)
{
  struct sim_lexer *lexer = &decoder->lexer;
  if (sim_accept (lexer, ".reg"))
    {
      read_registers (decoder, SIM_GENERIC);
      notice_soft_frame (decoder);
    }
  else if (sim_accept (lexer, ".param"))
    read_registers (decoder, SIM_PARAM);
  else if (sim_accept (lexer, ".local"))
    read_local (decoder);
  else if (sim_accept (lexer, ".loc"))
    read_location (decoder);
  else if (sim_accept (lexer, ".callprototype")
           || sim_accept (lexer, ".pragma"))
    sim_skip_statement (lexer);
  else
    sim_reject (lexer, "unknown directive");
}

static bool
accept_label (struct sim_decoder *decoder)
{
  struct sim_lexer after = decoder->lexer;
  struct sim_text name = sim_next (&after);
  if (!sim_accept (&after, ":"))
    return false;
  if (sim_bind_name (&decoder->scratch, &decoder->labels, name,
                     decoder->function->insns.count)
      != GX_NONE)
    sim_reject (&decoder->lexer, "a label is defined twice");
  decoder->lexer = after;
  return true;
}

/* Forget all bindings but the first COUNT.  */
static void
leave_scope (struct sim_decoder *decoder, gx_id count)
{
  while (decoder->bindings.count > count)
    {
      struct sim_binding last
          = decoder->bindings.at[--decoder->bindings.count];
      sim_bind_name (&decoder->scratch, &decoder->names, last.name,
                     last.hidden);
    }
}

static void
read_body (struct sim_decoder *decoder)
{
  gx_id_vec scopes = { 0 };
  sim_expect (&decoder->lexer, "{");
  GX_PUSH (&decoder->scratch, scopes, 0);
  while (scopes.count > 0)
    if (sim_accept (&decoder->lexer, "{"))
      GX_PUSH (&decoder->scratch, scopes, decoder->bindings.count);
    else if (sim_accept (&decoder->lexer, "}"))
      leave_scope (decoder, scopes.at[--scopes.count]);
    else if (decoder->lexer.kind == SIM_DOTTED)
      read_directive (decoder);
    else if (sim_text_is (decoder->lexer.text, "mark"))
      sim_read_mark (decoder);
    else if (!accept_label (decoder))
      {
        sim_read_instruction (decoder);
        follow_soft_frame (decoder);
      }
}

static void
resolve_jumps (struct sim_decoder *decoder)
{
  struct sim_function *function = decoder->function;
  for (gx_id i = 0; i < decoder->jumps.count; i++)
    {
      const struct sim_jump *jump = &decoder->jumps.at[i];
      gx_id target = jump->label.kind == SIM_END
                         ? function->insns.count - 1
                         : sim_find_name (&decoder->labels, jump->label.text);
      if (target == GX_NONE)
        sim_reject (&jump->label, "undefined label");
      function->insns.at[jump->insn].target = target;
    }
}

void
sim_decode (struct sim_function *function)
{
  struct gx_arena *arena = &function->module->arena;
  struct sim_decoder decoder
      = { .function = function, .lexer = sim_start_lexer (function->text) };
  function->n_registers = SIM_FIRST_REGISTER;
  function->local_alignment = 1;
  function->stack_register = GX_NONE;
  read_signature (&decoder);
  decoder.lexer = sim_start_lexer (function->body);
  read_body (&decoder);
  struct sim_insn leave
      = { .op = SIM_LEAVE, .guard = GX_NONE, .continued = true, .text = "}" };
  GX_PUSH (arena, function->insns, leave);
  resolve_jumps (&decoder);
  gx_arena_release (&decoder.scratch);

  sim_find_reconvergence (function);
  function->counts = gx_alloc (arena, (size_t) function->insns.count,
                               sizeof *function->counts);
}
