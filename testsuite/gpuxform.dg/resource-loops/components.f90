! The data of a descriptor that lanes reach at different addresses.
! { dg-do link { target nvptx } }
! No scalar varies by lane on amdgcn: see vectors.c.

module cells
  type cell
    real, allocatable :: v(:), w(:)
  end type
contains
  subroutine one_component (a, k, total, n)
    integer :: n, i, k(n)
    type(cell) :: a(n)
    real :: total(n)
    !$acc parallel loop vector present(a, k, total)
    do i = 1, n
      total(i) = a(k(i))%v(1) * a(k(i))%v(5)
      ! { dg-final { check-record resource_loops .-1 accesses 2 resource a(k(i))%v reason /^is.loaded/ } }
      ! { dg-final { check-marks one_component {1 6} } }
    end do
  end subroutine

  subroutine two_components (a, total, n, m)
    integer :: n, m, i, j
    type(cell) :: a(n)
    real :: total(n), s
    !$acc parallel loop vector present(a, total) private(s)
    do i = 1, n
      s = 0
      do j = 1, m
        s = s + a(i)%v(j) * a(i)%w(j)
        ! { dg-final { check-record resource_loops .-1 resource {a(i)%v or a(i)%w} } }
        ! { dg-final { check-marks two_components {5 0 5} } }
      end do
      total(i) = s
    end do
  end subroutine

  subroutine continued (a, total, n)
    integer :: n, i
    type(cell) :: a(n)
    real :: total(n)
    !$acc parallel loop vector present(a, total)
    do i = 1, n
      total(i) = a(i)%v(1) &
                 * a(i)%w(1)
                 ! { dg-final { check-record resource_loops .-1 resource {a(i)%v or a(i)%w} } }
                 ! { dg-final { check-marks continued {5 0 0 0 5} } }
    end do
  end subroutine

  subroutine one_descriptor (a, total, n, m)
    integer :: n, m, i
    type(cell) :: a(n)
    real :: total(n)
    !$acc parallel loop vector present(a, total)
    do i = 1, n
      total(i) = a(m)%v(i)
    end do
  end subroutine
end module

! { dg-final { check-marks one_descriptor {} } }
