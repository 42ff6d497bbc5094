/* Vector and select decomposition: plan how to compute generic vectors in
   parts that fit the device's registers.

   GCC's own vector lowering splits the arithmetic, but leaves a vector that no
   register holds in the stack frame at each PHI, load and store.  This splits
   those too.  The caller describes a function's vectors as values and
   operations.  Values that operations connect form a web.  For each web the
   planner either declines, or gives the steps that replace its operations:

       v = PHI <0, w>                   v0 = PHI <0, w0>
       t = *p                    =>     t0 = p[0]
       w = v + t                        w0 = v0 + t0
       x = v[0]                         x = v0

   decompose/planner.h lists the phases.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_DECOMPOSE_H
#define GX_CORE_DECOMPOSE_H

#include "core/decompose/record.h"
#include "core/graph.h"
#include "core/launch.h"

enum
{
  GX_MAX_ELEMENTS = 1024, /* Of a vector that is split.  */
  GX_MAX_CHOICES = 16,    /* For a variable index, which becomes selects.  */
  GX_MAX_PART_BITS = 64   /* Of elements that are merged.  */
};

/* The types of element that the planner knows.  */
enum
{
  GX_RAW = -1,  /* An unsigned integer.  */
  GX_TRUTH = -2 /* The result of a comparison; it counts as one bit.  */
};

struct gx_shape
{
  gx_id element; /* One of the above, or the caller's number for a type.  */
  int32_t bits;  /* Of one element.  */
  int32_t count; /* Of elements; 0 for a scalar.  */
};

static inline int64_t
gx_shape_bits (struct gx_shape shape)
{
  return (int64_t) shape.bits * (shape.count ? shape.count : 1);
}

enum gx_vector_kind
{
  GX_VECTOR_NAME,  /* One operation defines it.  */
  GX_VECTOR_LOCAL, /* A variable that only operations read and write.  */
  GX_VECTOR_KEPT,  /* An operation defines it for other code, so whole.  */
  GX_VECTOR_GIVEN, /* Other code defines it.  */
  GX_VECTOR_CONSTANT,
  GX_VECTOR_ZEROS,
  GX_VECTOR_ONES,
  GX_VECTOR_UNDEFINED
};

/* A vector, or a scalar that is kept or given.  Each mention of a scalar or a
   constant is a value of its own, so that it links no webs.  */
struct gx_vector
{
  enum gx_vector_kind kind;
  struct gx_shape shape;
  gx_id since;    /* If given: the first operation that can use it.  */
  bool in_memory; /* No register of the device can hold it whole.  */
  bool in_simt;   /* It is written inside a SIMT region.  */
};

/* BITS bits of VALUE, from bit OFFSET on.  */
struct gx_span
{
  gx_id value;
  gx_id block; /* For an operand of a PHI: where it comes from.  */
  int64_t offset, bits;
};

enum gx_vector_code
{
  GX_VECTOR_PHI,
  GX_VECTOR_GATHER, /* The operands' bits, one after the other: any copy, cast,
                       constructor, constant shuffle, read or write.  */
  GX_VECTOR_LOAD,
  GX_VECTOR_STORE,
  GX_VECTOR_PICK,  /* For each index in the last operand, that element of the
                      others, modulo their number.  */
  GX_VECTOR_PLACE, /* Operand 0 with operand 1 at the index in operand 2.  */

  /* Element by element; a scalar operand goes to each.  */
  GX_VECTOR_MAP, /* Any function that only the caller knows.  */
  GX_VECTOR_AND,
  GX_VECTOR_IOR,
  GX_VECTOR_XOR,
  GX_VECTOR_NOT,
  GX_VECTOR_SELECT
};

struct gx_vector_op
{
  enum gx_vector_code code;
  gx_id result;   /* GX_NONE for a store.  */
  int64_t offset; /* Where it starts to write, if the result is a local.  */
  const struct gx_span *operands;
  gx_id n_operands;
  gx_id block;
  gx_id epoch; /* Changes with the block, and after any write to memory.  */
  enum gx_refusal refusal; /* If it is a reason to leave its web alone.  */
};

/* Operations come block by block, PHIs first, and a block after those that
   dominate it.  */
struct gx_vector_function
{
  struct gx_arena arena;
  GX_VEC (struct gx_vector) values;
  GX_VEC (struct gx_vector_op) ops;
  gx_id n_blocks;
  gx_id_vec edge_from, edge_to;
  int32_t lanes; /* The elements of a vector register, or 0 if none.  */
  struct gx_register_budget budget; /* With no refusal, it is no limit.  */
};

