/* Regions that stay GCC's.  It shares the first loop among the gangs, but
   leaves the last iteration to all of them.  The second it shares rightly.  The
   third uses a scalar that its caller has mapped.  */
/* { dg-do run } */

int a[200], carry = 3;

static inline __attribute__ ((always_inline)) int
next (int x)
{
  return x + 1;
}

__attribute__ ((noipa)) void
peeled (unsigned long first, unsigned long last)
{
#pragma acc kernels copy(a) /* { dg-final { check-remark . repair done {one gang} { target gcc12 } } } */
  for (unsigned long i = first; i != last + 1; i++)
    a[i] += next (i);
}

__attribute__ ((noipa)) void
whole (void)
{
#pragma acc kernels copy(a) /* { dg-final { check-no-remark . repair done {one gang} } } */
  for (int i = 0; i < 200; i++)
    a[i] -= next (i);
}

__attribute__ ((noipa)) void
present (void)
{
#pragma acc kernels copy(a)
  for (int i = 1; i < 200; i++)
    carry = a[i] += carry;
}

int
main (void)
{
  peeled (0, 199);
  whole ();
#pragma acc data copy(carry)
  present ();
  for (int i = 1; i < 200; i++)
    if (a[i] != 3)
      return 1;
  return carry != 3;
}

/* { dg-final { check-counters {.[0].grid == [1,1,1] and .[1].grid != [1,1,1]} { target nvptx && gcc12 } } } */
