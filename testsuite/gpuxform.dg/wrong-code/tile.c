/* The rows are no multiple of a tile, so stock GCC's tiles leave them.  */
/* { dg-do run } */

int a[40][40];

int
main (int argc, char **argv)
{
  int n = 29 + argc;
#pragma acc parallel loop tile(4, 16) copy(a)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j]++;
  for (int i = 0; i < 40; i++)
    for (int j = 0; j < 40; j++)
      if (a[i][j] != (i < n && j < n))
        return 1;
  return 0;
}

/* { dg-final { check-run stock wrong { target gcc12 } } } */
