/* Reductions into references, with every operator and at every level.  */
/* { dg-do run } */
/* { dg-additional-options "-fopenacc" } */
/* { dg-prune-output "using .vector_length" } */

#include <cstdlib>

#define PRAGMA(...) _Pragma (#__VA_ARGS__)
#define DIRECTIVE(...) PRAGMA (__VA_ARGS__)
#define ALL(...) DIRECTIVE (acc parallel loop num_gangs (3) __VA_ARGS__)

const int N = 100;

static bool
operators (double &sum, float &product, long &most, double &least, char &all,
           unsigned &any, short &odd, bool &every, int &some, int &rest)
{
  ALL (reduction (+ : sum) reduction (* : product) reduction (max : most)
       reduction (min : least) reduction (& : all) reduction (| : any)
       reduction (^ : odd) reduction (&& : every) reduction (|| : some)
       reduction (- : rest))
  for (int i = 0; i < N; i++)
    {
      sum += i;
      product *= i % 40 ? 1 : 2;
      most = most > i ? most : i;
      least = least < i - 5 ? least : i - 5;
      all &= i == 70 ? 6 : 7;
      any |= 1u << i % 9;
      odd ^= i == 33 ? 9 : 0;
      every = every && i != 50;
      some = some || i == 50;
      rest -= 1;
    }
  return sum == 4951 && product == 24 && most == 99 && least == -5 && all == 2
         && any == 1535 && odd == 8 && !every && some == 1 && rest == 900;
}

static bool
with_every_operator ()
{
  double sum = 1, least = 0;
  float product = 3;
  long most = 7;
  char all = 3;
  unsigned any = 1024;
  short odd = 1;
  bool every = true;
  int some = 0, rest = 1000;
  return operators (sum, product, most, least, all, any, odd, every, some,
                    rest);
}

template <typename type>
static void
add (type &sum)
{
  ALL (reduction (+ : sum))
  for (int i = 0; i < N; i++)
    sum += i;
}

static bool
in_a_template ()
{
  struct
  {
    int before, sum;
    _Complex float z;
  } s = { 1, 2, 3 };
  add (s.sum);
  add (s.z);
  return s.before == 1 && s.sum == 4952 && s.z == 4953;
}

#pragma acc routine seq
static void
bump (int *p)
{
  ++*p;
}

#pragma acc routine vector
static void
add_row (int &sum)
{
#pragma acc loop vector reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += i;
}

static bool
already_present ()
{
  int total = 1, &sum = total;
#pragma acc data copy(total)
  {
    add (total);
#pragma acc parallel loop gang num_gangs(3) copy(sum) reduction(+ : sum) async
    for (int i = 0; i < N; i++)
      bump (&sum);
#pragma acc wait
    if (total != 1) // { dg-warning "not copied back" }
      abort ();
  }
  return total == 5051;
}

static bool
only_on_the_loop ()
{
  int total = 1, &sum = total;
#pragma acc parallel num_gangs(3) num_workers(2) copy(sum)
#pragma acc loop gang reduction(+ : sum)
  for (int j = 0; j < 4; j++)
#pragma acc loop worker reduction(+ : sum)
    for (int k = 0; k < 3; k++)
#pragma acc loop vector reduction(+ : sum)
      for (int i = 0; i < 40; i++)
        sum += 1;
#pragma acc data copy(sum)
#pragma acc parallel num_gangs(3)
#pragma acc loop gang vector reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += 1;
#pragma acc parallel num_gangs(3) reduction(+ : sum)
  sum += 1000;
  return total == 3581;
}

static bool
on_the_device ()
{
  int rows[4] = { 0, 1, 2, 3 };
#pragma acc parallel loop gang num_workers(2) copy(rows)
  for (int j = 0; j < 4; j++)
    {
      int &sum = rows[j];
#pragma acc loop worker vector reduction(+ : sum)
      for (int i = 0; i < N; i++)
        sum += j;
      add_row (sum);
    }
  return rows[0] == 4950 && rows[3] == 5253;
}

static bool
in_other_constructs ()
{
  int total = 1, &sum = total, values[N] = {}, (&array)[N] = values;
#pragma acc serial loop reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += array[i] = 2;
#pragma acc kernels loop reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += 1;
#pragma acc parallel loop reduction(+ : sum) if (total < 0)
  for (int i = 0; i < N; i++)
    sum += 1;
  return total == 401 && values[N - 1] == 2;
}

static bool (*const cases[]) () = {
  with_every_operator, in_a_template,
  already_present, only_on_the_loop, on_the_device, in_other_constructs
};

int
main ()
{
  for (int k = 0; k < int (sizeof cases / sizeof *cases); k++)
    if (!cases[k]())
      return k + 1;
}

/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run repair=no stopped } } */
