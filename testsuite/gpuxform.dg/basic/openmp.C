// An OpenMP region in a template reaches the plugin, which prints nothing.

template <typename T>
void
twice (T *x)
{
#pragma omp target map(x[0 : 1])
  *x += *x;
}

template void twice (int *);
template void twice (double *);

// { dg-final { check-json {[.functions[] | select(.kind == "kernel")] | length == 2} } }
// { dg-final { scan-dump-times uniformity {;; Function } 2 } }
