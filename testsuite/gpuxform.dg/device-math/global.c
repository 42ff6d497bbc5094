/* What the host has mapped is global.  A frame is not, also
   where a pointer to it has been through memory.  */
/* { dg-do run { target nvptx } } */

enum { N = 100 };

static __attribute__ ((noipa)) void
point (short **pointer, short *target)
{
  *pointer = target;
}

int
main (void)
{
  double from[N], to[N];
  float either[N];
  short indirect[N], *pointers[N];
  int count[4] = { 0 };
  for (int i = 0; i < N; i++)
    from[i] = either[i] = i;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    {
      to[i] = from[i] * 2;
#pragma omp atomic
      count[i & 3]++;
      float own[40];
      for (int k = 0; k < 40; k++)
        own[k] = k;
      float *p = i & 1 ? own : either;
      p[i % 40 + (i & 1 ? 0 : i - i % 40)] += 1;
      to[i] += own[i % 40];
      short local = i;
      point (&pointers[i], &local);
      indirect[i] = *pointers[i];
    }
  for (int i = 0; i < N; i++)
    if (to[i] != 2 * i + i % 40 + (i & 1) || either[i] != i + !(i & 1)
        || indirect[i] != i || count[i & 3] != N / 4)
      return 1;
  return 0;
}

/* { dg-final { scan-device-assembler {ld\.global\.f64} } } */
/* { dg-final { scan-device-assembler {st\.global\.f64} } } */
/* { dg-final { scan-device-assembler {atom\.global\.add\.u32} } } */
/* { dg-final { scan-device-assembler-not {(ld|st)\.global\.f32|ld\.global\.[su]16} } } */
