/* The sizes of the running compiler's dynamic symbols.

   dladdr1 gives them, but goes through all of GCC's symbols each time, which
   costs a tenth of a small compilation.  So the GNU hash table is asked first.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "loader/symbols.h"

#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <string.h>

/* The start of the table.  Its filter, buckets and chains follow.  */
struct gnu_hash
{
  uint32_t n_buckets, first_symbol, n_filter_words, filter_shift;
  ElfW (Addr) filter[];
};

/* Return the address in the entry TAG of MAP's dynamic section, or null.  The
   dynamic linker relocates these entries on most processors, but not all.  */

static const void *
dynamic_entry (const struct link_map *map, ElfW (Sxword) tag)
{
  for (const ElfW (Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == tag)
      return (const void *) (entry->d_un.d_ptr < map->l_addr
                                 ? entry->d_un.d_ptr + map->l_addr
                                 : entry->d_un.d_ptr);
  return NULL;
}

/* Look NAME up in the GNU hash table.  Return null if the program has no such
   table or symbol.  */

static const ElfW (Sym) * find_by_hash (const char *name)
{
  const struct link_map *program = _r_debug.r_map;
  const struct gnu_hash *table = dynamic_entry (program, DT_GNU_HASH);
  const ElfW (Sym) *symbols = dynamic_entry (program, DT_SYMTAB);
  const char *names = dynamic_entry (program, DT_STRTAB);
  if (!table || !symbols || !names)
    return NULL;

  uint32_t hash = 5381;
  for (const char *c = name; *c; c++)
    hash = hash * 33 + (unsigned char) *c;
  const uint32_t *buckets
      = (const uint32_t *) (table->filter + table->n_filter_words);
  const uint32_t *chains = buckets + table->n_buckets;
  for (uint32_t i = buckets[hash % table->n_buckets]; i; i++)
    if (strcmp (names + symbols[i].st_name, name) == 0)
      return &symbols[i];
    else if (chains[i - table->first_symbol] & 1)
      break;
  return NULL;
}

size_t
gx_symbol_size (const char *symbol)
{
  const ElfW (Sym) *found = find_by_hash (symbol);
  if (found)
    return found->st_size;
  void *address = dlsym (RTLD_DEFAULT, symbol), *entry = NULL;
  Dl_info info;
  if (!address || !dladdr1 (address, &info, &entry, RTLD_DL_SYMENT) || !entry)
    return 0;
  return ((const ElfW (Sym) *) entry)->st_size;
}
