/* Kernels with the directives that stock GCC compiles wrongly.

   The rest of the generator varies the code inside a construct, and maps whole
   variables.  These kernels have a simple body, and vary what is around it:

   - the members of a random structure, mapped one by one in any order;
   - a pointer in no clause, whose section is present;
   - reductions into references;
   - loops with dependences in OpenACC's "serial";
   - "simd" and "loop" inside OpenMP's "loop".

   Each is written as the text of one node, so it is reduced no further.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum
{
  MOST_MEMBERS = 6
};

/* A kernel that is being written.  It has the variables h, for the hash, and
   i and j.  Arrays start at 0.  */
struct writer
{
  struct dice dice;
  FILE *text;
  bool fortran, openmp;
  int length; /* Of each array.  */
  int first;  /* Of the elements that the device uses.  */
};

/* Write C or FORTRAN, which are printf's formats for the same arguments.  */

static void
write_code (struct writer *w, const char *c, const char *fortran, ...)
{
  va_list arguments;
  va_start (arguments, fortran);
  vfprintf (w->text, w->fortran ? fortran : c, arguments);
  va_end (arguments);
}

/* Likewise, with one FORMAT for all languages.  */

static void __attribute__ ((format (printf, 2, 3)))
write_text (struct writer *w, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  vfprintf (w->text, format, arguments);
  va_end (arguments);
}

/* One of the strings after W, at random.  */
#define PICK(W, ...)                                                          \
  ((const char *const[]){ __VA_ARGS__ })[roll (                               \
      &(W)->dice, LENGTH (((const char *const[]){ __VA_ARGS__ })))]

/* Begin a loop over INDEX from FIRST to the last element, and end one.  */

static void
open_loop (struct writer *w, char index, int first)
{
  write_code (w, "for (%1$c = %2$d; %1$c <= %3$d + z; %1$c++) {\n",
              "do %1$c = %2$d, %3$d + z\n", index, first, w->length - 1);
}

static void
close_loop (struct writer *w)
{
  write_code (w, "}\n", "end do\n");
}

/* Add the value of PREFIX and NAME, or if ARRAY their elements, to the hash.
 */

static void
write_hash (struct writer *w, const char *prefix, const char *name, bool array)
{
  if (array)
    open_loop (w, 'i', 0);
  write_code (w, "h = (h * 31 + (int) %s%s%s) %% 100003;\n",
              "h = mod (h * 31 + int (%s%s%s), 100003)\n", prefix, name,
              !array       ? ""
              : w->fortran ? "(i)"
                           : "[i]");
  if (array)
    close_loop (w);
}

static void
write_section (struct writer *w)
{
  if (w->fortran)
    write_text (w, "(%d:%d + z)", w->first, w->length - 1);
  else
    write_text (w, "[%d:%d + z]", w->first, w->length - w->first);
}

/* A member of a structure.  */
struct member
{
  char name[4];
  enum
  {
    UNUSED,
    NUMBER,
    INLINE_ARRAY,
    POINTED_ARRAY
  } kind;
  bool written;
};

enum moment
{
  STRUCTURED,
  ENTERING,
  LEAVING
};

/* Write clauses for the COUNT MEMBERS of the structure PATH, in a random
   order, and end the line.  */

static void
write_member_clauses (struct writer *w, const struct member *members,
                      int count, const char *path, enum moment moment)
{
  static const char *const clauses[2][3][2] = {
    { { "copyin(", "copy(" },
      { "copyin(", "copyin(" },
      { "delete(", "copyout(" } },
    { { "map(to: ", "map(" },
      { "map(to: ", "map(to: " },
      { "map(release: ", "map(from: " } },
  };
  int order[MOST_MEMBERS];
  for (int i = 0; i < count; i++)
    {
      int other = roll (&w->dice, i + 1);
      order[i] = other < i ? order[other] : i;
      order[other] = i;
    }
  for (int i = 0; i < count; i++)
    {
      const struct member *member = &members[order[i]];
      if (member->kind == UNUSED)
        continue;
      write_text (w, " %s%s%s", clauses[w->openmp][moment][member->written],
                  path, member->name);
      if (member->kind != NUMBER)
        write_section (w);
      write_text (w, ")");
    }
  write_code (w, " %sm.k)\n", " %sm%%k)\n", clauses[w->openmp][moment][false]);
}

