/* Write a random program with OpenACC kernels regions, in C, C++ or Fortran.

   Usage: kernels SEED [CUT...]

   The program has one routine twice, with its directives and without.  It runs
   both on the same data, and compares the arrays and some of the scalars.  The
   regions have nests with and without dependences, scalars that are private,
   reduced, carried or used afterwards, branches and time loops around the
   nests, and pointers that may overlap.  Only a nest that is independent in
   its arrays says so.

   This writes the file to the current folder, and prints what programs.sh
   reads: the file and its flags, and then the statements that a CUT can name
   to leave them out.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../core/random/dice.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum language
{
  C,
  CXX,
  FORTRAN
};

/* The arrays a and b have two dimensions of this extent, and x and y one of
   twice that.  The indices stay two elements away from the ends.  */
#define EXTENT 28
#define MAX_STATEMENTS 400

struct writer
{
  struct dice dice;
  enum language language;
  int storage;  /* How the arrays are declared: a row of the tables below.  */
  bool overlap; /* x and y are parts of one array.  */
  FILE *out;
  bool directives;

  int depth;      /* The loops of a nest that are open.  */
  bool clean;     /* The nest is to be independent in its arrays.  */
  int target;     /* The array that a clean nest writes.  */
  bool timed;     /* A time loop is open.  */
  bool directed;  /* Some loop has had a directive.  */
  int statements; /* So far.  */
  bool cut[MAX_STATEMENTS];
  int silent; /* The statements that are open and have been cut.  */
};

static const char *const indices[] = { "i", "j", "k" };
static const char *const scalars[] = { "s", "t", "g", "v" };

/* Return a formatted text.  It lasts for the next few thousand calls.  */

__attribute__ ((format (printf, 1, 2))) static const char *
text (const char *format, ...)
{
  static char ring[4096][512];
  static int next;
  char *buffer = ring[next++ % LENGTH (ring)];
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (buffer, sizeof *ring, format, arguments);
  va_end (arguments);
  return buffer;
}

/* Write a line: the first in the C family, and the second in Fortran.  */

static void
line (struct writer *w, const char *c, const char *fortran)
{
  if (!w->silent)
    fprintf (w->out, "%s\n", w->language == FORTRAN ? fortran : c);
}

static void
directive (struct writer *w, const char *words)
{
  if (w->directives)
    line (w, text ("#pragma acc %s", words), text ("!$acc %s", words));
}

static void
assign (struct writer *w, const char *target, const char *value)
{
  line (w, text ("%s = %s;", target, value), text ("%s = %s", target, value));
}

#define PICK(w, array) (array)[roll (&(w)->dice, LENGTH (array))]

static const char *
masked (const struct writer *w, const char *value, int mask)
{
  return w->language == FORTRAN ? text ("iand (%s, %d)", value, mask)
                                : text ("((%s) & %d)", value, mask);
}

/* Return the element of the array number ARRAY at ROW and COLUMN.  One of x
   and y has only the ROW.  */

static const char *
element (const struct writer *w, int array, const char *row,
         const char *column)
{
  char name = "abxy"[array];
  if (w->language == FORTRAN)
    return array < 2 ? text ("%c(%s, %s)", name, column, row)
                     : text ("%c(%s)", name, row);
  const char *base = text (w->storage == 3 ? "f->%c" : "%c", name);
  return array >= 2        ? text ("%s[%s]", base, row)
         : w->storage == 2 ? text ("%s[%s][%s]", base, row, column)
                           : text ("%s[(%s) * w + %s]", base, row, column);
}

static const char *
subscript (struct writer *w, int level)
{
  if (!w->depth || chance (&w->dice, 6))
    return text ("%d", roll (&w->dice, EXTENT));
  const char *index = indices[level < w->depth && chance (&w->dice, 85)
                                  ? level
                                  : roll (&w->dice, w->depth)];
  switch (roll (&w->dice, 16))
    {
    case 0:
    case 1:
    case 2:
      return text ("%s + %d", index, 1 + roll (&w->dice, 2));
    case 3:
    case 4:
      return text ("%s - %d", index, 1 + roll (&w->dice, 2));
    case 5:
      return text ("%d - %s", EXTENT - 1, index);
    case 6:
      return chance (&w->dice, 50) ? text ("%s / 2", index)
                                   : masked (w, PICK (w, scalars), 15);
    default:
      return index;
    }
}

/* Return an element that belongs to the current iteration of a clean nest.  */

static const char *
own_element (const struct writer *w)
{
  return element (w, w->target, "i", w->depth > 1 ? "j" : "3");
}

