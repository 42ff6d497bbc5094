/* For main.c: launch a benchmark's CUDA twin through NVIDIA's driver.  TWIN is
   the twin's PTX, as a list of bytes.  The benchmark's C source, built without
   OpenMP, gives the host's result.

   A kernel NAME that sums into a double NAME_result leaves that in O[0].  */

static const char twin_ptx[] = {
#include TWIN
};
static void *driver, *module, *function;
static unsigned long long device_o, device_a, result;

/* All that is passed to the driver fits a register.  */
#define DRIVER(name, ...) ((int (*) ()) dlsym (driver, #name)) (__VA_ARGS__)
#define CHECKED(name, ...) \
  (DRIVER (name, __VA_ARGS__) ? fputs (#name " failed\n", stderr), exit (1) : (void) 0)

static int
start_device (const char *name)
{
  enum { INPUT_PTX = 1 };
  void *context, *link, *image;
  int device;
  size_t bytes;
  char variable[64];
  driver = dlopen ("libcuda.so.1", RTLD_NOW);
  if (!driver || DRIVER (cuInit, 0) || DRIVER (cuDeviceGet, &device, 0))
    return 0;
  CHECKED (cuCtxCreate_v2, &context, 0, device);
  CHECKED (cuLinkCreate_v2, 0, NULL, NULL, &link);
  CHECKED (cuLinkAddData_v2, link, INPUT_PTX, twin_ptx, sizeof twin_ptx, name, 0, NULL, NULL);
  CHECKED (cuLinkComplete, link, &image, &bytes);
  CHECKED (cuModuleLoadData, &module, image);
  CHECKED (cuModuleGetFunction, &function, module, name);
  snprintf (variable, sizeof variable, "%s_result", name);
  if (DRIVER (cuModuleGetGlobal_v2, &result, &bytes, module, variable))
    result = 0;
  return 1;
}

static int
copy_in (const float *o, const float *a, size_t n, size_t m)
{
  CHECKED (cuMemAlloc_v2, &device_o, n * sizeof *o);
  CHECKED (cuMemAlloc_v2, &device_a, 64 * m * sizeof *a);
  CHECKED (cuMemcpyHtoD_v2, device_o, o, n * sizeof *o);
  CHECKED (cuMemcpyHtoD_v2, device_a, a, 64 * m * sizeof *a);
  return 1;
}

static int
copy_out (float *o, size_t n)
{
  CHECKED (cuMemcpyDtoH_v2, o, device_o, n * sizeof *o);
  CHECKED (cuMemFree_v2, device_o);
  CHECKED (cuMemFree_v2, device_a);
  if (result)
    {
      double sum;
      CHECKED (cuMemcpyDtoH_v2, &sum, result, sizeof sum);
      o[0] = sum;
    }
  return 0;
}

#define RESIDENT for (int there = copy_in (o, a, n, m); there; there = copy_out (o, n))

static void
launch (float *o, const float *a, int n, int m)
{
  enum { THREADS = 256, MOST_BLOCKS = 2048 };
  void *arguments[] = { &device_o, &device_a, &n, &m };
  int blocks = fmin (n / THREADS + 1, MOST_BLOCKS);
  CHECKED (cuLaunchKernel, function, blocks, 1, 1, THREADS, 1, 1, 0, NULL, arguments, NULL);
  CHECKED (cuCtxSynchronize, 0);
}

static void use_host (void) {}
