/* Findings rank by their loop depth, through calls too, and idle lanes come
   before a stride at the same depth.
   { dg-do link { target nvptx } } */

#pragma acc routine seq
__attribute__ ((noinline)) static void
clear (float *a, int i)
{
  a[i * 64] = 0;
}

void
depths (float *a, float *b, float *c, int n)
{
#pragma acc parallel loop gang vector deviceptr(a, b, c)
  for (int i = 0; i < n; i++)
    {
      a[i * 64] = 1;
      for (int j = 0; j < n; j++)
        {
          b[i * 64 + j] += a[j];
          for (int k = 0; k < n; k++)
            clear (c + k, i);
        }
    }
}

void
idle (float *a, int n)
{
#pragma acc parallel loop gang deviceptr(a)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        a[i] += a[j] * a[k];
}
/* { dg-final { check-json {[.findings[] | select(.check != "data-race").line] == [31, 9, 21, 18]} } } */

/* The regions are never run, and their accesses conflict.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race" } */
