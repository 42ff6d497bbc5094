! Races in OpenACC's regions and queues, and right code that looks like them.
module races
  implicit none
contains
  subroutine total (a, n, s)
    integer :: n, i
    real :: a(n), s
    !$acc parallel loop copy(s)
    do i = 1, n
      s = s + a(i) ! warns data-race <reduction(+: s)>
    end do
  end subroutine

  subroutine smooth (u, y)
    real :: u(:, :), y(:), row(3)
    integer :: i, j
#ifdef FIXED
    !$acc kernels loop seq
#else
    !$acc kernels loop independent
#endif
    do j = 2, 8
      do i = 1, 8
        u(i, j) = u(i, j - 1) + 1 ! warns data-race by hand <at j = 3>
      end do
    end do
    !$acc parallel loop gang
    do j = 1, 8
      row = u(1:3, j) ! warns data-race <private(row)>
      y(j) = row(2)
    end do
    !$acc parallel loop collapse(2)
    do j = 1, 8
      do i = 1, 8
        y(j) = y(j) + u(i, j) ! warns data-race <collapse(1)>
      end do
    end do
  end subroutine

  subroutine near_misses (u, y)
    real :: u(8, 8), y(8), t
    integer :: i, j
    !$acc parallel loop gang
    do j = 1, 8
      t = 0
      !$acc loop vector reduction(+:t)
      do i = 1, 8
        t = t + u(i, j)
      end do
      y(j) = t
      do i = 2, 8
        u(i, j) = u(i - 1, j)
      end do
    end do
    !$acc kernels
    do j = 2, 8
      y(j) = y(j - 1)
    end do
    !$acc end kernels
  end subroutine
end module

program main
  use races
  real :: u(8, 8), s
  real, allocatable :: y(:)
  integer :: i
  allocate (y(8))
  u = 1
  s = 0
  call total (u, 64, s)
  call smooth (u, y)
  if (s /= 64 .or. y(8) /= 72) stop 1
  call near_misses (u, y)

  !$acc data copy(y)
  !$acc parallel loop async(2)
  do i = 1, 8
    y(i) = i
  end do
  !$acc update self(y) async(2)
  s = y(8) ! warns data-race <acc wait(2)>
  !$acc end data
  if (s /= 8) stop 2
end program
