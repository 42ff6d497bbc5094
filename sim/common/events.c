/* Tell gpuxform-sim of transfers, progress and reports.

   It reads one file while the program runs.  All processes that the program
   starts add their lines to that file, each under a lock.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "common/events.h"

#include "common/environment.h"
#include "common/stop.h"
#include "report/json-syntax.h"

#include <errno.h>
#include <sys/file.h>
#include <time.h>

FILE *
sim_open_log (const char *path)
{
  FILE *file = fopen (path, "ae");
  if (!file)
    sim_stop ("cannot write %s: %s", path, strerror (errno));
  flock (fileno (file), LOCK_EX);
  return file;
}

void
sim_close_log (FILE *file, const char *path)
{
  if (ferror (file) | fclose (file))
    sim_stop ("cannot write %s: %s", path, strerror (errno));
}

static void
tell_of (enum sim_event_kind kind, uint64_t amount, struct sim_text subject)
{
  static const char *const names[] = SIM_EVENT_NAMES;
  const char *path = sim_variable (SIM_EVENTS_VARIABLE);
  if (!path)
    return;
  FILE *file = sim_open_log (path);
  fprintf (file, "{\"event\":\"%s\",\"amount\":%lu,\"subject\":", names[kind],
           amount);
  gx_json_text (file, subject.at, (size_t) subject.length);
  fputs ("}\n", file);
  sim_close_log (file, path);
}

void
sim_tell (enum sim_event_kind kind, uint64_t amount)
{
  tell_of (kind, amount, sim_text_of (""));
}

void
sim_tell_progress (struct sim_text kernel, uint64_t done, uint64_t count)
{
  static time_t told;
  time_t now = time (NULL);
  if (now != told)
    tell_of (SIM_EVENT_PROGRESS, 100 * done / count, kernel);
  told = now;
}
