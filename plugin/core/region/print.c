/* The host's model as text: expressions for messages, and regions for dumps.

   An expression is printed as GCC has read it, with macros expanded and
   constants folded.  In a dump, "?" stands for what is unknown or unnamed.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region.h"

#include <inttypes.h>
#include <string.h>

enum precedence
{
  ANY,
  BITWISE,
  SUM,
  PRODUCT,
  PREFIX,
  POSTFIX
};

/* An operator with no precedence is written as a function.  */
static const struct
{
  const char *words[2]; /* In C, and in Fortran.  */
  enum precedence precedence[2];
} operators[] = {
  [GX_EXPR_ADD] = { { "+", "+" }, { SUM, SUM } },
  [GX_EXPR_SUB] = { { "-", "-" }, { SUM, SUM } },
  [GX_EXPR_MUL] = { { "*", "*" }, { PRODUCT, PRODUCT } },
  [GX_EXPR_DIV] = { { "/", "/" }, { PRODUCT, PRODUCT } },
  [GX_EXPR_MOD] = { { "%", "mod" }, { PRODUCT, ANY } },
  [GX_EXPR_SHL] = { { "<<", "shiftl" }, { BITWISE, ANY } },
  [GX_EXPR_SHR] = { { ">>", "shifta" }, { BITWISE, ANY } },
  [GX_EXPR_AND] = { { "&", "iand" }, { BITWISE, ANY } },
  [GX_EXPR_IOR] = { { "|", "ior" }, { BITWISE, ANY } },
  [GX_EXPR_XOR] = { { "^", "ieor" }, { BITWISE, ANY } },
  [GX_EXPR_MIN] = { { "min", "min" }, { ANY, ANY } },
  [GX_EXPR_MAX] = { { "max", "max" }, { ANY, ANY } },
};

struct speller
{
  struct gx_arena *arena;
  bool fortran;
  bool incomplete; /* A "?" has been written.  */
};

/* Return TEXT, of precedence OWN, fit for a place that NEEDS one.  */

static const char *
enclose (struct speller *s, const char *text, enum precedence own,
         enum precedence needs)
{
  return own < needs ? gx_format (s->arena, "(%s)", text) : text;
}

