/* Validate and escape UTF-8.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_UNICODE_H
#define GX_RESULTS_UNICODE_H

#include "core/arena.h"

/* The length of the well-formed UTF-8 sequence at TEXT, or 0.  */
int gx_utf8_length (const char *text);

/* TEXT for a terminal: each control character but the tab, and each byte that
   is not UTF-8, is written as in \x1b.  */
const char *gx_printable (struct gx_arena *arena, const char *text);

/* The column in characters of byte COLUMN of LINE; both count from 1.  */
int gx_character_column (const char *line, int column);

#endif
