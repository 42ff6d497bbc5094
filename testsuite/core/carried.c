/* The test for loop-carried dependences, against enumeration.

   Each seed gives a nest of up to three loops over one array, in the host's
   model.  An interpreter runs it for several values of its invariants, and
   notes which iterations of the tested loop touch each element.  "Independent"
   must hold in every run, and a witness must happen in the run with its own
   values.

   Usage: carried [COUNT [FIRST-SEED]]

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/carried.h"
#include "check.h"
#include "random/dice.h"

#include <string.h>

/* The variables: the indices, the invariants, and a scalar of the loop.  */
enum
{
  DEPTH = 3,
  N = DEPTH,
  M,
  K,
  T,
  VARIABLES
};

#define MAX_TOUCHES 20000

struct nest
{
  struct gx_arena arena;
  struct dice dice;
  struct gx_host_region region;
  struct gx_symbol symbols[VARIABLES], array;
  gx_id open, loops[DEPTH];
  int depth; /* Of the loops that are open.  */
  int rank;
  bool affine;   /* It has nothing but sums of multiples, and i * n + j.  */
  bool assigned; /* T has a value.  */
  const struct gx_expr *last[2]; /* The subscripts of the last access.  */
};

/* Return KIND of X and Y, or of X alone, in a type of BITS.  */

static const struct gx_expr *
typed (struct nest *n, enum gx_expr_kind kind, int bits, bool is_unsigned,
       const struct gx_expr *x, const struct gx_expr *y)
{
  return gx_make_expr (
      &n->arena,
      (struct gx_expr){ .kind = kind,
                        .bits = bits,
                        .wraps = is_unsigned,
                        .is_unsigned = is_unsigned,
                        .name = !y && bits < 32 ? "narrow" : NULL,
                        .n_operands = y ? 2 : 1,
                        .operands = (const struct gx_expr *[]){ x, y } });
}

#define NUMBER(value) gx_constant_expr (&n->arena, value)
#define OP(kind, x, y) typed (n, GX_EXPR_##kind, 32, false, x, y)

static const struct gx_expr *
named (struct nest *n, const struct gx_symbol *symbol)
{
  return gx_make_expr (
      &n->arena, (struct gx_expr){ .kind = GX_EXPR_SYMBOL, .symbol = symbol });
}

static const struct gx_expr *
some_index (struct nest *n)
{
  return named (n, &n->symbols[roll (&n->dice, n->depth)]);
}

static const struct gx_expr *
some_invariant (struct nest *n)
{
  return named (n, &n->symbols[N + roll (&n->dice, 3)]);
}

/* Return X, changed by an operation that is not affine.  */

static const struct gx_expr *
distort (struct nest *n, const struct gx_expr *x)
{
  static const enum gx_expr_kind kinds[]
      = { GX_EXPR_DIV, GX_EXPR_MOD, GX_EXPR_SHR, GX_EXPR_AND, GX_EXPR_XOR,
          GX_EXPR_IOR, GX_EXPR_MIN, GX_EXPR_MAX, GX_EXPR_SHL };
  n->affine = false;
  int64_t small = 1 + roll (&n->dice, 7);
  enum gx_expr_kind kind = kinds[roll (&n->dice, LENGTH (kinds))];
  bool is_unsigned = chance (&n->dice, 50);
  switch (roll (&n->dice, 7))
    {
    case 0:
      return OP (MUL, x, some_index (n));
    case 1:
      return typed (n, GX_EXPR_CONVERT, 8, is_unsigned,
                    OP (MUL, x, NUMBER (16 * small)), NULL);
    case 2:
      return typed (n, GX_EXPR_MUL, 32, true,
                    typed (n, GX_EXPR_CONVERT, 32, true, x, NULL),
                    NUMBER (small << 29));
    case 3:
      return typed (n, GX_EXPR_MUL, 64, true, x,
                    NUMBER (INT64_C (1) << (55 + small)));
    default:
      return typed (n, kind, 32, false, x,
                    kind >= GX_EXPR_AND && is_unsigned ? some_invariant (n)
                                                       : NUMBER (small));
    }
}

