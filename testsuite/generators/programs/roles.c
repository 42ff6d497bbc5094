/* The roles that a construct can give to variables from outside it.

   Most roles have a variable of their own, which is declared just before the
   construct, and goes into the hash just after.  Every construct has one in
   which each iteration leaves its hash:

     int row[37];
     #pragma acc loop vector
     for (int i = 0; i < 37; i++)
       { ...; row[i] = hash % 127; }

   The code that follows may read it, and so may the next loop.  Private
   variables have no role, as any local can be made one; see "declare".

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

struct role
{
  int percent; /* How many constructs try to have it.  */
  unsigned needs;
  /* Set the variable of the part, with its clauses and its access inside; or
     return false if the construct cannot have this role.  */
  bool (*choose) (struct construct *, struct scope *inside, struct part *);
  /* Add what starts and what ends an iteration.  These can be null.  */
  void (*enter) (struct construct *, struct scope *inside, struct part *);
  void (*leave) (struct construct *, struct scope *inside, struct part *);
  /* Add what follows the construct.  This can be null too.  */
  void (*finish) (struct construct *, struct part *);
};

static const struct reduction reductions[] = {
  { { "+", "+" }, { "$0 += $1;\n", "$0 = $0 + $1\n" }, false },
  { { "+", "+" }, { "$0 = $1 + $0;\n", "$0 = $1 + $0\n" }, false },
  { { "max", "max" },
    { "if ($0 < $1)\n  $0 = $1;\n", "if ($0 < $1) $0 = $1\n" },
    false },
  { { "min", "min" },
    { "$0 = $0 < $1 ? $0 : $1;\n", "if ($0 > $1) $0 = $1\n" },
    false },
  { { "^", "ieor" }, { "$0 ^= $1;\n", "$0 = ieor ($0, $1)\n" }, true },
  { { "&", "iand" }, { "$0 &= $1;\n", "$0 = iand ($0, $1)\n" }, true },
};

/* Return true if VARIABLE has a role in C.  */

static bool
has_part_p (const struct construct *c, const struct variable *variable)
{
  for (int i = 0; i < c->n_parts; i++)
    if (c->parts[i].variable == variable)
      return true;
  return false;
}

/* Give PART a new variable of TYPE outside C, with a value if FILLED, and have
   C copy it to and from the device.  */

static void
declare_part (struct construct *c, struct part *part, const struct type *type,
              bool filled)
{
  part->variable = declare (c->outside, type, AUTOMATIC);
  if (filled)
    initialize (c->outside, whole (part->variable));
  add_clause (c, filled ? COPY : COPY_OUT, part->variable, 0);
}

/* Hash a variable whose values may have grown, and so are of no more use.  */

static void
finish_sum (struct construct *c, struct part *part)
{
  hash_place (c->outside, whole (part->variable));
}

/* Hash the variable, and let the code that follows use it.  */

static void
finish_value (struct construct *c, struct part *part)
{
  finish_sum (c, part);
  bind (c->outside, part->variable, WRITE);
}

/* The row of results.  The host's keeps the whole of each hash.  */

static bool
choose_row (struct construct *c, struct scope *inside, struct part *part)
{
  struct program *p = inside->program;
  const struct type *type = c->outside->device ? scalar_type (p) : int_type;
  declare_part (c, part, array_type (p, type, c->iterations), c->empty);
  return true;
}

static void
leave_row (struct construct *c, struct scope *inside, struct part *part)
{
  struct node *result = whole (inside->hash);
  if (c->outside->device)
    result = pair ("$0 % 127", "mod ($0, 127)", result, NULL);
  emit_definition (
      inside, part->variable,
      assignment (element (whole (part->variable), c->iteration), result));
}

static void
finish_row (struct construct *c, struct part *part)
{
  /* An array of one element has no room for the statements on arrays.  */
  if (c->iterations > 1)
    finish_value (c, part);
  else
    finish_sum (c, part);
}

/* A structure, in whose first field each iteration has an element for its own
   use.  Only the other fields are read afterwards.  */

static bool
choose_slots (struct construct *c, struct scope *inside, struct part *part)
{
  struct program *p = inside->program;
  const struct type *slots = array_type (p, scalar_type (p), c->iterations);
  declare_part (c, part,
                structure_type (p, slots, common_type (c->outside, ARRAY)),
                true);
  return true;
}

