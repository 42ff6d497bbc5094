/* Lift calls.

   A call of a function that the unit defines becomes a CALL.  Built-ins,
   internal functions and library functions are looked up in the tables of
   target/, whose gx_call_model says what each becomes:

       _1 = omp_get_thread_num ();         position worker
       GOMP_parallel (body, &data, ...);   spawn body, %data, %count
       memcpy (p, q, 16);                  a load, and a store

   Any other becomes an EXTERN that varies on every axis, may take a lock and
   may keep its arguments.  So a missing row costs only precision.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/lifter.h"

/* Whether the link compiles a body for the function DECL.  */

static bool
has_body_p (tree decl)
{
  cgraph_node *node = cgraph_node::get (decl);
  if (node)
    node = node->ultimate_alias_target ();
  return node && node->definition && !DECL_EXTERNAL (node->decl);
}

/* Return the name under which to look up the function DECL.  It is the symbol,
 * as a namespace or a module can reuse a library's names.  */

static const char *
symbol_of (tree decl)
{
  tree name = fndecl_built_in_p (decl) || !DECL_ASSEMBLER_NAME_SET_P (decl)
                  ? DECL_NAME (decl)
                  : DECL_ASSEMBLER_NAME_RAW (decl);
  const char *text = name ? IDENTIFIER_POINTER (name) : "";
  return text + (*text == '*');
}

gx_site_kind
gx_library_call_kind (tree decl)
{
  if (fndecl_built_in_p (decl, BUILT_IN_GOMP_TASK)
      || fndecl_built_in_p (decl, BUILT_IN_GOMP_TASKLOOP)
      || fndecl_built_in_p (decl, BUILT_IN_GOMP_TASKLOOP_ULL))
    return GX_SITE_TASK;
  const gx_call_model *model
      = gx_find_call (gx_current_target (), symbol_of (decl));
  return model && model->kind == GX_CALL_SPAWN ? GX_SITE_SPAWN
                                               : GX_SITE_EXTERNAL;
}

/* A compiler has one target, so each callee is looked up once.  */

const gx_call_model *
gx_model_of_call (const gx_target *target, const gcall *call)
{
  /* By internal function, or by IFN_LAST plus DECL_UID.  */
  using model_map
      = hash_map<int_hash<unsigned, -1U, -2U>, const gx_call_model *>;
  static model_map *models;
  if (!models)
    models = new model_map;

  tree decl = gimple_call_fndecl (call);
  if (decl ? has_body_p (decl) : !gimple_call_internal_p (call))
    return NULL;
  internal_fn internal = decl ? IFN_LAST : gimple_call_internal_fn (call);
  bool cached_p;
  const gx_call_model *&model = models->get_or_insert (
      internal + (decl ? DECL_UID (decl) : 0), &cached_p);
  if (!cached_p)
    model = gx_find_call (
        target, decl ? symbol_of (decl)
                     : ACONCAT ((".", internal_fn_name (internal), NULL)));
  return model;
}

static tree
result_type (const gcall *call)
{
  tree lhs = gimple_call_lhs (call);
  return lhs ? TREE_TYPE (lhs) : void_type_node;
}

static gx_id
argument (gx_lifter &l, const gcall *call, unsigned number)
{
  return gx_lift_read (l, gimple_call_arg (call, number));
}

/* The value of an argument that should be a small constant, or -1.  */

static int
small_argument (const gcall *call, unsigned number)
{
  tree value = number < gimple_call_num_args (call)
                   ? gimple_call_arg (call, number)
                   : NULL_TREE;
  return value && tree_fits_uhwi_p (value) && tree_to_uhwi (value) <= INT_MAX
             ? tree_to_uhwi (value)
             : -1;
}

/* Emit OP on the arguments of CALL.  The static chain follows them, and so
   does the address of the return slot if the callee can see it.  */

static gx_id
emit_on_arguments (gx_lifter &l, gx_op op, const gcall *call)
{
  auto_vec<gx_id, 8> operands;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    operands.safe_push (argument (l, call, i));
  if (gimple_call_chain (call))
    operands.safe_push (gx_lift_value (l, gimple_call_chain (call)));
  if (TREE_ADDRESSABLE (result_type (call)))
    operands.safe_push (gx_lift_address (l, gimple_call_lhs (call)));
  return gx_emit (l, op, result_type (call), operands);
}

