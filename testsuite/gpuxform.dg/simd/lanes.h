/* Each kernel of the including test is run on the host and on the device.  */

#include <string.h>

enum
{
  N = 96
};

static int
differs (void (*kernel) (int *, int))
{
  int results[2][N];
  for (int offload = 0; offload < 2; offload++)
    {
      for (int i = 0; i < N; i++)
        results[offload][i] = i * 37 % 101;
      kernel (results[offload], offload);
    }
  return memcmp (results[0], results[1], sizeof *results) != 0;
}
