/* The printer for Fortran.  All but the main program is in one module.  Arrays
   start at 0, and a block that has locals is a BLOCK construct.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "print.h"

/* Print TYPE as an array constructor names it.  */

static void
print_type (struct printer *out, const struct type *type)
{
  if (type->shape == SCALAR)
    print (out, "%s", type->fortran);
  else if (type->shape == STRING)
    print (out, "character(%d)", type->length);
  else
    print (out, "t%d", type->number);
}

/* Print TYPE as a declaration starts.  The bounds of a POINTER are
   deferred.  */

static void
print_specification (struct printer *out, const struct type *type,
                     enum storage storage)
{
  bool array = type->shape & (ARRAY | RECORDS);
  const struct type *base = array ? type->element : type;
  if (base->shape == STRUCTURE)
    print (out, "type(t%d)", base->number);
  else
    print_type (out, base);
  if (array && storage == POINTER)
    print (out, ", dimension(:), contiguous");
  else if (array)
    print (out, ", dimension(0:%s%d)",
           storage == VARIABLE_LENGTH ? "z + " : "", type->length - 1);
}

static void
print_declaration (struct printer *out, const struct variable *variable)
{
  static const char *const attributes[HASH + 1]
      = { [VOLATILE] = "volatile",
          [CONSTANT] = "parameter",
          [STATIC_CONSTANT] = "parameter",
          [POINTER] = "pointer",
          [BY_VALUE] = "value" };
  enum storage storage = variable->storage;
  print_specification (out, variable->type, storage);
  if (attributes[storage])
    print (out, ", %s", attributes[storage]);
  if (storage == REFERENCE)
    print (out, ", intent(%s)", variable->access == READ ? "in" : "inout");
  if (variable->target && storage != POINTER)
    print (out, ", target");
  print (out, " :: ");
  print_name (out, variable);
  if (variable->value)
    {
      print (out, " = ");
      print_node (out, variable->value);
    }
  print (out, "\n");
}

static void
print_contents (struct printer *out, const struct node *block)
{
  out->indent += 2;
  for (const struct variable *v = block->locals; v; v = v->next)
    print_declaration (out, v);
  print_statements (out, block);
  out->indent -= 2;
}

static void
print_block (struct printer *out, const struct node *block)
{
  print (out, "%s", block->locals ? "block\n" : "");
  print_contents (out, block);
  print (out, "%s", block->locals ? "end block\n" : "");
}

static void
define_type (struct printer *out, const struct type *type)
{
  print (out, "type t%d\n", type->number);
  for (int i = 0; i < type->length; i++)
    {
      print (out, "  ");
      print_specification (out, type->fields[i], AUTOMATIC);
      print (out, " :: m%d\n", i);
    }
  print (out, "end type\n");
}

static void
print_function (struct printer *out, const struct function *f)
{
  print (out, "\n%sfunction ", f->recursive ? "recursive " : "");
  print_function_name (out, f);
  print (out, " (z");
  for (int i = 0; i < f->n_parameters; i++)
    {
      print (out, ", ");
      print_name (out, f->parameters[i]);
    }
  print (out, ") result (answer)\n");
  out->indent += 2;
  if (!f->kernel && has (out->program, OPENMP))
    print (out, "!$omp declare target\n");
  else if (!f->kernel)
    print (out, "!$acc routine %s\n", routine_level (f));
  print (out, "integer, value :: z\n");
  for (int i = 0; i < f->n_parameters; i++)
    print_declaration (out, f->parameters[i]);
  print_specification (out, f->result, AUTOMATIC);
  print (out, " :: answer\n");
  out->indent -= 2;
  print_contents (out, f->body);
  print (out, "end function\n");
}

static void
print_main (struct printer *out)
{
  print (out, "\nprogram main\n  use kernels\n  implicit none\n"
              "  integer, volatile :: z = 0\n  logical :: wrong = .false.\n");
  for (const struct function *f = out->program->functions; f; f = f->next)
    if (f->kernel)
      print (out,
             "  if (kernel%d (z) /= serial%d (z)) then\n"
             "    print '(a)', 'kernel%d is wrong'\n"
             "    wrong = .true.\n  end if\n",
             f->number, f->number, f->number);
  print (out, "  if (wrong) stop 1\nend program\n");
}

static void
print_program (struct printer *out, const char *title)
{
  const struct program *p = out->program;
  print (out, "! %s\n\nmodule kernels\n", title);
  if (has (p, OPENMP))
    print (out, "use omp_lib, only: omp_get_thread_num, omp_get_num_threads, "
                "omp_get_team_num\n");
  print (out, "implicit none\n");
  /* A public function that calls itself needs an alias, which nvptx lacks.  */
  for (const struct function *f = p->functions; f; f = f->next)
    if (!f->kernel && (f->inlining != NEVER_INLINE || f->recursive))
      print (out, "private f%d\n", f->number);
  for (const struct type *type = p->types; type; type = type->next)
    if (type->shape == STRUCTURE)
      define_type (out, type);
  print (out, "contains\n");
  if (has (p, THREAD_NUMBERS))
    print (out, "\ninteger function thread_number (most)\n"
                "  !$omp declare target\n  integer, value :: most\n"
                "  thread_number = omp_get_team_num () * most"
                " + omp_get_thread_num ()\nend function\n");
  for (const struct function *f = p->functions; f; f = f->next)
    {
      print_function (out, f);
      out->serial = true;
      if (f->kernel)
        print_function (out, f);
      out->serial = false;
    }
  print (out, "end module\n");
  print_main (out);
}

const struct language fortran_language = {
  .sentinel = "!$",
  .loop_word = "do",
  .guard = "if (omp_get_thread_num () < omp_get_num_threads ()) then\n",
  .end_guard = "end if\n",
  .type = print_type,
  .declaration = print_declaration,
  .block = print_block,
  .program = print_program,
};