static void
enter_slots (struct construct *c, struct scope *inside, struct part *part)
{
  struct node *slots = field (whole (part->variable), 0);
  struct node *same = pair ("$0 + z", "$0 + z", c->iteration, NULL);
  emit (inside, assignment (element (slots, c->iteration), value (inside)));
  hash_place (inside, element (slots, same));
}

static void
finish_slots (struct construct *c, struct part *part)
{
  hash_place (c->outside, field (whole (part->variable), 1));
}

/* A reduction.  */

static bool
choose_reduction (struct construct *c, struct scope *inside, struct part *part)
{
  struct program *p = inside->program;
  if (!(c->leaves & LOOP))
    return false;
  const struct reduction *reduction
      = &reductions[roll (inside->dice, LENGTH (reductions))];
  const struct type *type = reduction->integer ? int_type : sum_type (p);
  if (has (p, OPENMP) && chance (inside->dice, 10))
    type = array_type (p, type, 3);
  declare_part (c, part, type, true);
  part->variable->reduction = reduction;
  add_clause (c, REDUCTION, part->variable, 0);
  bind (inside, part->variable, REDUCE);
  return true;
}

/* A reduction that a construct around this one has too.  */

static bool
choose_nested (struct construct *c, struct scope *inside, struct part *part)
{
  struct node *place
      = find_place (c->outside, (struct want){ REDUCE, .shapes = SCALAR });
  if (!place || has_part_p (c, place->variable))
    return false;
  part->variable = place->variable;
  add_clause (c, REDUCTION, part->variable, 0);
  bind (inside, part->variable, REDUCE);
  return true;
}

static void
leave_reduction (struct construct *c, struct scope *inside, struct part *part)
{
  (void) c;
  add_update (inside, whole (part->variable), REDUCE);
}

/* A counter, or an array of them, that the iterations share.  */

static bool
choose_counter (struct construct *c, struct scope *inside, struct part *part)
{
  struct program *p = inside->program;
  const struct type *type
      = chance (inside->dice, 70) ? int_type : sum_type (p);
  /* GCC starts a loop on compare-and-swap with a plain load, which in a
     gang's shared memory is a race.  */
  if (has (p, OPENACC) && c->outside->device)
    type = int_type;
  if (chance (inside->dice, 40))
    type = array_type (p, type, 3);
  declare_part (c, part, type, true);
  add_clause (c, SHARED, part->variable, 0);
  bind (inside, part->variable, ATOMIC);
  return true;
}

static void
leave_counter (struct construct *c, struct scope *inside, struct part *part)
{
  (void) c;
  add_update (inside, whole (part->variable), ATOMIC);
}

/* Return true if C has a last iteration, and can copy variables out of it.  */

static bool
copies_out_p (const struct construct *c)
{
  return (c->leaves & LOOP) && !(c->leaves & CONCURRENT) && !c->empty;
}

/* A lastprivate variable.  */

static bool
choose_last (struct construct *c, struct scope *inside, struct part *part)
{
  if (!copies_out_p (c))
    return false;
  declare_part (c, part, common_type (inside, ANY_SHAPE), false);
  add_clause (c, LASTPRIVATE, part->variable, 0);
  return true;
}

static void
enter_last (struct construct *c, struct scope *inside, struct part *part)
{
  (void) c;
  initialize (inside, whole (part->variable));
  bind (inside, part->variable, WRITE);
}

/* A scalar that keeps the value from the last iteration that gives it one.  */

static bool
choose_conditional (struct construct *c, struct scope *inside,
                    struct part *part)
{
  if (!copies_out_p (c) || (c->leaves & GANG))
    return false;
  declare_part (c, part, scalar_type (inside->program), true);
  add_clause (c, CONDITIONAL, part->variable, 0);
  return true;
}

static void
leave_conditional (struct construct *c, struct scope *inside,
                   struct part *part)
{
  struct node *node
      = pair ("if ($0 == 0 || $1)\n  $2", "if ($0 == 0 .or. $1) $2",
              c->iteration, condition (inside));
  add (node, assignment (whole (part->variable), value (inside)));
  emit_definition (inside, part->variable, node);
}

/* A linear variable.  It stays below 128.  */

