! Plain kernels draw no finding on nvptx, whatever their arrays' shapes.
! { dg-do link { target nvptx } }

subroutine saxpy (a, x, y, z, p)
  real :: a, x(:), y(:)
  real, allocatable :: z(:)
  real, pointer :: p(:)
  integer :: i
  !$omp target teams distribute parallel do simd
  do i = 1, size (x)
    y(i) = a * x(i) + y(i) + z(i) + p(i)
  end do
end subroutine
! { dg-final { check-json {.findings == [] and .functions != []} } }
! { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" }
