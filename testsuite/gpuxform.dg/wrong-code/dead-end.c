/* Some lanes branch towards code that is never reached.  Stock GCC lets that
   code fall into another block, so the lanes do not reconverge at the join.  */
/* { dg-do run { target nvptx } } */
/* { dg-additional-options "-O1" } */

int
main (int argc, char **argv)
{
  int rows[4][32], sums[4];
  volatile int seen = 0;
#pragma acc parallel loop gang num_gangs(1) vector_length(32) copyout(rows, sums) copy(seen)
  for (int g = 0; g < 3 + argc; g++)
    {
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        {
          rows[g][i] = i;
          if (i < 5 + argc && seen)
            {
              seen = i;
              __builtin_unreachable ();
            }
        }
      sums[g] = rows[g][3] + rows[g][31];
    }
  return sums[0] != 34 || sums[3] != 34;
}

/* { dg-final { check-run stock {stopped {divergent synchronisation}} { target gcc12 } } } */
/* { dg-final { check-remark * repair done {added an exit after code that has no successor} { target gcc12 } } } */
