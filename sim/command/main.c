/* gpuxform-sim: run an offload program on a simulated device.

   The program is a child process, in whose environment libgomp finds the
   device. That adds a line to a temporary file for each launch and each event.
   This process sums the lines as they come, and frees their space on the disk.
   So there is a summary also of a program that crashes, and of a script that
   runs many.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "command.h"

#include "common/environment.h"
#include "common/stop.h"
#include "report/output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <libgen.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

const char sim_simulator_name[] = "gpuxform-sim";

/* In seconds.  */
enum
{
  FIRST_PROGRESS = 2,
  LONGEST_SILENCE = 30
};

struct request
{
  const struct sim_device *device;
  const char *output, *seed;
  bool checks, strict, quiet;
  char **command;
};

/* The file that the device writes.  */
struct log
{
  char *path;
  FILE *file;
  char *line;
  size_t capacity;
};

static const char help[]
    = "Usage: gpuxform-sim [OPTION...] PROGRAM [ARGUMENT...]\n"
      "Run an OpenMP or OpenACC program on a simulated GPU, check its use of\n"
      "memory, and print a table of its kernels and transfers.\n\n"
      "  -o, --output=FILE  write the counts to FILE, for profile=FILE\n"
      "  -d, --device=NAME  nvptx or amdgcn; by default one that PROGRAM has "
      "code for\n"
      "  -s, --seed=N       interleave the threads by the schedule N\n"
      "  -e, --strict       exit with 70 after a race or a read of unwritten\n"
      "                     memory, and if no kernel ran\n"
      "  -n, --no-checks    look for neither, which is faster\n"
      "  -q, --quiet        print no table and no progress\n"
      "  -h, --help         print this\n"
      "  -V, --version      print the version\n\n"
      "The exit status is PROGRAM's.  Compile it with -g to see source "
      "lines.\n";

void
sim_message (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  sim_say (format, arguments);
  va_end (arguments);
}

_Noreturn static void
misuse (void)
{
  fputs ("Usage: gpuxform-sim [-o FILE] PROGRAM [ARGUMENT...]; see --help\n",
         stderr);
  exit (SIM_FAILED);
}

/* Apply to REQUEST the option LETTER, with its argument in OPTARG.  */
static void
apply_option (struct request *request, int letter)
{
  switch (letter)
    {
    case 'o':
      request->output = optarg;
      break;
    case 'd':
      request->device = sim_find_device (optarg);
      if (request->device)
        break;
      sim_message ("there is no device '%s'", optarg);
      misuse ();
    case 's':
      request->seed = optarg;
      errno = 0;
      (void) strtoull (optarg, NULL, 10);
      if (!errno && *optarg && !optarg[strspn (optarg, "0123456789")])
        break;
      sim_message ("the seed must be a whole number, not '%s'", optarg);
      misuse ();
    case 'e':
      request->strict = true;
      break;
    case 'n':
      request->checks = false;
      break;
    case 'q':
      request->quiet = true;
      break;
    case 'h':
    case 'V':
      fputs (letter == 'h' ? help : "gpuxform-sim " GX_VERSION "\n", stdout);
      exit (EXIT_SUCCESS);
    default:
      misuse ();
    }
}

static struct request
parse_arguments (int argc, char **argv)
{
  static const struct option options[]
      = { { "output", required_argument, NULL, 'o' },
          { "device", required_argument, NULL, 'd' },
          { "seed", required_argument, NULL, 's' },
          { "strict", no_argument, NULL, 'e' },
          { "no-checks", no_argument, NULL, 'n' },
          { "quiet", no_argument, NULL, 'q' },
          { "help", no_argument, NULL, 'h' },
          { "version", no_argument, NULL, 'V' },
          { NULL, 0, NULL, 0 } };
  struct request request = { .checks = true };
  for (int letter;
       (letter = getopt_long (argc, argv, "+o:d:s:enqhV", options, NULL))
       >= 0;)
    apply_option (&request, letter);
  if (optind == argc)
    {
      sim_message ("no program is named");
      misuse ();
    }
  request.command = argv + optind;
  if (!request.device)
    request.device = sim_choose_device (request.command[0]);
  return request;
}

