/* Scalars that one thread of a loop sets for the code after it, and those that
   must stay each lane's.  */
/* { dg-do run { target nvptx } } */

enum { ROWS = 9, WIDTH = 70 };

#pragma acc routine seq
__attribute__ ((noipa)) static void
set_if (int *to, int value, int condition)
{
  if (condition)
    *to = value;
}

int
main (int argc, char **argv)
{
  int bad = 0, squares[ROWS][WIDTH];
#pragma acc parallel loop gang worker num_gangs(2) num_workers(3)             \
    reduction(| : bad) copyout(squares)
  for (int g = 0; g < ROWS; g++)
    {
      int found = -1; /* { dg-final { check-record private_variables . repair merge } } */
      int in_memory = -1; /* { dg-final { check-record private_variables . repair merge } } */
      int unset, missing = 7, temporary, sum = 0;
      _Bool any = 0;
      double zero = 0.0;
      _Complex float z = 0;
      struct { int a, b; } pair = { 0, 0 };
#pragma acc loop vector reduction(+ : sum)
      for (int i = 0; i < WIDTH; i++)
        {
          if (i == g + 33)
            found = unset = i, zero = -0.0, __real__ z = 1, pair.a = 2;
          if (i == g + 40)
            __imag__ z = 3, pair.b = 4;
          if (i > WIDTH * argc)
            missing = i;
          if (i % 9 == 5)
            any = 1;
          set_if (&in_memory, i, i == g + 3);
          set_if (&temporary, i, argc);
          squares[g][i] = temporary * temporary;
          set_if (&sum, sum + i, argc);
        }
      bad |= found != g + 33 || unset != found || missing != 7 || !any;
      bad |= (in_memory != g + 3 || !__builtin_signbit (zero)) << 1;
      bad |= (z != 1 + 3i || pair.a != 2 || pair.b != 4) << 2;
      bad |= (sum != WIDTH * (WIDTH - 1) / 2) << 3;
    }
  for (int i = 0; i < ROWS * WIDTH; i++)
    bad |= (squares[i / WIDTH][i % WIDTH] != i % WIDTH * (i % WIDTH)) << 4;

#pragma acc parallel num_gangs(2) num_workers(3) reduction(| : bad)
  {
    int combined = 0, nested = 0, in_memory = 0;
#pragma acc loop worker vector
    for (int i = 0; i < 200; i++)
      {
        if (i == 134 + argc)
          combined = i;
        set_if (&in_memory, i, i == 77);
      }
#pragma acc loop worker
    for (int g = 0; g < ROWS; g++)
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        if (g == 4 && i == 50)
          nested = combined + 1;
    bad |= (combined != 135 || nested != 136 || in_memory != 77) << 5;
  }
  return bad;
}
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run stock wrong } } */
