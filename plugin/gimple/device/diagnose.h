/* Notes, warnings and errors, through GCC's diagnostics.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_DIAGNOSE_H
#define GX_GIMPLE_DEVICE_DIAGNOSE_H

struct gx_results;

/* Give the answers of the annotations, and the findings that are warnings or
   errors.  */
void gx_diagnose (const gx_results *results);

#endif
