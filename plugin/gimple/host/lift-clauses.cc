/* Translate the clauses of a construct to the list items of
   core/region/unit.h.

   A front end makes several clauses of one item.  The first has the data, and
   those after it tell libgomp which pointer and descriptor lead there:

       map(to: p[1:n])    map(to: *(p + 8) [len: n * 8])  map(attach_detach: p)
       copyin(a(2:n))     map(to: *parm.data [len: ...])  map(to_pset: a)
                          map(pointer: a.data)

   So they also say which variable the user has named.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/unit.h"
#include "gimple/host/member-items.h"
#include "gimple/host/unit-lifter.h"

/* The state for one construct.  */
struct clause_lifter
{
  gx_unit_lifter &l;
  gx_expr_lifter &exprs;
  gx_construct_effect *construct;
  bool attaches_p; /* It is not one that only updates or unmaps.  */
  gx_id data;      /* The last item with data, or GX_NONE.  */
};

/* Return the variable that T is, refers to, or is the data of; or null.  */

static const gx_host_variable *
named_variable (gx_unit_lifter &l, tree t)
{
  STRIP_NOPS (t);
  tree descriptor = gx_descriptor_of (t);
  t = descriptor ? descriptor : t;
  if (l.unit.fortran && INDIRECT_REF_P (t) && DECL_P (TREE_OPERAND (t, 0)))
    t = TREE_OPERAND (t, 0);
  tree decl = gx_variable_of (t);
  return decl
                 && (l.unit.fortran || !VAR_P (decl)
                     || !DECL_HAS_VALUE_EXPR_P (decl))
             ? gx_host_variable_of (l, decl)
             : NULL;
}

/* Return the user's spelling of the reference T, or null.  */

static const char *
spelling_of (const clause_lifter &c, tree t)
{
  STRIP_NOPS (t);
  tree descriptor = gx_descriptor_of (t);
  return gx_spell_expr (&c.l.unit.arena,
                        gx_lift_expr (c.exprs, descriptor ? descriptor : t),
                        c.l.unit.fortran);
}

static bool
pointer_kind_p (gomp_map_kind kind)
{
  return kind > GOMP_MAP_LAST || kind == GOMP_MAP_POINTER
         || kind == GOMP_MAP_ALWAYS_POINTER || kind == GOMP_MAP_TO_PSET
         || kind == GOMP_MAP_ATTACH || kind == GOMP_MAP_DETACH
         || kind == GOMP_MAP_FORCE_DETACH
         || kind == GOMP_MAP_ATTACH_ZERO_LENGTH_ARRAY_SECTION
         || kind == GOMP_MAP_POINTER_TO_ZERO_LENGTH_ARRAY_SECTION;
}

/* Note that ITEM is the member T of a structure, or a section of it.  */

static void
set_member (gx_unit_lifter &l, gx_list_item &item, tree t)
{
  item.member = true;
  item.member_address = gx_lift_lvalue (l, t);
  item.member_bytes = gx_lift_rvalue (l, TYPE_SIZE_UNIT (TREE_TYPE (t)));
}

/* Add a map clause of KIND, on the pointer or descriptor T.  */

static void
lift_pointer_clause (clause_lifter &c, gomp_map_kind kind, tree t)
{
  STRIP_NOPS (t);
  const gx_host_variable *variable = named_variable (c.l, t);
  bool array_p = TREE_CODE (TREE_TYPE (t)) == ARRAY_TYPE;
  bool own_p = kind == GOMP_MAP_ATTACH || kind == GOMP_MAP_DETACH;
  if (c.data != GX_NONE && !(own_p && !c.l.unit.fortran))
    {
      gx_list_item &data = c.construct->list.at[c.data];
      data.section |= !data.name && !array_p
                      && !(variable && variable->name
                           && strcmp (variable->name, "this") == 0);
      if (!data.name || (variable && !data.variable))
        {
          data.variable = variable;
          data.name = data.name ? data.name : spelling_of (c, t);
        }
      if (array_p && TREE_CODE (t) == COMPONENT_REF)
        set_member (c.l, data, t);
    }
  if (!c.attaches_p || array_p || kind == GOMP_MAP_TO_PSET
      || (variable && variable->reference && !variable->descriptor
          && variable->category != GX_CATEGORY_POINTER))
    return;
  gx_list_item item = {};
  item.sharing = GX_TREAT_ATTACH;
  item.variable = variable;
  item.name = variable ? variable->name : NULL;
  item.address = variable && variable->category == GX_CATEGORY_POINTER
                     ? variable->data
                     : gx_lift_lvalue (c.l, t);
  tree descriptor = gx_descriptor_of (t), holder = descriptor ? descriptor : t;
  if (TREE_CODE (holder) == COMPONENT_REF && !own_p)
    {
      set_member (c.l, item, holder);
      item.bytes = item.member_bytes;
      item.name = spelling_of (c, holder);
    }
  gx_push (&c.l.unit.arena, c.construct->list, item);
}

