/* Stock GCC keeps an array that is declared in the body of a simd loop in the
   frame that all lanes share.  One in a "private" clause is kept for each.  */
/* { dg-do link { target nvptx } } */

int
main (void)
{
  int a[100], pick[100] = { 0 };
  for (int i = 0; i < 100; i++)
    a[i] = i;
#ifdef CLAUSE
  int table[4];
#pragma omp target simd map(a, pick) private(table)
#else
#pragma omp target simd map(a, pick)
#endif
  for (int i = 0; i < 100; i++)
    {
#ifndef CLAUSE
      int table[4];
#endif
      table[0] = a[i], table[1] = 1, table[2] = 2, table[3] = 3;
      a[i] = table[pick[i] & 3];
    }
  for (int i = 0; i < 100; i++)
    if (a[i] != i)
      {
        __builtin_printf ("a[%d] is %d\n", i, a[i]);
        return 1;
      }
  return 0;
}

/* { dg-prune-output "warning" } */
/* { dg-final { check-run stock {wrong {a\[0\] is 31}} } } */
/* { dg-final { check-run {stock -DCLAUSE} right } } */
