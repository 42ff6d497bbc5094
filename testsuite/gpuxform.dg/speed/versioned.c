/* The copy of a loop that -O3 makes for rows of length 1 draws no finding, and
   hides none.
   { dg-do link { target nvptx } }
   { dg-options "-O3" } */

void
differences (double *tend, double *flux, int nx, int nz)
{
#pragma acc parallel loop collapse(3) deviceptr(tend, flux)
  for (int l = 0; l < 4; l++)
    for (int k = 0; k < nz; k++)
      for (int i = 0; i < nx; i++)
        {
          int at = l * (nz + 1) * (nx + 1) + k * (nx + 1) + i;
          tend[l * nz * nx + k * nx + i] = flux[at + 1] - flux[at]; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
        }
}

void
column (double *a, int n)
{
#pragma acc parallel loop deviceptr(a)
  for (int i = 0; i < n; i++)
    a[i * n] += 1; /* { dg-final { check-record findings . check=uncoalesced-access } } */
}
