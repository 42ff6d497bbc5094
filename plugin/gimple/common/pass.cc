/* Make passes of GCC's from the lines of a passes.def.

   Each gets a dump file gpuxform-NAME, a line in -ftime-report, and a place in
   the group "omp" of -fopt-info.  In an offload compiler, a GIMPLE pass skips
   the functions that exceed the option "size-limit".

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"

#include "gimple/common/unit.h"

int gx_remarks_dump;

gx_timer::gx_timer (const char *name)
{
  if (g_timer)
    g_timer->push_client_item (name);
}

gx_timer::~gx_timer ()
{
  if (g_timer)
    g_timer->pop_client_item ();
}

auto_vec<int>
gx_block_order (function *fun)
{
  auto_vec<int> order;
  order.safe_grow (n_basic_blocks_for_fn (fun));
  order.truncate (
      pre_and_rev_post_order_compute_fn (fun, NULL, order.address (), false));
  return order;
}

gimple *
gx_last_statement (basic_block bb)
{
  gimple_stmt_iterator last = gsi_last_nondebug_bb (bb);
  return gsi_end_p (last) ? NULL : gsi_stmt (last);
}

gasm *
gx_build_asm (const char *text, const char *constraint, tree value,
              tree result)
{
  auto operand = [] (const char *kind, tree t) {
    vec<tree, va_gc> *list = NULL;
    if (t)
      vec_safe_push (
          list, build_tree_list (
                    build_tree_list (NULL_TREE,
                                     build_string (strlen (kind) + 1, kind)),
                    t));
    return list;
  };
  gasm *stmt = gimple_build_asm_vec (text, operand (constraint, value),
                                     operand ("=r", result), NULL, NULL);
  gimple_asm_set_volatile (stmt, true);
  if (result)
    SSA_NAME_DEF_STMT (result) = stmt;
  return stmt;
}

/* Whether FUN exceeds the option "size-limit", or did in an earlier pass. Warn
   the first time.  */

static bool
too_large_p (function *fun)
{
  static unsigned skipped = -1U; /* Its DECL_UID.  */
  const gx_number &option = gx_unit_options ()->size_limit;
  unsigned limit = option.given ? option.value : GX_DEFAULT_SIZE_LIMIT;
  unsigned size
      = vec_safe_length (SSANAMES (fun)) + n_basic_blocks_for_fn (fun);
  if (size > limit && skipped != DECL_UID (fun->decl))
    {
      warning_at (DECL_SOURCE_LOCATION (fun->decl), 0,
                  "gpuxform: %s: skipping this function, whose %u values and"
                  " blocks exceed %<size-limit=%u%>",
                  gx_unit_target (), size, limit);
      skipped = DECL_UID (fun->decl);
    }
  return skipped == DECL_UID (fun->decl);
}

/* Return a new string with the name of the pass ID.  */

static const char *
pass_name (const char *id)
{
  char *name = concat ("gpuxform-", id, NULL);
  std::replace (name, name + strlen (name), '_', '-');
  return name;
}

/* Have the dump PHASE take remarks even without -details.  */

static void
admit_remarks (int phase)
{
  g->get_dumps ()->get_dump_file_info (phase)->pflags
      |= MSG_OPTIMIZED_LOCATIONS | MSG_MISSED_OPTIMIZATION;
}

/* GCC has read -fdump-tree-all and -fopt-info before it loads a plugin, and
   applies them to a later dump only if that is a pass's.  So this makes a pass
   that stands nowhere.  */

int
gx_register_dump (const char *id)
{
  struct dump_only : opt_pass
  {
    explicit dump_only (const char *name)
        : opt_pass (
            { GIMPLE_PASS, name, OPTGROUP_OMP, TV_NONE, 0, 0, 0, 0, 0 }, g)
    {
      static_pass_number = -1; /* The first instance.  */
    }
  };
  opt_pass *pass = new dump_only (pass_name (id));
  g->get_dumps ()->register_pass (pass);
  admit_remarks (pass->static_pass_number);
  return pass->static_pass_number;
}

class plugin_pass : public opt_pass
{
public:
  explicit plugin_pass (const gx_stage &stage)
      : opt_pass ({ stage.type, pass_name (stage.id), OPTGROUP_OMP,
                    TV_PLUGIN_RUN, 0, 0, 0, 0, 0 },
                  g),
        m_pass (*stage.pass)
  {
  }

  unsigned int
  execute (function *fun) final
  {
    gx_timer timer (name);
    if (in_lto_p && type == GIMPLE_PASS && too_large_p (fun))
      {
        if (m_pass.skip)
          m_pass.skip (fun);
      }
    else if (m_pass.transform)
      return m_pass.transform (fun);
    else
      m_pass.run (fun);
    return 0;
  }

private:
  const gx_pass &m_pass;
};

/* Register STAGE for the plugin PLUGIN_NAME, unless its gate is shut.  */

static void
register_stage (const char *plugin_name, const gx_stage &stage)
{
  if (!stage.pass)
    register_callback (plugin_name, stage.event, stage.callback, NULL);
  else if (!stage.pass->gate || stage.pass->gate ())
    {
      register_pass_info info
          = { new plugin_pass (stage), stage.neighbour, 1, stage.side };
      register_callback (plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &info);
      admit_remarks (info.pass->static_pass_number);
    }
}

/* GCC puts a new pass right beside its neighbour, and a new callback before
   the others.  So only the passes that precede their neighbours are registered
   from the top down.  */

void
gx_register_pipeline (const char *plugin_name, const gx_stage *stages,
                      unsigned count)
{
  for (unsigned i = 0; i < count; i++)
    if (stages[i].side == PASS_POS_INSERT_BEFORE)
      register_stage (plugin_name, stages[i]);
  for (unsigned i = count; i-- > 0;)
    if (stages[i].side != PASS_POS_INSERT_BEFORE)
      register_stage (plugin_name, stages[i]);
  gx_remarks_dump = gx_register_dump ("remarks");
}
