! Two vector loops in a gang, the second reading what the first wrote.
! SPDX-License-Identifier: GPL-3.0-or-later

program sweep
  implicit none
  integer :: a(32, 2), b(32, 2), i, j

  !$acc parallel loop gang num_gangs(2) vector_length(32) copyout(a, b)
  do j = 1, 2
    !$acc loop vector
    do i = 1, 32
      a(i, j) = i * j
    end do
    !$acc loop vector
    do i = 1, 32
      b(i, j) = a(33 - i, j)
    end do
  end do
  if (any(b /= a(32:1:-1, :)) .or. b(1, 2) /= 64) stop 1
end program
