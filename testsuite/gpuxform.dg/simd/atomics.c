/* The host compiler mixes up the operands of an atomic construct when it makes
   the two versions of a simd loop.  Both must be right, on the host too.  */
/* { dg-do run } */

int a[70], total;

static int
wrong_p (int offload)
{
  int sum = 0;
#pragma omp target teams distribute parallel for simd map(a, sum) if (target : offload)
  for (int i = 0; i < 70; i++)
    {
      int own = i;
#pragma omp atomic
      own += 5;
#pragma omp atomic
      sum += i;
      a[i] = own;
    }
  return a[9] != 14 || a[69] != 74 || sum != 69 * 35;
}

int
main (void)
{
  return wrong_p (0) || wrong_p (1);
}

/* Stock GCC's fails on the host, before it launches a kernel.  GCC 16's fails
   only on the device.  */
/* { dg-final { check-run stock fallback { target nvptx && ! gcc16+ } } } */
/* { dg-final { check-run stock wrong { target nvptx && gcc16+ } } } */
/* { dg-final { check-remark * repair done {computed the address of the atomic construct} } } */
