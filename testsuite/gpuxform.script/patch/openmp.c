/* options <-fplugin-arg-gpuxform-flatten=no> leaves <lost-result idle-lanes> */

#define TARGET _Pragma ("omp target")
#define LOOP _Pragma ("omp target teams distribute parallel for")
int a[256];

/* A directive from a macro gets no patch.  */
int
from_macros (void)
{
  int s = 0;
  TARGET
  s = 1;
  LOOP
  for (int i = 0; i < 256; i++)
    a[i] = i;
  return s;
}

int
main (void)
{
  int first = 0, second = 0;
#pragma omp target /* two fixes on one line */ \
    map(a) // here
  first = 1, second = 2;
#pragma omp target teams \
    distribute parallel for \
    map(a)
  for (int i = 0; i < 256; i++)
    a[i] = 3 * i;
  return first != 1 || second != 2 || a[255] != 765;
}
