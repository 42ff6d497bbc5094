/* Write the PTX that allocates storage for repaired private variables.

   The memory (shared, a pool in global memory, or the heap) is chosen only
   after GCC has compiled the last function.  So each function that needs
   storage calls a pair of functions that are written here as text:

       void *take (void);
       void give (void *);

   The comments that begin with "BEGIN" are for the assembler, which sorts
   declarations before definitions.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/nvptx-storage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Both functions have the address in %storage.  */

static void
begin_function (FILE *out, const char *result, const char *name,
                const char *parameters)
{
  fprintf (out,
           "\n// BEGIN FUNCTION DECL: %s\n.func %s%s%s;\n"
           "\n// BEGIN FUNCTION DEF: %s\n.func %s%s%s\n{\n"
           "\t.reg.u64 %%storage;\n\t.reg.u64 %%address;\n"
           "\t.reg.u32 %%slot;\n\t.reg.u32 %%x;\n\t.reg.u32 %%y;\n"
           "\t.reg.pred %%failed;\n",
           name, result, name, parameters, name, result, name, parameters);
}

/* Declare an array in SPACE, whose name is that of STORAGE's TAKE and SUFFIX.
 */

static void
write_array (FILE *out, const struct gx_private_storage *storage,
             const char *space, const char *suffix, int64_t bytes)
{
  fprintf (out,
           "\n// BEGIN VAR DEF: %s$%s\n"
           ".%s .align %" PRId64 " .u8 %s$%s[%" PRId64 "];\n",
           storage->take, suffix, space, storage->alignment, storage->take,
           suffix, bytes);
}

/* Set %slot to the thread's index among those of its gang that allocate.  */

static void
number_taker (FILE *out, const struct gx_private_storage *storage)
{
  fprintf (out, "\tmov.u32 %%slot,%s;\n",
           storage->taker == GX_AXIS_GANG ? "0" : "%tid.y");
  if (storage->taker == GX_AXIS_LANE)
    fputs ("\tmov.u32 %x,%ntid.x;\n\tmov.u32 %y,%tid.x;\n"
           "\tmad.lo.u32 %slot,%slot,%x,%y;\n",
           out);
}

/* Set %storage to the slot %slot of the array in SPACE.  */

static void
address_slot (FILE *out, const struct gx_private_storage *storage,
              const char *space)
{
  fprintf (out,
           "\tcvta.%s.u64 %%storage,%s$slots;\n"
           "\tcvt.u64.u32 %%address,%%slot;\n"
           "\tmad.lo.u64 %%storage,%%address,%" PRId64 ",%%storage;\n",
           space, storage->take, storage->bytes);
}

/* Turn %address from the number of a slot into the address of its lock.  */

static void
address_lock (FILE *out, const struct gx_private_storage *storage)
{
  fprintf (out,
           "\tcvta.global.u64 %%storage,%s$locks;\n"
           "\tmad.lo.u64 %%address,%%address,4,%%storage;\n",
           storage->take);
}

/* Allocate a slot of the pool: try the locks in turn, starting at one that
   depends on the thread so as to avoid contention.  */

static void
take_from_pool (FILE *out, const struct gx_private_storage *storage)
{
  number_taker (out, storage);
  fprintf (out,
           "\tmov.u32 %%x,%%ctaid.x;\n\tmov.u32 %%y,%s;\n"
           "\tmad.lo.u32 %%slot,%%x,%%y,%%slot;\n"
           "$Lnext:\n\tadd.u32 %%slot,%%slot,1;\n"
           "\trem.u32 %%slot,%%slot,%" PRId64 ";\n"
           "\tcvt.u64.u32 %%address,%%slot;\n",
           storage->taker == GX_AXIS_GANG ? "1" : "%ntid.y", storage->slots);
  address_lock (out, storage);
  fputs ("\tatom.cas.b32 %x,[%address],0,1;\n\tsetp.ne.u32 %failed,%x,0;\n"
         "\t@%failed bra $Lnext;\n\tmembar.gl;\n",
         out);
  address_slot (out, storage, "global");
}

