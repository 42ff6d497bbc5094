/* Name the output files, and write them whole or not at all.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_OUTPUT_FILE_H
#define GX_REPORT_OUTPUT_FILE_H

#include <stdio.h>

/* Return the path OUTPUT.TARGET.gpuxform.KIND, which the caller frees, or null
   if there is no memory.  DUMP_BASE is the base name for dumps that the link
   gave the offload compiler for TARGET.  OUT_DIR, unless null, replaces the
   folder of OUTPUT.  */
char *gx_output_path (const char *dump_base, const char *out_dir,
                      const char *target, const char *kind);

/* Make PATH hold what WRITER prints when given DATA.  Return 0, or else an
   errno value; PATH is then as it was before.  */
int gx_output_write (const char *path, void (*writer) (FILE *, const void *),
                     const void *data);

#endif
