! A Fortran kernel that calls the device's libm.
! { dg-do run }

program main
  implicit none
  real(8) :: x(200)
  integer :: i
  x = [(i / 7d0, i = 1, 200)]
  !$omp target teams distribute parallel do simd map(x)
  do i = 1, 200
    x(i) = sin(x(i))**2 + cos(x(i))**2 + i
  end do
  if (any(abs(x - [(i + 1, i = 1, 200)]) > 1d-12)) stop 1
end program
