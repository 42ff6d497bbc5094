/* Threads store their own values to one shared address.  */

void
lanes (int *a, int n)
{
#pragma acc parallel loop gang copy(a[0 : n * 32])
  for (int g = 0; g < n; g++)
    {
      int sums[4];
      sums[g & 3] = 0;
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        sums[g & 3] += a[g * 32 + i]; /* { dg-warning {lanes store different values to one address in sums[^\n]+\[shared-race\]} "" { target nvptx } } */
      a[g] = sums[a[0]];
    }
}

void
workers (int *a, int n)
{
#pragma acc parallel loop gang num_workers(4) copy(a[0 : n * 32])
  for (int g = 0; g < n; g++)
    {
      int pair[2];
#pragma acc loop worker
      for (int i = 0; i < n; i++)
        {
          pair[g & 1] = a[i]; /* { dg-warning {workers store different values to one address in pair} } */
          a[i] = pair[a[i] & 1];
        }
    }
}

/* The cures: a private clause, and an atomic.  */

void
cured (int *a, int n)
{
#pragma acc parallel loop gang num_workers(4) copy(a[0 : n * 32])
  for (int g = 0; g < n; g++)
    {
      int pair[2], sum = 0;
#pragma acc loop worker private(pair)
      for (int i = 0; i < n; i++)
        {
          pair[g & 1] = a[i];
          a[i] = pair[a[i] & 1];
#pragma acc atomic update
          sum += a[i];
        }
      a[g] = sum;
    }
}

/* One lane alone stores; all store the same; each has its own element.  */

void
near_misses (int *a, int n)
{
#pragma acc parallel loop gang copy(a[0 : n * 32])
  for (int g = 0; g < n; g++)
    {
      int cells[40];
#pragma acc loop vector
      for (int i = 0; i < n; i++)
        {
          if (i == 3)
            cells[32] = a[i];
          cells[33] = n;
          cells[i] = a[i];
        }
      a[g] = cells[a[0]];
    }
}

/* The regions are never run, and their accesses conflict.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race" } */
