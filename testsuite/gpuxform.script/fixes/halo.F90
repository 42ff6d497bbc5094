! The edge of an array whose other loops run along its first subscript.
!
! edge uncoalesced-access says <none, as no other order of these loops would
! help, and the access at halo.F90:18 needs this layout>
subroutine edge (u, n, m)
  real(8) :: u(0:n+1, m)
  !$acc parallel loop copy(u)
  do j = 1, m
    u(0, j) = u(n, j)
  end do
end

subroutine fill (u, n, m)
  real(8) :: u(0:n+1, m)
  !$acc parallel loop collapse(2) copy(u)
  do j = 1, m
    do i = 1, n
      u(i, j) = i + j
    end do
  end do
end

real(8) :: u(0:41, 40)
call fill (u, 40, 40)
call edge (u, 40, 40)
if (u(0, 2) /= 42) stop 1
end
