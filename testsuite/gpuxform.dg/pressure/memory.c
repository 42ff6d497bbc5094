/* Stack and shared memory, with the variables behind them, and occupancy.
   { dg-additional-options "-fplugin-arg-gpuxform-arch=sm_70 -foffload-options=-march=gfx908" { target amdgcn } }
   { dg-additional-options "-fplugin-arg-gpuxform-arch=sm_70" { target nvptx } } */

#pragma acc routine seq
__attribute__ ((noipa)) int
pick (int k)
{
  volatile int table[100];
  table[k] = k;
  return table[0];
}

void
stack (int *a, int n)
{
#pragma acc parallel loop gang vector deviceptr(a)
  for (int i = 0; i < n; i++)
    {
      int counts[16] = { 0 };
      counts[a[i] & 15] = pick (i);
      a[i] = counts[n & 15];
    }
}

void
shared (int *a, int n)
{
  int tile[64];
#pragma acc parallel loop gang num_workers(4) private(tile) deviceptr(a)
  for (int g = 0; g < n; g++)
    {
#pragma acc loop worker
      for (int i = 0; i < 64; i++)
        tile[i] = a[g + i];
#pragma acc loop worker
      for (int i = 0; i < 64; i++)
        a[g + i] = tile[63 - i];
    }
}

/* { dg-final { check-json {.functions[0].stack == {"bytes": 400, "own": 400, "variables": [{"name": "table", "bytes": 400}]}} } }
   { dg-final { check-json {.functions[1].stack == {"bytes": 464, "own": 64, "variables": [{"name": "counts", "bytes": 64}]}} } }
   { dg-final { scan-device-assembler {\.local \.align 16 \.b8 %frame_ar\[400\]} { target nvptx } } }
   { dg-final { check-json {.functions[2].shared == {"bytes": 256, "variables": [{"name": "tile", "bytes": 256}]}} { target nvptx } } }
   { dg-final { check-json {.functions[2].shared | .bytes == 1536 and .variables[0].bytes == 256} { target amdgcn } } }
   { dg-final { check-json {.functions[1].occupancy == {"arch": "sm_70", "block_warps": 1, "warps": 32, "max_warps": 64, "limit": "block size"}} { target nvptx } } }
   { dg-final { check-json {.functions[2].occupancy == {"arch": "gfx908", "block_warps": 4, "warps": 40, "max_warps": 40, "limit": null}} { target amdgcn } } } */

/* The regions are never run, and their accesses conflict.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race" } */
