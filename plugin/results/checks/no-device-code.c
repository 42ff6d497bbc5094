/* The check no-device-code: the command that compiles a region also links it,
   in a way that leaves out its device code.

   -foffload=disable asks for just that, so it counts only under "error".
   gimple/host/device-code.cc looks after the links that come later.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/host-checks.h"

static void
check_no_device_code (struct gx_host_checks *checks)
{
  struct gx_command command = checks->command;
  const char *flag = !command.disabled ? command.obstacle
                     : checks->options->error >> GX_CHECK_NO_DEVICE_CODE & 1
                         ? "-foffload=disable"
                         : NULL;
  const struct gx_host_function *owner = NULL;
  const struct gx_item *first = NULL;
  for (gx_id f = 0; command.links && flag && f < checks->unit->functions.count;
       f++)
    {
      const struct gx_host_function *function = checks->unit->functions.at[f];
      for (gx_id id = 0; id < function->body.items.count; id++)
        {
          const struct gx_item *item = &function->body.items.at[id];
          if (gx_compute_construct_p (item)
              && (!first || item->place.line < first->place.line))
            owner = function, first = item;
        }
    }
  if (first)
    gx_add_host_finding (
        checks, owner,
        (struct gx_record){
            .place = first->place,
            .cause = gx_format (checks->arena,
                                "this region and all others will run on the "
                                "host: with %s the link makes no device code",
                                flag),
            .remedy = GX_FIX (checks->arena, LINK_WITHOUT, flag) });
}

GX_DEFINE_CHECKER (NO_DEVICE_CODE) = { .run_on_unit = check_no_device_code };
