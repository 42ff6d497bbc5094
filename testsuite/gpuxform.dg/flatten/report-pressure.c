/* A flat kernel has its own count of registers, and no library's memory.  */
/* { dg-do link { target nvptx } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-report=text,json" } */
/* { dg-prune-output "^(  |gpuxform: |.*: kernel in )" } */

#define TEN(F, n) F (n##0) F (n##1) F (n##2) F (n##3) F (n##4) F (n##5) F (n##6) F (n##7) F (n##8) F (n##9)
#define ALL(F) TEN (F, 1) TEN (F, 2) TEN (F, 3) TEN (F, 4) TEN (F, 5)
#define LOAD(k) double x##k = a[i + k];
#define STORE(k) a[i + k] = x##k;

double
light (double *a, int n)
{
  double sum = 0, most = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) reduction(max : most) map(a[:n])
  for (int i = 0; i < n; i++)
    sum += a[i], most = a[i] > most ? a[i] : most;
  return sum + most;
}

void
heavy (volatile double *a, int n)
{
#pragma omp target teams distribute parallel for is_device_ptr(a)
  for (int i = 0; i < 64 * n; i += 64)
    {
      ALL (LOAD) ALL (STORE)
    }
}

void
plain (double *a)
{
#pragma omp target map(a[:1])
  a[0] = 1;
}

/* { dg-final { scan-output {kernel in light \(nvptx-none\) is a flat kernel} } } */
/* { dg-final { check-json {.functions[] | select(.name | startswith("light")) | .pressure.registers < 40 and .pressure.raised_by == null and .shared.bytes == 512} } } */
/* { dg-final { check-json {.functions[] | select(.name | startswith("heavy")) | .pressure.registers > 100 and .shared.bytes == 0} } } */
/* { dg-final { check-json {.functions[] | select(.name | startswith("plain")) | .pressure.raised_by == "libgomp"} } } */
