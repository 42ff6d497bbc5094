/* Looking up devices and calls.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/target.h"

#include "target/nvptx-team.h"

#include <ctype.h>
#include <string.h>

const struct gx_target *
gx_find_target (const char *name)
{
  return strcmp (name, gx_nvptx.name) == 0    ? &gx_nvptx
         : strcmp (name, gx_amdgcn.name) == 0 ? &gx_amdgcn
                                              : NULL;
}

const struct gx_architecture *
gx_find_architecture (const struct gx_target *target, const char *name)
{
  for (const struct gx_architecture *at = target->architectures; at->name;
       at++)
    if (strcmp (at->name, name) == 0)
      return at;
  return NULL;
}

int
gx_default_workers (const struct gx_target *target,
                    const struct gx_architecture *architecture,
                    enum gx_language language, int gangs)
{
  if (language == GX_OPENMP && architecture->openmp_threads)
    return architecture->openmp_threads;
  if (language == GX_OPENACC && gangs > 0 && target->workers_of_few_gangs)
    return target->workers_of_few_gangs;
  return target->default_workers[language];
}

static bool
matches_p (const char *pattern, const char *name)
{
  while (*pattern && *pattern == *name)
    pattern++, name++;
  return *pattern == '*' || *pattern == *name;
}

static const struct gx_call_model *
find_in (const struct gx_call_model *calls, const char *name)
{
  for (; calls->name; calls++)
    if (matches_p (calls->name, name))
      return calls;
  return NULL;
}

/* The functions of libm that take only values, without their f or l.  Setting
   errno, or signgam, is their only effect.  */
static const char pure_math[]
    = " acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh"
      " drem erf erfc exp exp10 exp2 expm1 fabs fdim finite floor fma fmax"
      " fmin fmod hypot ilogb isinf isnan j0 j1 jn ldexp lgamma llrint"
      " llround log log10 log1p log2 logb lrint lround nearbyint nextafter"
      " nexttoward pow pow10 powi remainder rint round scalb scalbln scalbn"
      " significand sin sinh sqrt tan tanh tgamma trunc y0 y1 yn cabs cacos"
      " cacosh carg casin casinh catan catanh ccos ccosh cexp cexpi cimag"
      " clog conj cpow cproj creal csin csinh csqrt ctan ctanh abs labs"
      " llabs ";

/* Whether the first LENGTH characters of NAME are a word in LIST.  */

static bool
listed_p (const char *list, const char *name, size_t length)
{
  char word[24] = " ";
  if (length + 3 > sizeof word)
    return false;
  memcpy (word + 1, name, length);
  word[length + 1] = ' ';
  return strstr (list, word);
}

static const char *
without_prefix (const char *name)
{
  static const char builtin[] = "__builtin_";
  return strncmp (name, builtin, sizeof builtin - 1) == 0
             ? name + sizeof builtin - 1
             : name;
}

bool
gx_light_function_p (const struct gx_target *target, const char *name)
{
  name = without_prefix (name);
  size_t length = strlen (name);
  return listed_p (target->light_functions, name, length)
         || (length && name[length - 1] == 'f'
             && listed_p (target->light_functions, name, length - 1));
}

const struct gx_call_model *
gx_find_call (const struct gx_target *target, const char *name)
{
  static const struct gx_call_model math
      = { .name = "", .kind = GX_CALL_PURE };
  name = without_prefix (name);
  const struct gx_call_model *model = find_in (target->calls, name);
  if (!model)
    model = find_in (gx_runtime_calls, name);
  size_t length = strlen (name);
  if (model || length < 2)
    return model;
  bool suffix = name[length - 1] == 'f' || name[length - 1] == 'l';
  return listed_p (pure_math, name, length)
                 || (suffix && listed_p (pure_math, name, length - 1))
             ? &math
             : NULL;
}

static uint8_t
sync_in (const struct gx_sync_model *syncs, const char *name)
{
  while (syncs->name && !matches_p (syncs->name, name))
    syncs++;
  return syncs->sync;
}

uint8_t
gx_sync_of_call (const struct gx_target *target, const char *name)
{
  name = without_prefix (name);
  return sync_in (target->syncs, name) | sync_in (gx_runtime_syncs, name);
}

uint8_t
gx_sync_of_asm (const struct gx_target *target, const char *text)
{
  if (strcmp (text, gx_team_barrier_template) == 0)
    text = gx_block_barrier_template;
  char plain[64];
  size_t length = 0;
  bool gap = false;
  for (; *text && length + 2 < sizeof plain; text++)
    if (isspace ((unsigned char) *text) || *text == ';')
      gap = length > 0;
    else
      {
        if (gap)
          plain[length++] = ' ';
        plain[length++] = *text;
        gap = false;
      }
  plain[length] = 0;
  return sync_in (target->syncs, plain);
}
