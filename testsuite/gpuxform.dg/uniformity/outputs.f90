! A value that comes back through "intent(out)" can be uniform.
! { dg-do link { target nvptx } }
! { dg-options "-O2 -fno-inline -fno-ipa-sra" }
module limits
contains
  subroutine bounds (n, i, whole, own)
    !$acc routine seq
    integer, intent(in) :: n, i
    integer, intent(out) :: whole, own
    whole = n / 2
    own = i / 2
  end subroutine

  subroutine clip (x, n)
    integer :: n, x(n), i, whole, own
    !$acc parallel loop vector private(whole, own) copy(x)
    do i = 1, n
      call bounds (n, i, whole, own)
      if (whole > 8) x(i) = x(i) / whole ! { dg-final { check-record branches . varies {} } }
      if (own > 8) x(i) = x(i) / own ! { dg-final { check-record branches . varies {lane} } }
    end do
  end subroutine
end module
