/* Operators new and delete, on GCC's allocator.

   Those of the C++ library throw, and would bring its unwinder and demangler
   into each device's module, which would be a sixth larger.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

void *
operator new (size_t bytes)
{
  return xmalloc (bytes);
}

void
operator delete (void *memory) noexcept
{
  free (memory);
}

void
operator delete (void *memory, size_t) noexcept
{
  free (memory);
}
