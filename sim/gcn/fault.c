/* Report a fault in a running kernel.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

void
gcn_show_place (const char *lead, struct gcn_image *image,
                const struct gcn_insn *insn)
{
  uint32_t offset = gcn_offset_of (image, insn), word = 0;
  struct gcn_line line = gcn_line_at (image, offset);
  fprintf (stderr, "  %s %.*s", lead,
           SIM_TEXT (gcn_function_at (image, offset)->name));
  if (line.line)
    fprintf (stderr, " (%.*s:%d)", SIM_TEXT (line.file), line.line);
  fprintf (stderr, " at %#x: ", offset);
  if (offset < image->code_end)
    memcpy (&word, image->bytes + offset, sizeof word);
  if (insn->run)
    gcn_print_insn (stderr, image, insn);
  else
    fprintf (stderr, ".long 0x%08x", word);
  fputc ('\n', stderr);
}

/* Print that WAVE is at INSN, and how it came there.  */
static void
show_wave (const struct gcn_wave *wave, const struct gcn_insn *insn)
{
  char lead[sizeof "group 4294967295, wavefront 4294967295, in"];
  snprintf (lead, sizeof lead, "group %u, wavefront %u, in", wave->group->id,
            wave->index);
  gcn_show_place (lead, wave->launch->image, insn);
  for (unsigned i = 1; i <= wave->depth && i <= GCN_MAX_CALLERS; i++)
    {
      const struct gcn_insn *call
          = wave->callers[(wave->depth - i) % GCN_MAX_CALLERS];
      if (!call)
        break;
      gcn_show_place ("  called from", wave->launch->image, call);
    }
}

void
gcn_complain (const struct gcn_wave *wave, const struct gcn_insn *insn,
              const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  sim_say (format, arguments);
  va_end (arguments);
  show_wave (wave, insn);
}

void
gcn_fault (const struct gcn_wave *wave, const struct gcn_insn *insn,
           const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  sim_say (format, arguments);
  va_end (arguments);
  show_wave (wave, insn);
  sim_quit ();
}