static const char *
some_element (struct writer *w)
{
  int array = roll (&w->dice, 4);
  bool related
      = array == w->target || (w->overlap && array >= 2 && w->target >= 2);
  if (w->depth && w->clean && related)
    return own_element (w);
  const char *row = subscript (w, 0);
  if (array >= 2 && chance (&w->dice, 10))
    row = text ("2 * (%s) + %d", row, roll (&w->dice, 2));
  return element (w, array, row, subscript (w, 1));
}

static const char *
operand (struct writer *w)
{
  int kind = roll (&w->dice, 20);
  return kind < 13               ? some_element (w)
         : kind < 15             ? PICK (w, scalars)
         : kind < 17 && w->depth ? indices[roll (&w->dice, w->depth)]
         : kind < 18 && w->timed ? "step"
         : kind < 19             ? "n"
                                 : "5";
}

static const char *
value (struct writer *w)
{
  const char *first = operand (w);
  const char *second = operand (w);
  return masked (w, text ("%s * 3 + %s + 1", first, second), 255);
}

static const char *
condition (struct writer *w)
{
  const char *bits = masked (w, operand (w), 3);
  return text ("%s %s 1", bits, chance (&w->dice, 50) ? ">=" : "==");
}

static void
open_branch (struct writer *w)
{
  const char *test = condition (w);
  line (w, text ("if (%s) {", test), text ("if (%s) then", test));
}

/* Write a jump on some condition: out of the loop if LEAVES.  */

static void
jump (struct writer *w, bool leaves)
{
  const char *test = condition (w);
  line (w, text ("if (%s) %s;", test, leaves ? "break" : "continue"),
        text ("if (%s) %s", test, leaves ? "exit" : "cycle"));
}

/* Start a statement that can be cut, and return its number.  */

static int
begin_statement (struct writer *w)
{
  int number = w->statements < MAX_STATEMENTS - 1 ? w->statements++ : 0;
  w->silent += w->cut[number];
  return number;
}

static void
store (struct writer *w, const char *stored)
{
  assign (w, w->depth && w->clean ? own_element (w) : some_element (w),
          stored);
}

/* Write a statement without a loop.  */

static void
simple_statement (struct writer *w)
{
  const char *scalar = PICK (w, scalars), *first = value (w);
  switch (roll (&w->dice, w->depth ? 14 : 8))
    {
    case 0:
      assign (w, scalar, first);
      store (w, masked (w, text ("%s + 7", scalar), 255));
      break;
    case 1:
      assign (w, "r", text ("r + %s", first));
      break;
    case 2:
      assign (w, scalar,
              w->depth
                  ? text ("%s + %s", scalar, masked (w, some_element (w), 63))
                  : masked (w, text ("%s + n", scalar), 63));
      break;
    case 3:
      open_branch (w);
      if (chance (&w->dice, 50))
        store (w, first);
      else
        assign (w, scalar, chance (&w->dice, 50) ? "9" : first);
      if (chance (&w->dice, 50))
        {
          line (w, "} else {", "else");
          assign (w, scalar, value (w));
        }
      line (w, "}", "end if");
      break;
    case 4:
      line (w, text ("%s ^= %s;", scalar, first),
            text ("%s = max (%s, %s)", scalar, scalar, first));
      break;
    default:
      store (w, first);
    }
}

/* Write the head of the next loop of a nest.  Return whether it has a
   directive.  */

static bool
open_loop (struct writer *w)
{
  static const char *const lows[] = { "2", "2", "2", "3", "m" };
  static const char *const highs[]
      = { "n", "n", "n", "25", "m", "4", "n - 1" };
  static const char *const clauses[] = { "independent",
                                         "independent",
                                         "independent reduction(+:r)",
                                         "independent gang",
                                         "auto",
                                         "reduction(+:r)",
                                         "",
                                         "seq" };
  const char *index = indices[w->depth];
  const char *low = PICK (w, lows), *high = PICK (w, highs);
  if (w->depth && chance (&w->dice, 12))
    *(chance (&w->dice, 50) ? &low : &high) = indices[w->depth - 1];
  int step = chance (&w->dice, 85) ? 1 : 2 + roll (&w->dice, 2);
  bool down = chance (&w->dice, 15), directed = chance (&w->dice, 35);

  /* A clean nest writes one element for each of its first two indices.  */
  bool own = w->clean && (!w->depth || (w->depth == 1 && w->target < 2));
  int clause
      = own ? roll (&w->dice, LENGTH (clauses)) : 4 + roll (&w->dice, 4);
  if (directed)
    directive (
        w, text ("loop %s", clauses[clause == 3 && w->depth ? 0 : clause]));
  w->directed |= directed;
  const char *type = chance (&w->dice, 30) ? "int " : "";
  line (w,
        down ? text ("for (%s%s = %s; %s >= %s; %s -= %d) {", type, index,
                     high, index, low, index, step)
             : text ("for (%s%s = %s; %s <= %s; %s += %d) {", type, index, low,
                     index, high, index, step),
        text ("do %s = %s, %s, %d", index, down ? high : low,
              down ? low : high, down ? -step : step));
  w->depth++;
  return directed;
}

