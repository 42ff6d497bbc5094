/* Test the naming and writing of output files.  Run this in an empty folder.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "check.h"
#include "report/output-file.h"

static void
test_path (const char *dump_base, const char *out_dir, const char *expected)
{
  char *path = gx_output_path (dump_base, out_dir, "gpu", "json");
  check (path && strcmp (path, expected) == 0, "%s gives %s", dump_base,
         expected);
  free (path);
}

static void
test_paths (void)
{
  test_path ("./app.xgpu.mkoffload", NULL, "./app.gpu.gpuxform.json");
  test_path ("a/x.so.xgpu.mkoffload-ccA1b2.xgpu.mkoffload", NULL,
             "a/x.so.gpu.gpuxform.json");
  test_path ("a.xgpu.mkoffload/b.xgpu.mkoffload", NULL,
             "a.xgpu.mkoffload/b.gpu.gpuxform.json");
  test_path ("a.xgpu.xgpu.mkoffload", NULL, "a.xgpu.gpu.gpuxform.json");
  test_path ("a/app.xgpu.mkoffload", "b c", "b c/app.gpu.gpuxform.json");
  test_path ("by-hand", NULL, "by-hand.gpu.gpuxform.json");
}

static void
write_text (FILE *out, const void *text)
{
  fputs (text, out);
}

static bool
holds_p (const char *path, const char *expected)
{
  char text[BUFSIZ] = { 0 };
  FILE *in = fopen (path, "r");
  if (!in)
    return false;
  size_t length = fread (text, 1, sizeof text - 1, in);
  fclose (in);
  return length == strlen (expected) && strcmp (text, expected) == 0;
}

static size_t
count_files (const char *pattern)
{
  glob_t found;
  if (glob (pattern, 0, NULL, &found) != 0)
    return 0;
  size_t count = found.gl_pathc;
  globfree (&found);
  return count;
}

static void
test_success (void)
{
  struct stat status;
  umask (S_IRWXO);
  check (gx_output_write ("good", write_text, "longer") == 0
             && gx_output_write ("good", write_text, "new") == 0
             && holds_p ("good", "new") && count_files ("good*") == 1,
         "a file replaces the one before");
  check (stat ("good", &status) == 0
             && (status.st_mode & ACCESSPERMS) == (DEFFILEMODE & ~S_IRWXO),
         "its permissions follow the umask");
}

/* Write TEXT to PATH on a disk that is full after two bytes.  */

static int
write_to_full_disk (const char *path, const char *text)
{
  struct rlimit usual;
  getrlimit (RLIMIT_FSIZE, &usual);
  signal (SIGXFSZ, SIG_IGN);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 2, usual.rlim_max });
  int failure = gx_output_write (path, write_text, text);
  setrlimit (RLIMIT_FSIZE, &usual);
  return failure;
}

static void
test_full_disk (const char *when, const char *text)
{
  check (gx_output_write ("full", write_text, "old") == 0
             && write_to_full_disk ("full", text) == EFBIG
             && holds_p ("full", "old") && count_files ("full*") == 1,
         "a failure %s leaves only the old file", when);
}

static void
test_failures (void)
{
  static char large[4 * BUFSIZ];
  memset (large, 'x', sizeof large - 1);
  test_full_disk ("in the writer", large);
  test_full_disk ("on closing", "small");

  check (gx_output_write ("absent/file", write_text, "x") == ENOENT,
         "a missing folder is reported");
  check (mkdir ("folder", S_IRWXU) == 0
             && gx_output_write ("folder", write_text, "x") == EISDIR
             && count_files ("folder*") == 1,
         "a folder in the way is reported");
}

int
main (void)
{
  test_paths ();
  test_success ();
  test_failures ();
  return check_status ();
}