/* Likewise for a compute construct, but leave the numbers to an implicit
   clause if all the arrays are behind pointers.  */

static void
write_section_clauses (struct writer *w, const struct member *members,
                       int count, const char *path)
{
  struct member named[MOST_MEMBERS];
  bool inline_array = false;
  for (int i = 0; i < count; i++)
    {
      named[i] = members[i];
      inline_array |= named[i].kind == INLINE_ARRAY;
      if (named[i].kind == NUMBER)
        named[i].kind = UNUSED;
    }
  write_member_clauses (w, inline_array ? members : named, count, path,
                        STRUCTURED);
}

/* Declare the structure with the COUNT MEMBERS, and the variables that lead to
   one.  Return the way to it, and give it its values.  */

static const char *
define_structure (struct writer *w, const struct member *members, int count)
{
  write_code (w, "struct s {\n", "type s\n");
  for (int i = 0; i < count; i++)
    if (members[i].kind == POINTED_ARRAY)
      write_code (w, "int *%s;\n", "integer, pointer :: %s(:)\n",
                  members[i].name);
    else if (members[i].kind == INLINE_ARRAY)
      write_code (w, "short %s[%d + 1];\n", "integer(2) :: %s(0:%d)\n",
                  members[i].name, w->length - 1);
    else
      write_code (w, "%s %s;\n", "%s :: %s\n",
                  w->fortran ? PICK (w, "integer(1)", "integer", "real(8)")
                             : PICK (w, "char", "int", "double"),
                  members[i].name);
  write_code (w,
              "} t, ts[3], *p = &t;\n"
              "struct { long unused; struct s in, *to; int k; } m;\n"
              "int data[%d][%d];\nm.to = &t, m.k = 2;\n",
              "end type\ntype outer\ninteger(8) :: unused\ntype(s) :: in\n"
              "type(s), pointer :: to\ninteger :: k\nend type\n"
              "type(s), target :: t, ts(0:2)\ntype(outer) :: m\n"
              "integer, target :: data(0:%2$d - 1, 0:%1$d)\n"
              "m%%to => t\nm%%k = 2\n",
              MOST_MEMBERS, w->length);
  const char *path = w->fortran
                         ? PICK (w, "t%", "ts(1)%", "m%in%", "m%to%")
                         : PICK (w, "t.", "ts[1].", "m.in.", "m.to->", "p->");
  for (int i = 0; i < count; i++)
    {
      const char *name = members[i].name;
      if (members[i].kind == POINTED_ARRAY)
        write_code (w, "%s%s = data[%d];\n", "%s%s(0:) => data(:, %d)\n", path,
                    name, i);
      if (members[i].kind < INLINE_ARRAY)
        {
          write_code (w, "%s%s = %d;\n", "%s%s = %d\n", path, name, i + 1);
          continue;
        }
      open_loop (w, 'i', 0);
      write_code (w, "%s%s[i] = i + %d;\n", "%s%s(i) = i + %d\n", path, name,
                  i);
      close_loop (w);
    }
  return path;
}

