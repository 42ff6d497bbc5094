/* The record of what a transformation did or declined.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/remarks.h"

void
gx_add_record (struct gx_records *records, struct gx_record record)
{
  GX_PUSH (&records->arena, records->all, record);
}
