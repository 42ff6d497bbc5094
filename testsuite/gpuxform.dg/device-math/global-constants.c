/* One kernel leaves the addresses of constants in memory, for another.  */
/* { dg-do run { target nvptx } } */

#ifndef SOURCE
#define SOURCE "generic"
#endif

#ifdef TABLE
#pragma omp declare target
static const char table[] = "generic";
const char *volatile start = table;
#pragma omp end declare target
#endif

int
main (int argc, char **argv)
{
  const char *kept[1];
  char out[7];
#pragma omp target data map(alloc : kept)
  {
#pragma omp target
    kept[0] = SOURCE;
#pragma omp target teams distribute parallel for map(from : out)
    for (int i = 0; i < 7; i++)
      out[i] = kept[0][i];
  }
  return __builtin_memcmp (out, "generic", 7);
}

/* { dg-final { scan-device-assembler {st\.global\.u8} } } */
/* { dg-final { check-run "-DTABLE -DSOURCE=table" right } } */
/* { dg-final { check-run "-DTABLE -DSOURCE=start" right } } */
