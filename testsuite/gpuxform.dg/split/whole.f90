! Regions that stay GCC's do not store to a constant, and "private" does not
! hide an outer index.
! { dg-do run }
! { dg-additional-options -fplugin-arg-gpuxform-split-kernels=no }
module cases
contains
  subroutine fill (n, a, first)
    integer :: n, j, k
    integer, optional :: first
    real :: a(n, n)
    !$acc kernels ! { dg-final { check-remark * repair done {did not copy back 'n'} } }
    !$acc loop independent
    do k = first, n
      !$acc loop independent private(j, k)
      do j = 1, n
        a(j, k) = j + k
      end do
    end do
    !$acc end kernels

    !$acc parallel loop
    do k = 1, n
      !$acc loop private(j, k)
      do j = 1, n
        a(j, k) = a(j, k) - k
      end do
    end do
  end subroutine
end module

use cases
real :: a(8, 8)
call fill (8, a, 1)
if (any (a(5, :) /= 5)) stop 1
end

! { dg-final { check-remark * repair done {ignored private\(k\)} } }
! { dg-final { check-no-remark * split-kernels } }
