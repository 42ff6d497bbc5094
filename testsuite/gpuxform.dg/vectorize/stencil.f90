! Assumed-shape arrays in a collapsed nest.
! { dg-do run { target amdgcn } }
program stencil
  implicit none
  real(8) :: a(0:201, 0:9), b(0:201, 0:9), expected(0:201, 0:9), total
  integer :: i, j
  b = reshape([(mod(i, 17), i = 1, size(b))], shape(b))
  a = 0
  expected = 0
  expected(1:200, 1:8) = b(0:199, 1:8) + b(1:200, 2:9)
  call sweep(a, b, 200, total)
  if (any(a /= expected) .or. total /= sum(a)) stop 1
contains
  subroutine sweep(to, from, n, total)
    real(8) :: to(0:, 0:), from(0:, 0:), total
    integer :: n, i, j
    total = 0
    !$omp target teams distribute parallel do collapse(2) reduction(+: total) thread_limit(2)
    do j = 1, 8
      do i = 1, n
        to(i, j) = from(i - 1, j) + from(i, j + 1)
        total = total + to(i, j)
      end do
    end do
  end subroutine
end program
! { dg-final { check-remark * vectorize done {} } }
