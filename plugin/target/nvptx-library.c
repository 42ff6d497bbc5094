/* The stack use of the functions in the nvptx libraries.

   The build reads it from the installed libraries with nvptx-library.awk, so
   it is right for their version.  Without that target there are no rows.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/nvptx-library.h"

#pragma GCC diagnostic ignored "-Woverlength-strings"
#include "nvptx-copies.def"

#define TEXTS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const struct gx_library_function functions[] = {
  { "", { 0 }, NULL },
#include "nvptx-library.def"
};

const struct gx_library gx_nvptx_library
    = { functions, sizeof functions / sizeof *functions };
