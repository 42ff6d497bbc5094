/* What a module tells the loader about itself.

   A module is the part of the plugin that is built on one compiler's headers.
   It exports a single constant, which describes what those headers promised.
   The loader compares that with the running compiler before it starts the
   module.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_LOADER_MODULE_H
#define GX_LOADER_MODULE_H

#include <stddef.h>

/* GCC's record of a plugin.  The loader only passes it on.  */
struct plugin_name_args;

/* The name of the exported constant.  */
#define GX_MODULE_SYMBOL "gx_module"

/* The target name of the module for compilers that are not offload
   compilers.  */
#define GX_HOST_TARGET "host"

/* An array or a structure that the compiler exports, as the module's headers
   declare it.  */
struct gx_extent
{
  const char *symbol;
  const char *unit; /* What COUNT counts, in the plural.  */
  size_t count;
  size_t unit_size; /* In bytes.  */
};

/* An enumerator, and the name that the compiler should have for it.  */
struct gx_enumerator
{
  unsigned value;
  const char *name;
};

/* Some or all enumerators of one of GCC's enumerations.  */
struct gx_enumeration
{
  const char *noun; /* What one enumerator stands for.  */
  const struct gx_enumerator *enumerators;
  size_t n_enumerators;
  /* Ask the running compiler.  Safe only once all extents are known to
     match.  */
  const char *(*name_of) (unsigned value);
};

struct gx_module
{
  /* This stays first in every release: it identifies the layout of the
     rest.  */
  const char *gpuxform_version;
  const char *gcc_version;
  const char *target;
  const struct gx_extent *extents;
  size_t n_extents;
  const struct gx_enumeration *enumerations;
  size_t n_enumerations;
  /* Hook the module into the compiler.  FOLDER holds the loader and the
     modules; it is absolute, and lasts as long as the process.  */
  void (*start) (struct plugin_name_args *plugin, const char *folder);
};

#endif
