! { dg-do link { target nvptx } }

subroutine clip (x, y, n, flag)
  integer :: n, i
  real :: x(n), y(n)
  logical :: flag
  !$omp target teams distribute parallel do simd
  do i = 1, n
    if (x(i) < 0) y(i) = 0 ! { dg-final { check-record findings . check=divergent-branch cause {/load from x/} } }
    if (flag) x(i) = x(i) + y(i) ! { dg-final { check-no-record findings . check=divergent-branch } }
    if (i > 1) x(i) = x(i) * y(i) ! { dg-final { check-no-record findings . check=divergent-branch } }
  end do
end subroutine
