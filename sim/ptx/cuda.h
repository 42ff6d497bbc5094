/* The part of the CUDA driver's interface that libgomp's nvptx plugin uses,
   under the names that the library exports.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_CUDA_H
#define SIM_CUDA_H

#include <stddef.h>
#include <stdint.h>

typedef enum
{
  CUDA_SUCCESS = 0,
  CUDA_ERROR_INVALID_VALUE = 1,
  CUDA_ERROR_OUT_OF_MEMORY = 2,
  CUDA_ERROR_INVALID_DEVICE = 101,
  CUDA_ERROR_INVALID_CONTEXT = 201,
  CUDA_ERROR_UNSUPPORTED_LIMIT = 215,
  CUDA_ERROR_INVALID_PTX = 218,
  CUDA_ERROR_NOT_FOUND = 500,
  CUDA_ERROR_NOT_READY = 600,
  CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES = 701,
  CUDA_ERROR_LAUNCH_FAILED = 719,
  CUDA_ERROR_NOT_PERMITTED = 800
} CUresult;

enum
{
  CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0,
  CU_FUNC_ATTRIBUTE_NUM_REGS = 4,
  CU_JIT_INFO_LOG_BUFFER = 3,
  CU_JIT_ERROR_LOG_BUFFER = 5,
  CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
  CU_JIT_INPUT_PTX = 1,
  CU_LAUNCH_PARAM_BUFFER_POINTER = 1,
  CU_LIMIT_STACK_SIZE = 0,
  CU_LIMIT_MALLOC_HEAP_SIZE = 2,
  CU_MEMORYTYPE_HOST = 1,
  CU_MEMORYTYPE_DEVICE = 2
};

/* One side of a copy of a rectangle, and of a box.  */
struct sim_plane
{
  size_t x, y;
  int memory_type;
  void *host;
  uint64_t device;
  void *array;
  size_t pitch;
};

struct sim_volume
{
  size_t x, y, z, level;
  int memory_type;
  void *host;
  uint64_t device;
  void *array, *reserved;
  size_t pitch, height;
};

struct sim_rectangle_copy
{
  struct sim_plane from, to;
  size_t width, height;
};

struct sim_box_copy
{
  struct sim_volume from, to;
  size_t width, height, depth;
};

struct sim_context;
struct sim_event;
struct sim_function;
struct sim_module;
struct sim_stream;

typedef void sim_callback (struct sim_stream *stream, CUresult status,
                           void *data);

#pragma GCC visibility push(default)

/* device.c  */
CUresult cuInit (unsigned flags);
CUresult cuDriverGetVersion (int *version);
CUresult cuGetErrorString (CUresult error, const char **text);
CUresult cuDeviceGetCount (int *count);
CUresult cuDeviceGet (int *device, int ordinal);
CUresult cuDeviceGetName (char *name, int size, int device);
CUresult cuDeviceGetAttribute (int *value, int attribute, int device);
CUresult cuDeviceTotalMem_v2 (size_t *size, int device);
CUresult cuCtxCreate_v2 (struct sim_context **context, unsigned flags,
                         int device);
CUresult cuCtxDestroy_v2 (struct sim_context *context);
CUresult cuCtxGetCurrent (struct sim_context **context);
CUresult cuCtxGetDevice (int *device);
CUresult cuCtxPushCurrent_v2 (struct sim_context *context);
CUresult cuCtxPopCurrent_v2 (struct sim_context **context);

/* driver.c  */
CUresult cuMemAlloc_v2 (uint64_t *address, size_t size);
CUresult cuMemFree_v2 (uint64_t address);
CUresult cuMemGetAddressRange_v2 (uint64_t *start, size_t *size,
                                  uint64_t address);
CUresult cuPointerGetAttribute (int *value, int attribute, uint64_t address);
CUresult cuMemGetInfo_v2 (size_t *free, size_t *total);
CUresult cuMemcpyHtoD_v2 (uint64_t to, const void *from, size_t size);
CUresult cuMemcpyDtoH_v2 (void *to, uint64_t from, size_t size);
CUresult cuMemcpyHtoDAsync_v2 (uint64_t to, const void *from, size_t size,
                               struct sim_stream *stream);
CUresult cuMemcpyDtoHAsync_v2 (void *to, uint64_t from, size_t size,
                               struct sim_stream *stream);
CUresult cuMemcpyDtoDAsync_v2 (uint64_t to, uint64_t from, size_t size,
                               struct sim_stream *stream);
CUresult cuMemsetD8_v2 (uint64_t to, unsigned char value, size_t size);
CUresult cuLinkCreate_v2 (unsigned n_options, const int *options,
                          void **values, struct sim_module **link);
CUresult cuLinkAddData_v2 (struct sim_module *link, int type, const void *data,
                           size_t size, const char *name, unsigned n_options,
                           const int *options, void **values);
CUresult cuLinkComplete (struct sim_module *link, void **image, size_t *size);
CUresult cuLinkDestroy (struct sim_module *link);
CUresult cuModuleLoadData (struct sim_module **module, void *image);
CUresult cuModuleUnload (struct sim_module *module);
CUresult cuModuleGetFunction (struct sim_function **kernel,
                              struct sim_module *module, const char *name);
CUresult cuModuleGetGlobal_v2 (uint64_t *address, size_t *size,
                               struct sim_module *module, const char *name);
CUresult cuLaunchKernel (struct sim_function *kernel, unsigned grid_x,
                         unsigned grid_y, unsigned grid_z, unsigned block_x,
                         unsigned block_y, unsigned block_z, unsigned shared,
                         struct sim_stream *stream, void **arguments,
                         void **extra);

/* limits.c  */
CUresult cuFuncGetAttribute (int *value, int attribute,
                             struct sim_function *kernel);
CUresult cuOccupancyMaxPotentialBlockSize (int *grid, int *block,
                                           struct sim_function *kernel,
                                           size_t (*shared_for) (int),
                                           size_t shared, int limit);
CUresult cuCtxGetLimit (size_t *value, int limit);
CUresult cuCtxSetLimit (int limit, size_t value);

/* rows.c  */
CUresult cuMemcpy2D_v2 (const struct sim_rectangle_copy *copy);
CUresult cuMemcpy3D_v2 (const struct sim_box_copy *copy);
CUresult cuMemcpy2DUnaligned_v2 (const struct sim_rectangle_copy *copy);

/* streams.c  */
CUresult cuCtxSynchronize (void);
CUresult cuStreamCreate (struct sim_stream **stream, unsigned flags);
CUresult cuStreamDestroy_v2 (struct sim_stream *stream);
CUresult cuStreamQuery (struct sim_stream *stream);
CUresult cuStreamSynchronize (struct sim_stream *stream);
CUresult cuStreamWaitEvent (struct sim_stream *stream, struct sim_event *event,
                            unsigned flags);
CUresult cuStreamAddCallback (struct sim_stream *stream,
                              sim_callback *callback, void *data,
                              unsigned flags);
CUresult cuEventCreate (struct sim_event **event, unsigned flags);
CUresult cuEventRecord (struct sim_event *event, struct sim_stream *stream);

#pragma GCC visibility pop

#endif
