/* Load a code object: a position-independent ELF file that mkoffload has put
   in the program.

   libgomp asks for the device's name before it shows the code, and refuses
   code for any other.  So the simulator looks for the file in the program's
   memory, and takes the name of its device.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "program.h"

#include <elf.h>
#include <link.h>
#include <stdlib.h>

enum
{
  MACHINE_MASK = 0xff, /* Of e_flags.  */
  FIJI = 0x2a,
  GFX908 = 0x30,
  GFX90A = 0x3f,
  RELATIVE64 = 13
};

static const struct device
{
  unsigned machine;
  const char *name;
} devices[] = { { 0x2f, "gfx906" },
                { FIJI, "gfx803" },
                { 0x2c, "gfx900" },
                { GFX908, "gfx908" },
                { GFX90A, "gfx90a" } };

static struct gcn_image *newest_image;

/* Return the device of the code object that starts at BYTES, of which there
   are SIZE, or NULL if it is none.  */
static const struct device *
device_of (const char *bytes, size_t size)
{
  Elf64_Ehdr header;
  if (size < sizeof header)
    return NULL;
  memcpy (&header, bytes, sizeof header);
  if (memcmp (header.e_ident, ELFMAG, SELFMAG) == 0
      && header.e_machine == EM_AMDGPU && header.e_type == ET_DYN)
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++)
      if (devices[i].machine == (header.e_flags & MACHINE_MASK))
        return &devices[i];
  return NULL;
}

/* A callback of dl_iterate_phdr.  Set *FOUND to the device of the first code
   object among the data of OBJECT, and return whether there is one.  */
static int
search_object (struct dl_phdr_info *object, size_t size, void *found)
{
  (void) size;
  for (unsigned i = 0; i < object->dlpi_phnum; i++)
    {
      const Elf64_Phdr *segment = &object->dlpi_phdr[i];
      if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_R))
        continue;
      /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives numbers.
       */
      const char *at = (const char *) (object->dlpi_addr + segment->p_vaddr);
      const char *end = at + segment->p_filesz;
      for (; (at = memmem (at, (size_t) (end - at), ELFMAG, SELFMAG)); at++)
        if (device_of (at, (size_t) (end - at)))
          {
            *(const struct device **) found
                = device_of (at, (size_t) (end - at));
            return 1;
          }
    }
  return 0;
}

const char *
gcn_device_of_program (void)
{
  const struct device *device = devices;
  dl_iterate_phdr (search_object, &device);
  return device->name;
}

/* Return the SIZE bytes at OFFSET in the file of IMAGE.  */
static const char *
part_of_file (const struct gcn_image *image, uint64_t offset, uint64_t size)
{
  if (offset > image->file_size || size > image->file_size - offset)
    sim_stop ("the code object is cut short");
  return image->file + offset;
}

/* Copy to RECORD the Nth of those at OFFSET.  The file need not be aligned. */
#define READ(image, record, offset, n)                                        \
  memcpy (&(record),                                                          \
          part_of_file (image, (offset) + (n) * sizeof (record),              \
                        sizeof (record)),                                     \
          sizeof (record))

static Elf64_Ehdr
header_of (const struct gcn_image *image)
{
  Elf64_Ehdr header;
  READ (image, header, 0, 0);
  return header;
}

static Elf64_Shdr
nth_section (const struct gcn_image *image, unsigned n)
{
  Elf64_Shdr section;
  READ (image, section, header_of (image).e_shoff, n);
  return section;
}

/* Return the string at OFFSET in the section number TABLE.  */
static struct sim_text
string_at (const struct gcn_image *image, unsigned table, uint32_t offset)
{
  Elf64_Shdr section = nth_section (image, table);
  const char *text = part_of_file (image, section.sh_offset + offset,
                                   section.sh_size - offset);
  return (struct sim_text){ text,
                            (int) strnlen (text, section.sh_size - offset) };
}

struct sim_text
gcn_section (const struct gcn_image *image, const char *name)
{
  Elf64_Ehdr header = header_of (image);
  for (unsigned i = 0; i < header.e_shnum; i++)
    {
      Elf64_Shdr section = nth_section (image, i);
      if (sim_text_is (string_at (image, header.e_shstrndx, section.sh_name),
                       name)
          && !(section.sh_flags & SHF_COMPRESSED))
        return (struct sim_text){ part_of_file (image, section.sh_offset,
                                                section.sh_size),
                                  (int) section.sh_size };
    }
  return sim_text_of ("");
}

/* Return the SIZE bytes at OFFSET in the memory of IMAGE.  */
static char *
part_of_memory (const struct gcn_image *image, uint64_t offset, uint64_t size)
{
  char *bytes
      = offset >> 32 ? NULL : sim_bytes_at (image->base + offset, size);
  if (!bytes)
    sim_stop ("the code object refers to memory that it does not have");
  return bytes;
}

