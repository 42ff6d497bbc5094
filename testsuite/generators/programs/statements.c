/* Random statements.  The function of a form may first add other statements to
   the scope, such as the definition of a variable that it needs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

enum
{
  MOST_DEPTH = 5,
  MOST_RUNS = 600
};

/* Return a loop in which INDEX counts from 0 to below COUNT around BODY.  */

struct node *
counted_loop (struct variable *index, int count, struct node *body)
{
  struct node *node = pair ("for (int $v = 0; $v < $d; $v++)\n$0",
                            "do $v = 0, $d - 1\n$0end do\n", body, NULL);
  node->variable = index;
  node->number = count;
  return node;
}

/* Add a place with one of SHAPES and with ACCESS to NODE, and give NODE its
   type.  */

static bool
first_place (struct scope *s, struct node *node, enum access access,
             unsigned shapes)
{
  struct want want = { access, .shapes = shapes, .whole = true };
  if (!add (node, need_place (s, want)))
    return false;
  node->type = node->operands[0]->type;
  return true;
}

/* Add a place with ACCESS to NODE, like its first and apart from that.  */

static bool
other_place (struct scope *s, struct node *node, enum access access)
{
  struct want want = { access, node->type, .whole = true,
                       .apart = node->operands[0]->variable->objects };
  return add (node, need_place (s, want));
}

static bool
a_definition (struct scope *s, struct node *node)
{
  (void) node;
  return define_any (s, common_type (s, ANY_SHAPE));
}

static bool
an_observation (struct scope *s, struct node *node)
{
  (void) node;
  hash_value (s, value (s));
  return true;
}

static bool
a_store (struct scope *s, struct node *node)
{
  return add (node, find_place (s, (struct want){ WRITE, .shapes = SCALAR }))
         && add (node, value (s));
}

static bool
a_copy (struct scope *s, struct node *node)
{
  return first_place (s, node, WRITE, ANY_SHAPE & ~SCALAR & ~CLASS)
         && other_place (s, node, READ);
}

static bool
an_assignment (struct scope *s, struct node *node)
{
  return first_place (s, node, WRITE, STRUCTURE | CLASS)
         && other_place (s, node, READ);
}

static bool
a_swap (struct scope *s, struct node *node)
{
  return first_place (s, node, WRITE, ANY_SHAPE)
         && other_place (s, node, WRITE);
}

static bool
an_array (struct scope *s, struct node *node)
{
  return first_place (s, node, WRITE, ARRAY) && add (node, value (s));
}

static bool
a_short_array (struct scope *s, struct node *node)
{
  return an_array (s, node) && node->type->length * s->runs < 2000;
}

static bool
two_arrays (struct scope *s, struct node *node)
{
  return first_place (s, node, WRITE, ARRAY) && other_place (s, node, READ)
         && add (node, value (s));
}

/* An array to read, and the hash.  */

static bool
a_walk (struct scope *s, struct node *node)
{
  struct want want = { READ, .shapes = ARRAY, .whole = true };
  struct node *array = add (node, need_place (s, want));
  node->type = array->type;
  return add (node, whole (s->hash));
}

static bool
two_vectors (struct scope *s, struct node *node)
{
  return first_place (s, node, WRITE, VECTOR) && other_place (s, node, READ);
}

/* Arithmetic on longer ones takes the compilers too long.  */

static bool
two_short_vectors (struct scope *s, struct node *node)
{
  return two_vectors (s, node) && node->type->length <= 32;
}

static bool
two_integer_vectors (struct scope *s, struct node *node)
{
  return two_short_vectors (s, node) && !node->type->real;
}

/* Two vectors, and the hash.  */

static bool
a_recurrence (struct scope *s, struct node *node)
{
  return two_short_vectors (s, node) && add (node, whole (s->hash));
}

static bool
a_character (struct scope *s, struct node *node)
{
  return first_place (s, node, WRITE, STRING)
         && add (node, subscript (s, node->type->length))
         && add (node, value (s));
}

static bool
two_strings (struct scope *s, struct node *node)
{
  return first_place (s, node, WRITE, STRING) && other_place (s, node, READ);
}

/* A new pointer, three places that it may point to, a condition and a
   subscript.  The first place is private, and the others need not be.  */

static bool
a_pointer (struct scope *s, struct node *node)
{
  enum access access = chance (s->dice, 50) ? READ : WRITE;
  if (has (s->program, ATOMICS) && chance (s->dice, 60))
    access = ATOMIC;
  const struct type *type
      = access == ATOMIC ? int_type : common_type (s, ANY_SHAPE);
  struct variable *pointer = node->variable = declare (s, type, POINTER);
  node->defines = pointer;
  pointer->access = access;
  pointer->objects = 0;
  for (int i = 0; i < 3; i++)
    {
      struct want want
          = { i == 0 && access == READ ? WRITE : access, type, .whole = true,
              .apart = i == 1 ? pointer->objects : 0 };
      struct variable *target = add (node, need_place (s, want))->variable;
      target->target = true;
      pointer->objects |= target->objects;
    }
  add (node, condition (s));
  add (node, subscript (s, 3));
  bind (s, pointer, access);
  return true;
}

