! Strides through array descriptors, and arguments passed by reference.
! { dg-do link { target nvptx } }
! { dg-options "-O2 -fno-inline -fno-ipa-sra" }

module grids
contains
  subroutine clip (a, i, n, limit)
    !$acc routine seq
    real :: a(:,:), limit
    integer :: i, n, j
    do j = 1, n ! { dg-final { check-record branches . origin=user varies {} } }
      if (a(i,j) > limit) then ! { dg-final { check-record branches . varies {gang lane} reason {/a load from a at descriptors.f90:12, .*the call at descriptors.f90:37, .*the vector loop/} } }
        a(i,j) = limit ! { dg-final { check-record accesses . kind=store lane_stride symbolic } }
      end if
    end do
  end subroutine

  subroutine run (assumed, owned, fixed, n, limit)
    integer :: n, i, j
    real :: assumed(:,:), fixed(100,n), limit
    real, allocatable :: owned(:,:)
    !$acc parallel loop gang
    do j = 1, n
      !$acc loop vector
      do i = 1, n
        if (limit > 0) then ! { dg-final { check-record branches . origin=user varies {} } }
          owned(i,j) = 1 ! { dg-final { check-record accesses . kind=store lane_stride 4 } }
        end if
        owned(j,i) = 2 ! { dg-final { check-record accesses . kind=store lane_stride symbolic } }
        assumed(i,j) = 3 ! { dg-final { check-record accesses . kind=store lane_stride symbolic } }
        fixed(i,j) = 4 ! { dg-final { check-record accesses . kind=store lane_stride 4 } }
        fixed(j,i) = 5 ! { dg-final { check-record accesses . kind=store lane_stride 400 } }
      end do
    end do
    !$acc parallel loop gang vector
    do i = 1, n
      call clip (assumed, i, n, limit)
    end do
  end subroutine
end module

! { dg-final { check-record functions * kind=kernel source_name run } }
! { dg-final { check-no-record branches 7 origin=user } }
