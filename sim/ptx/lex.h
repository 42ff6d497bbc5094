/* The tokens of PTX.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_LEX_H
#define SIM_LEX_H

#include "common/names.h"
#include "common/stop.h"

enum sim_token
{
  SIM_END,
  SIM_WORD,   /* A name, a register or the start of a mnemonic.  */
  SIM_DOTTED, /* A directive or a modifier, with its dot.  */
  SIM_NUMBER,
  SIM_STRING,
  SIM_SIGN /* Any other single character.  */
};

/* A position in a text, which ends with a null.  Copy it to look ahead.  */
struct sim_lexer
{
  enum sim_token kind;
  struct sim_text text;
};

/* The type in a declaration or an instruction.  */
struct sim_type
{
  char kind; /* 'b', 'u', 's', 'f', or 'p' for a predicate.  */
  uint8_t bits;
};

struct sim_lexer sim_start_lexer (const char *text);

/* Return the current token, and move to the next.  */
struct sim_text sim_next (struct sim_lexer *lexer);

/* Pass the current token if it is TEXT.  */
bool sim_accept (struct sim_lexer *lexer, const char *text);

/* These pass what they name, and stop the run if something else is there.  */
void sim_expect (struct sim_lexer *lexer, const char *text);
struct sim_text sim_expect_word (struct sim_lexer *lexer);
uint64_t sim_expect_number (struct sim_lexer *lexer);

/* Pass a type, if one is there, and store it in *TYPE.  */
bool sim_accept_type (struct sim_lexer *lexer, struct sim_type *type);

/* Pass ".v2" or ".v4".  Return the number of elements, which may be 1.  */
int sim_accept_vector (struct sim_lexer *lexer);

/* Pass "+ N" and return N, or return 0.  */
uint64_t sim_accept_offset (struct sim_lexer *lexer);

void sim_skip_statement (struct sim_lexer *lexer);

/* Pass the opening brace, and everything up to the one that matches it.  */
void sim_skip_braces (struct sim_lexer *lexer);

/* Return the line that holds AT, from AT on.  */
struct sim_text sim_rest_of_line (const char *at);

/* Stop the run with a message that quotes the text at LEXER.  */
_Noreturn void sim_reject (const struct sim_lexer *lexer, const char *what);

#endif
