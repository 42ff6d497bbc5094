/* Run a kernel that is written in PTX, for the simulator's own tests.

   Usage: run-ptx FILE BLOCKS THREADS WORDS

   The kernel is "k", and takes the address of 64 KiB of zeros.  The first
   WORDS 32-bit words there are printed afterwards.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "cuda.h"

#include <stdio.h>
#include <stdlib.h>

enum
{
  N_WORDS = 16384
};

static void
check (CUresult result)
{
  const char *text;
  if (result == CUDA_SUCCESS)
    return;
  cuGetErrorString (result, &text);
  fprintf (stderr, "run-ptx: %s\n", text);
  exit (EXIT_FAILURE);
}

static struct sim_function *
load_kernel (const char *path)
{
  static char text[1 << 16];
  FILE *file = fopen (path, "r");
  if (!file)
    {
      perror (path);
      exit (EXIT_FAILURE);
    }
  size_t size = fread (text, 1, sizeof text, file);
  fclose (file);

  struct sim_module *link, *module;
  struct sim_function *kernel;
  void *image;
  check (cuLinkCreate_v2 (0, NULL, NULL, &link));
  check (cuLinkAddData_v2 (link, 1, text, size, path, 0, NULL, NULL));
  check (cuLinkComplete (link, &image, &size));
  check (cuModuleLoadData (&module, image));
  check (cuModuleGetFunction (&kernel, module, "k"));
  return kernel;
}

static unsigned
number (const char *text)
{
  return (unsigned) strtoul (text, NULL, 10);
}

int
main (int argc, char **argv)
{
  static int32_t words[N_WORDS];
  uint64_t buffer;
  void *arguments[] = { &buffer };
  if (argc != 5 || number (argv[4]) > N_WORDS)
    {
      fputs ("usage: run-ptx FILE BLOCKS THREADS WORDS\n", stderr);
      return EXIT_FAILURE;
    }
  struct sim_function *kernel = load_kernel (argv[1]);
  check (cuMemAlloc_v2 (&buffer, sizeof words));
  check (cuLaunchKernel (kernel, number (argv[2]), 1, 1, number (argv[3]), 1,
                         1, 0, NULL, arguments, NULL));
  check (cuCtxSynchronize ());
  check (cuMemcpyDtoH_v2 (words, buffer, sizeof words));
  for (unsigned i = 0; i < number (argv[4]); i++)
    printf ("%s%d", i ? " " : "", words[i]);
  return EXIT_SUCCESS;
}
