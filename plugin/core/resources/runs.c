/* Group the accesses through resources into runs, and mark the statements.

   One scan keeps at most one run open.  The statements since its last access
   are marked only once a further access joins, so each is visited at most
   twice.  They may join only if nothing after that access uses them, so the
   scan tracks their latest use.  With the gx_mark of each statement:

        [1] a = p[0]
        [2] q = p + j         used only by the next access
        [6] b = *q
        [0] c = a + b         uses a result
        [5] d = p[2]

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/resources/marker.h"

struct scanner
{
  struct gx_marker *m;
  uint8_t *marks;
  bool *results; /* By statement: an access, or an extract from one.  */
  bool open;
  struct gx_run run;
  gx_id reach;   /* The latest use of a statement since the last access.  */
  gx_id reacher; /* That statement.  */
};

static void
end_run (struct scanner *s, enum gx_run_end end, gx_id ender)
{
  if (!s->open)
    return;
  s->open = false;
  s->run.end = end;
  s->run.ender = ender;
  s->marks[s->run.last] |= GX_MARK_END;
  GX_PUSH (s->m->arena, s->m->loops.runs, s->run);
}

static void
add_access (struct scanner *s, gx_id id)
{
  s->run.last = id;
  s->run.accesses++;
  s->results[id] = true;
  s->reach = 0;
}

static void
start_run (struct scanner *s, gx_id id)
{
  const struct gx_role *role = &s->m->roles[id];
  s->open = true;
  s->run = (struct gx_run){ .first = id,
                            .kind = role->access,
                            .resource = role->base.root,
                            .choice = role->base.choice };
  s->marks[id] = GX_MARK_START;
  add_access (s, id);
}

static void
extend_run (struct scanner *s, gx_id id)
{
  for (gx_id between = s->run.last + 1; between <= id; between++)
    s->marks[between] = GX_MARK_INSIDE;
  add_access (s, id);
}

/* Return a statement of the open run whose loaded result statement ID uses, or
   GX_NONE.  */

static gx_id
result_used_by (const struct scanner *s, gx_id id)
{
  GX_FOR_GROUP (use, s->m->uses, id)
    {
      gx_id definer = gx_definer (s->m, use);
      if (definer >= s->run.first && s->results[definer])
        return definer;
    }
  return GX_NONE;
}

/* Whether ID extracts an element of what SOURCE has loaded, and SOURCE has no
   users of another kind.  */

static bool
harmless_extract_p (const struct scanner *s, gx_id id, gx_id source)
{
  const struct gx_role *role = &s->m->roles[source];
  return s->m->fn->statements.at[id].kind == GX_STATEMENT_EXTRACT
         && role->kind == GX_ROLE_ACCESS && role->access == GX_ACCESS_LOAD
         && role->only_extracted;
}

/* End the open run, unless the access ID can join it.  */

static void
check_access (struct scanner *s, gx_id id)
{
  const struct gx_role *role = &s->m->roles[id];
  if (result_used_by (s, id) != GX_NONE)
    end_run (s, GX_END_RESULT_USED, id);
  else if (role->compound)
    end_run (s, role->end, id);
  else if (role->base.root != s->run.resource)
    end_run (s, GX_END_OTHER_RESOURCE, id);
  else if (role->access != s->run.kind)
    end_run (s, GX_END_OTHER_KIND, id);
  else if (s->reach > id)
    end_run (s, GX_END_USED_LATER, s->reacher);
}

/* End the open run, unless ID can stand inside it.  */

static void
check_other (struct scanner *s, gx_id id)
{
  const struct gx_role *role = &s->m->roles[id];
  gx_id source = result_used_by (s, id);
  if (source != GX_NONE && !harmless_extract_p (s, id, source))
    end_run (s, GX_END_RESULT_USED, id);
  else if (role->kind == GX_ROLE_ENDER)
    end_run (s, role->end, role->end == GX_END_BLOCK ? GX_NONE : id);
  else if (source != GX_NONE)
    s->results[id] = true;
  else if (role->last_use > s->reach)
    {
      s->reach = role->last_use;
      s->reacher = id;
    }
}

/* Process statement ID: extend the open run, end it, or start one.  */

static void
scan (struct scanner *s, gx_id id)
{
  const struct gx_role *role = &s->m->roles[id];
  if (role->kind != GX_ROLE_ACCESS)
    {
      if (s->open)
        check_other (s, id);
      return;
    }
  if (s->open)
    check_access (s, id);
  if (s->open)
    extend_run (s, id);
  else
    start_run (s, id);
  if (role->compound)
    end_run (s, GX_END_COMPOUND, GX_NONE);
}

static void
find_runs (struct gx_marker *m)
{
  const struct gx_statement *statements = m->fn->statements.at;
  gx_id count = m->fn->statements.count;
  struct scanner s = { .m = m,
                       .marks = GX_NEW (m->arena, uint8_t, count),
                       .results = GX_NEW (&m->scratch, bool, count) };
  for (gx_id id = 0; id < count; id++)
    {
      scan (&s, id);
      if (id + 1 == count || statements[id + 1].block != statements[id].block)
        end_run (&s, GX_END_BLOCK, GX_NONE);
    }
  m->loops.marks = s.marks;
}

struct gx_resource_loops
gx_mark_resource_loops (struct gx_arena *arena, const struct gx_function *fn,
                        const struct gx_model *model)
{
  struct gx_marker m = { .arena = arena, .fn = fn, .model = model };
  gx_find_bases (&m);
  gx_find_roles (&m);
  find_runs (&m);
  gx_reorder_loads (&m);
  gx_arena_release (&m.scratch);
  return m.loops;
}
