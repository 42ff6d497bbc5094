! Allocatable components in OpenACC, and near misses.
module types
  type mesh
    integer :: n
    real, allocatable :: x(:), y(:)
  end type
end module

subroutine component
  use types
  type(mesh) :: m
  allocate (m%x(8), m%y(8))
  m%y = 1
  !$acc data copyin(m)
  !$acc parallel loop copyin(m%y)
  do i = 1, 8
    m%x(i) = m%y(i) ! warns unmapped-data <add copy(m%x)>
  end do
  !$acc end data
  if (m%x(8) /= 1) stop 1
end subroutine

subroutine attached_earlier
  use types
  type(mesh) :: m
  allocate (m%x(4))
  !$acc enter data copyin(m)
  !$acc enter data create(m%x)
  !$acc parallel loop present(m)
  do i = 1, 4
    m%x(i) = i
  end do
  !$acc exit data copyout(m%x)
  !$acc exit data delete(m)
  if (m%x(4) /= 4) stop 2
end subroutine

subroutine by_default
  real, allocatable :: a(:)
  real :: b(3)
  allocate (a(3))
  b = 2
  !$acc parallel loop default(present) copyout(a) ! warns unmapped-data <add copy(b)>
  do i = 1, 3
    a(i) = b(i)
  end do
  if (a(3) /= 2) stop 3
end subroutine

program main
  call component
  call attached_earlier
  call by_default
end program
