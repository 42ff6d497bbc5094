! Workers store their own values to one shared address, unless it is private.
subroutine forgotten (a, n)
  integer :: n, g, i, a(n, n), pair(2)
  !$acc parallel loop gang num_workers(4) private(pair) copy(a)
  do g = 1, n
    !$acc loop worker
    do i = 1, n
      pair(mod (g, 2) + 1) = a(i, g) ! { dg-warning {workers store different values to one address in pair} }
      a(i, g) = pair(a(i, g))
    end do
  end do
end subroutine

subroutine named (a, n)
  integer :: n, g, i, a(n, n), pair(2)
  !$acc parallel loop gang num_workers(4) private(pair) copy(a)
  do g = 1, n
    !$acc loop worker private(pair)
    do i = 1, n
      pair(mod (g, 2) + 1) = a(i, g)
      a(i, g) = pair(a(i, g))
    end do
  end do
end subroutine
