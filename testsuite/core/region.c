/* The host's model: recovering subscripts, and the facts in their stored form.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "check.h"
#include "core/region/facts.h"

#include <string.h>

#define COUNT(array) ((gx_id) (sizeof (array) / sizeof *(array)))

static struct gx_arena arena;

static bool
same_p (const char *found, const char *expected)
{
  return found && expected ? strcmp (found, expected) == 0 : found == expected;
}

static const struct gx_expr *
variable (const char *name)
{
  struct gx_symbol *symbol = GX_NEW (&arena, struct gx_symbol, 1);
  symbol->name = name;
  return gx_make_expr (
      &arena, (struct gx_expr){ .kind = GX_EXPR_SYMBOL, .symbol = symbol });
}

static const struct gx_expr *
widened (const struct gx_expr *expr)
{
  return gx_make_expr (&arena, (struct gx_expr){ .kind = GX_EXPR_CONVERT,
                                                 .n_operands = 1,
                                                 .operands = &expr });
}

#define NUMBER(value) gx_constant_expr (&arena, value)
#define ADD(a, b) gx_fold_expr (&arena, GX_EXPR_ADD, a, b)
#define MUL(a, b) gx_fold_expr (&arena, GX_EXPR_MUL, a, b)

/* Every element of a(-2:2, 0:3, 1:3) must come back, with each subscript as a
   constant and as a variable.  */

static void
test_constant_layout (void)
{
  const struct gx_array_layout layout
      = { 3,
          NUMBER (2 - 20),
          { NUMBER (1), NUMBER (5), NUMBER (20) },
          { NUMBER (-2), NUMBER (0), NUMBER (1) } };
  const char *const names[] = { "i", "j", "k" };
  int wrong = 0;
  for (int element = 0; element < 60; element++)
    for (int variables = 0; variables < 8; variables++)
      {
        const int values[]
            = { element % 5 - 2, element / 5 % 4, element / 20 + 1 };
        const struct gx_expr *position = layout.offset;
        const char *words[3];
        for (int d = 0; d < 3; d++)
          {
            const struct gx_expr *subscript
                = variables >> d & 1 ? widened (variable (names[d]))
                                     : NUMBER (values[d]);
            words[d] = gx_spell_expr (&arena, subscript, true);
            position = ADD (position, MUL (subscript, layout.strides[d]));
          }
        wrong += !same_p (
            gx_spell_expr (
                &arena,
                gx_delinearize (&arena, variable ("a"), &layout, position),
                true),
            gx_format (&arena, "a(%s, %s, %s)", words[0], words[1], words[2]));
      }
  check (!wrong, "all elements of a constant layout are recovered");

  const struct gx_expr *wide
      = ADD (ADD (variable ("i"), NUMBER (3)), layout.offset);
  check (gx_delinearize (&arena, variable ("a"), &layout, wide)->kind
             == GX_EXPR_OFFSET,
         "a constant that could belong to two dimensions is not guessed");
}

static void
test_division (void)
{
  const struct gx_expr *i = variable ("i"), *n = variable ("n");
  const struct gx_expr *bytes = ADD (MUL (i, NUMBER (8)), NUMBER (-4));
  check (same_p (gx_spell_expr (&arena,
                                gx_exact_quotient (&arena, bytes, NUMBER (4)),
                                false),
                 "i * 2 - 1"),
         "bytes become elements");
  check (gx_exact_quotient (&arena, bytes, NUMBER (8)) == &gx_unknown_expr,
         "a part of an element is unknown");
  check (gx_exact_quotient (&arena, MUL (MUL (i, n), NUMBER (4)),
                            MUL (n, NUMBER (4)))
             == i,
         "a row may have a variable length");
  check (MUL (NUMBER (INT64_MAX), NUMBER (2)) == &gx_unknown_expr,
         "an overflow is unknown");
  const struct gx_expr *sum = i;
  for (int k = 0; k < 64; k++)
    sum = ADD (sum, sum);
  check (sum->size <= GX_MAX_EXPR_SIZE && !gx_spell_expr (&arena, sum, false),
         "an expression cannot grow without bound");
}

