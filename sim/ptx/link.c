/* The linker.  It reads the top level of each object: it gives each variable
   its memory and notes where each function's text starts.  Initial values can
   name the symbols of later objects, so they are read last.

   A function that is declared and nowhere defined gets an address too.  The
   driver supplies a few, and calling any other stops the run.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "program.h"

enum
{
  FUNCTION_SPACING = 16,
  DYNAMIC_ALIGNMENT = 16
};

enum linkage
{
  STATIC,
  VISIBLE,
  WEAK,
  EXTERN
};

struct reader
{
  struct sim_module *module;
  struct sim_object *object;
  struct sim_lexer lexer;
  GX_VEC (struct sim_lexer) aliases; /* They may precede their functions.  */
};

struct sim_module *
sim_new_module (void)
{
  struct gx_arena arena = { 0 };
  struct sim_module *module = GX_NEW (&arena, struct sim_module, 1);
  module->arena = arena;
  return module;
}

void
sim_free_module (struct sim_module *module)
{
  for (gx_id i = 0; i < module->symbols.count; i++)
    sim_free (module->symbols.at[i].address, SIM_VARIABLE);
  for (gx_id i = 0; i < module->frame_objects.count; i++)
    sim_remove_frame_object (module->frame_objects.at[i]->start);
  struct gx_arena arena = module->arena;
  gx_arena_release (&arena);
}

const struct sim_symbol *
sim_find_symbol (const struct sim_module *module,
                 const struct sim_object *object, struct sim_text name)
{
  gx_id id = object ? sim_find_name (&object->statics, name) : GX_NONE;
  if (id == GX_NONE)
    id = sim_find_name (&module->globals, name);
  for (gx_id i = 0; !object && id == GX_NONE && i < module->symbols.count; i++)
    if (sim_text_equal_p (module->symbols.at[i].name, name))
      id = i;
  return id == GX_NONE ? NULL : &module->symbols.at[id];
}

struct sim_function *
sim_function_at (const struct sim_module *module, uint64_t address)
{
  uint64_t offset = address - SIM_REGION_START (SIM_CODE_REGION);
  uint64_t index = offset / FUNCTION_SPACING;
  if (offset % FUNCTION_SPACING || index >= (uint64_t) module->functions.count)
    return NULL;
  return module->functions.at[index];
}

/* Return true if OLD gives way to a symbol with LINKAGE.  */
static bool
replaces_p (const struct sim_module *module, const struct sim_symbol *old,
            enum linkage linkage)
{
  if (linkage == EXTERN)
    return false;
  const struct sim_function *function = sim_function_at (module, old->address);
  if (function && !function->text)
    return true;
  if (!old->weak && linkage != WEAK)
    sim_stop ("%.*s is defined twice", SIM_TEXT (old->name));
  return linkage != WEAK;
}

static void
add_symbol (struct reader *reader, enum linkage linkage,
            struct sim_symbol symbol)
{
  struct sim_module *module = reader->module;
  struct sim_names *names
      = linkage == STATIC ? &reader->object->statics : &module->globals;
  gx_id old = sim_find_name (names, symbol.name);
  symbol.weak = linkage == WEAK;
  if (old == GX_NONE)
    sim_bind_name (&module->arena, names, symbol.name,
                   GX_PUSH (&module->arena, module->symbols, symbol));
  else if (replaces_p (module, &module->symbols.at[old], linkage))
    module->symbols.at[old] = symbol;
}

static void
skip_parameters (struct sim_lexer *lexer)
{
  if (sim_text_is (lexer->text, "("))
    *lexer = sim_start_lexer (strchrnul (lexer->text.at, ')'));
  sim_accept (lexer, ")");
}

/* Read a number that is from 1 to a bound far above any device's.  */
static uint64_t
read_bound (struct sim_lexer *lexer)
{
  struct sim_lexer start = *lexer;
  uint64_t number = sim_expect_number (lexer);
  if (number == 0 || number > UINT16_MAX)
    sim_reject (&start, "a bound is out of range");
  return number;
}

