! MIN and MAX reduce without a clause, also into a scalar that the caller has
! put on the device.  Sections of arrays with constant extents are parallel.
! { dg-do run }
! { dg-additional-options "-g -fchecking" }
module cases
  implicit none
contains
  subroutine relax (n, a, b, factor, error, least, grows)
    integer :: n, i, j, least, grows
    real :: a(40, 40), b(40, 40), factor, error
    !$acc kernels
    error = 0
    do j = 1, n ! { dg-final { check-remark . split-kernels done {'j' on gangs and vector} } }
      do i = 1, n
        b(i, j) = factor * i + j
        error = max (error, abs (b(i, j) - a(i, j)))
        least = min (i + 5, least, 50 - j)
      end do
    end do
    a(2:n, 2:n) = b(2:n, 2:n) ! { dg-final { check-remark . split-kernels done {on gangs and vector} } }
    do i = 1, n ! { dg-final { check-remark . split-kernels missed {'grows' carries} } }
      grows = max (grows, grows + 1, 3)
    end do
    !$acc end kernels
  end subroutine
end module

use cases
implicit none
real :: a(40, 40), b(40, 40), factor, error
integer :: least, grows
a = 1; b = 0; factor = 1; error = 1000; least = 99; grows = 0
!$acc data copy (factor, error)
!$acc parallel num_gangs (1)
factor = 2
!$acc end parallel
call relax (30, a, b, factor, error, least, grows)
!$acc end data
if (error /= 89 .or. least /= 6 .or. grows /= 32) stop 1
if (a(30, 30) /= 90 .or. a(1, 2) /= 1 .or. a(31, 2) /= 1) stop 2
end
