/* Find the source line of an instruction, from the line-number programs of
   DWARF 2 to 5 in the code object.  They are run once, when the first line is
   asked for.  A unit that this cannot read gives no lines.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "program.h"

#include <stdlib.h>

/* The opcodes that move a row or make one.  */
enum
{
  LNS_EXTENDED,
  LNS_COPY,
  LNS_ADVANCE_PC,
  LNS_ADVANCE_LINE,
  LNS_SET_FILE,
  LNS_CONST_ADD_PC = 8,
  LNS_FIXED_ADVANCE_PC,
  LNE_END_SEQUENCE = 1,
  LNE_SET_ADDRESS
};

/* What the tables of DWARF 5 hold, and in which forms.  */
enum
{
  LNCT_PATH = 1,
  LNCT_DIRECTORY_INDEX,
  FORM_DATA2 = 0x05,
  FORM_STRING = 0x08,
  FORM_DATA1 = 0x0b,
  FORM_UDATA = 0x0f,
  FORM_DATA16 = 0x1e,
  FORM_LINE_STRP = 0x1f
};

/* What is left to read.  At its end all reads give zeros.  */
struct cursor
{
  const uint8_t *at, *end;
};

typedef GX_VEC (struct sim_text) text_vec;

struct unit
{
  struct gcn_image *image;
  struct cursor in;
  text_vec folders, files;
  unsigned step, line_range, opcode_base;
  int line_base;
  struct cursor argument_counts; /* Of the standard opcodes.  */
};

/* Return the next SIZE bytes of IN, and pass them.  */
static struct cursor
take (struct cursor *in, uint64_t size)
{
  const uint8_t *start = in->at;
  in->at = size < (uint64_t) (in->end - start) ? start + size : in->end;
  return (struct cursor){ start, in->at };
}

static uint64_t
read_fixed (struct cursor *in, unsigned size)
{
  struct cursor bytes = take (in, size);
  uint64_t value = 0;
  memcpy (&value, bytes.at, (size_t) (bytes.end - bytes.at));
  return value;
}

static uint64_t
read_leb (struct cursor *in, bool signed_p)
{
  uint64_t value = 0, byte;
  unsigned shift = 0;
  do
    {
      byte = read_fixed (in, 1);
      value |= (byte & 0x7f) << shift;
      shift += 7;
    }
  while (byte & 0x80 && shift < 63);
  return signed_p && byte & 0x40 ? value | UINT64_MAX << shift : value;
}

static struct sim_text
read_string (struct cursor *in)
{
  const char *text = (const char *) in->at;
  size_t length = strnlen (text, (size_t) (in->end - in->at));
  take (in, length + 1);
  return (struct sim_text){ text, (int) length };
}

static struct cursor
section_cursor (const struct gcn_image *image, const char *name)
{
  struct sim_text text = gcn_section (image, name);
  return (struct cursor){ (const uint8_t *) text.at,
                          (const uint8_t *) text.at + text.length };
}

/* Return the path NAME in the folder with number FOLDER.  Folder 0 is that of
   the compilation, and is left out.  */
static struct sim_text
path_of (struct unit *unit, uint64_t folder, struct sim_text name)
{
  if (!folder || folder >= (uint64_t) unit->folders.count
      || (name.length && name.at[0] == '/'))
    return name;
  return sim_text_of (gx_format (&unit->image->arena, "%.*s/%.*s",
                                 SIM_TEXT (unit->folders.at[folder]),
                                 SIM_TEXT (name)));
}

/* Read a table of DWARF 5 into PATHS.  Return false if a form is unknown.  */
static bool
read_table (struct unit *unit, struct cursor *in, text_vec *paths)
{
  uint64_t n_fields = read_fixed (in, 1);
  struct cursor format = *in;
  for (uint64_t i = 0; i < 2 * n_fields; i++)
    read_leb (in, false);
  for (uint64_t n = read_leb (in, false); n && n_fields && in->at < in->end;
       n--)
    {
      struct cursor fields = format;
      struct sim_text name = sim_text_of ("");
      uint64_t folder = 0;
      for (uint64_t i = 0; i < n_fields; i++)
        {
          uint64_t content = read_leb (&fields, false), number = 0;
          uint64_t form = read_leb (&fields, false);
          struct sim_text text = name;
          if (form == FORM_STRING)
            text = read_string (in);
          else if (form == FORM_LINE_STRP)
            {
              struct cursor all
                  = section_cursor (unit->image, ".debug_line_str");
              take (&all, read_fixed (in, 4));
              text = read_string (&all);
            }
          else if (form == FORM_UDATA)
            number = read_leb (in, false);
          else if (form == FORM_DATA1 || form == FORM_DATA2)
            number = read_fixed (in, form == FORM_DATA1 ? 1 : 2);
          else if (form == FORM_DATA16)
            take (in, 16);
          else
            return false;
          name = content == LNCT_PATH ? text : name;
          folder = content == LNCT_DIRECTORY_INDEX ? number : folder;
        }
      name = path_of (unit, folder, name);
      GX_PUSH (&unit->image->arena, *paths, name);
    }
  return true;
}

