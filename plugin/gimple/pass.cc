/* The boilerplate of a pass, written once.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/pass.h"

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
    if (m_spec.transform)
      return m_spec.transform (fun);
    m_spec.run (fun);
    return 0;
  }

private:
  gx_pass_spec m_spec;
};

int
gx_register_pass (const char *plugin_name, const gx_pass_spec &spec)
{
  register_pass_info info
      = { new plugin_pass (spec), spec.neighbour, 1, spec.side };
  register_callback (plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &info);
  return info.pass->static_pass_number;
}
