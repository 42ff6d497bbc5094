/* Small programs for which the uniformity analysis must give exactly the right
   answer.  Blocks 0 and 1 are the entry and the exit.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "build.h"
#include "check.h"
#include "core/uniformity.h"

/* A question about the program in hand, and its answer.  */
struct expectation
{
  const char *name;
  gx_id function, probe;
  struct gx_variation variation;
};

static const struct gx_variation uniform = { 0, GX_STRIDE_CONSTANT, 0 };
static const struct gx_variation varying = { GX_LANE, GX_STRIDE_UNKNOWN, 0 };
static const struct gx_variation symbolic = { GX_LANE, GX_STRIDE_SYMBOLIC, 0 };

static const struct gx_object local
    = { .name = "local", .copies = GX_ALL_AXES, .traceable = true };

static struct gx_unit unit;
static GX_VEC (struct expectation) expectations;

static struct gx_variation
stride (int64_t step)
{
  return (struct gx_variation){ GX_LANE, GX_STRIDE_CONSTANT, step };
}

static void
expect (struct gx_function *fn, gx_id block, gx_id value,
        struct gx_variation variation, const char *name)
{
  struct expectation expectation = { name, 0, GX_NONE, variation };
  while (unit.functions.at[expectation.function] != fn)
    expectation.function++;
  expectation.probe = put (fn, block, GX_OP_PROBE, 0, 0, value, GX_NONE);
  flagged (fn, expectation.probe, GX_INSN_INTEGER | GX_INSN_SIGNED);
  GX_PUSH (&unit.arena, expectations, expectation);
}

static void
check_expectations (void)
{
  struct gx_uniformity *uniformity
      = gx_analyse_uniformity (&unit, (struct gx_uniformity_settings){ 0 });
  for (gx_id i = 0; i < expectations.count; i++)
    {
      const struct expectation *e = &expectations.at[i];
      struct gx_variation got = gx_use_variation (
          gx_model_of (uniformity, e->function), e->probe, 0);
      if (!check (got.axes == e->variation.axes
                      && got.stride == e->variation.stride
                      && got.step == e->variation.step,
                  "%s", e->name))
        printf ("got axes %d, kind of stride %d, step %lld\n", got.axes,
                (int) got.stride, (long long) got.step);
    }
  gx_uniformity_release (uniformity);
  gx_unit_release (&unit);
  expectations.count = expectations.capacity = 0;
}

/* A counter in HEADER, which has two edges in.  ENTRY is the first.  Return
   the next value, which the caller must bring to *PHI.  */

static gx_id
counter (struct gx_function *fn, gx_id header, gx_id *phi, gx_id zero)
{
  *phi = new_phi (fn, header, 2);
  fn->insns.at[*phi].operands[0] = zero;
  gx_id one = put (fn, header, GX_OP_CONST, 32, 1, GX_NONE, GX_NONE);
  gx_id next = binary (fn, header, GX_OP_ADD, *phi, one);
  fn->insns.at[*phi].operands[1] = next;
  return next;
}

/* 0 -> 1 and 2, uniformly; 2 -> 1 and 3, divergently; 3 -> 1.  */

static void
one_value_on_divergent_edges (void)
{
  struct gx_function *fn = new_function (&unit, 1, 4);
  gx_id lane = position (fn, GX_LANE), n = parameter (fn, 32, 0);
  gx_id a = constant (fn, 32, 1), b = constant (fn, 32, 2);
  gx_id b_again = constant (fn, 32, 2);
  gx_id edges[3] = { branch (fn, 0, n, a, 1, 2) };
  edges[1] = branch (fn, 2, lane, n, 1, 3);
  edges[2] = gx_add_edge (fn, 3, 1);

  const gx_id brought[3][3] = { { a, b, b }, { a, b, b_again }, { a, a, b } };
  gx_id phis[3];
  for (int i = 0; i < 3; i++)
    {
      phis[i] = new_phi (fn, 1, 3);
      for (int j = 0; j < 3; j++)
        bring (fn, edges[j], phis[i], brought[i][j]);
    }
  expect (fn, 1, phis[0], uniform, "divergent edges bring one value");
  expect (fn, 1, phis[1], uniform, "divergent edges bring equal constants");
  expect (fn, 1, phis[2], varying, "divergent edges bring two values");
  finish (fn, GX_NONE);
}

