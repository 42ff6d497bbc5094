/* Ask NVIDIA's assembler and linker what a program takes on a real device.

   The driver compiles each object on its own and then links them.  So here
   "ptxas -c" gives the frame of each function, with its spills, and nvlink the
   registers of each kernel, with those of its callees.

   Most objects are libgomp's or newlib's, and take seconds.  What the tools
   write is therefore kept in a folder, under a hash of the tool and its input.
   A file gets its name there only when it is whole, so many programs can share
   the folder at once.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "driver.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* CUDA 13 no longer has the older devices that GCC names in ".target".  */
#define ARCHITECTURE "-arch=sm_80"

struct key
{
  uint64_t low, high;
};

/* The work on one module.  */
struct job
{
  struct gx_arena arena;
  struct sim_module *module;
  const char *ptxas, *nvlink; /* The second may be NULL.  */
  const char *cache;
  GX_VEC (const char *) link_command;
  struct key link_key;
  const char *refusal;
};

static SIM_PRINTF (2) char *format (struct job *job, const char *pattern, ...)
{
  va_list arguments;
  char *text;
  va_start (arguments, pattern);
  int length = vasprintf (&text, pattern, arguments);
  va_end (arguments);
  if (length < 0)
    sim_stop ("out of memory");
  char *copy = gx_copy_string (&job->arena, text, (size_t) length);
  free (text);
  return copy;
}

static void
add_word (struct key *key, uint64_t word)
{
  *key = (struct key){ sim_mix (key->low, word), sim_mix (key->high, ~word) };
}

static void
add_text (struct key *key, const char *text)
{
  size_t length = strlen (text), whole = length & -(size_t) 8;
  uint64_t rest = 0;
  for (size_t i = 0; i < whole; i += 8)
    add_word (key, sim_fetch (text + i, 8));
  memcpy (&rest, text + whole, length - whole);
  add_word (key, rest);
  add_word (key, length);
}

/* Return a key that stands for the program at PATH, as it is now.  */
static struct key
key_of_tool (const char *path)
{
  struct stat status;
  struct key key = { 0, 0 };
  if (stat (path, &status) != 0)
    sim_stop ("cannot read %s: %s", path, strerror (errno));
  add_text (&key, ARCHITECTURE);
  add_word (&key, (uint64_t) status.st_size);
  add_word (&key, (uint64_t) status.st_mtim.tv_sec);
  add_word (&key, (uint64_t) status.st_mtim.tv_nsec);
  return key;
}

static bool
program_p (const char *path)
{
  struct stat status;
  return stat (path, &status) == 0 && S_ISREG (status.st_mode)
         && access (path, X_OK) == 0;
}

/* Return the path of the command NAME, or NULL.  */
static const char *
find_command (struct job *job, const char *name)
{
  if (strchr (name, '/'))
    return program_p (name) ? name : NULL;
  for (const char *at = getenv ("PATH"); at && *at; at += *at == ':')
    {
      int length = (int) strcspn (at, ":");
      const char *path = format (job, "%.*s/%s", length, at, name);
      if (length > 0 && program_p (path))
        return path;
      at += length;
    }
  return NULL;
}

/* Return the path of the file NAME in the folder that holds PATH.  */
static const char *
beside (struct job *job, const char *path, const char *name)
{
  const char *slash = strrchr (path, '/');
  return format (job, "%.*s%s", slash ? (int) (slash + 1 - path) : 0, path,
                 name);
}

/* Set the tools and the cache of JOB.  Return false if there is no ptxas.  */
static bool
find_tools (struct job *job)
{
  const char *wanted = sim_settings.ptxas;
  if (wanted && strcmp (wanted, "none") == 0)
    return false;
  job->ptxas = find_command (job, wanted ? wanted : "ptxas");
  if (wanted && !job->ptxas)
    sim_stop ("PTXSIM_PTXAS must be none or a program, not '%s'", wanted);
  if (!job->ptxas)
    return false;
  job->nvlink = find_command (job, beside (job, job->ptxas, "nvlink"));

  Dl_info self;
  job->cache = sim_settings.cache;
  if (!job->cache && dladdr (&sim_settings, &self))
    job->cache = beside (job, self.dli_fname, "cache");
  if (!job->cache || (mkdir (job->cache, 0777) != 0 && errno != EEXIST))
    sim_stop ("cannot make the folder for PTXSIM_CACHE, %s: %s",
              job->cache ? job->cache : "cache", strerror (errno));
  return true;
}

/* Return the text of the file PATH, or NULL if it cannot be read.  */
static const char *
read_file (struct job *job, const char *path)
{
  FILE *file = fopen (path, "r");
  if (!file)
    return NULL;
  char *text = NULL;
  size_t capacity = 0;
  ssize_t length = getdelim (&text, &capacity, '\0', file);
  const char *copy = length > 0 ? format (job, "%s", text) : "";
  free (text);
  fclose (file);
  return copy;
}

_Noreturn static void
cannot_write (const char *path)
{
  sim_stop ("cannot write %s, in PTXSIM_CACHE: %s", path, strerror (errno));
}

static void
write_file (const char *path, const char *text)
{
  FILE *file = fopen (path, "w");
  if (!file || (fputs (text, file) == EOF) | fclose (file))
    cannot_write (path);
}

