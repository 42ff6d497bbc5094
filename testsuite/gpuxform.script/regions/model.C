// Each comment with an arrow gives lines of the dump for its own line.

#include <vector>

struct grid
{
  float *cells;
  int n;
  float &operator[] (int i) { return cells[i]; } // => function operator[]
  float &operator() (int i, int j) { return cells[i * n + j]; }
  void sum (grid &other, float &total);
};

void
grid::sum (grid &other, float &total)
{
#pragma omp target parallel for reduction(+ : total) // => omp target
  for (int i = 0; i < n; i++) // => directed loop i = 0; i < n; step 1 => total reduction +
    {
      total += cells[i + 1]; // => read cells[i + 1]
      other.cells[i] *= 2;   // => update other.cells[i] *
      other[i] = other (i, 3); // => write other[i] => read other(i, 3)
    }
}

template <typename T, int width>
void
fill (T *a, int n)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    for (int j = 0; j < width; ++j) // => loop j = 0; j <= 3; step 1 => loop j = 0; j <= 7; step 1
      a[i * width + j] = 0; // => write a[i * 4 + j] => write a[i * 8 + j]
}

template void fill<float, 4> (float *, int);
template void fill<double, 8> (double *, int);

void
closures (float *a, int n, std::vector<float> &v)
{
  auto twice = [=] (int k) { a[k] *= 2; }; // => update a[k] *
#pragma omp target
  {
    float row[4] = {};
    for (float &x : row) // => loop ? =
      x = 1;
    twice (n); // => call operator()
  }
#pragma omp target parallel for
  for (auto it = v.begin (); it < v.end (); ++it) // => directed loop ? = 0
    *it = 0;
}
