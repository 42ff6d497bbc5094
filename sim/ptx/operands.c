/* Read the operands of instructions.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "decoder.h"

/* Return what the current token means in the function, or NULL.  */
const struct sim_binding *
sim_find_binding (const struct sim_decoder *decoder)
{
  gx_id id = sim_find_name (&decoder->names, decoder->lexer.text);
  return id == GX_NONE ? NULL : &decoder->bindings.at[id];
}

static const struct sim_binding *
read_binding (struct sim_decoder *decoder, enum sim_space space)
{
  const struct sim_binding *binding = sim_find_binding (decoder);
  if (!binding || binding->space != space)
    sim_reject (&decoder->lexer,
                space == SIM_PARAM ? "unknown parameter" : "unknown register");
  sim_next (&decoder->lexer);
  return binding;
}

/* Read ".x", ".y", ".z" or ".w", of which COUNT exist.  */
static int
read_component (struct sim_lexer *lexer, int count)
{
  static const char *const names[] = { ".x", ".y", ".z", ".w" };
  for (int i = 0; i < count && i < 4; i++)
    if (sim_accept (lexer, names[i]))
      return i;
  sim_reject (lexer, "expected an element of a vector");
}

gx_id
sim_read_register (struct sim_decoder *decoder)
{
  const struct sim_binding *binding = read_binding (decoder, SIM_GENERIC);
  if (binding->n_elements == 1)
    return binding->place;
  return binding->place
         + read_component (&decoder->lexer, binding->n_elements);
}

gx_id
sim_read_parameter (struct sim_decoder *decoder)
{
  return read_binding (decoder, SIM_PARAM)->place;
}

struct sim_operand
sim_read_result (struct sim_decoder *decoder)
{
  bool ignored = sim_accept (&decoder->lexer, "_");
  return (struct sim_operand){ ignored ? GX_NONE : sim_read_register (decoder),
                               0 };
}

static uint64_t
read_symbol (struct sim_decoder *decoder)
{
  const struct sim_function *function = decoder->function;
  const struct sim_symbol *symbol = sim_find_symbol (
      function->module, function->object, decoder->lexer.text);
  if (!symbol)
    sim_reject (&decoder->lexer, "undefined symbol");
  sim_next (&decoder->lexer);
  return symbol->address + sim_accept_offset (&decoder->lexer);
}

/* PTX would convert a literal of another type, which GCC never asks for.  */
static uint64_t
read_literal (struct sim_lexer *lexer, struct sim_type type)
{
  const char *at = lexer->text.at;
  int real_bits = at[0] != '0' ? 0 : at[1] == 'f' ? 32 : at[1] == 'd' ? 64 : 0;
  bool fits = real_bits ? real_bits == type.bits : type.kind != 'f';
  if (!fits)
    sim_reject (lexer, "a literal of the wrong type");
  return sim_expect_number (lexer);
}

struct sim_operand
sim_read_source (struct sim_decoder *decoder, struct sim_type type)
{
  struct sim_lexer *lexer = &decoder->lexer;
  if (lexer->kind != SIM_WORD)
    return (struct sim_operand){ GX_NONE, read_literal (lexer, type) };
  if (*lexer->text.at == '%' || sim_find_binding (decoder))
    return (struct sim_operand){ sim_read_register (decoder), 0 };
  return (struct sim_operand){ GX_NONE, read_symbol (decoder) };
}

void
sim_read_elements (struct sim_decoder *decoder, struct sim_type type,
                   int count, struct sim_operand *elements)
{
  struct sim_lexer *lexer = &decoder->lexer;
  if (count == 1)
    elements[0] = sim_read_source (decoder, type);
  else if (sim_accept (lexer, "{"))
    for (int i = 0; i < count; i++)
      {
        elements[i] = sim_read_source (decoder, type);
        sim_expect (lexer, i + 1 < count ? "," : "}");
      }
  else
    {
      const struct sim_binding *vector = read_binding (decoder, SIM_GENERIC);
      if (vector->n_elements != count)
        sim_reject (lexer, "a vector of the wrong length");
      for (int i = 0; i < count; i++)
        elements[i] = (struct sim_operand){ vector->place + i, 0 };
    }
}

struct sim_operand
sim_read_base (struct sim_decoder *decoder, uint64_t *offset)
{
  const struct sim_binding *binding = sim_find_binding (decoder);
  struct sim_operand base = { SIM_FRAME_REGISTER, 0 };
  if (binding && binding->space == SIM_LOCAL)
    *offset += read_binding (decoder, SIM_LOCAL)->address;
  else
    base = sim_read_source (decoder, (struct sim_type){ 'u', 64 });
  *offset += sim_accept_offset (&decoder->lexer);
  return base;
}

bool
sim_accept_special (struct sim_decoder *decoder, uint8_t *special)
{
  static const struct
  {
    const char *name;
    enum sim_special special;
  } specials[] = {
    { "%tid", SIM_TID },       { "%ntid", SIM_NTID },
    { "%ctaid", SIM_CTAID },   { "%nctaid", SIM_NCTAID },
    { "%laneid", SIM_LANEID }, { "%clock", SIM_CLOCK },
    { "%clock64", SIM_CLOCK }, { "%dynamic_smem_size", SIM_DYNAMIC_SIZE },
  };
  for (size_t i = 0; i < sizeof specials / sizeof *specials; i++)
    if (sim_accept (&decoder->lexer, specials[i].name))
      {
        *special = specials[i].special;
        if (*special < SIM_LANEID)
          *special += read_component (&decoder->lexer, 3);
        return true;
      }
  return false;
}
