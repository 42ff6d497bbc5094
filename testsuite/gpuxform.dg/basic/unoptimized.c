/* Without optimisation, with all debug information, and from two files.  */
/* { dg-options "-O0 -g3" } */
/* { dg-additional-sources "inputs/callee.c" } */

#ifndef __GPUXFORM__
#error "the plugin defines this macro"
#endif

#pragma omp declare target
extern int callee (int);
#pragma omp end declare target

int
main (void)
{
  int x = 0;
#pragma omp target map(x)
  x = callee (x);
  return x;
}

/* { dg-final { check-record functions * name=main._omp_fn.0 kind kernel } } */
/* { dg-final { check-record functions * name=callee kind function } } */
