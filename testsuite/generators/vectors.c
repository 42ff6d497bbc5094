/* Print random C programs on generic vectors, for gpuxform.dg/vectors.exp.

   Usage: vectors FIRST COUNT

   Program N depends on N alone.  The macros and types are those of
   gpuxform.dg/decompose/inputs/vectors.h.  Every result is defined, and the
   same on any device that does not fuse operations: floats stay between -2 and
   2, and signed integers are made small before any arithmetic.

   Text is made from templates, in which an escape stands for:

     %T %E %M %U  the type, its element, and its signed and unsigned likes
     %e %m %u     an expression of the type, or of those likes
     %l           a load of the type
     %O %o        another type, and an expression of that
     %v           a variable of the type
     %s %c        a scalar of the element type, and a constant one
     %N %B %H     the elements, the bits of one, and more than half of those
     %i %b %w %x  a random index, shift, byte offset, and slot of the output
     %S           a few statements
     %[TEXT]      TEXT for each element, with commas between

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../core/random/dice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum family
{
  SIGNED = 1,
  UNSIGNED = 2,
  FLOAT = 4,
  INTEGER = SIGNED | UNSIGNED,
  ANY = INTEGER | FLOAT
};

struct type
{
  enum family family;
  int bits, count;
};

/* What a template needs, and how its other type relates to its own.  */
enum relation
{
  PLAIN,
  SHORT,      /* Few enough elements for a variable index.  */
  MEDIUM,     /* Few enough for an expression for each.  */
  WIDE,       /* At least 16 bytes.  */
  FRAME,      /* It may leave a vector in the frame.  */
  CALL,       /* The same, and the type of the first variable.  */
  SAME_SIZE,  /* Any type with as many bytes.  */
  SAME_COUNT, /* Any integers, as many.  */
  FLOATS,     /* Any floats, as many.  */
  TWICE,
  HALF
};

struct template
{
  enum family families;
  enum relation relation;
  const char *text;
};

static const struct template leaves[] = {
  { ANY, PLAIN, "%l" },
  { ANY, PLAIN, "%l" },
  { ANY, PLAIN, "((%T) {} + %s)" },
  { ANY, PLAIN, "(%T) { %c, %s }" },
  { ANY, PLAIN, "(%T) { %[%c] }" },
  { ANY, MEDIUM, "(%T) { %[%s] }" },
};

static const struct template operations[] = {
  { UNSIGNED, PLAIN, "(%e + %e)" },
  { UNSIGNED, PLAIN, "(%e - %e)" },
  { UNSIGNED, PLAIN, "(%e * %e)" },
  { UNSIGNED, PLAIN, "(-%e)" },
  { UNSIGNED, MEDIUM, "(%e / (%e | 1))" },
  { UNSIGNED, PLAIN, "(%e << %b)" },
  { UNSIGNED, PLAIN, "(%e << (%e & (%B - 1)))" },
  { SIGNED, PLAIN, "((%e >> %H) * (%e >> %H))" },
  { SIGNED, PLAIN, "((%e >> 2) - (%e >> 2))" },
  { SIGNED, MEDIUM, "(%e %% ((%e & 62) + 1))" },
  { INTEGER, PLAIN, "(%e >> %b)" },
  { INTEGER, PLAIN, "(%e & %e)" },
  { INTEGER, PLAIN, "(%e | ~%e)" },
  { INTEGER, PLAIN, "(%e ^ %e)" },
  { INTEGER, PLAIN, "(%T) (%e == %e)" },
  { INTEGER, SAME_SIZE, "(%T) %o" },
  { INTEGER, SAME_SIZE, "(%T) %o" },
  { INTEGER, SAME_COUNT, "__builtin_convertvector (%o, %T)" },
  { SIGNED, FLOATS, "__builtin_convertvector (%o * 50, %T)" },
  { FLOAT, PLAIN, "((%e + %e) * (%E) 0.5)" },
  { FLOAT, PLAIN, "((%e - %e) / 3)" },
  { FLOAT, PLAIN, "(%e * %e * (%E) 0.5)" },
  { FLOAT, PLAIN, "(-%e)" },
  { FLOAT, PLAIN, "(%T) (%u & ~((%U) {} + 1 << (%B - 2)))" },
  { FLOAT, PLAIN, "__builtin_convertvector (%m >> (%B - 2), %T)" },
  { FLOAT, FLOATS, "__builtin_convertvector (%o, %T)" },
  { ANY, PLAIN,
    "({ %M c = %e < %e; (%T) ((c & (%M) %e) | (~c & (%M) %e)); })" },
  { ANY, PLAIN,
    "({ %M c = (%e >= %e) & ~(%m < %m), y = (%M) %e; "
    "(%T) (y ^ (c & (y ^ (%M) %e))); })" },
  { ANY, PLAIN,
    "({ %M c = ((%e > %e) | (%u < %u)) ^ (%m != 0); (%T) (c & (%M) %e); })" },
  { ANY, PLAIN, "__builtin_shuffle (%e, (%U) { %[%i] })" },
  { ANY, PLAIN, "__builtin_shufflevector (%e, %e, %[%i + %i])" },
  { ANY, SHORT, "__builtin_shuffle (%e, %u)" },
  { ANY, TWICE,
    "({ %O w = %o; __builtin_shufflevector (w, w, %[%i * 2]); })" },
  { ANY, TWICE,
    "({ %O w = %o; %T h; memcpy (&h, (char *) &w + sizeof h, sizeof h); h; "
    "})" },
  { ANY, HALF, "__builtin_shufflevector (%o, %o, %[%i])" },
};

