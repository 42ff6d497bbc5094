/* With more than 64 VGPRs, libgomp launches fewer than 16 workers.  */
/* { dg-do run { target amdgcn } } */

typedef float wide __attribute__ ((vector_size (32 * sizeof (float))));
static wide table[66];

int
main (int argc, char **)
{
  int a[64] = { 0 };
#pragma acc parallel loop worker num_gangs(1) num_workers(16) copy(a)
  for (int i = 0; i < 64; i++)
    {
      wide s = table[0], t = table[1];
      for (int j = 0; j < argc; j++)
        s += t * table[j], t += s;
      table[2 + i] = s + t;
      a[i]++;
    }
  for (int i = 0; i < 64; i++)
    if (a[i] != 1)
      return 1;
  return 0;
}

/* { dg-final { check-counters {.[0].block[1] < 16} } } */
/* { dg-final { check-run repair=no wrong } } */