static void
write_members (struct writer *w)
{
  struct member members[MOST_MEMBERS];
  int count = 2 + roll (&w->dice, MOST_MEMBERS - 1);
  int result = roll (&w->dice, count);
  for (int i = 0; i < count; i++)
    {
      snprintf (members[i].name, sizeof members[i].name, "v%c", 'a' + i);
      members[i].written = i == result;
      members[i].kind = i == result ? INLINE_ARRAY + chance (&w->dice, 75)
                                    : roll (&w->dice, POINTED_ARRAY + 1);
    }
  const char *path = define_structure (w, members, count);
  const char *prefix = w->openmp ? "target " : "";

  bool entered = chance (&w->dice, 30);
  bool enclosed = !entered && chance (&w->dice, 40);
  if (entered || enclosed)
    {
      write_text (w, "$!%s%sdata", prefix, entered ? "enter " : "");
      write_member_clauses (w, members, count, path,
                            entered ? ENTERING : STRUCTURED);
    }
  write_text (w, "$!%s",
              !w->openmp ? "parallel loop num_gangs(2)"
              : w->fortran
                  ? "target teams distribute parallel do num_teams(2)"
                  : "target teams distribute parallel for num_teams(2)");

  /* A section is attached only to a structure that is mapped.  For OpenACC,
     GCC maps the pointer if it lies in a variable, or for a data construct. */
  bool attached
      = w->fortran || (!w->openmp && (enclosed || !strpbrk (path, "[>")));
  for (int i = 0; i < count; i++)
    attached |= members[i].kind == NUMBER || members[i].kind == INLINE_ARRAY;

  /* No implicit clause maps an element of ts, or m.in beside m.k.  */
  bool whole = !strstr (path, "ts") && !strstr (path, "in");
  if ((entered || enclosed) && attached && chance (&w->dice, 50))
    write_text (w, "\n");
  else if (!w->openmp && !entered && !enclosed && count % 2 && whole)
    write_section_clauses (w, members, count, path);
  else
    write_member_clauses (w, members, count, path, STRUCTURED);
  open_loop (w, 'i', w->first);
  write_code (w, "%s%s[i] = m.k", "%s%s(i) = m%%k", path,
              members[result].name);
  for (int i = 0; i < count; i++)
    if (members[i].kind == NUMBER)
      write_text (w, " + %s%s", path, members[i].name);
    else if (members[i].kind != UNUSED)
      write_code (w, " + %s%s[i]", " + %s%s(i)", path, members[i].name);
  write_code (w, ";\n", "\n");
  close_loop (w);
  if (entered)
    {
      write_text (w, "$!%sexit data", prefix);
      write_member_clauses (w, members, count, path, LEAVING);
    }
  else if (enclosed && w->fortran)
    write_text (w, "$!end %sdata\n", prefix);
  write_hash (w, path, members[result].name, true);
}

/* Declare the array a, and give it its values.  */

static void
define_array (struct writer *w)
{
  write_code (w, "int a[%d];\n", "integer :: a(0:%d - 1)\n", w->length);
  open_loop (w, 'i', 0);
  write_code (w, "a[i] = i %% 5 + 1;\n", "a(i) = mod (i, 5) + 1\n");
  close_loop (w);
}

static void
write_present_pointer (struct writer *w)
{
  define_array (w);
  write_text (w, "int *p = a;\n$!enter data copyin(a");
  write_section (w);
  write_text (w, ")\n$!%s\n",
              PICK (w, "parallel loop num_gangs(2)",
                    "parallel loop vector async",
                    "parallel loop num_gangs(2) if(z == 0)", "serial loop"));
  open_loop (w, 'i', w->first);
  write_text (
      w, "%s\n",
      PICK (w, "p[i] += i;", "*(p + i) *= 3;", "int *q = p + i; ++*q;"));
  close_loop (w);
  write_text (w, "$!wait\n$!exit data copyout(a");
  write_section (w);
  write_text (w, ")\n");
  write_hash (w, "", "a", true);
}

static void
write_reference_reduction (struct writer *w)
{
  static const struct
  {
    struct spelling name, update;
  } operators[] = {
    { { "+", "+" }, { "r += a[i];", "r = r + a(i)" } },
    { { "*", "*" }, { "r *= 1 + (i == 6);", "r = r * merge (2, 1, i == 6)" } },
    { { "max", "max" }, { "r = r > i ? r : i;", "r = max (r, i)" } },
    { { "min", "min" }, { "r = r < i ? r : i;", "r = min (r, i)" } },
    { { "&", "iand" }, { "r &= a[i] | 8;", "r = iand (r, ior (a(i), 8))" } },
    { { "|", "ior" }, { "r |= a[i];", "r = ior (r, a(i))" } },
    { { "^", "ieor" }, { "r ^= a[i];", "r = ieor (r, a(i))" } },
  };
  int k = roll (&w->dice, LENGTH (operators));
  write_code (w, "%s held, &r = held;\n", "%s, allocatable :: r\n",
              w->fortran ? "integer"
              : k < 4    ? PICK (w, "int", "long", "float", "double")
                         : PICK (w, "int", "long", "short"));
  define_array (w);
  write_code (w, "r = 9;\n", "r = 9\n");

  bool enclosed = chance (&w->dice, 40), apart = chance (&w->dice, 40);
  const char *name
      = w->fortran ? operators[k].name.fortran : operators[k].name.c;
  if (enclosed)
    write_text (w, "$!data copy(r)\n");
  write_text (w, "$!parallel%s num_gangs(3)", apart ? "" : " loop");
  if (!enclosed && (apart || chance (&w->dice, 50)))
    write_text (w, " copy(r)");
  write_text (
      w, "%s %s reduction(%s: r)\n", apart ? "\n$!loop" : "",
      PICK (w, "gang", "gang vector", "gang worker", "gang worker vector"),
      name);
  open_loop (w, 'i', w->first);
  write_text (w, "%s\n",
              w->fortran ? operators[k].update.fortran
                         : operators[k].update.c);
  close_loop (w);
  if (w->fortran)
    write_text (w, "%s%s", apart ? "$!end parallel\n" : "",
                enclosed ? "$!end data\n" : "");
  write_hash (w, "", "r", false);
}