/* Return an errno value if the file PATH surely cannot be written, which is
   better known before a long run; otherwise 0.  */
static int
check_output (struct gx_arena *arena, const char *path)
{
  struct stat status;
  if (stat (path, &status) == 0 && !S_ISREG (status.st_mode))
    return S_ISDIR (status.st_mode) ? EISDIR : 0;
  const char *folder = dirname (gx_copy_string (arena, path, strlen (path)));
  return !*path ? ENOENT : access (folder, W_OK) == 0 ? 0 : errno;
}

/* Write PROFILE to PATH, and return 0 or an errno value.  A device or a pipe
   is written in place.  */
static int
write_output (const char *path, const struct sim_profile *profile)
{
  struct stat status;
  if (lstat (path, &status) != 0 || S_ISREG (status.st_mode))
    return gx_output_write (path, sim_write_profile, profile);
  FILE *out = fopen (path, "w");
  if (!out)
    return errno;
  sim_write_profile (out, profile);
  return ferror (out) | fclose (out) ? errno : 0;
}

/* Make the file of LOG.  The program may change its folder, so the path is
   absolute.  */
static bool
open_log (struct gx_arena *arena, struct log *log)
{
  const char *folder = sim_variable ("TMPDIR");
  const char *pattern = gx_format (arena, "%s/gpuxform-sim.XXXXXX",
                                   folder && *folder == '/' ? folder : "/tmp");
  log->path = gx_copy_string (arena, pattern, strlen (pattern));
  int descriptor = mkostemp (log->path, O_CLOEXEC);
  log->file = descriptor < 0 ? NULL : fdopen (descriptor, "r");
  if (!log->file)
    sim_message ("cannot make %s: %s", pattern, strerror (errno));
  return log->file;
}

/* Add to PROFILE the whole lines that LOG has gained.  */
static void
read_log (struct log *log, struct sim_profile *profile)
{
  off_t done = ftello (log->file);
  for (ssize_t length;
       (length = getline (&log->line, &log->capacity, log->file)) > 0
       && log->line[length - 1] == '\n';
       done += length)
    sim_add_to_profile (profile, log->line);
  fseeko (log->file, done, SEEK_SET);

  /* Where the file system cannot do this, the file just grows.  */
  (void) !fallocate (fileno (log->file),
                     FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, done);
}

/* Start COMMAND as *CHILD, with the signal mask MASK.  Return 0, or else the
   exit status for the failure.  */
static int
start (char **command, const sigset_t *mask, pid_t *child)
{
  posix_spawnattr_t attributes;
  posix_spawnattr_init (&attributes);
  posix_spawnattr_setsigmask (&attributes, mask);
  posix_spawnattr_setflags (&attributes, POSIX_SPAWN_SETSIGMASK);
  int error
      = posix_spawnp (child, command[0], NULL, &attributes, command, environ);
  posix_spawnattr_destroy (&attributes);
  if (!error)
    return 0;
  bool here = error == ENOENT && !strchr (command[0], '/')
              && access (command[0], X_OK) == 0;
  sim_message ("cannot run %s: %s%s", command[0], strerror (error),
               here ? " on PATH; put ./ before its name" : "");
  return error == ENOENT ? SIM_NOT_FOUND : SIM_CANNOT_RUN;
}

/* Wait for CHILD, and return its status as waitpid gives it.  Meanwhile keep
   PROFILE up with LOG, and if TALKATIVE show the progress.  Of the blocked
   SIGNALS, pass on those that were sent to this process alone.  */
