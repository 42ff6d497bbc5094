/* Choose a simulated device for a program, and put it where libgomp looks.

   The devices' libraries are found from the command's own place, in a build
   folder or in an installed tree, which can therefore be moved.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "command.h"

#include "common/environment.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The first is the default.  */
static const struct sim_device devices[] = {
  { "nvptx", "nvptx-none", "ptxsim/libcuda.so.1", ".target sm_", "PTXSIM" },
  { "amdgcn", "amdgcn-amdhsa", "gcnsim/libhsa-runtime64.so.1",
    "amdhsa.kernels", "GCNSIM" },
};

#define FOR_DEVICES(device)                                                   \
  for (const struct sim_device *(device) = devices;                           \
       (device) < devices + sizeof devices / sizeof *devices; (device)++)

static struct gx_arena arena;

const struct sim_device *
sim_find_device (const char *name)
{
  FOR_DEVICES (device)
    if (strcmp (name, device->name) == 0 || strcmp (name, device->target) == 0)
      return device;
  return NULL;
}

/* Return the file that the shell would run for PROGRAM.  */
static const char *
find_program (const char *program)
{
  const char *at = strchr (program, '/') ? NULL : getenv ("PATH");
  for (; at && *at; at += *at == ':')
    {
      int length = (int) strcspn (at, ":");
      const char *path = gx_format (&arena, "%.*s/%s", length, at, program);
      if (length > 0 && access (path, X_OK) == 0)
        return path;
      at += length;
    }
  return program;
}

bool
sim_has_code_p (const char *program, const struct sim_device *device)
{
  struct stat status;
  bool found = false;
  int file = open (find_program (program), O_RDONLY | O_NONBLOCK);
  if (file < 0)
    return false;
  size_t size = fstat (file, &status) == 0 ? (size_t) status.st_size : 0;
  void *bytes = mmap (NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (bytes != MAP_FAILED)
    {
      found = memmem (bytes, size, device->marker, strlen (device->marker));
      munmap (bytes, size);
    }
  close (file);
  return found;
}

const struct sim_device *
sim_choose_device (const char *program)
{
  FOR_DEVICES (device)
    if (sim_has_code_p (program, device))
      return device;
  return devices;
}

static const char *
variable_name (const struct sim_device *device, const char *suffix)
{
  return gx_format (&arena, "%s_%s", device->prefix, suffix);
}

void
sim_set_variable (const struct sim_device *device, const char *suffix,
                  const char *value)
{
  setenv (variable_name (device, suffix), value, true);
}

/* Put ITEM at the front of the list in the variable NAME.  */
static void
prepend (const char *name, const char *item)
{
  const char *rest = sim_variable (name);
  setenv (name, rest ? gx_format (&arena, "%s:%s", item, rest) : item, true);
}

/* Return the user's folder for what ptxas has said, or NULL if it cannot be
   made.  */
static const char *
cache_folder (void)
{
  const char *base = sim_variable ("XDG_CACHE_HOME");
  const char *home = sim_variable ("HOME");
  if (!base && !home)
    return NULL;
  base = base ? base : gx_format (&arena, "%s/.cache", home);
  const char *folder = gx_format (&arena, "%s/gpuxform", base);
  mkdir (base, 0700);
  mkdir (folder, 0777);
  return access (folder, W_OK) == 0 ? folder : NULL;
}

/* An installed library cannot keep its cache beside itself.  */
static void
set_cache (void)
{
  if (sim_variable ("PTXSIM_CACHE"))
    return;
  const char *folder = cache_folder ();
  if (folder)
    setenv ("PTXSIM_CACHE", folder, true);
  else
    setenv ("PTXSIM_PTXAS", "none", false);
}

/* Return the absolute path of the library of DEVICE, or NULL.  */
static char *
find_library (const struct sim_device *device)
{
  char *self = realpath ("/proc/self/exe", NULL);
  if (!self)
    {
      sim_message ("cannot read /proc/self/exe: %s", strerror (errno));
      return NULL;
    }
  const char *folder = dirname (self);
  const char *built
      = gx_format (&arena, "%s/testsuite/%s", folder, device->library);
  const char *installed = gx_format (&arena, "%s/%s/%s", folder,
                                     SIM_TO_LIBRARIES, device->library);
  free (self);
  if (access (built, R_OK) == 0)
    return gx_copy_string (&arena, built, strlen (built));
  if (access (installed, R_OK) != 0)
    {
      sim_message ("cannot read the simulated device, %s: %s", installed,
                   strerror (errno));
      return NULL;
    }
  set_cache ();
  return gx_copy_string (&arena, installed, strlen (installed));
}

bool
sim_offer_device (const struct sim_device *device, const char *log,
                  bool checks)
{
  char *library = find_library (device);
  if (!library)
    return false;
  prepend ("LD_LIBRARY_PATH", dirname (library));
  unsetenv ("HSA_RUNTIME_LIB"); /* libgomp would prefer it.  */
  setenv (SIM_EVENTS_VARIABLE, log, true);
  sim_set_variable (device, "COUNTERS", log);
  sim_set_variable (device, "RACES", checks ? "1" : "0");
  sim_set_variable (device, "GLOBAL", checks ? "1" : "0");

  /* See common/written.c.  */
  if (checks)
    prepend ("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
  return true;
}
