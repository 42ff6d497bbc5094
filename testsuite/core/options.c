/* Test the option parser.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <limits.h>
#include <string.h>

#include "check.h"
#include "core/checks.h"
#include "core/options.h"

#include <stddef.h>

#define COUNT(ARRAY) (sizeof (ARRAY) / sizeof *(ARRAY))

static bool
same_string_p (const char *a, const char *b)
{
  return a && b ? strcmp (a, b) == 0 : a == b;
}

static bool
same_options_p (const struct gx_options *a, const struct gx_options *b)
{
  return a->report == b->report && a->dump == b->dump
         && same_string_p (a->out_dir, b->out_dir)
         && same_string_p (a->only, b->only) && a->arch == b->arch
         && a->analyze_only == b->analyze_only && a->help == b->help
         && a->version == b->version && a->no_warn == b->no_warn
         && a->error == b->error
         && a->max_registers.value == b->max_registers.value;
}

static const struct
{
  const char *first;
  const char *second;
  struct gx_options expected;
} valid[] = {
  { "report", NULL, { .report = GX_REPORT_TEXT } },
  { "report=json", NULL, { .report = GX_REPORT_JSON } },
  { "report=json,text", NULL, { .report = GX_REPORT_TEXT | GX_REPORT_JSON } },
  { "dump",
    NULL,
    { .dump = GX_DUMP_UNIFORMITY | GX_DUMP_PRESSURE | GX_DUMP_FENCES
              | GX_DUMP_RESOURCE_LOOPS | GX_DUMP_DECOMPOSE } },
  { "arch=sm_70", "arch=sm_90", { .arch = 90 } },
  { "dump=uniformity", NULL, { .dump = GX_DUMP_UNIFORMITY } },
  { "out-dir=a b/c=d,e", NULL, { .out_dir = "a b/c=d,e" } },
  { "only=operator=*", NULL, { .only = "operator=*" } },
  { "analyze-only", NULL, { .analyze_only = true } },
  { "help", "version", { .help = true, .version = true } },
  { "report", "report=json", { .report = GX_REPORT_JSON } },
  { "report", "report=none", { .report = 0 } },
  { "dump", "dump=none", { .dump = 0 } },
  { "error=idle-lanes,shared-race",
    NULL,
    { .error = 1 << GX_CHECK_IDLE_LANES | 1 << GX_CHECK_SHARED_RACE } },
  { "error=all",
    "no-warn=speed",
    { .error = GX_WRONG_CODE_CHECKS, .no_warn = GX_SPEED_CHECKS } },
  { "no-warn=private-race",
    "error=wrong-code",
    { .error = GX_WRONG_CODE_CHECKS } },
  { "error=all", "error=none", { .error = 0 } },
  { "max-registers=64", NULL, { .max_registers = { true, 64 } } },
  { "only=a", "only=b", { .only = "b" } },
  { "only=a", "report", { .only = "a", .report = GX_REPORT_TEXT } },
};

static void
test_valid (const char *first, const char *second,
            const struct gx_options *expected)
{
  struct gx_options options = { 0 };
  struct gx_option_error error;
  check (gx_options_apply (&options, first, &error)
             && (!second || gx_options_apply (&options, second, &error))
             && same_options_p (&options, expected),
         "accepts %s %s", first, second ? second : "");
  gx_options_release (&options);
}

static const struct
{
  const char *word;
  const char *message;
} invalid[] = {
  { "reprot", "unknown option 'reprot'" },
  { "rep=json", "unknown option 'rep'" },
  { "reports", "unknown option 'reports'" },
  { "outdir=x", "unknown option 'outdir'" },
  { "analyse_only", "unknown option 'analyse_only'" },
  { "", "unknown option ''" },
  { "=json", "unknown option ''" },
  { "report=jsno", "value 'jsno' for option 'report'" },
  { "report=text,jso", "value 'jso' for option 'report'" },
  { "report=txt,json", "bad value 'txt'" },
  { "report=", "bad value '' for option 'report'" },
  { "report=text,", "bad value '' for option 'report'" },
  { "dump=uniform", "bad value 'uniform'" },
  { "out-dir", "option 'out-dir' needs a value, as in 'out-dir=DIR'" },
  { "arch", "option 'arch' needs a value, as in 'arch=sm_80'" },
  { "arch=sm90", "bad value 'sm90'" },
  { "arch=sm_70,sm_80", "bad value 'sm_70,sm_80'" },
  { "only=", "option 'only' needs a value" },
  { "fences=entry", "bad value 'entry' for option 'fences'" },
  { "decompose=off", "bad value 'off' for option 'decompose'" },
  { "decompose-limit", "needs a value, as in 'decompose-limit=N'" },
  { "decompose-limit=-1", "it needs a whole number" },
  { "decompose-limit=3x", "it needs a whole number" },
  { "decompose-limit=99999999999999999999", "it needs a whole number" },
  { "error", "option 'error' needs a value, as in 'error=CHECK,...'" },
  { "no-warn=idle-lane", "bad value 'idle-lane'" },
  { "max-registers=many", "it needs a whole number" },
  { "analyze-only=no", "takes no value, but was given 'no'" },
};

/* WORD must be refused with MESSAGE, and must change nothing.  */

