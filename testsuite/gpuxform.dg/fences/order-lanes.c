/* A warp barrier stands between the loops, and no frame is left to copy.
   GCC's own warp barriers are printed with a tab.  */

void
between_lanes (float *a, int n)
{
#pragma acc parallel loop gang vector_length(32) copy(a[0 : n * 32])
  for (int g = 0; g < n; g++)
    {
      float tile[32];
#pragma acc loop vector /* { dg-final { check-record fences . policy order { target nvptx } } } */
      for (int i = 0; i < 32; i++)
        tile[i] = a[g * 32 + i];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        a[g * 32 + i] = tile[31 - i];
    }
}

/* { dg-final { scan-device-assembler-times {bar\.warp\.sync 0xffffffff;} 1 { target nvptx } } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(order\)} 1 { target nvptx } } } */
/* { dg-final { scan-device-assembler {st\.f32[^\n]*(\n\s+//[^\n]*){0,3}\s+bar\.warp\.sync 0xffffffff;(\n\s+//[^\n]*){0,3}\s+// joining} { target nvptx } } } */
/* { dg-final { scan-dump fences {before the lanes join: they write tile} { target nvptx } } } */
/* { dg-final { check-record moved_variables * name=tile to shared moved true bytes 128 { target nvptx } } } */
/* { dg-final { scan-device-assembler-not {\.local} { target nvptx } } } */
/* { dg-final { scan-device-assembler {\.shared \.align 4 \.u32 __gpuxform_shared_0\[32\];} { target nvptx } } } */
/* { dg-final { scan-dump fences {no fences are needed} { target amdgcn } } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 0 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 0 { target amdgcn } } } */
