/* The life of a variable: where it is declared, how it gets its first value,
   and how its last one gets into the hash.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

/* The most scalars that an initializer lists.  */
enum
{
  MOST_LISTED = 10
};

/* NOLINTBEGIN(misc-no-recursion): types and constructs nest three deep.  */

/* Return a variable of P with TYPE and STORAGE, which is in no block yet.  */

struct variable *
new_variable (struct program *p, const struct type *type, enum storage storage)
{
  struct variable *variable = allocate (sizeof *variable);
  variable->number = ++p->names;
  variable->type = type;
  variable->storage = storage;
  variable->access = WRITE;
  variable->objects = UINT64_C (1) << variable->number % 64;
  return variable;
}

/* Return true if a variable of S with STORAGE can be declared outside the
   innermost construct, and named in a private clause.  */

static bool
privatizable_p (const struct scope *s, enum storage storage)
{
  if (!s->construct)
    return false;
  /* An outer directive would map the undefined pointer.  */
  if (storage == POINTER)
    return !(s->construct->leaves & OFFLOAD);
  return storage == AUTOMATIC || storage == VOLATILE || storage == HASH
         || (storage == INDEX && has (s->program, FORTRAN));
}

/* Return a new variable with TYPE and STORAGE, of which each execution of S
   has its own copy.  It has no value, and is not yet visible.  */

struct variable *
declare (struct scope *s, const struct type *type, enum storage storage)
{
  if (privatizable_p (s, storage) && chance (s->dice, s->program->privatized))
    {
      struct variable *variable
          = declare (s->construct->outside, type, storage);
      add_clause (s->construct, PRIVATE, variable, 0);
      return variable;
    }
  struct variable **last = &s->block->locals;
  while (*last)
    last = &(*last)->next;
  return *last = new_variable (s->program, type, storage);
}

static bool
listable_p (const struct type *type)
{
  return type->scalars <= MOST_LISTED && !(type->shape & (CLASS | STRING));
}

/* Return an initializer for TYPE, with values from S, or with constants if
   FIXED.  */

static struct node *
initializer (struct scope *s, const struct type *type, bool fixed)
{
  struct node *node;
  /* GCC pools a list of constants, and then refuses the pool in a routine.  */
  fixed &= !s->callee || has (s->program, OPENMP) || has (s->program, FORTRAN);
  if (type->shape == SCALAR)
    node = pair ("($t) $0", "$0",
                 fixed ? constant (roll (s->dice, VALUES)) : value (s), NULL);
  else
    {
      node = new_node (type->library ? "{ { $, } }" : "{ $, }",
                       type->element ? "[$e :: $,]" : "t$d ($,)");
      node->number = type->number;
      /* C fills the rest with zeros.  */
      int count = has (s->program, FORTRAN) || chance (s->dice, 80)
                      ? type->length
                      : 1;
      for (int i = 0; i < count; i++)
        add (node,
             initializer (s, type->element ? type->element : type->fields[i],
                          fixed));
    }
  node->type = type;
  return node;
}

/* The ways to give a value to all of a place, which is the first operand.  */

static bool
by_parts (struct scope *s, struct node *node)
{
  struct node *place = node->operands[0];
  const struct type *type = place->type;
  if (type->shape == STRING || (type->element && type->scalars > 4))
    return false;
  struct scope inner = open_block (s);
  for (int i = 0; i < type->length; i++)
    initialize (&inner, type->element ? element (place, constant (i))
                                      : field (place, i));
  return add (node, inner.block);
}

static bool
by_loop (struct scope *s, struct node *node)
{
  struct node *place = node->operands[0];
  if (!(place->type->shape & (ARRAY | RECORDS | VECTOR)))
    return false;
  struct variable *index = declare (s, int_type, INDEX);
  struct scope inner = open_block (s);
  struct node *part = element (place, whole (index));
  if (part->type->shape == SCALAR)
    emit_definition (&inner, place->variable,
                     assignment (part, pair ("($0 + $1 * 5) & 127",
                                             "iand ($0 + $1 * 5, 127)",
                                             value (s), whole (index))));
  else
    {
      bind (&inner, index, READ);
      initialize (&inner, part);
    }
  return add (node, counted_loop (index, place->type->length, inner.block));
}

static bool
unqualified_p (const struct node *place)
{
  return place->variable->storage != VOLATILE && place->type->shape != CLASS;
}

static bool
by_bytes (struct scope *s, struct node *node)
{
  (void) s;
  return unqualified_p (node->operands[0]);
}

static bool
by_copy (struct scope *s, struct node *node)
{
  return unqualified_p (node->operands[0])
         && add (node, find_place (s, (struct want){ READ, node->type,
                                                     .whole = true }));
}

static bool
by_list (struct scope *s, struct node *node)
{
  if (!listable_p (node->type)
      || !(has (s->program, FORTRAN)
           || (node->type->shape & ~(ARRAY | RECORDS)) || node->type->library)
      || !unqualified_p (node->operands[0]))
    return false;
  return add (node, initializer (s, node->type, chance (s->dice, 40)));
}

static bool
by_one_value (struct scope *s, struct node *node)
{
  return node->type->shape == ARRAY && unqualified_p (node->operands[0])
         && add (node, value (s));
}

static bool
by_implied_loop (struct scope *s, struct node *node)
{
  if (!by_one_value (s, node))
    return false;
  node->variable = declare (s, int_type, INDEX);
  return true;
}

static bool
by_text (struct scope *s, struct node *node)
{
  return node->type->shape == STRING && add (node, value (s));
}

