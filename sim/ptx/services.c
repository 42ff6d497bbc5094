/* The functions that the CUDA driver gives device code, and on which newlib
   builds: malloc, free and vprintf.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include "common/written.h"

#include <stdio.h>

/* One lane's call.  */
struct request
{
  const struct sim_warp *warp;
  unsigned lane;
  uint64_t arguments[2];
};

static uint64_t
serve_malloc (const struct request *request)
{
  uint64_t address
      = sim_allocate (request->arguments[0], SIM_GLOBAL, SIM_HEAP);
  if (address && sim_settings.global)
    sim_watch_writes (address);
  return address;
}

static uint64_t
serve_free (const struct request *request)
{
  uint64_t address = request->arguments[0];
  sim_global_forget (address);
  if (address && !sim_free (address, SIM_HEAP))
    sim_fault (request->warp,
               "wild address %#lx: it was not allocated by malloc", address);
  return 0;
}

/* The state of a call of vprintf.  */
struct printer
{
  const struct request *request;
  struct gx_arena arena;
  uint64_t next; /* The address of the next argument.  */
  int count;     /* Of the arguments taken.  */
};

/* Return at most LIMIT characters of the string at ADDRESS.  */
static const char *
fetch_string (struct printer *printer, uint64_t address, long limit)
{
  const struct request *request = printer->request;
  GX_VEC (char) string = { 0 };
  for (char c = 1; c != '\0'; address++)
    {
      c = string.count == limit
              ? '\0'
              : *sim_locate (request->warp, request->lane, address, 1);
      GX_PUSH (&printer->arena, string, c);
    }
  return string.at;
}

static uint64_t
fetch_argument (struct printer *printer, unsigned size)
{
  const struct request *request = printer->request;
  uint64_t address = sim_align (printer->next, size), value = 0;
  memcpy (&value, sim_locate (request->warp, request->lane, address, size),
          size);
  printer->next = address + size;
  printer->count++;
  return value;
}

/* Read a width or a precision at *AT.  */
static int
read_amount (struct printer *printer, const char **at)
{
  int amount = 0;
  if (**at == '*')
    {
      ++*at;
      return (int) fetch_argument (printer, 4);
    }
  for (; **at >= '0' && **at <= '9'; ++*at)
    amount = 10 * amount + (**at - '0');
  return amount;
}

static void
print_value (struct printer *printer, const char *format, int width,
             int precision)
{
  char conversion = format[strlen (format) - 1];
  bool wide = strpbrk (format, "lzjt") || strchr ("aAeEfFgGps", conversion);
  union
  {
    uint64_t bits;
    double real;
  } value = { fetch_argument (printer, wide ? 8 : 4) };
  if (conversion == 's')
    printf (format, width, precision,
            value.bits ? fetch_string (printer, value.bits, precision)
                       : "(null)");
  else if (strchr ("aAeEfFgG", conversion))
    printf (format, width, precision, value.real);
  else if (wide)
    printf (format, width, precision, value.bits);
  else
    printf (format, width, precision, (unsigned) value.bits);
}

/* Print the conversion whose text, after the "%", is at AT.  Return its end.
 */
static const char *
print_conversion (struct printer *printer, const char *at)
{
  struct sim_text flags = { at, (int) strspn (at, "-+ #0") };
  at += flags.length;
  int width = read_amount (printer, &at), precision = -1;
  if (*at == '.')
    {
      at++;
      precision = read_amount (printer, &at);
    }
  struct sim_text rest = { at, (int) strspn (at, "hlzjt") + 1 };
  char conversion = at[rest.length - 1], format[32];
  if (!conversion || !strchr ("cdiouxXaAeEfFgGps", conversion)
      || flags.length + rest.length > 16)
    sim_fault (printer->request->warp, "unknown conversion in printf: %s", at);
  snprintf (format, sizeof format, "%%%.*s*.*%.*s", SIM_TEXT (flags),
            SIM_TEXT (rest));
  print_value (printer, format, width, precision);
  return at + rest.length;
}

/* As CUDA's, this returns the number of arguments.  */
static uint64_t
serve_vprintf (const struct request *request)
{
  struct printer printer = { request, { 0 }, request->arguments[1], 0 };
  const char *at = fetch_string (&printer, request->arguments[0], -1);
  while (*at)
    if (*at == '%' && at[1] != '%')
      at = print_conversion (&printer, at + 1);
    else
      {
        putchar (*at);
        at += *at == '%' ? 2 : 1;
      }
  gx_arena_release (&printer.arena);
  return (uint64_t) printer.count;
}

static const struct service
{
  const char *name;
  gx_id n_arguments;
  uint64_t (*serve) (const struct request *);
} services[] = {
  { "malloc", 1, serve_malloc },
  { "free", 1, serve_free },
  { "vprintf", 2, serve_vprintf },
};

static void
serve (struct sim_warp *warp, sim_mask mask, const struct service *service)
{
  const struct sim_insn *call = warp->insn;
  uint64_t results[SIM_LANES];
  SIM_FOR_LANES (lane, mask)
    {
      struct request request = { warp, lane, { 0 } };
      for (gx_id i = 0; i < service->n_arguments; i++)
        {
          struct sim_operand argument = { call->arguments.at[i], 0 };
          request.arguments[i]
              = sim_lane (sim_read (warp->frame, &argument), lane);
        }
      results[lane] = service->serve (&request);
    }
  sim_write_row (warp->frame, call->operands[0].reg, mask, results);
}

bool
sim_call_service (struct sim_warp *warp, sim_mask mask, struct sim_text name)
{
  for (size_t i = 0; i < sizeof services / sizeof *services; i++)
    if (sim_text_is (name, services[i].name)
        && services[i].n_arguments == warp->insn->arguments.count)
      {
        serve (warp, mask, &services[i]);
        return true;
      }
  return false;
}
