// A vector pushed through a chain of small matrices, with value types.
#include "kernel.h"

template <int N> struct Vector
{
  REAL at[N];
};

template <int N> struct Matrix
{
  Vector<N> row[N];

  __attribute__ ((always_inline)) void
  apply (Vector<N> &v) const
  {
    Vector<N> result;
    EACH (i, N)
      {
        result.at[i] = 0;
        EACH (j, N) result.at[i] += row[i].at[j] * v.at[j];
      }
    EACH (i, N) v.at[i] = result.at[i];
  }
};

void
transfer (int n, int length, const Matrix<SIZE + 1> *chain, Vector<SIZE + 1> *rays)
{
  PARALLEL
  for (int r = 0; r < n; r++)
    {
      Vector<SIZE + 1> ray;
      EACH (i, SIZE + 1) ray.at[i] = rays[r].at[i];
      for (int k = 0; k < length; k++)
        chain[k].apply (ray);
      EACH (i, SIZE + 1) rays[r].at[i] = ray.at[i];
    }
}
