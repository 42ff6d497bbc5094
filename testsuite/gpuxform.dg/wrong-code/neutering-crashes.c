/* GCC 12 crashes on this array, and on this switch, when it idles workers.  */
/* { dg-do run { target amdgcn } } */

int
main (int argc, char **)
{
  int a[8] = { 0 }, n = 8 * argc;
#pragma acc parallel num_gangs(1) num_workers(3) copy(a)
  {
    int own[n], amount = 0;
    switch (n)
      {
      case 1:
        amount = a[1];
        break;
      case 5:
        amount = a[2] * 3;
        break;
      case 8:
        amount = a[0] + 10;
      }
    for (int i = 0; i < n; i++)
      own[i] = i;
#pragma acc loop worker
    for (int i = 0; i < n; i++)
      a[i] = own[n - 1 - i] + amount;
  }
  return a[0] != 17 || a[7] != 10;
}
