/* The driver's copies of rectangles and boxes, as a plain copy of each row.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "cuda.h"

/* Return the offset of the row Y of the plane Z in SIDE.  */
static size_t
row_offset (const struct sim_volume *side, size_t y, size_t z)
{
  return ((side->z + z) * side->height + side->y + y) * side->pitch + side->x;
}

static CUresult
copy_row (const struct sim_box_copy *copy, size_t y, size_t z)
{
  const struct sim_volume *from = &copy->from, *to = &copy->to;
  size_t source = row_offset (from, y, z), target = row_offset (to, y, z);
  if (from->memory_type == CU_MEMORYTYPE_HOST)
    return cuMemcpyHtoD_v2 (to->device + target, (char *) from->host + source,
                            copy->width);
  if (to->memory_type == CU_MEMORYTYPE_HOST)
    return cuMemcpyDtoH_v2 ((char *) to->host + target, from->device + source,
                            copy->width);
  return cuMemcpyDtoDAsync_v2 (to->device + target, from->device + source,
                               copy->width, NULL);
}

CUresult
cuMemcpy3D_v2 (const struct sim_box_copy *copy)
{
  CUresult result = CUDA_SUCCESS;
  for (size_t z = 0; z < copy->depth; z++)
    for (size_t y = 0; y < copy->height && result == CUDA_SUCCESS; y++)
      result = copy_row (copy, y, z);
  return result;
}

static struct sim_volume
volume_of (const struct sim_plane *side)
{
  return (struct sim_volume){ .x = side->x,
                              .y = side->y,
                              .memory_type = side->memory_type,
                              .host = side->host,
                              .device = side->device,
                              .pitch = side->pitch };
}

CUresult
cuMemcpy2D_v2 (const struct sim_rectangle_copy *copy)
{
  struct sim_box_copy box = { volume_of (&copy->from), volume_of (&copy->to),
                              copy->width, copy->height, 1 };
  return cuMemcpy3D_v2 (&box);
}

CUresult
cuMemcpy2DUnaligned_v2 (const struct sim_rectangle_copy *copy)
{
  return cuMemcpy2D_v2 (copy);
}
