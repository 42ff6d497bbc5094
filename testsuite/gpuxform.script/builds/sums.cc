/* A reduction over a template that carries a generic vector round a loop.
   SPDX-License-Identifier: GPL-3.0-or-later  */

using quad = int __attribute__ ((vector_size (16)));

#pragma omp declare target
template <int factor>
static int
weighted (int n)
{
  quad sum = { 0, 0, 0, 0 };
  for (int i = 0; i < n; i++)
    sum += quad{ i, factor * i, 1, 0 };
  return sum[0] + sum[1] + sum[2];
}
#pragma omp end declare target

int
main ()
{
  int total = 0;
#pragma omp target teams distribute parallel for num_teams(2) reduction(+ : total)
  for (int i = 0; i < 40; i++)
    total += weighted<3> (i % 5);
  /* weighted<3> (n) is 2n^2 - n.  */
  return total != 8 * (0 + 1 + 6 + 15 + 28);
}
