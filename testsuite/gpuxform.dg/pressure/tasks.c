/* A task is an edge of the call graph, for pressure and for the use of lanes
   alike.  It leads to its own body, and no call through a pointer does.  */

#pragma omp declare target
__attribute__ ((noipa)) void
leaf (void *p)
{
  *(int *) p = 1;
}

__attribute__ ((noipa)) void
through (void (*f) (void *), int *x)
{
  f (x);
  x[1]++;
}

__attribute__ ((noipa)) void
divide (int *x, int n)
{
  if (n)
#pragma omp task
    {
      through (leaf, x);
      divide (x, n - 1);
    }
}

__attribute__ ((noipa)) void
lanes (int *x, int n)
{
#pragma omp task
#pragma omp simd
  for (int i = 0; i < n; i++)
    x[i] += i;
}
#pragma omp end declare target

void
without (int *x, int n)
{
#pragma omp target map(x[0 : n])
  divide (x, n);
}

void
with (int *x, int n)
{
#pragma omp target map(x[0 : n])
  lanes (x, n);
}

/* { dg-final { check-json {[.functions[] | select(.pressure.recursive) | .name] | sort == ["divide", "divide._omp_fn.0"]} } }
   { dg-final { check-json {.functions[] | select(.name == "lanes") | .pressure | .incomplete and .calls[0].callee == "task"} } }
   { dg-final { check-record functions * name=without._omp_fn.0 lanes 1 } }
   { dg-final { check-record functions * name=with._omp_fn.0 lanes 32 { target nvptx } } } */
