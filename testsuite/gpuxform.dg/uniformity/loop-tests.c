/* GCC tests an address that varies in place of each of these counters.  The
   loops still run equally long on every lane, unless their bounds differ.
   { dg-do link { target nvptx } } */

void
rows (int n, int m, long ld, float *a, float *c, int *index)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < n; i++)
    {
      float s = 0;
      for (int k = 0; k < m; k++) /* { dg-final { check-record branches . varies {} } } */
        s += a[i * m + k];
      for (int k = 0; k < m; k++) /* { dg-final { check-record branches . varies {} } } */
        s += a[index[i] + k];
      for (int k = 0; k < 64; k++) /* { dg-final { check-record branches . varies {} } } */
        s += a[index[i] * 64 + k];
      for (long k = 0; k < ld; k++) /* { dg-final { check-record branches . varies {} } } */
        s += a[i * ld + k];
      for (int k = 1; k < m - 1; k++) /* { dg-final { check-record branches . varies {} } } */
        s += a[i / 3 * m + k];
      for (int k = index[i]; k < index[i + 1]; k++) /* { dg-final { check-record branches . varies /lane/ } } */
        s += a[k];
      for (int k = 0; k < i; k++) /* { dg-final { check-record branches . varies /lane/ } } */
        s += a[index[i] + k];
      c[i] = s;
    }
}

/* { dg-final { scan-dump-not uniformity {k_\d+ = PHI} } } */
