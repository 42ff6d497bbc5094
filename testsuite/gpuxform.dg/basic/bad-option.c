/* An option that only the offload compiler sees is checked there.  */
/* { dg-additional-options "-foffload-options=-fplugin-arg-gpuxform-dmup" } */
/* { dg-error "unknown option 'dmup'; did you mean 'dump'" "" { target *-*-* } 0 } */

void
clear (int *x)
{
#pragma omp target map(x[0 : 1])
  *x = 0;
}