static int
follow (pid_t child, const sigset_t *signals, struct log *log,
        struct sim_profile *profile, bool talkative)
{
  const struct timespec pause = { 0, 200000000 };
  time_t started = time (NULL);
  int status = 0, due = FIRST_PROGRESS;
  while (waitpid (child, &status, WNOHANG) == 0)
    {
      siginfo_t info;
      int signal = sigtimedwait (signals, &info, &pause);
      if (signal > 0 && signal != SIGCHLD && info.si_code != SI_KERNEL)
        kill (child, signal);
      read_log (log, profile);
      int seconds = (int) (time (NULL) - started);
      if (talkative && seconds >= due)
        {
          sim_print_progress (profile, seconds);
          due = seconds
                + (seconds < LONGEST_SILENCE ? seconds : LONGEST_SILENCE);
        }
    }
  read_log (log, profile);
  return status;
}

/* Run the program of REQUEST, and fill in PROFILE and *STATUS, which is as
   waitpid gives it.  Return 0, or else the exit status for the failure.  */
static int
run (const struct request *request, struct sim_profile *profile, int *status)
{
  static const int handled[] = { SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM };
  sigset_t signals, before;
  sigemptyset (&signals);
  for (size_t i = 0; i < sizeof handled / sizeof *handled; i++)
    sigaddset (&signals, handled[i]);
  signal (SIGCHLD, SIG_DFL);
  sigprocmask (SIG_BLOCK, &signals, &before);

  struct log log = { 0 };
  if (!open_log (&profile->arena, &log))
    return SIM_FAILED;
  if (request->seed)
    sim_set_variable (request->device, "SEED", request->seed);
  pid_t child = 0;
  int failure = sim_offer_device (request->device, log.path, request->checks)
                    ? start (request->command, &before, &child)
                    : SIM_FAILED;
  if (!failure)
    *status = follow (child, &signals, &log, profile,
                      !request->quiet && isatty (STDERR_FILENO));
  unlink (log.path);
  fclose (log.file);
  free (log.line);
  return failure;
}

/* Print what REQUEST wants of PROFILE, whose program ended with STATUS.  */
static void
tell_outcome (const struct request *request, struct sim_profile *profile,
              int status)
{
  bool stopped
      = WIFSIGNALED (status) || WEXITSTATUS (status) == SIM_STOP_STATUS;
  bool has_code = sim_has_code_p (profile->program, profile->device);
  if (!request->quiet)
    sim_print_summary (profile);
  if (!profile->launches && !profile->running && !(stopped && has_code))
    sim_print_no_launch (profile, has_code);
  else if (!profile->launches && !WIFSIGNALED (status))
    sim_message ("the first kernel did not end; a program that is compiled "
                 "with -g has its source lines named");
  if (WIFSIGNALED (status))
    sim_message ("%s died: %s", profile->program,
                 strsignal (WTERMSIG (status)));
}

int
main (int argc, char **argv)
{
  struct request request = parse_arguments (argc, argv);
  static struct sim_profile profile;
  profile.device = request.device;
  profile.program = request.command[0];
  int status = 0;
  int error
      = request.output ? check_output (&profile.arena, request.output) : 0;
  if (!error)
    {
      int failure = run (&request, &profile, &status);
      if (failure)
        return failure;
      sim_rank_kernels (&profile);
      tell_outcome (&request, &profile, status);
      error = request.output ? write_output (request.output, &profile) : 0;
    }
  if (error)
    {
      sim_message ("cannot write %s: %s", request.output, strerror (error));
      return SIM_FAILED;
    }

  const int shell_signal_base = 128;
  if (WIFSIGNALED (status))
    return shell_signal_base + WTERMSIG (status);
  bool faulty = !profile.launches || profile.events[SIM_EVENT_RACE]
                || profile.events[SIM_EVENT_UNWRITTEN];
  return request.strict && faulty && WEXITSTATUS (status) == 0
             ? SIM_STOP_STATUS
             : WEXITSTATUS (status);
}