/* Set the sharing and the map of ITEM for a clause of KIND.  */

static void
set_map_kind (gx_list_item &item, gomp_map_kind kind)
{
  if (kind == GOMP_MAP_FORCE_PRESENT)
    item.map = GX_MAP_PRESENT;
  else if (kind == GOMP_MAP_DELETE)
    item.map = GX_MAP_DELETE;
  else if (kind == GOMP_MAP_FORCE_DEVICEPTR)
    item.sharing = GX_TREAT_DEVICE_POINTER;
  else if (GOMP_MAP_COPY_TO_P (kind) || GOMP_MAP_COPY_FROM_P (kind))
    item.map = (kind & GOMP_MAP_TOFROM)
               | (GOMP_MAP_ALWAYS_P (kind) ? GX_MAP_ALWAYS : 0);
  else if (kind != GOMP_MAP_ALLOC && kind != GOMP_MAP_FORCE_ALLOC
           && kind != GOMP_MAP_RELEASE)
    item.sharing = GX_TREAT_OTHER;
}

/* Add CLAUSE, which maps or updates data.  */

static void
lift_data_clause (clause_lifter &c, tree clause)
{
  tree t = OMP_CLAUSE_DECL (clause), size = OMP_CLAUSE_SIZE (clause);
  gomp_map_kind kind = OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_TO ? GOMP_MAP_TO
                       : OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_FROM
                           ? GOMP_MAP_FROM
                           : OMP_CLAUSE_MAP_KIND (clause);

  /* At an exit, gfortran releases the descriptor and the pointer too.  */
  if (pointer_kind_p (kind)
      || (c.l.unit.fortran && !c.attaches_p && c.data != GX_NONE
          && (POINTER_TYPE_P (TREE_TYPE (t))
              || (TREE_CODE (TREE_TYPE (t)) == RECORD_TYPE
                  && TYPE_LANG_FLAG_1 (TREE_TYPE (t))))))
    {
      lift_pointer_clause (c, kind, t);
      return;
    }
  gx_list_item item = {};
  set_map_kind (item, kind);
  item.generated = OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_MAP
                   && OMP_CLAUSE_MAP_IMPLICIT (clause);
  item.address = gx_lift_lvalue (c.l, t);
  item.bytes
      = gx_lift_rvalue (c.l, size ? size : TYPE_SIZE_UNIT (TREE_TYPE (t)));

  tree array = t;
  while (TREE_CODE (array) == ARRAY_REF)
    array = TREE_OPERAND (array, 0);
  if (TREE_CODE (array) == COMPONENT_REF)
    set_member (c.l, item, array);
  tree named = INDIRECT_REF_P (array) && c.l.unit.fortran
                   ? TREE_OPERAND (array, 0)
                   : array;
  item.variable
      = named_variable (c.l, item.member ? get_base_address (t) : named);
  if (item.member || item.variable || c.l.unit.fortran)
    item.name = spelling_of (c, named);
  if (item.variable && !item.variable->name)
    item.variable = NULL;
  item.section
      = size
        && (array != t || (!item.name && (c.l.unit.fortran || !c.attaches_p)));
  c.data = gx_push (&c.l.unit.arena, c.construct->list, item);

  /* The repair of members copies one that is named twice in both ways.  */
  if (TREE_CODE (t) == COMPONENT_REF && item.name && !size)
    for (gx_id i = 0; i < c.data; i++)
      if (gx_list_item &other = c.construct->list.at[i];
          other.member && other.name && strcmp (other.name, item.name) == 0
          && other.sharing == item.sharing && !other.section)
        other.map |= item.map;
}

