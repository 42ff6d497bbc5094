! An array of a BLOCK in a simd loop gets a copy for each lane.
! { dg-do run { target nvptx } }
program main
  implicit none
  integer :: a(96), i
  a = [(i, i = 1, 96)]
  !$omp target simd map(a)
  do i = 1, 96
    block
      integer :: table(4) ! { dg-final { check-record findings . check=private-race repaired true } }
      table = a(i) * [1, 2, 3, 4]
      a(i) = table(mod (a(i), 4) + 1)
    end block
  end do
  if (any (a /= [(i * (mod (i, 4) + 1), i = 1, 96)])) stop 1
end program
! { dg-final { check-run stock wrong } }
