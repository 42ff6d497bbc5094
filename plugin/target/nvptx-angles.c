/* The reduction of huge angles modulo pi/2, in PTX, with no stack frame.

   libm's sin, cos and tan hand a huge argument to __kernel_rem_pio2, whose
   frame and saved registers come to 750 bytes.  That does not fit beside
   libgomp's in a lane of a simd loop, so no loop that might take a sine could
   have lanes.  The copies of libm's functions that lanes call use this one,
   and its float twin, instead.

   The method is that of Payne and Hanek, "Radian reduction for trigonometric
   functions" (1983).  An angle is M * 2^E for an integer M of 53 bits.  Bits
   of 2/pi that give multiples of four quadrants are skipped, and the next 192
   leave the product with an error below 2^-137.  No double comes nearer than
   2^-62 to a multiple of pi/2, so 66 bits of the remainder are right.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/nvptx-library.h"

#pragma GCC diagnostic ignored "-Woverlength-strings"

/* clang-format off */

#define SIGNATURE(name) \
  ".func (.param .u32 %value_out) " name "\n" \
  "(.param .u64 %in_ar0, .param .u64 %in_ar1, .param .u32 %in_ar2,\n" \
  " .param .u32 %in_ar3, .param .u32 %in_ar4, .param .u64 %in_ar5)\n"

/* The caller has scaled the angle by 2^-EXPONENT, and cut it into three
   pieces at IN.  It wants the remainder in two parts at OUT.  */
#define PROLOGUE \
  "{\n" \
  ".reg .u32 %exponent, %shift, %back, %quadrant;\n" \
  ".reg .u64 %in, %out, %m, %at, %u, %v, %t0, %t1, %t2, %t3, %p0, %p1, %p2;\n" \
  ".reg .f64 %z, %a, %b, %c, %hi, %lo;\n" \
  ".reg .pred %carry;\n" \
  "ld.param.u64 %in, [%in_ar0];\n" \
  "ld.param.u64 %out, [%in_ar1];\n" \
  "ld.param.u32 %exponent, [%in_ar2];\n"

#define REDUCTION \
  /* Split Z into M and its exponent.  */ \
  "mov.b64 %m, %z;\n" \
  "shr.u64 %u, %m, 52;\n" \
  "cvt.u32.u64 %shift, %u;\n" \
  "add.u32 %exponent, %exponent, %shift;\n" \
  "and.b64 %m, %m, 0xfffffffffffff;\n" \
  "or.b64 %m, %m, 0x10000000000000;\n" \
  /* Take the 192 bits of 2/pi that start at the weight 2.  */ \
  "sub.u32 %exponent, %exponent, 1013;\n" \
  "and.b32 %shift, %exponent, 63;\n" \
  "sub.u32 %back, 64, %shift;\n" \
  "shr.u32 %exponent, %exponent, 6;\n" \
  "mul.wide.u32 %u, %exponent, 8;\n" \
  "cvta.const.u64 %at, __gpuxform_two_over_pi;\n" \
  "add.u64 %at, %at, %u;\n" \
  "ld.u64 %t0, [%at]; ld.u64 %t1, [%at+8];\n" \
  "ld.u64 %t2, [%at+16]; ld.u64 %t3, [%at+24];\n" \
  "shl.b64 %t0, %t0, %shift; shr.u64 %u, %t1, %back; or.b64 %t0, %t0, %u;\n" \
  "shl.b64 %t1, %t1, %shift; shr.u64 %u, %t2, %back; or.b64 %t1, %t1, %u;\n" \
  "shl.b64 %t2, %t2, %shift; shr.u64 %u, %t3, %back; or.b64 %t2, %t2, %u;\n" \
  /* Multiply, modulo 2^192.  */ \
  "mul.lo.u64 %p2, %m, %t2;\n" \
  "mul.hi.u64 %u, %m, %t2; mul.lo.u64 %p1, %m, %t1; add.u64 %p1, %p1, %u;\n" \
  "setp.lt.u64 %carry, %p1, %u; selp.u64 %v, 1, 0, %carry;\n" \
  "mul.hi.u64 %u, %m, %t1; mul.lo.u64 %p0, %m, %t0; add.u64 %p0, %p0, %u;\n" \
  "add.u64 %p0, %p0, %v;\n" \
  /* The nearest quadrant, and 128 bits of signed fraction.  */ \
  "add.u64 %u, %p0, 0x2000000000000000;\n" \
  "shr.u64 %u, %u, 62; cvt.u32.u64 %quadrant, %u;\n" \
  "shl.b64 %p0, %p0, 2; shr.u64 %u, %p1, 62; or.b64 %p0, %p0, %u;\n" \
  "shl.b64 %p1, %p1, 2; shr.u64 %u, %p2, 62; or.b64 %p1, %p1, %u;\n" \
  /* Convert it exactly, in pieces of 43, 42 and 43 bits.  */ \
  "shr.s64 %u, %p0, 21;\n" \
  "cvt.rn.f64.s64 %a, %u; mul.rn.f64 %a, %a, 0d3D40000000000000;\n" \
  "shl.b64 %u, %p0, 43; shr.u64 %u, %u, 22;\n" \
  "shr.u64 %v, %p1, 43; or.b64 %u, %u, %v;\n" \
  "cvt.rn.f64.s64 %b, %u; mul.rn.f64 %b, %b, 0d3AA0000000000000;\n" \
  "and.b64 %u, %p1, 0x7ffffffffff;\n" \
  "cvt.rn.f64.s64 %c, %u; mul.rn.f64 %c, %c, 0d37F0000000000000;\n" \
  /* Add them up as HI + LO.  */ \
  "add.rn.f64 %z, %a, %b; sub.rn.f64 %a, %a, %z; add.rn.f64 %b, %b, %a;\n" \
  "add.rn.f64 %c, %c, %b;\n" \
  "add.rn.f64 %hi, %z, %c; sub.rn.f64 %z, %z, %hi; add.rn.f64 %lo, %c, %z;\n" \
  /* Multiply by pi/2, which has two parts as well.  */ \
  "mul.rn.f64 %a, %hi, 0d3FF921FB54442D18; neg.f64 %b, %a;\n" \
  "fma.rn.f64 %b, %hi, 0d3FF921FB54442D18, %b;\n" \
  "fma.rn.f64 %b, %hi, 0d3C91A62633145C07, %b;\n" \
  "fma.rn.f64 %b, %lo, 0d3FF921FB54442D18, %b;\n" \
  "add.rn.f64 %hi, %a, %b; sub.rn.f64 %a, %a, %hi; add.rn.f64 %lo, %b, %a;\n"

