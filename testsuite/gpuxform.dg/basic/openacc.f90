! A Fortran kernel reaches the plugin, and links with the device's libgfortran.

subroutine fill (x, n)
  integer :: n, i
  real :: x(n)
  !$acc parallel loop copy(x)
  do i = 1, n
    if (x(i) < 0) stop 1
    x(i) = i
  end do
end subroutine

! { dg-final { check-record functions * name=/fill/ kind kernel } }
