/* Element writes in SSA form.  GCC makes them only for some types and at some
   points, so they are spelt out.  */
/* { dg-do run } */
/* { dg-additional-options "-fgimple" } */

typedef int v4 __attribute__ ((vector_size (16)));

#pragma omp declare target
__attribute__ ((noipa)) void __GIMPLE (ssa)
insert (v4 *p, int x)
{
  v4 s; /* { dg-final { check-record vector_webs * function=insert decomposed true parts 4 } } */

__BB (2):
  s_1 = __MEM <v4> (p_2(D));
  s_3 = __BIT_INSERT (s_1, x_4(D), 0);
  s_5 = s_3 + s_3;
  s_6 = __BIT_INSERT (s_5, x_4(D), 64);
  __MEM <v4> (p_2(D)) = s_6;
  return;
}
#pragma omp end declare target

int
main (void)
{
  v4 v = { 1, 2, 3, 4 };
#pragma omp target map(v)
  insert (&v, 7);
  return v[0] != 14 || v[1] != 4 || v[2] != 7 || v[3] != 8;
}

/* { dg-final { check-json {.functions[] | select(.name == "insert") | .stack.own == 0 and ([.accesses[] | select(.kind == "load")] | length) <= 2} { target nvptx } } } */