/* Add a clause on the variable T, which gives it SHARING.  */

static void
lift_sharing_clause (clause_lifter &c, tree t, gx_treatment sharing)
{
  gx_list_item item = {};
  item.sharing = sharing;
  item.variable = named_variable (c.l, t);
  if (item.variable)
    {
      item.name = item.variable->name;
      item.address = item.variable->data;
    }
  else if (sharing == GX_TREAT_RESULT || sharing == GX_TREAT_SHARED)
    return;
  else
    {
      item.sharing = GX_TREAT_OTHER;
      item.address = gx_lift_lvalue (c.l, t);
    }
  gx_push (&c.l.unit.arena, c.construct->list, item);
}

static void
lift_defaultmap (gx_construct_effect *construct, tree clause)
{
  int behavior = OMP_CLAUSE_DEFAULTMAP_BEHAVIOR (clause);
  int category = OMP_CLAUSE_DEFAULTMAP_CATEGORY (clause);
  gx_default given = { true, GX_TREAT_MAP, 0 };
  if (behavior == OMP_CLAUSE_DEFAULTMAP_NONE
      || behavior == OMP_CLAUSE_DEFAULTMAP_DEFAULT)
    return;
  if (behavior == OMP_CLAUSE_DEFAULTMAP_FIRSTPRIVATE)
    given.sharing = GX_TREAT_FIRSTPRIVATE;
  if (behavior == OMP_CLAUSE_DEFAULTMAP_TO
      || behavior == OMP_CLAUSE_DEFAULTMAP_TOFROM)
    given.map |= GX_MAP_TO;
  if (behavior == OMP_CLAUSE_DEFAULTMAP_FROM
      || behavior == OMP_CLAUSE_DEFAULTMAP_TOFROM)
    given.map |= GX_MAP_FROM;

  /* gfortran's categories of arrays are finer than those of the model.  */
  bool all_p = category == OMP_CLAUSE_DEFAULTMAP_CATEGORY_UNSPECIFIED;
  if (all_p || category == OMP_CLAUSE_DEFAULTMAP_CATEGORY_SCALAR)
    construct->defaults[GX_CATEGORY_SCALAR] = given;
  if (lang_GNU_Fortran () && !all_p
      && category != OMP_CLAUSE_DEFAULTMAP_CATEGORY_SCALAR)
    construct->defaults[GX_CATEGORY_AGGREGATE] = { true, GX_TREAT_OTHER, 0 };
  else if (all_p || category == OMP_CLAUSE_DEFAULTMAP_CATEGORY_AGGREGATE)
    construct->defaults[GX_CATEGORY_AGGREGATE] = given;
  if (all_p || category == OMP_CLAUSE_DEFAULTMAP_CATEGORY_POINTER)
    construct->defaults[GX_CATEGORY_POINTER] = given;
}

static void
lift_default (gx_construct_effect *construct, omp_clause_default_kind kind)
{
  if (kind == OMP_CLAUSE_DEFAULT_PRESENT)
    construct->defaults[GX_CATEGORY_AGGREGATE]
        = { true, GX_TREAT_MAP, GX_MAP_PRESENT };
  else if (kind == OMP_CLAUSE_DEFAULT_PRIVATE
           || kind == OMP_CLAUSE_DEFAULT_FIRSTPRIVATE)
    for (gx_default &given : construct->defaults)
      given = { true,
                kind == OMP_CLAUSE_DEFAULT_PRIVATE ? GX_TREAT_PRIVATE
                                                   : GX_TREAT_FIRSTPRIVATE,
                0 };
}

/* Return the value of T, as something that is there even if it is unknown.  */

static const gx_rvalue *
clause_value (gx_unit_lifter &l, tree t)
{
  const gx_rvalue *value = gx_lift_rvalue (l, t);
  return value ? value
               : gx_make_rvalue (l, GX_RVALUE_UNKNOWN,
                                 gx_constant_rvalue (l, 0));
}

/* Add CLAUSE, which is no data clause, to EFFECT.  */

