/* The boilerplate of a pass, written once: its timer, and the limit on the
   size of a function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/pass.h"

#include "gimple/unit.h"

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

/* A function that has once been too large stays so.  */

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

class plugin_pass : public opt_pass
{
public:
  explicit plugin_pass (const gx_pass_spec &spec)
      : opt_pass ({ spec.type, spec.name, OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0,
                    0, 0, 0 },
                  g),
        m_spec (spec)
  {
  }

  unsigned int
  execute (function *fun) final
  {
    gx_timer timer (name + 1);
    if (type == GIMPLE_PASS && too_large_p (fun))
      {
        if (m_spec.skip)
          m_spec.skip (fun);
      }
    else if (m_spec.transform)
      return m_spec.transform (fun);
    else
      m_spec.run (fun);
    return 0;
  }

private:
  gx_pass_spec m_spec;
};

void
gx_register_pass (const char *plugin_name, const gx_pass_spec &spec)
{
  register_pass_info info
      = { new plugin_pass (spec), spec.neighbour, 1, spec.side };
  register_callback (plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &info);
}
