/* Parts that outnumber the registers would be spilled, on nvptx to a stack of
   1,024 bytes.  */
/* { dg-do run } */

#ifndef SIMD
#define SIMD
#endif

typedef float v512 __attribute__ ((vector_size (512 * sizeof (float))));
typedef float v64 __attribute__ ((vector_size (64 * sizeof (float))));

static v512 long_in[3], long_out[3];
static v64 in[3], first[3], second[3];

int
main (int argc, char **argv)
{
  int steps = argc + 4;
#pragma omp target parallel for SIMD map(to : long_in) map(from : long_out)
  for (int i = 0; i < 3; i++)
    {
      v512 held = long_in[i]; /* { dg-final { check-record vector_webs . refusal spill { target nvptx } } } */
      for (int k = 0; k < steps; k++)
        {
          held[0] += k;
          long_in[i][k] = held[0];
        }
      long_out[i] = held;
    }

  /* Either of these would fit alone.  */
#pragma omp target parallel for map(to : in) map(from : first, second)
  for (int i = 0; i < 3; i++)
    {
      v64 a = in[i], b = in[2 - i];
      for (int k = 0; k < steps; k++)
        a = a * 2 + 1, b = b * 3 + 1;
      first[i] = a, second[i] = b;
    }
  return long_out[2][0] != 10 || long_out[2][1] != 0 || first[1][63] != 31
         || second[2][5] != 121;
}
/* { dg-final { check-json {[.functions[].vector_webs[] | select(.elements == 64).refusal] | sort == [null, "spill"]} { target nvptx } } } */
/* { dg-final { check-run -O0 right { target nvptx } } } */
/* { dg-final { check-run -O1 right { target nvptx } } } */
/* { dg-final { check-run -O3 right { target nvptx } } } */
/* { dg-final { check-run -DSIMD=simd right { target nvptx } } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" } */