/* NOLINTBEGIN(misc-no-recursion): the depths are bounded.  */

static void
nest (struct writer *w, int depth)
{
  bool directed = open_loop (w);
  int count = w->depth == depth       ? 1 + roll (&w->dice, 3)
              : chance (&w->dice, 65) ? 1
                                      : 2 + roll (&w->dice, 2);
  int inner = w->depth < depth ? roll (&w->dice, count) : -1;
  for (int i = 0; i < count; i++)
    {
      int number = begin_statement (w);
      if (i == inner)
        nest (w, depth);
      else if (chance (&w->dice, 7))
        jump (w, !directed && chance (&w->dice, 40));
      else
        simple_statement (w);
      w->silent -= w->cut[number];
    }
  w->depth--;
  line (w, "}", "end do");
}

static void
array_assignment (struct writer *w)
{
  static const char *const forms[] = {
    "a = iand (a + b, 255)",
    "b = 0",
    "a = b",
    "x(2:n) = x(3:n + 1)",
    "x(3:n + 1) = x(2:n)",
    "y(2:n) = iand (x(2:n) + t, 255)",
    "a(2:n, 2:m) = b(3:n + 1, 1:m - 1)",
    "a(:, m) = a(:, n)",
    "b(n, :) = b(:, m)",
    "x(0:2 * n:2) = a(m, 0:n)",
    "x(0:n) = x(n:0:-1)",
    "r = r + sum (a(2:n, :))",
    "t = maxval (y)",
    "where (a > 100) b = 1",
  };
  line (w, "", PICK (w, forms));
}

/* Write COUNT statements of a region, which are LEVEL blocks deep.  */

static void
region_statements (struct writer *w, int count, int level)
{
  for (int i = 0; i < count; i++)
    {
      int number = begin_statement (w), kind = roll (&w->dice, 20);
      w->clean = chance (&w->dice, 70);
      w->target = roll (&w->dice, 4);
      if (kind < 3)
        simple_statement (w);
      else if (kind < 5 && level < 2)
        {
          open_branch (w);
          region_statements (w, 1 + roll (&w->dice, 2), level + 1);
          line (w, "} else {", "else");
          region_statements (w, roll (&w->dice, 2), level + 1);
          line (w, "}", "end if");
        }
      else if (kind < 7 && !w->timed)
        {
          bool directed = chance (&w->dice, 25);
          if (directed)
            directive (w, "loop seq");
          line (w, "for (step = 1; step <= 2; step++) {", "do step = 1, 2");
          w->timed = true;
          region_statements (w, 1 + roll (&w->dice, 2), level + 1);
          if (!directed && chance (&w->dice, 40))
            jump (w, true);
          w->timed = false;
          line (w, "}", "end do");
        }
      else if (kind < 11 && w->language == FORTRAN)
        array_assignment (w);
      else
        nest (w, 1 + roll (&w->dice, 2) + chance (&w->dice, 8));
      w->silent -= w->cut[number];
    }
}

/* NOLINTEND(misc-no-recursion) */

/* Return the data clause of a region.  The caller has put the arrays on the
   device if PRESENT.  */

static const char *
data_clause (struct writer *w, bool present)
{
  const char *kind = present && chance (&w->dice, 50) ? "present" : "copy";
  bool implicit = chance (&w->dice, 40);
  if (w->language == FORTRAN || w->storage == 2)
    return implicit ? "" : text ("%s(a, b, x, y)", kind);
  if (w->storage == 3)
    return "present(f[0:1])";
  return implicit && present
             ? ""
             : text ("%s(a[0:w*w], b[0:w*w], x[0:2*w], y[0:2*w])", kind);
}