/* The loop is 2 -> 3 -> 2.  Threads leave by 2 -> 4 at different times, and
   by 3 -> 5 together.  Both lead on to 1.  */

static void
two_kinds_of_exit (void)
{
  struct gx_function *fn = new_function (&unit, 1, 6);
  gx_id lane = position (fn, GX_LANE), n = parameter (fn, 32, 0), i;
  gx_id zero = constant (fn, 32, 0), one = constant (fn, 32, 1);
  gx_add_edge (fn, 0, 2);
  counter (fn, 2, &i, zero);
  gx_id invariant = binary (fn, 2, GX_OP_MUL, n, n);
  gx_id address = binary (fn, 2, GX_OP_ADD, lane, n);
  flagged (fn, address, GX_INSN_NO_WRAP);
  expect (fn, 2, i, uniform, "a counter inside its loop");
  branch (fn, 2, lane, i, 4, 3);
  branch (fn, 3, i, n, 2, 5);

  expect (fn, 4, i, varying, "a counter after a divergent exit");
  expect (fn, 4, invariant, uniform, "an invariant after a divergent exit");
  expect (fn, 4, address, stride (1), "a stride after a divergent exit");
  expect (fn, 5, i, uniform, "a counter after the loop's uniform exit");
  gx_id phi = new_phi (fn, 1, 2);
  bring (fn, gx_add_edge (fn, 4, 1), phi, zero);
  bring (fn, gx_add_edge (fn, 5, 1), phi, one);
  expect (fn, 1, phi, varying,
          "constants where a uniform and a divergent exit meet");
  finish (fn, GX_NONE);
}

/* The loop 3 -> 4 -> 3 is inside 2 -> 3 -> 4 -> 5 -> 2.  Threads leave both at
   different times by 3 -> 6, which is a loop too.  */

static void
exit_from_two_loops (void)
{
  struct gx_function *fn = new_function (&unit, 1, 7);
  gx_id lane = position (fn, GX_LANE), n = parameter (fn, 32, 0), i, j, k;
  gx_id zero = constant (fn, 32, 0);
  gx_add_edge (fn, 0, 2);
  counter (fn, 2, &i, zero);
  gx_add_edge (fn, 2, 3);
  counter (fn, 3, &j, zero);
  branch (fn, 3, lane, binary (fn, 3, GX_OP_ADD, i, j), 6, 4);
  branch (fn, 4, j, n, 3, 5);
  expect (fn, 5, j, uniform, "the inner counter where its loop ends for all");
  gx_add_edge (fn, 5, 2);

  counter (fn, 6, &k, zero);
  expect (fn, 6, i, varying, "the outer counter in the loop after the exit");
  expect (fn, 6, j, varying, "the inner counter in the loop after the exit");
  expect (fn, 6, k, uniform, "that loop's own counter");
  branch (fn, 6, k, n, 6, 1);
  finish (fn, GX_NONE);
}

/* Threads enter the cycle 2 -> 3 -> 2 at both its blocks, and 3 is a loop of
   its own.  It ends by 2 -> 1.  */

static void
divergent_cycle (void)
{
  struct gx_function *fn = new_function (&unit, 1, 4);
  gx_id lane = position (fn, GX_LANE), n = parameter (fn, 32, 0);
  gx_id address = constant (fn, 64, 4096), one = constant (fn, 32, 1);
  gx_id phi = new_phi (fn, 3, 3);
  bring (fn, branch (fn, 0, lane, n, 2, 3) + 1, phi, n);

  gx_id loaded = put (fn, 2, GX_OP_LOAD, 32, 4, address, GX_NONE);
  expect (fn, 2, loaded, uniform, "a load in a divergent cycle");
  bring (fn, branch (fn, 2, loaded, n, 3, 1), phi, one);
  expect (fn, 3, phi, varying,
          "a loop's header that is also an entry of a divergent cycle");
  bring (fn, branch (fn, 3, one, n, 3, 2), phi, phi);
  expect (fn, 1, loaded, varying, "a load after a divergent cycle");
  finish (fn, GX_NONE);
}

