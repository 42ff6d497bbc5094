/* GCC gives one slot to two broadcasts that follow each other here.  */
/* { dg-do run { target amdgcn } } */
/* { dg-options "-O1" } */
/* { dg-final { check-run fences=none race } } */

int
main (int argc, char **)
{
  int result;
#pragma acc parallel num_gangs(1) num_workers(3) copyout(result)
  {
    double all[20];
    int first[4], second[4];
#pragma acc loop vector
    for (int i = 0; i < 19 + argc; i++)
      {
        int pair[2] = { argc }, zeros[4], own[4];
        __builtin_memset (zeros, 0, sizeof zeros);
        for (int k = 0; k < 4; k++)
          own[k] = (i + k * 5) & 127;
        int (*arrays[])[4] = { &zeros, &own, &zeros };
        int (*chosen)[4] = arrays[i % 3], other = i & 127;
        const int *table[] = { &pair[zeros[(*chosen)[2] % 4] % 2], &other, &other };
        all[i] = (i * 31 + *table[(i & 127) % 3]) % 127;
      }
    for (int k = 0; k < 4; k++)
      first[k] = k * 5;
    second[0] = 81, second[2] = all[0];
    result = first[0] + all[argc];
  }
  return result != 32;
}
