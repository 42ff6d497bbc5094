/* A function whose body is not in the link writes what it is handed.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit -fno-builtin" } */

extern char *strcpy (char *, const char *);
extern __SIZE_TYPE__ strlen (const char *);
#pragma acc routine(strcpy) seq
#pragma acc routine(strlen) seq

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int tile[8];
    a[3] = strlen ((char *) a);
    strcpy ((char *) tile, (char *) a); /* { dg-final { check-record fences . policy exit } } */
    a[1] = tile[a[2]];
  }
}

/* { dg-final { scan-dump fences {write to tile[^\n]*\(may be shared\): strcpy} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 1 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 1 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 1 { target amdgcn } } } */
