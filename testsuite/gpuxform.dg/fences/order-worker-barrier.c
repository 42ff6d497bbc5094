/* On amdgcn GCC has a barrier before a worker loop only if it broadcasts a
   value to the workers.  */
/* { dg-do link { target amdgcn } } */

int table[64];
#pragma acc declare create(table)

void
nothing_to_broadcast (void)
{
#pragma acc parallel num_gangs(1) num_workers(4)
  {
    table[0] = 7;
#pragma acc loop worker /* { dg-final { check-remark . fences done {added a barrier before the worker loop} } } */
    for (int i = 1; i < 64; i++) /* { dg-final { check-record fences .-1 reason {/before the barrier: a write to global memory/} } } */
      table[i] = table[0] + i;
  }
}

void
broadcast (int n)
{
#pragma acc parallel num_gangs(1) num_workers(4)
  {
    table[0] = 7;
#pragma acc loop worker /* { dg-final { check-no-remark . fences done {added a barrier} } } */
    for (int i = 1; i < n; i++)
      table[i] = table[0] + i;
  }
}

void
nothing_before (void)
{
#pragma acc parallel loop worker num_gangs(1) num_workers(4) /* { dg-final { check-no-remark . fences done {added a barrier} } } */
  for (int i = 1; i < 64; i++)
    table[i] = i;
}
