/* What the plugin knows of the nvptx libraries, and the copies of their
   functions that lanes call.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TARGET_NVPTX_LIBRARY_H
#define GX_TARGET_NVPTX_LIBRARY_H

#include "core/lane-storage.h"

/* The libraries that OpenMP programs are linked with.  */
extern const struct gx_library gx_nvptx_library;

/* PTX that stands in for two of libm's functions, in the copies.  */
extern const char gx_angle_reduction[];

#endif
