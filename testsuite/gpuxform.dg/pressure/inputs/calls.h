/* Functions whose live values can be counted by eye.  A float takes one
   register of the main file on both targets, and a double takes two.  */

#define APART __attribute__ ((noipa))

#pragma omp declare target
volatile float input;
volatile double wide_input;
#pragma omp end declare target