static const struct form fillers[] = {
  { 6, 0, by_parts, { "$1", "$1" } },
  { 6, 0, by_loop, { "$1", "$1" } },
  { 1, 0, by_bytes, { "memset (&$0, 0, sizeof ($t));\n", NULL } },
  { 3, 0, by_copy, { "memcpy (&$0, &$1, sizeof ($t));\n", "$0 = $1\n" } },
  { 3, PLAIN_C, by_list, { "$0 = ($t) $1;\n", NULL } },
  { 3, CXX, by_list, { "$0 = $t $1;\n", NULL } },
  { 9, 0, by_list, { NULL, "$0 = $1\n" } },
  { 2, 0, by_one_value, { NULL, "$0 = $1\n" } },
  { 2,
    0,
    by_implied_loop,
    { NULL, "$0 = [(iand ($1 + $v, 127), $v = 1, $n)]\n" } },
  { 2, ALGORITHMS, by_one_value, { "std::fill_n (&$0[0], $n, $1);\n", NULL } },
  { 3, 0, by_text, { NULL, "$0 = 'lanes'\n" } },
  { 3, 0, by_text, { NULL, "$0 = achar ($1)\n" } },
};

/* Add code to S that gives a value to all of PLACE.  Its variable must not be
   visible.  */

void
initialize (struct scope *s, struct node *place)
{
  if (place->type->shape == SCALAR)
    {
      emit_definition (s, place->variable, assignment (place, value (s)));
      return;
    }
  struct node start
      = { .type = place->type, .operands = &place, .n_operands = 1 };
  emit_definition (s, place->variable,
                   choose_form (s, fillers, LENGTH (fillers), &start));
}

/* Add a variable with TYPE and STORAGE to S, give it a value, and return
   it.  */

static struct variable *
define_as (struct scope *s, const struct type *type, enum storage storage)
{
  struct variable *variable = declare (s, type, storage);
  bool fixed = storage == CONSTANT || storage == STATIC_CONSTANT;
  if (fixed)
    variable->value = initializer (s, type, true);
  else if (storage == INITIALIZED)
    {
      struct node *list = initializer (s, type, chance (s->dice, 30));
      struct node *node = pair ("$D = $0;\n", "$v = $0\n", list, NULL);
      node->variable = variable;
      emit_definition (s, variable, node);
    }
  else
    initialize (s, whole (variable));
  bind (s, variable, fixed ? READ : WRITE);
  return variable;
}

/* Add a variable of TYPE to S that can be used in any way, and return it.  */

struct variable *
define (struct scope *s, const struct type *type)
{
  bool listed = listable_p (type) && chance (s->dice, 40);
  return define_as (s, type, listed ? INITIALIZED : AUTOMATIC);
}

/* As define, but the variable may be constant, volatile or of variable
   length.  */

struct variable *
define_any (struct scope *s, const struct type *type)
{
  const struct program *p = s->program;
  bool plain = (type->shape & (SCALAR | ARRAY)) && !type->library;
  if (plain && has (p, VOLATILES) && chance (s->dice, 50))
    return define_as (s, type, VOLATILE);
  /* The host compilers crash on such an array in a simd loop, and gfortran
     in any construct.  */
  if (plain && type->shape == ARRAY && has (p, VARIABLE_LENGTHS)
      && !(s->construct && (has (p, FORTRAN) || (s->construct->leaves & LANE)))
      && chance (s->dice, 60))
    return define_as (s, type, VARIABLE_LENGTH);
  /* GCC may make a constant static, and then fail to offload it: in OpenACC,
     or if it is a structure that is copied.  */
  if (listable_p (type) && (type->shape & (ARRAY | VECTOR))
      && (has (p, OPENMP) || has (p, FORTRAN)) && chance (s->dice, 15))
    return define_as (s, type,
                      chance (s->dice, 30) ? STATIC_CONSTANT : CONSTANT);
  return define (s, type);
}

/* Give S a hash of its own, with the value FIRST.  */

void
start_hash (struct scope *s, struct node *first)
{
  s->hash = declare (s, int_type, HASH);
  emit_definition (s, s->hash, assignment (whole (s->hash), first));
}

/* Mix NUMBER, which is below 1 << 24, into the hash of S.  */

void
hash_value (struct scope *s, struct node *number)
{
  emit (s, pair ("$0 = ($0 * 31 + $1) & 0xffffff;\n",
                 "$0 = iand ($0 * 31 + $1, 16777215)\n", whole (s->hash),
                 number));
}

/* Mix all of PLACE into the hash of S.  */

void
hash_place (struct scope *s, struct node *place)
{
  const struct type *type = place->type;
  if (type->shape == SCALAR)
    hash_value (s, load (place));
  else if (type->element)
    {
      struct variable *index = declare (s, int_type, INDEX);
      struct scope inner = open_block (s);
      if (type->shape == STRING)
        hash_value (&inner, pair (NULL, "iachar ($0($1 + 1:$1 + 1))", place,
                                  whole (index)));
      else
        hash_place (&inner, element (place, whole (index)));
      emit (s, counted_loop (index, type->length, inner.block));
    }
  else
    for (int i = 0; i < type->length; i++)
      hash_place (s, field (place, i));
}

/* NOLINTEND(misc-no-recursion)  */

/* Mix the variables that S has defined into its hash, and return its block.
   Of most only one scalar is read, which keeps them in memory at less cost. */

struct node *
close_block (struct scope *s)
{
  for (int i = s->n_inherited; i < s->n_visible; i++)
    {
      struct binding binding = s->visible[i];
      if (binding.access == HIDDEN
          || (binding.access == ATOMIC
              && binding.variable->storage == POINTER))
        continue;
      struct node *place = whole (binding.variable);
      struct node *part
          = binding.access == ATOMIC || chance (s->dice, 15)
                ? NULL
                : any_part (s, place, (struct want){ .shapes = SCALAR });
      hash_place (s, part ? part : place);
    }
  return s->block;
}
