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
  GX_REPORT_JSON = 1U << 1,
  GX_REPORT_SARIF = 1U << 2,
  GX_REPORT_HTML = 1U << 3,
  GX_REPORT_PATCH = 1U << 4
};

/* The bits of gx_options.dump.  */
enum
{
  GX_DUMP_UNIFORMITY = 1U << 0,
  GX_DUMP_PRESSURE = 1U << 1,
  GX_DUMP_FENCES = 1U << 2,
  GX_DUMP_RESOURCE_LOOPS = 1U << 3,
  GX_DUMP_DECOMPOSE = 1U << 4
};

/* The bits of gx_options.fences.  */
enum
{
  GX_FENCES_ORDER = 1U << 0,
  GX_FENCES_EXIT = 1U << 1,
  GX_FENCES_GIVEN = 1U << 2
};

#define GX_DEFAULT_SIZE_LIMIT 1000000U

struct gx_number
{
  bool given;
  unsigned value;
};

/* All zeros gives the defaults.  The structure owns its strings.  */
struct gx_options
{
  unsigned report;
  unsigned dump;
  unsigned arch; /* 80 for sm_80; 0 means the offload compiler's.  */
  char *out_dir; /* Null means beside the link's output.  */
  char *only;    /* A glob; null means everything.  */
  char *baseline, *profile, *source_root; /* Each may be null.  */
  unsigned fences;
  unsigned no_decompose, no_flatten, no_promote_shared, no_repair;
  unsigned no_device_math, no_promote_arrays, no_reconverge, no_vectorize;
  unsigned no_split_kernels;
  struct gx_number decompose_limit;
  unsigned no_warn, error; /* Sets of checks, which never overlap.  */
  struct gx_number max_registers;
  struct gx_number size_limit; /* In SSA names and blocks.  */
  struct gx_number tested_gcc;
  bool analyze_only;
  bool verify;
  bool help;
  bool version;
};

/* What the plugin may do to the code of a function.  */
struct gx_changes
{
  bool order_fences, exit_fences, promote_shared, decompose, flatten;
  bool repair;              /* Correct what GCC compiles wrongly.  */
  unsigned decompose_limit; /* Of the webs in the whole link.  */
  bool device_math, promote_arrays, reconverge, vectorize, split_kernels;
};

struct gx_changes gx_allowed_changes (const struct gx_options *options);

/* The last major version of GCC whose code may be changed.  */
unsigned gx_last_tested_gcc (const struct gx_options *options);

/* If the version MAJOR of GCC is later than that, make OPTIONS analyse only.
   Return true if they did not already.  */
bool gx_options_fit_gcc (struct gx_options *options, unsigned major);

enum
{
  GX_OPTION_ERROR_SIZE = 256,
  GX_MAX_QUOTED = 64, /* The bytes of a wrong word that a message quotes.  */
  GX_MAX_NAMES = 64
};

/* Why a word was refused.  */
struct gx_option_error
{
  char text[GX_OPTION_ERROR_SIZE];

  /* If a key or a value was unknown: that name, and the valid ones, which a
     null pointer ends.  Otherwise NAMES is empty.  */
  char given[GX_MAX_QUOTED + 1];
  const char *names[GX_MAX_NAMES];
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
