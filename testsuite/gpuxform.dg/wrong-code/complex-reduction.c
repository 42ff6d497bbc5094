/* Each complex number follows an int, so stock GCC aligns it for four bytes,
   and updates it with an atomic operation on eight.  */
/* { dg-do run { target nvptx } } */

_Complex float total;

int
main (void)
{
  int count = 0, again = 0;
  _Complex float product = 1;
#pragma acc data copy(count, total)
  {
#pragma acc parallel loop gang worker num_gangs(2) num_workers(4) \
    reduction(+ : count, total, again) reduction(* : product)
    for (int i = 0; i < 100; i++)
      count++, total += i + 2.0fi, again++, product *= i < 2 ? 1.0fi : 1;
#pragma acc parallel loop vector num_gangs(1) vector_length(64) \
    reduction(+ : count, total)
    for (int i = 0; i < 100; i++)
      count++, total += 1;
  }
  return count != 200 || again != 100 || total != 5050 + 200.0fi
         || product != -1;
}

/* { dg-final { check-run stock {stopped {misaligned}} { target gcc12 } } } */