static void
region (struct writer *w, bool present)
{
  const char *data = data_clause (w, present);
  const char *scalar = chance (&w->dice, 20) ? " copy(s)" : "";
  const char *when = !present && chance (&w->dice, 15) ? " if(n > m)" : "";
  bool queued = chance (&w->dice, 20);
  directive (w, text ("kernels %s%s%s%s", data, scalar, when,
                      queued ? " async(1)" : ""));
  line (w, "{", "");
  region_statements (w, 1 + roll (&w->dice, 4), 0);
  line (w, "}", w->directives ? "!$acc end kernels" : "");
  if (queued)
    directive (w, "wait");

  /* A scalar that is set again was dead after the region.  */
  for (int i = 0; i < LENGTH (scalars); i++)
    if (chance (&w->dice, 30))
      assign (w, scalars[i], "3");
}

/* Write the routine NAME.  It puts its scalars into "out".  */

static void
routine (struct writer *w, const char *name, bool present)
{
  static const char *const parameters[]
      = { ", int *a, int *b, int *x, int *y",
          (", int *__restrict a, int *__restrict b, int *__restrict x, "
           "int *__restrict y"),
          "", ", struct fields *f" };
  static const char *const declarations[] = {
    "integer :: a(0:w-1, 0:w-1), b(0:w-1, 0:w-1), x(0:2*w-1), y(0:2*w-1)",
    "integer :: a(0:27, 0:27), b(0:27, 0:27), x(0:55), y(0:55)",
    "integer :: a(0:, 0:), b(0:, 0:), x(0:), y(0:)",
    "integer, allocatable :: a(:, :), b(:, :), x(:), y(:)"
  };
  line (w,
        text ("static void %s (int *out, int w, int n, int m, int %sv%s) {\n"
              "int i = 1, j = 1, k = 1, step, r = 1, s = 2, t = 3;",
              name, w->language == CXX ? "&" : "", parameters[w->storage]),
        text ("subroutine %s (out, w, n, m, v, a, b, x, y)\n"
              "integer :: out(0:7), w, n, m, v, i, j, k, step, r, s, t\n%s\n"
              "i = 1; j = 1; k = 1; r = 1; s = 2; t = 3",
              name, declarations[w->storage]));

  /* Some kernel must run, whatever the conditions are.  */
  directive (w, "kernels");
  assign (w, "g", "4");
  line (w, "", w->directives ? "!$acc end kernels" : "");
  for (int count = 2 + roll (&w->dice, 2); count > 0; count--)
    {
      int number = begin_statement (w);
      region (w, present);
      w->silent -= w->cut[number];
    }

  /* The index of a loop with a directive is private.  */
  static const char *const results[] = { "r", "g", "v", "s", "t", "i", "j" };
  for (int i = 0; i < LENGTH (results) - 2 * w->directed; i++)
    if (i < 3 || chance (&w->dice, 50))
      assign (w, text (w->language == FORTRAN ? "out(%d)" : "out[%d]", i),
              results[i]);
  line (w, "}", "end subroutine");
}

/* Write the main program of the C family, for the sizes N and M.  */

static void
c_main (struct writer *w, int n, int m, bool present)
{
  static const char *const arguments[]
      = { ", A, B, X, Y", ", A, B, X, Y", "", ", &f" };
  bool global = w->storage == 2;
  const char *data = global ? "a, b, x, y" : "A[0:784], B[0:784], X[0:112]";
  int shift = w->overlap ? roll (&w->dice, 4) : 2 * EXTENT;
  fprintf (w->out,
           "int main (void) {\n"
           "static int pool[1680], kept[2][1688];\n"
           "int *A = %s, *B = %s, *X = %s, *Y = %s;\n"
           "struct fields f = { A, B, X, Y };\n"
           "for (int pass = 0; pass < 2; pass++) {\n"
           "int v = 6, *out = kept[pass] + 1680;\n"
           "for (int e = 0; e < 784; e++)\n"
           "  A[e] = e * 7 %% 251, B[e] = e * 5 %% 241;\n"
           "for (int e = 0; e < 56; e++)\n"
           "  X[e] = e * 3, Y[e] = 200 - e;\n"
           "if (!pass) plain (out, 28, %d, %d, v%s);\nelse {\n",
           global ? "a[0]" : "pool", global ? "b[0]" : "pool + 784",
           global ? "x" : "pool + 1568", global ? "y" : text ("X + %d", shift),
           n, m, arguments[w->storage]);
  if (present)
    fprintf (w->out, "#pragma acc data copy(%s)\n", data);
  if (w->storage == 3)
    fputs ("#pragma acc data copyin(f)\n#pragma acc data present(f.a[0:784], "
           "f.b[0:784], f.x[0:56], f.y[0:56])\n",
           w->out);
  fprintf (w->out,
           "offloaded (out, 28, %d, %d, v%s);\n}\n"
           "__builtin_memcpy (kept[pass], A, 784 * sizeof *A);\n"
           "__builtin_memcpy (kept[pass] + 784, B, 784 * sizeof *A);\n"
           "__builtin_memcpy (kept[pass] + 1568, X, 56 * sizeof *A);\n"
           "__builtin_memcpy (kept[pass] + 1624, Y, 56 * sizeof *A);\n}\n"
           "for (int e = 0; e < 1688; e++)\n"
           "  if (kept[0][e] != kept[1][e])\n"
           "    return __builtin_printf (\"word %%d is wrong\\n\", e), 1;\n"
           "return 0;\n}\n",
           n, m, arguments[w->storage]);
}