/* Add a statement to S that updates a scalar in PLACE, to which ACCESS is
   ATOMIC or REDUCE.  */

void
add_update (struct scope *s, struct node *place, enum access access)
{
  bool part_p = place->type->shape != SCALAR;
  place = any_part (s, place, (struct want){ .shapes = SCALAR });
  /* gfortran can crash if the operand is just the index of a loop.  Adding a
     constant 0 becomes a load, which in PTX looks like a race.  */
  struct spelling how = { "$!atomic update\n$0 += $1 + z;\n",
                          "$!atomic update\n$0 = $0 + ($1 + z)\n" };
  /* g++ makes no atomic update if it can fold a variable out of a subscript,
     as from a[i * 0].  The repair needs the plugin in the host compiler, where
     only OpenMP programs with atomics are sure to have it.  */
  if (part_p && has (s->program, CXX) && !has (s->program, OPENMP | ATOMICS))
    how.c = "{\nauto *part = &$0;\n$!atomic update\n*part += $1 + z;\n}\n";
  if (access == REDUCE)
    how = place->variable->reduction->update;
  else if (!place->type->real && chance (s->dice, 25))
    how.c = "__atomic_fetch_add (&$0, $1, __ATOMIC_RELAXED);\n";
  struct node *node = pair (how.c, how.fortran, place, value (s));
  node->type = place->type;
  emit (s, node);
}

static bool
an_atomic (struct scope *s, struct node *node)
{
  (void) node;
  add_update (s, need_place (s, (struct want){ ATOMIC, .type = int_type }),
              ATOMIC);
  return true;
}

static bool
a_contribution (struct scope *s, struct node *node)
{
  (void) node;
  struct node *place
      = find_place (s, (struct want){ REDUCE, .shapes = SCALAR });
  if (place)
    add_update (s, place, REDUCE);
  return place;
}

/* NOLINTBEGIN(misc-no-recursion): the depth of the scope bounds it.  */

/* Add to NODE a block inside S that runs TIMES times, and in which INDEX, if
   not null, can be read.  */

static bool
add_block (struct scope *s, struct node *node, int times,
           struct variable *index)
{
  if (s->depth >= MOST_DEPTH || s->program->fuel <= 0)
    return false;
  struct scope inner = open_block (s);
  inner.runs *= times;
  if (index)
    bind (&inner, index, READ);
  add_statements (&inner, 1 + roll (s->dice, 2));
  return add (node, close_block (&inner));
}

static bool
a_block (struct scope *s, struct node *node)
{
  return add_block (s, node, 1, NULL);
}

static bool
one_arm (struct scope *s, struct node *node)
{
  return add (node, condition (s)) && a_block (s, node);
}

static bool
two_arms (struct scope *s, struct node *node)
{
  return one_arm (s, node) && a_block (s, node);
}

/* An index, a count from 0 to 3, and a body.  */

static bool
a_loop (struct scope *s, struct node *node)
{
  if (s->runs * 3 > MOST_RUNS)
    return false;
  node->variable = declare (s, int_type, INDEX);
  return add (node, subscript (s, 4))
         && add_block (s, node, 3, node->variable);
}

/* A scalar that a destructor changes, a value, and the block that it ends.
   They go in a lambda, as GCC's host compiler crashes on a local of a simd
   loop that has a destructor.  */

static bool
a_guard (struct scope *s, struct node *node)
{
  return first_place (s, node, WRITE, SCALAR) && add (node, value (s))
         && a_block (s, node);
}

