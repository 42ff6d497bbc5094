/* The pieces of an access keep its line, its alignment and its alias set.  */
/* { dg-do run } */
/* GCC 12.4 and 13 would pack the parts in pairs again.
   { dg-additional-options "-fno-tree-slp-vectorize" { target nvptx } } */

typedef int v4 __attribute__ ((vector_size (16)));
typedef v4 loose __attribute__ ((aligned (1), may_alias));

#pragma omp declare target
/* The simulator stops at a misaligned load.  */
__attribute__ ((noipa)) int
misaligned (const char *p)
{
  v4 s = *(const loose *) p;
  s *= s;
  return s[1] + s[3];
}

__attribute__ ((noipa)) int
aliased (loose *p, float *f, v4 *q)
{
  *f = 1;
  *p = *q + 1;
  return *f == 1;
}

/* An int cannot be a float, so the load of F goes.  */
__attribute__ ((noipa)) float
apart (v4 *p, float *f)
{
  *f = 1;
  *p = *p + 1; /* { dg-final { check-record accesses . kind=store bytes 4 { target nvptx } } } */
  return *f; /* { dg-final { check-no-record accesses . } } */
}

/* Every element is loaded before any is stored.  */
__attribute__ ((noipa)) void
overlap (int *p)
{
  *(loose *) (p + 1) = *(loose *) p * 2;
}
#pragma omp end declare target

int
main (void)
{
  int right = 0;
#pragma omp target map(right)
  {
    char text[20] __attribute__ ((aligned (4))) = { [5] = 3, [13] = 4 };
    float floats[4];
    int row[5] = { 1, 2, 3, 4, 5 };
    v4 zero = { 0 };
    overlap (row);
    right = misaligned (text + 1) == 25 && !aliased ((loose *) floats, floats, &zero)
            && row[2] == 4 && row[4] == 8;
  }
  return !right;
}
