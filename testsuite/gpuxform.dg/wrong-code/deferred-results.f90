! A combined construct with nowait maps its results, which no map clause names.
! { dg-do run }
program main
  integer :: i, v, total, last, a(8)
  v = 1
  total = 0
  !$omp target simd nowait linear(v: 2) ! { dg-final { check-remark * repair done {mapped 'v' itself} } }
  do i = 1, 8
    a(i) = v
    v = v + 2
  end do
  !$omp taskwait
  !$omp target teams distribute parallel do nowait reduction(+: total) lastprivate(last)
  do i = 1, 8
    last = a(i)
    total = total + last
  end do
  !$omp taskwait
  if (v /= 17 .or. total /= 64 .or. last /= 15) stop 1
end program
