! "finalize" removes the sections of members whatever their counts are.
! { dg-do run }
program main
  use openacc
  type table
    integer, allocatable :: v(:), w(:)
  end type
  type(table) :: t
  allocate (t%v(8), t%w(8))
  t%v = 1
  t%w = 2
  !$acc enter data copyin(t)
  !$acc enter data copyin(t%v, t%w)
  !$acc enter data copyin(t%v, t%w)
  !$acc parallel loop present(t)
  do i = 1, 8
    t%v(i) = t%v(i) + t%w(i)
  end do
  !$acc exit data copyout(t%v, t%w) finalize
  if (any (t%v /= 3) .or. acc_is_present (t%w)) stop 1
  !$acc exit data delete(t)
end program
