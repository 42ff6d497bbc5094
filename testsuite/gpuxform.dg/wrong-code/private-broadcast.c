/* On amdgcn the other workers see what the first one stores in an aggregate,
   however it does so.  */
/* { dg-do run { target amdgcn } } */
/* { dg-options "-O0" } */
/* { dg-final { check-run -O2 right } } */
/* { dg-final { check-run repair=no wrong } } */

struct four
{
  int at[4];
};

#pragma acc routine worker
static void
spread (struct four value, int *out) /* { dg-final { check-remark . repair done {first one's copy of 'value'} } } */
{
  value.at[0] += 10;
#pragma acc loop worker
  for (int i = 0; i < 4; i++)
    out[i] += value.at[0] + value.at[i];
}

int
main (void)
{
  int table[4] = { 1, 2, 3, 4 }, out[4], wrong = 0;
  struct four given[2] = { { { 1, 2, 3, 4 } }, { { 0 } } };

#pragma acc parallel loop gang worker num_gangs(1) num_workers(4) firstprivate(table) copyout(out)
  for (int i = 0; i < 4; i++)
    out[i] = table[i];
  for (int i = 0; i < 4; i++)
    wrong |= out[i] != i + 1;

  struct four copied;   /* { dg-final { check-record private_variables . cause=broadcast repair first } } */
  struct four changed;  /* { dg-final { check-record private_variables . cause=broadcast repair serial } } */
  struct four parts[2]; /* { dg-final { check-record private_variables . cause=broadcast repair first } } */
  int filled[2];        /* { dg-final { check-no-record private_variables . } } */
#pragma acc parallel num_gangs(1) num_workers(4) copy(out, given) private(copied, changed, parts, filled)
  {
    copied = changed = given[0];
    parts[1] = given[0];
    given[0].at[3] = 0;
    filled[0] = 1, filled[1] = 1;
#pragma acc loop worker
    for (int i = 0; i < 4; i++)
      out[i] += copied.at[i] + parts[1].at[i] * filled[i & 1];
#pragma acc loop worker
    for (int i = 0; i < 4; i++)
      out[i] += changed.at[i] *= 2;
    spread (copied, out);
  }
  for (int i = 0; i < 4; i++)
    wrong |= out[i] != 6 * (i + 1) + (i ? 11 : 21);
  return wrong;
}