static void
fortran_main (struct writer *w, int n, int m, bool present)
{
  fprintf (w->out,
           "end module\nuse routines\nimplicit none\n"
           "integer, allocatable :: a(:, :), b(:, :), x(:), y(:)\n"
           "integer :: kept(1688, 2), out(8), pass, e, v\n"
           "allocate (a(0:27, 0:27), b(0:27, 0:27), x(0:55), y(0:55))\n"
           "do pass = 1, 2\nv = 6; out = 0\n"
           "do e = 0, 783\n"
           "a(mod (e, 28), e / 28) = mod (e * 7, 251)\n"
           "b(mod (e, 28), e / 28) = mod (e * 5, 241)\n"
           "x(mod (e, 56)) = mod (e, 199); y(mod (e, 56)) = mod (e, 97)\n"
           "end do\n"
           "if (pass == 1) then\ncall plain (out, 28, %d, %d, v, a, b, x, y)\n"
           "else\n%s\ncall offloaded (out, 28, %d, %d, v, a, b, x, y)\n%s\n"
           "end if\nkept(:, pass) = [a, b, x, y, out]\nend do\n"
           "do e = 1, 1688\nif (kept(e, 1) /= kept(e, 2)) then\n"
           "print '(a, i0, a)', 'word ', e - 1, ' is wrong'\nstop 1\n"
           "end if\nend do\nend\n",
           n, m, present ? "!$acc data copy(a, b, x, y)" : "", n, m,
           present ? "!$acc end data" : "");
}

int
main (int argc, char **argv)
{
  static const char *const files[]
      = { "program.c", "program.C", "program.f90" };
  static const char *const levels[] = { "-O0", "-O1", "-O2", "-O2 -g", "-O3" };
  static struct writer w;
  if (argc < 2)
    {
      fputs ("usage: kernels SEED [CUT...]\n", stderr);
      return EXIT_FAILURE;
    }
  for (int i = 2; i < argc; i++)
    w.cut[strtoul (argv[i], NULL, 10) % MAX_STATEMENTS] = true;
  w.dice = make_dice (strtoull (argv[1], NULL, 10));
  w.language = (enum language) roll (&w.dice, 3);
  w.storage = roll (&w.dice, 4);
  bool pointers = w.language != FORTRAN && w.storage % 3 == 0;
  w.overlap = pointers && chance (&w.dice, 50);
  bool present
      = chance (&w.dice, 50) || w.overlap || (pointers && w.storage == 3);
  int n
      = chance (&w.dice, 85) ? 17 + roll (&w.dice, 9) : 2 + roll (&w.dice, 3);
  int m = 2 + roll (&w.dice, 24);
  const char *level = PICK (&w, levels);
  if (!(w.out = fopen (files[w.language], "w")))
    {
      perror (files[w.language]);
      return EXIT_FAILURE;
    }

  line (&w,
        text ("static int g%s;\nstruct fields { int *a, *b, *x, *y; };",
              w.storage == 2 ? ", a[28][28], b[28][28], x[56], y[56]" : ""),
        "module routines\nimplicit none\ninteger :: g\ncontains");
  const struct writer start = w;
  routine (&w, "plain", present);
  w = start;
  w.directives = true;
  routine (&w, "offloaded", present);
  (w.language == FORTRAN ? fortran_main : c_main) (&w, n, m, present);

  printf ("%s compile -fopenacc %s%s\n", files[w.language], level,
          w.language == FORTRAN ? " -ffree-line-length-none" : "");
  for (int i = 1; i < w.statements; i++)
    if (!w.cut[i])
      printf ("%d ", i);
  puts ("\n\n");
  return fclose (w.out) ? EXIT_FAILURE : EXIT_SUCCESS;
}
