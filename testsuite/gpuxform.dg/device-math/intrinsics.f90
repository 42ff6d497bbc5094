! Fortran's intrinsic functions, also in a simd loop with GCC's lanes.
! { dg-do run }
program main
  implicit none
  integer, parameter :: n = 70
  real(8) :: x(n), got(n)
  integer :: i
  x = [(i * 0.25d0 - 9, i = 1, n)]
  !$omp target teams distribute parallel do simd map(to: x) map(from: got)
  do i = 1, n
    got(i) = exp (x(i)) + sin (x(i)) * cos (x(i)) + nint (x(i)) + anint (real (x(i))) &
             + log10 (2 + abs (x(i)) ** 1.7d0)
  end do
  if (any (abs (got - (exp (x) + sin (x) * cos (x) + nint (x) + anint (real (x)) &
                       + log10 (2 + abs (x) ** 1.7d0))) > 1d-10)) stop 1
end program

! { dg-final { scan-device-assembler-not {\mcall\M[^;]*(exp|log|pow|sin|cos|round)} { target nvptx } } }
! { dg-final { check-run flatten=no right { target nvptx } } }
