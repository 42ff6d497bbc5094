/* The parts of a vector must fit the registers that the block leaves a thread.
 */
/* { dg-do run { target nvptx } } */

typedef float v16 __attribute__ ((vector_size (16 * sizeof (float))));
typedef float v32 __attribute__ ((vector_size (32 * sizeof (float))));

static v32 terms[6], sums[40];
static v16 short_terms[6], short_sums[40];

/* Two sums of each iteration are live through the inner loop.  */
#define ALTERNATE(type, from, to, weight)                                     \
  for (int i = 0; i < 40; i++)                                                \
    {                                                                         \
      type odd = from[0], even = from[1];                                     \
      for (int j = 0; j < steps; j++)                                         \
        if ((i + j) & 1)                                                      \
          odd = odd * weight + from[j];                                       \
        else                                                                  \
          even = even * 2 + from[j];                                          \
      to[i] = odd + even;                                                     \
    }

static void
full_block (int steps)
{
#pragma acc parallel loop gang worker vector num_gangs(1) num_workers(32)     \
    copyin(terms) copyout(sums)
  ALTERNATE (v32, terms, sums, 2)
}
/* { dg-final { check-record vector_webs * function=full_block._omp_fn.0 refusal launch } } */
/* { dg-final { check-record functions * name=full_block._omp_fn.0 thread_bound 1024 } } */

static void
small_block (int steps)
{
#pragma acc parallel loop gang vector num_gangs(1) copyin(terms) copyout(sums)
  ALTERNATE (v32, terms, sums, 2)
}
/* { dg-final { check-record vector_webs * function=small_block._omp_fn.0 decomposed true } } */

static void
chosen_at_run_time (int steps, int workers)
{
#pragma acc parallel loop gang worker vector num_gangs(1)                     \
    num_workers(workers) copyin(short_terms) copyout(short_sums)
  ALTERNATE (v16, short_terms, short_sums, 2)
}
/* { dg-final { check-record vector_webs * function=chosen_at_run_time._omp_fn.0 decomposed true } } */
/* { dg-final { scan-device-assembler {chosen_at_run_time[^\n]*\s*\.maxntid 1024} } } */
/* { dg-final { scan-device-assembler-times {\.maxntid} 2 } } */

/* The directive would make the link fail, as the tangent needs more registers.
 */

static void
with_library (int steps, float angle)
{
#pragma acc parallel loop gang worker vector num_gangs(1) num_workers(16)     \
    copyin(short_terms) copyout(short_sums)
  ALTERNATE (v16, short_terms, short_sums, (2 + __builtin_tanf (angle)))
}
/* { dg-final { check-record vector_webs * function=with_library._omp_fn.0 refusal unbounded } } */

int
main (int argc, char **argv)
{
  for (int j = 0; j < 6; j++)
    terms[j] += 1, short_terms[j] += 1;
  full_block (argc + 5);
  int bad = sums[39][31] != 30;
  small_block (argc + 3);
  bad |= sums[39][31] != 14;
  chosen_at_run_time (argc + 5, argc * 32);
  bad |= short_sums[39][15] != 30;
  with_library (argc + 3, argc - 1);
  return bad || short_sums[39][15] != 14;
}
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O3 right } } */
