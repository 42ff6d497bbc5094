/* Run a kernel that is written in PTX, for the simulator's own tests.

   Usage: run-ptx FILE BLOCKS THREADS WORDS [SETTING=NUMBER...]

   The kernel is "k", and takes the address of 64 KiB of zeros.  The first
   WORDS 32-bit words there are printed afterwards.  The settings are:

     stack, heap   a limit of the context, which is printed once it is set
     shared        the dynamic shared memory of the launch
     describe      if 1, print the kernel's registers and its most threads

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "ptx/cuda.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum
{
  N_WORDS = 16384
};

static char error_log[1024];

static void
check (CUresult result)
{
  const char *text;
  if (result == CUDA_SUCCESS)
    return;
  cuGetErrorString (result, &text);
  fprintf (stderr, "run-ptx: %s\n%s", text, error_log);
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

  const int options[]
      = { CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES };
  void *values[] = { error_log, (void *) sizeof error_log };
  struct sim_module *link, *module;
  struct sim_function *kernel;
  void *image;
  check (cuLinkCreate_v2 (2, options, values, &link));
  check (cuLinkAddData_v2 (link, CU_JIT_INPUT_PTX, text, size, path, 0, NULL,
                           NULL));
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

/* Return the number that one of SETTINGS gives PREFIX, or 0.  */
static unsigned
setting (char **settings, const char *prefix)
{
  for (; *settings; settings++)
    if (strncmp (*settings, prefix, strlen (prefix)) == 0)
      return number (*settings + strlen (prefix));
  return 0;
}

/* Set LIMIT to VALUE, unless that is 0, and print what it then is.  */
static void
set_limit (int limit, size_t value)
{
  if (value == 0)
    return;
  check (cuCtxSetLimit (limit, value));
  check (cuCtxGetLimit (&value, limit));
  printf ("limit %zu\n", value);
}

static void
describe (struct sim_function *kernel)
{
  int registers, threads;
  check (cuFuncGetAttribute (&registers, CU_FUNC_ATTRIBUTE_NUM_REGS, kernel));
  check (cuFuncGetAttribute (&threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                             kernel));
  printf ("%d registers, %d threads\n", registers, threads);
}

int
main (int argc, char **argv)
{
  static int32_t words[N_WORDS];
  uint64_t buffer;
  void *arguments[] = { &buffer };
  if (argc < 5 || number (argv[4]) > N_WORDS)
    {
      fputs ("usage: run-ptx FILE BLOCKS THREADS WORDS [SETTING=NUMBER...]\n",
             stderr);
      return EXIT_FAILURE;
    }
  char **settings = argv + 5;
  check (cuInit (0));
  set_limit (CU_LIMIT_STACK_SIZE, setting (settings, "stack="));
  set_limit (CU_LIMIT_MALLOC_HEAP_SIZE, setting (settings, "heap="));
  struct sim_function *kernel = load_kernel (argv[1]);
  if (setting (settings, "describe="))
    describe (kernel);
  check (cuMemAlloc_v2 (&buffer, sizeof words));
  check (cuMemcpyHtoD_v2 (buffer, words, sizeof words));
  check (cuLaunchKernel (kernel, number (argv[2]), 1, 1, number (argv[3]), 1,
                         1, setting (settings, "shared="), NULL, arguments,
                         NULL));
  check (cuCtxSynchronize ());
  check (cuMemcpyDtoH_v2 (words, buffer, sizeof words));
  for (unsigned i = 0; i < number (argv[4]); i++)
    printf ("%s%d", i ? " " : "", words[i]);
  return EXIT_SUCCESS;
}
