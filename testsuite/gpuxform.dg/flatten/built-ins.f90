! gfortran names a library function even for the built-ins that have none.
! { dg-do run }
program main
  implicit none
  integer, parameter :: n = 100
  integer :: i, whole(n)
  real(8) :: power(n)

  !$omp target teams distribute parallel do
  do i = 1, n
    power(i) = 2d0 ** mod(i, 9)
    whole(i) = nint(i / 4d0 + 0.1d0) + leadz(i) + popcnt(i)
  end do
  do i = 1, n
    if (power(i) /= 2 ** mod(i, 9)) stop 1
    if (whole(i) /= (i + 2) / 4 + leadz(i) + popcnt(i)) stop 2
  end do
end program

! { dg-final { check-json {(.remarks | map(select(.pass == "flatten")) | length == 1 and all(.done))} { target nvptx } } }
