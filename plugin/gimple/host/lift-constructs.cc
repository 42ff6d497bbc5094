/* Translate the constructs of OpenMP and OpenACC, with their clauses, to the
   items of the host's model.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/item-lifter.h"

static const char *
map_words (gomp_map_kind kind)
{
  static const char *const directions[] = { "alloc", "to", "from", "tofrom" };
  if (kind == GOMP_MAP_FORCE_PRESENT)
    return "present";
  if (kind == GOMP_MAP_FORCE_DEVICEPTR)
    return "deviceptr";
  if (kind == GOMP_MAP_POINTER || kind == GOMP_MAP_ALWAYS_POINTER
      || kind > GOMP_MAP_LAST)
    return "pointer";
  if (kind == GOMP_MAP_TO_PSET)
    return "descriptor";
  bool copies_p = GOMP_MAP_COPY_TO_P (kind) || GOMP_MAP_COPY_FROM_P (kind);
  return copies_p || kind == GOMP_MAP_ALLOC || kind == GOMP_MAP_FORCE_ALLOC
             ? directions[kind & GOMP_MAP_TOFROM]
             : "other";
}

/* Return "static" or "dynamic" for the schedule CLAUSE if its chunks have the
   size that it says, and else "other".  */

static const char *
schedule_words (tree clause)
{
  int kind = OMP_CLAUSE_SCHEDULE_KIND (clause) & OMP_CLAUSE_SCHEDULE_MASK;
  return OMP_CLAUSE_SCHEDULE_SIMD (clause)     ? "other"
         : kind == OMP_CLAUSE_SCHEDULE_STATIC  ? "static"
         : kind == OMP_CLAUSE_SCHEDULE_DYNAMIC ? "dynamic"
                                               : "other";
}

static gx_clause
lift_clause (gx_expr_lifter &l, tree t)
{
  omp_clause_code code = OMP_CLAUSE_CODE (t);
  gx_clause clause = { omp_clause_code_name[code], NULL, NULL, NULL };
  if (omp_clause_num_ops[code] && OMP_CLAUSE_OPERAND (t, 0))
    clause.operand = gx_lift_expr (l, OMP_CLAUSE_OPERAND (t, 0));
  if (code == OMP_CLAUSE_MAP)
    clause.modifier = map_words (OMP_CLAUSE_MAP_KIND (t));
  if (code == OMP_CLAUSE_MAP && OMP_CLAUSE_SIZE (t)
      && strcmp (clause.modifier, "pointer") != 0)
    clause.bytes = gx_lift_expr (l, OMP_CLAUSE_SIZE (t));
  if (code == OMP_CLAUSE_SCHEDULE)
    clause.modifier = schedule_words (t);
  if (code == OMP_CLAUSE_DEFAULT
      && (OMP_CLAUSE_DEFAULT_KIND (t) == OMP_CLAUSE_DEFAULT_PRIVATE
          || OMP_CLAUSE_DEFAULT_KIND (t) == OMP_CLAUSE_DEFAULT_FIRSTPRIVATE))
    clause.modifier = "private";
  if (code == OMP_CLAUSE_BIND
      && OMP_CLAUSE_BIND_KIND (t) == OMP_CLAUSE_BIND_THREAD)
    clause.modifier = "thread";
  if (code == OMP_CLAUSE_REDUCTION)
    clause.modifier = OMP_CLAUSE_REDUCTION_PLACEHOLDER (t)
                          ? "other"
                          : op_symbol_code (OMP_CLAUSE_REDUCTION_CODE (t));
  return clause;
}

/* Return the name of the construct CODE, as in "omp target data".  */

static const char *
construct_name (gx_arena *arena, tree_code code)
{
  const char *gcc_name = get_tree_code_name (code);
  gcc_name += startswith (gcc_name, "oacc");
  char *name = gx_copy_string (arena, gcc_name, strlen (gcc_name));
  std::replace (name, name + strlen (name), '_', ' ');
  return name;
}

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of the source, as
   the gimplifier is about to.  */

/* Add the accesses of the atomic construct T, which has the address of its
   target and, unless it only reads, the new value.  */

static void
lift_atomic_construct (gx_item_lifter &l, tree t)
{
  bool read_p = TREE_CODE (t) == OMP_ATOMIC_READ;
  gx_item_kind kind = read_p ? GX_ITEM_READ : GX_ITEM_WRITE;
  tree address = TREE_OPERAND (t, 0);
  gx_lift_code (l, read_p ? NULL_TREE : TREE_OPERAND (t, 1));
  if (TREE_CODE (address) == ADDR_EXPR)
    gx_add_access (l, kind, TREE_OPERAND (address, 0));
  else
    {
      gx_lift_code (l, address);
      gx_id id = gx_add_item (l, kind);
      l[id].expr = gx_lift_pointee (l.exprs, address);
      l.set_source (id, { t });
    }
}

void
gx_lift_construct (gx_item_lifter &l, tree t)
{
  tree_code code = TREE_CODE (t);
  gx_open_item construct (l, GX_ITEM_CONSTRUCT);
  l[construct.id].name = construct_name (l.exprs.arena, code);
  l.set_source (construct.id, { t });
  bool loop_p = code >= OMP_FOR && code <= OACC_LOOP;
  l[construct.id].combined = l.combining;
  l.combining = code == OMP_TARGET     ? OMP_TARGET_COMBINED (t)
                : code == OMP_TEAMS    ? OMP_TEAMS_COMBINED (t)
                : code == OMP_PARALLEL ? OMP_PARALLEL_COMBINED (t)
                                       : loop_p && !OMP_FOR_INIT (t);
  bool standalone_p = code >= OACC_CACHE && code <= OMP_TARGET_EXIT_DATA;
  for (tree clause = standalone_p       ? OMP_STANDALONE_CLAUSES (t)
                     : code <= OMP_SCAN ? OMP_CLAUSES (t)
                                        : NULL_TREE;
       clause; clause = OMP_CLAUSE_CHAIN (clause))
    gx_push (l.exprs.arena, l[construct.id].clauses,
             lift_clause (l.exprs, clause));

  if (code >= OMP_ATOMIC)
    lift_atomic_construct (l, t);
  else if (loop_p && OMP_FOR_INIT (t))
    {
      auto_vec<tree, 16> body;
      gx_flatten_statements (OMP_FOR_BODY (t), &body);
      gx_lift_code (l, OMP_FOR_PRE_BODY (t));
      gx_lift_directed_loops (l, t, 0, { body.begin (), body.length () });
    }
  else if (!standalone_p)
    gx_lift_statement (l, OMP_BODY (t));
}

/* NOLINTEND(misc-no-recursion) */