/* These return the new id.  The operands of OP are copied.  */
gx_id gx_add_vector (struct gx_vector_function *fn, struct gx_vector value);
gx_id gx_add_vector_op (struct gx_vector_function *fn, struct gx_vector_op op);
void gx_add_vector_edge (struct gx_vector_function *fn, gx_id from, gx_id to);

/* All of VALUE.  */
struct gx_span gx_whole (const struct gx_vector_function *fn, gx_id value);

enum gx_step_code
{
  /* Leaves have no place in the order: each user makes its own.  */
  GX_STEP_GIVEN, /* The bits of PART, whose value is given or constant.  */
  GX_STEP_ZEROS,
  GX_STEP_ONES,
  GX_STEP_UNDEFINED,

  /* Functions of their operands.  */
  GX_STEP_CAST,    /* The same bits in another shape.  */
  GX_STEP_EXTRACT, /* At OFFSET: an element, or raw bits from raw bits.  */
  GX_STEP_INSERT,  /* Operand 0 with operand 1 at OFFSET, likewise.  */
  GX_STEP_BUILD,   /* A vector of its operands.  */
  GX_STEP_MAP,     /* What ORIGIN does.  */
  GX_STEP_AND,
  GX_STEP_IOR,
  GX_STEP_XOR,
  GX_STEP_NOT,
  GX_STEP_SELECT,
  GX_STEP_EQUALS,  /* Whether the operand is OFFSET.  */
  GX_STEP_HAS_BIT, /* Whether it has the bit whose value is OFFSET.  */

  GX_STEP_PHI,
  GX_STEP_LOAD, /* At OFFSET in the memory that ORIGIN accesses.  */
  GX_STEP_STORE,
  GX_STEP_GET, /* The variable that stands for PART of a local.  */
  GX_STEP_SET,
  GX_STEP_DELIVER /* The kept result of ORIGIN, from its parts.  */
};

/* One statement of the replacement code.  */
struct gx_web_step
{
  enum gx_step_code code;
  struct gx_shape shape;
  gx_id *operands;
  gx_id n_operands;
  gx_id origin; /* The operation that it comes from...  */
  gx_id at;     /* ...and the one before which it goes.  */
  gx_id part;
  int32_t offset;
  bool needed;
};

static inline bool
gx_leaf_p (const struct gx_web_step *step)
{
  return step->code <= GX_STEP_UNDEFINED;
}

/* A piece of a vector that fits one register.  */
struct gx_part
{
  gx_id value;
  int32_t offset;
  struct gx_shape shape;
  bool live, unwritten; /* It is read; it is read but never written.  */
};

struct gx_web_plan
{
  struct gx_arena arena;
  struct gx_web_record record; /* Without its place and its texts.  */
  const gx_id *values, *ops;
  gx_id n_values, n_ops;
  gx_id principal; /* The value that best stands for the web.  */
  gx_id culprit;   /* The operation that causes a refusal, or GX_NONE.  */
  bool idle;       /* It only copies vectors, and stays as it is.  */

  GX_VEC (struct gx_part) parts; /* Those of a value are adjacent.  */
  GX_VEC (struct gx_web_step) steps;
  gx_id_vec order; /* The steps to emit.  */
};

/* The planner lives in FN's arena.  */
struct gx_planner *gx_find_webs (struct gx_vector_function *fn);
gx_id gx_count_webs (const struct gx_planner *planner);

/* Fill in PLAN, whose arena the caller releases.  If WEB could be decomposed,
   VETO is the reason not to, or GX_NOT_REFUSED.  */
void gx_plan_web (struct gx_planner *planner, gx_id web, enum gx_refusal veto,
                  struct gx_web_plan *plan);

/* The most registers that the webs not refused so far take at one time.  */
int64_t gx_registers_held (const struct gx_planner *planner);

/* The pass runs twice.  This is what one instance knows of a planned web.  */
struct gx_web_setting
{
  bool second, last;    /* Of the passes that run at this level of -O.  */
  bool reached;         /* Some operation in it can run.  */
  bool meets_aggregate; /* It loads or stores part of a local structure.  */
};

struct gx_web_verdict
{
  bool record, rewrite;
};

/* Decide whether the instance of the pass in SETTING rewrites the web of PLAN,
   and whether it reports on it.  */
struct gx_web_verdict gx_judge_web (const struct gx_web_plan *plan,
                                    struct gx_web_setting setting);

/* How a function uses a local vector.  */
struct gx_vector_uses
{
  bool crosses_regions; /* Some use is in another SIMT region, or in none.  */
  bool written_in_simt, dies_in_simt;
  bool escapes; /* Some use is no plain read or write.  */
};

/* Whether the parts of such a vector can become registers.  */
bool gx_local_splits_p (const struct gx_vector_uses *uses);

#endif