static void
lift_other_clause (clause_lifter &c, tree clause, gx_effect *effect)
{
  switch (OMP_CLAUSE_CODE (clause))
    {
    case OMP_CLAUSE_PRIVATE:
      lift_sharing_clause (c, OMP_CLAUSE_DECL (clause), GX_TREAT_PRIVATE);
      break;
    case OMP_CLAUSE_FIRSTPRIVATE:
      lift_sharing_clause (c, OMP_CLAUSE_DECL (clause), GX_TREAT_FIRSTPRIVATE);
      break;
    case OMP_CLAUSE_REDUCTION:
    case OMP_CLAUSE_IN_REDUCTION:
    case OMP_CLAUSE_LASTPRIVATE:
    case OMP_CLAUSE_LINEAR:
      lift_sharing_clause (c, OMP_CLAUSE_DECL (clause), GX_TREAT_RESULT);
      break;
    case OMP_CLAUSE_SHARED:
      lift_sharing_clause (c, OMP_CLAUSE_DECL (clause), GX_TREAT_SHARED);
      break;
    case OMP_CLAUSE_IS_DEVICE_PTR:
      lift_sharing_clause (c, OMP_CLAUSE_DECL (clause),
                           GX_TREAT_DEVICE_POINTER);
      break;
    case OMP_CLAUSE_USE_DEVICE_PTR:
    case OMP_CLAUSE_USE_DEVICE_ADDR:
    case OMP_CLAUSE_HAS_DEVICE_ADDR:
    case OMP_CLAUSE_DETACH:
      lift_sharing_clause (c, OMP_CLAUSE_DECL (clause), GX_TREAT_OTHER);
      break;
    case OMP_CLAUSE_DEFAULTMAP:
      lift_defaultmap (c.construct, clause);
      break;
    case OMP_CLAUSE_DEFAULT:
      lift_default (c.construct, OMP_CLAUSE_DEFAULT_KIND (clause));
      break;
    case OMP_CLAUSE_IF:
      effect->value = clause_value (c.l, OMP_CLAUSE_IF_EXPR (clause));
      break;
    case OMP_CLAUSE_DEVICE:
      c.construct->device
          = clause_value (c.l, OMP_CLAUSE_DEVICE_ANCESTOR (clause)
                                   ? NULL_TREE
                                   : OMP_CLAUSE_DEVICE_ID (clause));
      break;
    case OMP_CLAUSE_ASYNC:
    case OMP_CLAUSE_NOWAIT:
      c.construct->asynchronous = true;
      break;
    default:
      break;
    }
}

void
gx_lift_clause_effects (gx_unit_lifter &l, gx_expr_lifter &exprs, tree t,
                        gx_effect *effect)
{
  tree_code code = TREE_CODE (t);
  clause_lifter c = { l, exprs, GX_NEW (&l.unit.arena, gx_construct_effect, 1),
                      code != OACC_EXIT_DATA && code != OMP_TARGET_EXIT_DATA
                          && code != OACC_UPDATE && code != OMP_TARGET_UPDATE,
                      GX_NONE };
  effect->construct = c.construct;
  tree clauses = code >= OACC_CACHE && code <= OMP_TARGET_EXIT_DATA
                     ? OMP_STANDALONE_CLAUSES (t)
                 : code <= OMP_SCAN ? OMP_CLAUSES (t)
                                    : NULL_TREE;
  if ((code == OMP_TARGET || (code >= OACC_PARALLEL && code <= OACC_DATA))
      && gx_function_changes (l.function).repair)
    clauses = gx_with_whole_structures (t);
  for (tree clause = clauses; clause; clause = OMP_CLAUSE_CHAIN (clause))
    if (OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_MAP
        || OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_TO
        || OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_FROM)
      lift_data_clause (c, clause);
    else
      lift_other_clause (c, clause, effect);

  bool finalize_p = omp_find_clause (clauses, OMP_CLAUSE_FINALIZE);
  for (gx_id i = 0; i < c.construct->list.count; i++)
    {
      gx_list_item &item = c.construct->list.at[i];
      item.map |= finalize_p ? GX_MAP_DELETE : 0;
      item.sharing = code == OACC_DECLARE ? GX_TREAT_OTHER : item.sharing;
    }
}
