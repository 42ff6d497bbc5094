/* Collect remarks, and show them in dumps and under -fopt-info.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/remarks.h"

#include "gimple/common/unit.h"

extern "C"
{
#include "core/remarks.h"
}

static gx_records unit_records;

const gx_records *
gx_unit_records ()
{
  return &unit_records;
}

bool
gx_remarks_wanted_p ()
{
  return !in_lto_p || gx_unit_options ()->report || dump_enabled_p ();
}

void
gx_remark (tree fndecl, location_t where, const char *pass, bool done,
           const char *format, ...)
{
  if (!gx_remarks_wanted_p ())
    return;
  va_list arguments;
  va_start (arguments, format);
  char *text = xvasprintf (format, arguments);
  va_end (arguments);
  if (LOCATION_LOCUS (where) <= BUILTINS_LOCATION)
    where = DECL_SOURCE_LOCATION (fndecl);
  if (dump_enabled_p ())
    dump_printf_loc (done ? MSG_OPTIMIZED_LOCATIONS : MSG_MISSED_OPTIMIZATION,
                     dump_user_location_t::from_location_t (where),
                     "%s [%s]\n", text, pass);

  gx_arena *arena = &unit_records.arena;
  expanded_location at = expand_location (where);
  gx_record record = { { at.file, at.line, at.column, LOCATION_LOCUS (where) },
                       gx_format (arena, "%s", fndecl_name (fndecl)),
                       pass,
                       done,
                       gx_format (arena, "%s", text) };
  gx_add_record (&unit_records, record);
  free (text);
}
