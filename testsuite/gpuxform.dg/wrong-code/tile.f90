! As tile.c, with three loops, sizes that GCC chooses, and a reduction.
! { dg-do run }
integer :: a(12, 12, 12), i, j, k, total
a = 0
total = 0
!$acc parallel loop gang vector tile(*, *, 2) reduction(+:total)
do k = 1, 5
  do j = 11, 1, -2
    do i = 2, 8
      a(i, j, k) = a(i, j, k) + 1
      total = total + i
    end do
  end do
end do
if (any (a(2:8, 1:11:2, 1:5) /= 1) .or. sum (a) /= 210 .or. total /= 1050) stop 1
end
! { dg-final { check-remark * repair done {collapsed the tiled loops} } }
