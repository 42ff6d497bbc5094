/* Stores to a region's own copy of a scalar.  */

static int
lost (void)
{
  int found = 0;
#pragma omp target
  found = 1; /* warns lost-result */
  return found;
}

int
main (void)
{
  return !lost ();
}
