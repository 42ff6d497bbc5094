/* Printing a program.  print.c expands the spellings of nodes, and leaves to
   the printer of a language all that declares something.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_PROGRAMS_PRINT_H
#define GX_PROGRAMS_PRINT_H

#include "model.h"

#include <stdio.h>

struct printer
{
  const struct program *program;
  const struct language *language;
  FILE *file;
  bool serial; /* Directives are left out.  */
  int indent;
  bool in_line; /* The line has begun.  */
};

struct language
{
  const char *sentinel;  /* What comes before "omp" or "acc".  */
  const char *loop_word; /* OpenMP's.  */
  const char *guard, *end_guard;
  void (*type) (struct printer *, const struct type *);
  void (*declaration) (struct printer *, const struct variable *);
  void (*block) (struct printer *, const struct node *);
  void (*program) (struct printer *, const char *title);
};

extern const struct language c_language, fortran_language;

void print (struct printer *out, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));
void print_node (struct printer *out, const struct node *node);
void print_statements (struct printer *out, const struct node *block);
void print_name (struct printer *out, const struct variable *variable);
void print_function_name (struct printer *out, const struct function *f);
const char *routine_level (const struct function *f);

#endif
