/* Parse the plugin's options.

   One table drives the parser and the help.  To add an
   option, give it a member in struct gx_options and a row in the table.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/options.h"

#include "core/checks.h"

#include <limits.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum kind
{
  FLAG,   /* Takes no value, and sets a bool.  */
  STRING, /* Needs a value, and sets a char pointer to a copy.  */
  NUMBER, /* Needs a whole number, and sets a gx_number.  */
  CHOICE, /* Needs one of its choices, and sets an unsigned.  */
  SET     /* Takes comma-separated choices, and sets an unsigned.  */
};

/* A value of a CHOICE or SET option.  A null name ends a list of them.  */
struct choice
{
  const char *name;
  unsigned bits;
};

struct option
{
  const char *key;
  size_t member; /* The offset in struct gx_options.  */
  const char *help;
  const char *placeholder;      /* What stands for a needed value.  */
  const struct choice *choices; /* CHOICE, SET: the values.  */
  unsigned bare;                /* SET: what a bare key means; 0 forbids it. */
  size_t rival; /* SET: unless 0, a member that loses the choices made.  */
  enum kind kind;
  bool immediate; /* Acts where it is given; objects do not carry it.  */
};

static const struct choice reports[] = {
  { "text", GX_REPORT_TEXT },
  { "json", GX_REPORT_JSON },
  { "sarif", GX_REPORT_SARIF },
  { "html", GX_REPORT_HTML },
  { "patch", GX_REPORT_PATCH },
  { "none", 0 },
  { NULL, 0 },
};

static const struct choice dumps[] = {
  { "uniformity", GX_DUMP_UNIFORMITY },
  { "pressure", GX_DUMP_PRESSURE },
  { "fences", GX_DUMP_FENCES },
  { "resource-loops", GX_DUMP_RESOURCE_LOOPS },
  { "decompose", GX_DUMP_DECOMPOSE },
  { "none", 0 },
  { NULL, 0 },
};

static const struct choice policies[] = {
  { "order", GX_FENCES_GIVEN | GX_FENCES_ORDER },
  { "exit", GX_FENCES_GIVEN | GX_FENCES_EXIT },
  { "none", GX_FENCES_GIVEN },
  { NULL, 0 },
};

/* For what is on by default.  */
static const struct choice refusals[] = {
  { "yes", 0 },
  { "no", 1 },
  { NULL, 0 },
};

static const struct choice architectures[] = {
  { "sm_70", 70 }, { "sm_75", 75 }, { "sm_80", 80 }, { "sm_86", 86 },
  { "sm_89", 89 }, { "sm_90", 90 }, { NULL, 0 },
};