static void
describe_call (gx_lifter &l, const gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  if (decl)
    gx_describe (l, "", gx_user_name (l, decl), " ()");
  else if (gimple_call_internal_p (call))
    gx_describe (l, ".", internal_fn_name (gimple_call_internal_fn (call)),
                 " ()");
  else
    gx_describe (l, "an indirect call");
}

/* Lift CALL, which has no model and no body.  GCC calls omp_get_thread_num
   const, so only its own arithmetic built-ins are trusted to be functions of
   their arguments.  */

static gx_id
lift_unlisted (gx_lifter &l, gcall *call)
{
  int flags = gimple_call_flags (call);
  tree decl = gimple_call_fndecl (call);
  bool generic_p = gimple_call_internal_p (call)
                   || (decl && fndecl_built_in_p (decl, BUILT_IN_NORMAL)
                       && gimple_call_num_args (call) > 0);
  if (generic_p && flags & ECF_CONST)
    {
      gx_id id = emit_on_arguments (l, GX_OP_PURE, call);
      bool elementwise_p
          = gimple_call_internal_p (call)
            && (conditional_internal_fn_code (gimple_call_internal_fn (call))
                    != ERROR_MARK
                || gimple_call_internal_p (call, IFN_FMA)
                || gimple_call_internal_p (call, IFN_SQRT));
      if (gx_lanes_type_p (l, result_type (call)) && !elementwise_p)
        l.insn (id).adds = GX_LANE;
      return id;
    }

  gx_id target = decl || gimple_call_internal_p (call)
                     ? GX_NONE
                     : gx_lift_read (l, gimple_call_fn (call));
  gx_id id = emit_on_arguments (l, GX_OP_EXTERN, call);
  if (target != GX_NONE)
    gx_add_operand (l.fn, id, target);
  if (gimple_call_internal_p (call, IFN_GOMP_SIMD_LANE))
    l.insn (id).code = GX_CODE_SIMD_LANE;
  l.insn (id).adds = GX_ALL_AXES;
  if (!(flags & (ECF_CONST | ECF_PURE)))
    l.insn (id).flags |= GX_INSN_ACQUIRES | GX_INSN_RETAINS;
  else
    l.insn (id).flags |= GX_INSN_READ_ONLY;
  return id;
}

/* Lift CALL, which by MODEL gives the thread's index on an axis.  */

static gx_id
lift_position (gx_lifter &l, gcall *call, const gx_call_model *model)
{
  static const char *const loops[]
      = { "the gang loop", "the worker loop", "the vector loop" };
  int axis = model->kind == GX_CALL_POSITION ? exact_log2 (model->adds)
                                             : small_argument (call, 0);
  if (axis < 0 || axis >= GX_N_AXES)
    return gx_emit_varying (l, result_type (call), GX_ALL_AXES);
  if (model->schedules)
    gx_note_schedule (l, call, axis);
  if (gimple_call_internal_p (call, IFN_GOACC_DIM_POS))
    gx_describe (l, loops[axis]);
  if (l.lanes_stay_apart_p
      && gimple_call_internal_p (call, IFN_GOMP_SIMT_LANE))
    gx_emit_marker (l, GX_OP_FORK, GX_AXIS_LANE);
  gx_id id = gx_emit_position (l, result_type (call), 1 << axis);
  if (gimple_call_internal_p (call, IFN_GOMP_SIMT_LANE))
    l.insn (id).imm = l.target->allocator.lanes;
  else if (gimple_call_internal_p (call, IFN_GOACC_DIM_POS)
           && l.fn->kind == GX_KERNEL && axis == GX_AXIS_LANE)
    l.insn (id).imm = MAX (oacc_get_fn_dim_size (l.fun->decl, axis), 0);
  return id;
}

/* Whether the atomic CALL, of NAME, is relaxed.  The memory order is the last
 * argument, or the last two.  */

static bool
relaxed_p (const gcall *call, const char *name)
{
  unsigned count = gimple_call_num_args (call);
  bool two_p
      = gimple_call_internal_p (call) || strstr (name, "compare_exchange");
  return !startswith (name, "__sync_") && count >= 2
         && (small_argument (call, count - 1) & MEMMODEL_MASK)
                == MEMMODEL_RELAXED
         && (!two_p || small_argument (call, count - 2) == MEMMODEL_RELAXED);
}

/* Lift the atomic CALL, whose model is MODEL.  One whose result is unused
   cannot acquire a lock, as the thread cannot learn that it has.  */