/* Read the tables of an earlier version, which count from 1.  */
static void
read_old_tables (struct unit *unit, struct cursor *in)
{
  struct gx_arena *arena = &unit->image->arena;
  struct sim_text name = sim_text_of ("");
  GX_PUSH (arena, unit->files, name);
  do
    GX_PUSH (arena, unit->folders, name);
  while ((name = read_string (in)).length);
  while ((name = read_string (in)).length)
    {
      name = path_of (unit, read_leb (in, false), name);
      GX_PUSH (arena, unit->files, name);
      read_leb (in, false);
      read_leb (in, false);
    }
}

static bool
read_header (struct unit *unit)
{
  uint64_t version = read_fixed (&unit->in, 2);
  if (version < 2 || version > 5)
    return false;
  take (&unit->in, version == 5 ? 2 : 0);
  struct cursor in = take (&unit->in, read_fixed (&unit->in, 4));
  unit->step = (unsigned) read_fixed (&in, 1);
  take (&in, version >= 4 ? 2 : 1);
  unit->line_base = (int) (read_fixed (&in, 1) ^ 0x80) - 0x80;
  unit->line_range = (unsigned) read_fixed (&in, 1);
  unit->opcode_base = (unsigned) read_fixed (&in, 1);
  unit->argument_counts = take (&in, unit->opcode_base - 1);
  if (version < 5)
    read_old_tables (unit, &in);
  return unit->line_range
         && (version < 5
             || (read_table (unit, &in, &unit->folders)
                 && read_table (unit, &in, &unit->files)));
}

/* The registers of the line-number program.  */
struct row
{
  uint64_t address, file, line;
};

static void
add_row (struct unit *unit, struct row row)
{
  struct gcn_image *image = unit->image;
  struct gcn_line line = { .start = (uint32_t) row.address };
  if (row.line && row.file < (uint64_t) unit->files.count)
    line = (struct gcn_line){ line.start, (gx_id) row.line,
                              image->lines.count + 1,
                              unit->files.at[row.file] };
  GX_PUSH (&image->arena, image->lines, line);
}

static void
run_program (struct unit *unit)
{
  static const struct row first = { 0, 1, 1 };
  struct cursor *in = &unit->in;
  for (struct row row = first; in->at < in->end;)
    {
      uint64_t opcode = read_fixed (in, 1);
      if (opcode >= unit->opcode_base)
        {
          opcode -= unit->opcode_base;
          row.address += opcode / unit->line_range * unit->step;
          row.line += opcode % unit->line_range + (uint64_t) unit->line_base;
          add_row (unit, row);
        }
      else if (opcode == LNS_EXTENDED)
        {
          struct cursor operands = take (in, read_leb (in, false));
          opcode = read_fixed (&operands, 1);
          if (opcode == LNE_SET_ADDRESS)
            row.address = read_fixed (&operands, 8);
          else if (opcode == LNE_END_SEQUENCE)
            {
              add_row (unit, (struct row){ row.address, 0, 0 });
              row = first;
            }
        }
      else if (opcode == LNS_COPY)
        add_row (unit, row);
      else if (opcode == LNS_ADVANCE_PC)
        row.address += read_leb (in, false) * unit->step;
      else if (opcode == LNS_ADVANCE_LINE)
        row.line += read_leb (in, true);
      else if (opcode == LNS_SET_FILE)
        row.file = read_leb (in, false);
      else if (opcode == LNS_CONST_ADD_PC)
        row.address += (uint64_t) (255 - unit->opcode_base) / unit->line_range
                       * unit->step;
      else if (opcode == LNS_FIXED_ADVANCE_PC)
        row.address += read_fixed (in, 2);
      else
        {
          struct cursor counts = unit->argument_counts;
          take (&counts, opcode - 1);
          for (uint64_t n = read_fixed (&counts, 1); n; n--)
            read_leb (in, false);
        }
    }
}

/* Of the rows at one address the last holds, and any rather than an end.  */
static int
compare_lines (const void *left, const void *right)
{
  const struct gcn_line *a = left, *b = right;
  return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                              : a->order - b->order;
}

static void
read_lines (struct gcn_image *image)
{
  struct cursor all = section_cursor (image, ".debug_line");
  while (all.at < all.end)
    {
      uint64_t size = read_fixed (&all, 4);
      struct unit unit = { .image = image, .in = take (&all, size) };
      if (read_header (&unit))
        run_program (&unit);
    }
  if (image->lines.count)
    qsort (image->lines.at, (size_t) image->lines.count,
           sizeof *image->lines.at, compare_lines);
  image->lines_read_p = true;
}

struct gcn_line
gcn_line_at (struct gcn_image *image, uint32_t offset)
{
  if (!image->lines_read_p)
    read_lines (image);
  gx_id low = 0, high = image->lines.count;
  while (low < high)
    if (image->lines.at[(low + high) / 2].start <= offset)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low ? image->lines.at[low - 1] : (struct gcn_line){ 0 };
}
