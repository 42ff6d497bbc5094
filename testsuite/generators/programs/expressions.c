/* Random expressions.  They have no side effects, and each has the default
   integer type and a value from 0 to 127.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

#include <math.h>

/* The depth that a scope has while it makes the root of an expression, and
   that from which only leaves are made.  No statement is so deep.  */
enum
{
  ROOT = 100,
  LEAF = ROOT + 2
};

/* Return the scalar in PLACE as an integer.  */

struct node *
load (struct node *place)
{
  return place->type == int_type && place->variable->storage != VOLATILE
             ? place
             : pair ("(int) $0", "int ($0)", place, NULL);
}

/* Return a statement that stores SOURCE in PLACE.  */

struct node *
assignment (struct node *place, struct node *source)
{
  return pair ("$0 = $1;\n", "$0 = $1\n", place, source);
}

/* Return NUMBER for S, as a constant or so that the compiler cannot know it.
 */

struct node *
number_or_unknown (struct scope *s, int number)
{
  struct node *node = constant (number);
  return chance (s->dice, 50) ? pair ("(z + $0)", "(z + $0)", node, NULL)
                              : node;
}

/* NOLINTBEGIN(misc-no-recursion): the depth of the scope bounds it.  */

static bool
a_constant (struct scope *s, struct node *node)
{
  node->number = roll (s->dice, VALUES);
  return true;
}

static bool
the_hash (struct scope *s, struct node *node)
{
  return add (node, whole (s->hash));
}

static bool
a_scalar (struct scope *s, struct node *node)
{
  struct node *place = find_place (s, (struct want){ READ, .shapes = SCALAR });
  return place && add (node, load (place));
}

static bool
two_values (struct scope *s, struct node *node)
{
  return s->depth < LEAF && add (node, value (s)) && add (node, value (s));
}

static bool
a_choice (struct scope *s, struct node *node)
{
  return two_values (s, node) && add (node, condition (s));
}

/* Add a place with one of SHAPES to NODE, and give NODE its type.  */

static bool
a_whole (struct scope *s, struct node *node, unsigned shapes)
{
  struct want want = { READ, .shapes = shapes, .whole = true };
  if (s->depth >= LEAF || !add (node, find_place (s, want)))
    return false;
  node->type = node->operands[0]->type;
  return true;
}

/* Add another place of NODE's type to it.  */

static bool
another (struct scope *s, struct node *node)
{
  return add (
      node, find_place (s, (struct want){ READ, node->type, .whole = true }));
}

static bool
two_scalars (struct scope *s, struct node *node)
{
  return a_whole (s, node, SCALAR) && another (s, node);
}

static bool
two_places (struct scope *s, struct node *node)
{
  return a_whole (s, node, ANY_SHAPE) && another (s, node);
}

static bool
an_array (struct scope *s, struct node *node)
{
  return a_whole (s, node, ARRAY) && node->type->length < VALUES
         && add (node, value (s));
}

static bool
two_arrays (struct scope *s, struct node *node)
{
  return a_whole (s, node, ARRAY) && another (s, node);
}

/* A sum of them must fit in the type of their elements.  */

static bool
two_wide_arrays (struct scope *s, struct node *node)
{
  return two_arrays (s, node)
         && (node->type->real || node->type->element == int_type);
}

static bool
a_character (struct scope *s, struct node *node)
{
  return a_whole (s, node, STRING)
         && add (node, subscript (s, node->type->length));
}

static bool
two_strings (struct scope *s, struct node *node)
{
  return a_whole (s, node, STRING) && another (s, node);
}

/* Return true if 64 + 60 * X is too near an integer for every libm to agree on
   its integer part.  */

static bool
doubtful_p (double x)
{
  return fabs (remainder (60 * x, 1)) < 1e-3;
}

/* Give NODE a value, and a number to add to it that makes an angle so large
   that libm needs a table to reduce it.  */

static bool
an_angle (struct scope *s, struct node *node)
{
  if (s->depth >= LEAF || s->runs > 200)
    return false;
  node->number = 300 + roll (s->dice, 4000000);
  for (int i = 0; i < VALUES; i++)
    if (doubtful_p (sin (node->number + i))
        || doubtful_p (cos (node->number + i)))
      return false;
  return add (node, value (s));
}