static gx_id
lift_atomic (gx_lifter &l, gcall *call, const gx_call_model *model)
{
  tree pointer
      = gimple_call_num_args (call) ? gimple_call_arg (call, 0) : NULL;
  if (!pointer || !POINTER_TYPE_P (TREE_TYPE (pointer)))
    return lift_unlisted (l, call);
  gx_id address
      = gx_widen_pointer (l, argument (l, call, 0), TREE_TYPE (pointer));
  gx_id id = emit_on_arguments (l, GX_OP_ATOMIC, call);

  bool internal_p = gimple_call_internal_p (call);
  const char *name = internal_p ? "" : symbol_of (gimple_call_fndecl (call));
  const char *suffix = strrchr (name, '_');
  gx_insn &insn = l.insn (id);
  insn.operands[0] = address;
  insn.adds = GX_ALL_AXES;
  insn.imm = internal_p ? small_argument (call, 3) & UCHAR_MAX
             : suffix   ? strtol (suffix + 1, NULL, 10)
                        : 0;
  bool answers_p = gimple_call_lhs (call) || strstr (name, "compare_exchange");
  if (model->acquires && answers_p && !relaxed_p (call, name))
    insn.flags |= GX_INSN_ACQUIRES;
  if (answers_p)
    insn.flags |= GX_INSN_COMPLETE;
  if (strstr (name, "atomic_load"))
    insn.flags |= GX_INSN_READ_ONLY;
  gx_describe (l, "an atomic operation");
  return id;
}

/* Lift CALL, which is as memcpy if COPY_P and otherwise as memset.  */

static gx_id
lift_block_move (gx_lifter &l, gcall *call, bool copy_p)
{
  if (gimple_call_num_args (call) != 3)
    return lift_unlisted (l, call);
  tree bytes = gimple_call_arg (call, 2);
  int64_t size = tree_fits_shwi_p (bytes) ? tree_to_shwi (bytes) : 0;
  gx_id to = argument (l, call, 0), content = argument (l, call, 1);
  if (copy_p)
    content = gx_emit_access (l, GX_OP_LOAD, NULL_TREE, size, { content });
  content = gx_emit (l, GX_OP_PURE, copy_p ? NULL_TREE : char_type_node,
                     { content, argument (l, call, 2) });
  gx_id store
      = gx_emit_access (l, GX_OP_STORE, void_type_node, size, { to, content });
  return gimple_call_lhs (call)
             ? gx_emit (l, GX_OP_COPY, result_type (call), { to })
             : store;
}

/* Lift CALL, which starts a parallel region.  */

static gx_id
lift_spawn (gx_lifter &l, gcall *call)
{
  tree body
      = gimple_call_num_args (call) >= 3 ? gimple_call_arg (call, 0) : NULL;
  if (!body || TREE_CODE (body) != ADDR_EXPR
      || TREE_CODE (TREE_OPERAND (body, 0)) != FUNCTION_DECL)
    return lift_unlisted (l, call);
  gx_id callee = gx_function_id (l.unit, TREE_OPERAND (body, 0));
  l.unit->ir.functions.at[callee]->kind = GX_PARALLEL_BODY;
  gx_id id = gx_emit (l, GX_OP_SPAWN, void_type_node,
                      { argument (l, call, 1), argument (l, call, 2) });
  l.insn (id).imm = callee;
  if (!l.located_p)
    l.fn->notes.at[l.note].place
        = { NULL, 0, 0, DECL_SOURCE_LOCATION (TREE_OPERAND (body, 0)) };
  return id;
}

/* Lift CALL, which allocates storage with a copy on each of the axes COPIES,
   or in the frame if there are none.  Its address depends on earlier sizes. */

static gx_id
lift_storage (gx_lifter &l, gcall *call, gx_axes copies)
{
  gx_id base = gx_emit_storage (l, copies ? copies : l.frame_copies, false,
                                copies ? GX_SPACE_BUFFER : GX_SPACE_FRAME);
  gx_id offset = copies ? emit_on_arguments (l, GX_OP_PURE, call)
                        : gx_emit_varying (l, NULL_TREE, GX_ALL_AXES);
  return gx_emit (l, GX_OP_ADD, result_type (call), { base, offset });
}

/* Lift CALL, which enters a SIMT region and gives the lanes their storage.  */

