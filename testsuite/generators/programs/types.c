/* The types of a random program.  It has few, so that two variables often have
   the same one, and can be copied, swapped or chosen between.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

/* The first four can hold a sum.  */
static const struct type scalars[] = {
  { SCALAR, "int", "integer(4)", .scalars = 1 },
  { SCALAR, "long", "integer(8)", .scalars = 1 },
  { SCALAR, "float", "real(4)", .real = true, .scalars = 1 },
  { SCALAR, "double", "real(8)", .real = true, .scalars = 1 },
  { SCALAR, "short", "integer(2)", .scalars = 1 },
  { SCALAR, "char", "integer(1)", .scalars = 1 },
};

const struct type *const int_type = &scalars[0];

const struct type *
scalar_type (struct program *p)
{
  return chance (&p->dice, 35) ? int_type
                               : &scalars[roll (&p->dice, LENGTH (scalars))];
}

/* Return a scalar type in which sums below 1 << 24 are exact.  */

const struct type *
sum_type (struct program *p)
{
  return chance (&p->dice, 35) ? int_type : &scalars[roll (&p->dice, 4)];
}

/* Add a copy of MODEL to the types of P, and return it.  */

static struct type *
add_type (struct program *p, struct type model)
{
  struct type **last = &p->types;
  while (*last)
    last = &(*last)->next;
  *last = allocate (sizeof model);
  model.number = ++p->names;
  **last = model;
  return *last;
}

/* Add a type of SHAPE with LENGTH of ELEMENT to P, and return it.  */

static struct type *
sequence_type (struct program *p, enum shape shape, const struct type *element,
               int length)
{
  return add_type (p, (struct type){ shape, .real = element->real,
                                     .length = length, .element = element,
                                     .scalars = length * element->scalars });
}

/* Return the built-in array type of P that has LENGTH of the scalar
   ELEMENT.  */

const struct type *
array_type (struct program *p, const struct type *element, int length)
{
  for (const struct type *type = p->types; type; type = type->next)
    if (type->shape == ARRAY && !type->library && type->element == element
        && type->length == length)
      return type;
  return sequence_type (p, ARRAY, element, length);
}

/* Add a type of SHAPE with the fields FIRST and SECOND to P, and return it.
   It may get a scalar as a third.  */

static const struct type *
record_type (struct program *p, enum shape shape, const struct type *first,
             const struct type *second)
{
  struct type model = { shape, .length = 2, .fields = { first, second },
                        .scalars = first->scalars + second->scalars };
  if (chance (&p->dice, 30))
    {
      model.fields[model.length++] = scalar_type (p);
      model.scalars++;
    }
  return add_type (p, model);
}

const struct type *
structure_type (struct program *p, const struct type *first,
                const struct type *second)
{
  return record_type (p, STRUCTURE, first, second);
}

/* Return one of the common types that has one of SHAPES, and that is not too
   slow to fill at S; or null if there is none.  */

const struct type *
common_type (const struct scope *s, unsigned shapes)
{
  const int most_stores = 40000;
  const struct type *found = NULL;
  for (int i = 0, seen = 0; i < s->program->n_common; i++)
    {
      const struct type *type = s->program->common[i];
      if ((type->shape & shapes)
          && (type->scalars < 32 || type->scalars * s->runs <= most_stores)
          && roll (s->dice, ++seen) == 0)
        found = type;
    }
  return found;
}

static const struct type *
make_common (struct program *p, const struct type *type)
{
  return p->common[p->n_common++] = type;
}

/* Add a short array of ELEMENT to the common types of P, and return it.  */

static const struct type *
common_array (struct program *p, const struct type *element)
{
  static const int lengths[] = { 2, 3, 4, 4, 5, 8, 9, 20 };
  bool simple = element->shape == SCALAR;
  int length = lengths[roll (&p->dice, simple ? LENGTH (lengths) : 2)];
  struct type *type
      = sequence_type (p, simple ? ARRAY : RECORDS, element, length);
  type->library = has (p, LIBRARY) && chance (&p->dice, 50);
  return make_common (p, type);
}

/* Choose the common types of P.  */

void
choose_types (struct program *p)
{
  struct dice *dice = &p->dice;
  const struct type *scalar = make_common (p, scalar_type (p));
  const struct type *array = common_array (p, scalar);
  common_array (p, scalar_type (p));
  const struct type *inner = make_common (
      p, structure_type (p, chance (dice, 60) ? array : scalar, scalar));
  if (chance (dice, 25))
    make_common (p, structure_type (p, array, inner));
  if (chance (dice, 25))
    common_array (p, inner);
  if (has (p, CLASSES))
    make_common (p, record_type (p, CLASS, scalar, array));
  if (has (p, STRINGS))
    make_common (p, sequence_type (p, STRING, int_type, 4 + roll (dice, 9)));
  if (has (p, VECTORS))
    {
      /* The longest do not fit in the registers, nor in the shared memory
         through which OpenACC's forks copy a frame.  */
      static const int lengths[] = { 2, 4, 8, 16, 32, 32, 512 };
      int length = lengths[roll (dice, LENGTH (lengths) - has (p, OPENACC))];
      make_common (p, sequence_type (p, VECTOR, sum_type (p), length));
    }
  if (has (p, LARGE_ARRAYS))
    {
      /* Of these, some fit in a lane's stack and some do not.  */
      static const int lengths[] = { 40, 70, 140, 300 };
      int length = lengths[roll (dice, LENGTH (lengths))];
      make_common (p, array_type (p, sum_type (p), length));
    }
}
