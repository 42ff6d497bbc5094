! A region with an allocate directive keeps GCC's version.
! { dg-do run { target nvptx && gcc15+ } }
subroutine fill
  use omp_lib
  !$omp requires dynamic_allocators
  integer :: total
  !$omp target map(from: total) ! { dg-final { check-remark * flatten missed {'allocate' directive} } }
  block
    integer :: a(8), i
    !$omp allocate(a) align(128) allocator(omp_low_lat_mem_alloc)
    !$omp parallel do
    do i = 1, 8
      a(i) = i
    end do
    total = sum (a)
  end block
  if (total /= 36) stop 1
end subroutine

call fill
end
