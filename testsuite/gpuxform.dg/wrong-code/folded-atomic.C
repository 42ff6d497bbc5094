// g++ folds these addresses to constants, and then loads the old value with
// no atomic operation.
// { dg-do run { target nvptx } }

template <int stride>
static int
count (int n)
{
  int bins[2] = {};
#pragma acc parallel loop gang vector copy(bins)
  for (int i = 0; i < n; i++)
    {
#pragma acc atomic update
      bins[i * stride] += 1;
    }
  return bins[0];
}

int
main ()
{
  int next[2] = {}, taken[64] = {};
#pragma acc parallel loop vector copy(next, taken)
  for (int i = 0; i < 64; i++)
    {
      int ticket;
#pragma acc atomic capture
      ticket = next[i - i + 1]++;
      taken[ticket] = 1;
    }
  return next[1] != 64 || !taken[63] || count<0> (1000) != 1000;
}

// { dg-final { check-run stock wrong { target gcc12 } } }
// { dg-final { check-remark * repair done {kept the update atomic} } }
