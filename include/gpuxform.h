/* Annotations for code that is compiled with the gpuxform plugin.

   They do nothing unless __GPUXFORM__ is defined.  The plugin defines it; do
   so yourself if only the link line names the plugin.  An active annotation is
   a volatile asm, so it can change how the code around it is optimised.  X is
   an integer, a pointer or a floating-point value.

   GPUXFORM_SHOW (x)            Print what is known of X here.
   GPUXFORM_EXPECT_UNIFORM (x)  Warn unless X is proved the same on all lanes.
   GPUXFORM_UNIFORM (x)         X, which you promise is the same on all lanes.
   GPUXFORM_DIVERGENT (x)       X, taken to vary on every axis that runs here.

   Each evaluates X once, active or not.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GPUXFORM_H
#define GPUXFORM_H

/* An input of the asm says which annotation it is.  Objects hold these
   numbers, so they never change.  */
#define GPUXFORM_TAG_SHOW 0x67785301
#define GPUXFORM_TAG_EXPECT_UNIFORM 0x67785302
#define GPUXFORM_TAG_UNIFORM 0x67785303
#define GPUXFORM_TAG_DIVERGENT 0x67785304

#ifdef __GPUXFORM__

/* GCC takes each line for an instruction.  This many stop its jump threading
   from copying a probe into the arms of an earlier branch.  */
#define GPUXFORM_PADDING_ "\n\n\n\n\n\n\n"

#define GPUXFORM_PROBE_(x, tag)                                               \
  __extension__({                                                             \
    __asm__ __volatile__(GPUXFORM_PADDING_                                    \
                         :                                                    \
                         : "X"(x), "i"(tag), "i"(__COUNTER__));               \
  })

#ifdef __cplusplus
#define GPUXFORM_AUTO_ auto
#else
#define GPUXFORM_AUTO_ __auto_type
#endif

/* The comma drops the qualifiers of X, so that the copy can be an output.  */
#define GPUXFORM_OVERRULE_(x, tag)                                            \
  __extension__({                                                             \
    GPUXFORM_AUTO_ gpuxform_value_ = ((void) 0, (x));                         \
    __asm__ __volatile__("" : "+g"(gpuxform_value_) : "i"(tag));              \
    gpuxform_value_;                                                          \
  })

#define GPUXFORM_SHOW(x) GPUXFORM_PROBE_ (x, GPUXFORM_TAG_SHOW)
#define GPUXFORM_EXPECT_UNIFORM(x)                                            \
  GPUXFORM_PROBE_ (x, GPUXFORM_TAG_EXPECT_UNIFORM)
#define GPUXFORM_UNIFORM(x) GPUXFORM_OVERRULE_ (x, GPUXFORM_TAG_UNIFORM)
#define GPUXFORM_DIVERGENT(x) GPUXFORM_OVERRULE_ (x, GPUXFORM_TAG_DIVERGENT)

#else

#define GPUXFORM_SHOW(x) ((void) (x))
#define GPUXFORM_EXPECT_UNIFORM(x) ((void) (x))
#define GPUXFORM_UNIFORM(x) (x)
#define GPUXFORM_DIVERGENT(x) (x)

#endif

#endif
