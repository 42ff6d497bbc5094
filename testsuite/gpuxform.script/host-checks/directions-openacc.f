C     Directions in fixed form, whose lines the fixes must continue.
C     options <-ffixed-line-length-72>
      SUBROUTINE SAXPY (N, XINPUT, YRESULT)
      REAL XINPUT(N), YRESULT(N)
C$ACC PARALLEL LOOP GANG VECTOR NUM_GANGS(2) COPYIN(XINPUT, YRESULT(:N))
      DO I = 1, N
        YRESULT(I) = YRESULT(I) + 2 * XINPUT(I)
      END DO
      END

      PROGRAM MAIN
      REAL X(8), Y(8), Z(8)
      X = 1
      Y = 1
      Z = 0
      CALL SAXPY (8, X, Y)
      IF (Y(8) .NE. 3) STOP 1 ! warns transfer-direction <copy(YRESULT(:N))>
C$ACC DATA COPYIN(X)
C$ACC&     COPY(Z)
      X = 5
C$ACC KERNELS
      Z = X ! warns transfer-direction <acc update device(X)>
C$ACC END KERNELS
C$ACC END DATA
      IF (Z(1) .NE. 5) STOP 2
      END
