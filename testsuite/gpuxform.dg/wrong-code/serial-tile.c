/* Each gang runs a tiled nest that is sequential.  With stock GCC only the
   first one does.  */
/* { dg-do run } */

int
main (void)
{
  int a[4][6][6] = { { { 0 } } };
#pragma acc parallel loop gang num_gangs(4) copy(a)
  for (int g = 0; g < 4; g++)
#pragma acc loop seq tile(4)
    for (int j = 0; j < 6; j++)
      for (int i = 0; i < 6; i++)
        a[g][j][i] += g + 1;
  for (int k = 0; k < 4 * 36; k++)
    if (a[k / 36][k / 6 % 6][k % 6] != k / 36 + 1)
      return 1;
  return 0;
}

/* { dg-final { check-remark * repair done {all elements of a sequential tile} } } */
/* { dg-final { check-run repair=no wrong { target gcc12 } } } */
