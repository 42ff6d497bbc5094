/* Addresses in gang-private variables: compared, chosen and passed on.  */
/* { dg-do run { target amdgcn } } */

struct pair
{
  int first, second[4];
};

#pragma acc routine seq
__attribute__ ((noipa)) static void
bump (int *p)
{
  ++*p;
}

int
main (int argc, char **)
{
  int sum = 0;
#pragma acc parallel num_gangs(1) num_workers(2) copy(sum)
  {
    int row[5];
    struct pair pair = { 1, { 2, 3, 4, 5 } };
    for (int *p = row; p != row + 5; p++)
      *p = argc;
    char bytes[4] = { argc, argc + 1, argc + 2, argc + 3 };
    sum = bytes[argc] - 2;
    int *chosen = argc > 1 ? &row[2] : &pair.second[1];
    bump (chosen);
    bump (&pair.first);
    bump (&row[argc]);
#pragma acc loop worker reduction(+ : sum)
    for (int i = 0; i < 4; i++)
      sum += row[i] + pair.second[i] + pair.first;
  }
  return sum != 5 + 15 + 8;
}
