/* The JSON reader, the short names of C++ functions, and relative paths.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "check.h"

#include "core/json-reader.h"
#include "results/names.h"
#include "results/paths.h"

#include <string.h>

#define FOR_ROWS(i, table)                                                    \
  for (size_t (i) = 0; (i) < sizeof (table) / sizeof *(table); (i)++)

static struct gx_arena arena;

static void
test_json (void)
{
  static const char text[]
      = "\xef\xbb\xbf{\"a\": [1, -20.5e+3, true, null, {}, []],\r\n"
        " \"s\": \"\\t\\\"\\u00e9\\u20ac\\ud83d\\ude00\", \"n\": "
        "9007199254740993}";
  const char *error = NULL;
  const struct gx_json *object
      = gx_json_first (gx_parse_json (&arena, text, &error));
  int count = 0;
  GX_FOR_JSON (element, gx_json_get (object, "a", GX_JSON_ARRAY))
    count++;
  const char *string = gx_json_get_string (object, "s");
  check (count == 6, "an array has its elements");
  check (string
             && !strcmp (string, "\t\"\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80"),
         "escapes become UTF-8");
  check (gx_json_get_number (object, "n") == INT64_C (9007199254740993)
             && !gx_json_get_string (object, "n"),
         "a number is exact, and is no string");

  bool truncated = true;
  for (size_t length = 4; text[length]; length++)
    truncated &= !gx_parse_json (&arena, gx_copy_string (&arena, text, length),
                                 &error)
                 && !strcmp (error, "it is truncated");
  check (truncated, "every cut is called a truncation");

  static const char *const wrong[]
      = { "[1,]",  "{\"a\" 1}", "[1 2]", "{1: 2}",  "[\"\\x\"]",
          "[tru]", "[1.]",      "]",     "[\"\n\"]" };
  FOR_ROWS (i, wrong)
    check (!gx_parse_json (&arena, wrong[i], &error)
               && strstr (error, "not JSON"),
           "wrong text %zu is refused", i);
}

static void
test_short_names (void)
{
  static const char *const names[][2] = {
    { "main program", "main program" },
    { "f(int, double*)", "f" },
    { "void ns::run<4, float>(float*)", "ns::run<4, float>" },
    { "std::vector<int, std::allocator<int> > g<std::complex<double>, "
      "unsigned long>(int)",
      "g<...>" },
    { "(anonymous namespace)::box::get[abi:cxx11]() const &", "box::get" },
    { "f(int)::{lambda(long)#1}::operator()(long) const", "f::{lambda#1}" },
    { "grid::operator()(int, int)", "grid::operator()" },
    { "bool operator< <int>(a<int>, a<int>)", "operator<<int>" },
    { "box::operator float const*() const", "box::operator float const*" },
    { "f(", "f" },
  };
  FOR_ROWS (i, names)
    check (!strcmp (gx_short_name (&arena, names[i][0]), names[i][1]),
           "%s is short for %s", names[i][1], names[i][0]);
}

static void
test_paths (void)
{
  static const char *const ways[][3] = { { "/a/b", "/a/b", "" },
                                         { "/a/b", "/a/bc/d", "../bc/d" },
                                         { "/a/b", "/a", ".." },
                                         { "/a/b", "/x", "../../x" },
                                         { "/", "/x/y", "x/y" } };
  FOR_ROWS (i, ways)
    check (!strcmp (gx_relative_path (&arena, ways[i][0], ways[i][1]),
                    ways[i][2]),
           "the way from %s to %s", ways[i][0], ways[i][1]);
  check (!strcmp (gx_absolute_path (&arena, "/absent//a/./../b.c"),
                  "/absent/b.c"),
         "a path need not exist");
}

int
main (void)
{
  test_json ();
  test_short_names ();
  test_paths ();
  gx_arena_release (&arena);
  return check_status ();
}
