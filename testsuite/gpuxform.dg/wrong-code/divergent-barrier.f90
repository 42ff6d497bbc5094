! A barrier under a test of the thread number, and one beside it.
subroutine guarded (a, n)
  use omp_lib
  integer :: n, a(64)
  !$omp target parallel map(a)
  if (omp_get_thread_num () < 3) then
    !$omp barrier ! { dg-warning {only some threads reach this barrier} }
    a(omp_get_thread_num () + 1) = 1
  end if
  !$omp end target parallel
end subroutine

subroutine beside (a, n)
  use omp_lib
  integer :: n, a(64)
  !$omp target parallel map(a)
  !$omp barrier
  if (omp_get_thread_num () < n) a(omp_get_thread_num () + 1) = 1
  !$omp end target parallel
end subroutine
