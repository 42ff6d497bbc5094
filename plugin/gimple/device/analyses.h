/* The analyses of device code.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_ANALYSES_H
#define GX_GIMPLE_DEVICE_ANALYSES_H

/* Whether the dump with this bit of gx_options.dump will be written.  */
bool gx_dump_wanted_p (unsigned bit);

#endif
