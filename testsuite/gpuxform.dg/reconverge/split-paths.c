/* Path splitting would leave 2 lanes of 32 active here, although all make the
   same trips.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O3 -fplugin-arg-gpuxform-promote-arrays=no" } */
#pragma acc routine seq
static void score (int g, int m, const float *x, const float *q, float *out)
{
  float acc[32], p[32];
  for (int k = 0; k < 32; k++)
    acc[k] = 0, p[k] = x[32 * g + k];
  for (int j = 0; j < m; j++)
    {
      float c = q[j], lim = c < 0 ? 5.5f : 1;
      int live = c != 0;
      for (int k = 0; k < 32; k++)
	{
	  float d = p[k] - c;
	  int in = d < 0;
	  acc[k] += (1 - d) * (in ? 9.f : 0.f);
	  acc[k] += c * ((in ? 1 : 1 - d * lim) * (d < 4 ? 1.f : 0.f));
	  float e = c * (d < lim && live ? 1.f : 0.f);
	  e *= in ? 1 : 1 - d / lim;
	  acc[k] += e;
	}
    }
  for (int k = 0; k < 32; k++)
    out[32 * g + k] = acc[k];
}
int main (int argc, char **argv)
{
  static float x[2048], q[16], out[2048];
  for (int i = 0; i < 2048; i++)
    x[i] = i * 37 % 23 - 9, q[i & 15] = i % 5 - 2;
  int m = 15 + argc;
#pragma acc parallel loop copyin(x, q) copyout(out)
  for (int g = 0; g < 64; g++)
    score (g, m, x, q, out);
}

/* { dg-final { check-run -fno-split-paths right } } */
/* { dg-final { check-counters {.[0].instructions <= $again[0].instructions * 1.05} } } */
/* { dg-final { check-run reconverge=no right } } */
/* { dg-final { check-counters {.[0].instructions * 10 < $again[0].instructions} { target gcc12 } } }
   Later versions leave this loop's paths alone. */
