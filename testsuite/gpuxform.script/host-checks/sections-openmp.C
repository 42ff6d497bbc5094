// Sections that are too short in C++, and a near miss.

#include <vector>

struct grid
{
  int n;
  std::vector<double> cells;
  explicit grid (int n) : n (n), cells (n * n) {}

  void
  fill ()
  {
    double *p = cells.data ();
    const int side = n;
#pragma omp target teams distribute parallel for map(from : p[:side])
    for (int i = 0; i < side * side; ++i)
      p[i] = 2; // warns short-section <p[0:side * side]>
  }

  void
  corner ()
  {
    double *p = &cells[n];
    const int side = n;
#pragma omp target map(p[-side:2 * side])
    for (double *q = p - side; q != p + side; ++q)
      *q += 1;
  }
};

int
main (int argc, char **)
{
  grid g (argc + 2);
  g.fill ();
  g.corner ();
  return g.cells[0] != 3 || g.cells[8] != 2;
}