static struct gx_function *
straight_function (int n_params)
{
  struct gx_function *fn = new_function (&unit, n_params, 2);
  gx_add_edge (fn, 0, 1);
  return fn;
}

static gx_id
widen (struct gx_function *fn, enum gx_op op, gx_id value)
{
  return put (fn, 0, op, 64, 0, value, GX_NONE);
}

static void
arithmetic (void)
{
  struct gx_function *fn = straight_function (1);
  gx_id lane = position (fn, GX_LANE), n = parameter (fn, 32, 0);
  gx_id t = binary (fn, 0, GX_OP_MUL, lane, lane);
  gx_id sum = binary (fn, 0, GX_OP_ADD, t, n);
  expect (fn, 0, sum, varying, "t + n");
  expect (fn, 0, binary (fn, 0, GX_OP_SUB, sum, t), uniform, "(t + n) - t");

  gx_id wraps = binary (fn, 0, GX_OP_ADD, lane, n);
  gx_id exact = binary (fn, 0, GX_OP_ADD, lane, n);
  gx_id index = widen (fn, GX_OP_SIGN_EXTEND, exact);
  flagged (fn, exact, GX_INSN_NO_WRAP);
  expect (fn, 0, binary (fn, 0, GX_OP_MUL, index, constant (fn, 64, 8)),
          stride (8), "a widened sum that cannot wrap");
  expect (fn, 0,
          binary (fn, 0, GX_OP_MUL, index, widen (fn, GX_OP_SIGN_EXTEND, n)),
          symbolic, "the lane times an argument");
  expect (fn, 0, wraps, varying, "a sum that may wrap");
  expect (fn, 0, widen (fn, GX_OP_SIGN_EXTEND, wraps), varying,
          "a widened sum that may wrap");
  expect (fn, 0, widen (fn, GX_OP_ZERO_EXTEND, exact), varying,
          "a signed sum, widened as unsigned");
  finish (fn, GX_NONE);
}

static gx_id
scalar_copy (struct gx_function *fn, gx_id value)
{
  gx_id copy = put (fn, 0, GX_OP_COPY, 32, 0, value, GX_NONE);
  fn->insns.at[copy].drops = GX_LANE;
  return copy;
}

static void
copies_that_drop_the_lane (void)
{
  struct gx_function *fn = straight_function (0);
  gx_id lane = position (fn, GX_LANE);
  gx_id t = binary (fn, 0, GX_OP_MUL, lane, lane);
  expect (fn, 0, binary (fn, 0, GX_OP_SUB, t, scalar_copy (fn, t)), varying,
          "t less one lane's t");
  gx_id scalar = scalar_copy (fn, position (fn, GX_WORKER));
  expect (fn, 0, binary (fn, 0, GX_OP_SUB, scalar, scalar_copy (fn, scalar)),
          uniform, "a scalar less its copy");
  finish (fn, GX_NONE);
}

/* Two vector loops in a row.  */

static void
two_forks (bool keep)
{
  struct gx_function *fn = straight_function (0);
  fn->entry_axes = GX_GANG;
  fn->joins_keep_values = keep;
  put (fn, 0, GX_OP_FORK, 0, GX_AXIS_LANE, GX_NONE, GX_NONE);
  gx_id lane = position (fn, GX_LANE);
  put (fn, 0, GX_OP_JOIN, 0, GX_AXIS_LANE, GX_NONE, GX_NONE);
  if (!keep)
    expect (fn, 0, lane, uniform, "the lane after a join");
  put (fn, 0, GX_OP_FORK, 0, GX_AXIS_LANE, GX_NONE, GX_NONE);
  expect (fn, 0, lane, keep ? stride (1) : uniform,
          keep ? "a value kept for the next fork"
               : "a value broadcast at the next fork");
  put (fn, 0, GX_OP_JOIN, 0, GX_AXIS_LANE, GX_NONE, GX_NONE);
  finish (fn, GX_NONE);
}

static void
broadcast_values (void)
{
  two_forks (false);
}

static void
kept_values (void)
{
  two_forks (true);
}