static const struct gx_expr *
make_subscript (struct nest *n)
{
  const struct gx_expr *x = some_index (n);
  int shape = roll (&n->dice, 10);
  if (shape < 3)
    {
      /* As if the array had the extents of the loops.  */
      x = named (n, &n->symbols[0]);
      for (int d = 1; d < n->depth; d++)
        {
          const struct gx_expr *extent
              = chance (&n->dice, 90)
                    ? n->region.items.at[n->loops[d]].loop.bound
                    : some_invariant (n);
          x = OP (ADD, OP (MUL, x, extent), named (n, &n->symbols[d]));
        }
    }
  else if (shape < 6)
    for (int terms = roll (&n->dice, 3); terms > 0; terms--)
      {
        const struct gx_expr *factor = NUMBER (roll (&n->dice, 9) - 3);
        x = OP (ADD, OP (MUL, x, factor), some_index (n));
      }
  else if (shape == 6 && n->assigned)
    x = named (n, &n->symbols[T]);
  if (chance (&n->dice, 10))
    x = OP (SUB, some_invariant (n), x);
  return chance (&n->dice, 12) ? distort (n, x) : x;
}

static gx_id
add_item (struct nest *n, struct gx_item item)
{
  item.parent = n->open;
  item.end = n->region.items.count + 1;
  gx_id id = GX_PUSH (&n->arena, n->region.items, item);
  for (gx_id up = n->open; up != GX_NONE; up = n->region.items.at[up].parent)
    n->region.items.at[up].end = id + 1;
  return id;
}

/* Add a write of VALUE to the variable V.  */

static void
add_assignment (struct nest *n, int v, const struct gx_expr *value)
{
  add_item (n, (struct gx_item){ .kind = GX_ITEM_WRITE,
                                 .expr = named (n, &n->symbols[v]),
                                 .value = value });
}

/* Add an access of KIND, most often near the last.  */

static void
add_access (struct nest *n, enum gx_item_kind kind)
{
  const struct gx_expr *operands[3] = { named (n, &n->array) };
  if (chance (&n->dice, 15))
    {
      add_assignment (n, T, make_subscript (n));
      n->assigned = true;
    }
  for (int d = 0; d < n->rank; d++)
    {
      if (!n->last[d] || chance (&n->dice, 25))
        n->last[d] = make_subscript (n);
      operands[1 + d] = chance (&n->dice, 70)
                            ? n->last[d]
                            : typed (n, GX_EXPR_ADD, 64, true, n->last[d],
                                     NUMBER (roll (&n->dice, 7) - 3));
    }
  add_item (n, (struct gx_item){
                   .kind = kind,
                   .expr = gx_make_expr (
                       &n->arena, (struct gx_expr){ .kind = GX_EXPR_ELEMENT,
                                                    .n_operands = 1 + n->rank,
                                                    .operands = operands }) });
}

static void
open_loop (struct nest *n)
{
  const struct gx_expr *low = NUMBER (chance (&n->dice, 25));
  const struct gx_expr *high = chance (&n->dice, 70)
                                   ? some_invariant (n)
                                   : NUMBER (1 + roll (&n->dice, 8));
  if (chance (&n->dice, 15))
    low = n->depth ? some_index (n) : some_invariant (n);
  else if (n->depth && chance (&n->dice, 10))
    high = some_index (n);
  int64_t step = chance (&n->dice, 80) ? 1 : 2 + roll (&n->dice, 2);
  bool inclusive = chance (&n->dice, 25);
  struct gx_iterations it = { &n->symbols[n->depth],
                              low,
                              high,
                              NUMBER (step),
                              inclusive ? GX_CODE_LE : GX_CODE_LT,
                              false };
  if (chance (&n->dice, 15))
    it = (struct gx_iterations){
      it.index, high, low, NUMBER (-step), inclusive ? GX_CODE_GE : GX_CODE_GT,
      false
    };
  add_assignment (n, n->depth, it.first);
  n->open = add_item (n, (struct gx_item){ .kind = GX_ITEM_LOOP, .loop = it });
  add_assignment (n, n->depth, NULL);
  n->loops[n->depth++] = n->open;
}

static void
make_nest (struct nest *n, uint64_t seed)
{
  static const char *const names[] = { "i", "j", "l", "n", "m", "k", "t" };
  *n = (struct nest){ .dice = make_dice (seed),
                      .open = GX_NONE,
                      .affine = true,
                      .array = { .name = "a", .aliases = GX_ALIASES_NONE } };
  for (int v = 0; v < VARIABLES; v++)
    n->symbols[v] = (struct gx_symbol){
      .name = names[v], .scalar = true, .aliases = GX_ALIASES_NONE, .bits = 32
    };
  n->rank = 1 + chance (&n->dice, 35);
  n->open = add_item (n, (struct gx_item){ .kind = GX_ITEM_FUNCTION });
  for (int depth = 1 + roll (&n->dice, DEPTH); n->depth < depth;)
    {
      open_loop (n);
      if (n->depth < depth && chance (&n->dice, 15))
        add_access (n, GX_ITEM_READ);
    }
  for (int more = roll (&n->dice, 3); more > 0; more--)
    add_access (n, chance (&n->dice, 75) ? GX_ITEM_READ : GX_ITEM_UPDATE);
  add_access (n, GX_ITEM_WRITE);
}

