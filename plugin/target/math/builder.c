/* The steps that the templates of libm's functions share; see builder.h.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/math/builder.h"

#include "core/assertions.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The stem of each register's name.  In a template "%%" prints one "%".  */
static const char stem[] = "%%libm";

void
gx_ptx_line (struct gx_ptx *p, const char *format, ...)
{
  char line[200];
  va_list arguments;
  va_start (arguments, format);
  int length = vsnprintf (line, sizeof line, format, arguments);
  va_end (arguments);
  GX_ASSERT ((size_t) length < sizeof line);
  GX_PUSH (p->arena, p->lines,
           gx_copy_string (p->arena, line, (size_t) length));
}

static value
new_register (struct gx_ptx *p, const char *type)
{
  value name = gx_format (p->arena, "%s%d", stem, p->lines.count);
  gx_ptx_line (p, ".reg.%s %s;", type, name);
  return name;
}

value
gx_ptx_compute (struct gx_ptx *p, const char *type, const char *opcode,
                const value *operands)
{
  value result = new_register (p, type);
  const char *list = result;
  for (; *operands; operands++)
    list = gx_format (p->arena, "%s, %s", list, *operands);
  gx_ptx_line (p, "%s %s;", opcode, list);
  return result;
}

value
gx_ptx_number (struct gx_ptx *p, double x)
{
  float narrow = (float) x;
  uint32_t narrow_bits;
  uint64_t bits;
  memcpy (&narrow_bits, &narrow, sizeof narrow);
  memcpy (&bits, &x, sizeof x);
  return p->wide ? gx_format (p->arena, "0d%016" PRIX64, bits)
                 : gx_format (p->arena, "0f%08" PRIX32, narrow_bits);
}

struct pair
gx_ptx_constant (struct gx_ptx *p, double high, double low)
{
  return (struct pair){ number (p, high),
                        number (p, p->wide ? low : high - (float) high) };
}

/* Return the halves of the double X.  */

static struct pair
halves (struct gx_ptx *p, value x)
{
  value low = new_register (p, "b32"), high = new_register (p, "b32");
  gx_ptx_line (p, "mov.b64 {%s, %s}, %s;", low, high, x);
  return (struct pair){ high, low };
}

value
gx_ptx_word (struct gx_ptx *p, value x)
{
  return p->wide ? halves (p, x).high : COMPUTE (p, "b32", "mov.b32", x);
}

value
gx_ptx_with_word (struct gx_ptx *p, value x, value word)
{
  if (!p->wide)
    return COMPUTE (p, "f32", "mov.b32", word);
  return COMPUTE (
      p, "f64", "mov.b64",
      gx_format (p->arena, "{%s, %s}", x ? halves (p, x).low : "0", word));
}

value
gx_ptx_polynomial (struct gx_ptx *p, const double *c, value x)
{
  int last = 0;
  while (c[last + 1] != 0)
    last++;
  value sum = number (p, c[last]);
  while (last--)
    sum = fused (p, x, sum, number (p, c[last]));
  return sum;
}

/* Adding SHIFT leaves no bit for a fraction, and the integer in the last.  */

value
gx_ptx_nearest (struct gx_ptx *p, value x, double factor, value *integer)
{
  value shift = number (p, p->wide ? 0x1.8p52 : 0x1.8p23);
  value shifted = fused (p, x, number (p, factor), shift);
  *integer = p->wide ? halves (p, shifted).low
                     : COMPUTE (p, "b32", "sub.s32", gx_ptx_word (p, shifted),
                                "0x4b400000");
  return minus (p, shifted, shift);
}

struct pair
gx_ptx_product (struct gx_ptx *p, struct pair x, struct pair y)
{
  value high = times (p, x.high, y.high);
  value low = fused (p, x.high, y.high, negated (p, high));
  if (y.low)
    low = fused (p, x.high, y.low, low);
  if (x.low)
    low = fused (p, x.low, y.high, low);
  return (struct pair){ high, low };
}

struct pair
gx_ptx_sum (struct gx_ptx *p, value x, value y)
{
  value high = plus (p, x, y);
  return (struct pair){ high, plus (p, minus (p, x, high), y) };
}

void
gx_ptx_result (struct gx_ptx *p, int number, value x)
{
  gx_ptx_line (p, "mov.b%d %%%d, %s;", p->result_bits, number, x);
}

const char *
gx_math_template (struct gx_arena *arena,
                  const struct gx_math_function *function, int bits,
                  int result_bits)
{
  bool wide = bits == 64;
  struct gx_ptx p = { .arena = arena,
                      .wide = wide,
                      .type = wide ? "f64" : "f32",
                      .word_fraction = wide ? 20 : 23,
                      .result_bits = result_bits };
  function->build (&p);
  size_t size = sizeof "{\n\t}";
  for (gx_id i = 0; i < p.lines.count; i++)
    size += strlen (p.lines.at[i]) + 2;
  char *text = gx_take (arena, size, 1), *end = text + sprintf (text, "{\n");
  for (gx_id i = 0; i < p.lines.count; i++)
    end += sprintf (end, "\t%s\n", p.lines.at[i]);
  sprintf (end, "\t}");
  return text;
}

bool
gx_math_template_p (const char *text)
{
  return strncmp (text, "{\n\t.reg.", 8) == 0 && strstr (text, stem);
}

bool
gx_math_routine_p (const char *text)
{
  return strstr (text, "fma.rn") || strstr (text, "sqrt.rn");
}