static void
load_segments (struct gcn_image *image)
{
  Elf64_Ehdr header = header_of (image);
  Elf64_Phdr segment;
  uint64_t size = 0;
  for (unsigned i = 0; i < header.e_phnum; i++)
    {
      READ (image, segment, header.e_phoff, i);
      if (segment.p_type == PT_LOAD
          && segment.p_vaddr + segment.p_memsz > size)
        size = segment.p_vaddr + segment.p_memsz;
    }
  image->base = sim_allocate (size, SIM_GLOBAL, SIM_VARIABLE);
  if (!image->base)
    sim_stop ("the device has no room for the code object");
  image->bytes = part_of_memory (image, 0, size);
  image->writable_start = (uint32_t) size;
  for (unsigned i = 0; i < header.e_phnum; i++)
    {
      READ (image, segment, header.e_phoff, i);
      if (segment.p_type != PT_LOAD)
        continue;
      memcpy (part_of_memory (image, segment.p_vaddr, segment.p_filesz),
              part_of_file (image, segment.p_offset, segment.p_filesz),
              segment.p_filesz);
      if (segment.p_flags & PF_X)
        {
          image->code_start = (uint32_t) segment.p_vaddr;
          image->code_end = (uint32_t) (segment.p_vaddr + segment.p_filesz);
        }
      if (segment.p_flags & PF_W && segment.p_vaddr < image->writable_start)
        image->writable_start = (uint32_t) segment.p_vaddr;
    }
}

static void
relocate (struct gcn_image *image, const Elf64_Shdr *section)
{
  Elf64_Rela entry;
  for (size_t i = 0; i < section->sh_size / sizeof entry; i++)
    {
      READ (image, entry, section->sh_offset, i);
      if (ELF64_R_TYPE (entry.r_info) != RELATIVE64)
        sim_stop ("a relocation of type %u is not simulated",
                  (unsigned) ELF64_R_TYPE (entry.r_info));
      uint64_t value = image->base + (uint64_t) entry.r_addend;
      memcpy (part_of_memory (image, entry.r_offset, sizeof value), &value,
              sizeof value);
    }
}

static void
read_symbols (struct gcn_image *image, const Elf64_Shdr *section)
{
  Elf64_Sym entry;
  for (size_t i = 0; i < section->sh_size / sizeof entry; i++)
    {
      READ (image, entry, section->sh_offset, i);
      struct gcn_symbol symbol
          = { string_at (image, section->sh_link, entry.st_name),
              (uint32_t) entry.st_value, (uint32_t) entry.st_size };
      if (entry.st_shndx == SHN_UNDEF)
        continue;
      if (section->sh_type == SHT_DYNSYM)
        GX_PUSH (&image->arena, image->symbols, symbol);
      if (ELF64_ST_TYPE (entry.st_info) == STT_FUNC)
        GX_PUSH (&image->arena, image->functions, symbol);
    }
}

static int
compare_symbols (const void *left, const void *right)
{
  const struct gcn_symbol *a = left, *b = right;
  return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                              : b->name.length - a->name.length;
}

struct gcn_image *
gcn_load_image (const char *file, size_t size)
{
  const struct device *device = device_of (file, size);
  if (!device)
    sim_stop ("the code object is for a device that is not simulated");
  struct gx_arena arena = { 0 };
  struct gcn_image *image = GX_NEW (&arena, struct gcn_image, 1);
  *image = (struct gcn_image){ .older = newest_image,
                               .arena = arena,
                               .file = file,
                               .file_size = size,
                               .gfx9_p = device->machine != FIJI,
                               .gfx90a_p = device->machine == GFX90A };
  image->accumulators_p = image->gfx90a_p || device->machine == GFX908;
  load_segments (image);
  for (unsigned i = 0; i < header_of (image).e_shnum; i++)
    {
      Elf64_Shdr section = nth_section (image, i);
      if (section.sh_type == SHT_RELA && section.sh_flags & SHF_ALLOC)
        relocate (image, &section);
      else if (section.sh_type == SHT_DYNSYM || section.sh_type == SHT_SYMTAB)
        read_symbols (image, &section);
    }
  if (image->functions.count)
    qsort (image->functions.at, (size_t) image->functions.count,
           sizeof *image->functions.at, compare_symbols);

  /* The functions of crt0 have no size.  */
  for (gx_id i = image->functions.count; i-- > 0;)
    {
      struct gcn_symbol *function = &image->functions.at[i];
      if (!function->size)
        function->size = (i + 1 < image->functions.count ? function[1].start
                                                         : image->code_end)
                         - function->start;
    }

  /* The pages of the slots that are never filled cost nothing.  */
  image->insns = calloc ((image->code_end - image->code_start) / 4 + 1,
                         sizeof *image->insns);
  if (!image->insns)
    sim_stop ("out of memory");
  return newest_image = image;
}

void
gcn_unload_image (struct gcn_image *image)
{
  struct gcn_image **link = &newest_image;
  while (*link != image)
    link = &(*link)->older;
  *link = image->older;
  sim_free (image->base, SIM_VARIABLE);
  free (image->insns);
  struct gx_arena arena = image->arena;
  gx_arena_release (&arena);
}

struct gcn_image *
gcn_image_at (uint64_t address)
{
  struct gcn_image *image = newest_image;
  while (image && image->base >> 32 != address >> 32)
    image = image->older;
  return image;
}

const struct gcn_symbol *
gcn_function_at (const struct gcn_image *image, uint32_t offset)
{
  static const struct gcn_symbol nameless = { { "", 0 }, 0, 0 };
  gx_id low = 0, high = image->functions.count;
  while (low < high)
    if (image->functions.at[(low + high) / 2].start <= offset)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  const struct gcn_symbol *found
      = low ? &image->functions.at[low - 1] : &nameless;
  return offset - found->start < found->size ? found : &nameless;
}
