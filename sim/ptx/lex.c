/* The tokens of PTX.  A mnemonic such as "ld.shared.u32" is three of them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "lex.h"

#include <stdlib.h>

static bool
digit_p (char c)
{
  return c >= '0' && c <= '9';
}

static bool
word_character_p (char c)
{
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || digit_p (c)
         || c == '_' || c == '$';
}

/* Return the end of the comment that starts at AT, or AT.  */
static const char *
pass_comment (const char *at)
{
  if (at[0] == '/' && at[1] == '/')
    return strchrnul (at, '\n');
  if (at[0] != '/' || at[1] != '*')
    return at;
  const char *end = strstr (at + 2, "*/");
  return end ? end + 2 : at + strlen (at);
}

static const char *
pass_blanks (const char *at)
{
  for (;;)
    {
      while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
        at++;
      /* The plugin's marks are comments to others, and statements here.  */
      static const char prefix[] = "// gpuxform:";
      const char *end
          = *at == '/' && strncmp (at, prefix, strlen (prefix)) == 0
                ? at + strlen (prefix)
                : pass_comment (at);
      if (end == at)
        return at;
      at = end;
    }
}

static enum sim_token
classify (const char *at)
{
  if (digit_p (*at))
    return SIM_NUMBER;
  if (word_character_p (*at) || *at == '%')
    return SIM_WORD;
  if (*at == '.')
    return SIM_DOTTED;
  if (*at == '"')
    return SIM_STRING;
  return *at ? SIM_SIGN : SIM_END;
}

struct sim_lexer
sim_start_lexer (const char *text)
{
  const char *at = pass_blanks (text);
  enum sim_token kind = classify (at);
  const char *end = at + (kind != SIM_END);
  if (kind == SIM_STRING)
    {
      end = strchrnul (end, '"');
      end += *end != '\0';
    }
  else if (kind != SIM_SIGN)
    while (word_character_p (*end))
      end++;
  return (struct sim_lexer){ kind, { at, (int) (end - at) } };
}

struct sim_text
sim_next (struct sim_lexer *lexer)
{
  struct sim_text text = lexer->text;
  if (lexer->kind == SIM_END)
    sim_stop ("the PTX ends too early");
  *lexer = sim_start_lexer (text.at + text.length);
  return text;
}

bool
sim_accept (struct sim_lexer *lexer, const char *text)
{
  if (*lexer->text.at != *text || !sim_text_is (lexer->text, text))
    return false;
  sim_next (lexer);
  return true;
}

struct sim_text
sim_rest_of_line (const char *at)
{
  size_t length = strcspn (at, "\n");
  return (struct sim_text){ at, length < 120 ? (int) length : 120 };
}

void
sim_reject (const struct sim_lexer *lexer, const char *what)
{
  struct sim_text line = sim_rest_of_line (lexer->text.at);
  sim_stop ("%s: %.*s", what, SIM_TEXT (line));
}

void
sim_expect (struct sim_lexer *lexer, const char *text)
{
  if (sim_accept (lexer, text))
    return;
  struct sim_text line = sim_rest_of_line (lexer->text.at);
  sim_stop ("expected '%s' before: %.*s", text, SIM_TEXT (line));
}

struct sim_text
sim_expect_word (struct sim_lexer *lexer)
{
  if (lexer->kind != SIM_WORD)
    sim_reject (lexer, "expected a name");
  return sim_next (lexer);
}

/* A floating-point literal gives its bits.  */
uint64_t
sim_expect_number (struct sim_lexer *lexer)
{
  bool negative = sim_accept (lexer, "-");
  if (lexer->kind != SIM_NUMBER)
    sim_reject (lexer, "expected a number");
  const char *at = lexer->text.at;
  bool real = at[0] == '0' && (at[1] == 'f' || at[1] == 'd');
  char *end;
  uint64_t value = real ? strtoull (at + 2, &end, 16) : strtoull (at, &end, 0);
  if (end != at + lexer->text.length || *end == '.' || (real && negative))
    sim_reject (lexer, "unknown form of number");
  sim_next (lexer);
  return negative ? -value : value;
}

bool
sim_accept_type (struct sim_lexer *lexer, struct sim_type *type)
{
  if (sim_accept (lexer, ".pred"))
    {
      *type = (struct sim_type){ 'p', 1 };
      return true;
    }
  const char *at = lexer->text.at;
  if (lexer->kind != SIM_DOTTED || !strchr ("busf", at[1]))
    return false;
  char *end;
  unsigned long bits = strtoul (at + 2, &end, 10);
  bool narrow = at[1] != 'f' && (bits == 8 || bits == 16);
  if (end != at + lexer->text.length || !(narrow || bits == 32 || bits == 64))
    return false;
  *type = (struct sim_type){ at[1], (uint8_t) bits };
  sim_next (lexer);
  return true;
}

int
sim_accept_vector (struct sim_lexer *lexer)
{
  if (sim_accept (lexer, ".v2"))
    return 2;
  return sim_accept (lexer, ".v4") ? 4 : 1;
}

uint64_t
sim_accept_offset (struct sim_lexer *lexer)
{
  return sim_accept (lexer, "+") ? sim_expect_number (lexer) : 0;
}

void
sim_skip_statement (struct sim_lexer *lexer)
{
  while (!sim_accept (lexer, ";"))
    sim_next (lexer);
}

/* Most of a program's text is passed here, so this makes no tokens.  */
void
sim_skip_braces (struct sim_lexer *lexer)
{
  const char *at = lexer->text.at;
  int depth = 0;
  do
    {
      at += strcspn (at, "{}/");
      if (!*at)
        sim_reject (lexer, "no brace closes");
      depth += (*at == '{') - (*at == '}');
      const char *end = pass_comment (at);
      at = end == at ? at + 1 : end;
    }
  while (depth > 0);
  *lexer = sim_start_lexer (at);
}
