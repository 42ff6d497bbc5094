/* The format in which an object carries the summary of each function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_STORED_TRAITS_H
#define GX_GIMPLE_COMMON_STORED_TRAITS_H

#include "gimple/common/stored.h"

extern "C"
{
#include "core/traits.h"
}

inline constexpr gx_stored_format gx_traits_format
    = { "gpuxform summary", "1" };

#endif
