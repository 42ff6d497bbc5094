! The directives and operators have other names in Fortran.
! options <-fplugin-arg-gpuxform-flatten=no>

! plain idle-lanes says <add simd after "do" in the directive of the loop over
! i>
subroutine plain (x, n)
  integer :: n, i, x(n)
#ifdef FIXED
  !$omp target teams distribute parallel do simd
#else
  !$omp target teams distribute parallel do
#endif
  do i = 1, n
    x(i) = i
  end do
end subroutine

! bits idle-lanes says <lower collapse by one, and put "omp simd" on the
! innermost loop with a copy of each private, lastprivate and reduction clause,
! such as reduction(ior:mask)>
subroutine bits (x, n, all)
  integer :: n, i, j, x(n, n), mask, all
  mask = 0
#ifdef FIXED
  !$omp target teams distribute parallel do collapse(1) reduction(ior:mask)
#else
  !$omp target teams distribute parallel do collapse(2) reduction(ior:mask)
#endif
  do j = 1, n
#ifdef FIXED
    !$omp simd reduction(ior:mask)
#endif
    do i = 1, n
      mask = ior (mask, x(i, j))
    end do
  end do
  all = mask
end subroutine

program main
  integer :: x(64 * 64), all
  call plain (x, 64 * 64)
  call bits (x, 64, all)
  if (all /= 8191) stop 1
end program
