! A serial construct has one thread, whatever its loops say.
! { dg-do run }
! { dg-prune-output "using .vector_length" }
program main
  integer :: a(70), i, j, total
  a = 0
  total = 0
  !$acc serial loop copy(a)
  do i = 2, 70
    a(i) = a(i - 1) + 1
  end do
  !$acc serial copy(a, total)
  !$acc loop
  do j = 1, 2
    !$acc loop vector
    do i = 2, 70
      a(i) = max (a(i), a(i - 1) + 2)
      total = total + 1
    end do
  end do
  !$acc end serial
  if (a(70) /= 138 .or. total /= 138) stop 1
end program

! { dg-final { check-run -O3 right } }
