subroutine lookup (x, pick, n)
  integer :: n, i, pick(n)
  real :: x(n), weights(4)
  real, parameter :: table(4) = [1, 2, 3, 5]
  !$omp target teams distribute parallel do simd private(weights)
  do i = 1, n
    weights = [x(i), 2.0, 3.0, 5.0]
    x(i) = weights(pick(i)) ! { dg-final { check-record findings . check=local-memory cause {/private data/} remedy /parameter/ { target nvptx } } }
    x(i) = x(i) * table(pick(i)) ! { dg-final { check-no-record findings . check=local-memory } }
  end do
end subroutine
! { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" }
