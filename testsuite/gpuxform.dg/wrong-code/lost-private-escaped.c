/* A call that could reach an array through a stored pointer is no read of it.
 */
/* { dg-do link { target nvptx } } */

#pragma acc routine seq
__attribute__ ((noipa)) float
first (float **of)
{
  return **of;
}

void
kernel (float *a, int n)
{
#pragma acc parallel num_gangs(1) copy(a[0 : 64])
  {
    float own[32], *at;
#pragma acc loop vector private(own, at)
    for (int i = 0; i < 32; i++)
      {
        own[i] = a[i]; /* { dg-bogus {lost-private} } */
        at = &own[i];
        a[i] = first (&at);
      }
    at = a;
    a[32] = first (&at);
  }
}
