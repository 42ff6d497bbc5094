/* All three levels of OpenACC, a routine and a reduction.  */
/* { dg-do run } */

#pragma acc routine vector
__attribute__ ((noinline)) static int
sum (const int *row)
{
  int total = 0;
#pragma acc loop vector reduction(+ : total)
  for (int i = 0; i < 50; i++)
    total += row[i];
  return total;
}

int
main (void)
{
  int cells[6][5][50], total = 0;
  for (int i = 0; i < 1500; i++)
    cells[i / 250][i / 50 % 5][i % 50] = i;
#pragma acc parallel loop gang reduction(+ : total) copyin(cells)
  for (int g = 0; g < 6; g++)
#pragma acc loop worker reduction(+ : total)
    for (int w = 0; w < 5; w++)
      total += sum (cells[g][w]);
  return total != 1500 * 1499 / 2;
}

/* { dg-final { check-run stock right } } */
/* { dg-final { check-counters {length == 1 and ($again | length) == 1} } } */
