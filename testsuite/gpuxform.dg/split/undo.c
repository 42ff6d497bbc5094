/* A link cannot undo the splitting, and says which source to compile again.  */
/* { dg-do link } */
/* { dg-additional-options -foffload-options=-fplugin-arg-gpuxform-split-kernels=no } */
/* { dg-warning "cannot undo the splitting .* compile .*undo.c. again" "" { target *-*-* } 0 } */

int a[100];

int
main (void)
{
#pragma acc kernels
  for (int i = 0; i < 100; i++)
    a[i] = i;
  return 0;
}
