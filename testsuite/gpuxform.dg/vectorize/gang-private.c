/* Vector and worker loops on an array and a structure in LDS.  */
/* { dg-do run { target amdgcn } } */

struct row
{
  int at[40];
};

__attribute__ ((noipa)) static void
reverse (int *a, struct row *rows, int n)
{
#pragma acc parallel loop gang num_gangs(2) copy(a[0 : 120], rows[0 : 3])
  for (int g = 0; g < 3; g++)
    {
      int tile[40];
      struct row own;
#pragma acc loop worker vector /* { dg-final { check-remark . vectorize done vectorised } } */
      for (int i = 0; i < n; i++)
        tile[i] = a[g * 40 + i];
#pragma acc loop worker /* { dg-final { check-remark . vectorize done vectorised } } */
      for (int i = 0; i < n; i++)
        own.at[i] = tile[n - 1 - i] + a[g * 40 + i];
#pragma acc loop worker vector
      for (int i = 0; i < n; i++)
        a[g * 40 + i] = own.at[i] - tile[i];
#pragma acc loop worker vector
      for (int i = 0; i < n; i++)
        rows[g].at[i] = tile[i];
    }
}

int
main (void)
{
  int a[120];
  struct row rows[3];
  for (int i = 0; i < 120; i++)
    a[i] = i;
  reverse (a, rows, 40);
  for (int i = 0; i < 120; i++)
    if (a[i] != i / 40 * 40 + 39 - i % 40 || rows[i / 40].at[i % 40] != i)
      return 1;
  return 0;
}
