/* The analyses of device code.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_ANALYSES_H
#define GX_GIMPLE_ANALYSES_H

struct gx_lifted_unit;

void gx_analyses_register (const char *plugin_name);

/* The core IR of the link so far.  A pass that runs before a function is
   lifted leaves its records for the reports in that function's gx_function. */
gx_lifted_unit *gx_unit_so_far ();

/* Whether the dump with this bit of gx_options.dump will be written.  */
bool gx_dump_wanted_p (unsigned bit);

#endif
