/* Test the option parser.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <limits.h>
#include <string.h>

#include "check.h"
#include "core/checks.h"
#include "core/options.h"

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

static void
test_changes (const char *word, struct gx_changes expected)
{
  struct gx_options options = { 0 };
  struct gx_option_error error;
  bool valid_p = gx_options_apply (&options, word, &error);
  struct gx_changes got = gx_allowed_changes (&options);
  check (valid_p && got.order_fences == expected.order_fences
             && got.exit_fences == expected.exit_fences
             && got.promote_shared == expected.promote_shared
             && got.decompose == expected.decompose
             && got.flatten == expected.flatten
             && got.repair == expected.repair
             && got.decompose_limit == expected.decompose_limit,
         "%s allows the right changes", word);
}

static const struct
{
  const char *word;
  struct gx_changes expected;
} changes[] = {
  { "report", { true, false, true, true, true, true, UINT_MAX } },
  { "fences=none", { false, false, true, true, true, true, UINT_MAX } },
  { "fences=exit", { false, true, true, true, true, true, UINT_MAX } },
  { "fences=exit,order", { true, true, true, true, true, true, UINT_MAX } },
  { "promote-shared=no", { true, false, false, true, true, true, UINT_MAX } },
  { "decompose=no", { true, false, true, false, true, true, UINT_MAX } },
  { "decompose=yes", { true, false, true, true, true, true, UINT_MAX } },
  { "flatten=no", { true, false, true, true, false, true, UINT_MAX } },
  { "decompose-limit=0", { true, false, true, true, true, true, 0 } },
  { "decompose-limit=12", { true, false, true, true, true, true, 12 } },
  { "analyze-only", { 0 } },
};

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
  check (strstr (text, "\n  report[=text,json,sarif,html,none] ")
             && strstr (text, "\n  out-dir=DIR ")
             && strstr (text, "\n  version "),
         "the help shows how each kind of option is written");
  free (text);
}

int
main (void)
{
  for (size_t i = 0; i < COUNT (valid); i++)
    test_valid (valid[i].first, valid[i].second, &valid[i].expected);
  for (size_t i = 0; i < COUNT (invalid); i++)
    test_invalid (invalid[i].word, invalid[i].word, invalid[i].message);
  test_long_words ();
  for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
    test_changes (changes[i].word, changes[i].expected);
  test_stored ();
  test_help ();
  return check_status ();
}