/* One access, as the interpreter has seen it.  */
struct touch
{
  int64_t key[3]; /* The run of the tested loop, and the subscripts.  */
  int64_t values[VARIABLES];
  gx_id item;
};

struct run
{
  const struct nest *nest;
  int level;                               /* Of the tested loop.  */
  const struct gx_iteration_pair *witness; /* Run only its iterations.  */
  int64_t values[VARIABLES], runs;
  int count;
  struct touch touches[MAX_TOUCHES];
};

/* NOLINTBEGIN(misc-no-recursion): the nests and expressions are small.  */

static int64_t
evaluate (const struct run *r, const struct gx_expr *e)
{
  if (!e->n_operands)
    return e->symbol ? r->values[e->symbol - r->nest->symbols] : e->value;
  int64_t x = evaluate (r, e->operands[0]);
  int64_t y = e->n_operands > 1 ? evaluate (r, e->operands[1]) : 1;
  uint64_t results[] = { [GX_EXPR_ADD] = (uint64_t) x + (uint64_t) y,
                         [GX_EXPR_SUB] = (uint64_t) x - (uint64_t) y,
                         [GX_EXPR_MUL] = (uint64_t) x * (uint64_t) y,
                         [GX_EXPR_DIV] = (uint64_t) (y > 0 ? x / y : 0),
                         [GX_EXPR_MOD] = (uint64_t) (y > 0 ? x % y : 0),
                         [GX_EXPR_SHL] = (uint64_t) x << (y & 63),
                         [GX_EXPR_SHR] = (uint64_t) (x >> (y & 63)),
                         [GX_EXPR_AND] = (uint64_t) (x & y),
                         [GX_EXPR_IOR] = (uint64_t) (x | y),
                         [GX_EXPR_XOR] = (uint64_t) (x ^ y),
                         [GX_EXPR_MIN] = (uint64_t) (x < y ? x : y),
                         [GX_EXPR_MAX] = (uint64_t) (x > y ? x : y),
                         [GX_EXPR_CONVERT] = (uint64_t) x };

  /* A signed operation is exact: a valid program does not overflow.  */
  int spare = e->wraps || e->kind == GX_EXPR_CONVERT ? 64 - e->bits : 0;
  uint64_t high = results[e->kind] << spare;
  return e->is_unsigned ? (int64_t) (high >> spare) : (int64_t) high >> spare;
}

static bool
goes_on_p (enum gx_code test, int64_t index, int64_t bound)
{
  return index == bound
             ? test == GX_CODE_LE || test == GX_CODE_GE
             : (index < bound) == (test == GX_CODE_LT || test == GX_CODE_LE);
}

/* Whether R is to run the iteration in which INDEX has VALUE.  */

static bool
wanted_p (const struct run *r, const struct gx_symbol *index, int64_t value)
{
  if (!r->witness)
    return true;
  gx_binding_vec lists[]
      = { r->witness->write, r->witness->other, r->witness->given };
  for (int k = 0; k < LENGTH (lists); k++)
    for (gx_id i = 0; i < lists[k].count; i++)
      if (lists[k].at[i].expr->symbol == index
          && lists[k].at[i].value == value)
        return true;
  return false;
}

/* Run the items that the item PARENT holds.  */

static void
execute (struct run *r, gx_id parent)
{
  const struct gx_item *items = r->nest->region.items.at;
  gx_id tested = r->nest->loops[r->level];
  for (gx_id id = parent + 1; id < items[parent].end; id = items[id].end)
    {
      const struct gx_item *item = &items[id];
      if (item->kind == GX_ITEM_LOOP)
        {
          r->runs += id == tested;
          for (int64_t *index
               = &r->values[item->loop.index - r->nest->symbols];
               goes_on_p (item->loop.test, *index,
                          evaluate (r, item->loop.bound));
               *index += item->loop.step->value)
            if (wanted_p (r, item->loop.index, *index))
              execute (r, id);
        }
      else if (item->value)
        r->values[item->expr->symbol - r->nest->symbols]
            = evaluate (r, item->value);
      else if (!item->expr->symbol && id > tested && r->count < MAX_TOUCHES)
        {
          struct touch *touch = &r->touches[r->count++];
          *touch = (struct touch){ .key = { r->runs }, .item = id };
          for (int d = 1; d < item->expr->n_operands; d++)
            touch->key[d] = evaluate (r, item->expr->operands[d]);
          memcpy (touch->values, r->values, sizeof r->values);
        }
    }
}

