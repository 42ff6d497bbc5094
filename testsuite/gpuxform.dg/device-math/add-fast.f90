! With -ffast-math no addition keeps a loop, and nor does a gang reduction.
! { dg-do run }
! { dg-options "-O2 -ffast-math" }
program main
  implicit none
  real :: bins(0:3), total
  integer :: i, count
  bins = 0
  total = 0
  count = 0
  !$acc parallel loop gang vector reduction(+:total, count) copy(bins)
  do i = 1, 400
    total = total + i
    count = count - 2
    !$acc atomic
    bins(mod (i, 4)) = bins(mod (i, 4)) - 0.5
  end do
  if (total /= 80200 .or. count /= -800 .or. any (bins /= -50)) stop 1
end program

! { dg-final { scan-device-assembler-times {atom(?:\.global)?\.add\.f32} 2 { target nvptx && ! gcc15+ } } }
! GCC 15 copies the loop's body.
! { dg-final { scan-device-assembler {atom(?:\.global)?\.add\.f32} { target nvptx && gcc15+ } } }
! { dg-final { scan-device-assembler-not {atom[.a-z]*\.cas} { target nvptx } } }