static void
give_to_pool (FILE *out, const struct gx_private_storage *storage)
{
  fprintf (out,
           "\tcvta.global.u64 %%address,%s$slots;\n"
           "\tsub.u64 %%address,%%storage,%%address;\n"
           "\tdiv.u64 %%address,%%address,%" PRId64 ";\n",
           storage->take, storage->bytes);
  address_lock (out, storage);
  fputs ("\tmembar.gl;\n\tatom.exch.b32 %x,[%address],0;\n", out);
}

/* The storage is aligned by hand, and the word before it holds the address
   that malloc gave.  If the heap is full, the kernel fails.  */

static void
take_from_heap (FILE *out, const struct gx_private_storage *storage)
{
  fprintf (out,
           "\tmov.u64 %%address,%" PRId64 ";\n"
           "\t{\n\t\t.param.u64 %%value_in;\n\t\t.param.u64 %%out_arg1;\n"
           "\t\tst.param.u64 [%%out_arg1],%%address;\n"
           "\t\tcall (%%value_in),malloc,(%%out_arg1);\n"
           "\t\tld.param.u64 %%address,[%%value_in];\n\t}\n"
           "\tsetp.eq.u64 %%failed,%%address,0;\n\t@%%failed trap;\n"
           "\tadd.u64 %%storage,%%address,%" PRId64 ";\n"
           "\tand.b64 %%storage,%%storage,%" PRId64 ";\n"
           "\tst.u64 [%%storage+-8],%%address;\n",
           storage->bytes + storage->alignment, storage->alignment,
           -storage->alignment);
}

static void
give_to_heap (FILE *out)
{
  fputs ("\tld.u64 %address,[%storage+-8];\n"
         "\t{\n\t\t.param.u64 %out_arg1;\n"
         "\t\tst.param.u64 [%out_arg1],%address;\n"
         "\t\tcall free,(%out_arg1);\n\t}\n",
         out);
}

/* Write to OUT the memory of STORAGE, and its two functions.  */

static void
write_storage (FILE *out, const struct gx_private_storage *storage)
{
  enum gx_private_memory memory = storage->memory;
  if (memory != GX_IN_HEAP)
    write_array (out, storage, memory == GX_IN_POOL ? "global" : "shared",
                 "slots", storage->slots * storage->bytes);
  if (memory == GX_IN_POOL)
    write_array (out, storage, "global", "locks", storage->slots * 4);

  begin_function (out, "(.param.u64 %value_out) ", storage->take, "");
  if (memory == GX_IN_POOL)
    take_from_pool (out, storage);
  else if (memory == GX_IN_HEAP)
    take_from_heap (out, storage);
  else
    {
      number_taker (out, storage);
      address_slot (out, storage, "shared");
    }
  fputs ("\tst.param.u64 [%value_out],%storage;\n\tret;\n}\n", out);

  begin_function (out, "", storage->give, " (.param.u64 %in_ar0)");
  fputs ("\tld.param.u64 %storage,[%in_ar0];\n", out);
  if (memory == GX_IN_POOL)
    give_to_pool (out, storage);
  else if (memory == GX_IN_HEAP)
    give_to_heap (out);
  fputs ("\tret;\n}\n", out);
}

/* These malloc and free are the driver's.  GCC gives the C library's other
   names.  */

void
gx_write_ptx_storage (FILE *out, const struct gx_unit *unit)
{
  bool heap = false;
  for (gx_id f = 0; f < unit->functions.count; f++)
    if (unit->functions.at[f]->storage)
      {
        write_storage (out, unit->functions.at[f]->storage);
        heap |= unit->functions.at[f]->storage->memory == GX_IN_HEAP;
      }
  if (heap)
    fputs ("\n// BEGIN GLOBAL FUNCTION DECL: malloc\n"
           ".extern .func (.param.u64 %value_out) malloc"
           " (.param.u64 %in_ar0);\n"
           "\n// BEGIN GLOBAL FUNCTION DECL: free\n"
           ".extern .func free (.param.u64 %in_ar0);\n",
           out);
}

/* GCC writes each of its buffers as ".shared .align A .u8 NAME[BYTES];".  */

int64_t
gx_shared_bytes_in_ptx (const char *text)
{
  static const char start[] = "\n.shared .align ";
  int64_t bytes = 0;
  while ((text = strstr (text, start)))
    {
      text += strlen (start);
      bytes += strtoll (text, NULL, 10)
               + strtoll (strchr (text, '[') + 1, NULL, 10);
    }
  return bytes;
}
