/* Nodes and scopes, and the choice among forms.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

#include <stdlib.h>

/* Return SIZE bytes of zeros, which last until the generator ends.  */

void *
allocate (size_t size)
{
  void *memory = calloc (1, size);
  if (!memory)
    abort ();
  return memory;
}

/* Return true if P may use all of FEATURES.  */

bool
has (const struct program *p, unsigned features)
{
  return (p->features & features) == features;
}

/* Return a node with no operands and the spellings C and FORTRAN.  */

struct node *
new_node (const char *c, const char *fortran)
{
  static int count;
  struct node *node = allocate (sizeof *node);
  node->id = ++count;
  node->spelling = (struct spelling){ c, fortran };
  return node;
}

/* Make OPERAND the last operand of NODE, and return it.  It can be null, so
   that the result of a search can be added and tested at once.  */

struct node *
add (struct node *node, struct node *operand)
{
  struct node **operands = reallocarray (node->operands, node->n_operands + 1,
                                         sizeof (struct node *));
  if (!operands)
    abort ();
  node->operands = operands;
  return operands[node->n_operands++] = operand;
}

/* As new_node, with the operand FIRST, and SECOND unless that is null.  */

struct node *
pair (const char *c, const char *fortran, struct node *first,
      struct node *second)
{
  struct node *node = new_node (c, fortran);
  add (node, first);
  if (second)
    add (node, second);
  return node;
}

struct node *
constant (int number)
{
  struct node *node = new_node ("$d", "$d");
  node->number = number;
  return node;
}

/* Add STATEMENT to the block of S.  */

void
emit (struct scope *s, struct node *statement)
{
  add (s->block, statement);
}

/* Likewise, where STATEMENT gives VARIABLE a value that it must have.  */

void
emit_definition (struct scope *s, const struct variable *variable,
                 struct node *statement)
{
  statement->defines = variable;
  emit (s, statement);
}

/* Return the scope of a new block inside S.  The caller places the block.  */

struct scope
open_block (const struct scope *s)
{
  struct scope inner = *s;
  inner.block = new_node ("$b", "$b");
  inner.n_inherited = inner.n_visible;
  inner.depth++;
  return inner;
}

/* From here on, let S use VARIABLE as ACCESS says.  */

void
bind (struct scope *s, struct variable *variable, enum access access)
{
  int i = 0;
  while (i < s->n_visible && s->visible[i].variable != variable)
    i++;
  if (i == MOST_VISIBLE)
    return;
  s->visible[i] = (struct binding){ variable, access };
  s->n_visible += i == s->n_visible;
}

/* Return the weight of FORM in P.  Each program favours a few forms, so that
   rare ones meet each other and themselves.  */

static int
weight_in (const struct program *p, const struct form *form)
{
  const char *text
      = has (p, FORTRAN) ? form->spelling.fortran : form->spelling.c;
  if (!text || !has (p, form->needs))
    return 0;
  uint64_t mood = p->seed;
  while (*text)
    mood = hash (mood, *text++);
  return mood % 5 ? form->weight : form->weight * 4;
}

/* Return a node for S in one of the COUNT FORMS, at least one of which must be
   possible.  If START is not null, the node has its type and operands before
   the form adds more.  */

struct node *
choose_form (struct scope *s, const struct form *forms, int count,
             const struct node *start)
{
  int total = 0;
  for (int i = 0; i < count; i++)
    total += weight_in (s->program, &forms[i]);
  for (;;)
    {
      const struct form *form = forms;
      for (int ticket = roll (s->dice, total);
           (ticket -= weight_in (s->program, form)) >= 0;)
        form++;
      struct node *node = new_node (form->spelling.c, form->spelling.fortran);
      if (start)
        {
          node->type = start->type;
          for (int i = 0; i < start->n_operands; i++)
            add (node, start->operands[i]);
        }
      if (form->make (s, node))
        return node;
    }
}
