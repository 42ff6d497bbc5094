/* A way to read what GCC writes to the assembly file.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_ASSEMBLY_H
#define GX_GIMPLE_DEVICE_ASSEMBLY_H

#include "gimple/common/compat.h"

/* From its construction until FINISH, this takes the file's place.  */
class gx_captured_assembly
{
public:
  gx_captured_assembly () : m_file (asm_out_file)
  {
    asm_out_file = open_memstream (&m_text, &m_length);
    if (!asm_out_file)
      xmalloc_failed (BUFSIZ);
  }

  ~gx_captured_assembly () { free (m_text); }

  /* Return what has been written, which lasts as long as this does.  */
  const char *
  finish ()
  {
    if (fclose (asm_out_file))
      xmalloc_failed (m_length);
    asm_out_file = m_file;
    return m_text;
  }

private:
  FILE *m_file;
  char *m_text = NULL;
  size_t m_length = 0;
};

#endif
