/* A function that has a region may itself be declared for the device.  There it
   names GCC's kernel, which must not have the flat kernel's symbol.  */
/* { dg-do run { target nvptx } } */
#include "inputs/flat.h"

#pragma omp declare target
void
fill (int *a, int n)
{
  LOOP (map (from : a[:n])) /* { dg-final { check-remark . flatten done flattened } } */
  for (int i = 0; i < n; i++)
    a[i] = i;
}
#pragma omp end declare target

int
main (void)
{
  int a[100];
  fill (a, HIDDEN (100));
  CHECK (a[99] == 99);
}
/* { dg-final { scan-device-assembler-times {FUNCTION DEF: fill\$_omp_fn\$0\n} 1 } } */
/* { dg-final { scan-device-assembler-not {entry fill\$_omp_fn\$0 \(.param.u64 %arg,} } } */
/* { dg-final { check-counters {all (.stack_bytes == 0)} } } */

/* The report has only the kernel that runs.
   { dg-final { check-json {[.functions[] | select(.kind != "function") | .lanes] == [32]} { target nvptx } } }
   { dg-final { check-no-record findings * check=idle-lanes { target nvptx } } } */