/* Run COMMAND with its output in the file LOG.  Return true if it succeeds. */
static bool
run (const char *const *command, const char *log)
{
  int output = open (log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (output < 0)
    cannot_write (log);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init (&actions);
  posix_spawn_file_actions_adddup2 (&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2 (&actions, output, STDERR_FILENO);
  pid_t child;
  int status = 0;
  int error = posix_spawn (&child, command[0], &actions, NULL,
                           (char *const *) command, environ);
  posix_spawn_file_actions_destroy (&actions);
  close (output);
  while (error == 0 && waitpid (child, &status, 0) < 0)
    error = errno == EINTR ? 0 : errno;
  if (error != 0)
    sim_stop ("cannot run %s: %s", command[0], strerror (error));
  if (WIFSIGNALED (status))
    sim_stop ("%s died: %s", command[0], strsignal (WTERMSIG (status)));
  return WEXITSTATUS (status) == 0;
}

/* The files of one run of a tool.  */
struct entry
{
  const char *log, *cubin;
  const char *new_ptx, *new_log, *new_cubin; /* This process's own.  */
};

static struct entry
entry_of (struct job *job, struct key key)
{
  const char *stem
      = format (job, "%s/%016lx%016lx", job->cache, key.high, key.low);
  const char *own = format (job, "%s/%d", job->cache, getpid ());
  return (struct entry){ format (job, "%s.log", stem),
                         format (job, "%s.cubin", stem),
                         format (job, "%s.ptx", own),
                         format (job, "%s.log", own),
                         format (job, "%s.cubin", own) };
}

/* Run COMMAND to fill ENTRY, and return its log.  Keep its code if KEEP.  If
   it fails, make the log the refusal of JOB, and return NULL.  */
static const char *
fill_entry (struct job *job, const struct entry *entry,
            const char *const *command, bool keep)
{
  bool succeeded = run (command, entry->new_log);
  const char *log = read_file (job, entry->new_log);
  if (!log)
    cannot_write (entry->new_log);
  if (succeeded && keep && rename (entry->new_cubin, entry->cubin) != 0)
    cannot_write (entry->cubin);
  if (succeeded && rename (entry->new_log, entry->log) != 0)
    cannot_write (entry->log);
  unlink (entry->new_ptx);
  unlink (entry->new_cubin);
  unlink (entry->new_log);
  if (!succeeded)
    job->refusal = gx_copy_string (&job->module->arena, log, strlen (log));
  return succeeded ? log : NULL;
}

/* Return the number before WORDS in the text from AT up to END, or -1.  */
static long
number_before (const char *words, const char *at, const char *end)
{
  const char *found = memmem (at, (size_t) (end - at), words, strlen (words));
  if (!found)
    return -1;
  while (found > at && found[-1] != ' ')
    found--;
  return strtol (found, NULL, 10);
}

/* Note what LOG says of the functions of OBJECT, or of the whole module if
   that is NULL.  The two tools write:

       Function properties for NAME
           184 bytes stack frame, 44 bytes spill stores, ...
       Used 24 registers, ...

       Function properties for 'NAME':
       used 74 registers, ...  */
static void
read_log (const struct job *job, const struct sim_object *object,
          const char *log)
{
  static const char heading[] = "Function properties for ";
  for (const char *at = strstr (log, heading), *next; at; at = next)
    {
      at += strlen (heading);
      at += *at == '\'';
      next = strstr (at, heading);
      const char *end = next ? next : at + strlen (at);
      struct sim_text name = { at, (int) strcspn (at, "'\n") };
      const struct sim_symbol *symbol
          = sim_find_symbol (job->module, object, name);
      struct sim_function *function
          = symbol ? sim_function_at (job->module, symbol->address) : NULL;
      if (!function || (object && function->object != object))
        continue;
      long frame = number_before (" bytes stack frame", at, end);
      long registers = number_before (" registers", at, end);
      if (frame >= 0)
        {
          function->assembled = true;
          function->frame_size = (uint32_t) frame;
        }
      if (registers > 0)
        function->registers_used = (uint32_t) registers;
    }
}

static void
assemble (struct job *job, const struct sim_object *object)
{
  struct key key = key_of_tool (job->ptxas);
  add_text (&key, object->text);
  struct entry entry = entry_of (job, key);
  const char *log = read_file (job, entry.log);
  if (!log || access (entry.cubin, R_OK) != 0)
    {
      const char *command[]
          = { job->ptxas,      "-c", "-v", ARCHITECTURE, entry.new_ptx, "-o",
              entry.new_cubin, NULL };
      write_file (entry.new_ptx, object->text);
      log = fill_entry (job, &entry, command, true);
    }
  if (log)
    read_log (job, object, log);
  GX_PUSH (&job->arena, job->link_command, entry.cubin);
  add_word (&job->link_key, key.low);
  add_word (&job->link_key, key.high);
}

static void
link_objects (struct job *job)
{
  struct entry entry = entry_of (job, job->link_key);
  const char *log = read_file (job, entry.log);
  if (!log)
    {
      const char *rest[] = { "-v", ARCHITECTURE, "-o", entry.new_cubin, NULL };
      for (size_t i = 0; i < sizeof rest / sizeof *rest; i++)
        GX_PUSH (&job->arena, job->link_command, rest[i]);
      log = fill_entry (job, &entry, job->link_command.at, false);
    }
  if (log)
    read_log (job, NULL, log);
}

const char *
sim_assemble (struct sim_module *module)
{
  struct job job = { .module = module };
  if (find_tools (&job))
    {
      GX_PUSH (&job.arena, job.link_command, job.nvlink);
      if (job.nvlink)
        job.link_key = key_of_tool (job.nvlink);
      for (gx_id i = 0; i < module->objects.count && !job.refusal; i++)
        assemble (&job, module->objects.at[i]);
      if (job.nvlink && !job.refusal)
        link_objects (&job);
    }
  gx_arena_release (&job.arena);
  return job.refusal;
}