static const struct template statements[] = {
  { ANY, PLAIN, "%v = %e;\n" },
  { ANY, PLAIN, "%v = %e;\n" },
  { ANY, PLAIN, "%v = %e;\n" },
  { ANY, PLAIN, "%v[%i] = %s;\n" },
  { ANY, PLAIN, "%v[%i] = %v[%i];\n" },
  { ANY, PLAIN, "k = k * 3 + ((%U) %e)[%i];\n" },
  { ANY, PLAIN, "*(%T_m *) (out + %x) = %e;\n" },
  { ANY, PLAIN,
    "{ %T_m *p = (%T_m *) (out + %x); *p = %e; %T t = *p;\n"
    "  ((%E_m *) p)[k %% %N] = %c; %v = t; }\n" },
  { ANY, PLAIN,
    "{ %M c = %v > %e; *(%M_m *) (out + %x) = c & %m;\n"
    "  %v = (%T) ((c & (%M) %e) | (~c & (%M) %v)); }\n" },
  { ANY, SHORT, "%v[k %% %N] = %s;\n" },
  { ANY, SHORT, "k += (long) (%v[(k >> 8) %% %N] > %c);\n" },
  { ANY, FRAME, "if (k & 4) %v[k %% %N] = %s;\n" },
  { ANY, CALL, "k += call_%P (%e);\n" },
  { INTEGER, WIDE, "memcpy ((char *) &%v + %w, &k, 4);\n" },
  { INTEGER, WIDE, "((u64_m *) &%v)[1] = k;\n" },
  { ANY, WIDE, "{ u16 t; memcpy (&t, (char *) &%v + %w, 2); k ^= t; }\n" },
  { ANY, WIDE, "k += ((u64_m *) &%v)[1];\n" },
};

static const struct template compounds[] = {
  { ANY, PLAIN, "if (k >> %b & 1)\n{\n%S}\n" },
  { ANY, PLAIN, "if (%v[%i] > %c)\n{\n%S}\nelse\n{\n%S}\n" },
  { ANY, PLAIN, "for (int j = 0; j < rounds; j++)\n{\n%Sk += j;\n}\n" },
  { ANY, PLAIN,
    "for (int j = 0; j < rounds; j++)\n{\n%Sif ((k + j) %% 3 == 0) "
    "break;\n%S}\n" },
};

static const struct template endings[] = {
  { ANY, PLAIN, "*(%T_m *) (out + %x) = %v;\n" },
  { ANY, PLAIN, "*(%T_m *) (out + %x) = %v;\n" },
  { ANY, PLAIN, "((%E_m *) (out + %x))[%i] = %v[%i];\n" },
};

enum
{
  VARIABLES = 4,
  MOST_ELEMENTS = 256,
  MOST_CHOICES = 16
};

struct program
{
  struct dice dice;
  int number;
  bool by_lane; /* In OpenMP it is a simd loop, so it must not need a frame. */
  struct type variables[VARIABLES];
  int n_variables; /* Those that are declared so far.  */
  int fuel;        /* How much more may be computed, in elements.  */
};

