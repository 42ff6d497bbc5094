/* Print a kernel of the core IR as LLVM IR for an AMD GPU.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_LLVM_H
#define GX_TESTSUITE_LLVM_H

#include "core/ir.h"

#include <stdio.h>

/* Begin the module on standard output.  */
void print_llvm_header (void);

/* Print FN as @kNUMBER, with instruction N as %vN.  It may compute and load,
   and its lane is the work-item's index; see random/program.h for the rest. */
void print_llvm_kernel (const struct gx_function *fn, int number);

/* Whether INSN is a value, and is an instruction in LLVM too.  Constants,
   parameters and copies are not.  */
bool llvm_value_p (const struct gx_insn *insn);

#endif
