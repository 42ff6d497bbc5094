/* The function NAME mirrors each half of 64 numbers.  Its lanes hand data over
   in a gang's array, so it gets a fence, and the array is moved.
   SPDX-License-Identifier: GPL-3.0-or-later  */

/* Without the repairs, later versions for amdgcn crash in these passes.  */
#if __GNUC__ >= 13
#pragma GCC optimize("no-tree-loop-optimize", "no-tree-vectorize")
#endif

void NAME (int *x);

void
NAME (int *x)
{
#pragma acc parallel loop gang num_gangs(2) vector_length(32) copy(x [0:64])
  for (int half = 0; half < 64; half += 32)
    {
      signed char tile[32];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        tile[i] = x[half + i];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        x[half + i] = tile[31 - i];
    }
}