static void
write_serial_loop (struct writer *w)
{
  define_array (w);
  bool apart = chance (&w->dice, 50);
  write_text (w, "$!serial%s loop %s\n", apart ? "\n$!" : "",
              PICK (w, "", "vector", "gang", "gang worker vector", "auto"));
  open_loop (w, 'i', w->first + 1);
  write_code (w, "a[i] += a[%s];\n", "a(i) = a(i) + a(%s)\n",
              PICK (w, "i - 1", "i / 2"));
  close_loop (w);
  if (w->fortran && apart)
    write_text (w, "$!end serial\n");
  write_hash (w, "", "a", true);
}

static void
write_nested_simd (struct writer *w)
{
  write_code (w, "int b[%1$d][%1$d] = { { 0 } };\n",
              "integer :: b(0:%1$d - 1, 0:%1$d - 1)\nb = 0\n", w->length);
  write_text (
      w, "$!target %s map(b)\n",
      PICK (w, "teams loop num_teams(2)", "parallel loop num_threads(2)"));
  open_loop (w, 'j', w->length - 3);
  write_text (w, "$!%s\n", PICK (w, "simd", "loop", "simd safelen(8)"));
  open_loop (w, 'i', w->first);
  write_code (w, "b[j][i] += i + j;\n", "b(i, j) = b(i, j) + i + j\n");
  close_loop (w);
  close_loop (w);
  open_loop (w, 'j', 0);
  open_loop (w, 'i', 0);
  write_hash (w, "", w->fortran ? "b(i, j)" : "b[j][i]", false);
  close_loop (w);
  close_loop (w);
}

static const struct
{
  int weight;
  unsigned needs, bars;
  void (*write) (struct writer *);
} kernel_forms[] = {
  /* The plugin repairs these only in GCC 12.  */
  { 4, 0, 0, write_members },
  { 1, OPENMP, 0, write_nested_simd },
  { 3, OPENACC, FORTRAN, write_present_pointer },
  { 4, OPENACC, PLAIN_C, write_reference_reduction },
  { 2, OPENACC, 0, write_serial_loop },
};

/* Add one such kernel to P.  It has dice of its own, so that the others are
   the same with it and without.  */

void
add_directive_kernel (struct program *p)
{
  char *text;
  size_t size;
  struct writer w = { make_dice (~p->seed), open_memstream (&text, &size),
                      .fortran = has (p, FORTRAN), .openmp = has (p, OPENMP) };
  if (!w.text)
    abort ();
  w.length = 8 + roll (&w.dice, 40);
  w.first = chance (&w.dice, 40) ? 1 + roll (&w.dice, 4) : 0;

  int chosen = 0, total = 0;
  for (int i = 0; i < LENGTH (kernel_forms); i++)
    if (has (p, kernel_forms[i].needs) && !(p->features & kernel_forms[i].bars)
        && roll (&w.dice, total += kernel_forms[i].weight)
               < kernel_forms[i].weight)
      chosen = i;
  write_code (&w, "int h = 0, i, j;\n",
              "block\ninteger :: h, i, j\nh = 0\nblock\n");
  kernel_forms[chosen].write (&w);
  write_code (&w, "return h;\n", "end block\nanswer = h\nend block\n");
  fclose (w.text);

  struct function *f = allocate (sizeof *f), **last = &p->functions;
  *f = (struct function){ .number = ++p->names,
                          .kernel = true,
                          .result = int_type,
                          .body = new_node ("$b", "$b") };
  add (f->body, new_node (text, text))->result = true;
  while (*last)
    last = &(*last)->next;
  *last = f;
}
