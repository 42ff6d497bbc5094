! Each comment with an arrow gives lines of the dump for its own line.

module shapes
  type cell
    real, pointer :: v(:, :)
    real, allocatable :: w(:)
    real :: z(4, 5)
  end type
  real, allocatable :: g(:, :)
contains
  subroutine subscripts (a, b, c, d, e, f, n, k, q)
    integer :: n, k, i, j
    integer(8) :: wide
    real :: a(n, n), b(:, :), c(10, 0:19), f(3, 3, n), fixed(8, 8, 8), x
    real, contiguous :: d(:, :)
    real, pointer :: e(:, :)
    type(cell) :: q(n)
    !$acc parallel loop gang ! => acc parallel => directed loop j = 1; j <= n; step 1
    do j = 1, n
      do i = 2, k ! => loop i = 2; i <= k; step 1
        a(j, i + 1) = a(1, 2) ! => write a(j, i + 1) => read a(1, 2)
        x = b(j, i - 1) + d(j, i) ! => read b(j, i - 1) => read d(j, i)
        x = c(j, i + 1) + c(2, i) ! => read c(j, i + 1) => read c(2, i)
        x = e(j, 2 * i) + g(3, i) ! => read e(j, i * 2) => read g(3, i)
        x = f(i, 2, j) + q(j)%z(i, k) ! => read f(i, 2, j) => read q(j)%z(i, k)
        x = q(i)%v(j, i) + q(j)%w(i) ! => read q(i)%v(j, i) => read q(j)%w(i)
        x = fixed(i, j + 1, k) ! => read fixed(i, j + 1, k)
        x = fixed(i, i, i) ! => read fixed(i, i, i)
        x = fixed(wide + 5, i, j) ! => read fixed(?)
        x = a(mod (i, 4), wide) ! => read a(mod(i, 4), wide)
      end do
      a(:, j) = b(:, j) ! => write a(?, j) => read b(?, j)
    end do
  end subroutine

  subroutine loops (a, n, s) ! => function loops
    !$acc routine vector
    integer :: n, i
    real :: a(n), s, t
    !$acc loop vector reduction(+:s) ! => directed loop i = 2; i => step 2 => s reduction +
    do i = 2, n, 2
      s = s + a(i) + 1
    end do
    do i = n, 1, -1 ! => loop i = n; i > 0; step -1 => t written-first, s read-write
      t = a(i)
      if (t < 0) cycle
      s = s * t + 1
    end do
    do i = 1, n, 3 ! => loop i = 1; i ? ?; step 3
      a(i) = 0
    end do
    do while (s > 0) ! => loop  // s read-write
      s = s - 1
    end do
  end subroutine
end module
