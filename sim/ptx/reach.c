/* Find what a kernel can reach, as the driver's linker does: whether its calls
   are bounded, so that its stack can be sized, and how much shared memory its
   functions name.

   The text is only scanned for names, since a function that is never called
   may hold instructions that the simulator lacks.  A call through a pointer
   may reach every function whose address the program takes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "program.h"

enum state
{
  UNSEEN,
  OPEN, /* A function whose callees are being visited.  */
  DONE
};

/* A function that is being read.  */
struct visit
{
  const struct sim_function *function;
  struct sim_lexer lexer;
  uint8_t *state;
};

struct walk
{
  struct gx_arena arena;
  GX_VEC (struct visit) stack;
  const struct sim_module *module;
  uint8_t *states; /* By symbol.  */
  bool indirect;
  struct sim_reach reach;
};

/* A name in some text.  */
struct mention
{
  const struct sim_symbol *symbol; /* NULL for a call through a pointer.  */
  bool called;
  bool allocates; /* It is no name, but the instruction alloca.  */
};

/* Read the text of OBJECT at LEXER up to the next symbol or call, and store
   that in *MENTION.  Return false if END comes first.  */
static bool
next_mention (const struct sim_module *module, const struct sim_object *object,
              struct sim_lexer *lexer, const char *end,
              struct mention *mention)
{
  while (lexer->text.at < end)
    {
      mention->allocates = sim_text_is (lexer->text, "alloca");
      mention->called = sim_accept (lexer, "call");
      if (mention->called)
        {
          sim_accept (lexer, ".uni");
          if (sim_accept (lexer, "("))
            while (!sim_accept (lexer, ","))
              sim_next (lexer);
        }
      mention->symbol = lexer->kind == SIM_WORD
                            ? sim_find_symbol (module, object, lexer->text)
                            : NULL;
      sim_next (lexer);
      if (mention->symbol || mention->called || mention->allocates)
        return true;
    }
  return false;
}

/* Take in MENTION.  If it calls a new function, push that.  */
static void
note (struct walk *walk, struct mention mention)
{
  const struct sim_symbol *symbol = mention.symbol;
  if (!symbol)
    {
      walk->indirect |= mention.called;
      walk->reach.allocates |= mention.allocates;
      return;
    }
  uint8_t *state = &walk->states[symbol - walk->module->symbols.at];
  const struct sim_function *callee
      = mention.called ? sim_function_at (walk->module, symbol->address)
                       : NULL;
  if (callee && *state == OPEN)
    walk->reach.bounded = false;
  if (*state != UNSEEN)
    return;
  if (callee && callee->text)
    {
      struct visit visit = { callee, sim_start_lexer (callee->body), state };
      GX_PUSH (&walk->arena, walk->stack, visit);
      *state = OPEN;
    }
  else if (symbol->space == SIM_SHARED)
    {
      walk->reach.shared_size += symbol->size;
      *state = DONE;
    }
}

/* Visit the function SYMBOL, and all that it calls by name.  */
static void
visit_function (struct walk *walk, const struct sim_symbol *symbol)
{
  note (walk, (struct mention){ symbol, true, false });
  while (walk->stack.count > 0)
    {
      struct visit *top = &walk->stack.at[walk->stack.count - 1];
      struct mention mention;
      if (next_mention (walk->module, top->function->object, &top->lexer,
                        top->function->end, &mention))
        note (walk, mention);
      else
        *walk->stack.at[--walk->stack.count].state = DONE;
    }
}

/* Visit each function whose address is taken between TEXT and END, which are
   in OBJECT.  */
static void
visit_addresses (struct walk *walk, const struct sim_object *object,
                 const char *text, const char *end)
{
  struct sim_lexer lexer = sim_start_lexer (text);
  struct mention mention;
  while (next_mention (walk->module, object, &lexer, end, &mention))
    if (!mention.called && mention.symbol
        && mention.symbol->space == SIM_GENERIC)
      visit_function (walk, mention.symbol);
}

static void
visit_indirect_callees (struct walk *walk)
{
  const struct sim_module *module = walk->module;
  for (gx_id i = 0; i < module->functions.count; i++)
    {
      const struct sim_function *function = module->functions.at[i];
      if (function->text)
        visit_addresses (walk, function->object, function->body,
                         function->end);
    }
  for (gx_id i = 0; i < module->initializers.count; i++)
    {
      const struct sim_initializer *initializer = &module->initializers.at[i];
      const char *text = initializer->values.text.at;
      visit_addresses (walk, initializer->object, text, strchrnul (text, ';'));
    }
}

const struct sim_reach *
sim_reach_of (struct sim_function *kernel)
{
  struct sim_module *module = kernel->module;
  if (kernel->reach)
    return kernel->reach;
  struct walk walk = { .module = module, .reach = { .bounded = true } };
  walk.states = GX_NEW (&walk.arena, uint8_t, module->symbols.count);
  visit_function (&walk,
                  sim_find_symbol (module, kernel->object, kernel->name));
  if (walk.indirect)
    {
      walk.reach.bounded = false;
      visit_indirect_callees (&walk);
    }
  walk.reach.bounded &= !walk.reach.allocates;
  gx_arena_release (&walk.arena);
  kernel->reach = GX_NEW (&module->arena, struct sim_reach, 1);
  *kernel->reach = walk.reach;
  return kernel->reach;
}
