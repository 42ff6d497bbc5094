/* Each lane has one trip, and adds a value that is invariant in the outer loop.
   Stock GCC hoists the reduction's first shuffle out of that.  */
/* { dg-do run { target nvptx } } */

int
main (int argc, char **argv)
{
  int sums[4], rows[4][32];
#pragma acc parallel loop gang num_gangs(1) vector_length(32) copyout(sums, rows)
  for (int g = 0; g < 4; g++)
    {
      float sum = 0;
#pragma acc loop vector reduction(+ : sum)
      for (int i = 0; i < 32; i++)
        {
          sum += argc + 2;
          rows[g][i] = i;
        }
      sums[g] = sum;
    }
  return sums[0] != 96 || sums[3] != 96 || rows[3][9] != 9;
}

/* { dg-final { check-run stock {stopped {divergent synchronisation}} { target gcc12 } } } */
/* { dg-final { check-remark * repair done {kept a shuffle of the reduction} { target gcc12 } } } */
