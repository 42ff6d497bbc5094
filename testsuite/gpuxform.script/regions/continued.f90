! Directives and statements that go on over several lines.

subroutine strided (a, b, n)
  real :: a(:, :), b(:, :)
  !$acc parallel loop &
  !$acc   gang vector
  do i = 1, n
    do j = 1, n
      a(i, j) = 1 + &
                b(j, i)
    end do
  end do
end subroutine

subroutine collapsed (a, n)
  real :: a(n, n)
  !$omp target teams distribute &
  !$omp   parallel do collapse(2)
  do j = 1, n
    do i = 1, n
      a(i, j) = 0
    end do
  end do
end subroutine
