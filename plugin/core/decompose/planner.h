/* The state that the phases of decomposition share.  For each web:

     1. webs.c       finds it, and any operation that forbids a change;
     2. partition.c  cuts its values into parts;
     3. lower.c      turns each operation into steps on parts, using
        slices.c     for bits that move between parts, and
        select.c     for conditions and selects;
     4. needs.c      removes dead steps, and finds uninitialised reads;
     5. schedule.c   orders the steps to keep few values live;
     6. cost.c       measures the web before and after.

   plan.c runs the phases, and decides whether the change pays.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_DECOMPOSE_PLANNER_H
#define GX_CORE_DECOMPOSE_PLANNER_H

#include "core/decompose.h"

enum
{
  GX_REGISTER_BYTES = 4
};

/* What is known of a value while its web is planned.  */
struct gx_vector_state
{
  gx_id index; /* Among the values of its web.  */
  gx_id first_part, n_parts;
  int32_t *widths; /* For the leader of values that are cut alike: by element,
                      the bits of the part that holds it.  */
  bool framed;     /* Stock GCC keeps it in the frame.  */
};

/* What is known of a part while operations are lowered.  */
struct gx_part_state
{
  gx_id step; /* Its content; for a local, only within BLOCK.  */
  gx_id block;
  gx_id get, set; /* For a local: its steps in BLOCK, or GX_NONE.  */
};

/* STEP is at some time the content of PART.  */
struct gx_holding
{
  gx_id part, step;
};

/* What cost.c notes of a block.  A mark is valid if it equals the stamp.  */
struct gx_block_state
{
  gx_id first, end, cursor; /* Positions.  */
  int64_t placed, mentions, defines, live_in, live_out;
};

struct gx_planner
{
  struct gx_vector_function *fn;
  struct gx_graph flow;
  gx_id n_webs;
  struct gx_groups web_values, web_ops;
  struct gx_vector_state *values;
  gx_id *alike; /* Union-find over values.  */
  struct gx_block_state *blocks;
  int64_t stamp;

  /* By operation: the registers that the webs to be split hold there.
     A web is taken to hold its peak from its first operation to its last.  */
  int64_t *held;

  /* The current web.  */
  struct gx_web_plan *plan;
  int32_t grain; /* The elements in a part of a long vector, or 0 for one.  */
  gx_id op;      /* The one being lowered.  */
  struct gx_part_state *parts;
  GX_VEC (struct gx_holding) holdings;
  gx_id_vec ranks;      /* By step: which part of a vector it is, in order.  */
  gx_id_vec follows;    /* By step: a GET that must come first, or GX_NONE.  */
  struct gx_graph uses; /* From each step to those that use it.  */
};

#define GX_FOR_WEB_OPS(op, p)                                                 \
  for (const gx_id *op##_at = (p)->plan->ops,                                 \
                   *op##_end = op##_at + (p)->plan->n_ops;                    \
       op##_at < op##_end; op##_at++)                                         \
    for (const struct gx_vector_op *(op) = &(p)->fn->ops.at[*op##_at]; (op);  \
         (op) = NULL)

static inline const struct gx_vector *
gx_vector_at (const struct gx_planner *p, gx_id value)
{
  return &p->fn->values.at[value];
}

/* The pointer holds until the next step is added.  */
static inline struct gx_web_step *
gx_step_at (const struct gx_planner *p, gx_id step)
{
  return &p->plan->steps.at[step];
}

static inline bool
gx_same_shape_p (struct gx_shape a, struct gx_shape b)
{
  return a.element == b.element && a.bits == b.bits && a.count == b.count;
}

static inline struct gx_shape
gx_raw_shape (int64_t bits)
{
  return (struct gx_shape){ GX_RAW, (int32_t) bits, 0 };
}

static inline struct gx_shape
gx_element_shape (struct gx_shape shape)
{
  return (struct gx_shape){ shape.element, shape.bits, 0 };
}

/* webs.c.  Note in the plan the first reason, if any, to leave it alone.  */
void gx_check_web (struct gx_planner *p);

/* partition.c.  */
void gx_partition (struct gx_planner *p);

/* The shape in which a vector of SHAPE is computed.  */
struct gx_shape gx_grain_shape (const struct gx_planner *p,
                                struct gx_shape shape);

/* The part of VALUE that holds the bit at OFFSET.  */
gx_id gx_part_at (const struct gx_planner *p, gx_id value, int64_t offset);

/* slices.c.  A slice is BITS bits of the result of STEP.  */
struct gx_slice
{
  gx_id step;
  int32_t offset, bits;
};
typedef GX_VEC (struct gx_slice) gx_slices;

gx_id gx_add_step (struct gx_planner *p, enum gx_step_code code,
                   struct gx_shape shape, gx_id n_operands,
                   const gx_id *operands);
gx_id gx_add_step_at (struct gx_planner *p, enum gx_step_code code,
                      struct gx_shape shape, gx_id operand, int64_t offset);
gx_id gx_cast (struct gx_planner *p, gx_id step, struct gx_shape shape);
gx_id gx_read_part (struct gx_planner *p, gx_id part);

/* Append to SLICES all of STEP, or the bits of SPAN.  */
void gx_push_step (struct gx_planner *p, gx_slices *slices, gx_id step);
void gx_push_span (struct gx_planner *p, gx_slices *slices,
                   struct gx_span span);

/* The bits of VALUE from OFFSET on, in SHAPE.  */
gx_id gx_fetch (struct gx_planner *p, gx_id value, int64_t offset,
                struct gx_shape shape);

/* Let SLICES be what the current operation writes to its result.  */
void gx_define (struct gx_planner *p, gx_slices slices);

/* select.c.  CODE is that of AND, IOR or XOR.  */
gx_id gx_logic (struct gx_planner *p, enum gx_step_code code, gx_id a,
                gx_id b);
gx_id gx_invert (struct gx_planner *p, gx_id a);
gx_id gx_select (struct gx_planner *p, gx_id condition, gx_id a, gx_id b);

/* The other phases, on the current web.  */
void gx_lower (struct gx_planner *p);
void gx_find_needs (struct gx_planner *p);
void gx_schedule (struct gx_planner *p);
void gx_measure_before (struct gx_planner *p);
void gx_measure_after (struct gx_planner *p);

#endif
