/* A gang-private structure leaves its type as it was, for other functions.
   It can take the result of a call.  */
/* { dg-do run { target amdgcn } } */

struct row
{
  int at[50];
  int count;
};

#pragma acc routine seq
__attribute__ ((noipa)) static struct row
new_row (int count)
{
  return (struct row){ .count = count };
}

int
main (void)
{
  static struct row rows[2];
  int sum = 0;
#pragma acc parallel loop gang num_gangs(2) num_workers(2) reduction(+ : sum)
  for (int g = 0; g < 2; g++)
    {
      struct row own = new_row (50);
#pragma acc loop worker
      for (int i = 0; i < 50; i++)
        own.at[i] = i + g;
      sum += own.at[own.count - 1 - g];
    }
#pragma acc parallel loop num_gangs(1) /* { dg-final { check-remark . vectorize done . } } */
  for (int i = 0; i < 50; i++)
    rows[1].at[i] = i;
#pragma acc parallel loop gang num_gangs(2) num_workers(2) reduction(+ : sum)
  for (int g = 0; g < 2; g++)
    {
      struct row own;
#pragma acc loop worker
      for (int i = 0; i < 50; i++)
        own.at[i] = rows[1].at[i];
      sum += own.at[g + 1];
    }
  return sum != 101 || rows[1].at[49] != 49;
}
