/* A loaded code object, and its decoded instructions.

   The instruction sets are GCN 3 (fiji) and GCN 5 (gfx900 to gfx90a), which
   share their encodings.  Each word of code has a slot, which is filled when
   control first reaches it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GCN_PROGRAM_H
#define GCN_PROGRAM_H

#include "common/counters.h"
#include "common/memory.h"
#include "common/stop.h"

/* A wavefront's registers are one array of words.  It starts with the scalar
   ones, by their numbers in the encoding.  Then comes a row of GCN_LANES words
   for each vector register.  */
enum
{
  GCN_LANES = 64,
  GCN_VCC = 106,
  GCN_M0 = 124,
  GCN_EXEC = 126,

  /* Each of these is followed by a zero, so that it can be read as a pair.  */
  GCN_ZERO = 128,
  GCN_SCC = 130,
  GCN_VCCZ = 132,
  GCN_EXECZ = 134,

  GCN_SHARED_BASE = 136, /* The flat address of LDS.  */

  /* Two rows for each operand that has modifiers.  */
  GCN_SCRATCH = 3 * GCN_LANES,
  GCN_V0 = GCN_SCRATCH + 8 * GCN_LANES,

  /* The accumulation registers, in which GCC keeps what it spills.  */
  GCN_A0 = GCN_V0 + 256 * GCN_LANES,
  GCN_ALL_REGISTERS = GCN_A0 + 256 * GCN_LANES
};

enum gcn_format
{
  GCN_SOP2,
  GCN_SOPK,
  GCN_SOP1,
  GCN_SOPC,
  GCN_SOPP,
  GCN_SMEM,
  GCN_VOP, /* VOPC, VOP2, VOP1 and VOP3, with the opcodes of the last.  */
  GCN_DS,
  GCN_FLAT,
  GCN_MUBUF
};

/* The first opcodes of the short encodings among those of VOP3.  */
enum
{
  GCN_VOP2 = 0x100,
  GCN_VOP1 = 0x140,
  GCN_VOP3 = 0x1c0
};

/* The bits of gcn_opcode.flags.  */
enum
{
  GCN_SINCE_GFX9 = 1 << 0,
  GCN_CARRY_OUT = 1 << 1,     /* It also writes a mask.  */
  GCN_SCALAR_RESULT = 1 << 2, /* Although it is a vector instruction.  */
  GCN_ONE_LANE = 1 << 3,      /* It ignores EXEC.  */
  GCN_READS_ACC = 1 << 4,     /* The source is an accumulation register.  */
  GCN_WRITES_ACC = 1 << 5     /* The result is.  */
};

struct gcn_wave;
struct gcn_insn;

/* Execute INSN.  Return the next, or NULL to end the turn of WAVE.  */
typedef struct gcn_insn *gcn_handler (struct gcn_wave *wave,
                                      struct gcn_insn *insn);

/* A row of the tables.  SIGNATURE has a letter for the result, and then one
   for each source:

     -  none            i  32 bits          l  64 bits      t  96 bits
     m  a lane mask     h  16 bits          L  signed 64    q  128 bits
     d  a double        k  signed simm16    K  unsigned simm16
     j  a branch's target  */
struct gcn_opcode
{
  const char *name; /* NULL ends a table.  */
  enum gcn_format format;
  unsigned code;
  const char *signature;
  gcn_handler *run;
  unsigned flags;
};

extern const struct gcn_opcode gcn_scalar_opcodes[], gcn_vector_opcodes[],
    gcn_memory_opcodes[];

/* Return how many registers an operand of KIND, a letter as above, takes.  */
static inline unsigned
gcn_words (char kind)
{
  return kind == '-' || kind == '\0'                                ? 0
         : kind == 'l' || kind == 'L' || kind == 'd' || kind == 'm' ? 2
         : kind == 't'                                              ? 3
         : kind == 'q'                                              ? 4
                                                                    : 1;
}

/* The value in a lane is CONSTANT plus the word INDEX + (lane & SPREAD).  So
   SPREAD is 63 for a vector register, and a constant has the index GCN_ZERO.
   The next word of a wider value is SPREAD + 1 further on.  */
struct gcn_operand
{
  uint64_t constant;
  uint16_t index, spread;

  /* The modifiers.  PART is an SDWA selector: 0 to 3 for a byte, 4 or 5 for a
     half, or GCN_WHOLE.  */
  uint8_t part;
  bool sign_extends, absolute, negated;
};

enum
{
  GCN_WHOLE = 6
};

/* What becomes of the rest of a result that SDWA puts in a part.  */
enum
{
  GCN_UNUSED_PAD,
  GCN_UNUSED_SEXT,
  GCN_UNUSED_PRESERVE
};

