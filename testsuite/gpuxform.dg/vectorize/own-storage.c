/* Lanes must not share an array that is private to an iteration.  GCC gives a
   vector loop safelen all the same, and here a stride of 0 hides the clash.  */
/* { dg-do run { target amdgcn } } */

int
main (int argc, char **)
{
  int a[128], stride = argc - 1;
#pragma acc parallel num_gangs(1) copyout(a)
#pragma acc loop vector
  for (int i = 0; i < 128; i++)
    {
      int own[128];
      own[i * stride] = i;
      a[i] = own[(127 - i) * stride];
    }
  for (int i = 0; i < 128; i++)
    if (a[i] != i)
      return 1;
  return 0;
}

/* { dg-final { check-run stock wrong } } */
/* { dg-final { check-run vectorize=no right } } */
