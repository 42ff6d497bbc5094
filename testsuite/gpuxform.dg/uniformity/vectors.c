/* On amdgcn the lanes are the elements of 64-element vectors.
   On nvptx they are threads: { dg-do link { target amdgcn } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-vectorize=no" } */
typedef int lanes __attribute__ ((vector_size (256)));

void
vectorised (float *restrict x, float *restrict y, int *restrict index, float a, int n)
{
#pragma omp target simd map(x[0 : n], y[0 : n], index[0 : n])
  for (int i = 0; i < n; i++)
    if (x[i] > 0) /* { dg-final { check-record branches . origin=user varies {} { target ! gcc16+ } } } */
      y[i] = a * x[index[i]];
}

void
by_hand (lanes *p, int *out, int n)
{
#pragma omp target map(p[0 : 3], out[0 : 1])
  {
    lanes loaded = p[0]; /* { dg-final { check-record accesses . kind load lane_stride 4 bytes 4 } } */
    lanes splat = (lanes) { 0 } + n;
    lanes squares = splat * splat;
    p[1] = squares; /* { dg-final { check-record accesses . kind store lane_stride 4 } } */
    lanes mixed = loaded + squares;
    p[2] = mixed;
    int one = mixed[3];
    *out = one; /* { dg-final { check-record accesses . lane_stride 0 } } */
  }
}

/* { dg-final { scan-dump uniformity {squares_\d+ = [^\n]*;; uniform\n} } }
   { dg-final { scan-dump uniformity {= loaded_\d+ \+ squares_\d+;  ;; varies: lane\n} } }
   { dg-final { scan-dump uniformity {one_\d+ = [^\n]*;; uniform} } }
   { dg-final { scan-dump uniformity {GATHER_LOAD [^\n]*;; varies: lane} } }
   { dg-final { scan-dump uniformity {MASK_STORE [^\n]*;; address varies: lane, stride 4} } }
   { dg-final { check-json {[.functions[].branches[].varies[]] | index("lane") == null} } } */

void
from_asm (lanes *p)
{
#pragma omp target map(p[0 : 1])
  {
    lanes made;
    __asm__ ("" : "=X"(made));
    *p = made + 1;
  }
}

/* { dg-final { scan-dump uniformity {"=X" made_\d+\);  ;; varies: gang lane} } }
   { dg-final { check-record accesses 12 kind=load lane_stride=null } } */
