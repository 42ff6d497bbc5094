! { dg-do link { target nvptx } }
! A scatter whose indices may repeat stays serial, and its fix has an atomic.

subroutine tally (bins, counts, n)
  integer :: bins(n), counts(8)
  !$acc kernels loop copyin(bins) copy(counts) ! { dg-final { check-record functions . lanes 1 gangs 1 } }
  do i = 1, n
    counts(bins(i)) = counts(bins(i)) + 1
  end do
end
! { dg-final { check-record findings * check=idle-lanes cause {/runs on one thread/} remedy_ids {kernels-to-parallel atomic-updates} } }
! { dg-final { check-remark * split-kernels missed {'counts\(bins\(i\)\)' may be written} } }