static bool
choose_linear (struct construct *c, struct scope *inside, struct part *part)
{
  /* From gfortran 13 on, one directive cannot also map it.  */
  if (!copies_out_p (c) || (c->leaves & GANG)
      || (__GNUC__ >= 13 && has (inside->program, FORTRAN)
          && (c->directives[0].leaves & LOOP)))
    return false;
  part->step = c->iterations < 40 ? 1 + roll (inside->dice, 3) : 1;
  part->variable = declare (c->outside, int_type, AUTOMATIC);
  emit_definition (
      c->outside, part->variable,
      assignment (whole (part->variable), subscript (c->outside, 8)));
  add_clause (c, COPY, part->variable, 0);
  add_clause (c, LINEAR, part->variable, part->step);
  return true;
}

static void
leave_linear (struct construct *c, struct scope *inside, struct part *part)
{
  (void) c;
  hash_place (inside, whole (part->variable));
  emit_definition (inside, part->variable,
                   pair ("$0 += $1;\n", "$0 = $0 + $1\n",
                         whole (part->variable), constant (part->step)));
}

/* Add to S an update of PART whose result depends on the order of updates.  */

static void
add_recurrence (struct scope *s, const struct part *part)
{
  struct node *place = any_part (s, whole (part->variable),
                                 (struct want){ .shapes = SCALAR });
  emit (s, assignment (place,
                       pair ("($0 * 3 + $1) % 127", "mod ($0 * 3 + $1, 127)",
                             load (place), value (s))));
}

/* A variable that the lanes update one after another.  */

static bool
choose_ordered (struct construct *c, struct scope *inside, struct part *part)
{
  /* The host compiler crashes on this in a collapsed loop.  */
  if ((c->leaves & LEVELS) != LANE || c->n_loops > 1)
    return false;
  declare_part (c, part, common_type (inside, SCALAR | ARRAY | STRUCTURE),
                true);
  return true;
}

static void
leave_ordered (struct construct *c, struct scope *inside, struct part *part)
{
  (void) c;
  struct scope block = open_block (inside);
  add_recurrence (&block, part);
  emit (inside, pair ("$!ordered simd\n$0",
                      "$!ordered simd\n$0$!end ordered\n", block.block, NULL));
}

/* Return true if C is a whole region whose threads run their iterations one by
   one, and whose clauses say how many there are.  */

static bool
counted_threads_p (const struct construct *c)
{
  return (c->leaves & OFFLOAD) && (c->leaves & LOOP)
         && !(c->leaves & (LANE | CONCURRENT)) && c->teams && c->threads;
}

/* A variable that the iterations update in turn, as there is one thread.  */

static bool
choose_serial (struct construct *c, struct scope *inside, struct part *part)
{
  if (!counted_threads_p (c) || c->teams * c->threads > 1)
    return false;
  declare_part (c, part, common_type (inside, SCALAR | ARRAY | STRUCTURE),
                true);
  return true;
}

static void
leave_serial (struct construct *c, struct scope *inside, struct part *part)
{
  (void) c;
  add_recurrence (inside, part);
}

/* An array with a sum for each thread.  Only their total is read.  */

static bool
choose_tallies (struct construct *c, struct scope *inside, struct part *part)
{
  if (!counted_threads_p (c))
    return false;
  declare_part (
      c, part,
      array_type (inside->program, int_type, MOST_TEAMS * MOST_THREADS), true);
  return true;
}

static void
leave_tallies (struct construct *c, struct scope *inside, struct part *part)
{
  (void) c;
  struct node *thread = new_node ("thread_number ($d)", "thread_number ($d)");
  thread->number = MOST_THREADS;
  emit (inside,
        pair ("$0 += $1;\n", "$0 = $0 + $1\n",
              element (whole (part->variable), thread), value (inside)));
}

static void
finish_tallies (struct construct *c, struct part *part)
{
  struct node *total = constant (0);
  for (int i = 0; i < part->variable->type->length; i++)
    total = pair ("$0 + $1", "$0 + $1", total,
                  element (whole (part->variable), constant (i)));
  hash_value (c->outside, total);
}

/* Name a variable that C only reads in CLAUSE.  A pointer from outside would
   tell a copy from the original.  */

