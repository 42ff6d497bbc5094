/* Kernels, callees and calls.  No two arguments that are passed by address
   overlap, so a callee may treat its parameters as variables of its own.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

/* NOLINTBEGIN(misc-no-recursion): the fuel bounds it.  */

/* Give F, a function of P, a name and a body, and return the scope of that. */

static struct scope
open_function (struct program *p, struct function *f)
{
  struct scope s = { p,
                     &p->dice,
                     new_node ("$b", "$b"),
                     .device = !f->kernel,
                     .callee = !f->kernel,

                     .levels = f->levels,
                     .runs = f->runs };
  f->number = ++p->names;
  f->body = s.block;
  for (int i = 0; i < f->n_parameters; i++)
    bind (&s, f->parameters[i], f->parameters[i]->access);
  s.n_inherited = s.n_visible;
  start_hash (&s, f->kernel ? new_node ("z", "z") : whole (f->parameters[0]));
  return s;
}

/* Make F, whose scope is S, return RESULT, and add it to the program.  */

static void
close_function (struct scope *s, struct function *f, struct node *result)
{
  add (s->block, pair ("return $0;\n", "answer = $0\n", result, NULL))->result
      = true;
  struct function **last = &s->program->functions;
  while (*last)
    last = &(*last)->next;
  *last = f;
}

/* Return a call of F that has no arguments yet.  */

static struct node *
new_call (const struct function *f)
{
  struct node *call = new_node ("$f (z, $,)", "$f (z, $,)");
  call->function = f;
  return call;
}

/* Add PLACE to CALL as the argument for PARAMETER.  */

static void
pass (struct node *call, const struct variable *parameter, struct node *place)
{
  add (call, parameter->storage == POINTER ? pair ("&$0", "$0", place, NULL)
                                           : place);
}

/* Let F, whose scope is S, call itself.  Its first parameter, which is below
   128, is the depth that is left, times 32.  */

static void
add_recursion (struct scope *s, const struct function *f)
{
  struct node *depth = whole (f->parameters[0]), *call = new_call (f);
  add (call, pair ("$0 - 32", "$0 - 32", depth, NULL));
  for (int i = 1; i < f->n_parameters; i++)
    pass (call, f->parameters[i], whole (f->parameters[i]));
  struct scope inner = open_block (s);
  hash_value (&inner, call);
  emit (s, pair ("if ($0 >= 32)\n$1", "if ($0 >= 32) then\n$1end if\n", depth,
                 inner.block));
}

/* Make the body of the callee F, for a call from CALLER.  */

static void
make_callee_body (const struct scope *caller, struct function *f)
{
  struct scope s = open_function (caller->program, f);
  s.depth = caller->depth + 1;
  s.runs *= f->recursive ? 4 : 1;
  if (chance (s.dice, 75))
    define_any (&s, common_type (&s, ANY_SHAPE & ~SCALAR));
  if (f->levels)
    make_construct (&s, NULL);
  add_statements (&s, 1 + roll (s.dice, 2));
  if (f->recursive)
    add_recursion (&s, f);
  for (int i = 1; i < f->n_parameters; i++)
    {
      struct variable *parameter = f->parameters[i];
      struct node *part = any_part (&s, whole (parameter),
                                    (struct want){ .shapes = SCALAR });
      if (parameter->access == ATOMIC)
        add_update (&s, part, ATOMIC);
      else if (part && parameter->access == WRITE && chance (s.dice, 50))
        emit (&s, assignment (part, value (&s)));
      else
        hash_place (&s, part ? part : whole (parameter));
    }
  close_block (&s);
  close_function (&s, f,
                  f->result == int_type ? whole (s.hash)
                                        : whole (define (&s, f->result)));
}

/* Return a random parameter for a callee of S.  */

static struct variable *
new_parameter (struct scope *s)
{
  struct program *p = s->program;
  enum storage by_address
      = has (p, FORTRAN) || (has (p, CXX) && chance (s->dice, 50)) ? REFERENCE
                                                                   : POINTER;
  if (chance (s->dice, 30))
    return new_variable (p, common_type (s, STRUCTURE | CLASS), BY_VALUE);
  bool counter = has (p, ATOMICS) && chance (s->dice, 50);
  struct variable *parameter = new_variable (
      p, counter ? int_type : common_type (s, ANY_SHAPE), by_address);
  parameter->access = counter ? ATOMIC : chance (s->dice, 50) ? READ : WRITE;
  return parameter;
}

/* Return a new callee for S.  Unless SIMPLE, it may have parallel loops and be
   inlined.  */

