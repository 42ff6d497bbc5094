C     leaves <>
      program main
      integer a(256), b(256), first_result, second_result
      first_result = 0
      second_result = 0
C$ACC PARALLEL COPY(A)
C     The last line has room for one clause, but not for two.
C$ACC& NUM_GANGS(1) NUM_WORKERS(1) COPY(B)
      first_result = 1
      second_result = 2
C$ACC END PARALLEL
*$acc parallel loop gang
*$acc+ copyout(a)
      do 10 i = 1, 256
        a(i) = i
   10 continue
!$acc parallel loop gang vector num_workers(4)
!$acc& copyin(a) copyout(b)
      do i = 1, 256
        b(i) = a(i)
      end do
      if (first_result .ne. 1 .or. second_result .ne. 2) stop 1
      if (a(256) .ne. 256 .or. b(256) .ne. 256) stop 2
      end