/* Read up to three numbers into SIZES, and return their product.  */
static uint64_t
read_block_size (struct sim_lexer *lexer, uint64_t sizes[3])
{
  for (int i = 0; i < 3; i++)
    sizes[i] = i == 0 || sim_accept (lexer, ",") ? read_bound (lexer) : 1;
  return sizes[0] * sizes[1] * sizes[2];
}

/* Read the directives between the parameters of a kernel and its body.  */
static struct sim_bounds
read_bounds (struct sim_lexer *lexer)
{
  struct sim_bounds bounds = { 0 };
  uint64_t sizes[3];
  while (lexer->kind == SIM_DOTTED)
    if (sim_accept (lexer, ".maxntid"))
      bounds.max_threads = read_block_size (lexer, sizes);
    else if (sim_accept (lexer, ".reqntid"))
      bounds.max_threads = read_block_size (lexer, bounds.block);
    else if (sim_accept (lexer, ".maxnreg"))
      bounds.max_registers = read_bound (lexer);
    else if (sim_accept (lexer, ".minnctapersm"))
      read_bound (lexer);
    else
      sim_reject (lexer, "unknown directive");
  return bounds;
}

static void
read_function (struct reader *reader, enum linkage linkage, bool kernel)
{
  struct sim_module *module = reader->module;
  struct sim_lexer *lexer = &reader->lexer;
  const char *text = lexer->text.at;
  skip_parameters (lexer);
  struct sim_text name = sim_expect_word (lexer);
  skip_parameters (lexer);
  struct sim_bounds bounds
      = kernel ? read_bounds (lexer) : (struct sim_bounds){ 0 };
  const char *body = lexer->text.at;
  if (sim_accept (lexer, ";"))
    {
      if (linkage == STATIC || sim_find_name (&module->globals, name) >= 0)
        return;
      text = NULL;
      linkage = EXTERN;
    }
  else if (sim_text_is (lexer->text, "{"))
    sim_skip_braces (lexer);
  else
    sim_reject (lexer, "expected the body of a function");

  struct sim_function *function
      = GX_NEW (&module->arena, struct sim_function, 1);
  *function = (struct sim_function){ .name = name,
                                     .module = module,
                                     .object = reader->object,
                                     .kernel = kernel,
                                     .text = text,
                                     .body = body,
                                     .end = lexer->text.at,
                                     .bounds = bounds };
  uint64_t index = GX_PUSH (&module->arena, module->functions, function);
  uint64_t address
      = SIM_REGION_START (SIM_CODE_REGION) + index * FUNCTION_SPACING;
  add_symbol (reader, linkage,
              (struct sim_symbol){ .name = name, .address = address });
}

enum sim_space
sim_accept_space (struct sim_lexer *lexer)
{
  if (lexer->kind != SIM_DOTTED)
    return SIM_GENERIC;
  struct sim_text name = { lexer->text.at + 1, lexer->text.length - 1 };
  for (enum sim_space space = SIM_GLOBAL; space <= SIM_PARAM; space++)
    if (sim_text_is (name, sim_space_name (space)))
      {
        sim_next (lexer);
        return space;
      }
  return SIM_GENERIC;
}

/* Return how many initial values follow the "]" at LEXER.  */
static uint64_t
count_values (struct sim_lexer lexer)
{
  if (!sim_accept (&lexer, "]") || !sim_accept (&lexer, "="))
    return 0;
  uint64_t count = 1;
  while (lexer.kind != SIM_END && !sim_text_is (lexer.text, ";"))
    count += sim_text_is (sim_next (&lexer), ",");
  return count;
}

struct sim_declaration
sim_parse_declaration (struct sim_lexer *lexer)
{
  struct sim_declaration result = { 0 };
  if (sim_accept (lexer, ".align"))
    result.alignment = sim_expect_number (lexer);
  if (!sim_accept_type (lexer, &result.type))
    sim_reject (lexer, "unknown type");
  result.name = sim_expect_word (lexer);
  result.size = result.type.bits / 8U;
  if (result.alignment < result.size)
    result.alignment = result.size;
  if (sim_accept (lexer, "["))
    {
      result.size *= lexer->kind == SIM_NUMBER ? sim_expect_number (lexer)
                                               : count_values (*lexer);
      sim_expect (lexer, "]");
    }
  return result;
}

