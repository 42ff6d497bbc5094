/* The bodies of the loops of physics.c and physics.cu.  Each returns the new
   value of element I, which was X.  A has 64 * M numbers from 0 to 1.  */

#define BODY(name) DEVICE float name##_at (float x, int i, const float *a, int m)

BODY (nbody)
{
  float y = 1 - x, z = x * x, fx = 0, fy = 0, fz = 0;
  for (int j = 0; j < 4 * m; j++)
    {
      float dx = a[3 * j] - x, dy = a[3 * j + 1] - y, dz = a[3 * j + 2] - z;
      float inverse = 1 / sqrtf (dx * dx + dy * dy + dz * dz + 0.01f);
      float pull = inverse * inverse * inverse;
      fx += dx * pull, fy += dy * pull, fz += dz * pull;
    }
  return 100 + sqrtf (fx * fx + fy * fy + fz * fz);
}

/* A binary search, and an interpolation.  */
BODY (lookup)
{
  int low = 0, high = 32 * m - 1;
  while (high - low > 1)
    {
      int middle = (low + high) / 2;
      if (a[middle] > x)
        high = middle;
      else
        low = middle;
    }
  return a[32 * m + low] + x * a[32 * m + high];
}

BODY (gather)
{
  float sum = 0;
  for (int j = 0; j < m; j++)
    sum += a[j] * a[((int) (a[m + j] * 64) + i) & 63];
  return sum + x;
}

/* A call's price, with the normal distribution as a logistic one.  */
BODY (option)
{
  float spot = 50 + 100 * x, years = 0.5f + a[i & 63];
  float spread = 0.3f * sqrtf (years);
  float d = (logf (spot / 100) + 0.07f * years) / spread;
  return 100 + spot / (1 + expf (-1.7f * d))
         - 100 * expf (-0.025f * years) / (1 + expf (-1.7f * (d - spread)));
}

BODY (fourier)
{
  double re = 0, im = 0;
  for (int j = 0; j < m; j++)
    {
      double angle = 6.283185307179586 * x * j;
      re += a[j] * cos (angle), im += a[j] * sin (angle);
    }
  return 1 + re * re + im * im;
}

BODY (wave)
{
  return 2 + sinf (20 * x + a[i & 63]);
}

/* An equation of state.  */
BODY (adiabat)
{
  return pow (1.0 + x, 1.4 + a[i & 63]) + log (2.0 + x);
}

/* A step of Runge and Kutta for a ring of six oscillators.  */
BODY (kutta)
{
  float y[6], slope[6], sum[6];
  for (int k = 0; k < 6; k++)
    y[k] = x + a[k], slope[k] = sum[k] = 0;
  for (int stage = 0; stage < m; stage++)
    {
      float at[6];
      for (int k = 0; k < 6; k++)
        at[k] = y[k] + 0.05f * slope[k];
      for (int k = 0; k < 6; k++)
        {
          slope[k] = at[(k + 1) % 6] - 2 * at[k] + at[(k + 5) % 6];
          sum[k] += a[stage] * slope[k];
        }
    }
  float size = 1;
  for (int k = 0; k < 6; k++)
    size += sum[k] * sum[k];
  return size;
}