struct context
{
  struct type type, other;
  int depth;
};

static void expand (struct program *p, const char *text, struct context c);

static bool
same_p (struct type a, struct type b)
{
  return a.family == b.family && a.bits == b.bits && a.count == b.count;
}

static struct type
random_type (struct program *p, enum family families, int count)
{
  struct type type = { ANY, 32, count };
  do
    type.family = 1 << roll (&p->dice, 3);
  while (!(type.family & families));
  if (chance (&p->dice, 50))
    type.bits = type.family == FLOAT ? 64 : 8 << roll (&p->dice, 4);
  return type;
}

static struct type
like (struct type type, enum family family)
{
  type.family = family;
  return type;
}

/* Set the other type of C, and return whether RELATION can hold.  */

static bool
relate (struct program *p, enum relation relation, struct context *c)
{
  struct type type = c->other = c->type;
  switch (relation)
    {
    case SHORT:
      return type.count <= MOST_CHOICES / 2
             || (type.count == MOST_CHOICES && !p->by_lane);
    case MEDIUM:
      return type.count <= MOST_CHOICES;
    case WIDE:
      return type.count * type.bits >= 128;
    case FRAME:
      return !p->by_lane;
    case CALL:
      return !p->by_lane && same_p (type, p->variables[0]);
    case SAME_SIZE:
      c->other = random_type (p, ANY, 0);
      c->other.count = type.count * type.bits / c->other.bits;
      break;
    case SAME_COUNT:
    case FLOATS:
      c->other
          = random_type (p, relation == FLOATS ? FLOAT : INTEGER, type.count);
      break;
    case TWICE:
    case HALF:
      c->other.count = relation == TWICE ? type.count * 2 : type.count / 2;
      break;
    case PLAIN:
      break;
    }
  return c->other.count >= 2 && c->other.count <= MOST_ELEMENTS;
}

/* NOLINTBEGIN(misc-no-recursion): the depth of a context bounds it.  */

static void
expand_any (struct program *p, const struct template *templates, int count,
            struct context c)
{
  const struct template *template;
  do
    template = &templates[roll (&p->dice, count)];
  while (!(template->families & c.type.family)
         || !relate (p, template->relation, &c));
  expand (p, template->text, c);
}

/* Return false if there is no such variable.  */

static bool
print_variable (struct program *p, struct type type)
{
  int start = roll (&p->dice, VARIABLES);
  for (int i = 0; i < VARIABLES; i++)
    {
      int v = (start + i) % VARIABLES;
      if (v < p->n_variables && same_p (p->variables[v], type))
        return printf ("v%d", v);
    }
  return false;
}

static void
print_expression (struct program *p, struct type type, int depth)
{
  struct context c = { type, type, depth - 1 };
  p->fuel -= type.count + 8;
  if (depth > 0 && p->fuel > 0 && chance (&p->dice, 70))
    expand_any (p, operations, LENGTH (operations), c);
  else if (chance (&p->dice, 25) || !print_variable (p, type))
    expand_any (p, leaves, LENGTH (leaves), c);
}

static void
print_statements (struct program *p, int count, int depth)
{
  while (count-- > 0)
    {
      struct type type = p->variables[roll (&p->dice, VARIABLES)];
      if (depth > 0 && p->fuel > 0 && chance (&p->dice, 35))
        expand_any (p, compounds, LENGTH (compounds),
                    (struct context){ type, type, depth - 1 });
      else
        expand_any (p, statements, LENGTH (statements),
                    (struct context){ type, type, 2 });
    }
}

static void
print_type (struct type type, bool vector)
{
  printf ("%c%d", " iu f"[type.family], type.bits);
  if (vector)
    printf ("x%d", type.count);
}

static void
print_constant (struct program *p, struct context c)
{
  expand (p, "(%E) ", c);
  if (c.type.family == FLOAT)
    printf ("%.3f", (roll (&p->dice, 33) - 16) / 8.0);
  else
    printf ("%d", roll (&p->dice, 200) - 100);
}

static void
print_number (struct program *p, char escape, struct type type)
{
  const int slot = 2048, slots = 7;
  printf ("%d", escape == 'N'   ? type.count
                : escape == 'B' ? type.bits
                : escape == 'H' ? type.bits / 2 + 1
                : escape == 'P' ? p->number
                : escape == 'i' ? roll (&p->dice, type.count)
                : escape == 'b' ? roll (&p->dice, type.bits)
                : escape == 'w' ? roll (&p->dice, 13)
                : escape == 'r' ? roll (&p->dice, 200) * 8
                                : roll (&p->dice, slots) * slot);
}