static bool
choose_input (struct construct *c, struct part *part, enum clause clause)
{
  struct node *place = find_place (
      c->outside, (struct want){ WRITE, .shapes = ANY_SHAPE, .whole = true });
  if (!place || place->variable->storage > INITIALIZED
      || place->variable->target || has_part_p (c, place->variable))
    return false;
  part->variable = place->variable;
  add_clause (c, clause, part->variable, 0);
  return true;
}

static bool
choose_first (struct construct *c, struct scope *inside, struct part *part)
{
  if (!choose_input (c, part, FIRSTPRIVATE))
    return false;
  /* The kernel ends with its construct, so the original is of no more use.  */
  if (!(c->leaves & LOOP))
    bind (inside, part->variable, WRITE);
  return true;
}

static bool
choose_shared (struct construct *c, struct scope *inside, struct part *part)
{
  (void) inside;
  return choose_input (c, part, SHARED);
}

static bool
choose_copied (struct construct *c, struct scope *inside, struct part *part)
{
  (void) inside;
  return choose_input (c, part, COPY_IN);
}

static void
enter_input (struct construct *c, struct scope *inside, struct part *part)
{
  (void) c;
  struct node *place = any_part (inside, whole (part->variable),
                                 (struct want){ .shapes = SCALAR });
  hash_place (inside, place ? place : whole (part->variable));
}

static const struct role row
    = { 100, 0, choose_row, NULL, leave_row, finish_row };

static const struct role roles[] = {
  { 4, OPENMP, choose_slots, enter_slots, NULL, finish_slots },
  { 14, OPENACC, choose_slots, enter_slots, NULL, finish_slots },
  { 25, 0, choose_reduction, NULL, leave_reduction, finish_sum },
  { 15, OPENMP, choose_reduction, NULL, leave_reduction, finish_sum },
  { 15, OPENMP, choose_reduction, NULL, leave_reduction, finish_sum },
  { 25, 0, choose_nested, NULL, leave_reduction, NULL },
  { 60, ATOMICS, choose_counter, NULL, leave_counter, finish_sum },
  { 16, OPENMP, choose_last, enter_last, NULL, finish_value },
  { 6, OPENMP, choose_conditional, NULL, leave_conditional, finish_value },
  { 14, OPENMP, choose_linear, NULL, leave_linear, finish_value },
  { 10, OPENMP, choose_ordered, NULL, leave_ordered, finish_value },
  { 90, OPENMP, choose_serial, NULL, leave_serial, finish_value },
  { 70, THREAD_NUMBERS, choose_tallies, NULL, leave_tallies, finish_tallies },
  { 14, 0, choose_first, enter_input, NULL, NULL },
  { 10, OPENMP, choose_shared, enter_input, NULL, NULL },
  { 10, 0, choose_copied, enter_input, NULL, NULL },
};

/* Give C a part in ROLE, if it can have one.  Its body's scope is INSIDE.  */

static void
try_role (struct construct *c, struct scope *inside, const struct role *role)
{
  struct part part = { role, NULL, 0 };
  if (role->choose (c, inside, &part))
    c->parts[c->n_parts++] = part;
}

/* Give C its parts, and say in INSIDE how its body may access them.  */

void
choose_roles (struct construct *c, struct scope *inside)
{
  for (const struct role *role = roles; role < roles + LENGTH (roles); role++)
    if (c->n_parts < MOST_PARTS - 1 && has (inside->program, role->needs)
        && chance (inside->dice, role->percent))
      try_role (c, inside, role);
  try_role (c, inside, &row);
}

/* Add to INSIDE what the parts of C need at the start of an iteration.  */

void
enter_roles (struct construct *c, struct scope *inside)
{
  for (struct part *part = c->parts; part < c->parts + c->n_parts; part++)
    if (part->role->enter)
      part->role->enter (c, inside, part);
}

/* Likewise at the end.  */

void
leave_roles (struct construct *c, struct scope *inside)
{
  for (struct part *part = c->parts; part < c->parts + c->n_parts; part++)
    if (part->role->leave)
      part->role->leave (c, inside, part);
}

/* Add what they need after C.  */

void
finish_roles (struct construct *c)
{
  for (struct part *part = c->parts; part < c->parts + c->n_parts; part++)
    if (part->role->finish)
      part->role->finish (c, part);
}