static gx_id
lift_lanes_begin (gx_lifter &l, gcall *call)
{
  gx_record_lane_storage (l, call);
  gx_emit_marker (l, GX_OP_FORK, GX_AXIS_LANE);
  gx_id storage = gx_emit_storage (l, GX_ALL_AXES, true, GX_SPACE_FRAME);
  gx_id birth = gx_emit (l, GX_OP_STORE, void_type_node,
                         { storage, gx_undefined (l) });
  l.insn (birth).flags |= GX_INSN_CLOBBER | GX_INSN_UNLISTED;
  return gx_emit (l, GX_OP_COPY, result_type (call), { storage });
}

/* Lift CALL, which reads a value from the lane that it names.  */

static gx_id
lift_from_lane (gx_lifter &l, gcall *call)
{
  gx_id any
      = gx_emit (l, GX_OP_PURE, result_type (call), { argument (l, call, 0) });
  l.insn (any).drops |= GX_LANE;
  return gx_emit (l, GX_OP_PURE, result_type (call),
                  { any, argument (l, call, 1) });
}

/* Lift CALL as MODEL says.  */

static gx_id
lift_listed (gx_lifter &l, gcall *call, const gx_call_model *model)
{
  if (model->what)
    gx_describe (l, model->what);
  switch (model->kind)
    {
    case GX_CALL_POSITION:
    case GX_CALL_POSITION_ON:
      return lift_position (l, call, model);
    case GX_CALL_FROM_LANE:
      return lift_from_lane (l, call);
    case GX_CALL_ATOMIC:
      return lift_atomic (l, call, model);
    case GX_CALL_COPY_MEMORY:
    case GX_CALL_SET_MEMORY:
      return lift_block_move (l, call, model->kind == GX_CALL_COPY_MEMORY);
    case GX_CALL_STORAGE:
      return lift_storage (l, call, model->adds);
    case GX_CALL_SPAWN:
      return lift_spawn (l, call);
    case GX_CALL_LANES_BEGIN:
      return lift_lanes_begin (l, call);
    case GX_CALL_LANES_END:
      return l.lanes_stay_apart_p
                 ? gx_emit (l, GX_OP_PURE, void_type_node)
                 : gx_emit_marker (l, GX_OP_JOIN, GX_AXIS_LANE);
    case GX_CALL_SINGLE_BEGIN:
      return gx_emit_varying (l, result_type (call), GX_WORKER);
    case GX_CALL_SINGLE_END:
      return gx_emit_marker (l, GX_OP_FORK, GX_AXIS_WORKER);
    case GX_CALL_PURE:
    case GX_CALL_LIBRARY:
      break;
    }

  if (model->schedules)
    gx_note_schedule (l, call, -1);
  gx_id id = emit_on_arguments (
      l, model->kind == GX_CALL_PURE ? GX_OP_PURE : GX_OP_EXTERN, call);
  l.insn (id).code = model->code;
  l.insn (id).adds = model->adds;
  l.insn (id).drops |= model->drops;
  l.insn (id).flags |= model->acquires ? GX_INSN_ACQUIRES : 0;
  return id;
}

/* Return how the OpenACC marker of KIND on AXIS synchronises.  GCC ends a
   vector loop that is wider than a warp with a barrier, for the whole gang if
   that has one worker.  */

static uint8_t
sync_of_marker (const gx_lifter &l, int kind, int axis)
{
  tree decl = l.fun->decl;
  if (axis == GX_AXIS_WORKER)
    return l.target->worker_sync;
  if (kind != IFN_UNIQUE_OACC_JOIN
      || oacc_get_fn_dim_size (decl, GOMP_DIM_VECTOR)
             <= l.target->allocator.lanes)
    return 0;
  return oacc_get_fn_dim_size (decl, GOMP_DIM_WORKER) == 1
             ? GX_SYNC_LANES | GX_SYNC_FENCE
             : GX_SYNC_LANES;
}

/* Lift CALL, a .UNIQUE that may be an OpenACC fork or join.  */

static gx_id
lift_marker (gx_lifter &l, gcall *call)
{
  int kind = small_argument (call, 0), axis = small_argument (call, 2);
  if ((kind != IFN_UNIQUE_OACC_FORK && kind != IFN_UNIQUE_OACC_JOIN)
      || axis < 0 || axis >= GX_N_AXES)
    return gx_emit (l, GX_OP_PURE, result_type (call));
  gx_op op = kind == IFN_UNIQUE_OACC_FORK ? GX_OP_FORK : GX_OP_JOIN;
  gx_id id = l.target->neuters_workers
                 ? gx_emit (l, GX_OP_PURE, result_type (call))
                 : gx_emit_marker (l, op, (gx_axis) axis);
  l.insn (id).sync = sync_of_marker (l, kind, axis);
  return id;
}