static const struct choice checks[] = {
#define GX_DEFINE_CHECK(id, name, wrong_code, summary)                        \
  { name, 1U << GX_CHECK_##id },
#include "core/checks.def"
#undef GX_DEFINE_CHECK
  { "wrong-code", GX_WRONG_CODE_CHECKS },
  { "speed", GX_SPEED_CHECKS },
  { "all", GX_ALL_CHECKS },
  { "none", 0 },
  { NULL, 0 },
};

#define MEMBER(NAME) offsetof (struct gx_options, NAME)

/* A null key ends the table.  */
static const struct option table[] = {
  { .key = "report",
    .kind = SET,
    .member = MEMBER (report),
    .choices = reports,
    .bare = GX_REPORT_TEXT,
    .help = "report on the device code; bare means text" },
  { .key = "dump",
    .kind = SET,
    .member = MEMBER (dump),
    .choices = dumps,
    .bare = UINT_MAX,
    .help = "write annotated GIMPLE; bare means all" },
  { .key = "out-dir",
    .kind = STRING,
    .member = MEMBER (out_dir),
    .placeholder = "DIR",
    .help = "write files in DIR, not beside the link's output" },
  { .key = "only",
    .kind = STRING,
    .member = MEMBER (only),
    .placeholder = "GLOB",
    .help = "show only matching functions or source files" },
  { .key = "no-warn",
    .kind = SET,
    .member = MEMBER (no_warn),
    .rival = MEMBER (error),
    .choices = checks,
    .placeholder = "CHECK,...",
    .help = "silence these checks" },
  { .key = "error",
    .kind = SET,
    .member = MEMBER (error),
    .rival = MEMBER (no_warn),
    .choices = checks,
    .placeholder = "CHECK,...",
    .help = "fail the link if these checks find anything" },
  { .key = "baseline",
    .kind = STRING,
    .member = MEMBER (baseline),
    .placeholder = "FILE",
    .help = "silence the findings of this earlier JSON report" },
  { .key = "profile",
    .kind = STRING,
    .member = MEMBER (profile),
    .placeholder = "FILE",
    .help = "rank findings by what gpuxform-sim -o has counted" },
  { .key = "source-root",
    .kind = STRING,
    .member = MEMBER (source_root),
    .placeholder = "DIR",
    .help = "name files from DIR in SARIF, not from the work tree's top" },
  { .key = "max-registers",
    .kind = NUMBER,
    .member = MEMBER (max_registers),
    .placeholder = "N",
    .help = "the threshold of the check register-pressure" },
  { .key = "arch",
    .kind = CHOICE,
    .member = MEMBER (arch),
    .choices = architectures,
    .placeholder = "sm_80",
    .help = "give the occupancy for this NVIDIA device, sm_70 to sm_90" },
  { .key = "fences",
    .kind = SET,
    .member = MEMBER (fences),
    .choices = policies,
    .bare = GX_FENCES_GIVEN | GX_FENCES_ORDER,
    .help = "which fences to insert; the default is order" },
  { .key = "promote-shared",
    .kind = CHOICE,
    .member = MEMBER (no_promote_shared),
    .choices = refusals,
    .placeholder = "no",
    .help = "keep the dead frame slots of gang-private variables" },
  { .key = "flatten",
    .kind = CHOICE,
    .member = MEMBER (no_flatten),
    .choices = refusals,
    .placeholder = "no",
    .help
    = "keep GCC's kernels for OpenMP loops, with a warp for each thread" },
  { .key = "split-kernels",
    .kind = CHOICE,
    .member = MEMBER (no_split_kernels),
    .choices = refusals,
    .placeholder = "no",
    .help = "leave OpenACC kernels regions to GCC, mostly on one thread" },
  { .key = "reconverge",
    .kind = CHOICE,
    .member = MEMBER (no_reconverge),
    .choices = refusals,
    .placeholder = "no",
    .help = "let GCC copy the blocks at which divergent lanes meet" },
  { .key = "device-math",
    .kind = CHOICE,
    .member = MEMBER (no_device_math),
    .choices = refusals,
    .placeholder = "no",
    .help = "keep GCC's calls of libm, atomic loops and generic addresses" },
  { .key = "promote-arrays",
    .kind = CHOICE,
    .member = MEMBER (no_promote_arrays),
    .choices = refusals,
    .placeholder = "no",
    .help = "leave small local arrays in memory" },
  { .key = "vectorize",
    .kind = CHOICE,
    .member = MEMBER (no_vectorize),
    .choices = refusals,
    .placeholder = "no",
    .help = "leave amdgcn's parallel loops to GCC's own vectorisation" },
  { .key = "repair",
    .kind = CHOICE,
    .member = MEMBER (no_repair),
    .choices = refusals,
    .placeholder = "no",
    .help = "leave the code that GCC compiles wrongly as it is" },
  { .key = "decompose",
    .kind = CHOICE,
    .member = MEMBER (no_decompose),
    .choices = refusals,
    .placeholder = "no",
    .help = "leave generic vectors and wide selects whole" },
  { .key = "decompose-limit",
    .kind = NUMBER,
    .member = MEMBER (decompose_limit),
    .placeholder = "N",
    .help = "decompose only the first N webs, to bisect" },
  { .key = "size-limit",
    .kind = NUMBER,
    .member = MEMBER (size_limit),
    .placeholder = "N",
    .help = "skip functions with more than N values and blocks" },
  { .key = "tested-gcc",
    .kind = NUMBER,
    .member = MEMBER (tested_gcc),
    .placeholder = "N",
    .help = "change code up to GCC N, and only analyse in a later one" },
  { .key = "analyze-only",
    .kind = FLAG,
    .member = MEMBER (analyze_only),
    .help = "leave the device code as it is" },
  { .key = "verify",
    .kind = FLAG,
    .member = MEMBER (verify),
    .help = "mark nvptx code so that a simulator can check the analysis" },
  { .key = "help",
    .kind = FLAG,
    .member = MEMBER (help),
    .immediate = true,
    .help = "print this list" },
  { .key = "version",
    .kind = FLAG,
    .member = MEMBER (version),
    .immediate = true,
    .help = "print the version" },
  { .key = NULL },
};

/* Where the descriptions start in the help.  */
#define HELP_COLUMN 28

_Static_assert(sizeof table / sizeof *table <= GX_MAX_NAMES
                   && sizeof checks / sizeof *checks <= GX_MAX_NAMES,
               "gx_option_error has room for every list of names");

/* A part of a word.  */
struct span
{
  const char *start;
  size_t length;
};

/* Return the part of TEXT before the first of DELIMITERS.  */

static struct span
span_until (const char *text, const char *delimiters)
{
  return (struct span){ text, strcspn (text, delimiters) };
}

static bool
span_is_p (struct span span, const char *name)
{
  return strlen (name) == span.length
         && memcmp (span.start, name, span.length) == 0;
}

static int
quoted_length (struct span span)
{
  return span.length < GX_MAX_QUOTED ? (int) span.length : GX_MAX_QUOTED;
}

/* Fill in ERROR, and return false.  */

__attribute__ ((format (printf, 2, 3))) static bool
refuse (struct gx_option_error *error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  error->names[0] = NULL;
  vsnprintf (error->text, sizeof error->text, format, arguments);
  va_end (arguments);
  return false;
}

/* Likewise for the unknown NAME, which is a value of OPTION, or a key if that
   is null.  */

static bool
refuse_name (const struct option *option, struct span name,
             struct gx_option_error *error)
{
  snprintf (error->given, sizeof error->given, "%.*s", quoted_length (name),
            name.start);
  if (option)
    refuse (error, "bad value '%s' for option '%s'", error->given,
            option->key);
  else
    refuse (error, "unknown option '%s'", error->given);
  for (int i = 0; i == 0 || error->names[i - 1]; i++)
    error->names[i] = option ? option->choices[i].name : table[i].key;
  return false;
}

static const struct option *
find_option (struct span key)
{
  for (const struct option *option = table; option->key; option++)
    if (span_is_p (key, option->key))
      return option;
  return NULL;
}

static const struct choice *
find_choice (const struct option *option, struct span name)
{
  for (const struct choice *choice = option->choices; choice->name; choice++)
    if (span_is_p (name, choice->name))
      return choice;
  return NULL;
}

static void *
member_of (struct gx_options *options, const struct option *option)
{
  return (char *) options + option->member;
}

/* Each parse_ function stores VALUE, which is null for a bare key, in the
   MEMBER of OPTION, or fills in ERROR and returns false.  */

static bool
parse_flag (const struct option *option, const char *value, bool *member,
            struct gx_option_error *error)
{
  if (value)
    return refuse (error, "option '%s' takes no value, but was given '%.*s'",
                   option->key, GX_MAX_QUOTED, value);
  *member = true;
  return true;
}

static bool
refuse_no_value (const struct option *option, struct gx_option_error *error)
{
  return refuse (error, "option '%s' needs a value, as in '%s=%s'",
                 option->key, option->key, option->placeholder);
}

static bool
parse_choice (const struct option *option, const char *value, unsigned *member,
              struct gx_option_error *error)
{
  if (!value || !*value)
    return refuse_no_value (option, error);
  const struct choice *choice = find_choice (option, span_until (value, ""));
  if (!choice)
    return refuse_name (option, span_until (value, ""), error);
  *member = choice->bits;
  return true;
}

static bool
parse_number (const struct option *option, const char *value,
              struct gx_number *member, struct gx_option_error *error)
{
  const int decimal = 10;
  if (!value || !*value)
    return refuse_no_value (option, error);
  unsigned long number = strtoul (value, NULL, decimal);
  if (value[strspn (value, "0123456789")] || number > INT_MAX)
    return refuse (error,
                   "bad value '%.*s' for option '%s'; it needs a whole number"
                   " from 0 to %d",
                   GX_MAX_QUOTED, value, option->key, INT_MAX);
  *member = (struct gx_number){ true, (unsigned) number };
  return true;
}

static bool
parse_string (const struct option *option, const char *value, char **member,
              struct gx_option_error *error)
{
  if (!value || !*value)
    return refuse_no_value (option, error);
  char *copy = strdup (value);
  if (!copy)
    return refuse (error, "no memory for the value of '%s'", option->key);
  free (*member);
  *member = copy;
  return true;
}

static unsigned
bare_bits (const struct option *option)
{
  unsigned all = 0;
  for (const struct choice *choice = option->choices; choice->name; choice++)
    all |= choice->bits;
  return all & option->bare;
}

static bool
parse_set (const struct option *option, const char *value,
           struct gx_options *options, struct gx_option_error *error)
{
  if (!option->bare && (!value || !*value))
    return refuse_no_value (option, error);
  unsigned bits = value ? 0 : bare_bits (option);
  while (value)
    {
      struct span name = span_until (value, ",");
      const struct choice *choice = find_choice (option, name);
      if (!choice)
        return refuse_name (option, name, error);
      bits |= choice->bits;
      value = value[name.length] ? value + name.length + 1 : NULL;
    }
  *(unsigned *) member_of (options, option) = bits;
  if (option->rival)
    *(unsigned *) ((char *) options + option->rival) &= ~bits;
  return true;
}

bool
gx_options_apply (struct gx_options *options, const char *word,
                  struct gx_option_error *error)
{
  struct span key = span_until (word, "=");
  const struct option *option = find_option (key);
  if (!option)
    return refuse_name (NULL, key, error);

  const char *value = word[key.length] ? word + key.length + 1 : NULL;
  void *member = member_of (options, option);
  switch (option->kind)
    {
    case FLAG:
      return parse_flag (option, value, member, error);
    case STRING:
      return parse_string (option, value, member, error);
    case NUMBER:
      return parse_number (option, value, member, error);
    case CHOICE:
      return parse_choice (option, value, member, error);
    case SET:
      return parse_set (option, value, options, error);
    }
  abort ();
}

struct gx_changes
gx_allowed_changes (const struct gx_options *options)
{
  if (options->analyze_only)
    return (struct gx_changes){ 0 };
  return (struct gx_changes){
    .order_fences = !options->fences || options->fences & GX_FENCES_ORDER,
    .exit_fences = options->fences & GX_FENCES_EXIT,
    .promote_shared = !options->no_promote_shared,
    .decompose = !options->no_decompose,
    .flatten = !options->no_flatten,
    .split_kernels = !options->no_split_kernels,
    .repair = !options->no_repair,
    .device_math = !options->no_device_math,
    .promote_arrays = !options->no_promote_arrays,
    .reconverge = !options->no_reconverge,
    .vectorize = !options->no_vectorize,
    .decompose_limit = options->decompose_limit.given
                           ? options->decompose_limit.value
                           : UINT_MAX
  };
}

unsigned
gx_last_tested_gcc (const struct gx_options *options)
{
  return options->tested_gcc.given ? options->tested_gcc.value
                                   : GX_LAST_TESTED_GCC;
}

bool
gx_options_fit_gcc (struct gx_options *options, unsigned major)
{
  if (options->analyze_only || major <= gx_last_tested_gcc (options))
    return false;
  options->analyze_only = true;
  return true;
}

bool
gx_option_stored_p (const char *word)
{
  const struct option *option = find_option (span_until (word, "="));
  return option && !option->immediate;
}

void
gx_options_release (struct gx_options *options)
{
  for (const struct option *option = table; option->key; option++)
    if (option->kind == STRING)
      free (*(char **) member_of (options, option));
  *options = (struct gx_options){ 0 };
}

/* Print how OPTION is written, and return the number of columns used.  */

static int
print_syntax (FILE *out, const struct option *option)
{
  int width = fprintf (out, "  %s", option->key);
  if (option->placeholder)
    width += fprintf (out, "=%s", option->placeholder);
  if (option->kind != SET || option->placeholder)
    return width;
  for (const struct choice *choice = option->choices; choice->name; choice++)
    width += fprintf (out, "%s%s", choice == option->choices ? "[=" : ",",
                      choice->name);
  return width + fprintf (out, "]");
}

void
gx_options_print_help (FILE *out)
{
  fputs ("Options of gpuxform, as -fplugin-arg-gpuxform-KEY[=VALUE] or as"
         " words in\nGPUXFORM_OPTIONS:\n",
         out);
  for (const struct option *option = table; option->key; option++)
    {
      int width = print_syntax (out, option);
      fprintf (out, "%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1,
               "", option->help);
    }
  fputs ("A CHECK is wrong-code, speed, all, none, or one of:\n", out);
  for (int check = 0; check < GX_N_CHECKS; check++)
    fprintf (out, "  %-*s%s\n", HELP_COLUMN - 2, gx_checks[check].name,
             gx_checks[check].summary);
}
