/* A wavefront's stack has room for the generic vectors that a callee spills.  */
/* { dg-do run { target amdgcn } } */
/* { dg-options "-O1" } */
/* From GCC 13 on, only the user can make that room.
   { dg-additional-options "-foffload-options=-mstack-size=131072" { target gcc13+ } } */

typedef double wide __attribute__ ((vector_size (512), aligned (8)));

#define TEN(F, n) F (n##0) F (n##1) F (n##2) F (n##3) F (n##4) F (n##5) F (n##6) F (n##7) F (n##8) F (n##9)
#define ALL(F) TEN (F, ) TEN (F, 1) TEN (F, 2) TEN (F, 3) TEN (F, 4) TEN (F, 5) TEN (F, 6) TEN (F, 7) TEN (F, 8) TEN (F, 9)
#define LOAD(n) wide v##n = p[n];
#define STORE(n) p[99 - n] = v##n;

#pragma acc routine seq
__attribute__ ((noipa)) static void
reverse (wide *p)
{
  ALL (LOAD)
  ALL (STORE)
}

int
main (void)
{
  static wide a[100];
  a[0][63] = 1, a[98][0] = 2;
#pragma acc parallel num_gangs(1) copy(a)
  reverse (a);
  return a[99][63] != 1 || a[1][0] != 2;
}

/* { dg-final { check-run -foffload-options=-mstack-size=32768 {stopped {stack overflow}} } } */
