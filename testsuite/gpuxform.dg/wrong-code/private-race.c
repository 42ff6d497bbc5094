/* Races that the plugin cannot repair, and near misses.  */
/* { dg-do link { target nvptx } } */

void
declared_outside (int *a, int n)
{
#pragma omp target map(a[0 : n])
  {
    int scratch[4];
#pragma omp simd
    for (int i = 0; i < n; i++)
      {
        for (int k = 0; k < 4; k++)
          scratch[k] = a[i] + k; /* { dg-warning {different values to one address in scratch \[private-race\]} } */
        a[i] = scratch[a[i] & 3];
      }
  }
}
/* { dg-final { scan-output {add private\(scratch\) to the directive} } } */

/* Each lane has its own element; one lane alone stores; all store the same.  */

void
meant_to_be_shared (int *a, int n)
{
#pragma omp target map(a[0 : n])
  {
    int row[64], found[2] = { 0 }, same[2] = { 0 };
#pragma omp simd
    for (int i = 0; i < 64; i++)
      {
        row[i] = a[i];
        if (a[i] == 7)
          found[n & 1] = i;
        same[n & 1] = n;
      }
    a[0] = row[n] + found[a[1]] + same[a[2]];
  }
}

/* A table of constants is the same for all lanes.  */

void
constants (int *a, int n)
{
#pragma omp target simd map(a[0 : n])
  for (int i = 0; i < n; i++)
    {
      int table[3]; /* { dg-final { check-no-record moved_variables . } } */
      table[0] = 5, table[1] = 9, table[2] = 4;
      a[i] = table[a[i] % 3];
    }
}

/* A reduction leaves the lanes with one value.  */

void
reduced (int *a, int n)
{
#pragma omp target map(a[0 : n])
  {
    int sum = 0, last = 0, *volatile kept = &sum;
#pragma omp simd reduction(+ : sum) lastprivate(last)
    for (int i = 0; i < n; i++)
      sum += last = a[i];
    kept = &last;
    a[0] = sum + *kept;
  }
}

/* A lane's own memory has no atomics.  */

void
counted (int *a, int n)
{
#pragma omp target simd map(a[0 : n])
  for (int i = 0; i < n; i++)
    if (i == 3)
      {
        int bins[4] = { 0 }; /* { dg-final { check-record moved_variables . moved false reason /atomic/ } } */
        for (int k = 0; k < n; k++)
#pragma omp atomic
          bins[a[k] & 3]++;
        a[0] = bins[a[0] & 3];
      }
}
