/* An addition to a variable in a team's shared memory is one instruction too.  */
/* { dg-do run { target nvptx } } */
/* { dg-additional-options "-foffload-options=-misa=sm_70" } */

int
main (void)
{
  double total[2];
#pragma omp target teams num_teams(2) thread_limit(32) map(from : total)
  {
    double sum = 0;
#pragma omp parallel for
    for (int i = 0; i < 100; i++)
      {
        float half = i * 0.5f;
#pragma omp atomic
        sum += half;
#pragma omp atomic
        sum -= i;
#pragma omp atomic
        sum = (unsigned) -i + sum;
      }
    total[__builtin_omp_get_team_num ()] = sum;
  }
  return total[0] != 99 * 0x1p32 - 1.5 * 4950 || total[1] != total[0];
}

/* { dg-final { scan-device-assembler {atom[.a-z]*\.add\.f64} } } */
/* { dg-final { scan-device-assembler-not {atom[.a-z]*\.cas} } } */
