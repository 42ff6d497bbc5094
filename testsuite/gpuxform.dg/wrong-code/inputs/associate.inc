module cases
  type settings
    real :: scale, shift
  end type
contains
  subroutine apply (b, s, constant, last)
    real :: b(64), constant, last
    type(settings) :: s
    integer :: i
    associate (scale => s%scale, whole => s, c => constant, result => last)
      !$omp target teams distribute parallel do
      !$acc parallel loop
      do i = 1, 64
        b(i) = b(i) * scale + c
      end do
      !$omp target
      !$acc kernels
      do i = 1, 64
        b(i) = b(i) + whole%shift
      end do
      result = b(64)
      !$acc end kernels
      !$omp end target
    end associate
  end subroutine
end module

use cases
real :: b(64), last
type(settings) :: s
b = 1
s = settings (2, 10)
last = 0
call apply (b, s, 3.0, last)
if (any (b /= 15) .or. last /= 15) stop 1
end
