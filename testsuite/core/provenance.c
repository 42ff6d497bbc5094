/* Provenance through arithmetic, memory and calls.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/provenance.h"
#include "build.h"
#include "check.h"

enum
{
  BODY = GX_EXIT_BLOCK + 1
};

static struct gx_unit unit;
static struct gx_summaries summaries;

static struct gx_function *
begin (int n_params)
{
  struct gx_function *fn = new_function (&unit, n_params, BODY + 1);
  gx_add_edge (fn, GX_ENTRY_BLOCK, BODY);
  gx_add_edge (fn, BODY, GX_EXIT_BLOCK);
  return fn;
}

static gx_id
end (struct gx_function *fn, gx_id result)
{
  finish (fn, result);
  gx_mark_compiled (&unit, unit.functions.count - 1);
  return unit.functions.count - 1;
}

static gx_id
object (struct gx_function *fn, enum gx_space space)
{
  return put (fn, GX_ENTRY_BLOCK, GX_OP_ADDRESS, 64,
              gx_add_object (fn, (struct gx_object){ .space = space }),
              GX_NONE, GX_NONE);
}

static gx_id
wide (struct gx_function *fn, enum gx_op op, gx_id a, gx_id b)
{
  return put (fn, BODY, op, 64, 0, a, b);
}

static gx_id
call (struct gx_function *fn, gx_id callee, gx_id a, gx_id b)
{
  return put (fn, BODY, GX_OP_CALL, 64, callee, a, b);
}

static struct gx_provenance
analyse (struct gx_function *fn)
{
  gx_update_summaries (&summaries, &unit);
  return gx_find_provenance (&fn->arena, fn, &summaries);
}

/* VARIABLE is the number of an object, or GX_NONE.  */

static void
expect (struct gx_function *fn, gx_id value, enum gx_sharing sharing,
        gx_id variable, const char *what)
{
  struct gx_provenance p = analyse (fn);
  gx_memory memory = gx_points_into (&p, value);
  check (gx_sharing_of (memory) == sharing
             && gx_only_variable (&p, memory) == variable,
         "%s", what);
}

static void
test_arithmetic (void)
{
  struct gx_function *fn = begin (1);
  gx_id first = object (fn, GX_SPACE_SHARED);
  gx_id second = object (fn, GX_SPACE_SHARED);
  gx_id global = parameter (fn, 64, 0), four = constant (fn, 64, 4);
  expect (fn, wide (fn, GX_OP_ADD, second, four), GX_MUST_BE_SHARED, 1,
          "an element is in its variable");
  expect (fn, wide (fn, GX_OP_ADD, global, four), GX_NOT_SHARED, GX_NONE,
          "a kernel's argument is not shared");
  gx_id counter
      = wide (fn, GX_OP_PHI, wide (fn, GX_OP_COPY, first, GX_NONE), four);
  gx_id next = wide (fn, GX_OP_ADD, four, counter);
  fn->insns.at[counter].operands[1] = next;
  expect (fn, next, GX_MUST_BE_SHARED, 0, "an integer counter stays in it");
  expect (fn, wide (fn, GX_OP_PHI, first, second), GX_MUST_BE_SHARED, GX_NONE,
          "either of two variables is shared");
  expect (fn, wide (fn, GX_OP_PHI, first, global), GX_MAY_BE_SHARED, GX_NONE,
          "a variable or an argument may be shared");
  expect (fn, wide (fn, GX_OP_ADD, next, wide (fn, GX_OP_SUB, global, first)),
          GX_MAY_BE_SHARED, GX_NONE,
          "a difference can lead out of a variable");
  gx_id window = object (fn, GX_SPACE_WINDOW);
  expect (fn, wide (fn, GX_OP_ADD, window, second), GX_MUST_BE_SHARED, 1,
          "a cast of the address space keeps the variable");
  expect (fn, wide (fn, GX_OP_ADD, window, four), GX_MUST_BE_SHARED, GX_NONE,
          "a number in that space is shared");

  gx_id loaded = wide (fn, GX_OP_LOAD, global, GX_NONE);
  expect (fn, loaded, GX_NOT_SHARED, GX_NONE,
          "a loaded pointer is not shared while nothing has escaped");
  put (fn, BODY, GX_OP_STORE, 0, 8, global, next);
  expect (fn, loaded, GX_MAY_BE_SHARED, GX_NONE, "and may be so after that");
  end (fn, GX_NONE);
}

static enum gx_sharing
written (struct gx_function *fn, gx_id insn)
{
  struct gx_provenance p = analyse (fn);
  return gx_sharing_of (gx_effect_of (&p, insn).pending);
}

/* It writes through its first argument, and returns its second.  */

static gx_id
make_callee (uint8_t sync)
{
  struct gx_function *fn = begin (2);
  gx_id to = parameter (fn, 64, 0), other = parameter (fn, 64, 1);
  put (fn, BODY, GX_OP_STORE, 0, 4, to, constant (fn, 32, 1));
  gx_id last = put (fn, BODY, GX_OP_PURE, 0, 0, GX_NONE, GX_NONE);
  fn->insns.at[last].sync = sync;
  return end (fn, other);
}

static void
test_calls (void)
{
  gx_id plain = make_callee (0), fencing = make_callee (GX_SYNC_FENCE);
  gx_id later = gx_add_function (&unit, "later");
  struct gx_function *fn = begin (1);
  fn->kind = GX_KERNEL;
  gx_id tile = object (fn, GX_SPACE_SHARED), global = parameter (fn, 64, 0);
  expect (fn, call (fn, plain, global, tile), GX_MUST_BE_SHARED, 0,
          "a callee returns its argument");
  check (written (fn, call (fn, plain, tile, global)) == GX_MUST_BE_SHARED,
         "a callee returns with a write pending");
  check (written (fn, call (fn, plain, global, tile)) == GX_NOT_SHARED,
         "only through the argument that it writes to");
  check (written (fn, call (fn, fencing, tile, global)) == GX_NOT_SHARED,
         "a callee that fences leaves none");
  gx_id unhanded = call (fn, later, global, GX_NONE);
  check (written (fn, unhanded) == GX_NOT_SHARED,
         "an unknown callee cannot reach a variable that has not escaped");
  check (written (fn, call (fn, later, tile, GX_NONE)) == GX_MAY_BE_SHARED,
         "an unknown callee writes to what it is handed");
  check (written (fn, unhanded) == GX_MAY_BE_SHARED, "and may keep it");
}

int
main (void)
{
  test_arithmetic ();
  test_calls ();
  gx_arena_release (&summaries.arena);
  gx_unit_release (&unit);
  return check_status ();
}
