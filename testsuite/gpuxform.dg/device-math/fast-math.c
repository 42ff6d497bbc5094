/* -ffast-math keeps GCC's approximate instructions, and does not reach into
   the other functions.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O2 -fopenmp -ffast-math" } */

int
main (int argc, char **argv)
{
  float f[2] = { argc, argc };
  double d[2] = { 1e22 * argc, 1e-3 * argc };
#pragma omp target
  {
    f[0] = __builtin_sinf (f[0]);
    f[1] = __builtin_expf (f[1]);
    d[0] = __builtin_sin (d[0]);
    d[1] = __builtin_log (d[1]);
  }
  return __builtin_fabsf (f[0] - 0.84147f) > 1e-4f || f[1] != 0x1.5bf0a8p+1f
         || d[0] != -0x1.b453ab76bf397p-1 || d[1] != -0x1.ba18a998fffap+2;
}

/* { dg-final { scan-device-assembler-times {\.approx} 1 } } */