static uint64_t
place_variable (struct sim_module *module, enum sim_space space,
                const struct sim_declaration *variable)
{
  if (space == SIM_SHARED)
    {
      uint64_t address = sim_align (module->shared_size, variable->alignment);
      module->shared_size = (uint32_t) (address + variable->size);
      return address;
    }
  uint64_t address = sim_allocate (variable->size, space, SIM_VARIABLE);
  if (!address)
    sim_stop ("no memory is left for %.*s", SIM_TEXT (variable->name));
  return address;
}

static void
read_variable (struct reader *reader, enum linkage linkage)
{
  struct sim_module *module = reader->module;
  struct sim_lexer *lexer = &reader->lexer;
  enum sim_space space = sim_accept_space (lexer);
  if (space != SIM_GLOBAL && space != SIM_CONST && space != SIM_SHARED)
    sim_reject (lexer, "unknown directive");
  struct sim_declaration variable = sim_parse_declaration (lexer);
  uint64_t address = 0;
  if (linkage != EXTERN)
    {
      address = place_variable (module, space, &variable);
      add_symbol (reader, linkage,
                  (struct sim_symbol){ variable.name, space, address,
                                       variable.size, false });
    }
  else if (space == SIM_SHARED && variable.size == 0)
    GX_PUSH (&module->arena, module->dynamic_names, variable.name);
  if (space != SIM_SHARED && address && sim_accept (lexer, "="))
    {
      struct sim_initializer initializer
          = { reader->object, *lexer, variable, address };
      GX_PUSH (&module->arena, module->initializers, initializer);
      *lexer = sim_start_lexer (strchrnul (lexer->text.at, ';'));
    }
  sim_expect (lexer, ";");
}

static void
read_file_name (struct reader *reader)
{
  struct sim_object *object = reader->object;
  struct sim_lexer *lexer = &reader->lexer;
  uint64_t number = sim_expect_number (lexer);
  if (lexer->kind != SIM_STRING || number > UINT16_MAX)
    sim_reject (lexer, "expected a file");
  while ((uint64_t) object->files.count <= number)
    GX_PUSH (&reader->module->arena, object->files, sim_text_of (""));
  object->files.at[number]
      = (struct sim_text){ lexer->text.at + 1, lexer->text.length - 2 };
  sim_next (lexer);
  while (sim_accept (lexer, ","))
    sim_expect_number (lexer);
}

/* mkoffload puts nothing between a version and the next directive.  */
static void
skip_version (struct sim_lexer *lexer)
{
  const char *digits = "0123456789", *at = lexer->text.at;
  at += strspn (at, digits);
  at += *at == '.' ? 1 + strspn (at + 1, digits) : 0;
  *lexer = sim_start_lexer (at);
}

/* Read the rest of ".alias NAME, FUNCTION;".  NAME has been declared, and is
   weak if it is visible at all.  */
static void
read_alias (struct reader *reader)
{
  struct sim_lexer *lexer = &reader->lexer;
  struct sim_text name = sim_expect_word (lexer);
  sim_expect (lexer, ",");
  const struct sim_symbol *function
      = sim_find_symbol (reader->module, reader->object, lexer->text);
  if (!function)
    sim_reject (lexer, "undefined symbol");
  bool visible = sim_find_name (&reader->module->globals, name) != GX_NONE;
  add_symbol (
      reader, visible ? WEAK : STATIC,
      (struct sim_symbol){ .name = name, .address = function->address });
}

static enum linkage
read_linkage (struct sim_lexer *lexer)
{
  if (sim_accept (lexer, ".visible"))
    return VISIBLE;
  if (sim_accept (lexer, ".weak") || sim_accept (lexer, ".common"))
    return WEAK;
  return sim_accept (lexer, ".extern") ? EXTERN : STATIC;
}

