/* From GCC 14 on, libgomp leaves the copy of a rectangle or a box to the driver.
   { dg-do run } */

#include <omp.h>
#include <stddef.h>

int
main (void)
{
  int device = omp_get_default_device (), host = omp_get_initial_device ();
  int from[4][4][4], back[4][4] = { 0 };
  int *box = omp_target_alloc (sizeof from, device);
  for (int i = 0; i < 64; i++)
    from[i / 16][i / 4 % 4][i % 4] = i;

  const size_t sides[] = { 4, 4, 4 }, part[] = { 2, 2, 3 };
  const size_t origin[] = { 0, 0, 0 }, inside[] = { 1, 2, 1 };
  if (omp_target_memcpy_rect (box, from, sizeof (int), 3, part, origin, inside,
                              sides, sides, device, host))
    return 1;
#pragma omp target is_device_ptr(box)
  box[6] += box[16];
  if (omp_target_memcpy_rect (back, box, sizeof (int), 2, part + 1, inside + 1,
                              origin, sides, sides, host, device))
    return 1;
  omp_target_free (box, device);
  return back[2][1] != 25 || back[3][3] != 31 + 41 || back[2][0] != 0;
}
