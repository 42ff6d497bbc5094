/* List the functions of a code object for amdgcn as the simulator decodes
   them, so that the tests can compare its decoder with llvm-objdump.

   Usage: disassemble-gcn FILE

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gcn/program.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

int
main (int argc, char **argv)
{
  struct stat status;
  if (argc != 2)
    sim_stop ("usage: %s FILE", argv[0]);
  int descriptor = open (argv[1], O_RDONLY);
  const char *file = descriptor < 0 || fstat (descriptor, &status) != 0
                         ? MAP_FAILED
                         : mmap (NULL, (size_t) status.st_size, PROT_READ,
                                 MAP_PRIVATE, descriptor, 0);
  if (file == MAP_FAILED)
    sim_stop ("cannot read %s: %s", argv[1], strerror (errno));
  struct gcn_image *image = gcn_load_image (file, (size_t) status.st_size);
  for (uint32_t offset = image->code_start; offset < image->code_end;)
    {
      struct gcn_insn *insn = gcn_insn_at (image, offset);
      bool known_p = gcn_decode (image, insn);
      if (known_p)
        gcn_print_insn (stdout, image, insn);
      puts (known_p ? "" : "unknown");
      offset = known_p ? gcn_offset_of (image, insn->next) : offset + 4;
    }
  return 0;
}
