! Stores to a region's own copy of a scalar, and near misses.
subroutine total (a, n, s)
  real :: a(n), s
  !$acc parallel loop
  do i = 1, n
    s = s + a(i) ! warns lost-result <add reduction(+: s)>
  end do
end subroutine

program main
  real :: a(8), s, t
  logical :: done
  a = 1
  s = 0
  call total (a, 8, s)
  if (s /= 8) stop 1

  done = .false.
  !$acc serial &
  !$acc   copyin(a)
  if (a(2) > 0) done = .true. ! warns lost-result <add copy(done)>
  !$acc end serial
  if (.not. done) stop 2

  t = 0
  !$acc parallel num_gangs(1) copy(t)
#ifdef FIXED
  !$acc loop seq
#else
  !$acc loop seq private(t)
#endif
  do i = 1, 8
    t = a(i) ! warns lost-result by hand <remove t from the private clause>
  end do
  !$acc end parallel
  if (t /= 1) stop 3

  ! The near misses.
  !$acc kernels
  s = a(1) + 1
  !$acc end kernels
  !$acc data copy(t)
  !$acc serial
  t = a(1) + 2
  !$acc end serial
  !$acc end data
  if (s /= 2 .or. t /= 3) stop 4
end program