static const char *
spell_name (struct speller *s, const char *name)
{
  s->incomplete |= !name;
  return name ? name : "?";
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE bounds the depth.  */

static const char *spell (struct speller *s, const struct gx_expr *expr,
                          enum precedence needs);

/* Return HEAD, then the operands of EXPR from FIRST on within BRACKETS.  */

static const char *
spell_list (struct speller *s, const char *head, const char *brackets,
            const struct gx_expr *expr, int first)
{
  const char *list = "";
  for (int i = first; i < expr->n_operands; i++)
    list = gx_format (s->arena, "%s%s%s", list, i > first ? ", " : "",
                      spell (s, expr->operands[i], ANY));
  return gx_format (s->arena, "%s%c%s%c", head, brackets[0], list,
                    brackets[1]);
}

static const char *
spell_binary (struct speller *s, const struct gx_expr *expr,
              enum precedence needs)
{
  const char *word = operators[expr->kind].words[s->fortran];
  enum precedence own = operators[expr->kind].precedence[s->fortran];
  if (own == ANY)
    return spell_list (s, word, "()", expr, 0);
  const char *left
      = spell (s, expr->operands[0], own == BITWISE ? PREFIX : own);
  const char *right
      = spell (s, expr->operands[1], own == BITWISE ? PREFIX : own + 1);

  /* GCC turns i - 1 into i + -1.  */
  if (expr->kind == GX_EXPR_ADD && *right == '-')
    {
      word = "-";
      right++;
    }
  return enclose (s, gx_format (s->arena, "%s %s %s", left, word, right), own,
                  needs);
}

/* Return the member NAME of OBJECT.  That of C++'s "this" stands alone.  */

static const char *
spell_member (struct speller *s, const struct gx_expr *object,
              const char *name)
{
  bool arrow = object->kind == GX_EXPR_DEREF;
  const char *text = spell (s, arrow ? object->operands[0] : object, POSTFIX);
  if (arrow && strcmp (text, "this") == 0)
    return spell_name (s, name);
  return gx_format (s->arena, "%s%s%s", text,
                    s->fortran ? "%"
                    : arrow    ? "->"
                               : ".",
                    spell_name (s, name));
}

static const char *
spell_call (struct speller *s, const struct gx_expr *call)
{
  if (!call->value)
    return spell_list (s, spell_name (s, call->name), "()", call, 0);
  const char *name = call->name ? call->name : "";
  if (strcmp (name, "operator[]") == 0 || strcmp (name, "operator()") == 0)
    return spell_list (s, spell (s, call->operands[0], POSTFIX),
                       name + strlen ("operator"), call, 1);
  return spell_list (s, spell_member (s, call->operands[0], call->name), "()",
                     call, 1);
}

/* Return PREFIX before the operand of EXPR.  */

static const char *
spell_prefix (struct speller *s, const char *prefix,
              const struct gx_expr *expr, enum precedence needs)
{
  return enclose (s,
                  gx_format (s->arena, "%s%s", prefix,
                             spell (s, expr->operands[0], PREFIX)),
                  PREFIX, needs);
}

/* Return EXPR, for a place that NEEDS that precedence.  */

static const char *
spell (struct speller *s, const struct gx_expr *expr, enum precedence needs)
{
  switch (expr->kind)
    {
    case GX_EXPR_UNKNOWN:
      return spell_name (s, NULL);
    case GX_EXPR_CONSTANT:
      return gx_format (s->arena, "%" PRId64, expr->value);
    case GX_EXPR_SYMBOL:
      return expr->symbol->value ? spell (s, expr->symbol->value, needs)
                                 : spell_name (s, expr->symbol->name);
    case GX_EXPR_NEGATE:
      return spell_prefix (s, "-", expr, needs);
    case GX_EXPR_DEREF:
      return spell_prefix (s, "*", expr, needs);
    case GX_EXPR_ADDRESS:
      return s->fortran ? spell (s, expr->operands[0], needs)
                        : spell_prefix (s, "&", expr, needs);
    case GX_EXPR_CONVERT:
    case GX_EXPR_TARGET:
      if (!expr->name)
        return spell (s, expr->operands[0], needs);
      return s->fortran
                 ? spell_list (s, "int", "()", expr, 0)
                 : spell_prefix (s, gx_format (s->arena, "(%s) ", expr->name),
                                 expr, needs);
    case GX_EXPR_MEMBER:
      return spell_member (s, expr->operands[0], expr->name);
    case GX_EXPR_ELEMENT:
      return spell_list (s, spell (s, expr->operands[0], POSTFIX),
                         s->fortran ? "()" : "[]", expr, 1);
    case GX_EXPR_OFFSET:
      return gx_format (s->arena, "%s(%s)",
                        spell (s, expr->operands[0], POSTFIX),
                        spell_name (s, NULL));
    case GX_EXPR_CALL:
      return spell_call (s, expr);
    default:
      return spell_binary (s, expr, needs);
    }
}

/* NOLINTEND(misc-no-recursion) */

const char *
gx_spell_expr (struct gx_arena *arena, const struct gx_expr *expr,
               bool fortran)
{
  struct speller s = { arena, fortran, false };
  const char *text = spell (&s, expr, ANY);
  return s.incomplete ? NULL : text;
}

static const char *const code_words[]
    = { [GX_CODE_OTHER] = "?", [GX_CODE_NE] = "!=",   [GX_CODE_LT] = "<",
        [GX_CODE_LE] = "<=",   [GX_CODE_GT] = ">",    [GX_CODE_GE] = ">=",
        [GX_CODE_PLUS] = "+",  [GX_CODE_MULT] = "*",  [GX_CODE_MIN] = "min",
        [GX_CODE_MAX] = "max", [GX_CODE_AND] = "and", [GX_CODE_IOR] = "or",
        [GX_CODE_XOR] = "xor" };

static void
dump_clause (FILE *out, struct speller *s, const struct gx_clause *clause)
{
  fprintf (out, " %s", clause->name);
  if (!clause->operand)
    return;
  fprintf (out, "(%s%s%s", clause->modifier ? clause->modifier : "",
           clause->modifier ? ":" : "", spell (s, clause->operand, ANY));
  if (clause->bytes)
    fprintf (out, ", %s bytes", spell (s, clause->bytes, ANY));
  putc (')', out);
}

static void
dump_iterations (FILE *out, struct speller *s,
                 const struct gx_iterations *loop)
{
  if (!loop->index)
    return;
  const char *index = spell_name (s, loop->index->name);
  fprintf (out, " %s = %s; %s %s %s; step %s", index,
           spell (s, loop->first, ANY), index, code_words[loop->test],
           spell (s, loop->bound, SUM), spell (s, loop->step, ANY));
}

/* Print what ITEM of REGION does with each of the user's scalars in it.  */

static void
dump_scalars (FILE *out, struct gx_arena *arena,
              const struct gx_host_region *region, gx_id item)
{
  static const char *const uses[]
      = { [GX_SCALAR_READ_ONLY] = "read-only",
          [GX_SCALAR_WRITTEN_FIRST] = "written-first",
          [GX_SCALAR_REDUCTION] = "reduction",
          [GX_SCALAR_READ_WRITE] = "read-write",
          [GX_SCALAR_ESCAPES] = "escapes" };
  GX_VEC (const struct gx_symbol *) seen = { 0 };
  const char *separator = "  // ";
  for (gx_id id = item + 1; id < region->items.at[item].end; id++)
    {
      const struct gx_expr *expr = region->items.at[id].expr;
      const struct gx_symbol *symbol = expr ? expr->symbol : NULL;
      gx_id i = 0;
      while (i < seen.count && seen.at[i] != symbol)
        i++;
      if (!symbol || !symbol->name || !symbol->scalar || i < seen.count)
        continue;
      GX_PUSH (arena, seen, symbol);
      enum gx_code code;
      enum gx_scalar_use use = gx_use_of_scalar (region, item, symbol, &code);
      if (use == GX_SCALAR_UNUSED)
        continue;
      fprintf (out, "%s%s %s", separator, symbol->name, uses[use]);
      if (use == GX_SCALAR_REDUCTION)
        fprintf (out, " %s", code_words[code]);
      separator = ", ";
    }
}

/* The accesses of plain variables are summed up at each loop and at the top,
   and not listed.  */

void
gx_dump_host_region (FILE *out, const struct gx_host_region *region)
{
  static const char *const kinds[]
      = { [GX_ITEM_FUNCTION] = "function ", [GX_ITEM_CONSTRUCT] = "",
          [GX_ITEM_LOOP] = "loop",          [GX_ITEM_ARM] = "maybe",
          [GX_ITEM_READ] = "read ",         [GX_ITEM_WRITE] = "write ",
          [GX_ITEM_UPDATE] = "update ",     [GX_ITEM_ADDRESS] = "address ",
          [GX_ITEM_CALL] = "call ",         [GX_ITEM_JUMP] = "jump",
          [GX_ITEM_LABEL] = "label" };
  struct gx_arena arena = { 0 };
  struct speller s = { &arena, region->fortran, false };
  int *depths = GX_NEW (&arena, int, region->items.count);
  for (gx_id id = 0; id < region->items.count; id++)
    {
      const struct gx_item *item = &region->items.at[id];
      depths[id] = id ? depths[item->parent] + 1 : 0;
      if (item->expr && item->expr->symbol)
        continue;
      fprintf (out, "%4d:%-3d %*s%s%s%s", item->place.line, item->place.column,
               2 * depths[id], "", item->loop.directed ? "directed " : "",
               kinds[item->kind], item->name ? item->name : "");
      if (item->expr)
        fputs (spell (&s, item->expr, ANY), out);
      if (item->kind == GX_ITEM_UPDATE)
        fprintf (out, " %s", code_words[item->code]);
      for (gx_id i = 0; i < item->clauses.count; i++)
        dump_clause (out, &s, &item->clauses.at[i]);
      dump_iterations (out, &s, &item->loop);
      if (!id || item->kind == GX_ITEM_LOOP)
        dump_scalars (out, &arena, region, id);
      putc ('\n', out);
    }
  putc ('\n', out);
  gx_arena_release (&arena);
}
