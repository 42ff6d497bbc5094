/* gpuxform.so: open and start the module for the compiler that loaded it.

   The host compilers and each offload compiler lay out their data differently,
   yet users give one -fplugin flag.  So that flag names this loader, which
   depends on no compiler's headers.  For the same reason it prints its
   messages itself, rather than through GCC's diagnostics.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "loader/compiler.h"
#include "loader/fit.h"
#include "loader/module.h"

#define EXPORT __attribute__ ((visibility ("default")))

EXPORT int plugin_is_GPL_compatible;
EXPORT int plugin_init (struct plugin_name_args *plugin,
                        const struct gx_gcc_version *gcc);

/* The folder that holds this file, with symbolic links resolved.  */
static char folder[PATH_MAX];

static bool
find_folder (void)
{
  Dl_info info;
  if (!dladdr (folder, &info) || !realpath (info.dli_fname, folder))
    {
      fprintf (stderr, "gpuxform: error: cannot find its own folder: %s\n",
               strerror (errno));
      return false;
    }
  *strrchr (folder, '/') = '\0';
  return true;
}

enum
{
  PATH_SIZE = PATH_MAX + GX_TARGET_SIZE + sizeof "/gpuxform-gcc999-.so"
};

static bool
missing_p (const char *path)
{
  return access (path, F_OK) != 0 && errno == ENOENT;
}

/* Set PATH to the name of the installed module for TARGET in the major version
   of COMPILER.  */

static void
name_installed (char path[PATH_SIZE], const struct gx_compiler *compiler,
                const char *target)
{
  int digits = (int) strcspn (compiler->version, ".");
  snprintf (path, PATH_SIZE, "%s/gpuxform-gcc%.*s-%s.so", folder,
            digits < 3 ? digits : 3, compiler->version, target);
}

/* Set PATH to the file that should hold the module for COMPILER.  A folder can
   have a set of modules for each major version of GCC, and one set whose names
   have no version, as in the build folder.  The host's module tells which set
   counts, so that sets are never mixed.  */

static void
find_module (char path[PATH_SIZE], const struct gx_compiler *compiler)
{
  name_installed (path, compiler, GX_HOST_TARGET);
  if (missing_p (path))
    snprintf (path, PATH_SIZE, "%s/gpuxform-%s.so", folder, compiler->target);
  else
    name_installed (path, compiler, compiler->target);
}

/* Say that the module PATH is of no use to COMPILER, because of REASON.  */

static void
reject (const char *path, const struct gx_compiler *compiler,
        const char *reason)
{
  fprintf (stderr,
           "gpuxform: error: cannot use %s: %s\n"
           "gpuxform: note: rebuild gpuxform for this compiler"
           " (GCC %s, %s)\n",
           path, reason, compiler->version, compiler->target);
}

/* Return the module in the file PATH if it fits COMPILER.  Otherwise say why
   not, and return null.  */

static const struct gx_module *
open_module (const char *path, const struct gx_compiler *compiler)
{
  void *handle = dlopen (path, RTLD_NOW | RTLD_LOCAL);
  const struct gx_module *module
      = handle ? dlsym (handle, GX_MODULE_SYMBOL) : NULL;
  struct gx_misfit misfit;
  if (module && gx_module_fits_p (module, compiler, &misfit))
    return module;

  reject (path, compiler, module ? misfit.text : dlerror ());
  if (handle)
    dlclose (handle);
  return NULL;
}

/* GCC's entry point.  Any result but 0 fails the compilation.  */

int
plugin_init (struct plugin_name_args *plugin, const struct gx_gcc_version *gcc)
{
  if (!find_folder ())
    return 1;

  struct gx_compiler compiler = gx_compiler_identify (gcc);
  char path[PATH_SIZE];
  find_module (path, &compiler);
  if (compiler.offload_p && missing_p (path))
    {
      fprintf (stderr,
               "gpuxform: warning: no module for %s in %s, for GCC %s;"
               " its device code is compiled without gpuxform\n",
               compiler.target, folder, compiler.version);
      return 0;
    }

  const struct gx_module *module = open_module (path, &compiler);
  if (!module)
    return 1;
  module->start (plugin, folder);
  return 0;
}