/* clang-format off */
static const struct form statements[] = {
  { 16, 0, a_definition, { "", "" } },
  { 8, 0, an_observation, { "", "" } },
  { 16, 0, a_store, { "$0 = $1;\n", "$0 = $1\n" } },
  { 6, 0, a_contribution, { "", "" } },
  { 10, ATOMICS, an_atomic, { "", "" } },
  { 4, 0, an_assignment, { "$0 = $1;\n", "$0 = $1\n" } },
  { 3, 0, a_copy, { "memcpy (&$0, &$1, sizeof ($t));\n", "$0 = $1\n" } },

  /* Arrays.  */
  { 1, 0, an_array,
    { "memset (&$0[1], 0, sizeof ($e) * ($1 % $n));\n",
      "$0(1:mod ($1, $n)) = 0\n" } },
  { 1, 0, an_array,
    { "memmove (&$0[1], &$0[0], sizeof ($e) * ($n - 1));\n",
      "$0(1:) = $0(:$n - 2)\n" } },
  { 3, POINTERS, an_array,
    { "for ($e *p = &$0[0], *end = p + $n; p != end; p++)\n"
      "  *p = ((int) *p + $1) & 127;\n", NULL } },
  { 3, POINTERS, a_walk,
    { "for (const $e *first = &$0[0], *p = first + $n; p > first;)\n"
      "  $1 = ($1 * 3 + (int) *--p) & 0xffffff;\n", NULL } },
  { 5, CXX, a_walk,
    { "for ($e x : $0)\n  $1 = ($1 * 3 + (int) x) & 0xffffff;\n", NULL } },
  { 3, CXX, an_array, { "for ($e &x : $0)\n  x = (int) x ^ $1;\n", NULL } },
  { 4, LIBRARY, a_swap, { "std::swap ($0, $1);\n", NULL } },
  { 2, ALGORITHMS, a_short_array,
    { "std::sort (&$0[0], &$0[0] + $n);\n", NULL } },
  { 2, ALGORITHMS, an_array, { "std::reverse (&$0[0], &$0[0] + $n);\n", NULL } },
  { 1, ALGORITHMS, a_short_array,
    { "std::rotate (&$0[0], &$0[$1 % $n], &$0[0] + $n);\n", NULL } },
  { 2, ALGORITHMS, two_arrays,
    { "std::copy_n (&$1[0], $2 % $n + 1, &$0[0]);\n", NULL } },
  { 2, LIBRARY, two_arrays,
    { "std::transform (&$1[0], &$1[0] + $n, &$0[0],\n"
      "                [k = $2] ($e x) { return (int) x ^ k; });\n", NULL } },
  { 2, 0, an_array, { NULL, "$0 = $0($n - 1:0:-1)\n" } },
  { 2, 0, an_array, { NULL, "$0(::2) = $1\n" } },
  { 2, 0, an_array, { NULL, "$0 = [$e :: $0(1:), $1]\n" } },
  { 2, 0, two_arrays, { NULL, "$0 = iand (int ($0) + int ($1) + $2, 127)\n" } },
  { 2, 0, two_arrays, { NULL, "where ($1 > $2) $0 = $1\n" } },

  /* Vectors and strings.  */
  { 6, VECTORS, two_vectors,
    { "{\n  $t x = $1;\n  for (int k = 0; k < z + 3; k++)\n"
      "    x[0] = ((int) x[0] + (int) x[1] + k) & 127;\n  $0 = x;\n}\n",
      NULL } },
  { 6, VECTORS, two_short_vectors, { "$0 = 127 - $1;\n", NULL } },
  { 6, VECTORS, two_integer_vectors, { "$0 = ($0 + $1) & 127;\n", NULL } },
  { 8, VECTORS, a_recurrence,
    { "{\n  $t x = $0, y = $1;\n"
      "  for (int k = 0; k < z + 3; k++)\n"
      "    if (($2 >> k) & 1)\n      x = 127 - x, x[0] = y[1];\n"
      "    else\n      y = 127 - y, y[1] = k;\n"
      "  $0 = x;\n}\n", NULL } },
  { 8, STRINGS, a_character, { NULL, "$0($1 + 1:$1 + 1) = achar ($2)\n" } },
  { 5, STRINGS, a_character, { NULL, "$0($1 + 1:) = 'warp'\n" } },
  { 5, STRINGS, two_strings, { NULL, "$0 = $1(2:3)\n" } },

  /* Pointers.  */
  { 10, POINTERS, a_pointer,
    { "$v = $3 ? &$0 : &$1;\n",
      "if ($3) then\n  $v => $0\nelse\n  $v => $1\nend if\n" } },
  { 6, POINTERS, a_pointer,
    { "{\n  __typeof__ ($v) table[] = { &$0, &$1, &$2 };\n"
      "  $v = table[$4];\n}\n", NULL } },
  { 3, POINTERS, a_pointer,
    { "$v = &$0;\nif ($3)\n  $v = &$2;\n", "$v => $0\nif ($3) $v => $2\n" } },

  /* Control.  */
  { 4, 0, one_arm, { "if ($0)\n$1", "if ($0) then\n$1end if\n" } },
  { 2, 0, two_arms,
    { "if ($0)\n$1else\n$2", "if ($0) then\n$1else\n$2end if\n" } },
  { 4, 0, a_loop,
    { "for (int $v = 0, n$v = $0; $v < n$v; $v++)\n$1",
      "do $v = 0, $0 - 1\n$1end do\n" } },
  { 4, CLASSES, a_block, { "[&] ()\n$0();\n", NULL } },
  { 2, CLASSES, a_block,
    { "[&] () __attribute__ ((noinline))\n$0();\n", NULL } },
  { 4, CLASSES, a_guard,
    { "[&] ()\n{\nguard<$t> on_exit ($0, $1);\n$2}\n();\n", NULL } },
  { 24, CALLS, make_call, { "", "" } },
  { 4, CALLS | POINTERS | OPENMP, make_indirect_call, { "", NULL } },
  { 10, 0, make_construct, { "", "" } },
};
/* clang-format on */

/* Add COUNT random statements to S, or one if the fuel has run out.  */

void
add_statements (struct scope *s, int count)
{
  do
    {
      s->program->fuel--;
      emit (s, choose_form (s, statements, LENGTH (statements), NULL));
    }
  while (--count > 0 && s->program->fuel > 0);
}

/* NOLINTEND(misc-no-recursion)  */