static struct function *
new_callee (struct scope *s, bool simple)
{
  struct program *p = s->program;
  struct function *f = allocate (sizeof *f);
  f->runs = s->runs;
  f->recursive = has (p, RECURSION) && s->runs < 200 && chance (s->dice, 60);
  f->inlining = roll (s->dice, 3);

  if (!simple && !f->recursive && chance (s->dice, 60))
    f->levels = s->levels & (chance (s->dice, 70) ? LANE : WORKER | LANE);
  /* The host compiler crashes where it inlines a routine that has loops.  */
  if (f->inlining == ALWAYS_INLINE
      && (simple || f->recursive || (f->levels && has (p, OPENACC))))
    f->inlining = MAY_INLINE;
  f->result = !f->recursive && chance (s->dice, 30)
                  ? common_type (s, STRUCTURE | CLASS)
                  : int_type;
  f->parameters[0] = new_variable (p, int_type, BY_VALUE);
  f->parameters[0]->access = READ;
  f->n_parameters = 1 + roll (s->dice, MOST_PARAMETERS);
  for (int i = 1; i < f->n_parameters; i++)
    f->parameters[i] = new_parameter (s);
  make_callee_body (s, f);
  return f;
}

/* Add a statement to S that makes CALL, of F or its like, and uses the result.
   ARGUMENTS is the node in CALL that gets the arguments.  */

static void
finish_call (struct scope *s, struct node *call, struct node *arguments,
             const struct function *f)
{
  uint64_t passed = 0;
  add (arguments, value (s));
  for (int i = 1; i < f->n_parameters; i++)
    {
      const struct variable *parameter = f->parameters[i];
      struct want want
          = { parameter->storage == BY_VALUE ? READ : parameter->access,
              parameter->type, .whole = true, .apart = passed };
      struct node *place = need_place (s, want);
      passed |= place->variable->objects;
      pass (arguments, parameter, place);
    }
  if (f->result == int_type)
    {
      hash_value (s, call);
      return;
    }
  bool fresh = chance (s->dice, 50);
  struct variable *result
      = declare (s, f->result, fresh ? INITIALIZED : AUTOMATIC);
  struct node *node
      = pair (fresh ? "$D = $0;\n" : "$v = $0;\n", "$v = $0\n", call, NULL);
  node->variable = result;
  emit_definition (s, result, node);
  bind (s, result, WRITE);
}

/* Add a call to S, of a new callee or of an old one.  NODE stays empty.  */

bool
make_call (struct scope *s, struct node *node)
{
  (void) node;
  const struct function *callee = NULL;
  for (const struct function *f = s->program->functions; f; f = f->next)
    if (!f->kernel && !(f->levels & ~s->levels) && s->runs <= 2 * f->runs
        && chance (s->dice, 25))
      callee = f;
  if (!callee && s->program->fuel <= 0)
    return false;
  if (!callee)
    callee = new_callee (s, false);
  struct node *call = new_call (callee);
  finish_call (s, call, call, callee);
  return true;
}

/* Add to S a call through a pointer to one of two new callees.  NODE stays
   empty.  */

bool
make_indirect_call (struct scope *s, struct node *node)
{
  (void) node;
  if (s->program->fuel <= 0)
    return false;
  struct function *callees[]
      = { new_callee (s, true), allocate (sizeof (struct function)) };
  *callees[1] = *callees[0];
  callees[1]->next = NULL;
  make_callee_body (s, callees[1]);
  struct node *arguments = new_node ("(z, $,)", NULL);
  struct node *call = pair ("($0 ? $1 : $2) $3", NULL, condition (s), NULL);
  for (int i = 0; i < 2; i++)
    add (call, new_node ("$f", NULL))->function = callees[i];
  add (call, arguments);
  finish_call (s, call, arguments, callees[0]);
  return true;
}

/* NOLINTEND(misc-no-recursion)  */

/* Add a kernel to P.  */

void
add_kernel (struct program *p)
{
  struct function *f = allocate (sizeof *f);
  *f = (struct function){
    .kernel = true, .result = int_type, .levels = LEVELS, .runs = 1
  };
  struct scope s = open_function (p, f);
  p->fuel = 3 + roll (s.dice, 6);
  for (int i = 1 + roll (s.dice, 2); i > 0; i--)
    define (&s, common_type (&s, ANY_SHAPE & ~CLASS));
  if (has (p, BLOCKS))
    add_teams (&s);
  else
    make_construct (&s, NULL);
  close_function (&s, f, whole (s.hash));
}