static const struct form values[] = {
  { 3, 0, a_constant, { "$d", "$d" } },
  { 2, 0, a_constant, { "(z + $d)", "(z + $d)" } },
  { 8, 0, the_hash, { "($0 & 127)", "iand ($0, 127)" } },
  { 30, 0, a_scalar, { "$0", "$0" } },
  { 4, 0, two_values, { "(($0 + $1) & 127)", "iand ($0 + $1, 127)" } },
  { 2, 0, two_values, { "($0 * $1 % 127)", "mod ($0 * $1, 127)" } },
  { 3, 0, two_values, { "($0 ^ $1)", "ieor ($0, $1)" } },
  { 2, 0, a_choice, { "($2 ? $0 : $1)", "merge ($0, $1, $2)" } },
  { 2, POINTERS, two_places, { "(int) (&$0 == &$1)", NULL } },
  { 3, LIBRARY, two_values, { "std::min ($0, $1)", NULL } },
  { 3, LIBRARY, two_scalars, { "(int) std::max ($0, $1)", NULL } },
  { 3, LIBRARY, two_scalars, { "(int) std::min ($0, $1)", NULL } },
  { 1, ALGORITHMS, two_values, { "std::max ({ $0, 40, $1 })", NULL } },
  { 2,
    LIBRARY,
    an_array,
    { "(std::accumulate (&$0[0], &$0[0] + $n, $1) & 127)", NULL } },
  { 1,
    ALGORITHMS,
    an_array,
    { "(int) *std::max_element (&$0[0], &$0[0] + $n)", NULL } },
  { 1,
    ALGORITHMS,
    an_array,
    { "(int) (std::find (&$0[0], &$0[0] + $n, $1) - &$0[0])", NULL } },
  { 1,
    ALGORITHMS,
    two_arrays,
    { "(int) std::equal (&$0[0], &$0[0] + $n, &$1[0])", NULL } },
  { 1,
    LIBRARY,
    two_arrays,
    { "(std::inner_product (&$0[0], &$0[0] + $n, &$1[0], 0) & 127)", NULL } },
  { 1, 0, two_values, { NULL, "max ($0, $1)" } },
  { 2, 0, an_array, { NULL, "iand (sum (int ($0)) + $1, 127)" } },
  { 1, 0, an_array, { NULL, "int (maxval ($0))" } },
  { 1, 0, an_array, { NULL, "minloc ($0, 1)" } },
  { 1, 0, an_array, { NULL, "count ($0 > $1)" } },
  { 1,
    0,
    two_wide_arrays,
    { NULL, "iand (int (dot_product ($0, $1)), 127)" } },
  { 6, STRINGS, a_character, { NULL, "iachar ($0($1 + 1:$1 + 1))" } },
  { 2, STRINGS, two_strings, { NULL, "merge (3, 90, $0 == $1)" } },
  { 3,
    LIBM,
    an_angle,
    { "(int) (64 + 60 * __builtin_sinf ($d + $0))",
      "int (64 + 60 * sin (real ($d + $0, 4)))" } },
  { 2,
    LIBM,
    an_angle,
    { "(int) (64 + 60 * __builtin_cos ($d + $0))",
      "int (64 + 60 * cos (real ($d + $0, 8)))" } },

  /* None of these depends on the last bits of a result that is not exact.  */
  { 1,
    LIBM,
    an_angle,
    { "(int) (64 + 20 * __builtin_sin ($0) * __builtin_cos ($0))",
      "int (64 + 20 * sin (real ($0, 8)) * cos (real ($0, 8)))" } },
  { 1,
    LIBM,
    two_values,
    { "(((int) (__builtin_exp (__builtin_log (1 + $0)) + 0.5) ^ $1) & 127)",
      "mod (ieor (nint (exp (log (1d0 + $0))), $1), 128)" } },
  { 1,
    LIBM,
    two_values,
    { "(((int) (__builtin_expf (__builtin_logf (1 + $0)) + 0.5f) ^ $1) & 127)",
      "mod (ieor (nint (exp (log (1.0 + $0))), $1), 128)" } },
  { 1,
    LIBM,
    two_values,
    { "((int) __builtin_lround (__builtin_pow ($0, $1 & 3)) & 127)",
      "iand (nint (real (1 + $0, 8) ** real (iand ($1, 3), 8)), 127)" } },
  { 1,
    LIBM,
    two_values,
    { "((int) __builtin_roundf (__builtin_powf ($0, $1 % 3)) & 127)",
      "iand (nint (real (1 + $0) ** real (mod ($1, 3))), 127)" } },
  { 2,
    LIBM,
    two_values,
    { "(int) __builtin_fmax (__builtin_sqrtf ($0 * $1), $0)",
      "int (max (sqrt (real (($0) * ($1))), real ($0)))" } },
};

/* Return a random expression for S.  */

struct node *
value (struct scope *s)
{
  int depth = s->depth;
  s->depth = depth < ROOT ? ROOT : depth + 1;
  struct node *node = choose_form (s, values, LENGTH (values), NULL);
  s->depth = depth;
  if (node->n_operands && node->operands[0]->variable != s->hash)
    node->simpler
        = pair ("($0 & 127)", "iand ($0, 127)", whole (s->hash), NULL);
  return node;
}

/* Return a random truth value for S, in which lanes are likely to differ.  */

struct node *
condition (struct scope *s)
{
  struct node *first = value (s);
  if (chance (s->dice, 60))
    return pair ("($0 & 1)", "btest ($0, 0)", first, NULL);
  return pair ("($0 < $1)", "($0 < $1)", first, value (s));
}

/* Return a random expression for S that is below LENGTH.  */

struct node *
subscript (struct scope *s, int length)
{
  if (s->depth >= LEAF || chance (s->dice, 20))
    return constant (roll (s->dice, length));
  int depth = s->depth;
  s->depth = depth < ROOT ? ROOT : depth;
  struct node *node
      = length > VALUES
            ? pair ("$0 * 7 % $d", "mod ($0 * 7, $d)", value (s), NULL)
            : pair ("$0 % $d", "mod ($0, $d)", value (s), NULL);
  s->depth = depth;
  node->number = length;
  return node;
}

/* NOLINTEND(misc-no-recursion)  */
