! Components that are mapped one by one in OpenMP, and near misses.
program main
  type grid
    integer :: n, shift, table(4)
    integer, pointer :: u(:), v(:)
  end type
  type(grid) :: g
  integer :: i, s
  allocate (g%u(4), g%v(4))
  g%n = 4
  g%shift = 1
  g%table = 2
  g%u = 3
  g%v = 0

  !$omp target map(to: g%n) map(from: g%v)
  do i = 1, g%n
    g%v(i) = g%shift ! warns unmapped-data <add map(tofrom: g%shift)>
    g%v(i) = g%v(i) + g%u(i) ! warns unmapped-data <add map(to: g%u)>
  end do
  !$omp end target
  if (g%v(2) /= 4) stop 1

  !$omp target map(to: g%shift) map(from: g%table)
  do i = 1, 4
    g%table(i) = g%table(i) + g%shift ! warns transfer-direction <map(tofrom: g%table)>
  end do
  !$omp end target
  if (g%table(2) /= 3) stop 2

  ! The bounds come with the component, and the host keeps the others.
  !$omp target data map(to: g%u, g%shift)
  g%n = 7
  !$omp target map(to: g%u, g%shift) map(from: s)
  s = size (g%u) + sum (g%u) + g%shift
  !$omp end target
  !$omp end target data
  if (s + g%n /= 24) stop 3
end program
