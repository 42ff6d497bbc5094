! Sections that are too short, and near misses.
module kernels
contains
  subroutine smooth (u, v, n)
    real :: u(0:n + 1), v(n)
    !$omp target teams distribute parallel do &
    !$omp   map(to: u(1:n)) map(from: v)
    do i = 1, n
      v(i) = u(i - 1) + u(i + 1) ! warns short-section <write u(0:n + 1) in place of u(1:n)>
    end do
  end subroutine

  subroutine columns (a, n, m)
    real :: a(:, :)
    !$omp target teams distribute parallel do collapse(2) map(a(:, 1:m - 1))
    do j = 1, m
      do i = 1, n
        a(i, j) = j ! warns short-section <a(:, 1:m)>
      end do
    end do
  end subroutine
end module

program main
  use kernels
  real :: u(0:9), v(8), a(3, 4)
  real, allocatable :: w(:)
  u = 1
  call smooth (u, v, 8)
  call columns (a, 3, 4)
  if (v(8) /= 2 .or. a(3, 4) /= 4) stop 1

  allocate (w(-2:12))
  w = 0
  !$omp target map(w(1:10))
  do i = 11, 1, -1
    w(i) = i ! warns short-section <1 element past the end>
  end do
  !$omp end target
  if (w(11) /= 11) stop 2

  ! The near misses.
  !$omp target map(w(0:10), a(:, 2:3))
  do i = 1, 10, 3
    w(i - 1) = 7
  end do
  a(:, 2:3) = 9
  !$omp end target
  if (w(9) /= 7 .or. a(3, 3) /= 9) stop 3
end program