/* The function NAME, in which LOAD joins the pieces in Z, and STORE hands over
   HI + LO.  */
#define FUNCTION(name, load, store) \
  "// BEGIN FUNCTION DECL: " name "\n" SIGNATURE (name) ";\n" \
  "// BEGIN FUNCTION DEF: " name "\n" SIGNATURE (name) \
  PROLOGUE load REDUCTION store \
  "st.param.u32 [%value_out], %quadrant;\nret;\n}\n"

const char gx_angle_reduction[] =
  /* The bits of 2/pi, after 64 zeros.  */
  "// BEGIN VAR DEF: __gpuxform_two_over_pi\n"
  ".const .align 8 .u64 __gpuxform_two_over_pi[20] = {\n"
  "0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0,\n"
  "0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,\n"
  "0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,\n"
  "0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,\n"
  "0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,\n"
  "0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea,\n"
  "0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab };\n"

  FUNCTION ("__gpuxform___kernel_rem_pio2",
    "ld.f64 %a, [%in]; ld.f64 %b, [%in+8]; ld.f64 %c, [%in+16];\n"
    "fma.rn.f64 %z, %b, 0d3E70000000000000, %a;\n"
    "fma.rn.f64 %z, %c, 0d3CF0000000000000, %z;\n",
    "st.f64 [%out], %hi; st.f64 [%out+8], %lo;\n")

  FUNCTION ("__gpuxform___kernel_rem_pio2f",
    ".reg .f32 %f;\n"
    "ld.f32 %f, [%in]; cvt.f64.f32 %a, %f;\n"
    "ld.f32 %f, [%in+4]; cvt.f64.f32 %b, %f;\n"
    "ld.f32 %f, [%in+8]; cvt.f64.f32 %c, %f;\n"
    "fma.rn.f64 %z, %b, 0d3F70000000000000, %a;\n"
    "fma.rn.f64 %z, %c, 0d3EF0000000000000, %z;\n",
    "cvt.rn.f32.f64 %f, %hi; st.f32 [%out], %f;\n"
    "cvt.f64.f32 %a, %f; sub.rn.f64 %a, %hi, %a;\n"
    "cvt.rn.f32.f64 %f, %a; st.f32 [%out+4], %f;\n");
