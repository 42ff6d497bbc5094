/* Make a program smaller, and keep it right.

   A cut drops a kernel or a statement, or puts a simple expression in place of
   a random one.  Cuts are numbered as the nodes of the whole program are, so
   any set of them can be tried.  A statement that gives a variable its first
   value is no cut: it goes when nothing else needs the variable.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(misc-no-recursion): the generator bounds the depth of nodes.  */

/* Return true if NODE, or a node in it other than SKIP, needs VARIABLE or
   calls CALLEE.  Its own definitions and clauses do not need a variable.  */

static bool
needs_p (const struct node *node, const struct variable *variable,
         const struct function *callee, const struct node *skip)
{
  if (node == skip || (variable && node->defines == variable))
    return false;
  if (variable ? node->variable == variable : node->function == callee)
    return true;
  for (int i = 0; i < node->n_operands; i++)
    if (needs_p (node->operands[i], variable, callee, skip))
      return true;
  return false;
}

/* Return true if NODE, which is in STATEMENT, defines a variable
   that the rest of BODY needs.  */

static bool
defines_p (const struct node *node, const struct node *statement,
           const struct node *body)
{
  if (node->defines && needs_p (body, node->defines, NULL, statement))
    return true;
  for (int i = 0; i < node->n_operands; i++)
    if (defines_p (node->operands[i], statement, body))
      return true;
  return false;
}

static bool
block_p (const struct node *node)
{
  return node->spelling.c && !strcmp (node->spelling.c, "$b");
}

static void
remove_operand (struct node *node, int index)
{
  node->n_operands--;
  for (int i = index; i < node->n_operands; i++)
    node->operands[i] = node->operands[i + 1];
}

/* Return true if the operand INDEX of NODE is a cut.  */

static bool
cut_p (const struct node *node, int index)
{
  const struct node *operand = node->operands[index];
  return operand->simpler
         || (block_p (node) && !operand->defines && !operand->result
             && (operand->n_operands || operand->construct));
}

/* Make the cut ID, if it is in NODE and BODY can do without it.  */

static void
cut_in (struct node *node, int id, const struct node *body)
{
  for (int i = node->n_operands - 1; i >= 0; i--)
    {
      struct node *operand = node->operands[i];
      if (operand->id != id || !cut_p (node, i))
        cut_in (operand, id, body);
      else if (operand->simpler)
        node->operands[i] = operand->simpler;
      else if (!defines_p (operand, operand, body))
        remove_operand (node, i);
    }
}

/* Remove from the clauses of C the variables that BODY does not need.  */

static void
sweep_clauses (const struct construct *c, const struct node *body)
{
  for (int d = 0; d < c->n_directives; d++)
    {
      struct node *clauses = c->directives[d].clauses;
      for (int i = clauses->n_operands - 1; i >= 0; i--)
        if (clauses->operands[i]->variable
            && !needs_p (body, clauses->operands[i]->variable, NULL, NULL))
          remove_operand (clauses, i);
    }
}

/* Remove from NODE the variables that BODY does not need.  Return true if a
   statement went.  */

static bool
sweep_in (struct node *node, const struct node *body)
{
  bool changed = false;
  for (int i = node->n_operands - 1; i >= 0; i--)
    {
      const struct variable *defined = node->operands[i]->defines;
      if (defined && !needs_p (body, defined, NULL, NULL))
        {
          remove_operand (node, i);
          changed = true;
        }
      else
        changed |= sweep_in (node->operands[i], body);
    }
  if (node->construct)
    sweep_clauses (node->construct, body);
  for (struct variable **link = &node->locals; *link;)
    if (needs_p (body, *link, NULL, NULL))
      link = &(*link)->next;
    else
      *link = (*link)->next;
  return changed;
}

/* Print the cuts in NODE: its expressions if SIMPLE, else its statements, with
   each after those that could need it.  */

static void
list_in (const struct node *node, bool simple)
{
  for (int i = node->n_operands - 1; i >= 0; i--)
    {
      const struct node *operand = node->operands[i];
      if (cut_p (node, i) && simple == (operand->simpler != NULL))
        printf (" %d", operand->id);
      list_in (operand, simple);
    }
}

/* NOLINTEND(misc-no-recursion)  */

/* Return true if a function after F calls it.  */

static bool
called_p (const struct function *f)
{
  for (const struct function *g = f->next; g; g = g->next)
    if (needs_p (g->body, NULL, f, NULL))
      return true;
  return false;
}

/* Make the cut ID in P, and remove all that is no longer needed.  */

void
cut (struct program *p, int id)
{
  for (struct function **link = &p->functions; *link;)
    {
      struct function *f = *link;
      if (f->kernel ? f->body->id == id : !called_p (f))
        {
          *link = f->next;
          link = &p->functions;
          continue;
        }
      cut_in (f->body, id, f->body);
      while (sweep_in (f->body, f->body))
        continue;
      link = &f->next;
    }
}

/* Print the cuts that P still has: a line each for kernels, statements and
   expressions.  */

void
list_cuts (const struct program *p)
{
  for (int line = 0; line < 3; line++)
    {
      for (const struct function *f = p->functions; f; f = f->next)
        if (line > 0)
          list_in (f->body, line == 2);
        else if (f->kernel)
          printf (" %d", f->body->id);
      printf ("\n");
    }
}
