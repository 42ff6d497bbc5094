! GCC unrolls the loop on K and reuses the address of the constructor's
! temporary.  It then takes the second use for none, and gives PAIRS its slot.
! { dg-do run { target nvptx } }
! { dg-additional-options -fplugin-arg-gpuxform-promote-arrays=no }

program main
  implicit none
  type pair
    integer(1) :: bytes(8)
    real :: weight
  end type
  integer :: i, out(0:30)
  integer, volatile :: zero = 0
  integer :: z
  z = zero
  !$acc parallel loop vector copyout(out)
  do i = 0, 30
    block
      type(pair) :: pairs(0:1)
      integer :: k
      do k = 0, 1
        block
          integer :: j
          pairs(k)%bytes = [(iand (i + j, 127), j = 1, 8)]
          pairs(k)%weight = i
        end block
      end do
      out(i) = int (pairs(iand (i + z, 1))%weight)
    end block
  end do
  if (any (out /= [(i, i = 0, 30)])) stop 1
end program

! { dg-final { check-remark * repair done {reserved the stack slot of a temporary} { target gcc12 } } }
! { dg-final { check-run repair=no wrong { target gcc12 } } }
