/* The printer for C and C++.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "print.h"

static void
print_type (struct printer *out, const struct type *type)
{
  if (type->shape == SCALAR)
    print (out, "%s", type->c);
  else
    print (out, "t%d", type->number);
}

static void
define_type (struct printer *out, const struct type *type)
{
  int n = type->number;
  if (!type->element)
    {
      print (out, "typedef struct t%d\n{\n", n);
      for (int i = 0; i < type->length; i++)
        {
          print (out, "  ");
          print_type (out, type->fields[i]);
          print (out, " m%d;\n", i);
        }
      if (type->shape == CLASS)
        print (out, "  INLINE t%d () : m0 (1), m1 () {}\n", n);
      print (out, "} t%d;\n", n);
      return;
    }
  print (out, "typedef %s", type->library ? "std::array<" : "");
  print_type (out, type->element);
  if (type->library)
    print (out, ", %d> t%d;\n", type->length, n);
  else if (type->shape == VECTOR)
    print (out, " t%d __attribute__ ((vector_size (%d * sizeof (%s))));\n", n,
           type->length, type->element->c);
  else
    print (out, " t%d[%d];\n", n, type->length);
}

static void
print_declaration (struct printer *out, const struct variable *variable)
{
  enum storage storage = variable->storage;
  bool indirect = storage == POINTER || storage == REFERENCE;
  if (storage == STATIC_CONSTANT)
    print (out, "static ");
  if (variable->value || (indirect && variable->access == READ))
    print (out, "const ");
  if (storage == VOLATILE)
    print (out, "volatile ");
  print_type (out, storage == VARIABLE_LENGTH ? variable->type->element
                                              : variable->type);
  print (out, " %s", storage == POINTER ? "*" : indirect ? "&" : "");
  print_name (out, variable);
  if (storage == VARIABLE_LENGTH)
    print (out, "[z + %d]", variable->type->length);
}

static void
print_block (struct printer *out, const struct node *block)
{
  print (out, "{\n");
  out->indent += 2;
  for (const struct variable *v = block->locals; v; v = v->next)
    if (v->storage != INDEX && v->storage != INITIALIZED)
      {
        print_declaration (out, v);
        if (v->value)
          {
            print (out, " = ");
            print_node (out, v->value);
          }
        print (out, ";\n");
      }
  print_statements (out, block);
  out->indent -= 2;
  print (out, "}\n");
}

/* Print the function F, after the specifiers PREFIX.  */

static void
print_function (struct printer *out, const struct function *f,
                const char *prefix)
{
  print (out, "static %s", prefix);
  print_type (out, f->result);
  print (out, "\n");
  print_function_name (out, f);
  print (out, " (int z");
  for (int i = 0; i < f->n_parameters; i++)
    {
      print (out, ", ");
      print_declaration (out, f->parameters[i]);
    }
  print (out, ")\n");
  print_block (out, f->body);
}

static void
print_callee (struct printer *out, const struct function *f)
{
  static const char *const prefixes[]
      = { [MAY_INLINE] = "inline ",
          [ALWAYS_INLINE] = "inline __attribute__ ((always_inline)) ",
          [NEVER_INLINE] = "__attribute__ ((noinline)) " };
  bool openmp = has (out->program, OPENMP);
  if (openmp)
    print (out, "#pragma omp declare target\n");
  else
    print (out, "#pragma acc routine %s\n", routine_level (f));
  print_function (out, f, prefixes[f->inlining]);
  if (openmp)
    print (out, "#pragma omp end declare target\n");
}

static void
print_main (struct printer *out)
{
  print (out, "\nint\nmain (void)\n{\n"
              "  volatile int z = 0;\n  int wrong = 0;\n");
  for (const struct function *f = out->program->functions; f; f = f->next)
    if (f->kernel)
      print (out,
             "  if (kernel%d (z) != serial%d (z))\n"
             "    wrong = 1, puts (\"kernel%d is wrong\");\n",
             f->number, f->number, f->number);
  print (out, "  return wrong;\n}\n");
}

static void
print_program (struct printer *out, const char *title)
{
  const struct program *p = out->program;
  print (out, "/* %s  */\n\n#include <stdio.h>\n#include <string.h>\n", title);
  if (has (p, OPENMP))
    print (out, "#include <omp.h>\n");
  if (has (p, LIBRARY))
    print (out,
           "#include <algorithm>\n#include <array>\n#include <numeric>\n");
  /* A constructor that is not inlined needs an alias, which nvptx lacks.  */
  if (has (p, CLASSES))
    print (out, "\n#define INLINE __attribute__ ((always_inline))\n"
                "template <typename T> struct guard\n{\n"
                "  T &place;\n  int mask;\n"
                "  INLINE guard (T &p, int m) : place (p), mask (m) {}\n"
                "  INLINE ~guard () { place = (int) place ^ mask; }\n};\n");
  if (has (p, THREAD_NUMBERS))
    print (out,
           "\n__attribute__ ((noinline)) int\nthread_number (int most)\n{\n"
           "  return omp_get_team_num () * most + omp_get_thread_num ();\n"
           "}\n");
  print (out, "\n");
  for (const struct type *type = p->types; type; type = type->next)
    define_type (out, type);
  for (const struct function *f = p->functions; f; f = f->next)
    {
      print (out, "\n");
      if (!f->kernel)
        {
          print_callee (out, f);
          continue;
        }
      print_function (out, f, "__attribute__ ((noipa)) ");
      print (out, "\n");
      out->serial = true;
      print_function (out, f, "__attribute__ ((noipa, optimize (0))) ");
      out->serial = false;
    }
  print_main (out);
}

const struct language c_language = {
  .sentinel = "#pragma ",
  .loop_word = "for",
  .guard = "if (omp_get_thread_num () < omp_get_num_threads ())\n",
  .type = print_type,
  .declaration = print_declaration,
  .block = print_block,
  .program = print_program,
};
