// C++ names, references, lambdas, and code inlined from a system header.

#include <algorithm>
#include <gpuxform.h>

namespace physics
{
struct Grid
{
  float *cells;
  int width;
};

#pragma omp declare target
template <typename T>
__attribute__ ((noipa)) void
relax (const Grid &grid, int i, T limit)
{
  GPUXFORM_SHOW (grid.width); // { dg-final { check-record probes . lane_stride 0 } }
  if (grid.cells[i] > limit) // { dg-final { check-record branches . varies /lane/ reason {/^depends on grid.cells\[i\] at classes.C:20/} { target nvptx } } }
    grid.cells[i] = limit; // { dg-final { check-record accesses . kind=store lane_stride 4 { target nvptx } } }
}
#pragma omp end declare target

void
run (float *cells, int *a, int n)
{
#pragma omp target teams distribute parallel for simd is_device_ptr(cells, a)
  for (int i = 0; i < n; i++)
    {
      auto twice = [&] (int k) { return GPUXFORM_UNIFORM (n) * 2 + k; };
      GPUXFORM_SHOW (twice (1)); // { dg-final { check-record probes . lane_stride 0 } }
      relax (Grid{ cells, n }, i, 1.0f);
    }
}

void
largest (int *a, int n)
{
#pragma omp target teams distribute parallel for is_device_ptr(a)
  for (int i = 0; i < n; i++)
    a[i] = std::count_if (a, a + n, [=] (int x) { return x > i; }); // { dg-final { check-record branches . origin=user file=/classes.C/ } }
}
}

// { dg-final { check-json {[.functions[].source_name] | index("physics::run(float*, int*, int)") != null} } }
// { dg-final { check-json {[.functions[] | select(.kind != "function") | .branches[].file] | all(endswith("classes.C"))} } }
// { dg-final { check-record functions 28 kind=parallel-body } }
// { dg-final { check-record branches * function=/run.*fn.1/ origin=scheduling line 28 } }
// { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" }
