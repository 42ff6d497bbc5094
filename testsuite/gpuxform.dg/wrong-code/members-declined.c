/* From GCC 13 on, the members of a structure are left to GCC.
   { dg-do link { target gcc13+ } } */

struct table { int n; double *v; };

void
clear (struct table *p)
{
#pragma omp target map(to : p->n) map(p->v[:8]) /* { dg-final { check-remark . repair missed {left the members} } } */
  p->v[p->n] = 0;
}
