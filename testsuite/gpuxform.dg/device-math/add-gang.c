/* An addition to a variable in a gang's shared memory is one instruction.  */
/* { dg-do run { target nvptx } } */
/* { dg-additional-options "-foffload-options=-misa=sm_70" } */

int
main (void)
{
  double total[2];
#pragma acc parallel loop gang num_workers(2) copyout(total)
  for (int gang = 0; gang < 2; gang++)
    {
      double sum = gang, pair[2] = { 0, 0 };
#pragma acc loop worker vector
      for (int i = 0; i < 100; i++)
        {
#pragma acc atomic
          sum += i;
#pragma acc atomic
          pair[1] -= 2;
#pragma acc atomic
          pair[i & 1] += 1;
        }
      total[gang] = sum + pair[0] + pair[1];
    }
  return total[0] != 4850 || total[1] != 4851;
}

/* { dg-final { scan-device-assembler-times {atom[.a-z]*\.add\.f64} 3 } } */
/* { dg-final { scan-device-assembler-not {atom[.a-z]*\.cas} } } */