/* Lift CALL, the masked access, gather or scatter CODE.  */

static gx_id
lift_vector_access (gx_lifter &l, gcall *call, internal_fn code)
{
  int stored = internal_fn_stored_value_index (code);
  int mask = internal_fn_mask_index (code);
  tree type = stored >= 0 ? TREE_TYPE (gimple_call_arg (call, stored))
                          : result_type (call);
  if (!gx_lanes_type_p (l, type))
    return lift_unlisted (l, call);

  gx_id address = gx_widen_pointer (l, argument (l, call, 0),
                                    TREE_TYPE (gimple_call_arg (call, 0)));
  if (internal_gather_scatter_fn_p (code))
    {
      gx_id index = gx_emit_conversion (l, argument (l, call, 1),
                                        TREE_TYPE (gimple_call_arg (call, 1)),
                                        NULL_TREE);
      gx_id offset = gx_emit (l, GX_OP_MUL, NULL_TREE,
                              { index, argument (l, call, 2) });
      address = gx_emit (l, GX_OP_ADD, NULL_TREE, { address, offset });
    }
  else
    address = gx_emit_lane_addresses (l, address, type);

  int64_t size = int_size_in_bytes (TREE_TYPE (type));
  gx_id value = stored >= 0
                    ? argument (l, call, stored)
                    : gx_emit_access (l, GX_OP_LOAD, type, size, { address });
  if (mask >= 0)
    value = gx_emit (l, GX_OP_PURE, type, { value, argument (l, call, mask) });
  return stored >= 0
             ? gx_emit_access (l, GX_OP_STORE, type, size, { address, value })
             : value;
}

/* Lift CALL but for the assignment of its result, and return that result.  */

static gx_id
lift_effect (gx_lifter &l, gcall *call)
{
  describe_call (l, call);
  if (const gx_call_model *model = gx_model_of_call (l.target, call))
    return lift_listed (l, call, model);
  if (gimple_call_internal_p (call))
    {
      internal_fn code = gimple_call_internal_fn (call);
      if (code == IFN_UNIQUE)
        return lift_marker (l, call);
      if (code == IFN_MASK_LOAD || code == IFN_MASK_STORE
          || internal_gather_scatter_fn_p (code))
        {
          l.fn->notes.at[l.note].what = NULL;
          return lift_vector_access (l, call, code);
        }
    }

  tree decl = gimple_call_fndecl (call);
  if (!decl || !has_body_p (decl))
    return lift_unlisted (l, call);
  gx_id callee = gx_function_id (l.unit, decl);
  if (l.unit->ir.functions.at[callee]->returns_forked)
    {
      gx_emit_marker (l, GX_OP_FORK, GX_AXIS_LANE);
      l.fn->returns_forked = true;
    }
  gx_id id = emit_on_arguments (l, GX_OP_CALL, call);
  l.insn (id).imm = callee;
  if (l.unit->ir.functions.at[callee]->has_barrier)
    l.insn (id).flags |= GX_INSN_BARRIER;
  return id;
}

gx_id
gx_lift_call (gx_lifter &l, gcall *call)
{
  gx_id effect = lift_effect (l, call);
  l.insn (effect).sync |= gx_sync_of_statement (l.target, call);
  l.fn->has_barrier |= l.insn (effect).sync & GX_SYNC_WORKERS
                       || l.insn (effect).flags & GX_INSN_BARRIER;
  return gx_lift_write (l, gimple_call_lhs (call), effect);
}

uint8_t
gx_sync_of_statement (const gx_target *target, const gimple *stmt)
{
  if (const gasm *assembly = dyn_cast<const gasm *> (stmt))
    return gimple_asm_clobbers_memory_p (assembly)
               ? gx_sync_of_asm (target, gimple_asm_string (assembly))
               : 0;
  const gcall *call = dyn_cast<const gcall *> (stmt);
  if (gimple_call_internal_p (stmt, IFN_GOMP_SIMT_EXIT))
    return GX_SYNC_LANES;
  tree decl = call ? gimple_call_fndecl (call) : NULL_TREE;
  if (!decl || has_body_p (decl)
      || (fndecl_built_in_p (decl, BUILT_IN_ATOMIC_THREAD_FENCE)
          && small_argument (call, 0) == MEMMODEL_RELAXED))
    return 0;
  return gx_sync_of_call (target, symbol_of (decl));
}
