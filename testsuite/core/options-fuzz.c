/* The option parser on words that are nearly right, and on noise.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "check.h"
#include "core/options.h"
#include "random/dice.h"

#include <string.h>

enum
{
  N_WORDS = 100000,
  LONGEST = 400,
  MOST_PIECES = 256
};

/* The keys and values are taken from the help, so none is forgotten.  */
struct pieces
{
  char *help;
  const char *at[MOST_PIECES];
  int count;
};

static void
gather_pieces (struct pieces *pieces)
{
  size_t size = 0;
  FILE *out = open_memstream (&pieces->help, &size);
  gx_options_print_help (out);
  fclose (out);
  char *lines = NULL, *words = NULL;
  for (char *line = strtok_r (pieces->help, "\n", &lines); line;
       line = strtok_r (NULL, "\n", &lines))
    if (line[0] == ' ')
      {
        line[2 + strcspn (line + 2, " ")] = 0;
        for (char *piece = strtok_r (line, " [=,]", &words);
             piece && pieces->count < MOST_PIECES;
             piece = strtok_r (NULL, " [=,]", &words))
          pieces->at[pieces->count++] = piece;
      }
}

/* Mostly a key and the values that follow it in the help.  */

static void
make_word (const struct pieces *pieces, struct dice *dice, char *word)
{
  int piece = roll (dice, pieces->count);
  size_t length = (size_t) snprintf (word, LONGEST, "%s", pieces->at[piece]);
  for (char mark = '='; length < LONGEST / 2 && chance (dice, 60); mark = ',')
    {
      int next = (piece + 1 + roll (dice, 4)) % pieces->count;
      length += (size_t) (chance (dice, 20)
                              ? sprintf (word + length, "%c%llu", mark,
                                         1ULL << roll (dice, 64))
                              : sprintf (word + length, "%c%s", mark,
                                         pieces->at[next]));
    }
  if (chance (dice, 3))
    for (; length < LONGEST - 1; length++)
      word[length] = (char) (1 + roll (dice, 255));
  word[length] = 0;
  while (chance (dice, 30))
    {
      int at = roll (dice, (int) length);
      word[at] = (char) roll (dice, 256);
    }
}

int
main (void)
{
  struct pieces pieces = { 0 };
  gather_pieces (&pieces);
  struct dice dice = make_dice (1);
  struct gx_options options = { 0 };
  int accepted = 0, damaged = 0, silent = 0;
  for (int i = 0; i < N_WORDS; i++)
    {
      char buffer[LONGEST];
      make_word (&pieces, &dice, buffer);
      char *word = strdup (buffer); /* So that a sanitizer sees its end.  */
      unsigned char before[sizeof options];
      struct gx_option_error error;
      memcpy (before, &options, sizeof before);
      memset (&error, 'x', sizeof error);
      if (gx_options_apply (&options, word, &error))
        accepted++;
      else
        {
          damaged += memcmp (before, (unsigned char *) &options, sizeof before)
                     != 0;
          silent += !memchr (error.text, 0, sizeof error.text)
                    || !strstr (error.text, "option");
        }
      free (word);
    }
  check (accepted > N_WORDS / 50 && accepted < N_WORDS / 2,
         "many words are accepted, and most are not");
  check (!damaged, "a refused word changes nothing");
  check (!silent, "a refused word has a message");
  gx_options_release (&options);
  free (pieces.help);
  return check_status ();
}