/* The values of dpp_ctrl that GCC uses.  */
enum
{
  GCN_ROW_SHR = 0x110, /* Plus 1 to 15.  */
  GCN_WAVE_ROR = 0x13c,
  GCN_ROW_BCAST_15 = 0x142,
  GCN_ROW_BCAST_31 = 0x143
};

enum gcn_encoding
{
  GCN_PLAIN,
  GCN_E32,
  GCN_E64,
  GCN_SDWA,
  GCN_DPP,
  GCN_GLOBAL /* FLAT, for global memory alone.  */
};

struct gcn_insn
{
  gcn_handler *run; /* NULL until it is decoded.  */
  struct gcn_insn *next;
  uint64_t *counts; /* By sim_counter.  */
  const struct gcn_opcode *opcode;
  uint16_t n_vgprs; /* One more than the highest that it names.  */
  uint16_t carry;   /* The index of the mask that it writes.  */
  uint8_t encoding, unused;
  bool glc;
  bool vector_p; /* It works on the lanes that EXEC names.  */

  /* In an access, the first source is the address, which is added to BASE, and
     the others are data.  */
  struct gcn_operand result, sources[3], base;

  uint16_t dpp_control;
  uint8_t row_mask, bank_mask;
  bool bound_control;
};

/* The handlers of instructions whose operands need work first.  Each then
   calls the one of the opcode.  */
gcn_handler gcn_run_with_modifiers, gcn_run_with_zero_flags;

struct gcn_symbol
{
  struct sim_text name;
  uint32_t start, size; /* In the image.  */
};

/* From START to the next such record, the code is from LINE of FILE.  */
struct gcn_line
{
  uint32_t start;
  gx_id line, order;
  struct sim_text file;
};

struct gcn_image
{
  struct gcn_image *older;
  struct gx_arena arena;
  const char *file; /* The ELF file, which the program keeps.  */
  size_t file_size;
  bool gfx9_p, gfx90a_p;
  bool accumulators_p; /* The device has accumulation registers.  */

  /* One region holds all segments; the rest are offsets in it.  */
  uint64_t base;
  char *bytes;
  uint32_t code_start, code_end, writable_start;

  struct gcn_insn *insns; /* For each word of code, and one more.  */
  gx_id_vec decoded;      /* The slots that are filled.  */

  GX_VEC (struct gcn_symbol) symbols;   /* The dynamic ones.  */
  GX_VEC (struct gcn_symbol) functions; /* By address.  */
  GX_VEC (struct gcn_line) lines;       /* Likewise.  */
  bool lines_read_p;
};

/* Return the offset of INSN in IMAGE.  */
static inline uint32_t
gcn_offset_of (const struct gcn_image *image, const struct gcn_insn *insn)
{
  return image->code_start + 4 * (uint32_t) (insn - image->insns);
}

/* image.c  */

/* Return the name of the device for which the running program has code.  */
const char *gcn_device_of_program (void);

/* Load the ELF FILE of SIZE bytes.  A bad one stops the run.  */
struct gcn_image *gcn_load_image (const char *file, size_t size);
void gcn_unload_image (struct gcn_image *image);

/* Return the loaded image that holds ADDRESS, or NULL.  */
struct gcn_image *gcn_image_at (uint64_t address);

/* Return the contents of the section NAME, which are empty if there is none.
 */
struct sim_text gcn_section (const struct gcn_image *image, const char *name);

/* Return the function at OFFSET, or one without a name.  */
const struct gcn_symbol *gcn_function_at (const struct gcn_image *image,
                                          uint32_t offset);

/* lines.c  */

/* Return the source line at OFFSET, whose LINE is 0 if it is not known.  */
struct gcn_line gcn_line_at (struct gcn_image *image, uint32_t offset);

/* decode.c  */

/* Fill the slot INSN.  Return false if the instruction is not simulated.  */
bool gcn_decode (struct gcn_image *image, struct gcn_insn *insn);

/* Return the slot at OFFSET, or NULL if no instruction can start there.  */
struct gcn_insn *gcn_insn_at (const struct gcn_image *image, uint64_t offset);

/* print.c  */

/* Print the decoded INSN as LLVM does, less the modifiers that change no
   result here.  */
void gcn_print_insn (FILE *out, const struct gcn_image *image,
                     const struct gcn_insn *insn);

/* The inline constants from code 240 on.  */
struct gcn_real
{
  const char *text;
  uint16_t half;
  uint32_t single;
  uint64_t twice;
};

enum
{
  GCN_N_REALS = 9
};

extern const struct gcn_real gcn_reals[GCN_N_REALS];

#endif