static void
expand_escape (struct program *p, char escape, struct context c)
{
  struct type type = strchr ("Mm", escape)   ? like (c.type, SIGNED)
                     : strchr ("Uu", escape) ? like (c.type, UNSIGNED)
                     : strchr ("Oo", escape) ? c.other
                                             : c.type;
  if (strchr ("TEMUO", escape))
    print_type (type, escape != 'E');
  else if (strchr ("emuo", escape))
    print_expression (p, type, c.depth);
  else if (escape == 'l')
    expand (p, "(%T) *(const %T_m *) (in + %r)", c);
  else if (escape == 's')
    expand (p, "*(const %E_m *) (in + %r)", c);
  else if (escape == 'v')
    print_variable (p, type);
  else if (escape == 'c')
    print_constant (p, c);
  else if (escape == 'S')
    print_statements (p, 1 + roll (&p->dice, 2), c.depth);
  else if (escape == '%')
    putchar ('%');
  else
    print_number (p, escape, type);
}

/* TEXT ends with its string, or with the bracket of a repetition.  */

static void
expand_until (struct program *p, const char *text, const char *end,
              struct context c)
{
  for (; text < end; text++)
    if (*text != '%')
      putchar (*text);
    else if (*++text != '[')
      expand_escape (p, *text, c);
    else
      {
        const char *close = strchr (text, ']');
        for (int i = 0; i < c.type.count; i++)
          {
            fputs (i ? ", " : "", stdout);
            expand_until (p, text + 1, close, c);
          }
        text = close;
      }
}

static void
expand (struct program *p, const char *text, struct context c)
{
  expand_until (p, text, text + strlen (text), c);
}

/* NOLINTEND(misc-no-recursion) */

static struct context
context_of (const struct program *p, int variable)
{
  return (struct context){ p->variables[variable], p->variables[variable], 1 };
}

static void
print_program (int number)
{
  static const int counts[]
      = { 2, 2, 4, 4, 4, 4, 8, 8, 8, 16, 16, 16, 32, 64, 64, 128, 256 };
  struct program p
      = { .dice = make_dice ((uint64_t) number), .number = number };
  int count = counts[roll (&p.dice, LENGTH (counts))];
  p.by_lane = chance (&p.dice, 60);
  p.fuel = 900 + 8 * count;
  for (int v = 0; v < VARIABLES; v++)
    p.variables[v] = v && chance (&p.dice, 60) ? p.variables[v - 1]
                                               : random_type (&p, ANY, count);
  if (!p.by_lane)
    expand (&p, "ROUTINE int call_%P (%T v) { return v[%i] > v[%i]; }\n",
            context_of (&p, 0));
  printf ("PROGRAM (p%d, %s)\n", number, p.by_lane ? "BY_LANE" : "BY_WARP");
  for (; p.n_variables < VARIABLES; p.n_variables++)
    {
      expand (&p, "%T ", context_of (&p, p.n_variables));
      printf ("v%d", p.n_variables);
      expand (&p, " = %e;\n", context_of (&p, p.n_variables));
    }
  print_statements (&p, count > 32 ? 3 : 6, 2);
  for (int v = 0; v < VARIABLES; v++)
    expand_any (&p, endings, LENGTH (endings), context_of (&p, v));
  puts ("END\n");
}

int
main (int argc, char **argv)
{
  int first = argc == 3 ? (int) strtol (argv[1], NULL, 10) : -1;
  int count = argc == 3 ? (int) strtol (argv[2], NULL, 10) : 0;
  if (first < 0 || count < 1)
    {
      fputs ("usage: vectors FIRST COUNT\n", stderr);
      return EXIT_FAILURE;
    }
  puts ("#include \"vectors.h\"\n");
  for (int i = 0; i < count; i++)
    print_program (first + i);
  fputs ("int\nmain (void)\n{\n  return run ((program *[]){", stdout);
  for (int i = 0; i < count; i++)
    printf (" p%d,", first + i);
  printf (" }, %d);\n}\n", count);
  return EXIT_SUCCESS;
}
