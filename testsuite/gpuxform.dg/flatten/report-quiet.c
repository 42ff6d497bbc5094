/* Plain kernels draw no finding when they are flat.  */
/* { dg-do link { target nvptx } } */
#include "../speed/quiet-openmp.c"

/* { dg-final { check-json {.findings == [] and any(.remarks[]; .pass == "flatten" and .done)} } } */