static const struct gx_source_fact samples[] = {
  { "a.f90", GX_FACT_DIRECTIVE, 3, 9, GX_FACT_COLLAPSED_SIMD, .index = "j" },
  { "a.f90", GX_FACT_LOOP, 4, 1, 0, .index = "i" },
  { "a.f90", GX_FACT_LOAD, 6, 20, 0, "j", "p%a(i, jj)", "p", "p%a", "i",
    .across = " jj " },
  { "a.f90", GX_FACT_LOAD, 6, 20, 0, "j", "p%a(k, j)", "p", "p%a", "k",
    .across = " j " },
  { "a.f90", GX_FACT_STORE, 6, 20, 0, .text = "q" },
  { "odd\t\nname", GX_FACT_LOOP, 2147483647, 0, 0, .index = NULL },
};

static bool
same_fact_p (const struct gx_source_fact *a, const struct gx_source_fact *b)
{
  return a->kind == b->kind && same_p (a->file, b->file) && a->line == b->line
         && a->column == b->column && a->flags == b->flags
         && same_p (a->index, b->index) && same_p (a->text, b->text)
         && same_p (a->variable, b->variable) && same_p (a->array, b->array)
         && same_p (a->leading, b->leading) && same_p (a->across, b->across);
}

static void
test_queries (const struct gx_source_facts *facts)
{
  struct gx_place line = { "../src/a.f90", 6, 20, 0 };
  check (
      same_p (gx_index_at (facts, (struct gx_place){ "a.f90", 3, 1, 0 }), "j")
          && !gx_index_at (facts, (struct gx_place){ "b.f90", 3, 9, 0 }),
      "an index is found by file and line");
  check (gx_directive_above (facts, line) == facts->all.at,
         "the directive above a statement");
  check (gx_access_at (facts, GX_FACT_STORE, line) == &facts->all.at[4]
             && !gx_access_at (facts, GX_FACT_LOAD, line)
             && !gx_element_on_line (facts, GX_FACT_LOAD, line, "p", NULL),
         "facts that disagree give no answer");
  check (gx_element_on_line (facts, GX_FACT_LOAD, line, "p", "j")
             == &facts->all.at[3],
         "an element is chosen by a whole name");
  check (!gx_index_at (NULL, line) && !gx_directive_above (NULL, line)
             && !gx_has_collapsed_simd_p (NULL)
             && !gx_access_at (NULL, GX_FACT_LOAD, line)
             && !gx_pointers_on_line (&arena, NULL, line, "p"),
         "no facts give no answers");
}

static void
test_stored_form (void)
{
  struct gx_source_facts facts = { 0 }, read = { 0 };
  for (gx_id i = COUNT (samples); i-- > 0;)
    gx_add_source_fact (&arena, &facts, samples[i]);
  gx_sort_facts (&facts);
  gx_word_vec words = gx_encode_facts (&arena, &facts);
  bool same = gx_decode_facts (&arena, &read, words.at, words.count)
              && read.all.count == COUNT (samples);
  for (gx_id i = 0; same && i < read.all.count; i++)
    same = same_fact_p (&read.all.at[i], &samples[i]);
  if (!check (same, "the facts make the round trip"))
    return;
  check (words.count == 4
             && same_p (words.at[3], "L 2147483647 0 0\t\t\t\t\t\t\n"),
         "the format is the documented one");
  test_queries (&read);

  const char *const malformed[]
      = { "X 1 1 0\t\t\t\t\t\t\n",   "L 1 1\t\t\t\t\t\t\n",
          "L 1 -1 0\t\t\t\t\t\t\n",  "L 2147483648 1 0\t\t\t\t\t\t\n",
          "L 1 1 0\t\t\t\t\t\n",     "L 1 1 0\t\t\t\t\t\t\t\n",
          "L 1 1 0\t\t\t\t\t\t\n\n", "L" };
  for (gx_id i = 0; i < COUNT (malformed); i++)
    {
      const char *both[] = { words.at[0], words.at[1], "b.c", malformed[i] };
      check (!gx_decode_facts (&arena, &read, both, COUNT (both))
                 && read.all.count == COUNT (samples),
             "malformed record %d adds no facts", i);
    }
  check (!gx_decode_facts (&arena, &read, words.at, 3),
         "a file needs its facts");

  int accepted = 0;
  for (size_t length = 1; words.at[1][length]; length++)
    {
      const char *cut[]
          = { "a", gx_copy_string (&arena, words.at[1], length) };
      accepted += gx_decode_facts (&arena, &read, cut, COUNT (cut));
    }
  check (accepted == 4, "a text can be cut only between its lines");
}

int
main (void)
{
  test_constant_layout ();
  test_division ();
  test_stored_form ();
  gx_arena_release (&arena);
  return check_status ();
}
