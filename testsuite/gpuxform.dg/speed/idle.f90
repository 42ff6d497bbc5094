! { dg-do link { target nvptx } }

subroutine no_simd (x, n)
  integer :: n, i
  real :: x(n)
  !$omp target teams distribute parallel do ! { dg-final { check-record findings . check=idle-lanes cause {/no loop here has simd/} } }
  do i = 1, n
    x(i) = 2 * x(i)
  end do
end subroutine

subroutine collapsed (x, n)
  integer :: n, i, j
  real :: x(n, n)
  !$omp target teams distribute parallel do simd collapse(2) ! { dg-final { check-record findings . check=idle-lanes cause /collapsed/ } }
  do j = 1, n
    do i = 1, n
      x(i, j) = 2 * x(i, j)
    end do
  end do
end subroutine

subroutine simd_innermost (x, n)
  integer :: n, i, j
  real :: x(n, n)
  !$omp target teams distribute parallel do ! { dg-final { check-no-record findings . check=idle-lanes } }
  do j = 1, n
    !$omp simd
    do i = 1, n
      x(i, j) = 2 * x(i, j)
    end do
  end do
end subroutine

subroutine one_thread (x, n)
  integer :: n, i
  real :: x(n)
  !$omp target ! { dg-final { check-record findings . check=idle-lanes remedy {/parallel do simd/} } }
  do i = 1, n
    x(i) = 2 * x(i)
  end do
  !$omp end target
end subroutine
! { dg-final { check-json {.findings | length == 3} } }
! { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" }
