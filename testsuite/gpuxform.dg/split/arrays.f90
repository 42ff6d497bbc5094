! Array assignments, optional arguments, aliases and common blocks in split
! regions.
! { dg-do run }
module cases
  implicit none
  type grid
    real, allocatable :: v(:, :)
  end type
contains
  subroutine assignments (n, a, b, c)
    integer :: n, i
    real :: a(n, n), c(:), fixed(40, 40), copy(40, 40)
    real, allocatable :: b(:, :)
    !$acc kernels
    fixed = 0 ! { dg-final { check-remark . split-kernels done {on gangs} } }
    a = 3 ! { dg-final { check-remark . split-kernels done {on gangs} } }
    b = 2 * b ! { dg-final { check-remark . split-kernels done {on gangs} } }
    b(:, :) = a + b ! { dg-final { check-remark . split-kernels done {on gangs} } }
    fixed(2:n, 3) = a(1, 2:n) ! { dg-final { check-remark . split-kernels done {on gangs} } }
    copy = fixed ! { dg-final { check-remark . split-kernels done {on gangs} } }
    c(1:n - 1) = c(2:n) + 1 ! { dg-final { check-remark . split-kernels missed {'c' is written} } }
    do i = 1, n, 2 ! { dg-final { check-remark . split-kernels done {'i' on gangs} } }
      c(i) = 0
    end do
    a(1, 1) = sum (copy) + i ! { dg-final { check-remark . split-kernels done {on gangs} } }
    !$acc end kernels
  end subroutine

  subroutine options (n, a, scale, extra, total)
    integer :: n, i
    real :: a(n)
    real, optional :: scale, extra(n), total
    !$acc kernels
    do i = 1, n ! { dg-final { check-remark . split-kernels done {on gangs} } }
      a(i) = i
      if (present (scale)) a(i) = a(i) * scale
    end do
    if (present (extra)) then
      do i = 1, n ! { dg-final { check-remark . split-kernels done {on gangs} } }
        a(i) = a(i) + extra(i)
      end do
    end if
    if (present (total)) total = a(n)
    !$acc end kernels
  end subroutine

  ! The first assignment may allocate its array on the device.
  subroutine scratch (a)
    real :: a(40)
    real, allocatable :: copy(:)
    !$acc kernels
    copy = a ! { dg-final { check-remark * split-kernels missed {kept loops in one gang} } }
    a = a + copy
    deallocate (copy)
    !$acc end kernels
  end subroutine

  subroutine pointers (p, q)
    real, pointer :: p(:), q(:)
    integer :: i
    !$acc kernels present(p, q)
    do i = 1, size (p) ! { dg-final { check-remark . split-kernels done {unless its arrays overlap} } }
      p(i) = q(i) + 1
    end do
    !$acc end kernels
  end subroutine
end module

program main
  use cases
  implicit none
  real :: a(40, 40), c(40), d(40), e(40), total
  real, allocatable :: b(:, :)
  real, target :: t(81)
  real, pointer :: p(:), q(:)
  type(grid) :: g
  integer :: i, j, shared
  common /block/ shared

  allocate (b(40, 40), g%v(40, 3))
  b = 1; c = [(i, i = 1, 40)]
  call assignments (40, a, b, c)
  if (a(1, 1) /= 39 * 3 + 41 .or. any (b /= 5) .or. c(2) /= 4 .or. c(39) /= 0) stop 1

  d = 1
  call options (40, c)
  if (c(40) /= 40) stop 2
  call options (40, c, 2.0, d, total)
  if (total /= 81) stop 3
  call scratch (d)
  if (any (d /= 2)) stop 7

  t = 0
  !$acc data copy(t)
  p => t(2:41); q => t(1:40)
  call pointers (p, q)
  p => t(42:81)
  call pointers (p, q)
  !$acc end data
  if (t(41) /= 40 .or. t(81) /= 40) stop 4

  shared = 2; e = 0
  !$acc kernels copy(g%v)
  do j = 1, 3
    do i = 1, 40 ! { dg-final { check-remark . split-kernels done {'i' on gangs} } }
      g%v(i, j) = i * shared
    end do
  end do
  !$acc end kernels
  if (g%v(40, 3) /= 80 .or. i /= 41 .or. j /= 4) stop 5

  associate (later => e(2:40))
    !$acc kernels copy(e)
    do i = 1, 39 ! { dg-final { check-remark . split-kernels done {unless its arrays overlap} } }
      later(i) = e(i) + 1
    end do
    !$acc end kernels
  end associate
  if (e(40) /= 39) stop 6
end program
