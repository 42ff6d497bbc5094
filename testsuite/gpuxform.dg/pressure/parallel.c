/* A parallel body is a callee of its kernel.  On nvptx a heavy one raises every
   OpenMP kernel, and on amdgcn it is held to 24 VGPRs.
   { dg-additional-options "-fplugin-arg-gpuxform-report=text,json -fplugin-arg-gpuxform-flatten=no" }
   { dg-prune-output {^(  |gpuxform: |.*: (kernel|parallel region) in )} } */

#include "inputs/calls.h"

void
heavy (void)
{
#pragma omp target
  {
    double kept = wide_input;
#pragma omp parallel
    {
      float tile[48];
#pragma GCC unroll 48
      for (int k = 0; k < 48; k++)
        tile[k] = input;
#pragma GCC unroll 48
      for (int k = 0; k < 48; k++)
        input = tile[k];
    }
    wide_input = kept;
  }
}

void
light (void)
{
#pragma omp target
  input = 1;
}

/* { dg-final { check-json {.functions[1] | .kind == "parallel-body" and .pressure.own == 48 and .pressure.external == 2} } }
   { dg-final { check-json {.functions[1].pressure.peak | .line == 19 and .values == [{"name": null, "line": 19, "registers": 48, "uniform_bytes": 192, "varying_bytes": 0}]} } }
   { dg-final { check-json {[.functions[].pressure.registers] | unique | length == 1 and .[0] > 74} { target nvptx } } }
   { dg-final { check-json {[.functions[].pressure.raised_by] == [null, null, "heavy._omp_fn.1"]} { target nvptx } } }
   { dg-final { check-json {[.functions[].pressure | .registers, .spills] == [24, false, 24, true, 24, false]} { target amdgcn } } }
   { dg-final { check-json {.functions[1].stack.own > 0} { target amdgcn } } }
   { dg-final { scan-output {parallel.c:19:\d+: peak of live \w+: 48 \(48 from line 19\)} } }
   { dg-final { scan-output {its callers keep 2 more live: heavy -> parallel region \(line 14: 2\)} } }
   { dg-final { scan-output {more than the 24 that it may have, so it spills} { target amdgcn } } }
   { dg-final { scan-output {an estimated \d+ registers; occupancy on sm_80 25%, limited by registers\n +the region at parallel.c:11 sets the count} { target nvptx } } } */

/* The regions are never run, and their accesses conflict.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=redundant-work" } */
