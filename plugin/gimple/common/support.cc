/* What a module takes from GCC rather than from the C and C++ libraries: its
   allocator, and its way to stop on an internal error.

   The C++ library's operators new and delete throw, and would bring its
   unwinder and demangler into each device's module, a sixth of its size.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

extern "C"
{
#include "core/assertions.h"
}

void
gx_assertion_failed (const char *condition, const char *file, int line)
{
  internal_error ("gpuxform: assertion %qs failed at %s:%d", condition,
                  lbasename (file), line);
}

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