static void
read_directive (struct reader *reader)
{
  struct sim_lexer *lexer = &reader->lexer;
  enum linkage linkage = read_linkage (lexer);
  if (sim_accept (lexer, ".version"))
    skip_version (lexer);
  else if (sim_accept (lexer, ".target"))
    do
      sim_expect_word (lexer);
    while (sim_accept (lexer, ","));
  else if (sim_accept (lexer, ".address_size"))
    sim_expect (lexer, "64");
  else if (sim_accept (lexer, ".file"))
    read_file_name (reader);
  else if (sim_accept (lexer, ".claim"))
    sim_read_claim (reader->module, reader->object, lexer);
  else if (sim_accept (lexer, ".alias"))
    {
      GX_PUSH (&reader->module->arena, reader->aliases, *lexer);
      sim_skip_statement (lexer);
    }
  else if (sim_accept (lexer, ".func"))
    read_function (reader, linkage, false);
  else if (sim_accept (lexer, ".entry"))
    read_function (reader, linkage, true);
  else
    read_variable (reader, linkage);
}

void
sim_add_object (struct sim_module *module, const char *text, size_t size)
{
  struct sim_object *object = GX_NEW (&module->arena, struct sim_object, 1);
  object->text = gx_copy_string (&module->arena, text, size);
  GX_PUSH (&module->arena, module->objects, object);
  struct reader reader = { .module = module,
                           .object = object,
                           .lexer = sim_start_lexer (object->text) };
  while (reader.lexer.kind != SIM_END)
    read_directive (&reader);
  for (gx_id i = 0; i < reader.aliases.count; i++)
    {
      reader.lexer = reader.aliases.at[i];
      read_alias (&reader);
    }
}

/* Read a number, "NAME + N" or "generic (NAME) + N".  */
static uint64_t
read_value (const struct sim_module *module, const struct sim_object *object,
            struct sim_lexer *lexer)
{
  if (lexer->kind != SIM_WORD)
    return sim_expect_number (lexer);
  bool generic = sim_accept (lexer, "generic") && sim_accept (lexer, "(");
  const struct sim_symbol *symbol
      = sim_find_symbol (module, object, lexer->text);
  if (!symbol)
    sim_reject (lexer, "undefined symbol");
  sim_next (lexer);
  if (generic)
    sim_expect (lexer, ")");
  return symbol->address + (generic ? sim_window (symbol->space) : 0)
         + sim_accept_offset (lexer);
}

static void
initialize (const struct sim_module *module,
            const struct sim_initializer *initializer)
{
  struct sim_lexer lexer = initializer->values;
  size_t size = initializer->declaration.type.bits / 8U;
  uint64_t address = initializer->address;
  bool braced = sim_accept (&lexer, "{");
  do
    {
      char *bytes = sim_bytes_at (address, size);
      if (!bytes)
        sim_reject (&lexer, "too many initial values");
      uint64_t value = read_value (module, initializer->object, &lexer);
      memcpy (bytes, &value, size);
      address += size;
    }
  while (sim_accept (&lexer, ","));
  sim_expect (&lexer, braced ? "}" : ";");
}

/* An external shared array of no size, if nothing defines it, stands for the
   memory that a launch adds.  */
static void
place_dynamic_arrays (struct sim_module *module)
{
  struct reader reader = { .module = module };
  for (gx_id i = 0; i < module->dynamic_names.count; i++)
    {
      module->shared_size
          = (uint32_t) sim_align (module->shared_size, DYNAMIC_ALIGNMENT);
      add_symbol (&reader, EXTERN,
                  (struct sim_symbol){ .name = module->dynamic_names.at[i],
                                       .space = SIM_SHARED,
                                       .address = module->shared_size });
    }
}

void
sim_finish_module (struct sim_module *module)
{
  place_dynamic_arrays (module);
  for (gx_id i = 0; i < module->initializers.count; i++)
    initialize (module, &module->initializers.at[i]);
}
