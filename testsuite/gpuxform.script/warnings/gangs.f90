! Stores to one place in what a gang shares.

subroutine right (a, k)
  integer :: a(8, 8), s(2), g, i, k
  !$acc parallel loop gang num_workers(4) private(s)
  do g = 1, 8
    s = 0
    !$acc loop vector
    do i = 1, 1
      s(k) = s(k) + a(i, g)
    end do
    !$acc loop worker
    do i = g, g
      s(k) = s(k) + a(i, g)
    end do
    a(1, g) = s(a(2, g))
  end do
end subroutine

subroutine wrong (a, k)
  integer :: a(8, 8), s(2), g, i, k
  !$acc parallel loop gang private(s)
  do g = 1, 8
    s = 0
    !$acc loop vector
    do i = 1, 8
      s(k) = s(k) + a(i, g) ! warns
    end do
    a(1, g) = s(a(2, g))
  end do
end subroutine

program main
  integer :: a(8, 8)
  a = 1
  call right (a, 1)
  if (any (a(1, :) /= 2)) stop 1
end program