static void
test_invalid (const char *name, const char *word, const char *message)
{
  static const struct gx_options before
      = { .report = GX_REPORT_JSON, .only = "f" };
  struct gx_options options = { 0 };
  struct gx_option_error error;
  check (gx_options_apply (&options, "report=json", &error)
             && gx_options_apply (&options, "only=f", &error)
             && !gx_options_apply (&options, word, &error)
             && strstr (error.text, message)
             && same_options_p (&options, &before),
         "refuses '%s'", name);
  gx_options_release (&options);
}

static void
test_long_words (void)
{
  char word[4 * GX_OPTION_ERROR_SIZE] = { 0 };
  memset (word, 'x', sizeof word - 1);
  test_invalid ("a long key", word, "x'");
  word[snprintf (word, sizeof word, "dump=")] = 'x';
  test_invalid ("a long value", word, "x' for option 'dump'");
}

/* Each flag of gx_changes, and the word that clears it.  */
#define FLAG(member) offsetof (struct gx_changes, member)
static const struct
{
  size_t offset;
  const char *refusal;
} transformations[] = {
  { FLAG (order_fences), "fences=none" },
  { FLAG (promote_shared), "promote-shared=no" },
  { FLAG (decompose), "decompose=no" },
  { FLAG (flatten), "flatten=no" },
  { FLAG (split_kernels), "split-kernels=no" },
  { FLAG (reconverge), "reconverge=no" },
  { FLAG (device_math), "device-math=no" },
  { FLAG (promote_arrays), "promote-arrays=no" },
  { FLAG (vectorize), "vectorize=no" },
  { FLAG (repair), "repair=no" },
};

static const struct change
{
  const char *word;
  const char *like; /* The refusal that it equals; null for all of them.  */
  bool exit_fences;
  unsigned decompose_limit;
} changes[] = {
  { "report", "", false, UINT_MAX },
  { "fences=exit", "fences=none", true, UINT_MAX },
  { "fences=exit,order", "", true, UINT_MAX },
  { "decompose=yes", "", false, UINT_MAX },
  { "decompose-limit=0", "", false, 0 },
  { "decompose-limit=12", "", false, 12 },
  { "analyze-only", NULL, false, 0 },
};

static void
test_change (struct change change)
{
  struct gx_options options = { 0 };
  struct gx_option_error error;
  bool right_p = gx_options_apply (&options, change.word, &error);
  struct gx_changes got = gx_allowed_changes (&options);
  for (size_t i = 0; i < COUNT (transformations); i++)
    right_p &= *(bool *) ((char *) &got + transformations[i].offset)
               == (change.like
                   && strcmp (change.like, transformations[i].refusal) != 0);
  check (right_p && got.exit_fences == change.exit_fences
             && got.decompose_limit == change.decompose_limit,
         "%s allows the right changes", change.word);
}

static void
test_changes (void)
{
  for (size_t i = 0; i < COUNT (changes); i++)
    test_change (changes[i]);
  for (size_t i = 0; i < COUNT (transformations); i++)
    test_change ((struct change){ transformations[i].refusal,
                                  transformations[i].refusal, false,
                                  UINT_MAX });
}

static void
test_stored (void)
{
  check (gx_option_stored_p ("report=json") && gx_option_stored_p ("dump")
             && gx_option_stored_p ("analyze-only"),
         "objects carry what the link needs");
  check (!gx_option_stored_p ("help") && !gx_option_stored_p ("version")
             && !gx_option_stored_p ("reprot"),
         "objects carry nothing else");
}

static void
test_help (void)
{
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream (&text, &size);
  gx_options_print_help (out);
  fclose (out);
  check (strstr (text, "\n  report[=text,json,sarif,html,patch,none] ")
             && strstr (text, "\n  out-dir=DIR ")
             && strstr (text, "\n  version "),
         "the help shows how each kind of option is written");
  free (text);
}

static bool
vectorizes_p (struct gx_options options, unsigned major)
{
  gx_options_fit_gcc (&options, major);
  return gx_allowed_changes (&options).vectorize;
}

static void
test_versions (void)
{
  struct gx_options usual = { 0 };
  struct gx_options tested = { .tested_gcc = { .given = true, .value = 14 } };
  check (vectorizes_p (usual, GX_LAST_TESTED_GCC),
         "the last tested GCC vectorises");
  check (!vectorizes_p (usual, GX_LAST_TESTED_GCC + 1), "the next does not");
  check (vectorizes_p (tested, 14), "a version that is called tested does");
  check (!vectorizes_p (tested, 15), "a later one does not");
}

int
main (void)
{
  for (size_t i = 0; i < COUNT (valid); i++)
    test_valid (valid[i].first, valid[i].second, &valid[i].expected);
  for (size_t i = 0; i < COUNT (invalid); i++)
    test_invalid (invalid[i].word, invalid[i].word, invalid[i].message);
  test_long_words ();
  test_changes ();
  test_versions ();
  test_stored ();
  test_help ();
  return check_status ();
}
