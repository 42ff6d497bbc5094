/* The plugin's options, and their parser.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_OPTIONS_H
#define GX_CORE_OPTIONS_H

#include <stdbool.h>
#include <stdio.h>

/* The bits of gx_options.report.  */
enum
{
  GX_REPORT_TEXT = 1U << 0,
  GX_REPORT_JSON = 1U << 1
};

/* The bits of gx_options.dump.  */
enum
{
  GX_DUMP_UNIFORMITY = 1U << 0,
  GX_DUMP_PRESSURE = 1U << 1
};

/* All zeros gives the defaults.  The structure owns its strings.  */
struct gx_options
{
  unsigned report;
  unsigned dump;
  unsigned arch; /* 80 for sm_80; 0 means the offload compiler's.  */
  char *out_dir; /* Null means beside the link's output.  */
  char *only;    /* A glob; null means everything.  */
  bool analyze_only;
  bool help;
  bool version;
};

enum
{
  GX_OPTION_ERROR_SIZE = 256
};

/* Why a word was refused.  */
struct gx_option_error
{
  char text[GX_OPTION_ERROR_SIZE];
};

/* Apply WORD, which is KEY or KEY=VALUE, to OPTIONS.  It replaces what an
   earlier word with the same key has set.  If WORD is not valid, leave OPTIONS
   as they are, fill in ERROR and return false.  */
bool gx_options_apply (struct gx_options *options, const char *word,
                       struct gx_option_error *error);

/* Return true if WORD is a valid key, with or without a value, that an object
   must carry to the link.  */
bool gx_option_stored_p (const char *word);

/* Free the strings of OPTIONS, and restore the defaults.  */
void gx_options_release (struct gx_options *options);

/* List the options on OUT.  */
void gx_options_print_help (FILE *out);

#endif
