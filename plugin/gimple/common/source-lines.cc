/* Give the C code the lines of the source, from GCC's cache.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/source-lines.h"

extern "C"
{
#include "results/sources.h"
}

/* The gx_line_reader.  GCC would wait for ever on a pipe.  */

static const char *
read_source_line (const char *file, int line, size_t *length)
{
  struct stat status;
  if (line == 1 && (stat (file, &status) != 0 || !S_ISREG (status.st_mode)))
    return NULL;

  /* Only the front ends tell GCC to skip a byte order mark.  */
  if (in_lto_p)
    diagnostic_initialize_input_context (global_dc, NULL, true);
  auto text = gx_cached_source_line (file, line);
  *length = text.length ();
  return text.get_buffer ();
}

void
gx_use_source_lines ()
{
  gx_read_source_line = read_source_line;
}
