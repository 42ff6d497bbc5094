/* Arrays that each lane has, but that were meant for all.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-repair=no" } */

void
worker_private (float *a, int n)
{
#pragma acc parallel loop gang worker num_workers(4) copy(a[0 : n * 32])
  for (int g = 0; g < n; g++)
    {
      float row[32];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        row[i] = a[g * 32 + i]; /* { dg-warning {each lane its own copy of row[^\n]+\[lost-private\]} "" { target nvptx } } */
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        a[g * 32 + i] = row[31 - i];
    }
}
/* { dg-final { scan-output {:16:\d+: note: row is read here} { target nvptx } } } */

void
private_on_parallel (float *a, int n)
{
  float cells[64];
#pragma acc parallel num_gangs(2) num_workers(4) private(cells) copy(a[0 : 64])
  {
#pragma acc loop worker
    for (int i = 0; i < n; i++)
      cells[i] = a[i]; /* { dg-warning {each worker its own copy of cells} "" { target nvptx } } */
    a[0] = cells[n / 2];
  }
}

/* The cure.  */

void
gang_private (float *a, int n)
{
#pragma acc parallel loop gang copy(a[0 : n * 32])
  for (int g = 0; g < n; g++)
    {
      float row[32];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        row[i] = a[g * 32 + i];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        a[g * 32 + i] = row[31 - i];
    }
}

/* Each loop reads only what it has written; or what one lane wrote before.  */

void
scratch (float *a, int n, int m)
{
#pragma acc parallel loop gang worker copy(a[0 : n * 32])
  for (int g = 0; g < n; g++)
    {
      float own[32], weights[8];
      for (int k = 0; k < m; k++)
        weights[k] = a[k];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        {
          own[i] = weights[i & 7];
          a[g * 32 + i] = own[i * m];
        }
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        {
          for (int k = 0; k < m; k++)
            own[k] = a[k] + weights[k];
          a[g * 32 + i] = own[i];
        }
    }
}

void
underscore (float *a, int n)
{
#pragma acc parallel loop gang worker num_workers(4) copy(a[0 : n * 32])
  for (int g = 0; g < n; g++)
    {
      float _row[32];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        _row[i] = a[g * 32 + i]; /* { dg-warning {own copy of _row} "" { target nvptx } } */
      a[g] = _row[n & 31];
    }
}
/* { dg-final { check-remark * repair missed {did not give the threads one copy.*turned off} { target nvptx } } } */

/* The regions are never run, and their accesses conflict.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race" } */

/* Without the repairs, later versions crash in these passes.
   { dg-additional-options "-fno-tree-loop-optimize -fno-tree-vectorize" { target amdgcn && gcc13+ } } */