/* NOLINTEND(misc-no-recursion) */

static int
compare_touches (const void *a, const void *b)
{
  return memcmp (a, b, sizeof ((struct touch *) 0)->key);
}

/* Whether TOUCH has the values of BINDINGS.  */

static bool
bound_p (const struct run *r, const struct touch *touch,
         gx_binding_vec bindings)
{
  for (gx_id i = 0; i < bindings.count; i++)
    if (touch->values[bindings.at[i].expr->symbol - r->nest->symbols]
        != bindings.at[i].value)
      return false;
  return true;
}

/* Run the nest with the invariants that R has.  Return whether two iterations
   conflict; or, unless C is null, whether the two of its witness do.  */

static bool
conflict_happens_p (struct run *r, const struct gx_conflict *c)
{
  r->count = 0;
  r->witness = c ? c->witness : NULL;
  execute (r, 0);
  qsort (r->touches, (size_t) r->count, sizeof *r->touches, compare_touches);
  const struct touch *group = r->touches, *end = r->touches + r->count;
  for (const struct touch *x = group; x < end; x++)
    {
      group = compare_touches (group, x) ? x : group;
      if (r->nest->region.items.at[x->item].kind == GX_ITEM_READ
          || (c
              && (x->item != c->write || !bound_p (r, x, c->witness->write)
                  || !bound_p (r, x, c->witness->given))))
        continue;
      for (const struct touch *y = group; y < end && !compare_touches (x, y);
           y++)
        if (x->values[r->level] != y->values[r->level]
            && (!c
                || (y->item == c->other && bound_p (r, y, c->witness->other))))
          return true;
    }
  return false;
}

/* Whether some of a few runs of the nest N has a conflict.  */

static bool
sampled_conflict_p (struct run *r, struct nest *n)
{
  for (int sample = 0; sample < 12; sample++)
    {
      for (int v = N; v <= K; v++)
        r->values[v] = sample ? roll (&n->dice, 10) - 2 : 6;
      if (conflict_happens_p (r, NULL))
        return true;
    }
  return false;
}

static bool
true_witness_p (struct run *r, const struct gx_conflict *c)
{
  for (int v = N; v <= K; v++)
    r->values[v] = 0;
  for (gx_id i = 0; i < c->witness->given.count; i++)
    r->values[c->witness->given.at[i].expr->symbol - r->nest->symbols]
        = c->witness->given.at[i].value;
  return conflict_happens_p (r, c);
}

int
main (int argc, char **argv)
{
  static struct run run;
  static struct nest nest;
  long count = argc > 1 ? strtol (argv[1], NULL, 10) : 5000;
  long first = argc > 2 ? strtol (argv[2], NULL, 10) : 1;

  /* By whether the nest is affine: the answers, then the unknown loops in
     which no run had a conflict.  */
  long tally[2][4] = { { 0 } }, false_proofs = 0, false_witnesses = 0;
  for (long seed = first; seed < first + count; seed++)
    {
      make_nest (&nest, (uint64_t) seed);
      run.nest = &nest;
      run.level = roll (&nest.dice, nest.depth);
      struct gx_carried found = gx_test_loop (
          &nest.arena, gx_index_uses (&nest.arena, &nest.region),
          nest.loops[run.level]);
      bool wrong = false;
      tally[nest.affine][found.answer]++;
      if (found.answer == GX_CARRIED_DEPENDENT)
        false_witnesses += wrong = !true_witness_p (&run, found.conflicts.at);
      else if (found.answer == GX_CARRIED_INDEPENDENT)
        false_proofs += wrong = sampled_conflict_p (&run, &nest);
      else
        tally[nest.affine][3] += !sampled_conflict_p (&run, &nest);
      if (wrong)
        {
          printf ("seed %ld, loop %d, answer %d:\n", seed, run.level,
                  found.answer);
          gx_dump_host_region (stdout, &nest.region);
        }
      gx_arena_release (&nest.arena);
    }

  for (int affine = 1; affine >= 0; affine--)
    printf (
        "%s: %ld independent, %ld dependent, %ld unknown, of which %ld had "
        "no conflict\n",
        affine ? "affine" : "others", tally[affine][0], tally[affine][1],
        tally[affine][2], tally[affine][3]);
  check (!false_proofs, "no loop is falsely independent");
  check (!false_witnesses, "no witness is false");
  check (tally[1][0] > count / 10 && tally[1][1] > count / 10
             && tally[0][0] > count / 100 && tally[0][1] > count / 100,
         "both answers are common");
  check (tally[1][3] * 20 < tally[1][0],
         "few independent affine loops are unknown");
  return check_status ();
}