static void
results_by_call (void)
{
  struct gx_function *fn = straight_function (1), *f = straight_function (2);
  gx_id x = parameter (f, 32, 0);
  expect (f, 0, x, symbolic, "a parameter that one call makes vary");
  finish (f, binary (f, 0, GX_OP_MUL, x, x));

  gx_id lane = position (fn, GX_LANE), n = parameter (fn, 32, 0);
  expect (fn, 0, put (fn, 0, GX_OP_CALL, 32, 1, n, n), uniform, "f (n, n)");
  expect (fn, 0, put (fn, 0, GX_OP_CALL, 32, 1, lane, n), varying,
          "f (lane, n)");
  expect (fn, 0, put (fn, 0, GX_OP_CALL, 32, 1, n, lane), uniform,
          "f (n, lane), which ignores the lane");
  finish (fn, GX_NONE);
}

static gx_id
field (struct gx_function *fn, gx_id base, int64_t offset)
{
  return binary (fn, 0, GX_OP_ADD, base, constant (fn, 64, offset));
}

static gx_id
load (struct gx_function *fn, gx_id address)
{
  return put (fn, 0, GX_OP_LOAD, 32, 4, address, GX_NONE);
}

/* The kernel passes { n, lane, n } by reference, and f writes the last.  */

static void
values_by_reference (void)
{
  struct gx_function *fn = straight_function (1), *f = straight_function (1);
  gx_id p = flagged (f, parameter (f, 64, 0), GX_INSN_POINTER);
  gx_id first = load (f, p);
  expect (f, 0, first, uniform, "a uniform value by reference");
  expect (f, 0, load (f, field (f, p, 4)), stride (1),
          "a stride by reference");
  put (f, 0, GX_OP_STORE, 0, 4, field (f, p, 8), position (f, GX_LANE));
  finish (f, first);

  fn->entry_axes = GX_LANE;
  gx_add_object (fn, local);
  gx_id lane = position (fn, GX_LANE), n = parameter (fn, 32, 0);
  gx_id s = put (fn, 0, GX_OP_ADDRESS, 64, 0, GX_NONE, GX_NONE);
  for (int64_t offset = 0; offset < 12; offset += 4)
    put (fn, 0, GX_OP_STORE, 0, 4, field (fn, s, offset),
         offset == 4 ? lane : n);
  expect (fn, 0, load (fn, s), uniform, "a field beside one that varies");
  expect (fn, 0, put (fn, 0, GX_OP_CALL, 32, 1, s, GX_NONE), uniform,
          "the result of a call by reference");
  expect (fn, 0, load (fn, field (fn, s, 8)), varying,
          "a field that the callee wrote");
  finish (fn, GX_NONE);
}

/* The kernel passes an object to f, and f to g, which stores the lane.  */

static void
write_two_calls_down (void)
{
  struct gx_function *fn = straight_function (0), *f = straight_function (1);
  struct gx_function *g = straight_function (1);
  gx_id q = flagged (g, parameter (g, 64, 0), GX_INSN_POINTER);
  put (g, 0, GX_OP_STORE, 0, 4, q, position (g, GX_LANE));
  finish (g, GX_NONE);

  gx_id p = flagged (f, parameter (f, 64, 0), GX_INSN_POINTER);
  put (f, 0, GX_OP_CALL, 0, 2, p, GX_NONE);
  expect (f, 0, load (f, p), varying, "a reference that a callee wrote");
  finish (f, GX_NONE);

  fn->entry_axes = GX_LANE;
  gx_add_object (fn, local);
  gx_id x = put (fn, 0, GX_OP_ADDRESS, 64, 0, GX_NONE, GX_NONE);
  put (fn, 0, GX_OP_STORE, 0, 4, x, constant (fn, 32, 0));
  put (fn, 0, GX_OP_CALL, 0, 1, x, GX_NONE);
  expect (fn, 0, load (fn, x), varying, "an object written two calls down");
  finish (fn, GX_NONE);
}

int
main (void)
{
  static void (*const programs[]) (void) = { one_value_on_divergent_edges,
                                             two_kinds_of_exit,
                                             exit_from_two_loops,
                                             divergent_cycle,
                                             arithmetic,
                                             copies_that_drop_the_lane,
                                             broadcast_values,
                                             kept_values,
                                             results_by_call,
                                             values_by_reference,
                                             write_two_calls_down };
  for (size_t i = 0; i < sizeof programs / sizeof *programs; i++)
    {
      programs[i]();
      check_expectations ();
    }
  return check_status ();
}
