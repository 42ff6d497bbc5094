! { dg-do link { target nvptx } }

subroutine transposes (a, n)
  integer :: n, g, r, c
  real :: a(32, 32, n), tile(32, 32), padded(33, 32)
  !$acc parallel loop gang private(tile, padded)
  do g = 1, n
    do r = 1, 32
      !$acc loop vector
      do c = 1, 32
        tile(r, c) = a(c, r, g) ! { dg-final { check-record findings . check=bank-conflict bank_passes 32 cause {/in tile\(r, c\) /} } }
        padded(r, c) = a(c, r, g) ! { dg-final { check-no-record findings . check=bank-conflict } }
      end do
    end do
    do r = 1, 32
      !$acc loop vector
      do c = 1, 32
        a(c, r, g) = tile(c, r) + padded(c, r) ! { dg-final { check-no-record findings . check=bank-conflict } }
      end do
    end do
  end do
end subroutine
